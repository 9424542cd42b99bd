//! The record of what was really tried, from which "why?" and "why not?" are answered.

mod catalogue;
mod decisions;
mod noting;
mod why;
mod why_line;

use std::collections::VecDeque;
use std::fmt;
use std::sync::Arc;

pub(crate) use decisions::Outcome;
use fatima_decision_making::Decision;
use fatima_knowledge_base::{Place, Verdict};
use fatima_rpc::Character;
use fatima_wfn::{Event, Name, Time};

use crate::{Happening, Scenario};

/// How many trials, and of how many calls, the record keeps. The oldest calls go first.
const MOST_TRIALS: usize = 100_000;
const MOST_CALLS: usize = 1000;

/// What became of one rule or line, at one moment. It prints as a sentence.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Trial {
    /// The handle of the character in whose mind it was tried, or whose action set it off.
    pub who: Name,
    /// When.
    pub time: Time,
    /// The rule or the line.
    pub rule: Place,
    /// What that is called.
    pub label: String,
    /// What `about` is.
    pub kind: TrialKind,
    /// What it was tried for, or what it gave; or `-`.
    pub about: Name,
    /// What became of it.
    pub verdict: Verdict,
    /// The reason, as a clause.
    pub why: String,
    /// The position of the condition that stopped it, if one did.
    pub condition: Option<usize>,
    /// A decision whose fate is still open.
    offer: Option<Decision>,
    /// Whether its action went to the character's plans, and so was no deed.
    is_steering: bool,
}

impl Trial {
    /// Whether it is of a line that was said, or of a rule or a plan whose action was done.
    #[doc(hidden)]
    pub fn is_behind_a_deed(&self) -> bool {
        (self.kind, self.verdict) == (TrialKind::Action, Verdict::Applied) && !self.is_steering
    }
}

/// What a [`Trial`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum TrialKind {
    /// The event, goal or agent for which conditions were tested, if there was one.
    Test,
    /// An action that a rule or a plan gave, or a line stands for.
    Action,
    /// The type of an emotion that was caused.
    Emotion,
    /// A belief that an effect changed.
    Effect,
}

/// `At tick 3, plan "snap", for Answer(You): its precondition needs Mood(SELF) < 0; it is 1.`
impl fmt::Display for Trial {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "At tick {}, {}", self.time, self.label)?;
        if self.kind == TrialKind::Test && !self.about.is_nil() {
            write!(f, ", for {}", self.about)?;
        }
        write!(f, ": {}.", self.why)
    }
}

/// The rule or the step of a scene from which an effect comes, and what that is called.
pub(crate) type Origin = Option<Arc<(Place, String)>>;

/// An action, and each character with its handle just after that and its effects.
pub(crate) type Glimpse = (Event, Vec<(Name, Character)>);

/// The trials of one call.
#[derive(Debug)]
struct Call {
    is_choice: bool,
    trials: Vec<Trial>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Record {
    /// Oldest first. A copy of the scenario shares each.
    calls: VecDeque<Arc<Call>>,
    trials: usize,
    /// Nothing from before this is known.
    since: Time,
    /// Whether the present call is a player's choice.
    pub(crate) is_choice: bool,
    /// Where the effect at hand comes from.
    pub(crate) origin: Origin,
    glimpses: Option<Vec<Glimpse>>,
}

impl Record {
    pub(crate) fn starting_at(since: Time) -> Record {
        Record { since, ..Record::default() }
    }

    /// Ends a call, with what happened in it if it succeeded.
    #[cold]
    pub(crate) fn close(&mut self, log: &[Happening], now: Time) {
        let trials: Vec<Trial> = log.iter().filter_map(Happening::trial).cloned().collect();
        let is_choice = std::mem::take(&mut self.is_choice);
        if trials.is_empty() {
            return;
        }
        self.trials += trials.len();
        self.calls.push_back(Arc::new(Call { is_choice, trials }));
        while self.calls.len() > MOST_CALLS || self.trials > MOST_TRIALS && self.calls.len() > 1 {
            self.trials -= self.calls.pop_front().map_or(0, |oldest| oldest.trials.len());
            self.since = self.calls.front().map_or(now, |oldest| oldest.trials[0].time);
        }
    }
}

impl Scenario {
    /// Has it keep a record of every rule and line that its calls try, for [`why`](Self::why) to read.
    /// That changes nothing in the story, and makes it several times slower. Off by default.
    ///
    /// The record has the last 1,000 calls, or as many as have 100,000 trials. A save does not hold
    /// it, and loading or reloading empties it. What a [character](Self::character_mut) is asked
    /// directly is not in it.
    pub fn set_recording(&mut self, is_recording: bool) {
        let kept = self.host.record.take();
        self.host.record = is_recording.then(|| kept.unwrap_or(Record::starting_at(self.now())));
        self.journal.set_recording(is_recording);
        self.journal.set_reporting(self.host.reported.is_some());
    }

    /// Whether it [keeps a record](Self::set_recording).
    pub fn is_recording(&self) -> bool {
        self.host.record.is_some()
    }

    /// While it is recording, has it also keep a copy of the cast after each action.
    #[doc(hidden)]
    pub fn keep_glimpses(&mut self) {
        self.host.record.iter_mut().for_each(|record| record.glimpses = Some(Vec::new()));
    }

    /// Each action since [`keep_glimpses`](Self::keep_glimpses), and the cast just after its effects.
    #[doc(hidden)]
    pub fn glimpses(&self) -> &[Glimpse] {
        self.host.record.as_ref().and_then(|record| record.glimpses.as_deref()).unwrap_or_default()
    }
}
