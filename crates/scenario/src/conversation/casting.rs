//! Who takes part in a scene, and whom a line is for.

use fatima_wfn::{Name, NameError};

use super::{Conversation, Situation, Values};
use crate::scene::SceneLine;
use crate::{Definition, Scene};

/// A scene with somebody or something for each role.
pub(super) struct Casting {
    pub(super) scene: usize,
    pub(super) values: Values,
    /// The handles of those of its cast who are present.
    pub(super) cast: Vec<Name>,
}

impl Situation<'_> {
    /// The position of a character who is present.
    pub(super) fn present(&self, who: &Name) -> Option<usize> {
        self.cast.members.get_index_of(who).filter(|&at| self.cast.is_present(at))
    }

    /// Casts a scene. A role that speaks or is spoken to needs a character of its own who is present.
    /// A character whom the scene names may be away, and then its lines are passed over.
    pub(super) fn casting(&self, name: &Name, given: &[Name]) -> Result<Casting, NameError> {
        let written = &self.fixed.definition.scenes;
        let position = self.fixed.scenes.by_name.get(name).copied();
        let names = written.iter().map(Scene::name);
        Definition::check_call(name, position.map(|at| &written[at]), given.len(), names)?;
        let scene = position.unwrap_or_default();
        let entry = &self.fixed.scenes.scenes[scene];

        let mut cast: Vec<Name> = Vec::new();
        for (role, who) in entry.roles.iter().zip(given) {
            if !who.is_ground() || who.is_self() {
                let message = format!("`{who}` cannot have a role in `{name}`");
                return Err(NameError::new(message, "name a character or a thing"));
            }
            let speaks = entry.cast.contains(role);
            let position = if speaks { Some(self.cast.actor(who)?) } else { self.present(who) };
            let Some(handle) = position.map(|at| self.cast.handle(at)) else { continue };
            if !cast.contains(handle) {
                cast.push(handle.clone());
            } else if speaks {
                let message = format!("`{handle}` cannot have two roles in `{name}`");
                return Err(NameError::new(message, "give each role to a different character"));
            }
        }
        for handle in
            entry.cast.iter().filter_map(|who| self.present(who)).map(|at| self.cast.handle(at))
        {
            if !cast.contains(handle) {
                cast.push(handle.clone());
            }
        }
        let values = Values(entry.roles.iter().cloned().zip(given.iter().cloned()).collect());
        Ok(Casting { scene, values, cast })
    }

    /// As [`casting`](Self::casting), for a new conversation, which needs all of its cast to be free.
    pub(super) fn free_casting(&self, name: &Name, given: &[Name]) -> Result<Casting, NameError> {
        let casting = self.casting(name, given)?;
        for who in &casting.cast {
            if let Some((_, other)) = self.conversations.of(who) {
                let scene = self.fixed.definition.scenes[other.scene].name();
                let message =
                    format!("`{who}` is already in a conversation, in the scene `{scene}`");
                return Err(NameError::new(
                    message,
                    "a character is in one at a time; let it end first",
                ));
            }
        }
        Ok(casting)
    }

    /// The scene and cast of an action that begins one of this story's scenes.
    #[inline]
    pub(crate) fn scene_begun_by<'a>(&self, action: &'a Name) -> Option<&'a Name> {
        let by_name = &self.fixed.scenes.by_name;
        Scene::begun_by(action).filter(|call| by_name.contains_key(call.head()))
    }

    /// Why an action cannot be done now, if it begins a scene that cannot begin.
    #[inline]
    pub(crate) fn hindrance(&self, action: &Name) -> Option<NameError> {
        let call = self.scene_begun_by(action)?;
        self.free_casting(call.head(), call.args()).err()
    }

    /// Whom a line is for, or what an action is done to.
    pub(super) fn target(
        &self,
        conversation: &Conversation,
        line: &SceneLine,
        speaker: &Name,
        values: &Values,
    ) -> Result<Name, NameError> {
        if let Some(listener) = &line.listener {
            return values.fill(listener, Some(speaker));
        }
        if line.action.is_some() {
            return Ok(Name::NIL);
        }
        let under = line.under.as_ref().map(|who| values.who(who));
        let for_choice = under.into_iter().chain(&conversation.host).filter(|_| line.is_choice);
        let for_line = conversation.speakers.iter().rev().filter(|_| !line.is_choice);
        let others = conversation.cast.iter().chain(&self.fixed.definition.player);
        let mut candidates = for_choice.chain(for_line).chain(others).filter(|who| *who != speaker);
        let found = candidates.find_map(|who| self.present(who));
        Ok(found.map_or(Name::NIL, |at| self.cast.characters[at].name().clone()))
    }
}
