//! Between bytes and the protocol's positions, whose columns count UTF-16 code units.

use std::ops::Range;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Position {
    pub(crate) line: usize,
    pub(crate) character: usize,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Extent {
    pub(crate) start: Position,
    pub(crate) end: Position,
}

/// A text, and where its lines begin.
pub(crate) struct Lines<'t> {
    text: &'t str,
    starts: Vec<usize>,
}

impl<'t> Lines<'t> {
    pub(crate) fn of(text: &'t str) -> Lines<'t> {
        let bytes = text.as_bytes();
        let is_end = |at: &usize| {
            bytes[*at] == b'\n' || bytes[*at] == b'\r' && bytes.get(at + 1) != Some(&b'\n')
        };
        let later = (0..bytes.len()).filter(is_end).map(|end| end + 1);
        Lines { text, starts: std::iter::once(0).chain(later).collect() }
    }

    /// The byte at a position. One beyond its line's end, or the text's, counts as that end.
    pub(crate) fn offset(&self, position: Position) -> usize {
        let Some(&start) = self.starts.get(position.line) else { return self.text.len() };
        let mut units = 0;
        for (offset, character) in self.text[start..].char_indices() {
            units += character.len_utf16();
            if units > position.character || matches!(character, '\n' | '\r') {
                return start + offset;
            }
        }
        self.text.len()
    }

    pub(crate) fn position(&self, offset: usize) -> Position {
        let line = self.starts.partition_point(|&start| start <= offset) - 1;
        let before = self.text.get(self.starts[line]..offset).unwrap_or_default();
        let character =
            if before.is_ascii() { before.len() } else { before.encode_utf16().count() };
        Position { line, character }
    }

    pub(crate) fn extent(&self, range: &Range<usize>) -> Extent {
        Extent { start: self.position(range.start), end: self.position(range.end) }
    }
}
