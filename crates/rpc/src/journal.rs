//! All or nothing: each change to a character notes how to take it back.

use std::num::NonZeroU64;

use fatima_cif_ck::ExchangeUndo;
use fatima_decision_making::Decision;
use fatima_dialogue::SaidUndo;
use fatima_emotional_appraisal::{EmotionalState, Reaction};
use fatima_knowledge_base::{Belief, BeliefUndo, Effects, Rng, Semantics, SolveError, Solver};
use fatima_memory::RecordUndo;
use fatima_wfn::{Event, Name, Time, symbol};
use smallvec::SmallVec;

use crate::{Character, Error, Faculties, Perception, Rules, State};

/// What starting a solver counts as, so that many trivial ones add up too.
const SOLVER_STEPS: u64 = 16;

/// The changes made so far to any number of characters. Drop or clear it to keep them.
#[derive(Clone, Debug, Default)]
pub struct Journal {
    changes: SmallVec<[(usize, Change); 4]>,
    pub(crate) stirrings: Vec<Stirring>,
    /// The solver's steps since it was last empty, and the most that there may be.
    steps: u64,
    limit: Option<NonZeroU64>,
    /// The solver's steps in all the changes that were kept.
    kept_steps: u64,
    /// The position of the line that is being performed, if the turn loop or a player picked it.
    pub(crate) spoken_line: Option<usize>,
}

/// Something that happened within a character, and that no call returned.
#[derive(Clone, Debug)]
#[doc(hidden)]
#[non_exhaustive]
pub enum Stirring {
    /// It perceived an event of its own, such as a need's move to another zone.
    Perceived(Event, Perception),
    /// It felt something about a goal, or because time passed. No appraisal rule fired.
    Felt(Perception),
    /// The decision rule at this position adopted or abandoned a goal.
    Steered(usize),
}

#[derive(Clone, Debug)]
pub(crate) enum Change {
    Believed(BeliefUndo),
    Met,
    Remembered(RecordUndo),
    Felt(Reaction),
    /// It began to model another agent's emotions.
    Modelled,
    Imagined(Name, Reaction),
    Spoke(SaidUndo),
    Exchanged(ExchangeUndo),
    WasDoing(Option<Event>),
    Drew(Rng),
    Waited(Time),
    Faculties(Box<(Option<Box<Faculties>>, EmotionalState)>),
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
        Transaction { me: character, journal: self, position, steps: 0, depth: 0 }
    }

    /// Takes what has happened within characters since this was last called.
    #[inline]
    #[doc(hidden)]
    pub fn take_stirrings(&mut self) -> Option<Vec<Stirring>> {
        (!self.stirrings.is_empty()).then(|| std::mem::take(&mut self.stirrings))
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

    /// Keeps the changes.
    #[inline]
    pub fn clear(&mut self) {
        self.kept_steps = self.kept_steps.saturating_add(self.steps);
        self.steps = 0;
        self.changes.clear();
        self.stirrings.clear();
    }

    /// Takes back every change, latest first.
    #[cold]
    pub fn roll_back(&mut self, characters: &mut [Character]) {
        self.steps = 0;
        self.stirrings.clear();
        for (position, change) in self.changes.drain(..).rev() {
            if let Some(character) = characters.get_mut(position) {
                change.undo(&mut character.state);
            }
        }
    }
}

impl Change {
    fn undo(self, state: &mut State) {
        match self {
            Change::Believed(undo) => state.beliefs.undo(undo),
            Change::Met => state.agents.pop(),
            Change::Remembered(undo) => state.record.undo(undo),
            Change::Felt(reaction) => state.emotions.undo(reaction),
            Change::Imagined(who, reaction) => {
                state.others.get_or_start(&who, &state.emotions).undo(reaction);
            }
            Change::Modelled => state.others.pop(),
            Change::Spoke(undo) => state.said.undo(undo),
            Change::Exchanged(undo) => state.exchanges.undo(undo),
            Change::WasDoing(doing) => state.doing = doing,
            Change::Drew(rng) => state.rng = rng,
            Change::Waited(then) => state.now = then,
            Change::Faculties(before) => (state.faculties, state.emotions) = *before,
        }
    }
}

