//! The turn loop: one round, and the player's choices.

use std::sync::Arc;

use fatima_decision_making::{Decision, best};
use fatima_rpc::Character;
use fatima_wfn::{Event, IntoName, Name, NameError, Time, symbol};

use crate::conversation::Situation;
use crate::stage::Stage;
use crate::{Deed, Error, Happening, Scenario};

/// Something that a player can do now.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Choice {
    /// The action. For a line, it has that line's four fields.
    pub action: Name,
    /// To whom or what, or `-`.
    pub target: Name,
    /// The position of the decision rule among the character's, unless a plan gave it.
    pub rule: Option<usize>,
    /// The position of the line in the dialogue, if the action is one.
    pub line: Option<usize>,
    /// The line's words, with quoted beliefs filled in.
    pub utterance: Option<Arc<str>>,
}

impl Scenario {
    /// Announces everyone's entrance and begins the opening scene, if that has not happened yet.
    /// The first [`step`](Self::step) does this too.
    pub fn start(&mut self) -> Result<Vec<Happening>, Error> {
        self.logged(|stage| stage.start())
    }

    /// Plays one round: each conversation says a line unless it waits for the player, each other
    /// character but the player does one of its best decisions, and a tick passes.
    pub fn step(&mut self, player: Option<&Name>) -> Result<Vec<Happening>, Error> {
        let player = player.map(|player| self.cast.position(player)).transpose()?;
        self.logged(|stage| stage.round(player))
    }

    /// What a player can do now: its best decisions, each `Speak` once for each distinct line. In a
    /// conversation, they come after the scene's menu, and while others speak there are none.
    pub fn choices(&self, player: impl IntoName) -> Result<Vec<Choice>, Error> {
        let who = player.into_name()?;
        let at = self.cast.position(&who)?;
        let situation = self.situation();
        let mut choices = situation.choices(at)?;
        let is_listening = choices.is_empty() && self.conversations.of(&who).is_some();
        if self.cast.is_present(at) && !is_listening {
            let offered = offer(situation, at);
            choices.extend(offered.map_err(|error| Error::Character { who, error })?);
        }
        Ok(choices)
    }

    /// Does one of a player's [`choices`](Self::choices).
    pub fn choose(
        &mut self,
        player: impl IntoName,
        choice: &Choice,
    ) -> Result<Vec<Happening>, Error> {
        let at = self.cast.actor(&player.into_name()?)?;
        self.logged(|stage| {
            if choice.line.is_some_and(|line| stage.fixed.scenes.line_at(line).is_some()) {
                return stage.say_chosen(at, choice);
            }
            // Offering changed nothing; what the rules write and draw counts from now.
            stage.with(at, |me| me.decide(None))?;
            stage.note_stirrings(at);
            stage.perform(at, choice.clone())
        })
    }
}

fn offer(situation: Situation, at: usize) -> Result<Vec<Choice>, fatima_rpc::Error> {
    let player = &situation.cast.characters[at];
    let (mut choices, mut seen) = (Vec::new(), std::collections::BTreeSet::new());
    let mut decisions = player.consider(None)?;
    decisions.retain(|decision| situation.hindrance(at, decision).is_none());
    for decision in best(&decisions).iter().filter(|_| player.state().doing.is_none()) {
        let mut lines: Vec<Option<usize>> = lines_for(player, decision).map(Some).collect();
        lines.extend(lines.is_empty().then_some(None));
        for line in lines {
            let choice = Choice::new(player, decision, line)?;
            if seen.insert((choice.action.clone(), choice.target.clone(), choice.utterance.clone()))
            {
                choices.push(choice);
            }
        }
    }
    Ok(choices)
}

fn lines_for(speaker: &Character, decision: &Decision) -> impl Iterator<Item = usize> {
    speaker.rules().dialogue().lines_for(&decision.action).map(|(at, _)| at)
}

impl Choice {
    fn new(
        actor: &Character,
        decision: &Decision,
        line: Option<usize>,
    ) -> Result<Choice, fatima_rpc::Error> {
        let said = line.map(|at| &actor.rules().dialogue().lines()[at]);
        // A rule may leave a part open with `*`; an event cannot.
        let closed = |name: &Name| match name.is_ground() {
            true => name.with_self(actor.name()),
            false => name.replace(&|part| part.is_wildcard().then_some(Name::NIL)),
        };
        Ok(Choice {
            action: closed(said.map_or(&decision.action, |line| line.action()))?,
            target: closed(&decision.target)?,
            utterance: said.map(|line| actor.say(line)).transpose()?,
            rule: decision.rule,
            line,
        })
    }
}

