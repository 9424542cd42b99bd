//! Gathers diagnostics so that one cause is reported once, and words what they have in common.

use std::fmt::Display;

use fatima_knowledge_base::{Diagnostic, nearest};
use fatima_wfn::{Hasher, Name, excerpt};
use indexmap::IndexMap;

/// More findings of one kind than this are a habit of the scenario's, not so many slips.
pub(super) const FEW: usize = 5;

#[derive(Default)]
pub(super) struct Findings {
    /// The first finding of each code and cause, and how many more there were.
    by_cause: IndexMap<(&'static str, String), (Diagnostic, usize), Hasher>,
}

impl Findings {
    /// Reports a finding, or only counts it if one with the same words came before.
    pub(super) fn add(&mut self, found: Diagnostic) {
        self.add_for(found.message.clone(), found);
    }

    /// Reports the first finding with this code and cause, and only counts the others.
    pub(super) fn add_for(&mut self, cause: impl Display, found: Diagnostic) {
        let entry = self.by_cause.entry((found.code, cause.to_string().to_lowercase()));
        entry.and_modify(|(_, more)| *more += 1).or_insert((found, 0));
    }

    pub(super) fn finish(self) -> Vec<Diagnostic> {
        let counted = self.by_cause.into_values().map(|(mut found, more)| {
            if more > 0 {
                found.message += &format!(" (and in {})", counted(more, "other place"));
            }
            found
        });
        counted.collect()
    }
}

/// Suggests spellings, until so many were asked for that the names cannot be slips.
pub(super) struct Speller {
    searches_left: usize,
}

impl Speller {
    pub(super) fn new() -> Speller {
        Speller { searches_left: 200 }
    }

    /// The known name that `word` is a slip for. `Room1` is no slip for `Room2`, nor `A` for `B`.
    pub(super) fn suggest<'n>(
        &mut self,
        word: &Name,
        known: impl IntoIterator<Item = &'n Name>,
    ) -> Option<&'n Name> {
        self.searches_left = self.searches_left.checked_sub(1)?;
        let letters = |name: &Name| name.to_string().to_lowercase().replace(char::is_numeric, "");
        let own = Some(letters(word)).filter(|own| own.chars().count() > 2)?;
        nearest(word, known.into_iter().filter(|known| letters(known) != own))
    }

    /// "Did you mean", or else the advice.
    pub(super) fn hint<'n>(
        &mut self,
        word: &Name,
        known: impl IntoIterator<Item = &'n Name>,
        advice: impl FnOnce() -> String,
    ) -> String {
        self.suggest(word, known).map_or_else(advice, |close| format!("did you mean `{close}`?"))
    }
}

/// `1 state`, `2 states`
pub(super) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The first names in backticks, and how many more there are.
pub(super) fn listed(names: impl IntoIterator<Item = impl Display>) -> String {
    const MOST: usize = 12;
    let mut names = names.into_iter();
    let first: Vec<String> =
        names.by_ref().take(MOST).map(|name| format!("`{}`", excerpt(&name))).collect();
    match names.count() {
        0 => first.join(", "),
        more => format!("{} and {more} more", first.join(", ")),
    }
}
