//! What happened in a story, as the page shows it.

use fatima::analysis::RulePlaces;
use fatima::knowledge_base::Place;
use fatima::scenario::{Choice, Deed, Happening};
use fatima::{Event, Name, Scenario};
use serde_json::{Map, Value, json};

/// Of a long pause, only this many of the last happenings are shown.
const MOST_ENTRIES: usize = 400;

/// The happenings of one step, and how everybody feels after it.
pub(crate) fn frame(scenario: &Scenario, happened: &[Happening]) -> Value {
    let shown = happened.iter().filter(|it| !matches!(it, Happening::Considered { .. }));
    let skipped = shown.clone().count().saturating_sub(MOST_ENTRIES);
    let shown = shown.enumerate().filter(|(at, it)| *at >= skipped || it.deed().is_some());
    let feelings = scenario.characters().map(|(who, me)| {
        let mut emotions = Map::new();
        for feeling in me.emotions() {
            let strongest = emotions.entry(feeling.kind().to_string()).or_insert(0.into());
            *strongest = feeling.intensity().max(strongest.as_f64().unwrap_or(0.0)).into();
        }
        json!({ "who": who.to_string(), "mood": me.mood(), "emotions": emotions })
    });
    json!({
        "tick": scenario.now().tick(),
        "entries": shown.filter_map(|(_, it)| entry(scenario, it)).collect::<Value>(),
        "feelings": feelings.collect::<Value>(),
    })
}

fn rule(place: Option<&Place>, label: String) -> Value {
    json!({ "place": place.map(Place::as_str), "label": label })
}

fn world_rule(scenario: &Scenario, event: &Event) -> Option<Value> {
    let at = scenario.world().rule_for(event)?;
    Some(rule(Some(&Place::new("world").at(at)), scenario.world().rules()[at].label(at)))
}

fn told(kind: &str, who: &Name, event: &Event) -> Value {
    json!({
        "kind": kind, "who": who.to_string(),
        "action": event.what().to_string(), "target": event.target().to_string(),
    })
}

fn entry(scenario: &Scenario, happening: &Happening) -> Option<Value> {
    Some(match happening {
        Happening::Acted(deed) => acted(scenario, deed)?,
        Happening::Announced(event) => told("announced", event.subject(), event),
        Happening::Changed(event) => told("changed", event.subject(), event),
        Happening::Stirred { who, event } => told("stirred", who, event),
        Happening::Appraised { who, perception } => {
            let (me, places) = (scenario.character(who).ok()?, RulePlaces::of(scenario, who));
            let fired = perception.fired().filter_map(|at| {
                let label = me.rules().appraisal().rules().get(at)?.label(at);
                Some(rule(places.appraisal.get(at), label))
            });
            let felt: Value = perception.felt().iter().map(|kind| kind.to_string()).collect();
            json!({ "kind": "appraised", "who": who.to_string(), "rules": fired.collect::<Value>(), "felt": felt })
        }
        _ => return None,
    })
}

fn acted(scenario: &Scenario, deed: &Deed) -> Option<Value> {
    let (me, places) = (scenario.character(&deed.who).ok()?, RulePlaces::of(scenario, &deed.who));
    let decided = deed.rule.and_then(|at| {
        Some(rule(places.decisions.get(at), me.rules().decisions().rules().get(at)?.label(at)))
    });
    let decided = decided.or_else(|| Some(rule(None, "a plan".to_owned())));
    let mut shown = told("acted", &deed.who, &deed.event);
    shown["utterance"] = deed.utterance.as_deref().into();
    shown["line"] = deed.line.into();
    shown["style"] = deed.style.as_ref().map(Name::to_string).into();
    shown["emotion"] = deed.emotion.map(|(kind, _)| kind.to_string()).into();
    shown["rules"] = decided.into_iter().chain(world_rule(scenario, &deed.event)).collect();
    Some(shown)
}

pub(crate) fn choice(choice: &Choice) -> Value {
    json!({
        "action": choice.action.to_string(), "target": choice.target.to_string(),
        "utterance": choice.utterance.as_deref(),
    })
}
