//! Changes of the meta-beliefs that effects may write: a goal's likelihood, the mood and attitudes.

use fatima_emotional_appraisal::Mood;
use fatima_wfn::{Event, NameError, excerpt, symbol};

use crate::{Error, Transaction};

impl Transaction<'_> {
    /// Heeds a change of a writable meta-belief. A value beyond its range counts as the nearest
    /// within it. The needs and components see to their own meta-beliefs.
    #[cold]
    pub(crate) fn change_computed(&mut self, change: &Event) -> Result<(), Error> {
        let [head, about] = change.what().parts() else { return Ok(()) };
        let number = |what: &str, least: f64, most: f64| {
            let value = change.target();
            value.as_number().map(|number| number.clamp(least, most)).ok_or_else(|| {
                let message = format!("{what} cannot be `{}`", excerpt(value));
                NameError::new(message, format!("give a number from {least} to {most}"))
            })
        };
        let now = self.me.state.now;
        if *head == symbol!("GoalLikelihood") {
            self.reset_goal(about, number("a goal's likelihood", 0.0, 1.0)?);
        } else if *head == symbol!("Mood") && about == self.me.name() {
            let mood = Mood::new(number("a mood", -10.0, 10.0)?)?;
            let ((), _, tracked) = self.me.state.emotions.track(|state| state.set_mood(mood, now));
            self.note_feelings(&[], tracked);
        } else if *head == symbol!("AttitudeToward") && about != self.me.name() {
            let liking = number("an attitude", -1.0, 1.0)?;
            let emotions = &mut self.me.state.emotions;
            let (set, _, tracked) =
                emotions.track(|state| state.attitudes_mut().set(about.clone(), liking));
            self.note_feelings(&[], tracked);
            set?;
        }
        Ok(())
    }
}
