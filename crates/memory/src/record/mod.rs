//! The list of remembered events.

mod index;
pub(crate) mod meta;

use std::collections::VecDeque;
use std::num::NonZeroUsize;
use std::sync::OnceLock;

use fatima_emotional_appraisal::EmotionSet;
use fatima_wfn::{Event, Time};

use self::index::EventIndex;

/// One remembered event.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Memory {
    /// Ids count from 1, and are never reused.
    pub id: u64,
    /// What happened.
    pub event: Event,
    /// When.
    pub time: Time,
    /// The emotions that it caused.
    pub emotions: EmotionSet,
}

/// The events that a character remembers, oldest first.
#[derive(Clone, Debug, Default)]
pub struct Record {
    memories: VecDeque<Memory>,
    capacity: Option<NonZeroUsize>,
    /// Built by the first search of a long record, so a character that never searches never pays.
    index: OnceLock<Box<EventIndex>>,
}

/// What [`Record::undo`] needs to take back one event: the memory that it pushed out.
#[derive(Clone, Debug)]
pub struct RecordUndo(Option<Memory>);

impl Record {
    /// Remembers an event under the next id. If the record is full, the oldest is forgotten.
    #[inline]
    pub fn remember(&mut self, event: Event, time: Time) -> RecordUndo {
        let id = self.memories.back().map_or(1, |last| last.id.saturating_add(1));
        self.remember_as(id, event, time)
    }

    /// Remembers an event under a given id, or under the next if that id is not above the last.
    #[inline]
    pub fn remember_as(&mut self, id: u64, event: Event, time: Time) -> RecordUndo {
        let id = self.memories.back().map_or(id, |last| id.max(last.id.saturating_add(1)));
        let is_full = self.capacity.is_some_and(|most| self.memories.len() >= most.get());
        let forgotten = if is_full { self.memories.pop_front() } else { None };
        if let Some(index) = self.index.get_mut() {
            index.insert(&event, id);
            // Forgotten events stay in the index until they are half of it.
            if index.len() > 2 * self.memories.len() {
                self.index.take();
            }
        }
        self.memories.push_back(Memory { id, event, time, emotions: EmotionSet::default() });
        RecordUndo(forgotten)
    }

    /// Notes the emotions that the latest event caused.
    #[inline]
    pub fn note_emotions(&mut self, emotions: EmotionSet) {
        if let Some(latest) = self.memories.back_mut() {
            latest.emotions = emotions;
        }
    }

    /// Takes back the latest event. Several are taken back in reverse order.
    pub fn undo(&mut self, RecordUndo(forgotten): RecordUndo) {
        self.memories.pop_back();
        if let Some(forgotten) = forgotten {
            self.memories.push_front(forgotten);
        }
        self.index.take();
    }

    /// Forgets everything. Ids start again from 1.
    pub fn clear(&mut self) {
        *self = Record { capacity: self.capacity, ..Record::default() };
    }

    /// How many events it keeps, if there is a limit.
    pub fn capacity(&self) -> Option<NonZeroUsize> {
        self.capacity
    }

    /// Keeps only this many of the latest events, now and from now on.
    pub fn set_capacity(&mut self, capacity: Option<NonZeroUsize>) {
        self.capacity = capacity;
        let excess = capacity.map_or(0, |most| self.memories.len().saturating_sub(most.get()));
        self.memories.drain(..excess);
    }

    /// Every memory, oldest first.
    #[inline]
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &Memory> + ExactSizeIterator {
        self.memories.iter()
    }

    /// The memory with this id.
    pub fn get(&self, id: u64) -> Option<&Memory> {
        self.memories.get(self.memories.binary_search_by_key(&id, |memory| memory.id).ok()?)
    }

    /// The memories of the latest tick that has any, oldest first.
    #[inline]
    pub fn latest(&self) -> impl ExactSizeIterator<Item = &Memory> {
        let tick = self.memories.back().map(|latest| latest.time.tick());
        let count = self.iter().rev().take_while(|memory| Some(memory.time.tick()) == tick).count();
        self.memories.range(self.memories.len() - count..)
    }

    fn index(&self) -> &EventIndex {
        self.index.get_or_init(|| {
            let mut index = Box::<EventIndex>::default();
            self.iter().for_each(|memory| index.insert(&memory.event, memory.id));
            index
        })
    }
}
