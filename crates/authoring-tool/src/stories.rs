//! Keeping a play as a story test, and running those that are kept.

use std::path::PathBuf;

use fatima::Scenario;
use fatima::analysis::{Recorder, StoryTest};
use fatima::formats::{decode, read_bytes};
use fatima::scenario::{Choice, Next};
use schemars::JsonSchema;
use serde::Serialize;

use crate::desk::{Desk, write};
use crate::fault::{Fault, Outcome};
use crate::play::Play;

/// A story test that has just been written.
#[derive(Debug, Serialize, JsonSchema)]
pub(crate) struct KeptTest {
    file: String,
    /// Whether the choices were played again, because the rules were edited during the play.
    replayed: bool,
}

/// How one story test went.
#[derive(Debug, Serialize, JsonSchema)]
pub(crate) struct TestResult {
    file: String,
    /// What went wrong, unless it passed.
    failure: Option<String>,
}

/// Where `fatima test` looks, unless that is outside the tool's folder.
fn folder(desk: &Desk) -> Outcome<PathBuf> {
    let beside = desk.files.iter().map(|path| path.with_extension("stories"));
    let beside = beside.min_by_key(|folder| !folder.is_dir());
    let beside = beside
        .ok_or_else(|| Fault::refused("Save the scenario first: its tests are kept beside it."))?;
    let inside = desk.folder.inside(desk.folder.name(&beside));
    inside.or_else(|_| desk.folder.inside(beside.file_name().unwrap_or_default()))
}

/// Plays the same choices again from the start, since a test cannot change its rules midway.
fn record(play: &Play, scenario: &Scenario) -> Outcome<String> {
    let mut story = play.set_up.story(scenario)?;
    if let Some(last) = play.frames.last().filter(|_| story.player().is_none()) {
        story = story.limited_to(last.story.rounds());
    }
    let mut recorder = Recorder::new(&story);
    let mut wanted = play.frames.iter().filter_map(|frame| frame.chosen.as_ref());
    loop {
        let (happened, next) = story.advance()?;
        recorder.advanced(&story, &happened, &next);
        let choices = match next {
            Next::Continue => continue,
            Next::Choose(choices) => choices,
            Next::End(_) => Vec::new(),
        };
        let Some(old) = wanted.next() else { return Ok(recorder.text().to_owned()) };
        let alike =
            choices.iter().filter(|it| (&it.action, &it.target) == (&old.action, &old.target));
        let distance = |it: &&Choice| (it.utterance != old.utterance, it.line != old.line);
        let choice = alike.min_by_key(distance).ok_or_else(|| {
            let words = old.utterance.as_deref().map_or(old.action.to_string(), str::to_owned);
            Fault::refused(format_args!(
                "Played from the start under the edited rules, “{words}” is not offered. Restart, and play it again."
            ))
        })?;
        recorder.chose(choice, &choices, &story.choose(choice)?);
    }
}

pub(crate) fn keep(desk: &Desk, play: &Play, name: &str) -> Outcome<KeptTest> {
    let name = name.trim().trim_end_matches(".story");
    if name.is_empty() || name.contains(['/', '\\']) {
        return Err(Fault::refused("Give the test a name, without slashes."));
    }
    let shown = desk.folder.name(&folder(desk)?.join(format!("{name}.story")));
    let path = desk.folder.inside(&shown)?;
    if path.exists() {
        return Err(Fault::refused(format_args!("{shown} already exists. Give another name.")));
    }
    write(&path, record(play, desk.scenario()?)?)?;
    Ok(KeptTest { file: shown, replayed: play.is_edited })
}

/// Runs each test against the document as it stands, saved or not.
pub(crate) fn run(desk: &Desk) -> Outcome<Vec<TestResult>> {
    let scenario = desk.scenario()?;
    let entries = folder(desk).into_iter().flat_map(|it| it.read_dir()).flatten().flatten();
    let mut paths: Vec<PathBuf> = entries.map(|entry| entry.path()).collect();
    paths.retain(|path| path.extension().is_some_and(|end| end.eq_ignore_ascii_case("story")));
    paths.sort();
    let results = paths.iter().map(|path| {
        let name = desk.folder.name(path);
        let bytes =
            desk.folder.inside(&name).and_then(|it| read_bytes(&it).map_err(Fault::refused));
        let failure = bytes.and_then(|bytes| {
            let problems = StoryTest::parse(&name, &decode(&bytes).0)?.run(scenario);
            if problems.is_empty() { Ok(()) } else { Err(problems.into()) }
        });
        TestResult { file: name, failure: failure.err().map(|fault| fault.message) }
    });
    Ok(results.collect())
}
