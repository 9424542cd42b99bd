//! The mood machine's delay and accuracy, between the world's events and a character.

use fatima_wfn::Event;

use crate::journal::Change;
use crate::{Error, Perception, Transaction};

impl Transaction<'_> {
    /// Whether the character's mood machine has senses, and the event comes from outside.
    #[inline]
    pub(crate) fn has_senses(&self) -> bool {
        let moods = self.me.rules.0.moods.as_ref();
        moods.is_some_and(|moods| !moods.source().senses().is_empty()) && self.depth == 0
    }

    /// Perceives an event now, later or never, as the character's mood has it.
    #[cold]
    pub(crate) fn sense(&mut self, written: &Event) -> Result<Perception, Error> {
        let event = written.with_self(self.me.name())?;
        if !self.me.mood_machine().is_some_and(|machine| machine.senses(&event)) {
            return self.take_in(written);
        }
        self.refuse_if_bad(&event)?;
        self.keep_copy(|faculties| &mut faculties.mood_machine);
        self.note(Change::Drew(self.me.state.rng.clone()));

        let state = &mut self.me.state;
        let Some(machine) = state.faculties.as_mut().and_then(|own| own.mood_machine.as_mut())
        else {
            return self.take_in(written);
        };
        let sensed = machine.sense(&event, state.now, &mut state.rng)?;
        if let Some(arrival) = machine.next_arrival() {
            self.me.rest.wake_by(arrival);
        }
        sensed.map_or_else(|| Ok(Perception::default()), |event| self.take_in(&event))
    }

    /// Tries an event on a copy of the character. One that it would refuse must fail this call, or
    /// it would fail every tick that reached its time.
    fn refuse_if_bad(&mut self, event: &Event) -> Result<(), Error> {
        let steps = self.me.clone().atomically(|copy| copy.take_in(event).map(|_| copy.steps))?;
        self.spend(steps)
    }
}
