//! One play from start to end, and what it touched.

use std::collections::BTreeSet;

use fatima_emotional_appraisal::EmotionSet;
use fatima_knowledge_base::SolveErrorKind;
use fatima_scenario::{Choice, Ending, Error, Happening, Next, Scenario, Story};
use fatima_wfn::{Name, NameError, NameErrorKind};

use super::Outcome;
use crate::Recorder;

/// A rule of one role, or of the world, by position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fired {
    Appraisal { role: usize, rule: usize },
    Decision { role: usize, rule: usize },
    Reaction { role: usize, rule: usize },
    World(usize),
}

#[derive(Clone, Debug, Default)]
pub(super) struct Play {
    pub(super) seed: u64,
    /// The position of each of the player's choices.
    pub(super) choices: Vec<usize>,
    pub(super) lines: BTreeSet<usize>,
    pub(super) last_line: Option<usize>,
    /// The scenes that conversations came to, even if nothing was said there.
    pub(super) scenes: BTreeSet<Name>,
    pub(super) fired: BTreeSet<Fired>,
    /// For each role.
    pub(super) felt: Vec<EmotionSet>,
    /// At the start and after each round, for each role.
    pub(super) moods: Vec<Vec<f64>>,
    pub(super) outcome: Outcome,
    /// Whether there were lines that could have come next.
    pub(super) could_go_on: bool,
    /// The solver's steps that it took.
    pub(super) steps: u64,
    /// The last value of each belief that was asked for.
    pub(super) values: Vec<Name>,
}

/// A character's value for a belief, or `-` if it has none.
pub(super) fn value_of(scenario: &Scenario, (who, belief): &(Name, Name)) -> Result<Name, Error> {
    let value = scenario.character(who)?.solver().ask(belief).map_err(|error| {
        let message = format!("`{belief}` cannot be asked of {who}: {error}");
        let kind = match error.kind() {
            SolveErrorKind::Name(error) => error.kind(),
            SolveErrorKind::TooDeep
            | SolveErrorKind::TooManyRows(_)
            | SolveErrorKind::TooMuchWork(_) => NameErrorKind::Limit,
            _ => NameErrorKind::Invalid,
        };
        Error::Refused(NameError::new(message, "give a belief such as `Score(You)`").of_kind(kind))
    })?;
    Ok(value.unwrap_or(Name::NIL))
}

/// Whether there were lines that could have come after the last one that was said.
fn could_go_on(scenario: &Scenario, last_line: Option<usize>, ending: Ending) -> bool {
    let dialogue = scenario.dialogue();
    let said_before_the_play = || {
        let speech = scenario.latest_speech()?;
        dialogue.lines().iter().position(|line| line.action() == speech)
    };
    let last_line = last_line.or_else(said_before_the_play);
    match last_line.and_then(|position| Some((position, dialogue.lines().get(position)?))) {
        Some((position, _)) if scenario.scene_line(position).is_some() => {
            ending != Ending::Finished
        }
        Some((_, line)) => {
            let parts = [line.to().clone(), Name::WILDCARD, Name::WILDCARD, Name::WILDCARD];
            Name::compose(fatima_wfn::symbol!("Speak"), parts)
                .is_ok_and(|onward| dialogue.lines_for(&onward).next().is_some())
        }
        None => !dialogue.lines().is_empty(),
    }
}

impl Outcome {
    /// The outcome of a story that has ended. `last_line` is the position in the dialogue of the
    /// last line that was said.
    #[doc(hidden)]
    pub fn of(scenario: &Scenario, last_line: Option<usize>, ending: Ending) -> Outcome {
        match ending {
            Ending::Finished if could_go_on(scenario, last_line, ending) => Outcome::Stalled,
            Ending::Finished => Outcome::Finished,
            Ending::Repeating => Outcome::Repeating,
            _ => Outcome::Endless,
        }
    }
}

