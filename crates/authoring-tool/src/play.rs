//! The story being played, with a copy of it after every step so that the author can go back.

use std::sync::Arc;

use fatima::rpc::Explanation;
use fatima::scenario::{Choice, Ending, Happening, Next};
use fatima::{Name, Scenario, Story};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::fault::{Fault, Outcome};
use crate::transcript;

/// The steps that one play may have, and so the copies of the story that are kept.
const MOST_FRAMES: usize = 2000;

/// How a play begins.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct SetUp {
    pub(crate) player: Option<String>,
    pub(crate) seed: u32,
    /// Only what the page shows is translated. Story tests keep the original words.
    pub(crate) language: Option<String>,
}

impl SetUp {
    pub(crate) fn story(&self, scenario: &Scenario) -> Outcome<Story> {
        let mut story = Story::new(scenario.clone());
        story.scenario_mut().set_seed(self.seed.into());
        Ok(match &self.player {
            Some(player) => story.played_as(player.as_str())?,
            None => story,
        })
    }
}

/// A play as the page shows it.
#[derive(Debug, Serialize, JsonSchema)]
#[schemars(rename = "Story")]
pub(crate) struct ShownPlay {
    set_up: SetUp,
    /// The position of the first of `frames`. The page has those before it already.
    from: usize,
    frames: Vec<transcript::Frame>,
    /// What the player can do now.
    choices: Vec<transcript::Choice>,
    /// Why the story is over, in words, if it is.
    ending: Option<&'static str>,
    /// What the last edit or step has to tell the author.
    notes: Vec<String>,
    /// Whether the rules have been edited since it began.
    edited: bool,
}

/// The story after one round or one choice.
#[derive(Debug)]
pub(crate) struct Frame {
    pub(crate) story: Story,
    /// The scenario whose rules `story` has.
    rules: Arc<Scenario>,
    next: Next,
    /// What the player chose, if this frame is a choice.
    pub(crate) chosen: Option<Choice>,
    /// Each character's reasons before it decided, under `rules`.
    reasons: Vec<(Name, Box<Explanation>)>,
    actors: Vec<Name>,
    shown: transcript::Frame,
}

#[derive(Debug)]
pub(crate) struct Play {
    pub(crate) set_up: SetUp,
    /// Never empty: the first is the story before anything has happened.
    pub(crate) frames: Vec<Frame>,
    /// The latest scenario that had no errors, in the play's language.
    rules: Arc<Scenario>,
    /// That scenario in its original words, by which an edit is noticed.
    source: Arc<Scenario>,
    /// What the last edit or step has to tell the author.
    notes: Vec<String>,
    pub(crate) is_edited: bool,
}

impl Frame {
    fn new(story: Story, rules: &Arc<Scenario>, happened: Vec<Happening>, next: Next) -> Frame {
        let shown = transcript::frame(story.scenario(), &happened);
        let actors = happened.iter().filter_map(|it| Some(it.deed()?.who.clone())).collect();
        let reasons = happened.into_iter().filter_map(|happening| match happening {
            Happening::Considered { who, explanation } => Some((who, explanation)),
            _ => None,
        });
        // A pause can hide thousands of rounds, and only each character's last turn is of interest.
        let mut latest: Vec<(Name, Box<Explanation>)> = Vec::new();
        for reason in reasons.rev() {
            if latest.iter().all(|known| known.0 != reason.0) {
                latest.push(reason);
            }
        }
        Frame { story, rules: rules.clone(), next, chosen: None, reasons: latest, actors, shown }
    }
}

impl Play {
    pub(crate) fn start(
        set_up: SetUp,
        source: Arc<Scenario>,
        rules: Arc<Scenario>,
    ) -> Outcome<Play> {
        let mut story = set_up.story(&rules)?;
        if story.player().is_none() {
            story = story.limited_to(MOST_FRAMES as u64);
        }
        story.scenario_mut().set_explaining(true);
        let frames = vec![Frame::new(story, &rules, Vec::new(), Next::Continue)];
        let mut play = Play { set_up, frames, rules, source, notes: Vec::new(), is_edited: false };
        play.go_on();
        Ok(play)
    }

    fn last(&self) -> &Frame {
        &self.frames[self.frames.len() - 1]
    }

    pub(crate) fn is_behind(&self, source: &Arc<Scenario>) -> bool {
        !Arc::ptr_eq(&self.source, source)
    }

    /// Goes on from here under edited rules, keeping what has happened.
    pub(crate) fn adopt(&mut self, source: Arc<Scenario>, rules: Arc<Scenario>) {
        (self.source, self.rules, self.is_edited) = (source, rules, true);
        self.notes.clear();
        self.resume();
    }

    /// The story after a frame, under the latest rules, and what no longer fits them.
    pub(crate) fn story_at(&self, at: usize) -> Outcome<(Story, Vec<String>)> {
        let frame = self.frames.get(at).ok_or_else(|| Fault::refused("That moment is gone."))?;
        let mut story = frame.story.clone();
        let notes = match Arc::ptr_eq(&frame.rules, &self.rules) {
            true => Vec::new(),
            false => story.scenario_mut().reload(&self.rules)?,
        };
        Ok((story, notes))
    }

