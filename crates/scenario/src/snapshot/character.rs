//! From the stored form of one character to the character.

use std::collections::HashMap;
use std::num::NonZeroUsize;

use fatima_emotional_appraisal::{
    Account, Emotion, EmotionType, EmotionalState, Goal, Mood, Temperament,
};
use fatima_knowledge_base::{Belief, Perspective, Rng};
use fatima_rpc::{Character, Identity, Rules};
use fatima_wfn::{Hasher, Name, NameError, Time, excerpt};

use super::format::{self as stored, LATER_SETTINGS, SETTINGS};
use super::packing::{Unpacker, remember};

pub(super) fn generator(saved: &stored::Generator) -> Rng {
    Rng::resume(saved.seed.0, saved.draws)
}

/// A character for a whole save to be restored into. A save holds no profiles or settings, so those
/// come from `source`.
pub(super) fn blank_like(
    name: &Name,
    rules: &Rules,
    source: Option<&Character>,
) -> Result<Character, fatima_rpc::Error> {
    let mut character = Character::new(name, rules)?;
    if let Some(source) = source.and_then(|source| source.state().faculties.as_deref()) {
        character.state_mut().faculties.get_or_insert_default().copy_personal(source);
    }
    Ok(character)
}

/// Restores the characters of one save.
pub(super) struct Restorer<'p> {
    pub(super) unpacker: Unpacker<'p>,
    /// What no longer fits.
    pub(super) notes: Vec<String>,
}

impl Restorer<'_> {
    pub(super) fn new(phrases: &[String]) -> Restorer<'_> {
        Restorer { unpacker: Unpacker::new(phrases), notes: Vec::new() }
    }

    /// Changes a character, as it was at the start, into what was saved.
    pub(super) fn restore(
        &mut self,
        saved: &stored::Member,
        character: &mut Character,
    ) -> Result<(), NameError> {
        self.unpacker.turn_to(&saved.handle);
        self.beliefs(saved, character)?;
        self.feelings(saved, character)?;
        self.history(saved, character)?;
        self.notes.extend(super::systems::restore(saved, character)?);
        Ok(())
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
        if let Some(saved) = &saved.feelings {
            feelings(saved, &mut self.unpacker, &mut state.emotions)?;
        }
        let grudges: HashMap<&Name, Time, Hasher> =
            saved.grudges.iter().map(|(thing, set)| (&thing.0, set.0)).collect();
        let attitudes = state.emotions.attitudes_mut();
        for (thing, liking) in &saved.attitudes {
            let set = grudges.get(&thing.0).copied().unwrap_or(saved.now.0);
            attitudes.set_as_of(&thing.with_self(&owner)?, *liking, set)?;
        }
        for (who, familiarity) in &saved.familiarity {
            attitudes.set_familiarity(who, *familiarity)?;
        }
        self.goals(&saved.goals, &owner, &saved.handle, &mut state.emotions)?;
        for agent in &saved.knows {
            state.agents.insert(&agent.name);
            if let Some(saved) = &agent.feelings {
                let modelled = state.others.get_or_start(&agent.name, &state.emotions);
                feelings(saved, &mut self.unpacker, modelled)?;
                self.goals(&agent.goals, &agent.name, &agent.name, modelled)?;
            }
        }
        Ok(())
    }

    /// Restores the goals of `owner`, whom notes call by a handle.
    fn goals(
        &mut self,
        saved: &[stored::Goal],
        owner: &Name,
        handle: &Name,
        state: &mut EmotionalState,
    ) -> Result<(), NameError> {
        for goal in saved {
            let name = goal.name.with_self(owner)?;
            let authored = state.goals().iter().find(|known| *known.name() == name);
            match goal.significance.or(authored.map(Goal::significance)) {
                Some(significance) => {
                    state.set_goal(
                        Goal::new(name, significance, goal.likelihood)?.settled(goal.settled),
                    );
                }
                None => self
                    .notes
                    .push(format!("`{handle}` no longer has the goal `{}`", excerpt(&goal.name.0))),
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
        state.set_now(saved.now.0);
        state.rng = generator(&saved.rng);
        state.doing = saved.doing.as_deref().cloned();
        state.clocks_matched = saved.clocks.map(|(own, story)| Box::new((own.0, story.0)));
        for action in &saved.lasting {
            state.lasting.push(super::lasting::restore(action, state.beliefs.owner())?);
        }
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
        let unpacked =
            saved.remembers.as_ref().map(|packed| self.unpacker.record(packed)).transpose()?;
        if let Some(memories) = unpacked.as_ref().or(saved.record.as_ref()) {
            state.record.clear();
            remember(memories, &mut state.record);
        }
        Ok(())
    }
}

fn temperament(saved: &stored::Temperament) -> Result<Temperament, NameError> {
    let mut temperament = if saved.steady { Temperament::steady() } else { Temperament::default() };
    let later = LATER_SETTINGS.into_iter().zip(saved.later_settings.iter().flatten());
    for (setting, &value) in SETTINGS.into_iter().zip(&saved.settings).chain(later) {
        temperament.set(setting, value)?;
    }
    for (at, &kind) in EmotionType::ALL.iter().enumerate() {
        temperament
            .set_threshold(kind, saved.thresholds[at])?
            .set_decay_rate(kind, saved.decay_rates[at])?;
    }
    Ok(temperament)
}

fn feelings(
    saved: &stored::Feelings,
    unpacker: &mut Unpacker,
    state: &mut EmotionalState,
) -> Result<(), NameError> {
    state.set_mood(Mood::new(saved.mood)?, saved.mood_set.0);
    let habits: Vec<_> =
        saved.habits.iter().map(|(key, count, at)| (key.0, *count, at.0)).collect();
    state.set_habits(&habits)?;
    state.calm();
    for saved in unpacker.emotions(saved)? {
        let mut emotion =
            Emotion::new(saved.kind.0, saved.peak, saved.began.0)?.about(saved.about.0.clone());
        if let Some(cause) = &saved.cause {
            emotion = emotion.caused_by(cause.0.clone());
        }
        if !saved.arithmetic.is_empty() {
            emotion = emotion.accounted_for(Account::new(saved.rules, saved.arithmetic));
        }
        state.add(emotion.of_subtype(saved.subtype.0.clone()));
    }
    Ok(())
}
