//! Playing a script as its player.

use fatima::scenario::{Choice, Happening, Next};
use fatima::{Loader, Scenario, Story};

pub(crate) struct Reading {
    pub(crate) story: Story,
    choices: Vec<Choice>,
    /// What has been said since the last choice, as `Ann: words` or `> words`.
    pub(crate) said: Vec<String>,
}

pub(crate) fn loaded(script: &str) -> fatima::formats::Loaded {
    Loader::new().read([("test.fatima", script)]).unwrap_or_else(|errors| panic!("{errors}"))
}

impl Reading {
    /// Plays up to the first choice, or to the end.
    pub(crate) fn new(script: &str) -> Reading {
        let scenario = loaded(script).scenario;
        let story = match scenario.definition().player.clone() {
            Some(player) => Story::new(scenario).played_as(player).unwrap(),
            None => Story::new(scenario),
        };
        let mut reading = Reading { story, choices: Vec::new(), said: Vec::new() };
        reading.go_on();
        reading
    }

    fn go_on(&mut self) {
        self.choices.clear();
        loop {
            let (happened, next) = self.story.advance().unwrap();
            self.said.extend(happened.iter().filter_map(|happening| match happening {
                Happening::Narrated { words, .. } => Some(format!("> {words}")),
                Happening::Acted(deed) => Some(match &deed.utterance {
                    Some(words) => format!("{}: {words}", deed.who),
                    None => format!("{} does {}", deed.who, deed.event.what()),
                }),
                _ => None,
            }));
            match next {
                Next::Continue => {}
                Next::Choose(choices) => return self.choices = choices,
                _ => return,
            }
        }
    }

    pub(crate) fn menu(&self) -> Vec<&str> {
        self.choices.iter().filter_map(|choice| choice.utterance.as_deref()).collect()
    }

    /// Takes a choice, and gives what is said up to the next.
    pub(crate) fn choose(&mut self, words: &str) -> &[String] {
        let choice = self.choices.iter().find(|it| it.utterance.as_deref() == Some(words));
        let choice = choice.unwrap_or_else(|| panic!("{words} is not in {:?}", self.menu()));
        self.story.choose(&choice.clone()).unwrap();
        self.said.clear();
        self.go_on();
        &self.said
    }

    pub(crate) fn ask(&mut self, who: &str, belief: &str) -> String {
        let value = self.story.scenario_mut().character_mut(who).unwrap().ask(belief).unwrap();
        value.map_or("-".to_owned(), |value| value.to_string())
    }
}

/// A script that opens with no warning.
pub(crate) fn open(script: &str) -> Scenario {
    let loaded = loaded(script);
    assert!(loaded.warnings.is_empty(), "{}", loaded.warnings);
    loaded.scenario
}
