//! The 16 bytes at the front of every name, which settle most comparisons alone.
//!
//! A short ASCII symbol or variable is its own text, padded with zeros. Anything else starts with
//! a tag byte that is not ASCII, and keeps a number's bits or a case-folded hash in its second half.

/// The bit that tells `a` from `A`, in each of eight bytes. No two other characters that a symbol
/// may hold differ by it alone, so masking it folds case and nothing else.
const CASE: u64 = 0x2020_2020_2020_2020;

pub(crate) const NUMBER: u8 = 0x80;
pub(crate) const LONG_SYMBOL: u8 = 0x81;
pub(crate) const LONG_VARIABLE: u8 = 0x82;
pub(crate) const COMPOSED: u8 = 0x83;
pub(crate) const TEXT: u8 = 0x84;

pub(crate) const CAPACITY: usize = 16;

#[derive(Clone, Copy)]
#[repr(align(8))]
pub(crate) struct Word([u8; CAPACITY]);

/// What a composed name remembers about its parts, so that nobody has to walk them.
#[derive(Clone, Copy)]
pub(crate) struct Summary {
    pub(crate) holds: u8,
    pub(crate) depth: u8,
    pub(crate) size: u32,
}

impl Word {
    pub(crate) const fn inline(text: &[u8]) -> Word {
        let mut bytes = [0; CAPACITY];
        bytes.split_at_mut(text.len()).0.copy_from_slice(text);
        Word(bytes)
    }

    #[inline]
    pub(crate) fn tagged(tag: u8, payload: u64) -> Word {
        Word::from_halves(u64::from(tag), payload)
    }

    #[inline]
    pub(crate) fn composed(summary: Summary, hash: u64) -> Word {
        let Summary { holds, depth, size } = summary;
        let front = u64::from(COMPOSED) | u64::from(holds) << 8 | u64::from(depth) << 16;
        Word::from_halves(front | u64::from(size) << 32, hash)
    }

    #[inline]
    fn from_halves(front: u64, back: u64) -> Word {
        Word((u128::from(front) | u128::from(back) << 64).to_le_bytes())
    }

    /// One half, read in a single load. Taking it from a `u128` compiles to several.
    #[inline]
    fn half(&self, which: usize) -> u64 {
        u64::from_le_bytes(self.0.as_chunks().0[which])
    }

    #[inline]
    fn front(&self) -> u64 {
        self.half(0)
    }

    #[inline]
    pub(crate) fn payload(&self) -> u64 {
        self.half(1)
    }

    #[inline]
    pub(crate) fn tag(&self) -> u8 {
        self.front() as u8
    }

    #[inline]
    pub(crate) fn is_inline(&self) -> bool {
        self.tag().is_ascii()
    }

    #[inline]
    pub(crate) fn summary(&self) -> Summary {
        let front = self.front();
        Summary {
            holds: (front >> 8) as u8,
            depth: (front >> 16) as u8,
            size: (front >> 32) as u32,
        }
    }

    /// The text of an inline word.
    pub(crate) fn text(&self) -> &str {
        let length = CAPACITY - u128::from_le_bytes(self.0).leading_zeros() as usize / 8;
        str::from_utf8(&self.0[..length]).unwrap_or_default()
    }

    /// Whether every bit is the same, including those of letter case.
    #[inline]
    pub(crate) fn is_identical(&self, other: &Word) -> bool {
        self.0 == other.0
    }

    /// Equality for inline words and numbers; for the rest, equality of their hashes.
    #[inline]
    pub(crate) fn agrees(&self, other: &Word) -> bool {
        // The halves are tested apart, because the first nearly always decides.
        (self.front() ^ other.front()) & !CASE == 0
            && (self.payload() ^ other.payload()) & !(if self.is_inline() { CASE } else { 0 }) == 0
    }

    #[inline]
    pub(crate) fn fingerprint(&self) -> u64 {
        match self.tag() {
            LONG_SYMBOL.. => self.payload(),
            NUMBER => mix(1, self.payload()),
            _ => mix(self.front() | CASE, self.payload() | CASE),
        }
    }
}

/// Folds two hashes into one. The constants are digits of pi.
#[inline]
pub(crate) fn mix(a: u64, b: u64) -> u64 {
    let product = u128::from(a ^ 0x243f_6a88_85a3_08d3) * u128::from(b ^ 0x9319_8a2e_8370_f344);
    product as u64 ^ (product >> 64) as u64
}
