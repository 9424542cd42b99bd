//! Looking into a character at one moment of a play. Everything here works on a copy.

use fatima::analysis::{RulePlaces, why_not};
use fatima::decision_making::{RowReport, Standing};
use fatima::formats::graph::memory_svg;
use fatima::knowledge_base::Place;
use fatima::rpc::Explanation;
use fatima::scenario::protocol::{self, Bindings, Body, CharacterState, Memory};
use fatima::{Conditions, Name, Story};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::fault::{Fault, Outcome};
use crate::play::Play;
use crate::reply::Reply;

/// The rows of a rule or a query that are sent to the page.
const MOST_ROWS: usize = 200;

/// What the page can ask about a character.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(tag = "about", rename_all = "snake_case", deny_unknown_fields)]
pub(crate) enum Question {
    State {},
    Reasons {},
    MemoryGraph {},
    /// A belief to ask for, or conditions with `;` between them.
    Query {
        text: String,
    },
    WhyNot {
        place: String,
    },
}

/// How a character stands, and what it remembers.
#[derive(Debug, Serialize, JsonSchema)]
pub(crate) struct Mind {
    #[serde(flatten)]
    state: Box<CharacterState>,
    /// Oldest first.
    memories: Vec<Memory>,
}

/// The value of a belief, or the ways in which conditions hold.
#[derive(Debug, Serialize, JsonSchema)]
#[serde(untagged)]
pub(crate) enum QueryResult {
    Value(protocol::Answer),
    Solutions {
        /// The first of them.
        solutions: Vec<Bindings>,
        /// How many there are in all.
        count: usize,
    },
}

/// Why a character decided as it did, and feels as it does.
#[derive(Debug, Serialize, JsonSchema)]
pub(crate) struct Explained {
    /// Whether `rules` is about an earlier turn, and not about how things stand.
    past: bool,
    /// How its plans stood, in lines of text.
    plans: Option<String>,
    /// The action that it was in the middle of.
    busy: Option<String>,
    rules: Vec<RuleVerdict>,
    /// Where each of its present emotions came from.
    emotions: Vec<String>,
}

/// What one decision rule gave.
#[derive(Debug, Serialize, JsonSchema)]
struct RuleVerdict {
    label: String,
    /// A JSON pointer to the rule.
    place: Option<String>,
    /// Why it gave nothing.
    failure: Option<String>,
    /// The position of the condition that failed.
    condition: Option<usize>,
    rows: Vec<RowVerdict>,
}

/// One way in which a decision rule held.
#[derive(Debug, Serialize, JsonSchema)]
struct RowVerdict {
    /// Whether nothing outranks it.
    best: bool,
    text: String,
    detail: String,
}

/// One part of the answer to "why not?".
#[derive(Debug, Serialize, JsonSchema)]
pub(crate) struct Reason {
    /// A JSON pointer to what it is about.
    place: String,
    /// Whether it stands in the way.
    obstacle: bool,
    text: String,
}

pub(crate) fn answer(play: &Play, frame: usize, who: &str, question: Question) -> Outcome<Reply> {
    let mut story = play.story_at(frame)?.0;
    let who: Name = who.parse()?;
    Ok(match question {
        Question::State {} => Reply::Mind(mind(&mut story, who)?),
        Question::Query { text } => Reply::Query(query(&mut story, who, &text)?),
        Question::MemoryGraph {} => {
            let memory = story.scenario().character(&who)?.emotional_memory();
            Reply::MemoryGraph(memory.map(|memory| memory_svg(memory.graph())))
        }
        Question::Reasons {} => Reply::Explained(explained(play, frame, &story, &who)?),
        Question::WhyNot { place } => {
            let place = place.split('/').skip(1).fold(Place::default(), |at, step| at.at(step));
            let explanation = explanation(play, frame, &story, &who)?.0;
            let reasons = why_not(story.scenario(), &who, &explanation, &place)?;
            let shown = reasons.into_iter().map(|reason| Reason {
                place: reason.place.as_str().to_owned(),
                obstacle: reason.is_obstacle,
                text: reason.text,
            });
            Reply::WhyNot(shown.collect())
        }
    })
}