    /// A character's reasons on the turn that an author at this frame means: that of its last deed
    /// since the player chose, and not that of a silent round after it.
    pub(crate) fn reasons_at(&self, at: usize, who: &Name) -> Option<Explanation> {
        let frames = self.frames.get(..=at)?;
        let since = match self.set_up.player {
            Some(_) => frames.iter().rposition(|it| it.chosen.is_some()),
            None => frames.iter().rposition(|it| !it.actors.is_empty()),
        };
        let own = |at: &usize| frames[*at].actors.contains(who);
        let turn = (since.unwrap_or(0)..=at).rev().find(own);
        let turn = turn.or_else(|| frames.iter().rposition(|it| !it.reasons.is_empty()))?;
        let of_who =
            |frame: &Frame| Some((*frame.reasons.iter().find(|it| it.0 == *who)?.1).clone());
        if Arc::ptr_eq(&frames[turn].rules, &self.rules) {
            return of_who(&frames[turn]);
        }
        // That round again, on a copy, as it would go under the edited rules.
        let mut story = self.story_at(turn.checked_sub(1)?).ok()?.0;
        let (happened, next) = story.advance().ok()?;
        of_who(&Frame::new(story, &self.rules, happened, next))
    }

    /// Works out what comes after the last frame, which may have been played under other rules.
    fn resume(&mut self) {
        let at = self.frames.len() - 1;
        if Arc::ptr_eq(&self.last().rules, &self.rules) {
            return;
        }
        let resumed = self.story_at(at).and_then(|(story, notes)| {
            let was_waiting = self.last().next != Next::Continue;
            let choices = if was_waiting { story.choices()? } else { Vec::new() };
            Ok((choices, notes))
        });
        match resumed {
            Ok((choices, notes)) => {
                self.notes = notes;
                self.frames[at].next = match choices.is_empty() {
                    true => Next::Continue,
                    false => Next::Choose(choices),
                };
            }
            Err(fault) => self.notes = vec![fault.message],
        }
    }

    /// Plays one round for a spectator, or up to the player's next choice.
    pub(crate) fn go_on(&mut self) {
        while self.last().next == Next::Continue {
            if let Err(fault) = self.round() {
                return self.notes.push(fault.message);
            }
            if self.set_up.player.is_none() {
                return;
            }
        }
    }

    fn room(&self) -> Outcome<Story> {
        if self.frames.len() >= MOST_FRAMES {
            return Err(Fault::refused(format_args!(
                "A play here stops after {MOST_FRAMES} steps."
            )));
        }
        Ok(self.story_at(self.frames.len() - 1)?.0)
    }

    fn round(&mut self) -> Outcome<()> {
        let mut story = self.room()?;
        let (happened, next) = story.advance()?;
        self.frames.push(Frame::new(story, &self.rules, happened, next));
        Ok(())
    }

    pub(crate) fn clear_notes(&mut self) {
        self.notes.clear();
    }

    pub(crate) fn choose(&mut self, at: usize) -> Outcome<()> {
        let choice = match &self.last().next {
            Next::Choose(choices) => choices.get(at).cloned(),
            _ => None,
        };
        let choice = choice.ok_or_else(|| Fault::refused("That choice is no longer on offer."))?;
        let mut story = self.room()?;
        let happened = story.choose(&choice)?;
        let frame = Frame::new(story, &self.rules, happened, Next::Continue);
        self.frames.push(Frame { chosen: Some(choice), ..frame });
        self.go_on();
        Ok(())
    }

    /// Forgets a frame and all after it. By default that is the player's last choice, or a round.
    pub(crate) fn go_back(&mut self, to: Option<usize>) {
        let last_choice = self.frames.iter().rposition(|frame| frame.chosen.is_some());
        let to = to.or(last_choice).unwrap_or(self.frames.len() - 1);
        self.frames.truncate(to.max(1));
        self.resume();
    }

    pub(crate) fn ending(&self) -> Option<Ending> {
        if let Next::End(ending) = self.last().next { Some(ending) } else { None }
    }

    /// For a page that has the first `known` frames already.
    pub(crate) fn show(&self, known: usize) -> ShownPlay {
        let from = known.min(self.frames.len());
        let choices = match &self.last().next {
            Next::Choose(choices) => choices.iter().map(transcript::choice).collect(),
            _ => Vec::new(),
        };
        let ending = self.ending().map(|ending| match ending {
            Ending::Finished => "Nobody has anything left to do.",
            Ending::Repeating => "From here on, every round would be the same.",
            _ => "It went on for too many rounds without a choice.",
        });
        let frames = self.frames[from..].iter().map(|frame| transcript::Frame {
            chosen: frame.chosen.is_some(),
            ..frame.shown.clone()
        });
        ShownPlay {
            set_up: self.set_up.clone(),
            from,
            frames: frames.collect(),
            choices,
            ending,
            notes: self.notes.clone(),
            edited: self.is_edited,
        }
    }
}
