//! The trials of the latest calls, while a record is kept.

use std::collections::VecDeque;
use std::sync::Arc;

use fatima_knowledge_base::Place;
use fatima_rpc::Character;
use fatima_wfn::{Event, Name, Time};

use crate::{Happening, Trial};

/// How many trials, and of how many calls, the record keeps. The oldest calls go first.
const MOST_TRIALS: usize = 100_000;
const MOST_CALLS: usize = 1000;

/// The rule or the step of a scene from which an effect comes, and what that is called.
pub(crate) type Origin = Option<Arc<(Place, String)>>;

/// An action, and each character with its handle just after that and its effects.
pub(crate) type Glimpse = (Event, Vec<(Name, Character)>);

/// What a call was made for, as far as that tells which turn a "why?" is about.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum Purpose {
    /// A player made a choice.
    Choice,
    /// The game asked for the decisions of the character with this handle.
    Decisions(Name),
    #[default]
    Other,
}

/// The trials of one call.
#[derive(Debug)]
pub(crate) struct Call {
    pub(crate) purpose: Purpose,
    pub(crate) trials: Vec<Trial>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Record {
    /// Oldest first. A copy of the scenario shares each.
    pub(crate) calls: VecDeque<Arc<Call>>,
    trials: usize,
    /// Nothing from before this is known.
    pub(crate) since: Time,
    /// What the present call is for.
    pub(crate) purpose: Purpose,
    /// Where the effect at hand comes from.
    pub(crate) origin: Origin,
    pub(crate) glimpses: Option<Vec<Glimpse>>,
}

impl Record {
    pub(crate) fn starting_at(since: Time) -> Record {
        Record { since, ..Record::default() }
    }

    /// Ends a call, with what happened in it if it succeeded.
    #[cold]
    pub(crate) fn close(&mut self, log: &[Happening], now: Time) {
        let trials: Vec<Trial> = log.iter().filter_map(Happening::trial).cloned().collect();
        let purpose = std::mem::take(&mut self.purpose);
        if trials.is_empty() {
            return;
        }
        self.trials += trials.len();
        self.calls.push_back(Arc::new(Call { purpose, trials }));
        while self.calls.len() > MOST_CALLS || self.trials > MOST_TRIALS && self.calls.len() > 1 {
            self.trials -= self.calls.pop_front().map_or(0, |oldest| oldest.trials.len());
            self.since = self.calls.front().map_or(now, |oldest| oldest.trials[0].time);
        }
    }
}
