//! A hash table that finds a variable's position in a list.

use crate::Name;

/// There are at least this many slots for each variable, so that few collide.
const SLOTS_PER_VARIABLE: usize = 4;
/// What a slot holds in place of a position. No two names have this many variables.
const FREE: u32 = u32::MAX;

/// Slots that are probed one after another, of which there is a power of two. Each holds a
/// position, or [`FREE`].
#[derive(Clone, Debug)]
pub(super) struct Positions(Box<[u32]>);

/// The free slot that a new variable would take.
pub(super) struct Vacancy(usize);

impl Positions {
    #[inline]
    pub(super) fn with_room_for(count: usize) -> Positions {
        Positions(vec![FREE; (count * SLOTS_PER_VARIABLE).next_power_of_two()].into())
    }

    pub(super) fn has_room_for(&self, count: usize) -> bool {
        count * SLOTS_PER_VARIABLE <= self.0.len()
    }

    /// The position of a variable, given the variable at each position, or else where to put it.
    #[inline(always)]
    pub(super) fn find<'n>(
        &self,
        variable: &Name,
        variable_at: impl Fn(usize) -> &'n Name,
    ) -> Result<usize, Vacancy> {
        let mask = self.0.len() - 1;
        let mut slot = variable.fingerprint() as usize & mask;
        while self.0[slot] != FREE {
            let position = self.0[slot] as usize;
            if variable_at(position) == variable {
                return Ok(position);
            }
            slot = (slot + 1) & mask;
        }
        Err(Vacancy(slot))
    }

    /// Notes the position of the variable for which [`find`](Self::find) has just failed.
    #[inline]
    pub(super) fn fill(&mut self, Vacancy(slot): Vacancy, position: usize) {
        self.0[slot] = position as u32;
    }
}
