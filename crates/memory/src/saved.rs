//! The stored form of an emotional memory. A field's name and meaning are fixed for its version.

use std::collections::BTreeMap;
use std::sync::Arc;

use fatima_wfn::{Name, NameError, Time};
use serde::{Deserialize, Serialize};

use crate::activation::{EXACT, Uses};
use crate::episodes::Episodes;
use crate::prospect::Awaited;
use crate::psychosocial::MOST_DRIFTS;
use crate::short_term::{Entry, ShortTerm};
use crate::{
    Action, Affect, Edge, EmotionalMemory, Episode, Feelings, Node, Outcome, Profile, Prospect,
    SemanticGraph, Setting, Situation, States, Trace, checked, definite,
};

const VERSION: u32 = 1;

/// Whole ticks, and parts of the next.
type Moment = (u64, u32);

/// Everything in an [`EmotionalMemory`] but its profile, owner and seed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SavedMemory {
    version: u32,
    now: Moment,
    origin: SavedSituation,
    short_term: Vec<SavedEntry>,
    nodes: Vec<SavedNode>,
    edges: Vec<SavedEdge>,
    episodes: Vec<SavedEpisode>,
    last_episode: u64,
    /// An aspect, what it is of, and how far it has moved.
    drifts: Vec<(String, String, f64)>,
    awaited: Option<SavedAwaited>,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// Declares stored records. The fields after `;` are left out when they have their default.
