//! Finding scenarios and their sessions, whoever asks.

use std::sync::Arc;

use fatima_scenario::Scenario;

use super::entry::{ScenarioEntry, no_scenario};
use super::slot::SessionSlot;
use super::state::Sessions;
use crate::api_error::Result;
use crate::source::Source;

impl Sessions {
    pub(super) fn find(&self, name: &str) -> Result<Arc<ScenarioEntry>> {
        self.scenarios
            .read()
            .get(&name.trim().to_lowercase())
            .cloned()
            .ok_or_else(|| no_scenario(name))
    }

    /// Every scenario, by name.
    pub(crate) fn scenarios(&self) -> Vec<Arc<ScenarioEntry>> {
        self.scenarios.read().values().cloned().collect()
    }

    pub(super) fn source(&self, entry: &ScenarioEntry) -> Result<Source> {
        // If it has been deleted meanwhile, the name may be somebody else's.
        let document = self.store.document(&entry.name)?.filter(|_| *entry.membership.read());
        let document = document.ok_or_else(|| no_scenario(&entry.name))?;
        Ok(Source { document, language: entry.language.clone() })
    }

    /// A scenario before anything has happened. It is built when it is first needed.
    pub(crate) fn original(&self, entry: &ScenarioEntry) -> Result<Arc<Scenario>> {
        match &mut *entry.original.lock() {
            Some(built) => Ok(built.clone()),
            unbuilt => Ok(unbuilt.insert(Arc::new(self.source(entry)?.build()?)).clone()),
        }
    }

    /// A scenario's sessions, oldest first.
    pub(crate) fn sessions_of(&self, entry: &Arc<ScenarioEntry>) -> Vec<Arc<SessionSlot>> {
        let is_its = |slot: &&Arc<SessionSlot>| Arc::ptr_eq(&slot.entry, entry);
        let mut slots: Vec<_> = self.slots.read().values().filter(is_its).cloned().collect();
        slots.sort_unstable_by_key(|slot| slot.birth);
        slots
    }
}
