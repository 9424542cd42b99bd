//! Finds the actions and states that a memory already holds, so that a new step can share them.
//!
//! Only what is spelled alike is shared, so sharing shows in nothing but the memory's size.

use fatima_wfn::{Event, NameError};

use crate::events::after;
use crate::{Action, EmotionalMemory, States};

/// How many entries of short-term memory, and how many edges, are searched.
const MOST_SEARCHED: usize = 64;

impl EmotionalMemory {
    /// The first answer that `ask` gives of a held action and the states that it led to, from the
    /// newest back.
    fn find_held<T>(&self, mut ask: impl FnMut(&Action, &States) -> Option<T>) -> Option<T> {
        let mut entries = self.short_term.newest_first().take(MOST_SEARCHED);
        entries.find_map(|entry| ask(&entry.action, &entry.outcome.states)).or_else(|| {
            let mut edges = self.graph.newest_edges().take(MOST_SEARCHED);
            edges.find_map(|edge| ask(edge.action, &self.graph.node(edge.to).stored().states))
        })
    }

    /// The same action, in the allocation of a held one if there is one like it.
    pub(crate) fn shared_action(&self, action: Action) -> Action {
        let held = self.find_held(|held, _| {
            held.is_spelled_like(&action).then(|| held.as_certain_as(action.certainty))
        });
        held.unwrap_or(action)
    }

    /// The same states, in the allocation of held ones if there are some like them.
    pub(crate) fn shared_states(&self, states: States) -> States {
        let held = self.find_held(|_, held| held.is_spelled_like(&states).then(|| held.clone()));
        held.unwrap_or(states)
    }

    /// An event as an action, with the tags and adjectives that the profile gives it.
    pub(crate) fn action_of(&self, event: &Event) -> Result<Action, NameError> {
        if self.profile.classifies(event.what()) {
            return Ok(self.shared_action(self.profile.classified(event.into())?));
        }
        let parts = &event.fields()[1..];
        let held = self.find_held(|held, _| {
            (held.has_parts(parts) && !held.has_words()).then(|| held.as_certain_as(1.0))
        });
        Ok(held.unwrap_or_else(|| event.into()))
    }

    /// What [`after`] gives, which is built only if it is not held already.
    pub(crate) fn states_after(
        &self,
        action: &Action,
        states: &States,
    ) -> Result<States, NameError> {
        let held = self.find_held(|cause, outcome| {
            (cause.shares_deed_with(action) && outcome.is_after(action, states))
                .then(|| outcome.clone())
        });
        held.map_or_else(|| after(action, states), Ok)
    }
}