/// A character whose changes go into a [`Journal`]. After an error, roll the journal back.
#[derive(Debug)]
pub struct Transaction<'t> {
    pub(crate) me: &'t mut Character,
    pub(crate) journal: &'t mut Journal,
    position: usize,
    /// The solver's steps so far, which a search counts against its own request.
    pub(crate) steps: u64,
    /// How many events that arose within the character are being perceived, one inside another.
    pub(crate) depth: u32,
}

impl Transaction<'_> {
    /// The character as it now is.
    pub fn character(&self) -> &Character {
        self.me
    }

    /// As [`Character::decide`] or, given a layer, [`Character::decide_in`].
    pub fn decide(&mut self, layer: Option<&Name>) -> Result<Vec<Decision>, Error> {
        if self.me.plans().is_some() && layer.is_none_or(Name::is_wildcard) {
            return self.decide_with_plans();
        }
        if let Some(busy) = self.me.busy(layer)? {
            return Ok(vec![busy]);
        }
        self.think(|rules, solver| rules.decisions().decide(solver, layer))
    }

    /// As [`Character::choose`].
    pub fn choose(&mut self) -> Result<Option<Decision>, Error> {
        let decisions = self.decide(None)?;
        Ok(self.pick(fatima_decision_making::best(&decisions)).cloned())
    }

    /// As [`Character::advance`].
    #[inline]
    pub fn advance(&mut self, span: Time) -> Result<(), Error> {
        self.note(Change::Waited(self.me.state.now));
        let end = self.me.state.now.checked_add(span).ok_or(Error::EndOfTime)?;
        if self.me.state.faculties.is_some() {
            return self.catch_up(end);
        }
        self.me.state.now = end;
        Ok(())
    }

    /// Ends the character's action in progress, with no event.
    #[doc(hidden)]
    pub fn interrupt(&mut self) {
        self.stop_doing(|_| true);
    }

    /// One of the options, picked with the character's seeded generator.
    pub fn pick<'o, T>(&mut self, options: &'o [T]) -> Option<&'o T> {
        if options.len() > 1 {
            self.note(Change::Drew(self.me.state.rng.clone()));
        }
        options.get(self.me.state.rng.below(options.len() as u64) as usize)
    }

    #[inline]
    pub(crate) fn note(&mut self, change: Change) {
        self.journal.changes.push((self.position, change));
    }

    #[inline]
    pub(crate) fn believe(&mut self, belief: Belief) -> Result<(), Error> {
        let undo = self.me.state.beliefs.store(belief)?;
        self.note(Change::Believed(undo));
        Ok(())
    }

    /// Solves something, and keeps what that wrote and drew.
    #[inline]
    pub(crate) fn think<T>(
        &mut self,
        solve: impl for<'a> FnOnce(&'a Rules, &mut Solver<'a>) -> Result<T, SolveError>,
    ) -> Result<T, Error> {
        let mut solver = self.me.solver();
        let result = solve(&self.me.rules, &mut solver)?;
        let effects = solver.finish();
        self.keep(effects)?;
        Ok(result)
    }

    #[inline]
    pub(crate) fn keep(
        &mut self,
        Effects { rng, beliefs, steps, .. }: Effects,
    ) -> Result<(), Error> {
        self.steps = self.steps.saturating_add(steps);
        self.journal.steps = self.journal.steps.saturating_add(steps).saturating_add(SOLVER_STEPS);
        if let Some(limit) = self.journal.limit.filter(|limit| self.journal.steps > limit.get()) {
            return Err(Error::TooMuchWork(limit.get()));
        }
        if rng.position() != self.me.state.rng.position() {
            let before = std::mem::replace(&mut self.me.state.rng, rng);
            self.note(Change::Drew(before));
        }
        beliefs.into_iter().try_for_each(|belief| self.believe(belief))
    }
}

impl Character {
    /// The one decision of a character that is in the middle of an action.
    #[inline]
    pub(crate) fn busy(&self, layer: Option<&Name>) -> Result<Option<Decision>, Error> {
        let is_named = layer.is_some_and(|layer| !layer.is_wildcard());
        let may_multitask = is_named && self.rules.semantics() == Semantics::Paper;
        let Some(doing) = self.state.doing.as_ref().filter(|_| !may_multitask) else {
            return Ok(None);
        };
        let action = Name::compose(symbol!("Busy"), [doing.what().clone()])?;
        Ok(Some(Decision::new(action, doing.target().clone(), 0.0)))
    }
}
