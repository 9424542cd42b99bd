//! A session's changes, for those who follow it. One that nobody follows keeps only a count.

use std::collections::VecDeque;
use std::sync::Arc;

use fatima_scenario::Scenario;
use parking_lot::Mutex;
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;
use tokio::sync::watch;

use crate::call::{Answer, Call};
use crate::limits;
use crate::store::Delta;

/// The data of a `change` event in a session's stream.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Change")]
pub(crate) struct Message<'m> {
    /// The session's revision after the change, which is also the event's id.
    revision: u64,
    /// The session's time after the change.
    tick: u64,
    /// Whether the whole state was replaced, as by `load`. No events are listed then.
    replaced: bool,
    /// What each character perceived, effects included.
    events: Vec<Perceived<'m>>,
    /// The body of the call that made the change, or null if it was large.
    request: Option<Value>,
    /// The reply to it, or null if that was large.
    reply: Option<Value>,
}

#[derive(Serialize, JsonSchema)]
struct Perceived<'m> {
    who: &'m str,
    /// Its id among that character's memories.
    id: u64,
    event: &'m str,
    tick: u64,
    /// The emotions that it caused.
    emotions: Vec<&'m str>,
}

impl Message<'_> {
    pub(super) fn text(
        revision: u64,
        scenario: &Scenario,
        delta: &Delta,
        call: &Call,
        answer: &Answer,
    ) -> Arc<str> {
        let events = delta.remembered.iter().filter(|_| !delta.is_whole).map(|row| Perceived {
            who: &row.who,
            id: row.id,
            event: &row.event,
            tick: row.tick,
            emotions: row.emotions.split_whitespace().collect(),
        });
        let quote = |json: &[u8]| {
            serde_json::from_slice(Some(json).filter(|it| it.len() <= limits::QUOTED)?).ok()
        };
        let message = Message {
            revision,
            tick: scenario.now().tick(),
            replaced: delta.is_whole,
            events: events.collect(),
            request: quote(call.content()),
            reply: quote(&answer.body),
        };
        serde_json::to_string(&message).unwrap_or_default().into()
    }
}

/// The latest changes, with none missing between them.
pub(crate) struct Backlog {
    /// The revision of the last.
    pub(crate) revision: u64,
    pub(crate) is_deleted: bool,
    messages: VecDeque<Arc<str>>,
    bytes: usize,
}

impl Backlog {
    /// The change that made a revision, if it is kept.
    pub(crate) fn get(&self, revision: u64) -> Option<Arc<str>> {
        let age = usize::try_from(self.revision.checked_sub(revision)?).ok()?;
        self.messages.iter().nth_back(age).cloned()
    }

    fn push(&mut self, revision: u64, message: Arc<str>) {
        (self.revision, self.bytes) = (revision, self.bytes + message.len());
        self.messages.push_back(message);
        let (most, most_bytes) = limits::BACKLOG;
        while self.messages.len() > most || self.bytes > most_bytes && self.messages.len() > 1 {
            self.bytes -= self.messages.pop_front().map_or(0, |oldest| oldest.len());
        }
    }
}

pub(crate) struct Feed(Mutex<State>);

struct State {
    revision: u64,
    is_closed: bool,
    backlog: Option<watch::Sender<Backlog>>,
}

impl Feed {
    pub(super) fn new(revision: u64) -> Feed {
        Feed(Mutex::new(State { revision, is_closed: false, backlog: None }))
    }

    pub(crate) fn revision(&self) -> u64 {
        self.0.lock().revision
    }

    /// Stays true after the last follower has gone, so that it can come back and miss nothing.
    pub(super) fn is_followed(&self) -> bool {
        self.0.lock().backlog.is_some()
    }

    pub(super) fn follow(&self) -> Option<watch::Receiver<Backlog>> {
        let State { revision, is_closed, backlog } = &mut *self.0.lock();
        let empty =
            Backlog { revision: *revision, is_deleted: false, messages: VecDeque::new(), bytes: 0 };
        (!*is_closed).then(|| backlog.get_or_insert_with(|| watch::Sender::new(empty)).subscribe())
    }

    pub(super) fn publish(&self, revision: u64, message: Option<Arc<str>>) {
        let mut state = self.0.lock();
        state.revision = revision;
        if let Some((backlog, message)) = state.backlog.as_ref().zip(message) {
            backlog.send_modify(|backlog| backlog.push(revision, message));
        }
    }

    /// Drops the backlog, unless somebody is following.
    pub(super) fn rest(&self) {
        self.0.lock().backlog.take_if(|backlog| backlog.is_closed());
    }

    pub(super) fn close(&self) {
        let mut state = self.0.lock();
        state.is_closed = true;
        state.backlog.iter().for_each(|it| it.send_modify(|backlog| backlog.is_deleted = true));
    }
}
