//! Finds the nodes that are most like a cue under weighted Jaccard, without comparing most of them.
//!
//! Each state has the set of its nodes as a bitmap. Adding the cue's bitmaps, 64 nodes to a word,
//! counts the states that each node shares with it. Nodes are then compared from the highest count
//! down, until no lower count could beat what has been found. The result is exact.

use std::collections::HashMap;

use fatima_wfn::Hasher;
use smallvec::SmallVec;

use crate::States;

/// Covers rounding in the bounds.
const SLACK: f64 = 1.0 + 1e-9;

#[derive(Clone, Debug, Default)]
pub(super) struct StateIndex {
    /// For each state, the words of its bitmap that are not 0, in order.
    bitmaps: HashMap<u64, Vec<(u32, u64)>, Hasher>,
    /// Each node's sum of intensities.
    totals: Vec<f64>,
    least_total: Option<f64>,
}

/// The best scores so far, highest first; among equals, the oldest node.
pub(super) struct Best {
    pub(super) found: Vec<(f64, usize)>,
    most: usize,
}

impl Best {
    pub(super) fn new(most: usize) -> Best {
        Best { found: Vec::with_capacity(most.min(64) + 1), most }
    }

    /// The score below which a node is of no interest.
    fn bar(&self) -> f64 {
        self.found.get(self.most.wrapping_sub(1)).map_or(0.0, |last| last.0)
    }

    pub(super) fn offer(&mut self, score: f64, node: usize) {
        if score > 0.0 && score >= self.bar() {
            let at = self.found.partition_point(|it| it.0 > score || it.0 == score && it.1 < node);
            self.found.insert(at, (score, node));
            self.found.truncate(self.most);
        }
    }
}

/// Two empty situations are alike, so emptiness is a state of its own.
fn keyed(states: &States) -> impl Iterator<Item = (u64, f64)> {
    states.keyed().chain(states.is_empty().then_some((0, 1.0)))
}

impl StateIndex {
    /// Adds the next node. A blank one has no states to be found by.
    pub(super) fn push(&mut self, states: Option<&States>) {
        let (word, bit) = ((self.totals.len() / 64) as u32, 1 << (self.totals.len() % 64));
        let mut total = 0.0;
        for (key, intensity) in states.into_iter().flat_map(keyed) {
            let bitmap = self.bitmaps.entry(key).or_default();
            match bitmap.last_mut().filter(|last| last.0 == word) {
                Some(last) => last.1 |= bit,
                None => bitmap.push((word, bit)),
            }
            total += intensity;
        }
        self.totals.push(total);
        if states.is_some() {
            self.least_total = Some(self.least_total.map_or(total, |least| least.min(total)));
        }
    }

    /// Offers `best` every node that could belong in it. A node's `score` must be at most its
    /// likeness times `most_favour`, and 0 if the likeness is below `floor`.
    pub(super) fn search(
        &self,
        cue: &States,
        (floor, most_favour): (f64, f64),
        best: &mut Best,
        mut score: impl FnMut(usize) -> f64,
    ) {
        let total: f64 = keyed(cue).map(|(_, intensity)| intensity).sum();
        let known = keyed(cue).filter_map(|(key, weight)| Some((weight, self.bitmaps.get(&key)?)));
        let mut known: SmallVec<[_; 16]> = known.collect();
        known.sort_by(|a, b| b.0.total_cmp(&a.0));

        // Row `n` of `at_least` has the nodes that share more than `n` states with the cue.
        let words = self.totals.len().div_ceil(64);
        let mut at_least = vec![0_u64; words * (known.len() + 1)];
        for &(word, mut bits) in known.iter().flat_map(|(_, bitmap)| bitmap.iter()) {
            let mut at = word as usize;
            while bits != 0 {
                (at_least[at], bits) = (at_least[at] | bits, at_least[at] & bits);
                at += words;
            }
        }

        for count in (1..=known.len()).rev() {
            let most_shared: f64 = known[..count].iter().map(|(weight, _)| weight).sum();
            let may_reach = |shared: f64, own_total: f64, bar: f64| {
                let shared = shared.min(own_total);
                shared * SLACK >= floor.max(bar / most_favour) * (total + own_total - shared)
            };
            let likeliest_total = self.least_total.unwrap_or(0.0).max(most_shared);
            if !may_reach(most_shared, likeliest_total, best.bar()) {
                return;
            }
            let rows = at_least[(count - 1) * words..].iter().zip(&at_least[count * words..]);
            for (word, (these, more)) in rows.take(words).enumerate() {
                let mut exactly = these & !more;
                while exactly != 0 {
                    let node = word * 64 + exactly.trailing_zeros() as usize;
                    exactly &= exactly - 1;
                    if may_reach(most_shared, self.totals[node], best.bar()) {
                        best.offer(score(node), node);
                    }
                }
            }
        }
    }
}
