//! A scenario that is being played.

use std::path::PathBuf;
use std::sync::Arc;

use fatima::analysis::{Explorer, Model, check};
use fatima::formats::{Loaded, document};
use fatima::scenario::{Choice, Error, Happening, Next};
use fatima::{Loader, Name, Scenario, Story};
use pyo3::prelude::*;
use serde_json::{Value, json};

use crate::functions::{self, Function, Raised};
use crate::refused;

#[pyclass(module = "fatima._native")]
#[derive(Clone)]
pub(crate) struct Session {
    /// As it was opened.
    loaded: Arc<Loaded>,
    story: Story,
    raised: Raised,
}

#[derive(FromPyObject)]
enum Source {
    Text(String),
    Paths(Vec<PathBuf>),
}

#[pymethods]
impl Session {
    #[new]
    fn new(
        source: Source,
        seed: u64,
        semantics: Option<&str>,
        language: Option<&str>,
        functions: Vec<Function>,
    ) -> PyResult<Session> {
        let raised = Raised::default();
        let loader = Loader::new().seed(seed).registry(functions::registry(functions, &raised)?);
        let semantics = serde_json::from_value::<Option<document::Semantics>>(json!(semantics));
        let loader =
            semantics.map_err(refused)?.map(Into::into).into_iter().fold(loader, Loader::semantics);
        let loader = language.into_iter().fold(loader, Loader::language);
        let loaded = match source {
            Source::Text(text) => loader.read([("scenario.json", text)]),
            Source::Paths(paths) => loader.open(paths),
        };
        let loaded = Arc::new(loaded.map_err(refused)?);
        Ok(Session { story: Story::new(loaded.scenario.clone()), loaded, raised })
    }

    fn copy(&self) -> Session {
        self.clone()
    }

    fn document(&self) -> String {
        self.loaded.document.to_json()
    }

    fn warnings(&self) -> String {
        self.loaded.warnings.to_string()
    }

    fn check(&self) -> String {
        let found = self.loaded.locate(check(&self.loaded.scenario));
        json!([&*self.loaded.warnings, &*found].concat()).to_string()
    }

    fn request(&mut self, py: Python<'_>, request: &str) -> PyResult<String> {
        let scenario = self.story.scenario_mut();
        let reply = self.raised.running(py, || scenario.handle(&request.parse()?))?;
        serde_json::to_string(&reply).map_err(refused)
    }

    /// Starts a story from where the scenario stands.
    fn begin(&mut self, player: Option<&str>, watch: bool, turns: Option<u64>) -> PyResult<()> {
        let scenario = self.story.scenario();
        let usual = scenario.definition().player.as_ref().filter(|_| !watch).map(Name::to_string);
        let story = turns.into_iter().fold(Story::new(scenario.clone()), Story::limited_to);
        let mut player = player.map(str::to_owned).or(usual).into_iter();
        let mut story = player.try_fold(story, Story::played_as).map_err(refused)?;
        if story.player().is_some() && story.player() == self.story.player() {
            // A play that was broken off may have left this player with choices to make.
            story.load(&self.story.save()).map_err(refused)?;
        }
        self.story = story;
        Ok(())
    }

    /// Makes a choice if given one, and plays a round. Gives the rows, and the choices or `null` at
    /// the end.
    fn advance(&mut self, py: Python<'_>, choice: Option<usize>) -> PyResult<String> {
        let story = &mut self.story;
        self.raised.running(py, || {
            let mut rows = Vec::new();
            if let Some(chosen) = choice
                .map(|at| story.choices().map(|all| all.into_iter().nth(at)))
                .transpose()?
                .flatten()
            {
                let happened = story.choose(&chosen)?;
                rows.extend(log(&happened, story.scenario(), 0));
            }
            let (happened, next) = story.advance()?;
            rows.extend(log(&happened, story.scenario(), 1));
            let choices = match next {
                Next::Choose(choices) => choices.iter().map(offer).collect(),
                Next::Continue => json!([]),
                Next::End(_) => Value::Null,
            };
            Ok(json!([rows, choices]).to_string())
        })
    }

    fn explore(
        &self,
        py: Python<'_>,
        player: Option<&str>,
        plays: Option<u64>,
        turns: u64,
        greedy: bool,
    ) -> PyResult<String> {
        let explore = || -> Result<String, Error> {
            let model = if greedy { Model::Greedy } else { Model::Random };
            let explorer = Explorer::new(self.story.scenario()).model(model).turns(turns);
            let explorer = plays.into_iter().fold(explorer, Explorer::plays);
            let explorer = player.into_iter().try_fold(explorer, Explorer::played_as)?;
            Ok(json!(explorer.run(|_, _| {})?).to_string())
        };
        self.raised.running(py, explore)
    }
}

fn text(name: &Name) -> Option<String> {
    (!name.is_nil()).then(|| name.to_string())
}

fn offer(choice: &Choice) -> Value {
    json!({ "action": text(&choice.action), "target": text(&choice.target), "utterance": choice.utterance })
}

/// A row for each deed. They were done `ago` ticks before the scenario's clock.
fn log<'h>(
    happened: &'h [Happening],
    scenario: &Scenario,
    ago: u64,
) -> impl Iterator<Item = Value> + use<'h> {
    let tick = scenario.now().tick().saturating_sub(ago);
    happened.iter().filter_map(Happening::deed).map(move |deed| {
        json!({
            "tick": tick,
            "who": text(&deed.who),
            "action": text(deed.event.what()),
            "target": text(deed.event.target()),
            "utterance": deed.utterance,
            "style": deed.style.as_ref().and_then(text),
            "mood": deed.mood,
            "emotion": deed.emotion.map(|felt| felt.0.to_string()),
            "intensity": deed.emotion.map_or(0.0, |felt| felt.1),
        })
    })
}
