//! The turn loop: one round, and the player's choices.

use std::collections::BTreeSet;

use fatima_decision_making::Decision;
use fatima_rpc::{Character, LastingAction, Transaction};
use fatima_wfn::{Event, IntoName, Name, NameError, Time, symbol};

use crate::record::Settlement;
use crate::stage::Stage;
use crate::state::{Errand, Purpose, Situation, Turn};
use crate::town::{MAIN_LAYER, outranks};
use crate::{Choice, Deed, Error, Happening, Scenario};

const HAS_SPOKEN: &str = "has spoken in a scene this round";

impl Scenario {
    /// Announces everyone's entrance and begins the opening scene, if that has not happened yet.
    /// The first [`step`](Self::step) does this too.
    ///
    /// # Errors
    /// As for any call that [plays](Scenario#errors-in-play).
    pub fn start(&mut self) -> Result<Vec<Happening>, Error> {
        self.logged(|stage| {
            stage.start()?;
            stage.note_menu_of_storys_player();
            Ok(())
        })
    }

    /// Plays one round: each conversation says a line unless it waits for the player, each other
    /// character but the player does one of its best decisions, and a tick passes. In a town it does
    /// one in each layer.
    ///
    /// # Errors
    /// [`Error::Refused`] (`NotFound`) if `player` is no character of the cast. Otherwise as for
    /// any call that [plays](Scenario#errors-in-play).
    pub fn step(&mut self, player: Option<&Name>) -> Result<Vec<Happening>, Error> {
        let player = player.map(|player| self.cast.position(player)).transpose()?;
        self.logged(|stage| {
            stage.round(player)?;
            if let Some(player) = player {
                stage.note_menu(player);
            }
            Ok(())
        })
    }

    /// What a player can do now: its best decisions, each `Speak` once for each distinct line. In a
    /// conversation, they come after the scene's menu, and while others speak there are none.
    ///
    /// # Errors
    /// [`Error::Refused`] (`NotFound`) if there is no such character, and [`Error::Character`] if a
    /// rule, a condition of a line or a quoted belief fails.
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

    /// Does one of a player's [`choices`](Self::choices), or what a sentence was [heard](Self::hear) as.
    ///
    /// # Errors
    /// [`Error::Refused`] if there is no such character (`NotFound`), or it is not in the scene
    /// (`Invalid`); or if the choice is a line of a scene that is no longer on offer (`NotFound`),
    /// or has a value that the line cannot capture. Otherwise as for any call that
    /// [plays](Scenario#errors-in-play).
    pub fn choose(
        &mut self,
        player: impl IntoName,
        choice: &Choice,
    ) -> Result<Vec<Happening>, Error> {
        let at = self.cast.actor(&player.into_name()?)?;
        self.logged(|stage| {
            stage.choose(at, choice)?;
            stage.note_menu(at);
            Ok(())
        })
    }
}

