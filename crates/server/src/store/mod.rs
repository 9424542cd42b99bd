//! What is kept, and the small interface to whatever keeps it.
//!
//! A store holds states, never requests to replay, so a later engine reads back what an earlier
//! one acknowledged. Scenarios are native documents and sessions are snapshots, which have their
//! own versions. Memories and emotions are kept apart, so that a write adds only the new ones.

mod open;
mod sqlite;
mod writer;

pub(crate) use sqlite::Sqlite;
pub(crate) use writer::Writer;

use crate::call::{Answer, Once};
use crate::fault::Outcome;
use crate::keys::KeyHash;

pub(crate) trait Store: Send + Sync {
    /// Everything that there is, without the bulky parts.
    fn catalogue(&self) -> Outcome<Catalogue>;

    /// A scenario's native document.
    fn document(&self, scenario: &str) -> Outcome<Option<String>>;

    fn session(&self, id: &str) -> Outcome<Option<SavedSession>>;

    /// The fingerprint of an earlier request, and its answer.
    fn receipt(&self, id: &[u8; 32]) -> Outcome<Option<([u8; 32], Answer)>>;

    /// Makes all of the changes, in order and durably, or none of them.
    fn commit(&self, changes: &mut dyn Iterator<Item = &Change>) -> Outcome<()>;
}

pub(crate) struct Catalogue {
    pub(crate) admin: Option<Admin>,
    pub(crate) scenarios: Vec<ScenarioRow>,
    /// Oldest first, each with its revision.
    pub(crate) sessions: Vec<(SessionRow, u64)>,
}

#[derive(Clone)]
pub(crate) struct Admin {
    pub(crate) key: KeyHash,
    /// The key that the server was last started with. Giving it again does not undo a change.
    pub(crate) given: KeyHash,
}

#[derive(Clone)]
pub(crate) struct ScenarioRow {
    pub(crate) name: String,
    pub(crate) language: Option<String>,
    pub(crate) key: Option<KeyHash>,
}

#[derive(Clone)]
pub(crate) struct SessionRow {
    pub(crate) id: String,
    pub(crate) scenario: String,
    /// Its number under the toolkit's routes, if it has one.
    pub(crate) instance: Option<u32>,
}

pub(crate) struct SavedSession {
    pub(crate) revision: u64,
    pub(crate) state: String,
    /// For each character, oldest first.
    pub(crate) memories: Vec<MemoryRow>,
    pub(crate) emotions: Vec<EmotionRow>,
}

pub(crate) struct MemoryRow {
    pub(crate) who: String,
    pub(crate) id: u64,
    pub(crate) event: String,
    pub(crate) tick: u64,
    pub(crate) parts: u32,
    /// The names of emotions, with spaces between.
    pub(crate) emotions: String,
}

pub(crate) struct EmotionRow {
    pub(crate) who: String,
    /// Orders a character's emotions.
    pub(crate) number: u64,
    pub(crate) kind: String,
    pub(crate) subtype: Option<String>,
    pub(crate) peak: f64,
    pub(crate) tick: u64,
    pub(crate) parts: u32,
    pub(crate) about: String,
    pub(crate) cause: Option<String>,
    /// JSON: a list of rules and a list of steps, in a list.
    pub(crate) account: Option<String>,
}

/// How a session differs from what is stored.
#[derive(Default)]
pub(crate) struct Delta {
    /// Its snapshot, without what is kept as rows.
    pub(crate) state: String,
    /// Whether every stored row is dropped first.
    pub(crate) is_whole: bool,
    /// Characters, and for each the id up to which it has forgotten.
    pub(crate) forgotten: Vec<(String, u64)>,
    pub(crate) remembered: Vec<MemoryRow>,
    /// Characters, and the numbers of emotions that they no longer have.
    pub(crate) ended: Vec<(String, u64)>,
    pub(crate) felt: Vec<EmotionRow>,
}

impl Delta {
    pub(crate) fn touches_rows(&self) -> bool {
        let Delta { is_whole, forgotten, remembered, ended, felt, .. } = self;
        *is_whole || forgotten.len() + remembered.len() + ended.len() + felt.len() > 0
    }
}

pub(crate) enum Change {
    SetAdmin(Admin),
    AddScenario(ScenarioRow, String),
    SetKey(String, KeyHash),
    /// Its sessions go with it.
    DeleteScenario(String),
    AddSession(SessionRow),
    /// Fails if the session has been deleted.
    SaveSession {
        id: String,
        revision: u64,
        delta: Delta,
    },
    DeleteSession(String),
    /// With the time, in seconds of Unix time.
    AddReceipt(Once, Answer, u64),
    /// Those from before this time.
    DropReceipts(u64),
}
