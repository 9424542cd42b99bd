//! A session's changes, for those who follow it. One that nobody follows keeps only a count.

use std::collections::VecDeque;
use std::sync::Arc;

use parking_lot::Mutex;
use tokio::sync::watch;

use crate::limits;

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
