//! What each field of the format holds.

use fatima_formats::script::markup::{Field, Markup};

use crate::mention::{Slot, Sort};

/// How the text of a field is read.
#[derive(Debug, PartialEq)]
pub(crate) enum Reading {
    /// One name, which is made here.
    Declaration(Sort),
    /// One name.
    Name(Slot),
    /// Conditions, or a belief with its value.
    Formula,
    /// The value of the belief beside it.
    Value,
    /// Words that are said, in which only blanks hold names.
    Speech,
    /// Words for a chronicle, in which only variables are names.
    Phrase,
    /// No names.
    Text,
}

pub(crate) fn reading(field: &Field, markup: &Markup) -> Reading {
    use Reading::{Declaration, Formula, Phrase, Speech, Text, Value};
    let name = |sort| Reading::Name(Slot::Sort(sort));
    if field.is_key {
        return key_reading(field.name);
    }
    match (field.record, field.name) {
        (_, "conditions" | "until" | "context") | ("DetailedBelief", "") => Formula,
        ("Beat" | "Line", "text" | "choice" | "narration" | "translations") => Speech,
        ("Phrase" | "Pattern", "words") => Phrase,
        ("Character", "name") if markup.items[field.item].list == "kinds" => {
            Declaration(Sort::Kind)
        }
        ("Character", "name" | "handle") | ("Extras", "names") => Declaration(Sort::Character),
        ("Document", "places") => Declaration(Sort::Place),
        ("Scene", "name") => Declaration(Sort::Scene),
        ("Line", "from") => Declaration(Sort::State),
        ("Beat" | "Line", "meaning") => Declaration(Sort::Meaning),
        ("Beat" | "Line", "style") => Declaration(Sort::Style),
        ("NamedCondition", "name") | ("DetailedBelief" | "Effect" | "Step" | "Draw", "belief") => {
            Declaration(Sort::Belief)
        }
        ("Goal", "name") | ("PlanGoal" | "Plan", "goal") => Declaration(Sort::Goal),
        ("Beat" | "DecisionRule" | "Step", "action") => Declaration(Sort::Action),
        ("Motivation", "name") => Declaration(Sort::Need),
        ("Level", "name") => Declaration(Sort::Level),
        ("Consumable", "name") => Declaration(Sort::Food),
        ("Feature", "feature") => Declaration(Sort::Feature),
        ("Axis", "name") => Declaration(Sort::Axis),
        ("Subtype", "name") => Declaration(Sort::Emotion),
        ("DetailedBelief" | "Effect" | "Step" | "Event" | "ReactionRule", "value")
        | ("Draw", "values") => Value,
        ("Event", "meaning") | ("ReactionRule", "on" | "on_seeing") => name(Sort::Meaning),
        ("Line", "to") => name(Sort::State),
        ("Beat", "go") | ("Document", "opening") => name(Sort::Scene),
        ("Character", "is") | ("Extras", "kind") => name(Sort::Kind),
        ("Needs", "without") => name(Sort::Need),
        ("Needs", "start") | ("NeedReaction", "changes") => Reading::Name(Slot::Change),
        ("Document", "supplied") => Reading::Name(Slot::Deed),
        ("Emotion" | "Variable" | "EmotionRule", "target") | ("ReactionEmotion", "toward") => {
            Reading::Name(Slot::Object)
        }
        ("Axis" | "Sensation" | "Automaton" | "MoodRow" | "MoodMachine", _)
        | ("Transition", "from" | "to") => {
            if field.holds_name() {
                Reading::Name(Slot::Fixed)
            } else {
                Text
            }
        }
        ("Event", "target") => Reading::Name(Slot::Unknown),
        (record, _) if record == "Event" || field.holds_name() => {
            Reading::Name(slot_by_name(field.name))
        }
        _ => Text,
    }
}

/// What a field of this name holds in any record that has no row above.
fn slot_by_name(field: &str) -> Slot {
    Slot::Sort(match field {
        "event" | "cause" | "unless" | "stimulus" | "heeds" | "consolidate_on" | "about"
        | "first" | "then" => {
            return Slot::Event;
        }
        "player" | "speaker" | "to" | "by" | "subject" | "observer" | "knows" | "with" | "who" => {
            Sort::Character
        }
        "at" => Sort::Place,
        "belief" | "beliefs" | "on_learning" | "senses" => Sort::Belief,
        "action" | "actions" => Sort::Action,
        "style" => Sort::Style,
        "goal" | "goals" | "success" | "failure" | "setback" => Sort::Goal,
        "type" | "emotion" | "emotions" | "parent" => Sort::Emotion,
        "level" | "overflow" | "flow_to" => Sort::Level,
        "feature" => Sort::Feature,
        "layer" => Sort::Layer,
        _ => return Slot::Unknown,
    })
}

fn key_reading(table: &str) -> Reading {
    Reading::Name(Slot::Sort(match table {
        "attitudes" => return Reading::Name(Slot::Object),
        "thresholds" | "decay_rates" | "feelings" | "combine" | "drift" => Sort::Emotion,
        "goals" | "supports" | "undermines" => Sort::Need,
        "contents" => Sort::Level,
        "features" => Sort::Feature,
        "praise" => Sort::Action,
        "valences" | "states" => Sort::Belief,
        _ => return Reading::Text,
    }))
}
