//! The table of open sessions. A handle is a key in it, so a stale one is found out, not followed.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, TryLockError};

use fatima::Scenario;

use crate::{Failure, FatimaSession, FatimaStatus};

#[derive(Clone)]
pub(crate) struct Session {
    pub(crate) scenario: Scenario,
    pub(crate) warnings: String,
}

struct Table {
    last: FatimaSession,
    open: BTreeMap<FatimaSession, Arc<Mutex<Session>>>,
}

/// Held only to look a handle up, and never while the engine or the host runs.
fn table() -> MutexGuard<'static, Table> {
    static TABLE: Mutex<Table> = Mutex::new(Table { last: 0, open: BTreeMap::new() });
    TABLE.lock().unwrap_or_else(PoisonError::into_inner)
}

fn stale(handle: FatimaSession) -> Failure {
    let message = format!("there is no session {handle}; it was closed, or never opened");
    Failure(FatimaStatus::BadHandle, message)
}

pub(crate) fn add(session: Session) -> FatimaSession {
    let Table { last, open } = &mut *table();
    *last += 1;
    open.insert(*last, Arc::new(Mutex::new(session)));
    *last
}

pub(crate) fn remove(handle: FatimaSession) -> Result<(), Failure> {
    let removed = table().open.remove(&handle);
    removed.map(drop).ok_or_else(|| stale(handle))
}

/// Refuses rather than waits, since a callback that waited for its own session would never wake.
pub(crate) fn with<T>(
    handle: FatimaSession,
    work: impl FnOnce(&mut Session) -> T,
) -> Result<T, Failure> {
    let session = table().open.get(&handle).cloned().ok_or_else(|| stale(handle))?;
    let mut locked = session.try_lock().map_err(|error| match error {
        TryLockError::WouldBlock => Failure(
            FatimaStatus::Busy,
            "the session is answering a request; use it from one thread at a time, and not from its own meta-beliefs".to_owned(),
        ),
        TryLockError::Poisoned(_) => {
            Failure(FatimaStatus::Internal, "a bug in fatima broke this session; close it".to_owned())
        }
    })?;
    Ok(work(&mut locked))
}
