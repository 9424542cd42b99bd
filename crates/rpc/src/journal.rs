//! All or nothing: how to take back whatever a call does to any number of characters.
//!
//! Each character that a call touches gets one [`Checkpoint`], which holds a part only once that is
//! about to change. Beliefs and emotions can be many, so each change to them notes its own undoing.

use std::num::NonZeroU64;
use std::ops::Range;
use std::sync::Arc;

use fatima_cif_ck::ExchangeUndo;
use fatima_dialogue::SaidUndo;
use fatima_emotional_appraisal::{Reaction, Tracked};
use fatima_knowledge_base::{Attempt, BeliefUndo, Rng};
use fatima_memory::Memory;
use fatima_wfn::{Event, Name, Time};
use smallvec::SmallVec;

use crate::faculties::FacultiesBackup;
use crate::{Character, LastingAction, News, Source, State, Stirring, Transaction};

/// How many entries a list of the journal keeps room for between calls.
const KEPT_ROOM: usize = 1024;

/// The changes made so far to any number of characters. Drop or clear it to keep them.
///
/// It makes one call over several characters all or nothing. For one character,
/// [`Character::atomically`] is simpler.
///
/// ```
/// use fatima_rpc::{Character, Journal, Rules};
///
/// let rules = Rules::builder().build();
/// let mut cast = [Character::new("Ann", &rules)?, Character::new("Bo", &rules)?];
/// let event = "Event(Property-Change, Cy, Door(Front), Open)".parse()?;
///
/// let mut journal = Journal::default();
/// for (position, character) in cast.iter_mut().enumerate() {
///     journal.open(character, position).perceive(&event)?;
/// }
/// journal.roll_back(&mut cast);
/// assert_eq!(cast[1].ask("Door(Front)")?, None);
/// # Ok::<(), fatima_rpc::Error>(())
/// ```
#[doc(alias = "undo_log")]
#[derive(Clone, Debug, Default)]
pub struct Journal {
    pub(crate) checkpoints: SmallVec<[Checkpoint; 1]>,
    pub(crate) changes: SmallVec<[(usize, Change); 2]>,
    /// Runs of characters who had no checkpoint and slept through a span of time.
    slept: Vec<(Range<usize>, Time)>,
    pub(crate) stirrings: Vec<Stirring>,
    /// What has happened, if somebody wants to hear of it.
    pub(crate) news: Option<Vec<News>>,
    /// What became of the rules that were tried, if that is being recorded.
    pub(crate) attempts: Option<Vec<Attempt>>,
    /// The positions of those whose memory's upkeep is put off, if that is allowed.
    pub(crate) put_off: Option<Vec<usize>>,
    /// The solver's steps since it was last empty, and the most that there may be.
    pub(crate) steps: u64,
    pub(crate) limit: Option<NonZeroU64>,
    /// The solver's steps in all the changes that were kept.
    kept_steps: u64,
    /// The position of the line that is being performed, if the turn loop or a player picked it.
    pub(crate) spoken_line: Option<usize>,
}

/// How one character stood when a call first touched it.
#[derive(Clone, Debug)]
pub(crate) struct Checkpoint {
    pub(crate) position: usize,
    now: Time,
    agents: usize,
    /// How many memories it had.
    pub(crate) memories: usize,
    /// How many events it has remembered since.
    pub(crate) remembered: usize,
    /// Those of its earlier memories that it has since forgotten, oldest first.
    pub(crate) forgotten: SmallVec<[Memory; 1]>,
    pub(crate) faculties: Option<Box<FacultiesBackup>>,
}

#[derive(Clone, Debug)]
pub(crate) enum Change {
    Believed(BeliefUndo),
    /// A belief, and the source that it had.
    Sourced(Name, Option<Arc<Source>>),
    Felt(Reaction),
    /// One of the optional systems changed its emotions or attitudes.
    Moved(Tracked),
    /// It began to model another agent's emotions.
    Modelled,
    Imagined(Box<(Name, Reaction)>),
    Spoke(SaidUndo),
    Exchanged(ExchangeUndo),
    WasDoing(Option<Event>),
    Lasted(Vec<LastingAction>),
    Drew(Rng),
    /// Its own time and its story's, as they were last matched before.
    MatchedClocks(Option<Box<(Time, Time)>>),
}

