//! The scenarios and sessions that a server holds, whichever routes ask for them.
//!
//! Every call blocks its own thread until the store has the change. Locks are taken in this order:
//! a session's turn, the shelf, a scenario's membership, and last the indexes, which are never
//! held while anything waits.

mod access;
mod feed;
mod live;
mod once;
mod rows;
mod scenarios;
mod sessions;

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, AtomicUsize};

pub(crate) use feed::{Backlog, Message};
pub(crate) use live::Turn;
use parking_lot::{Mutex, RwLock};
pub(crate) use scenarios::{Entry, Existing, Source};
pub(crate) use sessions::{Place, Slot};
use tokio::sync::watch;

use crate::Error;
use crate::fault::Fault;
use crate::store::{Admin, Store, Writer};

/// What the operator has decided.
pub(crate) struct Policy {
    pub(crate) is_durable: bool,
    pub(crate) open_uploads: bool,
    pub(crate) most_sessions: usize,
    /// The scenario that the server started with, and its name.
    pub(crate) first: Option<(String, Source)>,
}

pub(crate) struct Hub {
    pub(crate) policy: Policy,
    /// Turns true when the server begins to stop.
    pub(crate) stopping: watch::Sender<bool>,
    writer: Writer,
    store: Arc<dyn Store>,
    admin: RwLock<Option<Admin>>,
    /// Held while a scenario is added, replaced or deleted, or a key is changed.
    shelf: Mutex<()>,
    scenarios: RwLock<BTreeMap<String, Arc<Entry>>>,
    sessions: RwLock<HashMap<String, Arc<Slot>>>,
    /// Sessions that are being stored, and count against the limit already.
    arriving: AtomicUsize,
    /// Orders sessions by age.
    births: AtomicU64,
    claims: once::Claims,
}

impl Hub {
    pub(crate) fn open(store: Arc<dyn Store>, policy: Policy) -> Result<Hub, Error> {
        let catalogue = store.catalogue()?;
        let entries =
            catalogue.scenarios.into_iter().map(|row| (row.name.clone(), Entry::new(row, None)));
        let scenarios: BTreeMap<_, _> = entries.collect();
        let hub = Hub {
            policy,
            stopping: watch::Sender::new(false),
            writer: Writer::start(store.clone())?,
            store,
            admin: RwLock::new(catalogue.admin),
            shelf: Mutex::default(),
            scenarios: RwLock::new(scenarios),
            sessions: RwLock::default(),
            arriving: AtomicUsize::default(),
            births: AtomicU64::default(),
            claims: once::Claims::default(),
        };
        for (row, revision) in catalogue.sessions {
            let entry = hub.find(&row.scenario)?;
            hub.enrol(&entry, row, revision, None);
        }
        Ok(hub)
    }
}

impl From<Fault> for Error {
    fn from(fault: Fault) -> Error {
        Error::Store(fault.to_string())
    }
}
