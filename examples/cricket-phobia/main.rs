//! The case study of the emotional memory thesis: a boy's fear of crickets under four treatments.
//!
//! `bob.json` is an ordinary scenario, and `study.json` the schedule. `docs/emotional-memory.md` says
//! which figures were fitted. They have no clinical validity.

mod by_hand;
mod patient;
mod report;
mod study;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Parser;
use fatima::formats::{decode, graph, read_bytes, write_atomically};
use patient::{Patient, Session};
use serde_json::Value;
use study::Study;

const BOB: &str = include_str!("bob.json");

type Outcome<T> = Result<T, Box<dyn std::error::Error>>;

/// Treats a fear of crickets by graduated exposure.
#[derive(Parser)]
struct Arguments {
    /// Choose each session yourself.
    #[arg(long)]
    play: bool,
    /// A schedule like examples/cricket-phobia/study.json, which is the default.
    #[arg(long, value_name = "FILE")]
    data: Option<PathBuf>,
    /// A scenario like examples/cricket-phobia/bob.json, which is the default.
    #[arg(long, value_name = "FILE")]
    scenario: Option<PathBuf>,
    /// Where the log, the chart and the patient's graph go.
    #[arg(long, value_name = "FOLDER", default_value = "target/cricket-phobia")]
    out: PathBuf,
    /// Seeds the mutation of memories.
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

/// One treatment, from start to end.
struct Course {
    label: String,
    untreated: Patient,
    sessions: Vec<Session>,
    patient: Patient,
}

impl Course {
    fn all(study: &Study, scenario: &Value, seed: u64) -> Outcome<Vec<Course>> {
        let each = study.treatments.iter().map(|treatment| {
            let untreated = Patient::new(study, scenario, treatment.false_belief, seed)?;
            let mut patient = untreated.clone();
            let sessions = patient.undergo(study, treatment)?;
            Ok(Course { label: treatment.label.clone(), untreated, sessions, patient })
        });
        each.collect()
    }

    /// The first session after which the attitude is 0 or more.
    fn cured(&self) -> Option<usize> {
        self.sessions.iter().position(|session| session.attitude >= 0.0)
    }
}

/// Parses a file or, if none is given, the text that is built in.
fn read<T>(path: Option<&Path>, built_in: &str, parse: fn(&str) -> Outcome<T>) -> Outcome<T> {
    let Some(path) = path else { return parse(built_in) };
    let parsed = read_bytes(path).map_err(Into::into).and_then(|bytes| parse(&decode(&bytes).0));
    parsed.map_err(|error| format!("{}: {error}", path.display()).into())
}

fn run(Arguments { play, data, scenario, out, seed }: Arguments) -> Outcome<()> {
    let study = read(data.as_deref(), Study::THESIS, Study::read)?;
    let scenario: Value = read(scenario.as_deref(), BOB, |json| Ok(serde_json::from_str(json)?))?;
    let mut files: Vec<(&str, Vec<u8>)> = Vec::new();
    let patient = if play {
        let mut patient = Patient::new(&study, &scenario, true, seed)?;
        by_hand::play(&study, &mut patient, std::io::stdin().lock(), std::io::stdout())?;
        patient
    } else {
        let mut courses = Course::all(&study, &scenario, seed)?;
        println!("{}", report::table(&study, &courses));
        println!("{}", report::side_effects(&courses[0]));
        files.push(("log.csv", report::csv(&study, &courses)?));
        files.push(("chart.svg", report::chart(&study, &courses)?.into()));
        courses.swap_remove(0).patient
    };
    files.push(("graph.svg", graph::memory_svg(patient.memory()?.graph()).into()));
    files.push(("graph.dot", patient.memory()?.graph().to_dot().into()));
    std::fs::create_dir_all(&out)?;
    for (name, contents) in files {
        write_atomically(&out.join(name), contents)?;
        println!("Wrote {}", out.join(name).display());
    }
    Ok(())
}

fn main() -> ExitCode {
    let result = run(Arguments::parse()).inspect_err(|error| eprintln!("error: {error}"));
    if result.is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