impl Journal {
    /// Starts changing a character, which stands at `position` in the list that a
    /// [`roll_back`](Self::roll_back) would be given.
    #[inline]
    pub fn open<'t>(
        &'t mut self,
        character: &'t mut Character,
        position: usize,
    ) -> Transaction<'t> {
        if !self.has_checkpoint(character, position) {
            character.checkpoint = self.checkpoints.len();
            self.checkpoints.push(Checkpoint::of(&character.state, position));
        }
        Transaction::new(character, self)
    }

    /// A character remembers where its checkpoint stood in the last journal that it was in. If
    /// the one that stands there now has its position, it is its own.
    #[inline]
    fn has_checkpoint(&self, character: &Character, position: usize) -> bool {
        let found = self.checkpoints.get(character.checkpoint);
        found.is_some_and(|checkpoint| checkpoint.position == position)
    }

    /// Moves a character's clock if it would sleep through the span, and says whether it did. That
    /// takes no checkpoint.
    #[inline]
    #[doc(hidden)]
    pub fn let_sleep(&mut self, character: &mut Character, position: usize, span: Time) -> bool {
        if self.has_checkpoint(character, position) || !character.sleep_through(span) {
            return false;
        }
        match self.slept.last_mut() {
            Some((run, slept)) if run.end == position && *slept == span => run.end += 1,
            _ => self.slept.push((position..position + 1, span)),
        }
        true
    }

    /// Lets the upkeep of emotional memories wait until [`finish_upkeep`](Self::finish_upkeep).
    /// Upkeep cannot fail, and after the changes are kept it needs no copy of the memory.
    #[doc(hidden)]
    pub fn put_off_upkeep(&mut self) {
        self.put_off = Some(Vec::new());
    }

    /// Does the upkeep that was put off. Call it once the changes are kept or taken back.
    #[doc(hidden)]
    pub fn finish_upkeep(&mut self, characters: &mut [Character]) {
        for position in self.put_off.take().into_iter().flatten() {
            characters[position].finish_upkeep();
        }
    }

    /// Takes what has happened within characters since this was last called.
    #[inline]
    #[doc(hidden)]
    pub fn take_stirrings(&mut self) -> Option<Vec<Stirring>> {
        (!self.stirrings.is_empty()).then(|| std::mem::take(&mut self.stirrings))
    }

    /// Starts or stops gathering [`News`].
    #[doc(hidden)]
    pub fn set_reporting(&mut self, is_reporting: bool) {
        self.news = (is_reporting || self.attempts.is_some()).then(Vec::new);
    }

    /// Starts or stops gathering attempts, and with them the news, from the next
    /// [`set_reporting`](Self::set_reporting) on.
    #[doc(hidden)]
    pub fn set_recording(&mut self, is_recording: bool) {
        self.attempts = is_recording.then(Vec::new);
    }

    /// Takes the attempts that have been gathered since this was last called.
    #[inline]
    #[doc(hidden)]
    pub fn take_attempts(&mut self) -> Option<Vec<Attempt>> {
        self.attempts.as_mut().map(std::mem::take)
    }

    /// Takes the news that has been gathered since this was last called.
    #[inline]
    #[doc(hidden)]
    pub fn take_news(&mut self) -> Option<Vec<News>> {
        self.news.as_mut().map(std::mem::take)
    }

    /// Limits the solver's steps over all the changes that are kept or taken back together.
    pub fn set_work_limit(&mut self, steps: Option<NonZeroU64>) {
        self.limit = steps;
    }

    /// The solver's steps in all the changes that were kept.
    #[doc(hidden)]
    pub fn kept_steps(&self) -> u64 {
        self.kept_steps
    }

    /// Says which line the `Speak` that is about to be perceived stands for, or that it is over.
    #[inline]
    #[doc(hidden)]
    pub fn set_spoken_line(&mut self, line: Option<usize>) {
        self.spoken_line = line;
    }

    /// An empty journal for work on another thread, unless this one has a limit that it must see to.
    #[doc(hidden)]
    pub fn branch(&self) -> Option<Journal> {
        let news = self.news.as_ref().map(|_| Vec::new());
        self.limit.is_none().then(|| Journal { news, ..Journal::default() })
    }

    /// Takes over the changes of a [branch](Self::branch), in which nobody was
    /// [let sleep](Self::let_sleep). `positions` has the position here for each position there.
    #[doc(hidden)]
    pub fn merge(&mut self, branch: Journal, positions: &[usize], characters: &mut [Character]) {
        for checkpoint in branch.checkpoints {
            let position = positions[checkpoint.position];
            characters[position].checkpoint = self.checkpoints.len();
            self.checkpoints.push(Checkpoint { position, ..checkpoint });
        }
        let changes = branch.changes.into_iter();
        self.changes.extend(changes.map(|(position, change)| (positions[position], change)));
        self.steps = self.steps.saturating_add(branch.steps);
    }

    /// Keeps the changes made so far, and empties the journal for the next call.
    #[inline]
    pub fn clear(&mut self) {
        self.kept_steps = self.kept_steps.saturating_add(std::mem::take(&mut self.steps));
        let was_large = self.checkpoints.len().max(self.changes.len()) > KEPT_ROOM;
        self.checkpoints.clear();
        self.changes.clear();
        self.slept.clear();
        self.stirrings.clear();
        if was_large {
            self.checkpoints.shrink_to_fit();
            self.changes.shrink_to_fit();
        }
    }

    /// Takes back every change, latest first. Each character must stand in `characters` at the
    /// position with which it was [opened](Self::open).
    #[cold]
    pub fn roll_back(&mut self, characters: &mut [Character]) {
        self.steps = 0;
        self.stirrings.clear();
        self.take_news();
        self.take_attempts();
        for (position, change) in self.changes.drain(..).rev() {
            if let Some(character) = characters.get_mut(position) {
                change.undo(&mut character.state);
            }
        }
        for checkpoint in self.checkpoints.drain(..).rev() {
            if let Some(character) = characters.get_mut(checkpoint.position) {
                checkpoint.restore(&mut character.state);
                character.rest.wake();
            }
        }
        for (run, span) in self.slept.drain(..).rev() {
            for character in characters.get_mut(run).into_iter().flatten() {
                character.set_clocks(character.state.now.since(span));
            }
        }
    }
}

