//! Replies, as typed values that turn into JSON.

use std::sync::Arc;

use fatima_emotional_appraisal::EmotionType;
use fatima_knowledge_base::{Perspective, Solution};
use fatima_rpc::{Character, Decision};
use fatima_wfn::{Event, Name};
use serde::{Serialize, Serializer};

use crate::printed::Printed;
use crate::{Choice, Happening};

/// The reply to a request that succeeded. It serialises as the protocol's JSON object.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Reply {
    ok: bool,
    #[serde(flatten)]
    body: Body,
}

impl Reply {
    #[inline]
    pub(super) fn new(body: Body) -> Reply {
        Reply { ok: true, body }
    }

    /// How many decisions or solutions it holds.
    pub fn results(&self) -> usize {
        match &self.body {
            Body::Decisions { decisions, .. } => decisions.len(),
            Body::Solutions { solutions } => solutions.len(),
            _ => 0,
        }
    }
}

type Text = Printed<Name>;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(untagged)]
pub(super) enum Body {
    Done {},
    Description {
        name: String,
        characters: Vec<Text>,
        lines: usize,
    },
    Value {
        value: Text,
    },
    Solutions {
        solutions: Vec<Bindings>,
    },
    Decisions {
        decisions: Vec<Decided>,
        #[serde(skip_serializing_if = "Vec::is_empty")]
        notes: Vec<String>,
    },
    State(Box<State>),
    Explained(
        #[cfg_attr(feature = "schema", schemars(with = "super::schema::Explained"))]
        Box<serde_json::Value>,
    ),
    Saved {
        snapshot: Box<crate::Snapshot>,
    },
    Loaded {
        notes: Vec<String>,
    },
    Memories {
        memories: Vec<Remembered>,
    },
    Round {
        events: Vec<Printed<Event>>,
        deeds: Vec<Done>,
    },
    Choices {
        choices: Vec<Offered>,
    },
}

#[derive(Clone, Debug)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(super) struct Bindings(
    #[cfg_attr(feature = "schema", schemars(with = "std::collections::BTreeMap<String, String>"))]
    pub(super) Solution,
);

impl Serialize for Bindings {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(variable, value)| (variable, Printed(value))))
    }
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schema", schemars(rename = "Decision"))]
pub(super) struct Decided {
    action: Text,
    target: Text,
    utility: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    utterance: Option<Arc<str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<Arc<str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    style: Option<Text>,
}

impl Decided {
    #[inline]
    pub(super) fn new(me: &Character, decision: Decision) -> Result<Decided, fatima_rpc::Error> {
        let line = me.line_for(&decision.action);
        let lines = me.rules().dialogue().lines();
        Ok(Decided {
            utterance: line.map(|at| me.say(&lines[at])).transpose()?,
            id: line_id(me, line),
            style: me.style(&decision.action)?.map(Printed),
            action: Printed(decision.action),
            target: Printed(decision.target),
            utility: decision.utility,
        })
    }
}

#[inline]
fn line_id(speaker: &Character, line: Option<usize>) -> Option<Arc<str>> {
    speaker.rules().dialogue().id_at(line?).cloned()
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schema", schemars(rename = "Choice"))]
pub(super) struct Offered {
    action: Text,
    target: Text,
    #[serde(skip_serializing_if = "Option::is_none")]
    utterance: Option<Arc<str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<Arc<str>>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schema", schemars(rename = "Deed"))]
pub(super) struct Done {
    who: Text,
    #[serde(flatten)]
    what: Offered,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<Arc<str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    style: Option<Text>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(super) struct State {
    tick: u64,
    mood: f64,
    emotions: Vec<Felt>,
    goals: Vec<Wanted>,
    beliefs: Vec<Believed>,
    #[serde(flatten)]
    faculties: serde_json::Map<String, serde_json::Value>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schema", schemars(rename = "Emotion"))]
struct Felt {
    #[serde(rename = "type")]
    kind: Printed<EmotionType>,
    #[serde(skip_serializing_if = "Option::is_none")]
    subtype: Option<Text>,
    intensity: f64,
    target: Text,
    cause: Text,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schema", schemars(rename = "Goal"))]
struct Wanted {
    name: Text,
    significance: f64,
    likelihood: f64,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schema", schemars(rename = "Belief"))]
struct Believed {
    name: Text,
    value: Text,
    certainty: f64,
    perspective: Printed<Perspective>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schema", schemars(rename = "Memory"))]
pub(super) struct Remembered {
    id: u64,
    event: Printed<Event>,
    tick: u64,
    emotions: Vec<Printed<EmotionType>>,
}

impl Body {
    pub(super) fn state(character: &Character) -> Result<Body, fatima_rpc::Error> {
        let state = character.state();
        let emotions = character.emotions().map(|feeling| Felt {
            kind: Printed(feeling.kind()),
            subtype: feeling.subtype().map(Printed::from),
            intensity: feeling.intensity(),
            target: feeling.target().into(),
            cause: feeling.cause().map(|cause| cause.name().into()).unwrap_or_default(),
        });
        let goals = state.emotions.goals().iter().map(|goal| Wanted {
            name: goal.name().into(),
            significance: goal.significance(),
            likelihood: goal.likelihood(),
        });
        let beliefs = state.beliefs.iter().map(|belief| Believed {
            name: Printed(belief.name),
            value: Printed(belief.value),
            certainty: belief.certainty.get(),
            perspective: Printed(belief.perspective),
        });
        let (emotions, goals, beliefs) = (emotions.collect(), goals.collect(), beliefs.collect());
        Ok(Body::State(Box::new(State {
            tick: state.now.tick(),
            mood: character.mood(),
            emotions,
            goals,
            beliefs,
            faculties: super::faculties::faculties(character)?,
        })))
    }

    pub(super) fn memories(character: &Character) -> Body {
        let memories = character.state().record.iter().map(|memory| Remembered {
            id: memory.id,
            event: Printed(memory.event.clone()),
            tick: memory.time.tick(),
            emotions: memory.emotions.iter().map(Printed).collect(),
        });
        Body::Memories { memories: memories.collect() }
    }

    pub(super) fn choices(choices: Vec<Choice>, player: &Character) -> Body {
        let offered = choices.into_iter().map(|choice| Offered {
            action: Printed(choice.action),
            target: Printed(choice.target),
            utterance: choice.utterance,
            id: line_id(player, choice.line),
        });
        Body::Choices { choices: offered.collect() }
    }

    pub(super) fn round(happened: &[Happening], scenario: &crate::Scenario) -> Body {
        let deeds = happened.iter().filter_map(Happening::deed).map(|deed| {
            let (action, target) = (deed.event.what().into(), deed.event.target().into());
            let actor = scenario.character(&deed.who).ok();
            let id = actor.and_then(|actor| line_id(actor, deed.line));
            Done {
                who: Printed(deed.who.clone()),
                what: Offered { action, target, utterance: deed.utterance.clone(), id: id.clone() },
                line: id,
                style: deed.style.clone().map(Printed),
            }
        });
        let events = happened.iter().filter_map(Happening::event).map(Printed::from);
        Body::Round { events: events.collect(), deeds: deeds.collect() }
    }
}
