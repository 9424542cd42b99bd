//! What the followers of a session are told about one change.

use std::sync::Arc;

use fatima_emotional_appraisal::EmotionType;
use fatima_scenario::Scenario;
use fatima_scenario::protocol::Printed;
use fatima_wfn::{Event, Name};
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;

use crate::answer::Answer;
use crate::call::Call;
use crate::limits;
use crate::store::Delta;

/// The data of a `change` event in a session's stream.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Change")]
pub(crate) struct Message {
    /// The session's revision after the change, which is also the event's id.
    revision: u64,
    /// The session's time after the change.
    tick: u64,
    /// Whether the whole state was replaced, as by `load` or `reload`. No events are listed then.
    replaced: bool,
    /// What each character perceived, effects included.
    events: Vec<Perceived>,
    /// The body of the call that made the change, or null if it was large.
    request: Option<Value>,
    /// The reply to it, or null if that was large.
    reply: Option<Value>,
}

#[derive(Serialize, JsonSchema)]
struct Perceived {
    who: Printed<Name>,
    /// Its id among that character's memories.
    id: u64,
    event: Printed<Event>,
    tick: u64,
    /// The emotions that it caused.
    emotions: Vec<Printed<EmotionType>>,
}

impl Message {
    /// The JSON about a change, which has left `scenario` as it is now.
    pub(super) fn text(
        revision: u64,
        scenario: &Scenario,
        delta: &Delta,
        call: &Call,
        answer: &Answer,
    ) -> Arc<str> {
        let message = Message {
            revision,
            tick: scenario.now().tick(),
            replaced: delta.is_whole,
            events: if delta.is_whole { Vec::new() } else { perceived(scenario, delta) },
            request: quote(call.content()),
            reply: quote(&answer.body),
        };
        serde_json::to_string(&message).unwrap_or_default().into()
    }
}

fn perceived(scenario: &Scenario, delta: &Delta) -> Vec<Perceived> {
    let mut events = Vec::new();
    for (who, first_id) in &delta.first_new_ids {
        let Ok(character) = scenario.character(who) else { continue };
        events.extend(character.state().record.from_id(*first_id).map(|memory| Perceived {
            who: who.into(),
            id: memory.id,
            event: Printed::from(&memory.event),
            tick: memory.time.tick(),
            emotions: memory.emotions.iter().map(Printed::new).collect(),
        }));
    }
    events
}

/// The body of a call or of its answer, unless it is large or is no JSON.
fn quote(body: &[u8]) -> Option<Value> {
    if body.len() > limits::QUOTED { None } else { serde_json::from_slice(body).ok() }
}
