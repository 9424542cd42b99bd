//! How available a memory is: the base-level activation of ACT-R, ln Σ age^−0.5.

use fatima_wfn::Time;
use smallvec::SmallVec;

use crate::{Profile, Setting};

/// How many uses keep their own time. Earlier ones count as being as old as the first.
pub(crate) const EXACT: usize = 8;

/// When a memory was formed or brought back.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Uses {
    /// The first, and then the latest, in order.
    pub(crate) times: SmallVec<[Time; 2]>,
    pub(crate) count: u64,
}

impl Uses {
    pub(crate) fn new(now: Time, count: u64) -> Uses {
        Uses { times: SmallVec::from_slice(&[now]), count }
    }

    pub(crate) fn join(&mut self, other: &Uses) {
        self.times.extend_from_slice(&other.times);
        self.times.sort_unstable();
        self.times.drain(1..1 + self.times.len().saturating_sub(EXACT));
        self.count = self.count.saturating_add(other.count);
    }

    pub(crate) fn activation(&self, saliency: f64, profile: &Profile, now: Time) -> f64 {
        let strength = |time: &Time| 1.0 / libm::sqrt(now.since(*time).as_f64().max(1.0));
        let earlier = self.count.saturating_sub(self.times.len() as u64) as f64;
        let sum = self.times.iter().map(strength).sum::<f64>()
            + earlier * self.times.first().map_or(0.0, strength);
        libm::log(sum) + profile.get(Setting::SaliencyBonus) * saliency
    }
}
