//! Looking into a character at one moment of a play. Everything here works on a copy.

use fatima::analysis::{RulePlaces, why_not};
use fatima::decision_making::{RowReport, Standing};
use fatima::formats::graph::memory_svg;
use fatima::knowledge_base::Place;
use fatima::rpc::Explanation;
use fatima::{Name, Story};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::fault::{Fault, Outcome};
use crate::play::Play;

/// The rows of a rule or a query that are sent to the page.
const MOST_ROWS: usize = 200;

#[derive(Debug, Deserialize)]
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

pub(crate) fn answer(play: &Play, frame: usize, who: &str, question: Question) -> Outcome {
    let (mut story, who) = (play.story_at(frame)?.0, who.parse::<Name>()?);
    match question {
        Question::State {} => {
            let mut state = ask(&mut story, &who, json!({ "op": "state" }))?;
            state["memories"] =
                ask(&mut story, &who, json!({ "op": "memories" }))?["memories"].take();
            Ok(state)
        }
        Question::Query { text } if !text.contains(['=', '<', '>']) => {
            ask(&mut story, &who, json!({ "op": "ask", "belief": text }))
        }
        Question::Query { text } => {
            let conditions: Value = text.split(';').filter(|it| !it.trim().is_empty()).collect();
            let mut reply =
                ask(&mut story, &who, json!({ "op": "query", "conditions": conditions }))?;
            reply["count"] = reply["solutions"].as_array().map(Vec::len).into();
            reply["solutions"].as_array_mut().into_iter().for_each(|rows| rows.truncate(MOST_ROWS));
            Ok(reply)
        }
        Question::MemoryGraph {} => {
            let memory = story.scenario().character(&who)?.emotional_memory();
            Ok(memory.map(|memory| memory_svg(memory.graph())).into())
        }
        Question::Reasons {} => {
            let (explanation, is_past) = explanation(play, frame, &story, &who)?;
            let now = story.scenario().character(&who)?.explain(None).map_err(Fault::refused)?;
            let places = RulePlaces::of(story.scenario(), &who);
            let rules = explanation.rules.iter().map(|report| {
                json!({
                    "label": report.label,
                    "place": places.decisions.get(report.rule).map(Place::as_str),
                    "failure": report.failure.as_ref().map(ToString::to_string),
                    "condition": report.failure.as_ref().map(|it| it.position),
                    "rows": report.rows.iter().take(MOST_ROWS).map(row).collect::<Value>(),
                })
            });
            Ok(json!({
                "past": is_past,
                "plans": explanation.faculties.iter().find(|it| it.0 == "plans").map(|it| &it.1),
                "busy": explanation.busy.map(|busy| busy.action.to_string()),
                "rules": rules.collect::<Value>(),
                "emotions": now.emotions.iter().map(ToString::to_string).collect::<Value>(),
            }))
        }
        Question::WhyNot { place } => {
            let place = place.split('/').skip(1).fold(Place::default(), |at, step| at.at(step));
            let explanation = explanation(play, frame, &story, &who)?.0;
            let reasons = why_not(story.scenario(), &who, &explanation, &place)?.into_iter();
            let shown = reasons.map(|it| {
                json!({ "place": it.place.as_str(), "obstacle": it.is_obstacle, "text": it.text })
            });
            Ok(shown.collect())
        }
    }
}

fn row(row: &RowReport) -> Value {
    let text = match (&row.decision, &row.standing) {
        (Some(own), Standing::Best) => own.to_string(),
        (Some(own), _) => format!("outranked: {own}"),
        _ => row.to_string(),
    };
    json!({ "best": row.standing == Standing::Best, "text": text, "detail": row.to_string() })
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
fn ask(story: &mut Story, who: &Name, mut request: Value) -> Outcome {
    request["who"] = who.to_string().into();
    let reply = story.scenario_mut().handle(&request.to_string().parse()?)?;
    Ok(serde_json::to_value(reply)?)
}
