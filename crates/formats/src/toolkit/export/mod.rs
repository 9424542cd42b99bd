//! Writing the toolkit's two files, with a warning for all that they cannot hold.

mod character;
mod conditions;
mod names;
mod rules;
mod stand_ins;

use std::collections::HashSet;

use fatima_knowledge_base::{Diagnostic, Place, Registry};
use fatima_scenario::Definition;
use fatima_wfn::Name;
use serde_json::{Map, Value, json};

use stand_ins::StandIns;
pub(super) use stand_ins::undo as undo_stand_ins;

use super::dead_rules::DeadRules;
use crate::document::{self as doc, Document, Semantics};
use crate::{Loaded, Problems};

/// The meta-beliefs that the C# toolkit has too.
#[rustfmt::skip]
const TOOLKIT_META_BELIEFS: &[&str] = &[
    "ToM", "Ask", "Exists", "CountSubs", "Count", "Tell", "Math", "SquareDistance", "RoundMethod",
    "RoundtoTensMethod", "Random", "HasLiteral", "IsAgent", "Tick", "Mood", "EmotionIntensity",
    "StrongestEmotion", "StrongestWellBeingEmotion", "StrongestAttributionEmotion",
    "StrongestCompoundEmotion", "StrongestEmotionForEvent", "GoalLikelihood", "IdentitySalient",
    "EventId", "LastEventId", "EventElapsedTime", "ValidDialogue", "SI", "Volition",
];

/// The text of a scenario's two files in the C# toolkit's current format, from [`Loaded::to_toolkit`].
#[derive(Debug)]
#[non_exhaustive]
pub struct ToolkitFiles {
    /// The JSON of the scenario file, with the characters, the dialogue and the world model.
    pub scenario: String,
    /// The JSON of the storage file, with the rules.
    pub storage: String,
    /// What the toolkit cannot express, and the rules that will not work there, each with the code
    /// `not-in-toolkit`.
    pub warnings: Problems,
}

impl ToolkitFiles {
    /// For `fatima-analysis`: each appraisal rule that fires here and not in the C# toolkit, as the
    /// place of its fault and a clause that says why or when. `index` turns some actions into a
    /// function that tells whether a pattern overlaps any of them.
    #[doc(hidden)]
    pub fn dead_rules<'d, Search: Fn(&Name) -> bool>(
        definition: &'d Definition,
        index: impl Fn(Vec<&'d Name>) -> Search,
    ) -> Vec<(Place, &'static str)> {
        let found = DeadRules::new(definition, index).all();
        found.into_iter().map(|(place, cause)| (place, cause.clause())).collect()
    }
}

impl Loaded {
    /// Writes the scenario as it starts, whatever has been played since, as the C# toolkit's two
    /// files. The toolkit has no scenes, needs or plans, so read the
    /// [`warnings`](ToolkitFiles::warnings) for what is left out.
    ///
    /// ```
    /// use fatima_formats::Loader;
    ///
    /// let script = "character Ann\nscene Door\n  Ann: Come in.\n";
    /// let files = Loader::new().read([("inn.fatima", script)])?.to_toolkit();
    /// assert!(files.warnings.to_string().contains("the C# toolkit has no scenes"));
    ///
    /// let pair = [("scenario.json", files.scenario), ("storage.json", files.storage)];
    /// assert!(Loader::new().read(pair)?.scenario.character("Ann").is_ok());
    /// # Ok::<(), fatima_formats::Problems>(())
    /// ```
    ///
    /// If you have changed the [`document`](Self::document), your changes are written. If they keep
    /// it from [building](crate::Loader::build), both files are empty, and the warnings are its errors.
    pub fn to_toolkit(&self) -> ToolkitFiles {
        // The export reads the document beside its compiled form, so the two must agree.
        let rebuilt = match self.loader.build(self.document.clone()) {
            Ok(rebuilt) => rebuilt,
            Err(warnings) => {
                return ToolkitFiles { scenario: String::new(), storage: String::new(), warnings };
            }
        };
        let mut export =
            Export { loaded: &rebuilt, warnings: Vec::new(), stand_ins: StandIns::default() };
        // The rules come first, because they decide whether characters need a marker belief.
        let mut storage = export.storage();
        let mut scenario = export.scenario();
        export.settings();
        export.respell_names([&mut scenario, &mut storage]);
        export.stand_ins.note_in(&mut scenario);
        ToolkitFiles {
            scenario: format!("{scenario:#}\n"),
            storage: format!("{storage:#}\n"),
            warnings: self.locate(export.warnings),
        }
    }
}

