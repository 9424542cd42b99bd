//! From a stored form to a running scenario, whose definition may have been edited since.

use std::collections::HashSet;

use fatima_wfn::{Hasher, Name, NameError, NameErrorKind, excerpt};
use fatima_world_model::Effect;

use super::character::{Restorer, blank_like, generator};
use super::format as stored;
use crate::cast::Cast;
use crate::state::Pending;
use crate::{Error, Scenario};

/// A new scenario with the definition of `template`, and notes on what no longer fits. Characters
/// that the game built take their rules from their namesakes in `running`, whose limits
/// also hold.
pub(super) fn restore(
    template: &Scenario,
    save: &stored::Save,
    running: &Scenario,
) -> Result<(Scenario, Vec<String>), Error> {
    let mut scenario = Scenario::assemble(template.fixed.clone(), Cast::new(template.definition()));
    scenario.set_work_limit(running.host.work_limit);
    let mut restoring = Restoring { scenario, restorer: Restorer::new(&save.phrases) };
    if let Some(bytes) = running.host.unpacking_limit {
        restoring.restorer.unpacker.limit_to(bytes);
    }
    if save.scenario != template.definition().name {
        let (saved, name) = (excerpt(&save.scenario), excerpt(&template.definition().name));
        restoring
            .restorer
            .notes
            .push(format!("the save is from \"{saved}\", and this scenario is \"{name}\""));
    }
    for saved in &save.characters {
        restoring.member(saved, &running.cast).map_err(|error| {
            Error::Malformed(format!("in the save of `{}`: {error}", excerpt(&saved.handle.0)))
        })?;
    }
    let cast = &mut restoring.scenario.cast;
    cast.fill_places();
    super::sources::restore(
        &mut cast.characters,
        |handle| cast.members.get_index_of(handle),
        save,
    )?;
    restoring.progress(save).map_err(|error| error.of_kind(NameErrorKind::BadSave))?;
    super::scenes::restore(&mut restoring.scenario, &save.scenes, &mut restoring.restorer.notes);
    restoring.newcomers(save)?;
    restoring.check_conversations(save);
    Ok((restoring.scenario, restoring.restorer.notes))
}

struct Restoring<'p> {
    scenario: Scenario,
    restorer: Restorer<'p>,
}

