//! What is one character's own.

use std::collections::BTreeMap;
use std::sync::Arc;

use fatima_cif_ck::ExchangeProgress;
use fatima_dialogue::Said;
use fatima_emotional_appraisal::{EmotionalState, ModelledEmotions};
use fatima_knowledge_base::{Agents, KnowledgeBase, Rng};
use fatima_memory::Record;
use fatima_wfn::{Event, Name, Time};

use crate::{Faculties, Identity, LastingAction, Source, Surroundings};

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
    /// The wordings that it has used.
    #[doc(hidden)]
    pub said: Said,
    /// How it came by the beliefs that it saw or heard.
    #[doc(hidden)]
    pub sources: BTreeMap<Name, Arc<Source>>,
    /// Its actions that will end by themselves, one at most in each layer.
    #[doc(hidden)]
    pub lasting: Vec<LastingAction>,
    /// What its own clock and its story's showed at one moment, if they differ.
    #[doc(hidden)]
    pub clocks_matched: Option<Box<(Time, Time)>>,
    /// Where it is and with whom, if its scenario keeps track of that.
    pub(crate) surroundings: Option<Arc<Surroundings>>,
    /// Whether it is a copy inside a search, which may not start another.
    pub(crate) imagined: bool,
}

impl State {
    /// Sets its clock, and that by which its grudges fade.
    #[inline]
    #[doc(hidden)]
    pub fn set_now(&mut self, now: Time) {
        self.now = now;
        self.emotions.set_clock(now);
    }

    pub(crate) fn new(beliefs: KnowledgeBase) -> State {
        State {
            now: Time::ZERO,
            rng: Rng::derived(0, beliefs.owner()),
            beliefs,
            emotions: EmotionalState::default(),
            record: Record::default(),
            agents: Agents::default(),
            others: ModelledEmotions::default(),
            exchanges: ExchangeProgress::default(),
            identities: Vec::new(),
            doing: None,
            faculties: None,
            said: Said::default(),
            sources: BTreeMap::default(),
            lasting: Vec::new(),
            clocks_matched: None,
            surroundings: None,
            imagined: false,
        }
    }
}
