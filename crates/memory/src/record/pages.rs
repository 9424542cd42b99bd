//! The older part of a long record, in pages that never change, so that clones can share them.

use std::collections::VecDeque;
use std::sync::{Arc, OnceLock};

use super::Memory;
use super::index::EventIndex;

/// How many memories a page holds.
pub(super) const PAGE: usize = 32;

#[derive(Clone, Debug, Default)]
pub(super) struct Pages {
    /// Oldest first.
    pages: VecDeque<Arc<[Memory]>>,
    /// Built by the first search, so a character that never searches never pays. While a clone
    /// shares it, it is not copied but falls behind.
    index: OnceLock<Arc<EventIndex>>,
}

impl Pages {
    /// How many memories they hold.
    #[inline]
    pub(super) fn len(&self) -> usize {
        self.pages.len() * PAGE
    }

    #[inline]
    pub(super) fn get(&self, at: usize) -> &Memory {
        &self.pages[at / PAGE][at % PAGE]
    }

    pub(super) fn push_back(&mut self, page: Arc<[Memory]>) {
        self.pages.push_back(page);
        let Some(index) = self.index.get_mut().and_then(Arc::get_mut) else { return };
        let is_missing = |page: &&Arc<[Memory]>| index.lacks(page[0].id);
        let missing = self.pages.iter().rev().take_while(is_missing).count();
        for page in self.pages.range(self.pages.len() - missing..) {
            page.iter().for_each(|memory| index.insert(&memory.event, memory.id));
        }
        // Forgotten events stay in the index until they are half of it.
        if index.len() > 2 * self.pages.len() * PAGE {
            self.index.take();
        }
    }

    pub(super) fn pop_front(&mut self) {
        self.pages.pop_front();
    }

    pub(super) fn pop_back(&mut self) -> Option<Arc<[Memory]>> {
        self.index.take();
        self.pages.pop_back()
    }

    /// Writes a memory that was forgotten back at a position, or into a new first page at its end.
    pub(super) fn put_back(&mut self, at: Option<usize>, memory: Memory) {
        self.index.take();
        match at {
            Some(at) => Arc::make_mut(&mut self.pages[0])[at] = memory,
            None => self.pages.push_front(vec![memory; PAGE].into()),
        }
    }

    pub(super) fn index(&self) -> &EventIndex {
        self.index.get_or_init(|| {
            let mut index = EventIndex::default();
            // A page that an undo has put back begins with copies, up to where its ids ascend.
            let copies = self.pages.front().map_or(0, |first| {
                let last_copy = first.windows(2).rposition(|pair| pair[0].id >= pair[1].id);
                last_copy.map_or(0, |at| at + 1)
            });
            for memory in self.pages.iter().flat_map(|page| page.iter()).skip(copies) {
                index.insert(&memory.event, memory.id);
            }
            Arc::new(index)
        })
    }
}
