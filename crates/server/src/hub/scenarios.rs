//! Adding, finding and deleting scenarios.

use std::collections::BTreeMap;
use std::sync::Arc;

use fatima_formats::Loader;
use fatima_scenario::Scenario;
use fatima_wfn::excerpt;
use parking_lot::{Mutex, RwLock};

use super::{Hub, Slot};
use crate::call::{Answer, Call};
use crate::fault::{Code, Fault, Outcome};
use crate::keys::KeyHash;
use crate::limits;
use crate::store::{Change, ScenarioRow};

/// A scenario as it is stored.
#[derive(Clone)]
pub(crate) struct Source {
    /// In the native format.
    pub(crate) document: String,
    pub(crate) language: Option<String>,
}

impl Source {
    fn build(&self) -> Outcome<Arc<Scenario>> {
        let loader = self.language.iter().fold(Loader::new(), |loader, it| loader.language(it));
        let loaded = loader.read([("the stored scenario", &self.document)]);
        Ok(Arc::new(loaded.map_err(|problems| Fault::of_problems(&problems))?.scenario))
    }
}

/// What to do when a scenario's name is taken.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Existing {
    Refuse,
    /// Its sessions are deleted, and its key is kept unless the upload gives one.
    Replace,
    /// Its sessions are deleted, and its key is kept.
    Reset,
}

pub(crate) struct Entry {
    /// In lower case.
    pub(crate) name: String,
    language: Option<String>,
    pub(super) key: RwLock<Option<KeyHash>>,
    /// The scenario before anything has happened, built when it is first needed.
    original: Mutex<Option<Arc<Scenario>>>,
    /// Whether it still exists. Read while a session is added, and written while it is deleted.
    pub(super) membership: RwLock<bool>,
    /// Held while an instance is given its number.
    pub(super) numbering: Mutex<()>,
    /// Its sessions that have a number under the toolkit's routes.
    pub(crate) instances: RwLock<BTreeMap<u32, String>>,
}

impl Entry {
    pub(super) fn new(row: ScenarioRow, original: Option<Arc<Scenario>>) -> Arc<Entry> {
        Arc::new(Entry {
            name: row.name,
            language: row.language,
            key: RwLock::new(row.key),
            original: Mutex::new(original),
            membership: RwLock::new(true),
            numbering: Mutex::default(),
            instances: RwLock::default(),
        })
    }

    pub(crate) fn key(&self) -> Option<KeyHash> {
        self.key.read().clone()
    }

    /// The name under which a scenario is kept, if it can be one step of a path.
    pub(crate) fn name_for(name: &str) -> Outcome<String> {
        let name = name.trim().to_lowercase();
        if matches!(&*name, "" | "." | "..")
            || name.len() > limits::NAME
            || name.contains(char::is_control)
        {
            let error = format!("`{}` cannot be a scenario's name in a path", excerpt(name));
            let hint = format!("give it a name of 1 to {} bytes", limits::NAME);
            return Err(Fault::new(Code::Malformed, error).hint(&hint));
        }
        Ok(name)
    }
}

pub(super) fn no_scenario(name: &str) -> Fault {
    Fault::new(Code::NotFound, format!("there is no scenario called `{}`", excerpt(name)))
}

impl Hub {
    pub(super) fn find(&self, name: &str) -> Outcome<Arc<Entry>> {
        self.scenarios
            .read()
            .get(&name.trim().to_lowercase())
            .cloned()
            .ok_or_else(|| no_scenario(name))
    }

    /// A scenario that the caller may open.
    pub(crate) fn scenario(&self, call: &Call, name: &str) -> Outcome<Arc<Entry>> {
        self.find(name).and_then(|entry| self.admit(call, &entry).map(|()| entry))
    }

    /// Every scenario, by name.
    pub(crate) fn scenarios(&self) -> Vec<Arc<Entry>> {
        self.scenarios.read().values().cloned().collect()
    }

    fn source(&self, entry: &Entry) -> Outcome<Source> {
        // If it has been deleted meanwhile, the name may be somebody else's.
        let document = self.store.document(&entry.name)?.filter(|_| *entry.membership.read());
        let document = document.ok_or_else(|| no_scenario(&entry.name))?;
        Ok(Source { document, language: entry.language.clone() })
    }

    pub(crate) fn original(&self, entry: &Entry) -> Outcome<Arc<Scenario>> {
        match &mut *entry.original.lock() {
            Some(built) => Ok(built.clone()),
            unbuilt => Ok(unbuilt.insert(self.source(entry)?.build()?).clone()),
        }
    }

