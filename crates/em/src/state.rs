//! What Em keeps for one agent, beside the emotional state.

use fatima_wfn::{Name, Time};

use crate::MOST;

/// An outcome that somebody caused, or a judgement of somebody: half of a compound emotion.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Half {
    /// `SELF` for oneself.
    pub(crate) who: Name,
    pub(crate) is_judgement: bool,
    /// Above 0 for joy and approval.
    pub(crate) value: f64,
    pub(crate) source: String,
}

/// The features that plans have set, and who has lately been blamed or judged.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct EmState {
    /// Oldest first. Each waits for its other half.
    pub(crate) halves: Vec<(Time, Half)>,
    /// A feature, its intensity, and the name of the plan.
    pub(crate) planned: Vec<(Name, f64, String)>,
}

impl EmState {
    /// How many outcomes and judgements can wait to form a compound. The oldest makes room.
    pub const CAPACITY: usize = 1024;

    /// Replaces the features that plans set: each with its intensity, and the plan's name.
    pub fn set_planned<'p>(
        &mut self,
        features: impl IntoIterator<Item = (&'p Name, f64, &'p str)>,
    ) {
        let on = features.into_iter().filter(|(name, level, _)| *level > 0.0 && name.is_ground());
        self.planned =
            on.map(|(name, level, by)| (name.clone(), level.min(MOST), by.to_owned())).collect();
    }

    /// The outcome and the judgement, if the other half came within `window` ticks. Otherwise this
    /// half waits. Each is used once, so one misdeed is one anger.
    pub(crate) fn pair(&mut self, half: Half, now: Time, window: f64) -> Option<(Half, Half)> {
        self.halves.retain(|(at, _)| now.since(*at).as_f64() <= window);
        let fits = |(_, other): &(Time, Half)| {
            other.who == half.who
                && other.is_judgement != half.is_judgement
                && (other.value > 0.0) == (half.value > 0.0)
        };
        let Some(at) = self.halves.iter().rposition(fits) else {
            if self.halves.len() >= EmState::CAPACITY {
                self.halves.remove(0);
            }
            self.halves.push((now, half));
            return None;
        };
        let other = self.halves.remove(at).1;
        Some(if half.is_judgement { (other, half) } else { (half, other) })
    }
}
