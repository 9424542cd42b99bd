//! How alike two situations, or two actions, are.

use std::fmt::Debug;

use crate::{Action, States};

/// A measure of likeness, from 0 to 1. Each method has the default measure, so replace either.
///
/// Only the default has an index. With another, a recall compares the cue with every node.
pub trait Similarity: Debug + Send + Sync {
    /// Weighted Jaccard: Σ min / Σ max of the intensities.
    #[inline]
    fn states(&self, a: &States, b: &States) -> f64 {
        let (least, most) = a.overlap(b);
        if most > 0.0 { least / most } else { 1.0 }
    }

    /// 1 for the same deed, and otherwise the Jaccard index of the tags, or 0.5 if that is less and
    /// only their arguments differ. Another actor halves it, and so does another patient.
    fn actions(&self, a: &Action, b: &Action) -> f64 {
        let party = |is_same: bool| if is_same { 1.0 } else { 0.5 };
        Jaccard::deeds(a, b) * party(a.actor() == b.actor()) * party(a.patient() == b.patient())
    }
}

/// The default [`Similarity`].
#[derive(Clone, Copy, Debug, Default)]
pub struct Jaccard;

impl Similarity for Jaccard {}

impl Jaccard {
    /// How alike two actions are, whoever did them and to whom.
    pub(crate) fn deeds(a: &Action, b: &Action) -> f64 {
        if a.what() == b.what() {
            return 1.0;
        }
        let shared = a.tags().iter().filter(|tag| b.tags().contains(tag)).count();
        let tags = shared as f64 / (a.tags().len() + b.tags().len() - shared).max(1) as f64;
        if a.what().head() == b.what().head() { tags.max(0.5) } else { tags }
    }
}

/// A user's measure, brought into range. NaN counts as 0.
pub(crate) fn bounded(likeness: f64) -> f64 {
    if likeness > 0.0 { likeness.min(1.0) } else { 0.0 }
}
