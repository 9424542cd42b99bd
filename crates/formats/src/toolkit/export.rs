//! Writing the toolkit's two files, with a warning for all that they cannot hold.

use std::collections::HashSet;

use fatima_knowledge_base::{Diagnostic, Place, Registry};
use fatima_wfn::{Event, EventKind, Name, excerpt};
use serde_json::{Map, Value, json};

use super::ASSETS;
use super::character::{SETTINGS, settings};
use super::rules::VARIABLES;
use crate::document::{self as doc, Document, Quantifier, Semantics};
use crate::{Loaded, Problems};

/// The meta-beliefs that the C# toolkit has too.
#[rustfmt::skip]
const TOOLKITS: &[&str] = &[
    "ToM", "Ask", "Exists", "CountSubs", "Count", "Tell", "Math", "SquareDistance", "RoundMethod",
    "RoundtoTensMethod", "Random", "HasLiteral", "IsAgent", "Tick", "Mood", "EmotionIntensity",
    "StrongestEmotion", "StrongestWellBeingEmotion", "StrongestAttributionEmotion",
    "StrongestCompoundEmotion", "StrongestEmotionForEvent", "GoalLikelihood", "IdentitySalient",
    "EventId", "LastEventId", "EventElapsedTime", "ValidDialogue", "SI", "Volition",
];

/// A scenario in the C# toolkit's current format.
#[derive(Debug)]
#[non_exhaustive]
pub struct ToolkitFiles {
    /// The characters, dialogue and world model.
    pub scenario: String,
    /// The rules.
    pub storage: String,
    /// What the toolkit cannot express.
    pub warnings: Problems,
}

impl Loaded {
    /// The scenario as it starts, in the C# toolkit's two files.
    pub fn to_toolkit(&self) -> ToolkitFiles {
        let mut export = Export { loaded: self, lost: Vec::new() };
        let (scenario, storage) = (export.scenario(), export.storage());
        export.settings();
        ToolkitFiles {
            scenario: format!("{scenario:#}\n"),
            storage: format!("{storage:#}\n"),
            warnings: self.locate(export.lost),
        }
    }
}

struct Export<'e> {
    loaded: &'e Loaded,
    lost: Vec<Diagnostic>,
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

/// `only` keeps a rule to one character.
fn conditions(list: &[String], quantifier: Quantifier, only: Option<&doc::Text>) -> Value {
    let set: Vec<String> =
        only.map(|name| format!("SELF = {name}")).into_iter().chain(list.iter().cloned()).collect();
    match quantifier {
        Quantifier::Existential => json!({ "Set": set }),
        Quantifier::Universal => json!({ "Quantifier": "Universal", "Set": set }),
    }
}

fn text(text: &str) -> Value {
    if text.is_empty() { Value::Null } else { text.into() }
}

