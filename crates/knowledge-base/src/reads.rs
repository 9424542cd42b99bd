//! What conditions depend on, so that they need not be tested again until that changes.

use std::ops::{BitOr, BitOrAssign};

use fatima_wfn::Name;

/// A set of inputs, in one word. Heads of beliefs share 62 bits, so two sets may seem to overlap
/// when they do not, but never the reverse.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Reads(u64);

impl Reads {
    const HEAD_BITS: u64 = 62;
    /// Every stored belief.
    pub(crate) const BELIEFS: Reads = Reads((1 << Reads::HEAD_BITS) - 1);
    /// Anything of the character's but its stored beliefs, through a steady meta-belief.
    pub const MIND: Reads = Reads(1 << Reads::HEAD_BITS);
    /// Something that may change with nothing happening: the clock, chance, or the game's own state.
    pub const TIME: Reads = Reads(1 << (Reads::HEAD_BITS + 1));

    /// The stored beliefs with the head of this one.
    #[inline]
    pub(crate) fn of_belief(name: &Name) -> Reads {
        let spread = u128::from(name.head().fingerprint()) * u128::from(Reads::HEAD_BITS);
        Reads(1 << (spread >> 64))
    }

    /// Whether the two may have an input in common.
    #[inline]
    pub fn overlaps(self, other: Reads) -> bool {
        self.0 & other.0 != 0
    }
}

impl BitOr for Reads {
    type Output = Reads;

    #[inline]
    fn bitor(self, other: Reads) -> Reads {
        Reads(self.0 | other.0)
    }
}

impl BitOrAssign for Reads {
    #[inline]
    fn bitor_assign(&mut self, other: Reads) {
        self.0 |= other.0;
    }
}
