//! What `state` says of attitudes and of the optional systems. A part that is absent has no key.

use fatima_hap::Tree;
use fatima_memory::{Aspect, EmotionalMemory, Outcome};
use fatima_mood_machine::Machine;
use fatima_needs::Needs;
use fatima_rpc::{Character, Error};
use serde_json::{Map, Value, json};

pub(super) fn faculties(character: &Character) -> Result<Map<String, Value>, Error> {
    let features = character.features()?;
    let features: Map<_, _> =
        features.iter().map(|it| (it.name.to_string(), it.intensity.into())).collect();
    let attitudes = character.state().emotions.attitudes().iter();
    let attitudes: Map<_, _> =
        attitudes.map(|(thing, by)| (thing.to_string(), by.into())).collect();
    let parts = [
        ("attitudes", (!attitudes.is_empty()).then(|| attitudes.into())),
        ("emotional_memory", character.emotional_memory().map(|it| memory(it, character))),
        ("needs", character.needs().map(needs)),
        ("plans", character.plans().map(plans)),
        ("features", character.rules().em().map(|_| features.into())),
        ("mood_machine", character.mood_machine().map(mood_machine)),
    ];
    Ok(parts.into_iter().filter_map(|(key, part)| Some((key.to_owned(), part?))).collect())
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

fn plans(tree: &Tree) -> Value {
    let outline = tree.outline().into_iter().map(|it| {
        json!({
            "depth": it.depth, "kind": it.kind.to_string(), "label": it.label,
            "priority": it.priority, "status": it.status,
        })
    });
    let sensors: Value = tree.sensors().map(|sensor| sensor.name().to_string()).collect();
    json!({ "tree": outline.collect::<Value>(), "sensors": sensors })
}

fn mood_machine(machine: &Machine) -> Value {
    let set = machine.parameters();
    json!({
        "mood": machine.mood().emotions().iter().map(ToString::to_string).collect::<Value>(),
        "precision": set.precision(), "power": set.power(),
        "delay": set.delay(), "accuracy": set.accuracy(),
    })
}
