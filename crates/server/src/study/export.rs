//! A study's log as a table, with a row for each character in each turn.

use fatima_emotional_appraisal::EmotionType;
use fatima_wfn::Name;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::Plan;
use super::record::{Inside, Move, Record};
use crate::clock;
use crate::store::Participant;

/// The columns before those of the emotions and the beliefs.
const COLUMNS: [&str; 21] = [
    "participant",
    "label",
    "condition",
    "joined",
    "finished",
    "score",
    "code",
    "turn",
    "time",
    "tick",
    "request",
    "choice",
    "choice_id",
    "choice_text",
    "typed",
    "understood",
    "narration",
    "character",
    "said",
    "did",
    "mood",
];

#[derive(Clone, Copy, Default, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[schemars(rename = "LogFormat")]
pub(crate) enum Format {
    #[default]
    Csv,
    Jsonl,
}

/// A participant, as the owner of the study sees them.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Participant")]
pub(crate) struct Person {
    /// From 1, in the order of joining. It is also the seed of their session.
    number: u64,
    session: String,
    label: Option<String>,
    condition: Option<String>,
    joined: String,
    turns: u64,
    /// When their story ended, if it has.
    finished: Option<String>,
    pub(crate) score: Value,
    code: Option<String>,
}

impl From<Participant> for Person {
    fn from(one: Participant) -> Person {
        Person {
            number: one.number,
            session: one.session,
            label: one.label,
            condition: one.condition,
            joined: clock::printed(one.joined),
            turns: one.turns,
            finished: one.finished.map(clock::printed),
            score: typed(one.score.as_deref()),
            code: one.code,
        }
    }
}

/// The value of a belief, from its printed form. A number is a number, and a text loses its quotes.
fn typed(printed: Option<&str>) -> Value {
    let Some(printed) = printed else { return Value::Null };
    if let Ok(number) = printed.parse() {
        return Value::Number(number);
    }
    let name = printed.parse::<Name>().ok();
    name.as_ref().and_then(Name::as_text).unwrap_or(printed).into()
}

pub(crate) struct Table {
    format: Format,
    columns: Vec<String>,
}

impl Table {
    pub(crate) fn new(format: Format, plan: &Plan) -> Table {
        let emotions = EmotionType::ALL.iter().map(EmotionType::to_string);
        let beliefs = plan.beliefs.iter().map(|belief| format!("belief:{belief}"));
        let columns = COLUMNS.map(str::to_owned).into_iter().chain(emotions).chain(beliefs);
        Table { format, columns: columns.collect() }
    }

    /// Its media type, and the extension of its file.
    pub(crate) fn kind(&self) -> (&'static str, &'static str) {
        match self.format {
            Format::Csv => ("text/csv; charset=utf-8", "csv"),
            Format::Jsonl => ("application/x-ndjson", "jsonl"),
        }
    }

    /// What comes before the rows. Without the byte-order mark, Excel misreads accents.
    pub(crate) fn head(&self) -> Vec<u8> {
        match self.format {
            Format::Csv => ["\u{feff}".as_bytes(), &csv_line(&self.columns)].concat(),
            Format::Jsonl => Vec::new(),
        }
    }

    pub(crate) fn rows(&self, person: &Person, turns: &[Record]) -> Vec<u8> {
        let mut text = Vec::new();
        for record in turns {
            for inside in &record.characters {
                let cells = cells(person, record, inside);
                text.extend(match self.format {
                    Format::Csv => csv_line(&Vec::from_iter(cells.iter().map(csv_cell))),
                    Format::Jsonl => {
                        let row: Map<_, _> = self.columns.iter().cloned().zip(cells).collect();
                        format!("{}\n", Value::Object(row)).into_bytes()
                    }
                });
            }
        }
        text
    }
}

/// One row, in the order of the columns.
fn cells(person: &Person, record: &Record, inside: &Inside) -> Vec<Value> {
    let made = record.made.as_ref();
    let deeds = || made.iter().flat_map(|made| &made.seen.deeds);
    let own = || deeds().filter(|deed| deed.who == inside.name).map(|deed| &deed.action);
    let is_choice = |made: &Move| made.request == "choose" || made.understood == Some(true);
    let chosen = deeds().next().filter(|_| made.is_some_and(is_choice)).map(|deed| &deed.action);
    let narration = made.iter().flat_map(|made| &made.seen.narration);
    let fixed: [Value; COLUMNS.len()] = [
        json!(person.number),
        json!(person.label),
        json!(person.condition),
        json!(person.joined),
        json!(person.finished),
        json!(person.score),
        json!(person.code),
        json!(record.turn),
        json!(clock::printed(record.time)),
        json!(record.tick),
        json!(made.map(|made| &made.request)),
        json!(made.and_then(|made| made.choice)),
        json!(chosen.and_then(|chosen| chosen.id.as_ref())),
        json!(chosen.map(|chosen| chosen.words())),
        json!(made.and_then(|made| made.typed.as_ref())),
        json!(made.and_then(|made| made.understood)),
        lines(narration.map(|words| &*words.text)),
        json!(inside.name),
        lines(own().filter_map(|it| it.utterance.as_deref())),
        lines(own().filter(|it| it.utterance.is_none()).map(|it| &*it.action)),
        json!(inside.mood),
    ];
    let felt = |kind: &EmotionType| json!(inside.emotions.get(&kind.to_string()).unwrap_or(&0.0));
    let beliefs = inside.beliefs.iter().map(|value| typed(value.as_deref()));
    fixed.into_iter().chain(EmotionType::ALL.iter().map(felt)).chain(beliefs).collect()
}

fn lines<'t>(texts: impl Iterator<Item = &'t str>) -> Value {
    let texts: Vec<&str> = texts.collect();
    if texts.is_empty() { Value::Null } else { texts.join("\n").into() }
}

/// A text that a spreadsheet would run gets a `'` before it. So does one that only looks as if it had.
fn csv_cell(value: &Value) -> String {
    let is_padding = |sign: char| sign == '\'' || sign.is_whitespace();
    match value {
        Value::Null => String::new(),
        Value::String(text)
            if text.trim_start_matches(is_padding).starts_with(['=', '+', '-', '@']) =>
        {
            format!("'{text}")
        }
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}

/// Every text is quoted, so that a spreadsheet which splits at `;` or a tab finds no cell within one.
fn csv_line(cells: &[String]) -> Vec<u8> {
    let style = csv::QuoteStyle::NonNumeric;
    let mut writer = csv::WriterBuilder::new().quote_style(style).from_writer(Vec::new());
    // Writing to memory cannot fail.
    let _ = writer.write_record(cells);
    writer.into_inner().unwrap_or_default()
}