    pub(crate) fn add_scenario(
        &self,
        call: &Call,
        name: &str,
        source: Source,
        existing: Existing,
        answer: Answer,
    ) -> Outcome {
        // Built from what will be stored, so that it is the same after a restart.
        let (name, original) = (Entry::name_for(name)?, source.build()?);
        let _shelf = self.shelf.lock();
        let old = self.find(&name).ok();
        old.as_ref().map_or_else(|| self.admit_upload(call), |old| self.admit(call, old))?;
        if old.is_some() && existing == Existing::Refuse {
            return Err(Fault::new(
                Code::Conflict,
                format!("there is already a scenario called `{name}`"),
            )
            .hint("delete it first, or give this one another name with ?name="));
        }
        let given =
            self.key_of_upload(call)?.filter(|_| existing != Existing::Reset || old.is_none());
        let key = given.or_else(|| old?.key());
        self.shelve(name, source, key, original, |changes| self.commit(call, changes, answer))
    }

    /// Replaces a scenario with itself, or with the one of that name that the server started with.
    pub(crate) fn reset_scenario(&self, call: &Call, name: &str, answer: Answer) -> Outcome {
        let source = match &self.policy.first {
            Some((first, source)) if *first == name.trim().to_lowercase() => source.clone(),
            _ => self.source(&*self.scenario(call, name)?)?,
        };
        self.add_scenario(call, name, source, Existing::Reset, answer)
    }

    /// Adds the scenario that the server starts with. Gives false if the store has a different
    /// one of that name, which is kept, since sessions depend on it.
    pub(crate) fn add_first_scenario(&self) -> Outcome<bool> {
        let Some((name, source)) = self.policy.first.clone() else { return Ok(true) };
        if let Ok(stored) = self.find(&name) {
            return Ok(self.source(&stored)?.document == source.document);
        }
        let original = source.build()?;
        self.shelve(name, source, None, original, |changes| self.writer.commit(changes))
            .map(|()| true)
    }

    /// Stores a scenario and its instance 1, in place of any of the same name.
    fn shelve<T>(
        &self,
        name: String,
        source: Source,
        key: Option<KeyHash>,
        original: Arc<Scenario>,
        commit: impl FnOnce(Vec<Change>) -> Outcome<T>,
    ) -> Outcome<T> {
        let old = self.find(&name).ok();
        if old.is_none() && self.scenarios.read().len() >= limits::SCENARIOS {
            let error =
                format!("the server holds {} scenarios, which is its limit", limits::SCENARIOS);
            return Err(Fault::new(Code::TooMany, error).hint("delete one"));
        }
        let _seat = old.is_none().then(|| self.reserve_seat()).transpose()?;
        let (session, live, stored) =
            super::sessions::prepare(&name, Some(1), Scenario::clone(&original))?;
        let row = ScenarioRow { name: name.clone(), language: source.language, key };
        let mut changes = vec![
            Change::DeleteScenario(name.clone()),
            Change::AddScenario(row.clone(), source.document),
        ];
        changes.extend(stored);
        let done = match &old {
            Some(old) => self.retire(old, || commit(changes))?,
            None => commit(changes)?,
        };
        let entry = Entry::new(row, Some(original));
        self.enrol(&entry, session, 0, Some(live));
        self.scenarios.write().insert(name, entry);
        Ok(done)
    }

    pub(crate) fn delete_scenario(&self, call: &Call, name: &str, answer: Answer) -> Outcome {
        let _shelf = self.shelf.lock();
        let entry = self.scenario(call, name)?;
        let changes = vec![Change::DeleteScenario(entry.name.clone())];
        let answer = self.retire(&entry, || self.commit(call, changes, answer))?;
        self.scenarios.write().remove(&entry.name);
        Ok(answer)
    }

    /// Ends a scenario's sessions, once the store has dropped them.
    fn retire<T>(&self, entry: &Arc<Entry>, commit: impl FnOnce() -> Outcome<T>) -> Outcome<T> {
        let mut exists = entry.membership.write();
        let done = commit()?;
        *exists = false;
        self.sessions_of(entry).iter().for_each(|slot| self.strike(slot));
        Ok(done)
    }

    /// Oldest first.
    pub(crate) fn sessions_of(&self, entry: &Arc<Entry>) -> Vec<Arc<Slot>> {
        let is_its = |slot: &&Arc<Slot>| Arc::ptr_eq(&slot.entry, entry);
        let mut slots: Vec<_> = self.sessions.read().values().filter(is_its).cloned().collect();
        slots.sort_unstable_by_key(|slot| slot.birth);
        slots
    }
}