impl Stage<'_> {
    fn entrance(&self, at: usize) -> Result<Event, NameError> {
        Event::action(self.cast.characters[at].name(), symbol!("Enters"), Name::NIL)
    }

    fn start(&mut self) -> Result<(), Error> {
        if self.announce_entrances()? { self.begin_opening() } else { Ok(()) }
    }

    /// Announces everyone's entrance unless that was done before, and says whether it did.
    pub(crate) fn announce_entrances(&mut self) -> Result<bool, Error> {
        if std::mem::replace(&mut self.progress.started, true) {
            return Ok(false);
        }
        let present: Vec<usize> = self.cast.present().collect();
        present.into_iter().try_for_each(|at| self.announce_near(at, self.entrance(at)?))?;
        Ok(true)
    }

    /// A latecomer sees who is there, and they see it come in.
    pub(crate) fn introduce(&mut self, newcomer: usize) -> Result<(), Error> {
        if !self.progress.started {
            return Ok(());
        }
        let is_met = |&at: &usize| at != newcomer && self.cast.are_together(at, newcomer);
        let others: Vec<usize> = self.cast.present().filter(is_met).collect();
        others.into_iter().try_for_each(|at| self.show_one(newcomer, &self.entrance(at)?))?;
        self.announce_near(newcomer, self.entrance(newcomer)?)
    }

    fn round(&mut self, player: Option<usize>) -> Result<(), Error> {
        self.start()?;
        let speakers = self.converse(player)?;
        for at in 0..self.cast.len() {
            if self.cast.is_present(at) {
                self.note_reasons(at);
                if speakers.binary_search(&at).is_err() {
                    self.take_turn(at, player == Some(at))?;
                }
            }
            self.age(at, Time::ticks(1))?;
        }
        self.advance_world(Time::ticks(1), true)
    }

    #[inline]
    fn note_reasons(&mut self, at: usize) {
        // An explanation does more work than a decision, and failing at that must not stop the story.
        if self.progress.explaining
            && let Ok(explanation) = self.situation().explain(at, None)
        {
            let who = self.cast.handle(at).clone();
            self.note(|| Happening::Considered { who, explanation: Box::new(explanation) });
        }
    }

    fn take_turn(&mut self, at: usize, is_player: bool) -> Result<(), Error> {
        if is_player {
            let character = &self.cast.characters[at];
            let is_stuck =
                has_floor(character) && character.consider(None).is_ok_and(|all| all.is_empty());
            return if is_stuck { self.run_out_of_dialogue(at) } else { Ok(()) };
        }
        let mut decisions = self.with(at, |me| me.decide(None))?;
        let situation = self.situation();
        decisions.retain(|decision| situation.hindrance(at, decision).is_none());
        let chosen = self.with(at, |me| Ok(me.pick(best(&decisions))))?;
        self.note_stirrings(at);
        let Some(decision) = chosen else {
            return if has_floor(&self.cast.characters[at]) {
                self.run_out_of_dialogue(at)
            } else {
                Ok(())
            };
        };
        // `Busy` is a report, not an action.
        if self.cast.characters[at].state().doing.is_some() {
            return Ok(());
        }
        let choice = self.with(at, |me| {
            let line = me.draw_line(&decision.action);
            Choice::new(me.character(), decision, line)
        })?;
        self.perform(at, choice)
    }

    /// The game has a character do something that no rule chose.
    pub(crate) fn direct(&mut self, at: usize, action: Name, target: Name) -> Result<(), Error> {
        let actor = &self.cast.characters[at];
        if self.log.is_none() {
            return self.enact(&Event::action(actor.name(), action, target)?);
        }
        let line = actor.line_for(&action);
        let utterance = self.with(at, |me| me.character().utterance(&action))?;
        self.perform(at, Choice { action, target, rule: None, line, utterance })
    }

    pub(crate) fn perform(&mut self, at: usize, choice: Choice) -> Result<(), Error> {
        let Choice { action, target, rule, line, utterance } = choice;
        let event = Event::action(self.cast.characters[at].name(), action, target)?;
        let style = self.with(at, |me| me.character().style(event.what()))?;
        let actor = &self.cast.characters[at];
        let deed = Deed {
            who: self.cast.handle(at).clone(),
            event: event.clone(),
            rule,
            line,
            utterance,
            style,
            mood: actor.mood(),
            emotion: actor.strongest_emotion().map(|feeling| (feeling.kind(), feeling.intensity())),
        };
        self.note(|| Happening::Acted(deed));
        self.journal.set_spoken_line(line);
        let enacted = self.enact(&event);
        self.journal.set_spoken_line(None);
        enacted
    }

    /// Tells everyone, for each of the character's conversations, that it has nothing to say.
    fn run_out_of_dialogue(&mut self, at: usize) -> Result<(), Error> {
        let speaker = &self.cast.characters[at];
        let mut events = Vec::new();
        let beliefs = &speaker.state().beliefs;
        let shared_or_own = beliefs
            .iter()
            .take_while(|belief| belief.perspective.agents().is_none_or(<[Name]>::is_empty));
        let names = shared_or_own
            .map(|belief| belief.name)
            .filter(|name| *name.head() == symbol!("DialogueState"));
        for name in names.collect::<indexmap::IndexSet<Name, fatima_wfn::Hasher>>() {
            if let ([partner], Some(state)) = (name.args(), beliefs.own_value(&name)) {
                let action = Name::compose(symbol!("NoDialoguesLeft"), [partner.clone(), state])?;
                events.push(Event::action(partner, action, speaker.name())?);
            }
        }
        events.into_iter().try_for_each(|event| {
            self.note(|| Happening::Announced(event.clone()));
            self.enact(&event)
        })
    }
}

fn has_floor(character: &Character) -> bool {
    let beliefs = &character.state().beliefs;
    let floor = Name::compose(symbol!("Has"), [symbol!("Floor")]).unwrap_or_default();
    beliefs.own_value(&floor).as_ref() == Some(character.name())
}