fn mind(story: &mut Story, who: Name) -> Outcome<Mind> {
    let state = ask(story, protocol::State::new(who.clone()))?;
    let remembered = ask(story, protocol::Memories::new(who))?;
    match (state, remembered) {
        (Body::State(state), Body::Memories(remembered)) => {
            Ok(Mind { state, memories: remembered.memories })
        }
        _ => Err(unexpected_reply()),
    }
}

fn query(story: &mut Story, who: Name, text: &str) -> Outcome<QueryResult> {
    let reply = if text.contains(['=', '<', '>']) {
        let mut conditions = Conditions::default();
        for condition in text.split(';').filter(|part| !part.trim().is_empty()) {
            conditions.push(condition.parse()?)?;
        }
        ask(story, protocol::Query::new(who, conditions))?
    } else {
        ask(story, protocol::Ask::new(who, text.parse()?))?
    };
    match reply {
        Body::Value(answer) => Ok(QueryResult::Value(answer)),
        Body::Solutions(protocol::Solutions { mut solutions, .. }) => {
            let count = solutions.len();
            solutions.truncate(MOST_ROWS);
            Ok(QueryResult::Solutions { solutions, count })
        }
        _ => Err(unexpected_reply()),
    }
}

fn explained(play: &Play, frame: usize, story: &Story, who: &Name) -> Outcome<Explained> {
    let (explanation, past) = explanation(play, frame, story, who)?;
    let now = story.scenario().character(who)?.explain(None).map_err(Fault::refused)?;
    let places = RulePlaces::of(story.scenario(), who);
    let rules = explanation.rules.iter().map(|report| RuleVerdict {
        label: report.label.clone(),
        place: places.decisions.get(report.rule).map(|place| place.as_str().to_owned()),
        failure: report.failure.as_ref().map(ToString::to_string),
        condition: report.failure.as_ref().map(|failure| failure.position),
        rows: report.rows.iter().take(MOST_ROWS).map(row).collect(),
    });
    let plans = explanation.faculties.iter().find(|(name, _)| *name == "plans");
    Ok(Explained {
        past,
        plans: plans.map(|(_, text)| text.clone()),
        busy: explanation.busy.as_ref().map(|busy| busy.action.to_string()),
        rules: rules.collect(),
        emotions: now.emotions.iter().map(ToString::to_string).collect(),
    })
}

fn row(row: &RowReport) -> RowVerdict {
    let text = match (&row.decision, &row.standing) {
        (Some(own), Standing::Best) => own.to_string(),
        (Some(own), _) => format!("outranked: {own}"),
        _ => row.to_string(),
    };
    RowVerdict { best: row.standing == Standing::Best, text, detail: row.to_string() }
}

/// Its reasons, and whether they are those of an earlier turn. The player's are those for the
/// choices on offer.
fn explanation(
    play: &Play,
    frame: usize,
    story: &Story,
    who: &Name,
) -> Outcome<(Explanation, bool)> {
    if story.player() == Some(who) && play.frames[frame].chosen.is_some() {
        return Ok((explanation(play, frame - 1, &play.story_at(frame - 1)?.0, who)?.0, true));
    }
    Ok(match play.reasons_at(frame, who).filter(|_| story.player() != Some(who)) {
        Some(past) => (past, true),
        None => (story.scenario().character(who)?.explain(None).map_err(Fault::refused)?, false),
    })
}

/// Asks through the session protocol, so that the page sees what a game would.
fn ask(story: &mut Story, request: impl Into<protocol::Request>) -> Outcome<Body> {
    Ok(story.scenario_mut().handle(&request.into())?.into_body())
}

fn unexpected_reply() -> Fault {
    Fault::refused("The engine answered another question. This is a bug in fatima.")
}
