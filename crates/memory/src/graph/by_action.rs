//! The edges of the graph, grouped by their action.
//!
//! Edges with the same actor, deed and patient form a chain, oldest first, and the first edges of
//! those chains form another. The links are in the edges, so a small graph needs no table.

use std::collections::HashMap;
use std::iter::successors;
use std::num::NonZeroU32;

use fatima_wfn::{Hasher, Name};
use petgraph::graph::EdgeIndex;

use super::{Edge, SemanticGraph};
use crate::{Action, Profile, Setting};

/// Up to this many edges are searched one by one for the end of a chain.
const MOST_SCANNED: usize = 64;

/// The positions of the edges that follow one. Edge 0 follows none.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Successors {
    /// The next edge with the same action.
    same_action: Option<NonZeroU32>,
    /// In an action's first edge, the first edge of the next action.
    next_action: Option<NonZeroU32>,
}

/// Where the chains end.
#[derive(Clone, Debug, Default)]
pub(super) struct ChainEnds {
    /// The first edge of the newest action.
    newest_action: usize,
    /// The last edge of each action, once there are too many edges to scan.
    last_edges: Option<Box<LastEdges>>,
}

type LastEdges = HashMap<[Name; 3], usize, Hasher>;

fn position(successor: Option<NonZeroU32>) -> Option<usize> {
    successor.map(|edge| edge.get() as usize)
}

impl SemanticGraph {
    fn successors(&self, edge: usize) -> Successors {
        self.graph[EdgeIndex::new(edge)].successors
    }

    /// Each different action, with the edges that have it.
    pub(crate) fn actions(
        &self,
    ) -> impl Iterator<Item = (&Action, impl Iterator<Item = Edge<'_>>)> {
        let oldest = (self.graph.edge_count() > 0).then_some(0);
        let firsts = successors(oldest, |&edge| position(self.successors(edge).next_action));
        firsts.map(move |first| {
            let chain =
                successors(Some(first), move |&edge| position(self.successors(edge).same_action));
            (self.edge(first).action, chain.map(|edge| self.edge(edge)))
        })
    }

    /// Visits each edge whose action comes to mind with this one, and says how like it that is.
    #[inline]
    pub(crate) fn recall_by<'g>(
        &'g self,
        action: &Action,
        profile: &Profile,
        mut visit: impl FnMut(f64, Edge<'g>),
    ) {
        let floor = profile.get(Setting::RecallSimilarity);
        for (known, edges) in self.actions() {
            let like = profile.like_actions(action, known);
            if like > 0.0 && like >= floor {
                edges.for_each(|edge| visit(like, edge));
            }
        }
    }

    /// Puts the newest edge at the end of its action's chain.
    pub(super) fn chain_newest_edge(&mut self) {
        let newest = self.graph.edge_count() - 1;
        let link = NonZeroU32::new(newest as u32);
        if let Some(last) = self.replace_last_edge(newest) {
            self.graph[EdgeIndex::new(last)].successors.same_action = link;
        } else {
            let previous = std::mem::replace(&mut self.chain_ends.newest_action, newest);
            self.graph[EdgeIndex::new(previous)].successors.next_action = link;
        }
    }

    /// Notes that the newest edge is the last with its action, and gives the one that was.
    fn replace_last_edge(&mut self, newest: usize) -> Option<usize> {
        let parts = |edge: usize| self.graph[EdgeIndex::new(edge)].action.parts();
        if newest < MOST_SCANNED {
            return (0..newest).rfind(|&edge| parts(edge) == parts(newest));
        }
        let last_edges = self.chain_ends.last_edges.get_or_insert_with(|| {
            Box::new((0..newest).map(|edge| (parts(edge).clone(), edge)).collect())
        });
        last_edges.insert(parts(newest).clone(), newest)
    }
}
