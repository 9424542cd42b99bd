//! Finding the feelings about one property among very many, without reading them all.

use fatima_wfn::{EventKind, Name, NameMap};

use super::EmotionalState;
use crate::Emotion;

/// Up to this many emotions are simply read.
const SCANNED: usize = 128;

/// How far from the end of the list each property's feelings may begin. Removing an emotion only
/// brings them nearer, so this needs no care then.
#[derive(Clone, Debug, Default)]
pub(super) struct PropertyIndex {
    /// How many emotions have been noted.
    added: usize,
    /// For each property, how many had been noted before its first.
    firsts: NameMap<usize>,
}

impl PropertyIndex {
    #[cold]
    pub(super) fn note(&mut self, emotion: &Emotion) {
        if let Some(change) =
            emotion.cause().filter(|cause| cause.kind() == EventKind::PropertyChange)
        {
            self.firsts.entry(change.what().clone()).or_insert(self.added);
        }
        self.added += 1;
    }
}

impl EmotionalState {
    /// A position before which no feeling is about a property. `ends_all` says that the caller
    /// removes every one after it.
    #[inline]
    pub(super) fn first_about(&mut self, property: &Name, ends_all: bool) -> usize {
        let length = self.emotions.len();
        if length.saturating_sub(self.first_replaceable) <= SCANNED {
            return self.first_replaceable;
        }
        let index = self.properties.get_or_insert_with(|| {
            let mut index = PropertyIndex::default();
            self.emotions.iter().for_each(|emotion| index.note(emotion));
            Box::new(index)
        });
        let first = if ends_all {
            index.firsts.remove(property)
        } else {
            index.firsts.get(property).copied()
        };
        first
            .map_or(length, |first| length.saturating_sub(index.added - first))
            .max(self.first_replaceable)
    }
}
