//! Which of several wordings a speaker says next.
//!
//! Lines with the same four fields are wordings of one action. A speaker says each of them before
//! it repeats any, and after that always the one that it said longest ago.

use fatima_wfn::Name;

use crate::Dialogue;

/// The positions of the lines that one speaker has said, the latest last.
#[derive(Clone, Debug, Default)]
pub struct Said(Vec<u32>);

/// Where a line stood in a [`Said`] before it was said again, if it was there.
#[derive(Clone, Copy, Debug)]
pub struct SaidUndo(Option<usize>);

impl Said {
    /// The position of the line to say for a `Speak` action. Lines that were never said go by
    /// `shuffled`, lowest first, and among equals the last goes first.
    #[inline]
    pub fn next(
        &self,
        dialogue: &Dialogue,
        action: &Name,
        shuffled: impl Fn(usize) -> u64,
    ) -> Option<usize> {
        let order = |&line: &usize| (self.recency(line), shuffled(line), std::cmp::Reverse(line));
        if let Some(wordings) = dialogue.wordings(action) {
            return wordings.iter().copied().min_by_key(order);
        }
        if action.is_ground() {
            return dialogue.first_of(action);
        }
        let lines = dialogue.lines_for(action).map(|(line, _)| line);
        let open = lines.filter(|&line| dialogue.is_distinct(line));
        open.min_by_key(order)
    }

    /// The line at `drawn`, or the next of its wordings that has waited longer.
    pub fn in_place_of(&self, dialogue: &Dialogue, drawn: usize) -> usize {
        let Some(wordings) = dialogue.wordings(dialogue.lines()[drawn].action()) else {
            return drawn;
        };
        let (before, after) = wordings.split_at(wordings.partition_point(|&line| line < drawn));
        let onward = after.iter().chain(before).copied();
        onward.min_by_key(|&line| self.recency(line)).unwrap_or(drawn)
    }

    /// Notes that the line at a position was said.
    pub fn note(&mut self, line: usize) -> SaidUndo {
        let before = self.recency(line);
        if let Some(at) = before {
            self.0.remove(at);
        }
        self.0.push(line as u32);
        SaidUndo(before)
    }

    /// Takes back the latest [`note`](Self::note).
    pub fn undo(&mut self, SaidUndo(before): SaidUndo) {
        if let (Some(line), Some(at)) = (self.0.pop(), before) {
            self.0.insert(at, line);
        }
    }

    /// The positions of the lines, the one said longest ago first.
    pub fn iter(&self) -> impl Iterator<Item = usize> {
        self.0.iter().map(|&line| line as usize)
    }

    /// Higher for a line that was said later, and `None` for one that never was.
    fn recency(&self, line: usize) -> Option<usize> {
        self.iter().position(|said| said == line)
    }
}
