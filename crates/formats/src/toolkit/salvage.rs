//! Leaving out what the toolkit opened and this engine refuses, so that the rest still plays.
//!
//! The toolkit checks little when it loads a file. Rather than repeat each of the engine's checks
//! in the reader, the document is compiled once, and each error costs only the entry that has it.

use std::collections::BTreeSet;

use fatima_knowledge_base::{Diagnostic, Place, Severity};
use fatima_rpc::Rules;
use serde_json::Value;

use super::{tree, words};
use crate::document::{self, Document};
use crate::problems::Findings;

/// The lists whose entries can be left out one by one, and what an entry is called. A condition is
/// not among them, because its rule would hold more often without it.
const ENTRIES: [(&str, &str); 14] = [
    ("beliefs", "belief"),
    ("goals", "goal"),
    ("emotions", "emotion"),
    ("memories", "memory"),
    ("knows", "agent"),
    ("appraisal", "rule"),
    ("variables", "appraisal variable"),
    ("decisions", "rule"),
    ("importance", "rule"),
    ("exchanges", "exchange"),
    ("influences", "influence rule"),
    ("world", "rule"),
    ("effects", "effect"),
    ("dialogue", "line"),
];

/// Takes each refused entry out of the document, with a warning.
pub(super) fn leave_out_refused(document: &mut Document, findings: &mut Findings) {
    let mut errors = document::compile(document, &Rules::standard_registry(), None).errors;
    errors.retain(|found| found.severity == Severity::Error);
    if errors.is_empty() {
        return;
    }
    let mut edited = tree::of(document);
    let mut removed = BTreeSet::new();
    for error in errors {
        if let Some((place, what)) = smallest_entry(&error.place)
            && !toolkit_refuses_too(&error, &edited)
            && removed.insert(place)
        {
            let message = format!("this {what} is left out: {}", error.message);
            let warning = Diagnostic::warning("dropped", error.place, message);
            findings.extend([warning.with_hint(error.hint)]);
        }
    }
    tree::remove(&mut edited, &removed, findings);
    tree::store(edited, document);
}

/// The least that must go with the value at a place, and what that is called.
fn smallest_entry(place: &Place) -> Option<(Place, &'static str)> {
    match place.as_str().split('/').collect::<Vec<_>>()[..] {
        [_, "characters", _, "temperament", _, ..] => return Some((place.clone(), "setting")),
        [_, "characters", _, "emotions", _, "cause"] => return Some((place.clone(), "cause")),
        [_, "characters", _, "emotions", _, "target"] => return Some((place.clone(), "target")),
        _ => {}
    }
    std::iter::successors(Some(place.clone()), Place::parent).find_map(|entry| {
        let list = entry.as_str().rsplit('/').nth(1)?;
        let (_, what) = ENTRIES.iter().find(|(known, _)| *known == list)?;
        Some((entry, *what))
    })
}

/// Whether the error is a slip in a rule or line that no toolkit could have loaded either. Such a
/// file was edited by hand, and its author is better served by the error.
fn toolkit_refuses_too(error: &Diagnostic, document: &Value) -> bool {
    let place = error.place.as_str();
    let Some(text) = document.pointer(place).and_then(Value::as_str) else { return false };
    let is_word = |word: &str| word.chars().all(|c| c.is_alphanumeric() || "_-+.".contains(c));
    let is_closed = |open, close| text.matches(open).count() == text.matches(close).count();
    let is_readable = is_closed('(', ')') && is_closed('[', ']') && words::split(text).all(is_word);
    let operator: String = text.matches(['=', '!', '<', '>']).collect();
    match error.code {
        "bad-name" if !place.starts_with("/characters") => !is_readable || !operator.is_empty(),
        "bad-condition" => !is_readable || !["=", "!=", "<", "<=", ">", ">="].contains(&&*operator),
        _ => false,
    }
}