struct Export<'e> {
    loaded: &'e Loaded,
    warnings: Vec<Diagnostic>,
    stand_ins: StandIns,
}

/// `{"root": ..., "types": ...}`. The root has the first class.
fn wrapped(root: Value, classes: &[&str]) -> Value {
    let types = classes.iter().enumerate().map(|(id, class)| {
        let assembly = class.split('.').next().unwrap_or_default();
        let version = match assembly {
            "AutobiographicMemory" => "1.0.0.0",
            "EmotionalDecisionMaking" => "1.2.0.0",
            "EmotionalAppraisal" => "1.4.1.0",
            "SocialImportance" => "1.5.0.0",
            _ => "1.7.0.0",
        };
        json!({ "TypeId": id, "ClassName": format!("{class}, {assembly}, Version={version}, Culture=neutral, PublicKeyToken=null") })
    });
    let mut object = Map::from_iter([("classId".to_owned(), json!(0))]);
    object.extend(root.as_object().cloned().unwrap_or_default());
    json!({ "root": object, "types": types.collect::<Value>() })
}

impl<'e> Export<'e> {
    fn document(&self) -> &'e Document {
        &self.loaded.document
    }

    /// Warns that the toolkit has no `what`. `outcome` says what becomes of it.
    fn unsupported(&mut self, place: Place, what: &str, outcome: &str) {
        self.warn(place, format!("the C# toolkit has no {what}"), outcome);
    }

    fn unsupported_if(&mut self, is_used: bool, place: Place, what: &str, outcome: &str) {
        if is_used {
            self.unsupported(place, what, outcome);
        }
    }

    fn warn(&mut self, place: Place, message: String, hint: &str) {
        self.warnings.push(Diagnostic::warning("not-in-toolkit", place, message).with_hint(hint));
    }

    fn settings(&mut self) {
        let document = self.document();
        let paper = document.semantics == Semantics::Paper;
        self.unsupported_if(
            paper,
            Place::new("semantics"),
            "paper semantics",
            "utilities and some emotions will differ; `--semantics paper` restores them here",
        );
        self.unsupported_if(
            document.effective_dynamics() == doc::Dynamics::Steady,
            Place::new(if document.dynamics.is_some() { "dynamics" } else { "fatima" }),
            "steady dynamics",
            "a first event is felt the same there, and later ones follow its classic arithmetic",
        );
        for (is_used, key, what) in [
            (document.empathy.is_some(), "empathy", "model of other agents' emotions"),
            (document.player.is_some(), "player", "default player"),
            (!document.supplied.is_empty(), "supplied", "list of supplied beliefs"),
            (document.rules.iter().any(|set| set.hap.is_some()), "rules", "Hap"),
            (document.rules.iter().any(|set| set.em.is_some()), "rules", "Em"),
            (document.rules.iter().any(|set| set.mood_machine.is_some()), "rules", "mood machine"),
            (!document.scenes.is_empty(), "scenes", "scenes"),
            (document.rules.iter().any(|set| !set.reactions.is_empty()), "rules", "reactions"),
            (document.rules.iter().any(|set| !set.styles.is_empty()), "rules", "style rules"),
            (!document.places.is_empty(), "places", "places"),
            (document.trust.is_some(), "trust", "word of mouth"),
            (document.clock.is_some(), "clock", "time of day"),
            (!document.actions.is_empty(), "actions", "actions that take time"),
            (!document.phrases.is_empty(), "phrases", "phrases for a chronicle"),
            (!document.patterns.is_empty(), "patterns", "patterns for a chronicle"),
            (!document.defines.is_empty(), "defines", "named conditions"),
            (!document.faces.is_empty(), "faces", "faces"),
            (!document.rigging.is_empty(), "rigging", "blendshapes"),
            (!document.timeouts.is_empty(), "timeouts", "timeouts"),
            (!document.languages().is_empty(), "dialogue", "translations"),
            (
                document.dialogue.iter().any(|line| !line.file.is_empty()),
                "dialogue",
                "file names for lines",
            ),
        ] {
            self.unsupported_if(is_used, Place::new(key), what, "left out");
        }
        let named = |set: &doc::RuleSet| {
            set.appraisal.iter().any(|r| !r.name.is_empty())
                || set.decisions.iter().any(|r| !r.name.is_empty())
        };
        self.unsupported_if(
            document.rules.iter().any(named),
            Place::new("rules"),
            "names for appraisal and decision rules",
            "left out",
        );
        let definition = self.loaded.scenario.definition();
        let values =
            definition.roles.iter().flat_map(|role| &role.beliefs).map(|belief| &belief.value);
        let sides =
            definition.conditions().into_iter().flat_map(|(_, condition)| condition.names());
        let effects = definition.effects().into_iter().map(|(_, effect)| &effect.value);
        let has_text = values
            .chain(sides)
            .chain(effects)
            .flat_map(Name::subnames)
            .any(|name| name.as_text().is_some());
        self.unsupported_if(
            has_text,
            Place::new("fatima"),
            "text values",
            "use plain names, or it will not load the files",
        );
        let mut seen = HashSet::new();
        for (place, name) in self.loaded.scenario.definition().looked_up() {
            if let Some(missing) = name
                .subnames()
                .find_map(|part| only_ours(part, self.loaded.scenario.registry()))
                .filter(|missing| seen.insert(missing.clone()))
            {
                self.unsupported(
                    place,
                    &missing,
                    "rules that use it are written as they are, and will give nothing there",
                );
            }
        }
    }

    fn scenario(&mut self) -> Value {
        let document = self.document();
        let lines = document.dialogue.iter().map(|line| {
            json!({
                "CurrentState": line.from.as_str(), "NextState": line.to.as_str(),
                "Meaning": line.meaning.as_str(), "Style": line.style.as_str(),
                "Utterance": line.text, "UtteranceId": line.effective_id(),
            })
        });
        // The toolkit has no kinds or extras, so each character is written out in full.
        let characters: Value = document
            .cast()
            .characters
            .iter()
            .enumerate()
            .map(|(at, character)| self.character(at, character))
            .collect();
        let root = json!({
            "ScenarioName": document.name, "Description": document.description,
            "Dialogues": lines.collect::<Value>(), "Characters": characters, "WorldModel": self.world(),
        });
        let classes = [
            "IntegratedAuthoringTool.IntegratedAuthoringToolAsset",
            "AutobiographicMemory.AM+ActionEvent",
            "AutobiographicMemory.AM+PropertyChangeEvent",
        ];
        wrapped(root, &classes)
    }

    fn world(&mut self) -> Value {
        let mut effects = Vec::new();
        let mut priorities = Vec::new();
        let rules = self.loaded.scenario.world().rules();
        // A dictionary holds each pattern once, and of several only the best could ever apply.
        let mut best = std::collections::HashMap::new();
        for (at, rule) in rules.iter().enumerate().filter(|(_, rule)| rule.conditions().is_none()) {
            let best: &mut usize = best.entry(rule.event()).or_insert(at);
            *best = if rule.priority() > rules[*best].priority() { at } else { *best };
        }
        for (at, rule) in rules.iter().enumerate() {
            let place = Place::new("world").at(at);
            let key = rule.event().to_string();
            if rule.conditions().is_some() {
                self.unsupported(place, "world rules that stack", "this one is left out");
                continue;
            }
            if best[rule.event()] != at {
                self.unsupported(
                    place,
                    "two rules for one event",
                    "this one never applies, and is left out",
                );
                continue;
            }
            let is_richer =
                |effect: &fatima_world_model::Effect| effect.adds || effect.certainty.get() < 1.0;
            let outcome = "they set the value as it stands, with no doubt";
            self.unsupported_if(
                rule.effects().iter().any(is_richer),
                place.clone(),
                "effects that add or are uncertain",
                outcome,
            );
            self.unsupported_if(
                rule.effects().iter().any(|effect| effect.delay > fatima_wfn::Time::ZERO),
                place,
                "delayed effects",
                "they happen at once",
            );
            let changes = rule.effects().iter().map(|effect| {
                json!({ "PropertyName": effect.property.to_string(), "NewValue": effect.value.to_string(), "ObserverAgent": effect.observer.to_string() })
            });
            effects.push(json!({ "key": key, "value": changes.collect::<Value>() }));
            priorities.push(json!({ "key": key, "value": rule.priority() }));
        }
        json!({ "Effects": { "dictionary": effects }, "Priorities": { "dictionary": priorities } })
    }
}

/// What the name uses, if the toolkit lacks it.
fn only_ours(name: &Name, registry: &Registry) -> Option<String> {
    let is = |name: &Name, known: &[&str]| {
        name.as_symbol()
            .is_some_and(|text| known.iter().any(|known| known.eq_ignore_ascii_case(text)))
    };
    match name.parts() {
        [head, ..] if registry.signature_of(name).is_some() && !is(head, TOOLKIT_META_BELIEFS) => {
            Some(format!("meta-belief `{head}`"))
        }
        [head, _, op, _] if is(head, &["Math"]) && is(op, &["Min", "Max", "Mod", "Pow"]) => {
            Some(format!("`Math` operation `{op}`"))
        }
        _ => None,
    }
}
