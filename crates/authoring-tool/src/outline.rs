//! What the page draws and offers of a story, whichever way that was written.

use fatima::Name;
use fatima::scenario::protocol::Printed;
use indexmap::IndexSet;
use schemars::JsonSchema;
use serde::Serialize;

use crate::edition::Edition;

/// A story's graph, what can be asked about, and what could be made to happen.
#[derive(Debug, Default, Serialize, JsonSchema)]
pub(crate) struct Outline {
    /// The lines, with each scene as one state.
    arrows: Vec<Arrow>,
    /// Each line and rule that "why not?" can be asked about.
    subjects: Vec<Subject>,
    /// The events that appraisal rules and world rules wait for.
    events: Vec<String>,
}

/// A line that leads from one state or scene to another.
#[derive(Debug, Serialize, JsonSchema)]
struct Arrow {
    from: Printed<Name>,
    to: Printed<Name>,
    text: String,
    /// Its route.
    place: String,
}

/// A line or a rule.
#[derive(Debug, Serialize, JsonSchema)]
struct Subject {
    label: String,
    /// Its route.
    place: String,
}

impl Outline {
    pub(crate) fn of(edition: &Edition) -> Outline {
        let definition = edition.scenario().definition();
        let arrows = edition.scenario().placed_outline().into_iter().map(|(place, line)| Arrow {
            from: line.from().into(),
            to: line.to().into(),
            text: line.utterance().to_owned(),
            place: edition.route(&place).unwrap_or_default(),
        });
        let subjects = definition.askable().into_iter();
        let subjects = subjects
            .filter_map(|(place, label)| Some(Subject { label, place: edition.route(&place)? }));
        let appraisal = definition.rule_sets.iter().flat_map(|set| &set.rules.appraisal);
        let patterns = appraisal.map(|rule| rule.event());
        let patterns = patterns.chain(definition.world.iter().map(|rule| rule.event()));
        let events: IndexSet<String> = patterns.map(Name::to_string).collect();
        Outline {
            arrows: arrows.collect(),
            subjects: subjects.collect(),
            events: events.into_iter().collect(),
        }
    }
}
