//! The semantic graph: situations as nodes, and the actions that led from one to another as edges.
//!
//! Nodes and edges are only ever appended, or copied in order into a new graph. So their order is
//! their age, and a graph that is saved and restored gives the same sums.

mod dot;
mod index;
mod upkeep;

use std::sync::OnceLock;

use fatima_wfn::{Hasher, Name};
use indexmap::IndexMap;
use petgraph::graph::{DiGraph, EdgeIndex, NodeIndex};
use petgraph::visit::EdgeRef;

use self::index::{Best, StateIndex};
use crate::activation::Uses;
use crate::{Action, Profile, Setting, Situation, States};

/// What a character knows of cause and effect.
#[derive(Clone, Debug, Default)]
pub struct SemanticGraph {
    graph: DiGraph<Node, Link>,
    by_state: StateIndex,
    by_action: OnceLock<IndexMap<[Name; 3], Vec<usize>, Hasher>>,
    saturated: usize,
}

/// A kind of situation, with the rolling average of what was felt in it.
#[derive(Clone, Debug)]
pub struct Node {
    pub(crate) situation: Situation,
    pub(crate) uses: Uses,
    pub(crate) is_blank: bool,
    pub(crate) is_saturated: bool,
}

#[derive(Clone, Debug)]
struct Link {
    action: Action,
    count: u64,
}

/// An action that led from one node to another.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Edge<'g> {
    /// The position of its cause among the nodes.
    pub from: usize,
    /// The position of its effect.
    pub to: usize,
    /// What was done.
    pub action: &'g Action,
    /// How many times that happened.
    pub count: u64,
}

impl Node {
    /// What it holds. A blank node has feelings, and no states.
    pub fn situation(&self) -> &Situation {
        &self.situation
    }

    /// How many times it was seen.
    pub fn visits(&self) -> u64 {
        self.uses.count
    }

    /// Whether its states are forgotten.
    pub fn is_blank(&self) -> bool {
        self.is_blank
    }

    /// Whether it will never be forgotten.
    pub fn is_saturated(&self) -> bool {
        self.is_saturated
    }

    pub(crate) fn new(situation: Situation, uses: Uses) -> Node {
        Node { situation, uses, is_blank: false, is_saturated: false }
    }
}

/// Reading.
impl SemanticGraph {
    /// The nodes, oldest first.
    pub fn nodes(&self) -> impl ExactSizeIterator<Item = &Node> {
        self.graph.raw_nodes().iter().map(|node| &node.weight)
    }

    /// The edges, oldest first.
    pub fn edges(&self) -> impl ExactSizeIterator<Item = Edge<'_>> {
        (0..self.graph.edge_count()).map(|at| self.edge(at))
    }

    /// How likely an edge's effect is, given its cause and its action.
    pub fn probability(&self, edge: &Edge) -> f64 {
        let same = self.leaving(edge.from).filter(|it| it.action.parts() == edge.action.parts());
        edge.count as f64 / same.map(|it| it.count as f64).sum::<f64>().max(edge.count as f64)
    }

    pub(crate) fn node(&self, at: usize) -> &Node {
        &self.graph[NodeIndex::new(at)]
    }

    fn edge(&self, at: usize) -> Edge<'_> {
        let edge = &self.graph.raw_edges()[at];
        let Link { action, count } = &edge.weight;
        Edge { from: edge.source().index(), to: edge.target().index(), action, count: *count }
    }

    /// The edges out of a node, newest first.
    pub(crate) fn leaving(&self, node: usize) -> impl Iterator<Item = Edge<'_>> {
        self.graph.edges(NodeIndex::new(node)).map(|edge| self.edge(edge.id().index()))
    }

    /// Each different action, with the edges that have it.
    pub(crate) fn actions(
        &self,
    ) -> impl Iterator<Item = (&Action, impl Iterator<Item = Edge<'_>>)> {
        let by_action = self.by_action.get_or_init(|| {
            let mut by_action = IndexMap::<_, Vec<usize>, _>::default();
            for (at, edge) in self.edges().enumerate() {
                by_action.entry(edge.action.parts().clone()).or_default().push(at);
            }
            by_action
        });
        let each = by_action.values();
        each.map(|edges| (self.edge(edges[0]).action, edges.iter().map(|&at| self.edge(at))))
    }

    /// The edges whose action comes to mind with this one, and how like it each is.
    pub(crate) fn recalled_by<'g>(
        &'g self,
        action: &Action,
        profile: &Profile,
    ) -> impl Iterator<Item = (f64, Edge<'g>)> {
        let alike =
            self.actions().map(|(known, edges)| (profile.like_actions(action, known), edges));
        alike
            .filter(|(like, _)| *like > 0.0 && *like >= profile.get(Setting::RecallSimilarity))
            .flat_map(|(like, edges)| edges.map(move |edge| (like, edge)))
    }

    /// The nodes that are at least `floor` like the cue, best first by likeness times `favour`,
    /// which must not exceed `most_favour`.
    pub(crate) fn nearest(
        &self,
        cue: &States,
        profile: &Profile,
        (most, floor): (usize, f64),
        (favour, most_favour): (impl Fn(&Node) -> f64, f64),
    ) -> Vec<(f64, usize)> {
        let score = |at: usize| {
            let node = self.node(at);
            let like = profile.like_states(cue, &node.situation.states);
            if like >= floor && !node.is_blank { like * favour(node) } else { 0.0 }
        };
        let mut best = Best::new(most);
        if profile.has_default_similarity() {
            self.by_state.search(
                cue,
                (floor, most_favour),
                &mut best,
                |at| favour(self.node(at)),
                score,
            );
        } else {
            (0..self.graph.node_count()).for_each(|at| best.offer(score(at), at));
        }
        best.found
    }

    /// The node that is most like these states, if it is at least `floor` like them and follows the
    /// same action.
    pub(crate) fn find(&self, states: &States, profile: &Profile, floor: f64) -> Option<usize> {
        let fits = |node: &Node| f64::from(node.situation.states.markers().eq(states.markers()));
        self.nearest(states, profile, (1, floor), (fits, 1.0)).first().map(|best| best.1)
    }

    /// A node as it comes to mind. A blank one borrows the states of what the same actions usually
    /// lead to, or else those of a neighbour.
    pub(crate) fn recollect(&self, at: usize, profile: &Profile) -> Situation {
        let node = self.node(at);
        if !node.is_blank {
            return node.situation.clone();
        }
        let arriving = self.graph.edges_directed(NodeIndex::new(at), petgraph::Incoming);
        let kin =
            arriving.take(4).flat_map(|edge| self.recalled_by(&edge.weight().action, profile));
        let kin = kin.map(|(like, edge)| (like * edge.count as f64, edge.to));
        let neighbours = self.graph.neighbors_undirected(NodeIndex::new(at));
        let sources = kin.chain(neighbours.map(|neighbour| (0.0, neighbour.index())));
        let source =
            sources.filter(|it| !self.node(it.1).is_blank).max_by(|a, b| a.0.total_cmp(&b.0));
        let states = source.map(|it| self.node(it.1).situation.states.clone()).unwrap_or_default();
        Situation { states, is_guess: true, ..node.situation.clone() }
    }
}