impl<'e> Export<'e> {
    fn document(&self) -> &'e Document {
        &self.loaded.document
    }

    fn lose(&mut self, is_used: bool, place: Place, what: &str, outcome: &str) {
        if is_used {
            let message = format!("the C# toolkit has no {what}");
            self.lost
                .push(Diagnostic::warning("not-in-toolkit", place, message).with_hint(outcome));
        }
    }

    fn settings(&mut self) {
        let document = self.document();
        let paper = document.semantics == Semantics::Paper;
        self.lose(
            paper,
            Place::new("semantics"),
            "paper semantics",
            "utilities and some emotions will differ; `--semantics paper` restores them here",
        );
        for (is_used, key, what) in [
            (document.empathy.is_some(), "empathy", "model of other agents' emotions"),
            (document.player.is_some(), "player", "default player"),
            (!document.supplied.is_empty(), "supplied", "list of supplied beliefs"),
            (document.rules.iter().any(|set| set.hap.is_some()), "rules", "Hap"),
            (document.rules.iter().any(|set| set.em.is_some()), "rules", "Em"),
            (document.rules.iter().any(|set| set.mood_machine.is_some()), "rules", "mood machine"),
            (!document.timeouts.is_empty(), "timeouts", "timeouts"),
            (!document.languages().is_empty(), "dialogue", "translations"),
            (
                document.dialogue.iter().any(|line| !line.file.is_empty()),
                "dialogue",
                "file names for lines",
            ),
        ] {
            self.lose(is_used, Place::new(key), what, "left out");
        }
        let named = |set: &doc::RuleSet| {
            set.appraisal.iter().any(|r| !r.name.is_empty())
                || set.decisions.iter().any(|r| !r.name.is_empty())
        };
        self.lose(
            document.rules.iter().any(named),
            Place::new("rules"),
            "names for appraisal and decision rules",
            "left out",
        );
        let mut seen = HashSet::new();
        for (place, name) in self.loaded.scenario.definition().looked_up() {
            if let Some(missing) = name
                .subnames()
                .find_map(|part| only_ours(part, self.loaded.scenario.registry()))
                .filter(|missing| seen.insert(missing.clone()))
            {
                self.lose(
                    true,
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
        let characters: Value = document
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

    fn character(&mut self, at: usize, character: &doc::Character) -> Value {
        let (place, temperament) = (Place::new("characters").at(at), &character.temperament);
        for (is_used, key, what) in [
            (character.offstage, "offstage", "characters offstage"),
            (!character.identities.is_empty(), "identities", "identities in its files"),
            (!character.attitudes.is_empty(), "attitudes", "attitudes"),
            (character.emotional_memory.is_some(), "emotional_memory", "emotional memory"),
            (character.needs.is_some(), "needs", "needs"),
            (character.memory_capacity.is_some(), "memory_capacity", "limit on memories"),
            (!temperament.thresholds.is_empty(), "temperament", "thresholds for emotions"),
            (!temperament.decay_rates.is_empty(), "temperament", "decay rates for each emotion"),
            (
                temperament.minimum_intensity.is_some(),
                "temperament",
                "setting for the minimum intensity",
            ),
        ] {
            self.lose(
                is_used,
                place.at(key),
                what,
                &format!("left out for `{}`", excerpt(&character.name)),
            );
        }
        let role = &self.loaded.scenario.definition().roles[at];
        let mut knowledge = json!({ "SELF": {} });
        for belief in &role.beliefs {
            knowledge[belief.perspective.to_string()][belief.name.to_string()] =
                format!("{}, {}", belief.value, belief.certainty.get()).into();
        }
        let mut constants = temperament.clone();
        let constants = SETTINGS
            .iter()
            .zip(settings(&mut constants))
            .map(|((key, _, default), value)| (key.to_string(), json!(value.unwrap_or(*default))));
        let constants: Map<String, Value> = constants.collect();
        let mut last_id = None;
        let records = role.memories.iter().map(|(id, event, time, emotions)| {
            let id = *last_id.insert(last_id.map_or(*id, |last: u64| (*id).max(last + 1)));
            (
                id,
                event,
                record(
                    id,
                    event,
                    time.tick(),
                    emotions.iter().map(|kind| kind.to_string()).collect(),
                ),
            )
        });
        let records: Vec<_> = records.collect();
        let pool = role.emotions.emotions(role.now).map(|feeling| {
            let cause = records.iter().find(|record| Some(record.1) == feeling.cause()).map(|record| record.0);
            json!({
                "Intensity": feeling.peak(), "Decay": 1, "Threshold": 0, "CauseId": cause,
                "EventName": feeling.cause().map(Event::to_string), "EmotionType": feeling.kind().to_string(),
                "Direction": feeling.goal().unwrap_or(feeling.target()).to_string(),
                "Valence": if feeling.kind().valence() > 0.0 { "Positive" } else { "Negative" },
                "AppraisalVariables": [], "InfluenceMood": true,
            })
        });
        let state = |mood: f64, pool: Value| json!({ "Mood": mood, "initialTick": character.tick, "EmotionalPool": pool, "AppraisalConfiguration": constants });
        let others = role.agents.iter().map(Name::to_string).map(|name| json!({ "key": name, "value": { "Name": name, "EmotionalState": state(0.0, json!([])) } }));
        let goals = role.emotions.goals().iter().map(|goal| json!({ "Name": goal.name().to_string(), "Significance": goal.significance(), "Likelihood": goal.likelihood() }));
        json!({
            "KnowledgeBase": { "Perspective": character.name.as_str(), "Knowledge": knowledge },
            "BodyName": text(&character.body), "VoiceName": text(&character.voice),
            "EmotionalState": state(character.mood, pool.collect()),
            "AutobiographicMemory": { "Tick": character.tick, "records": records.iter().map(|record| record.2.clone()).collect::<Value>() },
            "OtherAgents": { "dictionary": others.collect::<Value>() },
            "Goals": goals.collect::<Value>(),
        })
    }

    fn world(&mut self) -> Value {
        let (mut effects, mut priorities) = (Vec::new(), Vec::new());
        let rules = self.loaded.scenario.world().rules();
        // A dictionary holds each pattern once, and of several only the best could ever apply.
        let mut best = std::collections::HashMap::new();
        for (at, rule) in rules.iter().enumerate() {
            let best: &mut usize = best.entry(rule.event()).or_insert(at);
            *best = if rule.priority() > rules[*best].priority() { at } else { *best };
        }
        for (at, rule) in rules.iter().enumerate() {
            let (place, key) = (Place::new("world").at(at), rule.event().to_string());
            if best[rule.event()] != at {
                self.lose(
                    true,
                    place,
                    "two rules for one event",
                    "this one never applies, and is left out",
                );
                continue;
            }
            self.lose(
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

    fn storage(&mut self) -> Value {
        let (document, roles) = (self.document(), &self.loaded.scenario.definition().roles);
        let mut lists: [Vec<Value>; 4] = Default::default();
        for (at, set) in document.rules.iter().enumerate() {
            let users = document
                .characters
                .iter()
                .zip(roles)
                .filter(|(_, role)| role.rule_sets.contains(&at));
            let mut users: Vec<Option<&doc::Text>> =
                users.map(|(character, _)| Some(&character.name)).collect();
            let outcome = "each rule is written once for each character that uses it, with the condition `SELF = name`; exchanges are shared by all";
            self.lose(
                users.len() < roles.len(),
                Place::new("rules").at(at),
                "rules for some characters only",
                outcome,
            );
            if users.len() == roles.len() {
                users = vec![None];
            }
            for only in users {
                lists[0].extend(set.appraisal.iter().map(|rule| appraisal(rule, only)));
                lists[1].extend(set.decisions.iter().map(|rule| decision(rule, only)));
                lists[2].extend(set.importance.iter().map(|rule| importance(rule, only)));
            }
            lists[3].extend(set.exchanges.iter().map(exchange));
        }
        let [appraisal, decisions, importance, exchanges] = lists;
        let roots = [
            json!({ "Description": null, "AppraisalRules": { "AppraisalWeight": 1, "Rules": appraisal } }),
            json!({ "ActionTendencies": decisions }),
            json!({ "AttributionRules": importance }),
            json!({ "SocialExchanges": exchanges }),
        ];
        let assets = ASSETS.iter().zip(roots).flat_map(|((name, _), root)| {
            [json!(name), wrapped(root, &[&format!("{}.{name}", name.trim_end_matches("Asset"))])]
        });
        assets.collect()
    }
}

/// What the name uses, if the toolkit lacks it.
fn only_ours(name: &Name, registry: &Registry) -> Option<String> {
    let is = |name: &Name, known: &[&str]| {
        name.as_symbol()
            .is_some_and(|text| known.iter().any(|known| known.eq_ignore_ascii_case(text)))
    };
    match name.parts() {
        [head, ..] if registry.signature_of(name).is_some() && !is(head, TOOLKITS) => {
            Some(format!("meta-belief `{head}`"))
        }
        [head, _, op, _] if is(head, &["Math"]) && is(op, &["Min", "Max", "Mod", "Pow"]) => {
            Some(format!("`Math` operation `{op}`"))
        }
        _ => None,
    }
}

fn record(id: u64, event: &Event, tick: u64, emotions: Vec<String>) -> Value {
    let (class, what, target) = if event.kind() == EventKind::PropertyChange {
        (2, "Property", "NewValue")
    } else {
        (1, "Action", "Target")
    };
    json!({
        "classId": class, "Id": id, "Type": event.kind().name().to_string(), "Subject": event.subject().to_string(),
        "Timestamp": tick, "LinkedEmotions": emotions, what: event.what().to_string(), target: event.target().to_string(),
    })
}

fn appraisal(rule: &doc::AppraisalRule, only: Option<&doc::Text>) -> Value {
    let variables = rule.variables.iter().flat_map(|variable| {
        let given = VARIABLES.into_iter().zip(variable.values()).filter_map(|(name, value)| Some((name, value.as_ref()?)));
        given.map(|(name, value)| json!({ "Name": name, "Value": value, "Target": variable.target.as_str() }))
    });
    json!({
        "EventName": rule.event, "Conditions": conditions(&rule.conditions, rule.quantifier, only),
        "AppraisalVariables": { "AppraisalVariables": variables.collect::<Value>() },
    })
}

fn decision(rule: &doc::DecisionRule, only: Option<&doc::Text>) -> Value {
    json!({
        "Action": rule.action, "Target": rule.target, "Layer": rule.layer,
        "Conditions": conditions(&rule.conditions, rule.quantifier, only),
        "Priority": rule.priority.clone().unwrap_or_else(|| "1".into()),
    })
}

fn importance(rule: &doc::ImportanceRule, only: Option<&doc::Text>) -> Value {
    json!({ "RuleName": rule.name, "Target": rule.target, "Value": rule.value, "Conditions": conditions(&rule.conditions, rule.quantifier, only) })
}

fn exchange(exchange: &doc::Exchange) -> Value {
    let influences = exchange.influences.iter().map(|rule| json!({ "Rules": conditions(&rule.conditions, rule.quantifier, None), "Value": rule.value, "Mode": rule.mode }));
    json!({
        "Name": exchange.name, "Description": exchange.description, "Steps": exchange.steps, "Target": exchange.target,
        "StartingConditions": conditions(&exchange.conditions, exchange.quantifier, None),
        "InfluenceRules": influences.collect::<Value>(),
    })
}
