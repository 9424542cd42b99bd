//! A flat table of bindings, whose memory is reused from one request to the next.

use std::cell::RefCell;
use std::collections::HashSet;

use fatima_wfn::index::combine;
use fatima_wfn::{Hasher, Name};
use hashbrown::HashTable;

use super::Doubt;

/// Up to this many rows, comparing each pair beats hashing.
const COMPARED: usize = 8;
/// Bounds on the memory that one thread keeps for reuse.
const POOLED_TABLES: usize = 32;
const POOLED_CELLS: usize = 4096;

thread_local! {
    // Empty buffers and nothing else, so no result depends on the thread.
    static POOL: RefCell<Vec<(Vec<Name>, Vec<Doubt>)>> = const { RefCell::new(Vec::new()) };
}

#[derive(Debug)]
pub(crate) struct Table {
    width: usize,
    cells: Vec<Name>,
    /// One for each row.
    doubts: Vec<Doubt>,
}

impl Drop for Table {
    #[inline]
    fn drop(&mut self) {
        if self.doubts.capacity() > 0 {
            self.give_back();
        }
    }
}

impl Table {
    /// An empty table. It takes no buffer until it gets a row, and most never do.
    #[inline]
    pub(crate) fn new(width: usize) -> Table {
        Table { width, cells: Vec::new(), doubts: Vec::new() }
    }

    /// A table of one row with nothing bound.
    #[inline]
    pub(crate) fn unit(width: usize) -> Table {
        let mut table = Table::new(width);
        table.borrow_buffers();
        table.cells.resize(width, Name::WILDCARD);
        table.doubts.push(Doubt::NONE);
        table
    }

    #[inline]
    fn borrow_buffers(&mut self) {
        if let Ok(Some(buffers)) = POOL.try_with(|pool| pool.borrow_mut().pop()) {
            (self.cells, self.doubts) = buffers;
        }
    }

    fn give_back(&mut self) {
        if self.cells.capacity().max(self.doubts.capacity()) > POOLED_CELLS {
            return;
        }
        self.clear();
        // While a thread is ending there is no pool, and the buffers are simply freed.
        let _ = POOL.try_with(|pool| {
            let mut pool = pool.borrow_mut();
            if pool.len() < POOLED_TABLES {
                pool.push((std::mem::take(&mut self.cells), std::mem::take(&mut self.doubts)));
            }
        });
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.doubts.len()
    }

    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.doubts.is_empty()
    }

    #[inline]
    pub(crate) fn width(&self) -> usize {
        self.width
    }

    #[inline]
    pub(crate) fn clear(&mut self) {
        self.cells.clear();
        self.doubts.clear();
    }

    /// Empties the table for rows of another width.
    #[inline]
    pub(crate) fn reset(&mut self, width: usize) {
        self.clear();
        self.width = width;
    }

    #[inline]
    pub(crate) fn row(&self, at: usize) -> (&[Name], &Doubt) {
        (&self.cells[at * self.width..][..self.width], &self.doubts[at])
    }

    #[inline]
    pub(crate) fn row_mut(&mut self, at: usize) -> (&mut [Name], &Doubt) {
        (&mut self.cells[at * self.width..][..self.width], &self.doubts[at])
    }

    /// Adds the front of `row`, which is at least as wide as the table, without its `spare` slots.
    #[inline]
    pub(crate) fn push(&mut self, row: &[Name], spare: &[usize], doubt: Doubt) {
        if self.doubts.capacity() == 0 {
            self.borrow_buffers();
        }
        let start = self.cells.len();
        self.cells.extend_from_slice(&row[..self.width]);
        for &slot in spare {
            self.cells[start + slot] = Name::WILDCARD;
        }
        self.doubts.push(doubt);
    }

    /// The distinct values of a slot.
    pub(crate) fn values(&self, slot: usize) -> HashSet<&Name, Hasher> {
        let column = self.cells.iter().skip(slot).step_by(self.width);
        column.filter(|value| !value.is_wildcard()).collect()
    }

    /// Merges equal rows from `start` on. The first stays, with the least doubt of them all.
    pub(crate) fn merge_from(&mut self, start: usize) {
        let hash =
            |row: &[Name]| row.iter().fold(0, |hash, cell| combine(hash, cell.fingerprint()));
        let hashed = self.len() - start > COMPARED;
        let mut seen: HashTable<(u64, usize)> = HashTable::new();
        let mut kept = start;
        for at in start..self.len() {
            let row = self.row(at).0;
            let twin = if hashed {
                let key = hash(row);
                let is_twin = |seen: &(u64, usize)| self.row(seen.1).0 == row;
                let first = seen.entry(key, is_twin, |seen| seen.0).or_insert((key, kept)).get().1;
                Some(first).filter(|&first| first < kept)
            } else {
                (start..kept).find(|&earlier| self.row(earlier).0 == row)
            };
            match twin {
                Some(twin) if self.doubts[at].is_surer_than(&self.doubts[twin]) => {
                    self.doubts.swap(twin, at);
                }
                Some(_) => {}
                None => {
                    self.move_row(at, kept);
                    kept += 1;
                }
            }
        }
        self.cells.truncate(kept * self.width);
        self.doubts.truncate(kept);
    }

    fn move_row(&mut self, from: usize, to: usize) {
        if from != to {
            let (front, back) = self.cells.split_at_mut(from * self.width);
            front[to * self.width..][..self.width].swap_with_slice(&mut back[..self.width]);
            self.doubts.swap(from, to);
        }
    }
}
