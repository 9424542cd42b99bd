//! From a stored form to a running scenario, whose definition may have been edited since.

use std::collections::HashSet;
use std::num::NonZeroUsize;

use fatima_emotional_appraisal::{
    Account, Emotion, EmotionType, EmotionalState, Goal, Mood, Temperament,
};
use fatima_knowledge_base::{Belief, Perspective, Rng};
use fatima_rpc::{Character, Identity};
use fatima_wfn::{Hasher, Name, NameError, excerpt};
use fatima_world_model::Effect;

use super::format::{self as stored, SETTINGS};
use crate::cast::{Cast, Member};
use crate::timers::Pending;
use crate::{Error, Scenario};

/// A new scenario with the definition of `template`, and notes on what no longer fits. Characters
/// that the game built take their rules from their namesakes in `guests`.
pub(super) fn restore(
    template: &Scenario,
    save: &stored::Save,
    guests: &Cast,
) -> Result<(Scenario, Vec<String>), Error> {
    let scenario = Scenario::assemble(template.fixed.clone(), Cast::default());
    let mut restoring = Restoring { scenario, notes: Vec::new() };
    if save.scenario != template.definition().name {
        let (saved, name) = (excerpt(&save.scenario), excerpt(&template.definition().name));
        restoring
            .notes
            .push(format!("the save is from \"{saved}\", and this scenario is \"{name}\""));
    }
    for saved in &save.characters {
        restoring.member(saved, guests).map_err(|error| {
            Error::Malformed(format!("in the save of `{}`: {error}", excerpt(&saved.handle.0)))
        })?;
    }
    restoring.progress(save)?;
    restoring.newcomers(save)?;
    restoring.check_conversations(save);
    Ok((restoring.scenario, restoring.notes))
}

struct Restoring {
    scenario: Scenario,
    notes: Vec<String>,
}

fn generator(saved: &stored::Generator) -> Rng {
    Rng::resume(saved.seed.0, saved.draws)
}

impl Restoring {
    fn progress(&mut self, save: &stored::Save) -> Result<(), Error> {
        let Scenario { fixed, progress, .. } = &mut self.scenario;
        (progress.now, progress.started) = (save.now.0, save.started);
        (progress.seed, progress.rng) = (save.seed.0, generator(&save.rng));
        for saved in &save.pending {
            let effect =
                Effect::new(&saved.belief.0, &saved.value.0)?.seen_by(&saved.observer.0)?;
            // Refused now, since an effect that cannot happen would stop time when it fell due.
            let value = if effect.value.is_composed() && !effect.value.has_variable() {
                &effect.property
            } else {
                &effect.value
            };
            fatima_wfn::Event::change(&saved.actor.0, &effect.property, value)?;
            progress.timers.pending.push(Pending {
                due: saved.due.0,
                actor: saved.actor.0.clone(),
                effect,
            });
        }
        progress.timers.pending.sort_by_key(|waiting| waiting.due);
        let (timeouts, watches) = (fixed.world.timeouts(), &mut progress.timers.watches);
        watches.resize(timeouts.len(), None);
        for saved in &save.watches {
            match watches
                .iter_mut()
                .zip(timeouts)
                .find(|(watch, timeout)| watch.is_none() && *timeout.belief() == saved.belief.0)
            {
                Some((watch, _)) => *watch = Some((saved.holder.0.clone(), saved.since.0)),
                None => self.notes.push(format!(
                    "there is no longer a timeout on `{}`",
                    excerpt(&saved.belief.0)
                )),
            }
        }
        Ok(())
    }

