//! Adding, playing and deleting sessions, and letting idle ones leave memory.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use fatima_scenario::Scenario;
use fatima_wfn::excerpt;
use parking_lot::{Mutex, MutexGuard};

use super::feed::{Feed, Message};
use super::live::{Live, Turn};
use super::scenarios::no_scenario;
use super::{Entry, Hub};
use crate::call::{Answer, Call};
use crate::fault::{Code, Fault, Outcome};
use crate::store::{Change, SessionRow};
use crate::{keys, limits};

/// A session, whether it is in memory or only in the store.
pub(crate) struct Slot {
    pub(crate) id: String,
    pub(crate) entry: Arc<Entry>,
    pub(crate) instance: Option<u32>,
    pub(crate) feed: Feed,
    pub(super) birth: u64,
    /// Whoever holds this has the session's turn. What it holds is always what the store holds.
    live: Mutex<Option<Box<Live>>>,
}

impl Slot {
    pub(crate) fn is_in_memory(&self) -> bool {
        self.live.try_lock().is_none_or(|live| live.is_some())
    }

    fn wait_for_turn(&self) -> Outcome<MutexGuard<'_, Option<Box<Live>>>> {
        self.live.try_lock_for(limits::WAIT).ok_or_else(|| {
            Fault::new(Code::Busy, "the session is busy with earlier requests")
                .hint("send this one again")
        })
    }
}

/// Where a new session is listed.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Place {
    Session,
    /// Under the toolkit's routes, with the next number.
    Instance,
}

/// Room for one more session.
pub(super) struct Seat<'h>(&'h AtomicUsize);

impl Drop for Seat<'_> {
    fn drop(&mut self) {
        self.0.fetch_sub(1, Ordering::SeqCst);
    }
}

fn no_session(id: &str) -> Fault {
    Fault::new(Code::NotFound, format!("there is no session `{}`", excerpt(id)))
}

/// A new session, and the changes that store it.
pub(super) fn prepare(
    name: &str,
    instance: Option<u32>,
    scenario: Scenario,
) -> Outcome<(SessionRow, Box<Live>, [Change; 2])> {
    let id = format!("{:032x}", u128::from_le_bytes(keys::random()?));
    let row = SessionRow { id: id.clone(), scenario: name.to_owned(), instance };
    let (live, delta) = Live::begin(scenario)?;
    Ok((
        row.clone(),
        live,
        [Change::AddSession(row), Change::SaveSession { id, revision: 0, delta }],
    ))
}

impl Hub {
    /// A session that the caller may open.
    pub(crate) fn session(&self, call: &Call, id: &str) -> Outcome<Arc<Slot>> {
        let slot = self.sessions.read().get(id).cloned().ok_or_else(|| no_session(id))?;
        self.admit(call, &slot.entry).map(|()| slot)
    }