/// Growing.
impl SemanticGraph {
    pub(crate) fn push(&mut self, node: Node) -> usize {
        self.by_state.push((!node.is_blank).then_some(&node.situation.states));
        self.saturated += usize::from(node.is_saturated);
        self.graph.add_node(node).index()
    }

    /// Merges a node into the one that is most like it, or else adds it.
    pub(crate) fn absorb(&mut self, new: Node, profile: &Profile, floor: f64) -> usize {
        let twin = self.find(&new.situation.states, profile, floor).filter(|_| !new.is_blank);
        let Some(at) = twin else {
            let at = self.push(new);
            self.saturate_if_due(at, profile);
            return at;
        };
        self.roll(at, &new, profile);
        if new.is_saturated && !self.node(at).is_saturated {
            self.saturate(at);
        }
        at
    }

    /// Rolls further visits into a node's feelings.
    pub(crate) fn roll(&mut self, at: usize, new: &Node, profile: &Profile) {
        let (node, window) =
            (&mut self.graph[NodeIndex::new(at)], profile.get(Setting::RollingWindow));
        let (old, more) = ((node.uses.count as f64).min(window - 1.0), new.uses.count as f64);
        let more = more.min(window);
        node.situation.feelings.blend(&new.situation.feelings, more / (old + more).max(1.0));
        node.situation.confidence = node.situation.confidence.max(new.situation.confidence);
        node.uses.join(&new.uses);
        self.saturate_if_due(at, profile);
    }

    /// At most half of the capacity saturates, so that there is always room to learn.
    fn saturate_if_due(&mut self, at: usize, profile: &Profile) {
        let node = self.node(at);
        let is_due = node.situation.feelings.saliency() >= profile.get(Setting::SaturationSaliency)
            || node.visits() as f64 >= profile.get(Setting::SaturationVisits);
        let has_room = self.saturated < profile.count(Setting::GraphCapacity) / 2;
        if is_due && has_room && !node.is_saturated && !node.is_blank {
            self.saturate(at);
        }
    }

    fn saturate(&mut self, at: usize) {
        self.graph[NodeIndex::new(at)].is_saturated = true;
        self.saturated += 1;
    }

    pub(crate) fn push_edge(&mut self, Edge { from, to, action, count }: Edge) {
        let link = Link { action: action.clone(), count };
        let at = self.graph.add_edge(NodeIndex::new(from), NodeIndex::new(to), link).index();
        if let Some(by_action) = self.by_action.get_mut() {
            by_action.entry(action.parts().clone()).or_default().push(at);
        }
    }

    /// Adds an edge's count to one that is like it, or else adds the edge.
    pub(crate) fn link(&mut self, new: Edge, profile: &Profile, floor: f64) {
        let twin: Option<EdgeIndex> = self
            .graph
            .edges_connecting(NodeIndex::new(new.from), NodeIndex::new(new.to))
            .find(|old| profile.like_actions(&old.weight().action, new.action) >= floor)
            .map(|old| old.id());
        let Some(twin) = twin else { return self.push_edge(new) };
        let old = &mut self.graph[twin];
        old.count = old.count.saturating_add(new.count);
        old.action.certainty = old.action.certainty.max(new.action.certainty);
    }
}