    fn member(
        &mut self,
        saved: &stored::Member,
        guests: &Cast,
    ) -> Result<(), Box<dyn std::error::Error>> {
        let (handle, scenario) = (&saved.handle.0, &self.scenario);
        let role = if saved.guest && saved.like.is_none() {
            None
        } else {
            scenario.role(saved.like.as_deref().unwrap_or(handle)).ok()
        };
        let namesake =
            guests.position(handle).ok().filter(|_| saved.guest).map(|at| &guests.characters[at]);
        let mut character = match (role, namesake) {
            (Some(role), _) if saved.guest => Character::new(handle, &scenario.fixed.rules[role])?,
            (Some(role), _) if saved.like.is_some() => scenario.understudy(role, handle)?,
            (Some(role), _) => {
                scenario.understudy(role, &scenario.definition().roles[role].name)?
            }
            (None, Some(namesake)) => Character::new(handle, namesake.rules())?,
            (None, None) => {
                let why = if saved.guest {
                    "was built by the game, and has not joined"
                } else {
                    "is no longer in"
                };
                self.notes.push(format!("`{handle}` {why} this scenario, and is left out"));
                return Ok(());
            }
        };
        if saved.guest {
            // A save holds no profiles, so these come from the same place as the rules.
            let like = role.map(|role| scenario.understudy(role, handle)).transpose()?;
            let source = namesake.or(like.as_ref());
            if let Some(source) = source.and_then(|it| it.state().faculties.as_deref()) {
                let own = character.state_mut().faculties.get_or_insert_default();
                (own.memory, own.body) = (source.memory.clone(), source.body.clone());
            }
        }
        self.beliefs(saved, &mut character)?;
        self.feelings(saved, &mut character)?;
        self.history(saved, &mut character)?;
        self.notes.extend(super::faculties::restore(saved, &mut character)?);
        let member = Member { present: !saved.away, role, guest: saved.guest };
        Ok(self.scenario.cast.add(handle.clone(), member, character)?)
    }

    fn beliefs(
        &mut self,
        saved: &stored::Member,
        character: &mut Character,
    ) -> Result<(), NameError> {
        for belief in saved.forgotten.iter().chain(&saved.believed) {
            let perspective = belief.perspective.as_deref().cloned().unwrap_or(Perspective::OWN);
            let stored = Belief::new(&belief.name.0, &belief.value.0)?
                .with_certainty(belief.certainty.unwrap_or(1.0))?;
            if character.rules().registry().signature_of(&belief.name).is_some() {
                self.notes.push(format!(
                    "`{}`: `{}` is now a meta-belief, and is left out",
                    saved.handle.0,
                    excerpt(&belief.name.0)
                ));
            } else {
                character.state_mut().beliefs.store(stored.in_perspective(perspective))?;
            }
        }
        Ok(())
    }

    fn feelings(
        &mut self,
        saved: &stored::Member,
        character: &mut Character,
    ) -> Result<(), NameError> {
        let owner = character.name().clone();
        let state = character.state_mut();
        if let Some(saved) = &saved.temperament {
            state.emotions.set_temperament(temperament(saved)?);
        }
        saved.feelings.as_ref().map_or(Ok(()), |saved| feelings(saved, &mut state.emotions))?;
        for (thing, by) in &saved.attitudes {
            state.emotions.attitudes_mut().set(thing.with_self(&owner)?, *by)?;
        }
        for goal in &saved.goals {
            let name = goal.name.with_self(&owner)?;
            let authored = state.emotions.goals().iter().find(|known| *known.name() == name);
            match goal.significance.or(authored.map(Goal::significance)) {
                Some(significance) => {
                    state.emotions.set_goal(Goal::new(name, significance, goal.likelihood)?)
                }
                None => self.notes.push(format!(
                    "`{}` no longer has the goal `{}`",
                    saved.handle.0,
                    excerpt(&goal.name.0)
                )),
            }
        }
        for agent in &saved.knows {
            state.agents.insert(&agent.name);
            if let Some(saved) = &agent.feelings {
                feelings(saved, state.others.get_or_start(&agent.name, &state.emotions))?;
            }
        }
        Ok(())
    }

