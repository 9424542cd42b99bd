//! What `state` says of attitudes and of the optional systems. A part that is absent has no key.

use fatima_memory::{Aspect, EmotionalMemory, Outcome};
use fatima_needs::Needs;
use fatima_rpc::Character;
use serde_json::{Map, Value, json};

pub(super) fn faculties(character: &Character) -> Map<String, Value> {
    let attitudes = character.state().emotions.attitudes().iter();
    let attitudes: Map<_, _> =
        attitudes.map(|(thing, by)| (thing.to_string(), by.into())).collect();
    let parts = [
        ("attitudes", (!attitudes.is_empty()).then(|| attitudes.into())),
        ("emotional_memory", character.emotional_memory().map(|it| memory(it, character))),
        ("needs", character.needs().map(needs)),
    ];
    parts.into_iter().filter_map(|(key, part)| Some((key.to_owned(), part?))).collect()
}

fn memory(memory: &EmotionalMemory, owner: &Character) -> Value {
    let values = |aspect: Aspect| -> Map<String, Value> {
        let value = |of| memory.value(aspect, of, owner.state().emotions.attitudes());
        memory.valued(aspect).map(|of| (of.to_string(), value(of).into())).collect()
    };
    let outcome = |outcome: &Option<Outcome>| {
        outcome.as_ref().map(|it| {
            json!({
                "action": it.action.to_string(), "probability": it.probability,
                "magnitude": it.magnitude, "intensity": it.intensity,
            })
        })
    };
    let awaited = memory.awaited().map(|(prospect, cause)| {
        json!({
            "cause": cause.to_string(),
            "hoped": outcome(&prospect.hoped), "feared": outcome(&prospect.feared),
        })
    });
    let recent = memory.short_term();
    let recent = recent.iter().flat_map(|trace| trace.steps()).map(|(action, outcome)| {
        json!({
            "action": action.to_string(), "worth": outcome.feelings.worth(),
            "confidence": outcome.confidence,
        })
    });
    json!({
        "short_term": recent.collect::<Value>(),
        "nodes": memory.graph().nodes().len(),
        "edges": memory.graph().edges().len(),
        "episodes": memory.episodes().len(),
        "awaited": awaited,
        "praise": values(Aspect::Praise),
        "valences": values(Aspect::Valence),
        "dominance": values(Aspect::Dominance),
        "solidarity": values(Aspect::Solidarity),
        "familiarity": values(Aspect::Familiarity),
    })
}

fn needs(needs: &Needs) -> Value {
    let report = needs.report();
    let levels: Map<_, _> =
        needs.levels().map(|(level, by)| (level.to_string(), by.into())).collect();
    let motivations = report.needs.iter().map(|it| {
        json!({
            "need": it.need.to_string(), "intensity": it.intensity, "feeling": it.feeling,
            "priority": it.priority, "urge": it.urge.to_string(),
        })
    });
    json!({
        "time_of_day": report.time_of_day.to_string(),
        "activity": report.activity.map_or("Asleep".to_owned(), |it| it.to_string()),
        "levels": levels,
        "motivations": motivations.collect::<Value>(),
    })
}
