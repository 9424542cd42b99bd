//! How available a memory is: the base-level activation of ACT-R, ln Σ age^−0.5.

use std::sync::Arc;

use fatima_wfn::Time;
use smallvec::SmallVec;

use crate::{Profile, Setting};

/// How many uses keep their own time. Earlier ones count as being as old as the first.
pub(crate) const EXACT: usize = 8;

/// When a memory was formed or brought back.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Uses {
    times: Times,
    pub(crate) count: u64,
}

#[derive(Clone, Debug, PartialEq)]
enum Times {
    Once(Time),
    /// Shared with clones, since an upkeep copies every node and changes no time.
    Several(Arc<[Time]>),
}

impl Uses {
    pub(crate) fn new(now: Time, count: u64) -> Uses {
        Uses { times: Times::Once(now), count }
    }

    /// Uses at these times, of which there must be from 1 to [`EXACT`].
    pub(crate) fn at(times: &[Time], count: u64) -> Uses {
        match times {
            [once] => Uses::new(*once, count),
            several => Uses { times: Times::Several(several.into()), count },
        }
    }

    /// The time of the first use, and then those of the latest, in order.
    pub(crate) fn times(&self) -> &[Time] {
        match &self.times {
            Times::Once(once) => std::slice::from_ref(once),
            Times::Several(several) => several,
        }
    }

    pub(crate) fn join(&mut self, other: &Uses) {
        let mut times = SmallVec::<[Time; 2 * EXACT]>::from_slice(self.times());
        times.extend_from_slice(other.times());
        times.sort_unstable();
        times.drain(1..1 + times.len().saturating_sub(EXACT));
        *self = Uses::at(&times, self.count.saturating_add(other.count));
    }

    pub(crate) fn activation(&self, saliency: f64, profile: &Profile, now: Time) -> f64 {
        let times = self.times();
        let strength = |time: &Time| 1.0 / libm::sqrt(now.since(*time).as_f64().max(1.0));
        let earlier = self.count.saturating_sub(times.len() as u64) as f64;
        let sum = times.iter().map(strength).sum::<f64>() + earlier * strength(&times[0]);
        libm::log(sum) + profile.get(Setting::SaliencyBonus) * saliency
    }

    /// Whether the latest use alone keeps the activation up, given a [`safe_age`].
    pub(crate) fn is_younger_than(&self, safe_age: f64, now: Time) -> bool {
        self.times().last().is_some_and(|latest| now.since(*latest).as_f64().max(1.0) < safe_age)
    }
}

/// An age below which one use keeps a memory's activation above `least`. It spares most memories
/// the arithmetic of an upkeep.
pub(crate) fn safe_age(least: f64) -> f64 {
    const MARGIN: f64 = 0.99;
    MARGIN * libm::exp(-2.0 * least)
}