    fn history(
        &mut self,
        saved: &stored::Member,
        character: &mut Character,
    ) -> Result<(), NameError> {
        for stored::Exchange { name, partner, step, mine } in &saved.exchanges {
            if character
                .rules()
                .exchanges()
                .get(name)
                .is_some_and(|exchange| exchange.steps().contains(step))
            {
                character.state_mut().exchanges.resume(
                    name.0.clone(),
                    partner.0.clone(),
                    step.0.clone(),
                    *mine,
                );
            } else {
                let (who, name, step) = (&saved.handle.0, excerpt(&name.0), excerpt(&step.0));
                self.notes.push(format!("`{who}`: the exchange `{name}` no longer has the step `{step}`, so it starts again"));
            }
        }
        let rules = character.rules().clone();
        let state = character.state_mut();
        for (action, id) in &saved.said {
            // A wording that has since been deleted needs no note: it can no longer be repeated.
            let mut lines = rules.dialogue().lines_for(action).map(|(at, _)| at);
            let has_id = |&at: &usize| rules.dialogue().id_at(at).is_some_and(|own| **own == **id);
            if let Some(line) = lines.find(has_id) {
                state.said.note(line);
            }
        }
        (state.now, state.rng, state.doing) =
            (saved.now.0, generator(&saved.rng), saved.doing.as_deref().cloned());
        if let Some(identities) = &saved.identities {
            let each = identities
                .iter()
                .map(|saved| Identity::new(&saved.name.0, &saved.category.0, saved.salience));
            state.identities = each.collect::<Result<_, _>>()?;
            for identity in &mut state.identities {
                identity.name = identity.name.with_self(state.beliefs.owner())?;
            }
        }
        if let Some(capacity) = saved.memory_capacity {
            state.record.set_capacity(usize::try_from(capacity).ok().and_then(NonZeroUsize::new));
        }
        if let Some(memories) = &saved.record {
            state.record.clear();
            for memory in memories {
                state.record.remember_as(memory.id, memory.event.0.clone(), memory.time.0);
                state.record.note_emotions(memory.emotions.iter().map(|kind| kind.0).collect());
            }
        }
        Ok(())
    }

    /// Roles that were added to the scenario after the save start fresh, and enter now.
    fn newcomers(&mut self, save: &stored::Save) -> Result<(), Error> {
        let (fixed, removed) =
            (self.scenario.fixed.clone(), save.removed.iter().map(|handle| &handle.0));
        let removed: HashSet<&Name, Hasher> = removed.collect();
        for (at, role) in fixed.definition.roles.iter().enumerate() {
            let handle = role.handle();
            if self.scenario.cast.members.contains_key(handle) || removed.contains(handle) {
                continue;
            }
            let member = Member { present: false, role: Some(at), guest: false };
            self.scenario.add(handle.clone(), member, self.scenario.understudy(at, &role.name)?)?;
            if !role.offstage {
                self.scenario.enter(handle)?;
            }
            self.notes.push(format!("`{handle}` is new since the save, and starts fresh"));
        }
        Ok(())
    }

    /// A conversation that stands in a state which has been renamed would stall with no sign of why.
    fn check_conversations(&mut self, save: &stored::Save) {
        let states: HashSet<&Name, Hasher> = self.scenario.dialogue().states().collect();
        for state in save.states.iter().filter(|state| !states.contains(&state.0)) {
            self.notes.push(format!(
                "a conversation stands at `{}`, a state that the dialogue no longer has",
                excerpt(&state.0)
            ));
        }
    }
}

fn temperament(saved: &stored::Temperament) -> Result<Temperament, NameError> {
    let mut temperament = Temperament::default();
    for (setting, &value) in SETTINGS.into_iter().zip(&saved.settings) {
        temperament.set(setting, value)?;
    }
    for (at, &kind) in EmotionType::ALL.iter().enumerate() {
        temperament
            .set_threshold(kind, saved.thresholds[at])?
            .set_decay_rate(kind, saved.decay_rates[at])?;
    }
    Ok(temperament)
}

fn feelings(saved: &stored::Feelings, state: &mut EmotionalState) -> Result<(), NameError> {
    state.set_mood(Mood::new(saved.mood)?, saved.mood_set.0);
    state.calm();
    for saved in &saved.emotions {
        let mut emotion =
            Emotion::new(saved.kind.0, saved.peak, saved.began.0)?.about(saved.about.0.clone());
        if let Some(cause) = &saved.cause {
            emotion = emotion.caused_by(cause.0.clone());
        }
        if !saved.arithmetic.is_empty() {
            emotion =
                emotion.accounted_for(Account::new(saved.rules.clone(), saved.arithmetic.clone()));
        }
        state.add(emotion.of_subtype(saved.subtype.0.clone()));
    }
    Ok(())
}
