//! The states of a dialogue as a graph, and the paper's validation of it.

use fatima_wfn::{Hasher, Name};
use indexmap::IndexMap;

use crate::Dialogue;

/// What a search of the dialogue graph found. States come in the order the lines mention them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Validation {
    /// The states that no chain of lines leads to.
    pub unreachable: Vec<Name>,
    /// The reachable states with no way out.
    pub ends: Vec<Name>,
}

impl Dialogue {
    /// Each state, and the states that its lines lead to.
    fn graph(&self) -> IndexMap<&Name, Vec<&Name>, Hasher> {
        let mut graph: IndexMap<_, Vec<_>, Hasher> = IndexMap::default();
        for line in self.lines().iter().filter(|line| !line.is_in_scene()) {
            graph.entry(line.from()).or_default().push(line.to());
            graph.entry(line.to()).or_default();
        }
        graph
    }

    /// Every state, in the order the lines mention them.
    pub fn states(&self) -> impl Iterator<Item = &Name> {
        self.graph().into_keys()
    }

    /// Searches from the states in which conversations start, usually just `Start`.
    pub fn validate(&self, starts: &[Name]) -> Validation {
        let graph = self.graph();
        let mut reached = vec![false; graph.len()];
        let mut pending: Vec<&Name> = starts.iter().collect();
        while let Some(state) = pending.pop() {
            if let Some((at, _, next)) = graph.get_full(state)
                && !std::mem::replace(&mut reached[at], true)
            {
                pending.extend(next);
            }
        }
        let mut validation = Validation::default();
        for ((state, next), reached) in graph.into_iter().zip(reached) {
            if !reached {
                validation.unreachable.push(state.clone());
            } else if next.is_empty() {
                validation.ends.push(state.clone());
            }
        }
        validation
    }
}
