//! A map in order of insertion that has no hash table while it is small.

use std::hash::Hash;

use fatima_wfn::Hasher;
use indexmap::IndexMap;

/// Up to this many entries are searched one by one.
const MOST_SCANNED: usize = 64;

#[derive(Clone, Debug)]
pub(crate) struct SmallMap<K, V> {
    entries: Vec<(K, V)>,
    /// The position of each key among the entries, once there are too many to scan.
    positions: Option<Box<IndexMap<K, usize, Hasher>>>,
}

impl<K, V> Default for SmallMap<K, V> {
    fn default() -> Self {
        SmallMap { entries: Vec::new(), positions: None }
    }
}

impl<K: Clone + Eq + Hash, V> SmallMap<K, V> {
    pub(crate) fn with_capacity(capacity: usize) -> Self {
        SmallMap { entries: Vec::with_capacity(capacity), positions: None }
    }

    /// The keys and their values, oldest first.
    pub(crate) fn entries(&self) -> &[(K, V)] {
        &self.entries
    }

    /// Where a key is among the [entries](Self::entries).
    pub(crate) fn position(&self, key: &K) -> Option<usize> {
        match &self.positions {
            Some(positions) => positions.get(key).copied(),
            None => self.entries.iter().position(|(known, _)| known == key),
        }
    }

    pub(crate) fn get(&self, key: &K) -> Option<&V> {
        self.position(key).map(|position| &self.entries[position].1)
    }

    /// The value at a position among the [entries](Self::entries).
    pub(crate) fn value_mut(&mut self, position: usize) -> &mut V {
        &mut self.entries[position].1
    }

    /// The value of a key, which is added with the default value if it is new.
    pub(crate) fn entry(&mut self, key: K) -> &mut V
    where
        V: Default,
    {
        let position = self.position(&key).unwrap_or_else(|| self.push(key, V::default()));
        self.value_mut(position)
    }

    /// Adds a key that is not in the map yet, and gives its position.
    pub(crate) fn push(&mut self, key: K, value: V) -> usize {
        if self.entries.len() < MOST_SCANNED {
            self.entries.reserve_exact(1);
        }
        self.entries.push((key, value));
        if self.entries.len() > MOST_SCANNED {
            let positions = self.positions.get_or_insert_default();
            for (position, (key, _)) in self.entries.iter().enumerate().skip(positions.len()) {
                positions.insert(key.clone(), position);
            }
        }
        self.entries.len() - 1
    }
}

/// Of two entries with one key, the place is the first one's and the value the second one's.
impl<K: Clone + Eq + Hash, V: Default> FromIterator<(K, V)> for SmallMap<K, V> {
    fn from_iter<I: IntoIterator<Item = (K, V)>>(entries: I) -> Self {
        let entries = entries.into_iter();
        let mut map = SmallMap::with_capacity(entries.size_hint().0);
        for (key, value) in entries {
            *map.entry(key) = value;
        }
        map
    }
}
