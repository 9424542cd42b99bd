//! A character in the shapes that the toolkit's clients read.

use fatima_rpc::Character;
use fatima_wfn::{EventKind, Name};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::fault::{Code, Fault, Outcome};

pub(super) fn feelings(handle: &Name, character: &Character) -> Value {
    let record = &character.state().record;
    let emotions = character.emotions().map(|feeling| {
        let cause = record.iter().rev().find(|memory| {
            Some(&memory.event) == feeling.cause() && memory.time <= feeling.began()
        });
        json!({
            "Type": feeling.kind().to_string(),
            "Intensity": feeling.intensity(),
            "Target": feeling.target().to_string(),
            "CauseEventId": cause.map_or(0, |memory| memory.id),
            "CauseEventName": feeling.cause().map(ToString::to_string),
        })
    });
    json!({ "Name": handle.to_string(), "Mood": character.mood(), "Emotions": emotions.collect::<Value>() })
}

pub(super) fn beliefs(character: &Character) -> Value {
    let each = character.state().beliefs.iter().map(|belief| {
        json!({
            "Name": belief.name.to_string(),
            "Value": belief.value.to_string(),
            "Certainty": belief.certainty.get(),
            "Perspective": belief.perspective.to_string(),
        })
    });
    each.collect()
}

pub(super) fn memories(character: &Character) -> Value {
    let each = character.state().record.iter().map(|memory| {
        let event = &memory.event;
        let (what, target) = (event.what().to_string(), event.target().to_string());
        let mut view = match event.kind() {
            EventKind::PropertyChange => json!({ "Property": what, "NewValue": target }),
            _ => json!({ "ActionState": 0, "Action": what, "Target": target }),
        };
        view["Id"] = memory.id.into();
        view["Event"] = event.to_string().into();
        view["Subject"] = event.subject().to_string().into();
        view["Time"] = memory.time.tick().into();
        view
    });
    each.collect()
}

/// From the protocol's reply to `decide`.
pub(super) fn decisions(reply: &[u8]) -> Outcome<Value> {
    #[derive(Deserialize)]
    struct Reply {
        decisions: Vec<Value>,
    }
    let reply: Reply =
        serde_json::from_slice(reply).map_err(|error| Fault::new(Code::Internal, error))?;
    let each = reply.decisions.iter().map(|decision| {
        json!({
            "Action": decision["action"],
            "Target": decision["target"],
            "Utterance": decision["utterance"],
            "Utility": decision["utility"],
            "ID": decision["id"],
        })
    });
    Ok(each.collect())
}
