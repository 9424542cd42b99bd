//! The seeded generator behind every random choice.

use fatima_wfn::Name;
use rand_core::RngCore;
use rand_pcg::Pcg32;

/// A portable generator whose whole state is its seed and a count of draws.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rng {
    pcg: Pcg32,
    seed: u64,
    draws: u64,
}

impl Rng {
    /// The generator for `seed`, after `draws` draws.
    pub fn resume(seed: u64, draws: u64) -> Rng {
        let mut pcg: Pcg32 = rand_core::SeedableRng::seed_from_u64(seed);
        pcg.advance(draws.wrapping_mul(2));
        Rng { pcg, seed, draws }
    }

    /// The generator that `owner` has in a story with this seed. It does not depend on who else
    /// is in the story.
    pub fn derived(seed: u64, owner: &Name) -> Rng {
        Rng::resume(seed ^ owner.stable_hash(), 0)
    }

    /// The arguments for [`Rng::resume`].
    pub fn position(&self) -> (u64, u64) {
        (self.seed, self.draws)
    }

    /// A number from 0 to `bound` − 1. A bound of 0 or 1 gives 0 and draws nothing.
    pub fn below(&mut self, bound: u64) -> u64 {
        if bound <= 1 {
            return 0;
        }
        self.draws = self.draws.wrapping_add(1);
        ((u128::from(self.pcg.next_u64()) * u128::from(bound)) >> 64) as u64
    }
}

impl Default for Rng {
    #[inline]
    fn default() -> Rng {
        Rng::resume(0, 0)
    }
}
