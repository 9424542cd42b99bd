//! Words that older toolkits spelled differently.

use fatima_knowledge_base::Diagnostic;

use super::{tree, words};
use crate::document::Document;
use crate::problems::Findings;

struct OldWord {
    old: &'static str,
    new: &'static str,
    /// The document's fields in which the word has its special meaning.
    fields: [&'static str; 2],
    /// It has that meaning in a condition that holds this, in lower case.
    in_conditions_with: &'static str,
}

const OLD_WORDS: [OldWord; 2] = [
    OldWord {
        old: "Action-Finished",
        new: "Action-End",
        fields: ["event", "cause"],
        in_conditions_with: "eventid",
    },
    OldWord {
        old: "Pitty",
        new: "Pity",
        fields: ["type", "emotions"],
        in_conditions_with: "emotion",
    },
];

/// Gives each old word its present spelling, with one warning for each word.
pub(super) fn update(document: &mut Document, findings: &mut Findings) {
    for OldWord { old, new, fields, in_conditions_with } in OLD_WORDS {
        let lower_case = old.to_lowercase();
        let mut files = findings.sources.files.iter();
        if !files.any(|file| file.text.to_ascii_lowercase().contains(&lower_case)) {
            continue;
        }
        let mut edited = tree::of(document);
        let mut first_place = None;
        tree::visit_texts(&mut edited, &mut |place, key, text| {
            let applies = fields.contains(&key)
                || key == "conditions" && text.to_lowercase().contains(in_conditions_with);
            let updated = words::swap(text, old, new);
            if applies && updated != *text {
                *text = updated;
                first_place.get_or_insert_with(|| place.clone());
            }
        });
        if let Some(place) = first_place {
            tree::store(edited, document);
            let message = format!("`{old}` is read as `{new}`, here and wherever else it stands");
            let hint = format!("later toolkits renamed it; the game must say `{new}` too");
            findings.extend([Diagnostic::warning("adapted", place, message).with_hint(hint)]);
        }
    }
}