macro_rules! stored {
    ($($name:ident { $($field:ident: $type:ty),*; $($optional:ident: $optional_type:ty),* })*) => {$(
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        #[serde(deny_unknown_fields)]
        struct $name {
            $($field: $type,)*
            $(#[serde(default, skip_serializing_if = "is_default")] $optional: $optional_type,)*
        }
    )*};
}

stored! {
    SavedSituation { confidence: f64; states: BTreeMap<String, f64>, feelings: BTreeMap<String, f64> }
    SavedAction { parts: [String; 3], certainty: f64; tags: Vec<String>, adjectives: Vec<String> }
    SavedUses { times: Vec<Moment>, count: u64; }
    SavedEntry {
        action: SavedAction, outcome: SavedSituation, time: Moment, weight: u64;
        open: bool, consolidated: bool
    }
    SavedNode { situation: SavedSituation, uses: SavedUses; blank: bool, saturated: bool }
    SavedEdge { from: u32, to: u32, action: SavedAction, count: u64; }
    SavedEpisode {
        id: u64, first: SavedSituation, steps: Vec<(SavedAction, SavedSituation)>, uses: SavedUses;
    }
    SavedOutcome { action: SavedAction, probability: f64, magnitude: f64, intensity: f64; }
    SavedAwaited {
        cause: SavedAction, since: Moment, steps_left: u32;
        hoped: Option<SavedOutcome>, feared: Option<SavedOutcome>, seen: Option<[f64; 2]>
    }
}

fn damaged(what: &str) -> NameError {
    NameError::new(format!("the saved memory has {what}"), "the save is damaged")
}

fn moment(time: Time) -> Moment {
    (time.tick(), time.parts())
}

fn time((ticks, parts): Moment) -> Result<Time, NameError> {
    Time::from_parts(ticks, parts).ok_or_else(|| damaged("too many parts for one tick"))
}

fn share(what: &str, value: f64) -> Result<f64, NameError> {
    checked(what, value, 0.0..=1.0)
}

fn all<S, T>(saved: &[S], read: impl Fn(&S) -> Result<T, NameError>) -> Result<Vec<T>, NameError> {
    saved.iter().map(read).collect()
}

impl SavedSituation {
    fn of(Situation { states, feelings, confidence, .. }: &Situation) -> SavedSituation {
        let felt = Affect::ALL.into_iter().filter(|affect| feelings.get(*affect) > 0.0);
        SavedSituation {
            confidence: *confidence,
            states: states.iter().map(|(name, intensity)| (name.to_string(), intensity)).collect(),
            feelings: felt.map(|affect| (affect.to_string(), feelings.get(affect))).collect(),
        }
    }

    fn read(&self) -> Result<Situation, NameError> {
        let mut feelings = Feelings::default();
        for (affect, &felt) in &self.feelings {
            let felt = checked("a feeling", felt, 0.0..=crate::feelings::MOST)?;
            feelings.0[affect.parse::<Affect>()? as usize] = felt;
        }
        let states = States::new(self.states.iter().map(|(name, by)| (name.as_str(), *by)))?;
        Ok(Situation {
            confidence: share("a confidence", self.confidence)?,
            ..Situation::new(states, feelings)
        })
    }
}

impl SavedAction {
    fn of(action: &Action) -> SavedAction {
        let [tags, adjectives] = [action.tags(), action.adjectives()]
            .map(|it| it.iter().map(ToString::to_string).collect());
        let parts = action.parts().each_ref().map(ToString::to_string);
        SavedAction { parts, certainty: action.certainty, tags, adjectives }
    }

    fn read(&self) -> Result<Action, NameError> {
        let [actor, what, patient] = self.parts.each_ref().map(String::as_str);
        let action = Action::new(actor, what, patient)?.with_certainty(self.certainty)?;
        let action = action.tagged(self.tags.iter().map(String::as_str))?;
        action.described_as(self.adjectives.iter().map(String::as_str))
    }
}

impl SavedUses {
    fn of(uses: &Uses) -> SavedUses {
        SavedUses { times: uses.times.iter().copied().map(moment).collect(), count: uses.count }
    }

    fn read(&self) -> Result<Uses, NameError> {
        if !(1..=EXACT).contains(&self.times.len()) {
            return Err(damaged("a memory with no time, or too many"));
        }
        Ok(Uses { times: all(&self.times, |it| time(*it))?.into(), count: self.count })
    }
}

impl SavedOutcome {
    fn of(Outcome { action, probability, magnitude, intensity }: &Outcome) -> SavedOutcome {
        let (probability, magnitude, intensity) = (*probability, *magnitude, *intensity);
        SavedOutcome { action: SavedAction::of(action), probability, magnitude, intensity }
    }

    fn read(&self) -> Result<Outcome, NameError> {
        Ok(Outcome {
            action: self.action.read()?,
            probability: share("a probability", self.probability)?,
            magnitude: share("a magnitude", self.magnitude)?,
            intensity: checked("a prospect", self.intensity, 0.0..=100.0)?,
        })
    }
}

impl EmotionalMemory {
    /// Its stored form.
    pub fn save(&self) -> SavedMemory {
        let short_term = self.short_term.entries.iter().map(|entry| SavedEntry {
            action: SavedAction::of(&entry.action),
            outcome: SavedSituation::of(&entry.outcome),
            time: moment(entry.time),
            weight: entry.weight,
            open: entry.is_open,
            consolidated: entry.is_consolidated,
        });
        let nodes = self.graph.nodes().map(|node| SavedNode {
            situation: SavedSituation::of(&node.situation),
            uses: SavedUses::of(&node.uses),
            blank: node.is_blank,
            saturated: node.is_saturated,
        });
        let edges = self.graph.edges().map(|Edge { from, to, action, count }| SavedEdge {
            from: from as u32,
            to: to as u32,
            action: SavedAction::of(action),
            count,
        });
        let episodes = self.episodes().map(|Episode { id, trace, uses }| SavedEpisode {
            id: *id,
            first: SavedSituation::of(&trace.first),
            steps: trace
                .steps
                .iter()
                .map(|it| (SavedAction::of(&it.0), SavedSituation::of(&it.1)))
                .collect(),
            uses: SavedUses::of(uses),
        });
        let drifts =
            self.drifts.iter().map(|((aspect, of), by)| (aspect.to_string(), of.to_string(), *by));
        SavedMemory {
            version: VERSION,
            now: moment(self.now),
            origin: SavedSituation::of(&self.short_term.origin),
            short_term: short_term.collect(),
            nodes: nodes.collect(),
            edges: edges.collect(),
            episodes: episodes.collect(),
            last_episode: self.episodes.last_id,
            drifts: drifts.collect(),
            awaited: self.awaited.as_ref().map(|awaited| SavedAwaited {
                cause: SavedAction::of(&awaited.cause),
                since: moment(awaited.since),
                steps_left: awaited.steps_left,
                hoped: awaited.prospect.hoped.as_ref().map(SavedOutcome::of),
                feared: awaited.prospect.feared.as_ref().map(SavedOutcome::of),
                seen: awaited.seen,
            }),
        }
    }

    /// The memory that was saved, with seed 0. With the same profile and seed it goes on exactly as
    /// it would have. With smaller capacities, it forgets what no longer fits.
    pub fn restore(
        profile: &Arc<Profile>,
        owner: &Name,
        saved: &SavedMemory,
    ) -> Result<Self, NameError> {
        if saved.version != VERSION {
            let message =
                format!("the memory is saved in version {}, not {VERSION}", saved.version);
            return Err(NameError::new(message, "use the fatima that wrote it, or a newer one"));
        }
        let now = time(saved.now)?;
        let (mut short_term, mut graph, mut episodes) =
            (saved.short_term()?, saved.graph()?, saved.episodes()?);
        short_term.trim(profile.count(Setting::ShortTermCapacity));
        graph.fit(profile, now);
        episodes.fit(profile, now);
        if saved.drifts.len() > MOST_DRIFTS {
            return Err(damaged("too many learned values"));
        }
        let drifts = all(&saved.drifts, |(aspect, of, by)| {
            let key = (aspect.parse()?, definite("what is valued", of.as_str())?);
            Ok((key, checked("a drift", *by, -2.0..=2.0)?))
        })?;
        Ok(EmotionalMemory {
            profile: profile.clone(),
            owner: definite("a memory's owner", owner)?,
            seed: 0,
            now,
            short_term: short_term.into(),
            graph: graph.into(),
            episodes: episodes.into(),
            drifts: Arc::new(drifts.into_iter().collect()),
            awaited: saved.awaited.as_ref().map(SavedAwaited::read).transpose()?.map(Box::new),
        })
    }
}

impl SavedMemory {
    fn short_term(&self) -> Result<ShortTerm, NameError> {
        let entries = all(&self.short_term, |entry| {
            Ok(Entry {
                action: entry.action.read()?,
                outcome: entry.outcome.read()?,
                time: time(entry.time)?,
                weight: entry.weight.max(1),
                is_open: entry.open,
                is_consolidated: entry.consolidated,
            })
        })?;
        Ok(ShortTerm { origin: self.origin.read()?, entries: entries.into() })
    }

    fn graph(&self) -> Result<SemanticGraph, NameError> {
        let mut graph = SemanticGraph::default();
        for SavedNode { situation, uses, blank, saturated } in &self.nodes {
            let node = Node::new(situation.read()?, uses.read()?);
            graph.push(Node { is_blank: *blank, is_saturated: *saturated, ..node });
        }
        for SavedEdge { from, to, action, count } in &self.edges {
            let (from, to) = (*from as usize, *to as usize);
            if from.max(to) >= self.nodes.len() || *count == 0 {
                return Err(damaged("an edge with no node, or no count"));
            }
            graph.push_edge(Edge { from, to, action: &action.read()?, count: *count });
        }
        Ok(graph)
    }

    fn episodes(&self) -> Result<Episodes, NameError> {
        let episodes = all(&self.episodes, |SavedEpisode { id, first, steps, uses }| {
            let steps = all(steps, |(action, outcome)| Ok((action.read()?, outcome.read()?)))?;
            let trace = Trace { first: first.read()?, steps };
            Ok(Arc::new(Episode { id: *id, trace, uses: uses.read()? }))
        })?;
        Ok(Episodes { all: episodes, last_id: self.last_episode })
    }
}

impl SavedAwaited {
    fn read(&self) -> Result<Awaited, NameError> {
        let [hoped, feared] =
            [&self.hoped, &self.feared].map(|it| it.as_ref().map(SavedOutcome::read).transpose());
        self.seen.iter().flatten().try_for_each(|seen| share("an outcome", *seen).map(drop))?;
        Ok(Awaited {
            prospect: Prospect { hoped: hoped?, feared: feared? },
            cause: self.cause.read()?,
            since: time(self.since)?,
            steps_left: self.steps_left,
            seen: self.seen,
        })
    }
}