impl Play {
    /// Plays a story to its end. `pick` gives the position of the player's choice, or gives up.
    pub(super) fn of(
        mut story: Story,
        beliefs: &[(Name, Name)],
        mut pick: impl FnMut(&Story, &[Choice]) -> Result<Option<usize>, Error>,
        mut recorder: Option<&mut Recorder>,
    ) -> Result<Option<Play>, Error> {
        let roles = story.scenario().definition().roles.len();
        let mut play = Play {
            seed: story.scenario().seed(),
            felt: vec![EmotionSet::default(); roles],
            ..Play::default()
        };
        let steps_before = story.steps_taken();
        play.note(&story, &[]);
        let ending = loop {
            let (happened, next) = story.advance()?;
            play.note(&story, &happened);
            if let Some(recorder) = &mut recorder {
                recorder.advanced(&story, &happened, &next);
            }
            match next {
                Next::Continue => {}
                Next::End(ending) => break ending,
                Next::Choose(choices) => {
                    let Some(at) = pick(&story, &choices)?.filter(|&at| at < choices.len()) else {
                        return Ok(None);
                    };
                    let happened = story.choose(&choices[at])?;
                    play.choices.push(at);
                    play.note(&story, &happened);
                    if let Some(recorder) = &mut recorder {
                        recorder.chose(&choices[at], &choices, &happened);
                    }
                }
            }
        };
        for asked in beliefs {
            let is_present = story.scenario().character(&asked.0).is_ok();
            play.values.push(if is_present {
                value_of(story.scenario(), asked)?
            } else {
                Name::NIL
            });
        }
        play.steps = story.steps_taken() - steps_before;
        play.could_go_on = could_go_on(story.scenario(), play.last_line, ending);
        play.outcome = Outcome::of(story.scenario(), play.last_line, ending);
        Ok(Some(play))
    }

    /// What it cost, in units of about one perception. In a round each may act and all perceive that,
    /// so the cast counts squared.
    pub(super) fn work(&self) -> u64 {
        /// How many of the solver's steps take about as long as one perception.
        const STEPS: u64 = 64;
        let rounds = self.moods.len() as u64;
        let cast = self.felt.len() as u64;
        rounds.saturating_mul(cast.pow(2)).max(self.steps / STEPS)
    }

    /// The state that the last line led to.
    pub(super) fn last_state<'s>(&self, scenario: &'s Scenario) -> Option<&'s Name> {
        Some(scenario.dialogue().lines().get(self.last_line?)?.to())
    }

    /// The last line, if it was one of a scene. The scene alone would not tell its endings apart.
    pub(super) fn last_scene_line(&self, scenario: &Scenario) -> Option<usize> {
        self.last_line.filter(|&line| scenario.scene_line(line).is_some())
    }

    fn note(&mut self, story: &Story, happened: &[Happening]) {
        let scenario = story.scenario();
        let roles = &scenario.definition().roles;
        let role_of = |who: &Name| scenario.role_of(who);
        for happening in happened {
            self.lines.extend(happening.line());
            self.last_line = happening.line().or(self.last_line);
            match happening {
                Happening::SceneBegan { scene, .. } => {
                    self.scenes.insert(scene.clone());
                }
                Happening::Applied { rule, .. } => {
                    self.fired.insert(Fired::World(*rule));
                }
                Happening::Acted(deed) | Happening::Started { deed, .. } => {
                    if let (Some(role), Some(rule)) = (role_of(&deed.who), deed.rule) {
                        self.fired.insert(Fired::Decision { role, rule });
                    }
                    self.fired.extend(scenario.world().rule_for(&deed.event).map(Fired::World));
                }
                Happening::Steered { who, rule } => {
                    self.fired
                        .extend(role_of(who).map(|role| Fired::Decision { role, rule: *rule }));
                }
                // Entrances have no effects; the other announcement, having nothing to say, has.
                Happening::Announced(event) if event.what().is_composed() => {
                    self.fired.extend(scenario.world().rule_for(event).map(Fired::World));
                }
                Happening::Appraised { who, perception } => {
                    let Some(role) = role_of(who) else { continue };
                    let appraisal = scenario.character(who).ok().map(|me| me.rules().appraisal());
                    self.fired.extend(perception.fired().map(|rule| {
                        match appraisal.and_then(|all| all.reaction_at(rule)) {
                            Some(rule) => Fired::Reaction { role, rule },
                            None => Fired::Appraisal { role, rule },
                        }
                    }));
                    perception.felt().iter().for_each(|kind| self.felt[role].insert(kind));
                }
                _ => {}
            }
        }
        if self.moods.len() <= story.rounds() as usize {
            let moods = roles
                .iter()
                .map(|role| scenario.character(role.handle()).map_or(0.0, |me| me.mood()));
            // Uneventful rounds that were skipped over get the mood at their end.
            self.moods.resize(story.rounds() as usize + 1, moods.collect());
        }
    }
}
