//! When a memory's upkeeps fall: once in each period, at a moment that its owner's name may set.

use fatima_wfn::{Name, Time};

use crate::{Profile, Setting};

/// Into how many moments a period is divided. It is a prime, so that similar names spread well.
const MOMENTS: u64 = 65_521;

/// Upkeeps are numbered from 1.
pub(crate) struct Schedule {
    /// In ticks.
    pub(crate) period: u64,
    /// How long after the end of a period its upkeep comes.
    delay: Time,
}

impl Schedule {
    #[inline]
    pub(crate) fn of(profile: &Profile, owner: &Name) -> Schedule {
        let period = profile.get(Setting::UpkeepPeriod);
        let spread = profile.get(Setting::UpkeepSpread);
        let share = || (owner.stable_hash() % MOMENTS) as f64 / MOMENTS as f64;
        let delay = if spread > 0.0 { Time::from_f64(period * spread * share()) } else { None };
        Schedule { period: period as u64, delay: delay.unwrap_or_default() }
    }

    /// How many upkeeps have fallen due by a time.
    #[inline]
    pub(crate) fn due_by(&self, time: Time) -> u64 {
        time.since(self.delay).tick() / self.period
    }

    /// When an upkeep falls due, unless that is beyond the end of time.
    #[inline]
    pub(crate) fn time_of(&self, upkeep: u64) -> Option<Time> {
        Time::ticks(upkeep.checked_mul(self.period)?).checked_add(self.delay)
    }
}