/// The choices that the rules and plans of a player give, in each layer in which it is not busy.
fn offer(situation: Situation, at: usize) -> Result<Vec<Choice>, fatima_rpc::Error> {
    let player = &situation.cast.characters[at];
    let mut choices = Vec::new();
    let mut seen = BTreeSet::new();
    for (layer, mut decisions) in situation.fixed.by_layer(player, player.consider(None)?) {
        if player.state().doing.is_some() || player.lasting_in(layer).is_some() {
            continue;
        }
        situation.keep_best_possible(at, &mut decisions);
        for decision in &decisions {
            let mut lines: Vec<Option<usize>> = lines_for(player, decision).map(Some).collect();
            if lines.is_empty() {
                lines.push(None);
            }
            for line in lines {
                let choice = Choice::new(player, decision, line)?;
                if seen.insert(choice.appearance()) {
                    choices.push(choice);
                }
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
            value: None,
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
        if self.cast.places.are_declared() {
            return self.play_round_in_places(player, &speakers);
        }
        for at in 0..self.cast.len() {
            if self.cast.is_present(at) {
                let has_spoken = speakers.binary_search(&at).is_ok();
                self.take_turn(at, Turn::of(player == Some(at), has_spoken))?;
            }
            self.age(at, Time::ticks(1))?;
        }
        self.advance_world(Time::ticks(1), true)
    }

    fn choose(&mut self, at: usize, choice: &Choice) -> Result<(), Error> {
        if let Some(record) = &mut self.record {
            record.purpose = Purpose::Choice;
        }
        if choice.is_not_understood() {
            return self.act_not_understood(at, choice);
        }
        if choice.line.is_some_and(|line| self.fixed.scenes.line_at(line).is_some()) {
            return self.say_chosen(at, choice);
        }
        // Offering changed nothing; what the rules write and draw counts from now.
        self.decide(at, None, |me| me.decide(None))?;
        if self.is_recording() {
            self.settle(at, Settlement::Chosen(choice));
        }
        self.perform(at, choice.clone(), None)
    }

    #[inline]
    fn note_reasons(&mut self, at: usize) {
        // An explanation does more work than a decision, and failing at that must not stop the story.
        if self.progress.explaining
            && let Ok(explanation) = self.situation().explain(at, None, self.progress.now)
        {
            let who = self.cast.handle(at).clone();
            self.note(|| Happening::Considered { who, explanation: Box::new(explanation) });
        }
    }

    pub(crate) fn take_turn(&mut self, at: usize, turn: Turn) -> Result<(), Error> {
        self.note_reasons(at);
        let character = &self.cast.characters[at];
        let has_layers = !self.fixed.side_layers.is_empty();
        let lasting = character.lasting_in(&MAIN_LAYER);
        let is_uninterruptible = lasting.is_some_and(|action| action.utility.is_none());
        match turn {
            Turn::Played => {
                if self.is_recording() {
                    self.note_decision_rules(at, None);
                }
                let character = &self.cast.characters[at];
                let is_stuck = has_floor(character)
                    && character.consider(None).is_ok_and(|all| all.is_empty());
                return if is_stuck { self.run_out_of_dialogue(at) } else { Ok(()) };
            }
            Turn::PlayedInScene => return self.skip_turn(at, HAS_SPOKEN),
            _ if character.is_in_bed() => return self.skip_turn(at, "is asleep"),
            Turn::Spoken if !has_layers => return self.skip_turn(at, HAS_SPOKEN),
            _ if !has_layers && is_uninterruptible => {
                return self.skip_turn(at, "cannot be interrupted");
            }
            _ => {}
        }
        let may_multitask = has_layers || lasting.is_some();
        let decisions = self.decide(at, None, |me| match may_multitask {
            true => me.decide_while_busy(),
            false => me.decide(None),
        })?;
        let begins_scene = |one: &Decision| self.situation().scene_begun_by(&one.action).is_some();
        if self.errands.is_some() && decisions.iter().any(begins_scene) {
            self.put_off(at, Errand::Decide(decisions, turn));
            return Ok(());
        }
        self.act_on(at, decisions, turn)
    }

    #[inline]
    fn skip_turn(&mut self, at: usize, since: &str) -> Result<(), Error> {
        if self.is_recording() {
            self.note_rules_not_asked(at, since);
        }
        Ok(())
    }

    /// Has a character `ask` the rules of one layer or of all, and notes what comes of that.
    #[inline]
    pub(crate) fn decide(
        &mut self,
        at: usize,
        layer: Option<&Name>,
        ask: impl FnOnce(&mut Transaction) -> Result<Vec<Decision>, fatima_rpc::Error>,
    ) -> Result<Vec<Decision>, Error> {
        if self.is_recording() {
            self.note_decision_rules(at, layer);
        }
        let decisions = self.with(at, ask)?;
        self.note_stirrings(at);
        if self.is_recording() {
            self.note_planned(at, &decisions);
        }
        Ok(decisions)
    }

    /// Does the best of some ranked decisions that can be done, in each layer.
    #[inline]
    pub(crate) fn act_on(
        &mut self,
        at: usize,
        decisions: Vec<Decision>,
        turn: Turn,
    ) -> Result<(), Error> {
        let fixed = self.fixed;
        for (layer, decisions) in fixed.by_layer(&self.cast.characters[at], decisions) {
            let is_spent = layer.is_nil() && turn == Turn::Spoken;
            if !is_spent && !self.cast.characters[at].is_in_bed() {
                self.act_in_layer(at, layer, decisions)?;
            }
            // Whatever is still open was not done.
            if self.is_recording() {
                self.settle(at, Settlement::Picked(layer, None));
            }
        }
        Ok(())
    }

    #[inline]
    fn act_in_layer(
        &mut self,
        at: usize,
        layer: &Name,
        mut decisions: Vec<Decision>,
    ) -> Result<(), Error> {
        let lasting = self.cast.characters[at].lasting_in(layer);
        let is_lasting = lasting.is_some();
        if let Some(LastingAction { start, utility, .. }) = lasting {
            let Some(at_start) = *utility else { return Ok(()) };
            let is_same =
                |one: &&Decision| one.action == *start.what() && one.target == *start.target();
            let worth = decisions.iter().find(is_same).map_or(at_start, |same| same.utility);
            decisions.retain(|decision| outranks(decision.utility, worth));
        }
        self.situation().keep_best_possible(at, &mut decisions);
        let Some(decision) = self.with(at, |me| Ok(me.pick(&decisions)))? else {
            let is_stuck = layer.is_nil() && !is_lasting && has_floor(&self.cast.characters[at]);
            return if is_stuck { self.run_out_of_dialogue(at) } else { Ok(()) };
        };
        let is_busy =
            !is_lasting && layer.is_nil() && self.cast.characters[at].state().doing.is_some();
        if self.is_recording() && !is_busy {
            self.settle(at, Settlement::Picked(layer, Some(decision)));
        }
        if is_lasting {
            let why = format!("{decision} outranked it");
            self.cancel_lasting(at, |action| action.layer == *layer, &why)?;
        }
        // `Busy` is a report, not an action.
        if layer.is_nil() && self.cast.characters[at].state().doing.is_some() {
            return Ok(());
        }
        let choice = self.with(at, |me| {
            let line = me.draw_line(&decision.action);
            Choice::new(me.character(), decision, line)
        })?;
        self.perform(at, choice, Some(decision.utility))
    }

    /// The game has a character do something that no rule chose.
    pub(crate) fn direct(&mut self, at: usize, action: Name, target: Name) -> Result<(), Error> {
        let actor = &self.cast.characters[at];
        if self.log.is_none() && self.fixed.timing_of(&action).is_none() {
            return self.enact(&Event::action(actor.name(), action, target)?);
        }
        let line = actor.line_for(&action);
        let utterance = self.with(at, |me| me.character().utterance(&action))?;
        self.perform(at, Choice { line, utterance, ..Choice::directed(action, target) }, None)
    }

    /// Does an action, or starts it if it takes time. `utility` is that of the decision behind it.
    #[inline]
    pub(crate) fn perform(
        &mut self,
        at: usize,
        choice: Choice,
        utility: Option<f64>,
    ) -> Result<(), Error> {
        let timing = self.fixed.timing_of(&choice.action);
        if let Some(timing) = timing.filter(|_| !self.cast.goes_nowhere(at, &choice.action)) {
            return self.start_lasting(at, choice, timing, utility);
        }
        if self.errands.is_some() && self.reaches_far(&choice.action) {
            self.put_off(at, Errand::Perform(choice));
            return Ok(());
        }
        self.perform_at_once(at, choice)
    }

    pub(crate) fn perform_at_once(&mut self, at: usize, choice: Choice) -> Result<(), Error> {
        let event = Event::action(self.cast.characters[at].name(), &choice.action, &choice.target)?;
        let line = choice.line;
        let deed = self.deed(at, event.clone(), choice)?;
        self.note(|| Happening::Acted(deed));
        self.journal.set_spoken_line(line);
        self.is_scripted = line.is_some_and(|line| self.fixed.scenes.line_at(line).is_some());
        let enacted = self.enact(&event);
        self.journal.set_spoken_line(None);
        self.is_scripted = false;
        enacted
    }

    /// The report of a character's doing what was chosen, as it now stands.
    #[inline]
    pub(crate) fn deed(&mut self, at: usize, event: Event, choice: Choice) -> Result<Deed, Error> {
        let style = self.with(at, |me| me.character().style(event.what()))?;
        if self.is_recording() {
            self.note_features_and_styles(at);
            if let Some(line) = choice.line {
                self.note_line(at, line);
            }
        }
        let actor = &self.cast.characters[at];
        Ok(Deed {
            who: self.cast.handle(at).clone(),
            event,
            rule: choice.rule,
            line: choice.line,
            utterance: choice.utterance,
            style,
            mood: actor.mood(),
            emotion: actor.strongest_emotion().map(|feeling| (feeling.kind(), feeling.intensity())),
            place: actor.place().cloned(),
            began: None,
        })
    }

    /// Tells everyone, for each of the character's conversations, that it has nothing to say.
    pub(crate) fn run_out_of_dialogue(&mut self, at: usize) -> Result<(), Error> {
        if self.put_off(at, Errand::RunOutOfDialogue) {
            return Ok(());
        }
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
