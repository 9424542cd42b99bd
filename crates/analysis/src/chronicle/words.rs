//! Putting events and beliefs into English, by the author's phrases where there are any.

use fatima_dialogue::speech_fields;
use fatima_scenario::Phrase;
use fatima_wfn::{Event, EventKind, Name, symbol};

pub(super) struct Words<'p> {
    phrases: &'p [Phrase],
}

/// A name as it stands in a sentence: `Old Tom` for `Old_Tom`.
pub(super) fn spelled(name: &Name) -> String {
    name.to_string().replace('_', " ")
}

/// `Ann`, `Ann and Bo`, `Ann, Bo and Cy`, or `Ann, Bo and 3 others`.
pub(super) fn people(names: &[&Name]) -> String {
    match names.iter().take(3).map(|name| spelled(name)).collect::<Vec<String>>().as_slice() {
        [] => "nobody".to_owned(),
        [one] => one.clone(),
        [one, two] => format!("{one} and {two}"),
        [one, two, three] if names.len() == 3 => format!("{one}, {two} and {three}"),
        [one, two, ..] => format!("{one}, {two} and {} others", names.len() - 2),
    }
}

impl<'p> Words<'p> {
    pub(super) fn new(phrases: &'p [Phrase]) -> Words<'p> {
        Words { phrases }
    }

    fn phrase(&self, name: &Name) -> Option<String> {
        self.phrases.iter().rev().find_map(|phrase| phrase.words_for(name))
    }

    /// A clause that can follow "that".
    pub(super) fn belief(&self, belief: &Name, value: &Name) -> String {
        let exact = Event::change(Name::NIL, belief, value).ok();
        if let Some(words) = exact.and_then(|change| self.phrase(change.name())) {
            return words;
        }
        match self.phrase(belief) {
            Some(words) if *value == Name::TRUE => words,
            Some(words) if *value == Name::FALSE => format!("it was untrue that {words}"),
            _ if value.is_nil() => format!("{belief} was no longer known"),
            _ => format!("{belief} was {value}"),
        }
    }

    /// A clause in the past tense.
    pub(super) fn event(&self, event: &Event) -> String {
        if let Some(words) = self.phrase(event.name()) {
            return words;
        }
        let (who, what, target) = (spelled(event.subject()), event.what(), event.target());
        let to = if target.is_nil() { String::new() } else { format!(" to {}", spelled(target)) };
        match (event.kind(), what.parts()) {
            (EventKind::PropertyChange, _) => self.belief(what, target),
            (EventKind::ActionStart, _) => format!("{who} started {what}{to}"),
            (_, [head, place]) if *head == symbol!("Go") => {
                format!("{who} went to {}", spelled(place))
            }
            (_, [head, _]) if *head == symbol!("Lie") => format!("{who} told a falsehood{to}"),
            (_, [head, _]) if *head == symbol!("Recount") => format!("{who} passed a story on{to}"),
            _ => match speech_fields(what) {
                Some([_, _, meaning, _]) if meaning.is_nil() => format!("{who} spoke{to}"),
                Some([_, _, meaning, _]) => format!("{who} spoke{to} ({meaning})"),
                None => format!("{who} did {what}{to}"),
            },
        }
    }

    /// What follows a feeling to give its cause, such as ` when Bo stole from Ann`.
    pub(super) fn cause(&self, event: Option<&Event>) -> String {
        match event {
            Some(change) if change.kind() == EventKind::PropertyChange => {
                format!(" on learning that {}", self.event(change))
            }
            Some(action) => format!(" when {}", self.event(action)),
            None => String::new(),
        }
    }
}
