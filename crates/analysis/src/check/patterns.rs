//! Finds, among many patterns, those that may stand for the same name as another pattern.
//!
//! The engine's indexes need one side to be ground, and before a story runs neither is.

use std::collections::HashMap;

use fatima_wfn::index::combine;
pub(super) use fatima_wfn::validate::{is_open, overlap};
use fatima_wfn::{Hasher, Name};

#[derive(Default)]
pub(super) struct Patterns<'n> {
    all: Vec<&'n Name>,
    /// Under a path, the patterns that are open there; under a path and an outline, those that
    /// have that outline there.
    postings: HashMap<u64, Vec<usize>, Hasher>,
}

impl<'n> Patterns<'n> {
    pub(super) fn insert(&mut self, pattern: &'n Name) {
        self.file(0, pattern);
        self.all.push(pattern);
    }

    /// The positions of the patterns that overlap `pattern`, later ones mostly first.
    pub(super) fn overlapping(&self, pattern: &Name) -> impl Iterator<Item = usize> {
        let mut lists = None;
        self.narrow(0, pattern, &mut Vec::new(), &mut lists);
        let everything = if lists.is_none() { 0..self.all.len() } else { 0..0 };
        let narrowed = lists.into_iter().flatten().flatten().copied();
        narrowed.chain(everything).rev().filter(move |&at| overlap(self.all[at], pattern))
    }

    pub(super) fn overlaps(&self, pattern: &Name) -> bool {
        self.overlapping(pattern).next().is_some()
    }

    fn file(&mut self, path: u64, name: &Name) {
        let key = if is_open(name) { path } else { outlined(path, name) };
        self.postings.entry(key).or_default().push(self.all.len());
        for (at, arg) in name.args().iter().enumerate() {
            self.file(combine(key, at as u64 + 1), arg);
        }
    }

    /// A match has each constant of `name`, or is open at or above it. Keeps the rarest constant.
    fn narrow<'p>(
        &'p self,
        path: u64,
        name: &Name,
        open_above: &mut Vec<&'p [usize]>,
        best: &mut Option<Vec<&'p [usize]>>,
    ) {
        if is_open(name) {
            return;
        }
        let under = |key| self.postings.get(&key).map_or(&[][..], Vec::as_slice);
        let size = |lists: &[&[usize]]| lists.iter().map(|list| list.len()).sum::<usize>();
        let key = outlined(path, name);
        open_above.push(under(path));
        if best.as_ref().is_none_or(|best| size(open_above) + under(key).len() < size(best)) {
            *best = Some([open_above, &[under(key)][..]].concat());
        }
        for (at, arg) in name.args().iter().enumerate() {
            self.narrow(combine(key, at as u64 + 1), arg, open_above, best);
        }
        open_above.pop();
    }
}

fn outlined(path: u64, name: &Name) -> u64 {
    let head = name.parts().first().unwrap_or(name);
    combine(combine(path, head.fingerprint()), name.parts().len() as u64 + 1)
}

impl<'n> FromIterator<&'n Name> for Patterns<'n> {
    fn from_iter<I: IntoIterator<Item = &'n Name>>(names: I) -> Patterns<'n> {
        let mut patterns = Patterns::default();
        names.into_iter().for_each(|name| patterns.insert(name));
        patterns
    }
}
