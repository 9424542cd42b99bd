//! Following every outcome of every random choice, one whole play at a time.

use std::sync::{Mutex, MutexGuard, PoisonError};

use fatima_knowledge_base::Oracle;
use indexmap::IndexMap;

/// The draws of the current play, in the order they were first asked for, with their outcomes.
/// It counts like an odometer: the last draw that has another outcome moves on, and those after
/// it are forgotten, since the story may now ask for others.
#[derive(Debug, Default)]
pub(super) struct Odometer(Mutex<Draws>);

/// From a generator's position and a bound to the outcome.
type Draws = IndexMap<((u64, u64), u64), u64, fatima_wfn::Hasher>;

impl Oracle for Odometer {
    fn below(&self, position: (u64, u64), bound: u64) -> u64 {
        *self.draws().entry((position, bound)).or_insert(0)
    }
}

impl Odometer {
    fn draws(&self) -> MutexGuard<'_, Draws> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The probability of the play that has just ended.
    pub(super) fn probability(&self) -> f64 {
        self.draws().keys().map(|&(_, bound)| 1.0 / bound as f64).product()
    }

    /// Moves on to the next play, and says whether there is one.
    pub(super) fn turn(&self) -> bool {
        let mut draws = self.draws();
        while let Some((draw, outcome)) = draws.pop() {
            if outcome + 1 < draw.1 {
                draws.insert(draw, outcome + 1);
                return true;
            }
        }
        false
    }
}
