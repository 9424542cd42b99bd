//! Everything that the page can ask, and the one place that answers it.

use std::sync::{Arc, MutexGuard, PoisonError};

use fatima::analysis::{Explorer, Model, variables_for};
use fatima::formats::document::AppraisalRule;
use fatima::formats::graph::Graph;
use fatima::formats::{Document, sheet};
use fatima::{EmotionType, Loader, Scenario};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::desk::{Desk, draft_path};
use crate::fault::{Fault, Outcome};
use crate::inspect::{self, Question};
use crate::play::{Play, SetUp};
use crate::reply::{Exploration, FoundScenario, ImportedSheet, Reply};
use crate::{Tool, review, stories};

/// The most plays that the page may ask `explore` for.
const MOST_PLAYS: u64 = 100_000;

/// `id` and `revision` are those of the status that the page last saw.
#[derive(Debug, Deserialize)]
#[serde(tag = "op", rename_all = "snake_case", deny_unknown_fields)]
enum Request {
    Reference {},
    Everything {},
    Status {},
    Edit {
        id: String,
        revision: String,
        document: Box<Document>,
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
    },
    Variables {
        rule: AppraisalRule,
        emotion: String,
    },
    Start {
        set_up: SetUp,
    },
    /// `known` is how many frames the page has.
    Play {
        step: Step,
        known: usize,
    },
    Inspect {
        frame: usize,
        who: String,
        question: Question,
    },
    KeepTest {
        name: String,
    },
    RunTests {},
    Explore {
        player: Option<String>,
        model: Chooser,
        plays: Option<u64>,
    },
}

/// What to do next in a play.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(rename = "PlayStep")]
pub(crate) enum Step {
    Look,
    GoOn,
    Choose(usize),
    Back(Option<usize>),
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Chooser {
    Random,
    Greedy,
    /// By the decision rules of the set at this position.
    Rules(usize),
}

impl Tool {
    fn desk(&self) -> MutexGuard<'_, Desk> {
        // A panic in one request must not lock the author out of saving.
        self.desk.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn answer(&self, request: &[u8]) -> Outcome<Reply> {
        let (request, mut desk) = (serde_json::from_slice(request)?, self.desk());
        match request {
            Request::Reference {} => review::reference().map(Reply::Reference),
            Request::Everything {} => Ok(Reply::Everything(desk.everything())),
            Request::Status {} => Ok(Reply::Status(desk.status())),
            Request::Edit { id, revision, document } => {
                desk.expect(&id, &revision)?;
                desk.edit(*document).map(Reply::Edited)
            }
            Request::Save { id, revision, name, overwrite } => {
                desk.expect(&id, &revision)?;
                desk.save(name.as_deref(), overwrite).map(Reply::Status)
            }
            Request::Revert { id, revision } => {
                desk.expect(&id, &revision)?;
                desk.revert().map(Reply::Everything)
            }
            Request::Scenarios {} => {
                let folder = desk.folder.clone();
                drop(desk);
                let found = folder.scenarios().into_iter().map(|(files, kind)| FoundScenario {
                    files: files.iter().map(|path| folder.name(path)).collect(),
                    kind,
                    unsaved: draft_path(&folder, &files).exists(),
                });
                Ok(Reply::Scenarios(found.collect()))
            }
            Request::Open { files } => {
                let files = files.iter().map(|name| desk.folder.inside(name));
                *desk = Desk::open(desk.folder.clone(), files.collect::<Outcome<_>>()?)?;
                Ok(Reply::Everything(desk.everything()))
            }
            Request::Variables { rule, emotion } => {
                let kind = EmotionType::from_name(&emotion.parse()?);
                let kind = kind.ok_or_else(|| Fault::refused("That is not an emotion."))?;
                Ok(Reply::Variables(variables_for(&desk.document, &rule, kind)))
            }
            Request::Start { set_up } => {
                let rules = translated(&desk, &set_up)?;
                let play = Play::start(set_up, desk.scenario()?.clone(), rules)?;
                Ok(Reply::Play(Some(desk.play.insert(play).show(0))))
            }
            Request::Play { step: Step::Look, .. } if desk.play.is_none() => Ok(Reply::Play(None)),
            Request::Play { step, known } => {
                let play = up_to_date(&mut desk)?;
                if !matches!(step, Step::Look) {
                    play.clear_notes();
                }
                match step {
                    Step::Look => {}
                    Step::GoOn => play.go_on(),
                    Step::Choose(at) => play.choose(at)?,
                    Step::Back(to) => play.go_back(to),
                }
                Ok(Reply::Play(Some(play.show(known))))
            }
            Request::Inspect { frame, who, question } => {
                inspect::answer(up_to_date(&mut desk)?, frame, &who, question)
            }
            Request::KeepTest { name } => {
                up_to_date(&mut desk)?;
                let play = desk.play.as_ref().ok_or_else(no_play)?;
                stories::keep(&desk, play, &name).map(Reply::KeptTest)
            }
            Request::RunTests {} => stories::run(&desk).map(Reply::Tests),
            Request::Explore { player, model, plays } => {
                let scenario = desk.scenario()?.clone();
                // This can take a while, and editing goes on meanwhile.
                drop(desk);
                explore(&scenario, player, &model, plays).map(Reply::Exploration)
            }
        }
    }