impl Restoring<'_> {
    fn progress(&mut self, save: &stored::Save) -> Result<(), NameError> {
        let Scenario { fixed, progress, timers, .. } = &mut self.scenario;
        progress.now = save.now.0;
        progress.started = save.started;
        progress.seed = save.seed.0;
        progress.rng = generator(&save.rng);
        for saved in &save.pending {
            let effect =
                Effect::new(&saved.belief.0, &saved.value.0)?.seen_by(&saved.observer.0)?;
            let mut effect = effect.with_certainty(saved.certainty.unwrap_or(1.0))?;
            effect.adds = saved.adds;
            // Refused now, since an effect that cannot happen would stop time when it fell due.
            let value = if effect.value.is_composed() && !effect.value.has_variable() {
                &effect.property
            } else {
                &effect.value
            };
            fatima_wfn::Event::change(&saved.actor.0, &effect.property, value)?;
            let witnesses =
                saved.witnesses.as_ref().map(|all| all.iter().map(|who| who.0.clone()).collect());
            timers.schedule(Pending {
                due: saved.due.0,
                actor: saved.actor.0.clone(),
                effect,
                witnesses,
                origin: None,
            });
        }
        timers.keep();
        for saved in &save.watches {
            let mut watches = timers.watches.iter_mut().zip(fixed.world.timeouts());
            match watches
                .find(|(watch, timeout)| watch.is_none() && *timeout.belief() == saved.belief.0)
            {
                Some((watch, _)) => *watch = Some((saved.holder.0.clone(), saved.since.0)),
                None => self.restorer.notes.push(format!(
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
        let handle = &saved.handle.0;
        let scenario = &self.scenario;
        let role = if saved.guest && saved.like.is_none() {
            None
        } else {
            scenario.role_position(saved.like.as_deref().unwrap_or(handle)).ok()
        };
        let namesake =
            guests.position(handle).ok().filter(|_| saved.guest).map(|at| &guests.characters[at]);
        let mut character = match (role, namesake) {
            (Some(role), _) if saved.guest => {
                let like = scenario.character_of_role(role, handle)?;
                blank_like(handle, like.rules(), namesake.or(Some(&like)))?
            }
            (Some(role), _) if saved.like.is_some() => scenario.character_of_role(role, handle)?,
            (Some(role), _) => {
                scenario.character_of_role(role, &scenario.definition().roles[role].name)?
            }
            (None, Some(namesake)) => blank_like(handle, namesake.rules(), Some(namesake))?,
            (None, None) => {
                let why = if saved.guest {
                    "was built by the game, and has not joined"
                } else {
                    "is no longer in"
                };
                self.restorer
                    .notes
                    .push(format!("`{handle}` {why} this scenario, and is left out"));
                return Ok(());
            }
        };
        self.restorer.restore(saved, &mut character)?;
        let mut member = self.scenario.cast.newcomer(self.scenario.definition(), role);
        if let Some(name) = &saved.place {
            match self.scenario.cast.places.position(name) {
                Ok(position) => member.place = position,
                Err(_) => self.restorer.notes.push(format!(
                    "`{handle}` was at `{}`, which is no longer a place, and is back at its start",
                    excerpt(&name.0)
                )),
            }
        }
        member.present = !saved.away;
        member.guest = saved.guest;
        member.pauses &= !saved.unpaused;
        if !saved.lasting.is_empty()
            && (saved.away || self.scenario.definition().timings.is_empty())
        {
            character.cancel();
            let note =
                format!("`{handle}` was in the middle of an action that no longer takes time");
            self.restorer.notes.push(note);
        }
        Ok(self.scenario.cast.add(handle.clone(), member, character)?)
    }

    /// Roles that were added to the scenario after the save start fresh, and enter now.
    fn newcomers(&mut self, save: &stored::Save) -> Result<(), Error> {
        let fixed = self.scenario.fixed.clone();
        let removed: HashSet<&Name, Hasher> = save.removed.iter().map(|handle| &handle.0).collect();
        for (at, role) in fixed.definition.roles.iter().enumerate() {
            let handle = role.handle();
            if self.scenario.cast.members.contains_key(handle) || removed.contains(handle) {
                continue;
            }
            let member = self.scenario.cast.newcomer(&fixed.definition, Some(at));
            self.scenario.add(
                handle.clone(),
                member,
                self.scenario.character_of_role(at, &role.name)?,
            )?;
            if !role.offstage {
                self.scenario.enter(handle)?;
                self.check_work()?;
            }
            self.restorer.notes.push(format!("`{handle}` is new since the save, and starts fresh"));
        }
        Ok(())
    }

    /// Each entrance is a call of its own, so the limit on one call does not see their total.
    fn check_work(&self) -> Result<(), Error> {
        match self.scenario.host.work_limit {
            Some(most) if self.scenario.steps_taken() > most.get() => Err(Error::refused_as(
                NameErrorKind::Limit,
                format!("the new characters' entrances take more than {most} steps in all"),
                "make some of them `offstage`, and have those join one at a time",
            )),
            _ => Ok(()),
        }
    }

    /// A conversation that stands in a state which has been renamed would stall with no sign of why.
    fn check_conversations(&mut self, save: &stored::Save) {
        let states: HashSet<&Name, Hasher> = self.scenario.dialogue().states().collect();
        for state in save.states.iter().filter(|state| !states.contains(&state.0)) {
            self.restorer.notes.push(format!(
                "a conversation stands at `{}`, a state that the dialogue no longer has",
                excerpt(&state.0)
            ));
        }
    }
}
