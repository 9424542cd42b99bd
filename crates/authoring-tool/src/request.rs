//! Everything that the page can ask, and the one place that answers it.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use fatima::analysis::{Direction, forecast, variables_for};
use fatima::formats::document::AppraisalRule;
use fatima::hear::Listener;
use fatima::{EmotionType, Name};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::api_error::{ApiError, Code, Result};
use crate::assist::{self, Help};
use crate::exploring::{Chooser, Exploring};
use crate::inspect::{self, Question};
use crate::open_document::OpenDocument;
use crate::outline::Outline;
use crate::play::{Move, Play, SetUp};
use crate::reply::{Reply, Variables};
use crate::stories::{self, OpenTest};
use crate::work::{Main, Work};
use crate::{Tool, opening, reference};

/// `id` and `revision` are those of the status that the page last saw, and `version` is that of the
/// play that it shows. A `key` is that of one of the story's other files, or is empty for the main one.
#[derive(Debug, Deserialize)]
#[serde(tag = "op", rename_all = "snake_case", deny_unknown_fields)]
enum Request {
    Reference {},
    Everything {},
    Status {},
    Edit {
        id: String,
        revision: String,
        document: Work,
    },
    Save {
        id: String,
        revision: String,
        name: Option<String>,
        overwrite: bool,
    },
    Revert {
        id: String,
        revision: String,
    },
    Scenarios {},
    Open {
        files: Vec<String>,
        draft: Option<String>,
    },
    Discard {
        draft: String,
    },
    /// The text of a file as it was before any edit.
    Text {
        key: String,
    },
    Assist {
        document: Work,
        help: Help,
    },
    Fix {
        id: String,
        revision: String,
        finding: usize,
    },
    Colours {
        key: String,
    },
    AsScript {},
    Outline {},
    Variables {
        rule: AppraisalRule,
        emotion: String,
    },
    Start {
        set_up: SetUp,
        /// Plays as the story's own player, which the page may not have heard of yet.
        #[serde(default)]
        as_own_player: bool,
    },
    /// `known` is how many frames the page has.
    Play {
        step: Step,
        version: Option<u64>,
        known: usize,
    },
    Inspect {
        version: u64,
        frame: usize,
        deed: Option<usize>,
        who: Option<String>,
        question: Question,
    },
    KeepTest {
        name: String,
        overwrite: bool,
    },
    RunTests {},
    OpenTest {
        name: String,
    },
    UpdateTest {
        name: String,
    },
    DeleteTest {
        name: String,
    },
    /// Follows a test that is in no file.
    Replay {
        text: String,
    },
    Explore {
        player: Option<String>,
        model: Chooser,
        plays: Option<u64>,
    },
    Progress {},
    Cancel {},
}

/// What to do next in a play.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(rename = "PlayStep")]
pub(crate) enum Step {
    Look,
    GoOn,
    Choose(usize),
    /// A sentence that the author typed as the player.
    Say(String),
    Back(Option<usize>),
    /// A direction, as a story test has it.
    Direct(String),
}

/// A panic in one request must not lock the author out of saving.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Tool {
    pub(crate) fn opened(&self) -> MutexGuard<'_, OpenDocument> {
        lock(&self.opened)
    }

    /// What can take a while is done here, with the document unlocked, so that editing goes on.
    pub(crate) fn answer(&self, request: &[u8]) -> Result<Reply> {
        Ok(match serde_json::from_slice(request)? {
            Request::Scenarios {} => {
                let folder = self.opened().folder.clone();
                Reply::Scenarios(opening::scenarios(&folder))
            }
            Request::Open { files, draft } => Reply::Everything(self.open_story(&files, draft)?),
            Request::Discard { draft } => self.discard(&draft).map(|()| Reply::Text(None))?,
            Request::Explore { player, model, plays } => {
                let edition = self.opened().edition()?.clone();
                let exploring = Arc::<Exploring>::default();
                std::mem::replace(&mut *lock(&self.exploring), exploring.clone()).cancel();
                Reply::Exploration(exploring.run(&edition, player.as_deref(), &model, plays)?)
            }
            Request::Progress {} => Reply::Progress(lock(&self.exploring).progress()),
            Request::Cancel {} => {
                lock(&self.exploring).cancel();
                Reply::Text(None)
            }
            other => self.opened().answer(other, &self.listener)?,
        })
    }
}

