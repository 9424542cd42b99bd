//! Gathers diagnostics so that one cause is reported once, and words what they have in common.

use std::collections::HashSet;
use std::fmt::Display;

use fatima_knowledge_base::Diagnostic;
use fatima_wfn::{Hasher, Name, excerpt};
use indexmap::IndexMap;

use super::gaps::Gaps;

/// More findings of one kind than this are a habit of the scenario's, not so many slips.
pub(super) const FEW: usize = 5;

pub(super) struct Findings<'g> {
    /// The first finding of each code and cause, and how many more there were.
    by_cause: IndexMap<(&'static str, String), (Diagnostic, usize), Hasher>,
    /// The pairs of names that were reported as two spellings of one.
    slips: HashSet<(Name, Name), Hasher>,
    gaps: &'g Gaps<'g>,
}

impl<'g> Findings<'g> {
    pub(super) fn new(gaps: &'g Gaps<'g>) -> Findings<'g> {
        Findings { by_cause: IndexMap::default(), slips: HashSet::default(), gaps }
    }

    /// Notes that a finding gives `meant` as the right spelling of `written`.
    pub(super) fn note_slip(&mut self, written: &Name, meant: &Name) {
        self.slips.insert((written.clone(), meant.clone()));
    }

    /// Whether an earlier check took one of two names for a slip for the other.
    pub(super) fn has_slip(&self, one: &Name, other: &Name) -> bool {
        self.slips.contains(&(one.clone(), other.clone()))
            || self.slips.contains(&(other.clone(), one.clone()))
    }

    /// Reports a finding, or only counts it if one with the same words came before.
    pub(super) fn add(&mut self, found: Diagnostic) {
        self.add_for(found.message.clone(), found);
    }

    /// Reports the first finding with this code and cause, and only counts the others.
    pub(super) fn add_for(&mut self, cause: impl Display, found: Diagnostic) {
        if self.gaps.is_stand_in(&found.place) {
            return;
        }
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

/// `1 state`, `2 states`
pub(super) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The first names in backticks, and how many more there are.
pub(super) fn listed(names: impl IntoIterator<Item = impl Display>) -> String {
    let quoted = names.into_iter().map(|name| format!("`{}`", excerpt(&name)));
    fatima_wfn::listing::listing(quoted, 12)
}