    /// The dialogue as a file of the kind that `extension` names.
    pub(crate) fn export(&self, extension: &str) -> Outcome<Vec<u8>> {
        let desk = self.desk();
        Ok(match extension {
            "xlsx" => sheet::to_xlsx(&desk.document.dialogue)?,
            "csv" => sheet::to_csv(&desk.document.dialogue),
            "svg" => Graph::new(&desk.scenario()?.outline()).to_svg().into(),
            _ => return Err(Fault::refused("The dialogue can be exported as xlsx, csv or svg.")),
        })
    }

    /// The lines of a sheet. The page puts them in the document, as an edit that can be undone.
    pub(crate) fn import(&self, name: &str, bytes: &[u8]) -> Outcome<ImportedSheet> {
        let imported = sheet::read(name, bytes, &self.desk().document.dialogue)?;
        if imported.lines.is_empty() {
            return Err(Fault::refused(format_args!(
                "{name} has no lines, so nothing was changed."
            )));
        }
        let warnings = imported.warnings.iter().map(|it| it.diagnostic.message.clone()).collect();
        Ok(ImportedSheet { lines: imported.into_marked_lines(), warnings })
    }
}

fn no_play() -> Fault {
    Fault::refused("No story is being played. Press Restart.")
}

fn translated(desk: &Desk, set_up: &SetUp) -> Outcome<Arc<Scenario>> {
    let original = desk.scenario()?;
    Ok(match &set_up.language {
        None => original.clone(),
        Some(language) => {
            Loader::new().language(language).build(desk.document.clone())?.scenario.into()
        }
    })
}

/// The play, under the latest rules that had no errors.
fn up_to_date(desk: &mut Desk) -> Outcome<&mut Play> {
    let play = desk.play.as_ref().ok_or_else(no_play)?;
    let edit = match desk.review.scenario.clone().filter(|source| play.is_behind(source)) {
        Some(source) => Some((source, translated(desk, &play.set_up)?)),
        None => None,
    };
    let play = desk.play.as_mut().ok_or_else(no_play)?;
    edit.into_iter().for_each(|(source, rules)| play.adopt(source, rules));
    Ok(play)
}

fn explore(
    scenario: &Scenario,
    player: Option<String>,
    model: &Chooser,
    plays: Option<u64>,
) -> Outcome<Exploration> {
    let mut explorer = Explorer::new(scenario).model(match *model {
        Chooser::Random => Model::Random,
        Chooser::Greedy => Model::Greedy,
        Chooser::Rules(set) => Model::Character(scenario.rules_of(&[set])),
    });
    if let Some(player) = player {
        explorer = explorer.played_as(player.as_str())?;
    }
    match plays {
        Some(plays @ ..=MOST_PLAYS) => explorer = explorer.plays(plays),
        Some(_) => return Err(Fault::refused(format_args!("Ask for at most {MOST_PLAYS} plays."))),
        None => {}
    }
    let report = explorer.run(|_, _| {})?;
    let ending_texts = report.endings.iter().map(ToString::to_string).collect();
    Ok(Exploration { report: Box::new(report), ending_texts })
}