impl OpenDocument {
    fn answer(&mut self, request: Request, listener: &Listener) -> Result<Reply> {
        if let Request::Edit { id, revision, .. }
        | Request::Save { id, revision, .. }
        | Request::Revert { id, revision }
        | Request::Fix { id, revision, .. } = &request
        {
            self.check_revision(id, revision)?;
        }
        Ok(match request {
            Request::Reference {} => Reply::Reference(reference::reference()?),
            Request::Everything {} => Reply::Everything(self.everything()),
            Request::Edit { document, .. } => Reply::Edited(self.edit(document)?),
            Request::Save { name, overwrite, .. } => {
                Reply::Status(self.save(name.as_deref(), overwrite)?)
            }
            Request::Revert { .. } => Reply::Everything(self.revert()?),
            Request::Text { key } => Reply::Text(self.other_files.text(&key, &Default::default())?),
            Request::Assist { document, help } => assist::answer(self, document, help)?,
            Request::Fix { finding, .. } => Reply::Work(assist::fixed(self, finding)?),
            Request::Colours { key } => Reply::Colours(assist::colours(self, &key)),
            Request::AsScript {} => Reply::Work(assist::as_script(self)?),
            Request::Outline {} => {
                Reply::Outline(self.review.edition.as_deref().map(Outline::of).unwrap_or_default())
            }
            Request::Variables { rule, emotion } => {
                Reply::Variables(self.variables(rule, &emotion)?)
            }
            Request::Start { mut set_up, as_own_player } => {
                let edition = self.edition()?.clone();
                if as_own_player {
                    let own = edition.scenario().definition().player.as_ref();
                    set_up.player = own.map(Name::to_string);
                }
                self.begin(Play::start(set_up, edition)?)
            }
            Request::Play { step: Step::Look, .. } if self.play.is_none() => Reply::Play(None),
            Request::Play { step, version, known } => self.step(step, version, known, listener)?,
            Request::Inspect { version, frame, deed, who, question } => {
                let play = self.play.as_ref().ok_or_else(no_play)?;
                play.check_version(version)?;
                let who = who.map_or(Ok(Name::NIL), |who| who.parse())?;
                inspect::answer(&play.edition, play.story_at(frame, deed)?, who, question)?
            }
            Request::KeepTest { name, overwrite } => {
                Reply::Text(Some(stories::keep_play(self, &name, overwrite)?))
            }
            Request::RunTests {} => Reply::Tests(stories::run(self)?),
            Request::OpenTest { name } => {
                let play = stories::open(self, &name)?;
                self.begin(play)
            }
            Request::UpdateTest { name } => Reply::Text(Some(stories::update(self, &name)?)),
            Request::DeleteTest { name } => {
                stories::delete(self, &name).map(|()| Reply::Text(None))?
            }
            Request::Replay { text } => {
                self.begin(OpenTest::new(None, &text)?.follow(self.edition()?.clone())?)
            }
            Request::Status {} => {
                self.catch_up();
                Reply::Status(self.status())
            }
            _ => {
                return Err(ApiError::refused(
                    "That request is not for the desk. This is a bug in fatima.",
                ));
            }
        })
    }

    fn begin(&mut self, play: Play) -> Reply {
        Reply::Play(Some(self.play.insert(play).show(0)))
    }

    /// The play, in the latest version of the story that had no errors.
    pub(crate) fn current_play(&mut self) -> Result<&mut Play> {
        let play = self.play.as_mut().ok_or_else(no_play)?;
        if let Some(edition) =
            self.review.edition.as_ref().filter(|latest| !Arc::ptr_eq(latest, &play.edition))
        {
            *play = play.again_in(edition.clone())?;
        }
        Ok(play)
    }

    fn step(
        &mut self,
        step: Step,
        version: Option<u64>,
        known: usize,
        listener: &Listener,
    ) -> Result<Reply> {
        let play = self.current_play()?;
        let is_known = version == Some(play.version);
        if !matches!(step, Step::Look) {
            play.check_version(version.unwrap_or_default())?;
        }
        match step {
            Step::Look => {
                return Ok(Reply::Play(Some(play.show(if is_known { known } else { 0 }))));
            }
            Step::Direct(text) => {
                let unknown =
                    || ApiError::refused("A direction begins with `event`, `tell` or `wait`.");
                let direction = Direction::read(&text).ok_or_else(unknown)??;
                play.step(|play| play.make(Move::Direction(direction)))
            }
            Step::Choose(at) => play.step(|play| play.choose(at)),
            Step::GoOn => play.step(Play::go_on),
            Step::Say(sentence) => play.step(|play| play.say(&sentence, listener)),
            Step::Back(to) => play.step(|play| play.go_back(to)),
        }?;
        Ok(Reply::Play(Some(play.show(known))))
    }

    fn variables(&self, mut rule: AppraisalRule, emotion: &str) -> Result<Variables> {
        let Main::Forms(document) = &self.work.main else {
            return Err(ApiError::refused("In a script, write `feel` and the emotion."));
        };
        let kind: EmotionType = emotion.parse()?;
        rule.variables = variables_for(document, &rule, kind);
        let felt = forecast(document, &rule).into_iter();
        let strongest =
            felt.max_by(|a, b| a.intensity.unwrap_or(0.0).total_cmp(&b.intensity.unwrap_or(0.0)));
        let caveat = strongest.filter(|other| other.kind != kind).and_then(|other| {
            let needed = match kind {
                EmotionType::Relief => "seemed unlikely, with a likelihood under 0.5",
                EmotionType::Disappointment => "seemed likely, with a likelihood over 0.5",
                _ => return None,
            };
            Some(format!(
                "As things stand, this causes mostly {}. {kind} needs a goal that {needed}. Give a character one under Cast, and name it in this rule.",
                other.kind
            ))
        });
        Ok(Variables { variables: rule.variables, caveat })
    }
}

fn no_play() -> ApiError {
    ApiError::new(Code::Behind, "No story is being played. Press Restart.")
}
