//! Everything that the page can be told. Its TypeScript types, in `page/src/protocol.ts`, derive
//! from these. `tsType` names a type that the page has from elsewhere.

use fatima::analysis::Report;
use fatima::formats::Document;
use fatima::formats::document::{Line, Variable};
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;

use crate::folder::Kind;
use crate::inspect::{Explained, Mind, QueryResult, Reason};
use crate::play::ShownPlay;
use crate::review::{Findings, Reference};
use crate::stories::{KeptTest, TestResult};

/// The reply to a request that succeeded.
#[derive(Debug, Serialize, JsonSchema)]
#[serde(untagged)]
pub(crate) enum Reply {
    Reference(Reference),
    Everything(Everything),
    Status(Status),
    Edited(Edited),
    Scenarios(Vec<FoundScenario>),
    Variables(#[schemars(with = "Value", extend("tsType" = "Variable[]"))] Vec<Variable>),
    /// `None` if no story is being played.
    Play(Option<ShownPlay>),
    Mind(Mind),
    Query(QueryResult),
    Explained(Explained),
    WhyNot(Vec<Reason>),
    /// An SVG picture, if the character has an emotional memory.
    MemoryGraph(Option<String>),
    KeptTest(KeptTest),
    Tests(Vec<TestResult>),
    Exploration(Exploration),
}

/// How the open scenario and its files stand.
#[derive(Debug, Serialize, JsonSchema)]
pub(crate) struct Status {
    /// A fingerprint of the files' names.
    pub(crate) id: String,
    /// Where the tool was started.
    pub(crate) folder: String,
    pub(crate) files: Vec<String>,
    /// Whether `files` is one native file. Any others are never written.
    pub(crate) native: bool,
    /// A fingerprint of the document.
    pub(crate) revision: String,
    /// Whether the document differs from what was last saved.
    pub(crate) unsaved: bool,
    /// Whether another program has changed the files.
    pub(crate) changed_on_disk: bool,
}

/// All that a page needs to show the open scenario.
#[derive(Debug, Serialize, JsonSchema)]
pub(crate) struct Everything {
    pub(crate) status: Status,
    #[schemars(with = "Value", extend("tsType" = "FatimaScenario"))]
    pub(crate) document: Box<Document>,
    pub(crate) review: Findings,
    /// What the author should hear on opening.
    pub(crate) notes: Vec<String>,
}

/// What came of an edit.
#[derive(Debug, Serialize, JsonSchema)]
pub(crate) struct Edited {
    pub(crate) status: Status,
    pub(crate) review: Findings,
    /// Why the unsaved work could not be kept on disk, if it could not.
    pub(crate) unkept: Option<String>,
}

/// A scenario in the tool's folder.
#[derive(Debug, Serialize, JsonSchema)]
pub(crate) struct FoundScenario {
    pub(crate) files: Vec<String>,
    pub(crate) kind: Kind,
    /// Whether there is unsaved work on it.
    pub(crate) unsaved: bool,
}

/// The dialogue that a sheet holds.
#[derive(Debug, Serialize, JsonSchema)]
pub(crate) struct ImportedSheet {
    #[schemars(with = "Value", extend("tsType" = "Line[]"))]
    pub(crate) lines: Vec<Line>,
    pub(crate) warnings: Vec<String>,
}

/// What many plays of the scenario came to.
#[derive(Debug, Serialize, JsonSchema)]
pub(crate) struct Exploration {
    #[serde(flatten)]
    pub(crate) report: Box<Report>,
    /// Each of `endings` in words.
    pub(crate) ending_texts: Vec<String>,
}
