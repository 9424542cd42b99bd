//! What somebody did, as it is remembered.

use std::fmt;
use std::sync::Arc;

use fatima_wfn::{Event, IntoName, Name, NameError};

use crate::{checked, definite};

/// An actor, what it did, and the patient that it did it to.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Action {
    parts: [Name; 3],
    pub(crate) certainty: f64,
    adjectives: Arc<[Name]>,
    tags: Arc<[Name]>,
}

impl Action {
    /// How many tags, and how many adjectives, an action may have.
    pub const MAX_WORDS: usize = 64;

    /// A certain action with no tags or adjectives. The patient may be `-`.
    pub fn new(
        actor: impl IntoName,
        what: impl IntoName,
        patient: impl IntoName,
    ) -> Result<Action, NameError> {
        let actor = definite("an actor", actor)?;
        Ok(Action::of([actor, definite("an action", what)?, definite("a patient", patient)?]))
    }

    fn of(parts: [Name; 3]) -> Action {
        Action { parts, certainty: 1.0, adjectives: Arc::default(), tags: Arc::default() }
    }

    /// Says how sure the character is that it happened, from 0 to 1.
    pub fn with_certainty(self, certainty: f64) -> Result<Action, NameError> {
        Ok(Action { certainty: checked("an action's certainty", certainty, 0.0..=1.0)?, ..self })
    }

    /// Adds tags, by which different actions are alike: `Food` for both eating and drinking.
    pub fn tagged(self, tags: impl IntoIterator<Item = impl IntoName>) -> Result<Self, NameError> {
        Ok(Action { tags: extended("a tag", &self.tags, tags)?, ..self })
    }

    /// Adds adjectives, which make it more or less praiseworthy: `ForMoney`, `ToSaveLives`.
    pub fn described_as(
        self,
        adjectives: impl IntoIterator<Item = impl IntoName>,
    ) -> Result<Action, NameError> {
        Ok(Action { adjectives: extended("an adjective", &self.adjectives, adjectives)?, ..self })
    }

    /// Who did it.
    pub fn actor(&self) -> &Name {
        &self.parts[0]
    }

    /// What was done.
    pub fn what(&self) -> &Name {
        &self.parts[1]
    }

    /// To whom or what, or `-`.
    pub fn patient(&self) -> &Name {
        &self.parts[2]
    }

    /// How sure the character is of it, from 0 to 1.
    pub fn certainty(&self) -> f64 {
        self.certainty
    }

    /// Its tags.
    pub fn tags(&self) -> &[Name] {
        &self.tags
    }

    /// Its adjectives.
    pub fn adjectives(&self) -> &[Name] {
        &self.adjectives
    }

    /// The actor, what and the patient, which together say which action it is.
    pub(crate) fn parts(&self) -> &[Name; 3] {
        &self.parts
    }

    pub(crate) fn with_self(&self, me: &Name) -> Result<Action, NameError> {
        let [actor, what, patient] = self.parts.each_ref().map(|part| part.with_self(me));
        Ok(Action { parts: [actor?, what?, patient?], ..self.clone() })
    }

    pub(crate) fn event(&self) -> Option<Event> {
        Event::action(self.actor(), self.what(), self.patient()).ok()
    }
}

/// The subject is the actor, and the target is the patient.
impl From<&Event> for Action {
    fn from(event: &Event) -> Action {
        Action::of([event.subject(), event.what(), event.target()].map(Name::clone))
    }
}

fn extended(
    what: &str,
    words: &[Name],
    more: impl IntoIterator<Item = impl IntoName>,
) -> Result<Arc<[Name]>, NameError> {
    let mut words = words.to_vec();
    for word in more {
        let word = definite(what, word)?;
        if !words.contains(&word) {
            words.push(word);
        }
        if words.len() > Action::MAX_WORDS {
            let message =
                format!("an action has more than {} tags or adjectives", Action::MAX_WORDS);
            return Err(NameError::new(message, "use fewer"));
        }
    }
    Ok(words.into())
}

/// `Bob Hold(Jar) → Crickets`
impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.parts {
            [actor, what, patient] if patient.is_nil() => write!(f, "{actor} {what}"),
            [actor, what, patient] => write!(f, "{actor} {what} → {patient}"),
        }
    }
}
