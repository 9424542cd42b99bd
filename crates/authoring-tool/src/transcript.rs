//! What happened in a story, as the page shows it.

use std::sync::Arc;

use fatima::analysis::RulePlaces;
use fatima::knowledge_base::Place;
use fatima::scenario::protocol::Printed;
use fatima::scenario::{self, Deed, Happening};
use fatima::{Character, EmotionType, Event, Name, Scenario};
use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Serialize;

/// Of a long pause, only this many of the last happenings are shown.
const MOST_ENTRIES: usize = 400;

/// The happenings of one round or one choice, and how everybody feels after it.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub(crate) struct Frame {
    pub(crate) tick: u64,
    /// Whether it is a choice of the player's.
    pub(crate) chosen: bool,
    pub(crate) entries: Vec<Entry>,
    pub(crate) feelings: Vec<Feelings>,
}

/// How one character feels.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub(crate) struct Feelings {
    who: Printed<Name>,
    mood: f64,
    /// The greatest intensity of each type.
    emotions: IndexMap<String, f64>,
}

/// One thing that happened.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub(crate) enum Entry {
    Acted {
        #[serde(flatten)]
        event: EventParts,
        utterance: Option<Arc<str>>,
        /// The position of the line in the dialogue, if it spoke one that is in no scene.
        line: Option<usize>,
        style: Option<Printed<Name>>,
        /// Its strongest emotion as it acted.
        emotion: Option<Printed<EmotionType>>,
        /// The decision rule, and any world rule.
        rules: Vec<Fired>,
    },
    Narrated {
        words: Arc<str>,
    },
    /// A world rule that stacks applied to the event before.
    Applied {
        rules: Vec<Fired>,
    },
    Announced(EventParts),
    Changed(EventParts),
    Stirred(EventParts),
    Appraised {
        who: Printed<Name>,
        rules: Vec<Fired>,
        felt: Vec<Printed<EmotionType>>,
    },
}

/// Who did what to whom, or which belief took which value.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[schemars(inline)]
pub(crate) struct EventParts {
    who: Printed<Name>,
    action: Printed<Name>,
    target: Printed<Name>,
}

/// A rule that had a part in something.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub(crate) struct Fired {
    /// A JSON pointer to the rule.
    place: Option<String>,
    label: String,
}

/// Something that the player can do.
#[derive(Debug, Serialize, JsonSchema)]
pub(crate) struct Choice {
    action: Printed<Name>,
    target: Printed<Name>,
    utterance: Option<Arc<str>>,
}

pub(crate) fn frame(scenario: &Scenario, happened: &[Happening]) -> Frame {
    let shown = happened.iter().filter(|it| !matches!(it, Happening::Considered { .. }));
    let skipped = shown.clone().count().saturating_sub(MOST_ENTRIES);
    let shown = shown
        .enumerate()
        .filter(|(at, it)| *at >= skipped || it.deed().is_some() || it.line().is_some());
    Frame {
        tick: scenario.now().tick(),
        chosen: false,
        entries: shown.filter_map(|(_, it)| entry(scenario, it)).collect(),
        feelings: scenario.characters().map(|(who, me)| feelings(who, me)).collect(),
    }
}

fn feelings(who: &Name, character: &Character) -> Feelings {
    let mut emotions = IndexMap::new();
    for feeling in character.emotions() {
        let strongest = emotions.entry(feeling.kind().to_string()).or_insert(0.0);
        *strongest = feeling.intensity().max(*strongest);
    }
    Feelings { who: who.into(), mood: character.mood(), emotions }
}

fn rule(place: Option<&Place>, label: String) -> Fired {
    Fired { place: place.map(|place| place.as_str().to_owned()), label }
}

fn world_rule(scenario: &Scenario, at: usize) -> Fired {
    rule(Some(&Place::new("world").at(at)), scenario.world().rules()[at].label(at))
}

fn parts(who: &Name, event: &Event) -> EventParts {
    EventParts { who: who.into(), action: event.what().into(), target: event.target().into() }
}

fn entry(scenario: &Scenario, happening: &Happening) -> Option<Entry> {
    Some(match happening {
        Happening::Acted(deed) => acted(scenario, deed)?,
        Happening::Narrated { words, .. } => Entry::Narrated { words: words.clone() },
        Happening::Applied { rule, .. } => {
            Entry::Applied { rules: vec![world_rule(scenario, *rule)] }
        }
        Happening::Announced(event) => Entry::Announced(parts(event.subject(), event)),
        Happening::Changed(event) => Entry::Changed(parts(event.subject(), event)),
        Happening::Stirred { who, event } => Entry::Stirred(parts(who, event)),
        Happening::Appraised { who, perception } => {
            let me = scenario.character(who).ok()?;
            let places = RulePlaces::of(scenario, who);
            let fired = perception.fired().filter_map(|at| {
                let label = me.rules().appraisal().rules().get(at)?.label(at);
                Some(rule(places.appraisal.get(at), label))
            });
            let felt = perception.felt().iter().map(Printed::new).collect();
            Entry::Appraised { who: who.into(), rules: fired.collect(), felt }
        }
        _ => return None,
    })
}

fn acted(scenario: &Scenario, deed: &Deed) -> Option<Entry> {
    let me = scenario.character(&deed.who).ok()?;
    let places = RulePlaces::of(scenario, &deed.who);
    let decided = deed.rule.and_then(|at| {
        Some(rule(places.decisions.get(at), me.rules().decisions().rules().get(at)?.label(at)))
    });
    let is_in_scene = deed.line.is_some_and(|line| scenario.scene_line(line).is_some());
    let otherwise = match deed.began {
        Some(began) => format!("the end of what it started at tick {began}"),
        None if is_in_scene => "a scene".to_owned(),
        None => "a plan".to_owned(),
    };
    let mut rules = vec![decided.unwrap_or_else(|| rule(None, otherwise))];
    rules.extend(scenario.world().rule_for(&deed.event).map(|at| world_rule(scenario, at)));
    Some(Entry::Acted {
        event: parts(&deed.who, &deed.event),
        utterance: deed.utterance.clone(),
        line: deed.line.filter(|_| !is_in_scene),
        style: deed.style.as_ref().map(Printed::from),
        emotion: deed.emotion.map(|(kind, _)| Printed::new(kind)),
        rules,
    })
}

pub(crate) fn choice(choice: &scenario::Choice) -> Choice {
    Choice {
        action: Printed::from(&choice.action),
        target: Printed::from(&choice.target),
        utterance: choice.utterance.clone(),
    }
}
