//! Remembered events grouped by name, so that a search does not slow down as life repeats itself.

use fatima_wfn::index::FactIndex;
use fatima_wfn::{Event, Hasher, Name};
use indexmap::IndexMap;
use smallvec::SmallVec;

#[derive(Clone, Debug, Default)]
pub(crate) struct EventIndex {
    /// The ascending ids under which each distinct event is remembered.
    ids: IndexMap<Event, SmallVec<[u64; 2]>, Hasher>,
    by_fields: FactIndex,
    len: usize,
}

impl EventIndex {
    pub(crate) fn len(&self) -> usize {
        self.len
    }

    pub(crate) fn insert(&mut self, event: &Event, id: u64) {
        self.len += 1;
        match self.ids.get_mut(event) {
            Some(ids) => ids.push(id),
            None => {
                self.by_fields.insert(0, event.fields(), self.ids.len() as u32);
                self.ids.insert(event.clone(), smallvec::smallvec![id]);
            }
        }
    }

    /// The distinct events that may match, each with its ids from `first_id` on.
    pub(crate) fn candidates<'i>(
        &'i self,
        pattern: &[Name],
        first_id: u64,
    ) -> impl Iterator<Item = (&'i Event, &'i [u64])> + use<'i> {
        let listed = self.by_fields.candidates(0, pattern);
        // Newest first: in a capped record, the oldest entries are the forgotten ones.
        (0..listed.map_or(self.ids.len(), <[u32]>::len)).rev().filter_map(move |at| {
            let (event, ids) = self.ids.get_index(listed.map_or(at, |ids| ids[at] as usize))?;
            let is_whole = ids.first().is_none_or(|&oldest| oldest >= first_id);
            Some((
                event,
                &ids[if is_whole { 0 } else { ids.partition_point(|&id| id < first_id) }..],
            ))
        })
    }
}
