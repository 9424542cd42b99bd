//! Everything that the page can be told. Its TypeScript types, in `page/src/protocol.ts`, derive
//! from these. `tsType` names a type that the page has from elsewhere.

use fatima::formats::document::Variable;
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;

use crate::assist::{Colour, Completions};
use crate::exploring::{Exploration, Progress};
use crate::inspect::{Mind, QueryResult, Reason};
use crate::opening::FoundScenario;
use crate::outline::Outline;
use crate::reference::Reference;
use crate::review::Findings;
use crate::shown::ShownPlay;
use crate::stories::TestResult;
use crate::town::Town;
use crate::work::Work;

/// The reply to a request that succeeded.
#[derive(Debug, Serialize, JsonSchema)]
#[serde(untagged)]
pub(crate) enum Reply {
    Reference(Reference),
    Everything(Everything),
    Status(Status),
    Edited(Edited),
    Scenarios(Vec<FoundScenario>),
    Work(#[schemars(with = "Value", extend("tsType" = "Doc"))] Work),
    Completions(Completions),
    Colours(Vec<Colour>),
    Routes(Vec<String>),
    Outline(Outline),
    Variables(Variables),
    /// `None` if no story is being played.
    Play(Option<ShownPlay>),
    Mind(Mind),
    Query(QueryResult),
    Reasons(Vec<Reason>),
    Town(Town),
    /// A file's text or name, a hint, a picture in SVG, or nothing.
    Text(Option<String>),
    Tests(Vec<TestResult>),
    Exploration(Exploration),
    Progress(Progress),
}

/// How the open scenario and its files stand.
#[derive(Debug, Serialize, JsonSchema)]
pub(crate) struct Status {
    /// What tells it from the other stories in the folder.
    pub(crate) id: String,
    /// Where the tool was started.
    pub(crate) folder: String,
    pub(crate) files: Vec<String>,
    /// Whether it has a file of its own to be saved in.
    pub(crate) native: bool,
    /// A fingerprint of the work.
    pub(crate) revision: String,
    /// It rises when another program changes a file that the story includes.
    pub(crate) rereadings: u64,
    /// The version of the play, if there is one.
    pub(crate) play: Option<u64>,
    /// Whether the work differs from what was last saved.
    pub(crate) unsaved: bool,
    /// The files that another program has changed, where the author has a version too.
    pub(crate) changed_on_disk: Vec<String>,
}

/// All that a page needs to show the open scenario.
#[derive(Debug, Serialize, JsonSchema)]
pub(crate) struct Everything {
    pub(crate) status: Status,
    #[schemars(with = "Value", extend("tsType" = "Doc"))]
    pub(crate) document: Work,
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

/// The variables with which an appraisal rule would cause an emotion.
#[derive(Debug, Serialize, JsonSchema)]
pub(crate) struct Variables {
    #[schemars(with = "Value", extend("tsType" = "Variable[]"))]
    pub(crate) variables: Vec<Variable>,
    /// What else is needed, if they would mostly cause another emotion.
    pub(crate) caveat: Option<String>,
}
