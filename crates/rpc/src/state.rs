//! What is one character's own.

use fatima_cif_ck::ExchangeProgress;
use fatima_emotional_appraisal::{EmotionalState, ModelledEmotions};
use fatima_knowledge_base::{Agents, KnowledgeBase, Rng};
use fatima_memory::Record;
use fatima_wfn::{Event, Time};

use crate::{Faculties, Identity};

/// Everything about a character that can change. A part that is not used takes no heap memory.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct State {
    /// Its clock.
    pub now: Time,
    /// What it believes.
    pub beliefs: KnowledgeBase,
    /// Its emotions, mood and goals.
    pub emotions: EmotionalState,
    /// What it remembers.
    pub record: Record,
    /// The other agents whose actions it has perceived.
    pub agents: Agents,
    /// What it thinks they feel.
    pub others: ModelledEmotions,
    /// Its unfinished social exchanges.
    pub exchanges: ExchangeProgress,
    /// Its active identities.
    pub identities: Vec<Identity>,
    /// Its own `Action-Start`, until the matching `Action-End`.
    pub doing: Option<Event>,
    /// Its optional systems, if it has any.
    pub faculties: Option<Box<Faculties>>,
    /// The source of its random choices.
    pub rng: Rng,
    /// Whether it is a copy inside a search, which may not start another.
    pub(crate) imagined: bool,
}

impl State {
    pub(crate) fn new(beliefs: KnowledgeBase) -> State {
        let (now, emotions, record, agents, others, exchanges, identities, doing, imagined) =
            Default::default();
        let rng = Rng::derived(0, beliefs.owner());
        State {
            now,
            beliefs,
            emotions,
            record,
            agents,
            others,
            exchanges,
            identities,
            doing,
            faculties: None,
            rng,
            imagined,
        }
    }
}
