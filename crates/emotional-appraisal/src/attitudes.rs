//! Lasting likes and dislikes. Emotions fade, and these stay.

use std::sync::Arc;

use fatima_wfn::{Hasher, Name, NameError, excerpt};
use indexmap::IndexMap;

use crate::checked;

/// How much a character likes each agent or object, from −1 to 1.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Attitudes(Option<Arc<IndexMap<Name, f64, Hasher>>>);

impl Attitudes {
    /// How many it holds. A further one takes the place of the faintest.
    pub const CAPACITY: usize = 10_000;

    /// The attitude to something. It is 0 if there is none.
    pub fn get(&self, thing: &Name) -> f64 {
        self.0.as_ref().and_then(|all| all.get(thing)).copied().unwrap_or(0.0)
    }

    /// Sets an attitude, from −1 to 1.
    pub fn set(&mut self, thing: Name, liking: f64) -> Result<(), NameError> {
        if !thing.is_ground() || thing.is_nil() {
            let message = format!("there can be no attitude to `{}`", excerpt(&thing));
            return Err(NameError::new(message, "name an agent or an object"));
        }
        self.store(thing, checked("an attitude", liking, -1.0..=1.0)?);
        Ok(())
    }

    /// Moves an attitude, as far as −1 or 1. Nothing happens if `thing` names nothing definite.
    pub fn shift(&mut self, thing: &Name, by: f64) {
        if by.abs() > 0.0 && thing.is_ground() && !thing.is_nil() {
            self.store(thing.clone(), (self.get(thing) + by).clamp(-1.0, 1.0));
        }
    }

    /// Every attitude, oldest first.
    pub fn iter(&self) -> impl Iterator<Item = (&Name, f64)> {
        self.0.iter().flat_map(|all| all.iter()).map(|(thing, liking)| (thing, *liking))
    }

    /// Whether one is a clone of the other, and neither has changed since.
    pub(crate) fn is_shared_with(&self, other: &Attitudes) -> bool {
        self.0.as_ref().map(Arc::as_ptr) == other.0.as_ref().map(Arc::as_ptr)
    }

    fn store(&mut self, thing: Name, liking: f64) {
        let all = Arc::make_mut(self.0.get_or_insert_default());
        if all.len() >= Attitudes::CAPACITY && !all.contains_key(&thing) {
            let faintest = (0..all.len()).min_by(|&a, &b| all[a].abs().total_cmp(&all[b].abs()));
            faintest.map(|at| all.shift_remove_index(at));
        }
        all.insert(thing, liking);
    }
}