impl Checkpoint {
    #[inline]
    fn of(state: &State, position: usize) -> Checkpoint {
        Checkpoint {
            position,
            now: state.now,
            agents: state.agents.iter().len(),
            memories: state.record.iter().len(),
            remembered: 0,
            forgotten: SmallVec::new(),
            faculties: None,
        }
    }

    fn restore(self, state: &mut State) {
        state.set_now(self.now);
        let agents = state.agents.iter().len();
        for _ in self.agents..agents {
            state.agents.pop();
        }
        if self.remembered > 0 {
            state.record.rewind(self.remembered, self.forgotten);
        }
        if let Some((before, faculties)) = self.faculties.zip(state.faculties.as_mut()) {
            before.restore(faculties);
        }
    }
}

impl Change {
    fn undo(self, state: &mut State) {
        match self {
            Change::Believed(undo) => state.beliefs.undo(undo),
            Change::Sourced(belief, Some(source)) => drop(state.sources.insert(belief, source)),
            Change::Sourced(belief, None) => drop(state.sources.remove(&belief)),
            Change::Felt(reaction) => state.emotions.undo(reaction),
            Change::Moved(tracked) => state.emotions.take_back(tracked),
            Change::Modelled => state.others.pop(),
            Change::Imagined(imagined) => {
                let (who, reaction) = *imagined;
                state.others.get_or_start(&who, &state.emotions).undo(reaction);
            }
            Change::Spoke(undo) => state.said.undo(undo),
            Change::Exchanged(undo) => state.exchanges.undo(undo),
            Change::WasDoing(doing) => state.doing = doing,
            Change::Lasted(actions) => state.lasting = actions,
            Change::Drew(rng) => state.rng = rng,
            Change::MatchedClocks(times) => state.clocks_matched = times,
        }
    }
}