    pub(super) fn reserve_seat(&self) -> Outcome<Seat<'_>> {
        let (ahead, seat) = (self.arriving.fetch_add(1, Ordering::SeqCst), Seat(&self.arriving));
        let most = self.policy.most_sessions;
        if ahead + self.sessions.read().len() >= most {
            return Err(Fault::new(
                Code::TooMany,
                format!("the server holds {most} sessions, which is its limit"),
            )
            .hint("delete some, or raise --max-sessions"));
        }
        Ok(seat)
    }

    pub(crate) fn add_session(
        &self,
        call: &Call,
        entry: &Arc<Entry>,
        scenario: Scenario,
        place: Place,
        answer: impl FnOnce(&SessionRow) -> Outcome,
    ) -> Outcome {
        let _seat = self.reserve_seat()?;
        let numbering = (place == Place::Instance).then(|| entry.numbering.lock());
        let next =
            |_| entry.instances.read().last_key_value().map_or(1, |last| last.0.saturating_add(1));
        let (row, live, changes) = prepare(&entry.name, numbering.as_ref().map(next), scenario)?;
        let exists = entry.membership.read();
        if !*exists {
            return Err(no_scenario(&entry.name));
        }
        let answer = self.commit(call, changes.into(), answer(&row)?)?;
        self.enrol(entry, row, 0, Some(live));
        Ok(answer)
    }

    /// Lists a session that the store has.
    pub(super) fn enrol(
        &self,
        entry: &Arc<Entry>,
        row: SessionRow,
        revision: u64,
        live: Option<Box<Live>>,
    ) {
        let slot = Slot {
            id: row.id.clone(),
            entry: entry.clone(),
            instance: row.instance,
            feed: Feed::new(revision),
            birth: self.births.fetch_add(1, Ordering::Relaxed),
            live: Mutex::new(live),
        };
        self.sessions.write().insert(row.id.clone(), Arc::new(slot));
        entry.instances.write().extend(row.instance.map(|number| (number, row.id)));
    }

    /// Does not wait for the session's turn, so a busy session can be deleted.
    pub(crate) fn delete_session(&self, call: &Call, slot: &Slot, answer: Answer) -> Outcome {
        let answer = self.commit(call, vec![Change::DeleteSession(slot.id.clone())], answer)?;
        self.strike(slot);
        Ok(answer)
    }

    pub(super) fn strike(&self, slot: &Slot) {
        let was_listed = self.sessions.write().remove(&slot.id).is_some();
        if let Some(number) = slot.instance.filter(|_| was_listed) {
            slot.entry.instances.write().remove(&number);
        }
        slot.feed.close();
    }

    fn recall(&self, slot: &Slot) -> Outcome<Box<Live>> {
        let saved = self.store.session(&slot.id)?.ok_or_else(|| no_session(&slot.id))?;
        Live::restore(&*self.original(&slot.entry)?, saved).map_err(|error| {
            Fault::new(
                Code::Internal,
                format!("the stored session does not open, and is left as it is: {error}"),
            )
        })
    }

    /// Reads a session.
    pub(crate) fn look<T>(
        &self,
        slot: &Slot,
        read: impl FnOnce(&Scenario) -> Outcome<T>,
    ) -> Outcome<T> {
        let mut held = slot.wait_for_turn()?;
        let live = held.take().map_or_else(|| self.recall(slot), Ok)?;
        let live = held.insert(live);
        live.used = Instant::now();
        read(live.scenario())
    }

    /// Lets `work` change a session, and answers once that is stored. All or nothing: after any
    /// failure the changed copy is dropped, and the next request starts from what is stored.
    pub(crate) fn play(
        &self,
        call: &Call,
        slot: &Slot,
        work: impl FnOnce(&mut Turn) -> Outcome,
    ) -> Outcome {
        let mut held = slot.wait_for_turn()?;
        let mut live = held.take().map_or_else(|| self.recall(slot), Ok)?;
        live.used = Instant::now();
        let mut turn = live.turn();
        let (outcome, extent) = (work(&mut turn), turn.extent());
        let delta = match &outcome {
            Ok(_) => live.settle(extent)?,
            Err(_) if extent.is_some() => return outcome,
            Err(_) => None,
        };
        let Some(delta) = delta else {
            *held = Some(live);
            return self.commit(call, Vec::new(), outcome?);
        };
        let (answer, revision) = (outcome?, live.revision);
        let message = slot
            .feed
            .is_followed()
            .then(|| Message::text(revision, live.scenario(), &delta, call, &answer));
        let change = Change::SaveSession { id: slot.id.clone(), revision, delta };
        let answer = self.commit(call, vec![change], answer)?;
        slot.feed.publish(revision, message);
        *held = Some(live);
        Ok(answer)
    }

    /// Starts following a session. It waits for its turn, so that no change is half announced.
    pub(crate) fn follow(
        &self,
        slot: &Slot,
    ) -> Outcome<tokio::sync::watch::Receiver<super::Backlog>> {
        let _turn = slot.wait_for_turn()?;
        slot.feed.follow().ok_or_else(|| no_session(&slot.id))
    }

    /// Drops from memory the sessions that nobody has asked for in this long.
    pub(crate) fn drop_idle(&self, idle: Duration) {
        let slots: Vec<Arc<Slot>> = self.sessions.read().values().cloned().collect();
        for slot in slots {
            if let Some(mut live) = slot.live.try_lock()
                && live.as_ref().is_none_or(|live| live.used.elapsed() >= idle)
            {
                *live = None;
                slot.feed.rest();
            }
        }
    }
}
