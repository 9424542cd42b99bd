//! The systems that only some characters have, and the order in which events and time reach them.

use std::sync::Arc;

use fatima_emotional_appraisal::{EmotionType, EmotionalState};
use fatima_memory::{EmotionalMemory, Profile};
use fatima_wfn::{Event, NameError, Time, excerpt};
use smallvec::SmallVec;

use crate::journal::Change;
use crate::{Character, Embodiment, Error, Perception, State, Transaction};

/// How many events that arise within a character may each be the cause of the next.
const MOST_DEPTH: u32 = 16;
/// How many of them there may be in one call.
const MOST_STIRRINGS: usize = 100_000;

/// The state of each optional system. A character with none of them pays one empty pointer.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Faculties {
    /// What it has learned to hope for and fear.
    pub memory: Option<EmotionalMemory>,
    /// Its needs.
    pub body: Option<Embodiment>,
}

/// The type and intensity of each emotion that an event has caused.
pub(crate) type Felt = SmallVec<[(EmotionType, f64); 4]>;

impl Character {
    /// Gives it an emotional memory, in place of any that it had.
    pub fn set_emotional_memory(&mut self, profile: impl Into<Arc<Profile>>) -> Result<(), Error> {
        let memory = EmotionalMemory::starting_at(self.name(), profile, self.state.now)?;
        self.state.faculties.get_or_insert_default().memory = Some(memory);
        Ok(())
    }

    /// Its emotional memory, if it has one.
    pub fn emotional_memory(&self) -> Option<&EmotionalMemory> {
        self.state.faculties.as_ref()?.memory.as_ref()
    }

    /// Sets its clock forward as if it had only now come to be: its body does not age.
    pub fn skip_to(&mut self, now: Time) {
        self.state.now = self.state.now.max(now);
        if let Some(body) = self.state.faculties.as_mut().and_then(|it| it.body.as_mut()) {
            body.resume(self.state.now);
        }
    }

    /// Moves its short-term memory into long-term memory now, and learns from it. Without an
    /// emotional memory, nothing happens.
    pub fn consolidate(&mut self) {
        if let Some((memory, emotions)) = self.state.memory_now() {
            memory.consolidate(emotions);
        }
    }
}

impl State {
    /// The emotional memory, on the character's seed and clock, and the emotions that it moves.
    fn memory_now(&mut self) -> Option<(&mut EmotionalMemory, &mut EmotionalState)> {
        let memory = self.faculties.as_mut()?.memory.as_mut()?;
        memory.set_seed(self.rng.position().0);
        memory.advance_to(self.now, &mut self.emotions);
        Some((memory, &mut self.emotions))
    }
}

impl Transaction<'_> {
    /// These systems change in too many ways to undo each, so the journal keeps a copy of them and
    /// of the emotions. Their large parts are shared until they change.
    pub(crate) fn back_up_faculties(&mut self) {
        let State { faculties, emotions, .. } = &self.me.state;
        self.note(Change::Faculties(Box::new((faculties.clone(), emotions.clone()))));
    }

    /// What an event does after the appraisal rules have had their turn.
    #[cold]
    pub(crate) fn involve_faculties(
        &mut self,
        event: &Event,
        perception: &mut Perception,
    ) -> Result<(), Error> {
        self.back_up_faculties();
        let State { emotions, now, .. } = &self.me.state;
        let latest = emotions.emotions(*now).rev().take(perception.count);
        let felt: Felt = latest.map(|feeling| (feeling.kind(), feeling.peak())).collect();
        self.remember_feelings(event, &felt)?;

        let caused = self
            .me
            .emotions()
            .filter(|it| it.began() == self.me.state.now && it.cause() == Some(event));
        caused.for_each(|feeling| perception.felt.insert(feeling.kind()));
        self.me.state.record.note_emotions(perception.felt);

        let before = self.journal.stirrings.len();
        self.satisfy(event)?;
        perception.echoes = self.journal.stirrings.len() - before;
        Ok(())
    }

    /// Perceives an event that arose within the character, and that nobody else sees.
    pub(crate) fn stir(&mut self, event: Event) -> Result<(), Error> {
        let at = self.journal.stirrings.len();
        if self.depth >= MOST_DEPTH || at >= MOST_STIRRINGS {
            let message = format!("`{}` keeps causing further events", excerpt(&event));
            return Err(NameError::new(message, "look for reactions that undo each other").into());
        }
        self.journal.stirrings.push((event.clone(), Perception::default()));
        self.depth += 1;
        let perception = self.register(&event);
        self.depth -= 1;
        self.journal.stirrings[at].1 = perception?;
        Ok(())
    }

    fn remember_feelings(&mut self, event: &Event, felt: &Felt) -> Result<(), Error> {
        let Some(profile) = self.me.emotional_memory().map(|it| it.profile().clone()) else {
            return Ok(());
        };
        let states = self.think(|_, solver| profile.sense(|belief| solver.ask(belief)))?;
        if let Some((memory, emotions)) = self.me.state.memory_now() {
            memory.perceive(event, &states, felt.iter().copied().collect(), emotions)?;
        }
        Ok(())
    }

    /// Brings the systems and the character's clock to a time.
    #[cold]
    pub(crate) fn catch_up(&mut self, end: Time) -> Result<(), Error> {
        self.back_up_faculties();
        self.live_until(end)?;
        self.me.state.memory_now();
        Ok(())
    }
}
