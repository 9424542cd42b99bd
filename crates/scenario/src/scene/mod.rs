//! Scenes as their author wrote them.

mod beat;
mod graph;
mod lint;
mod outline;

use std::sync::Arc;

pub use beat::{Beat, BeatKind};
use fatima_dialogue::with_roles_as_variables;
use fatima_knowledge_base::Place;
use fatima_wfn::{IntoName, Name, NameError, excerpt, symbol};
pub(crate) use graph::{Guard, SceneGraph, SceneLine, State, Step};

use crate::Definition;

/// A stretch of story that the engine plays as a conversation: lines, choices and effects in order.
///
/// ```
/// use fatima_scenario::{Beat, Scene};
///
/// let scene = Scene::new("Haggle(Seller, Buyer)")?
///     .then(Beat::line("Seller", "Plums, [[Price(SELF)]] a pound.")?)?
///     .then(Beat::line("Buyer", "Done.")?)?
///     .then(Beat::line("Buyer", "Too dear.")?.or().when("Price(Seller) > 3")?)?;
/// assert_eq!(scene.roles().len(), 2);
/// # Ok::<(), fatima_wfn::NameError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Scene {
    name: Name,
    roles: Arc<[Name]>,
    beats: Vec<Beat>,
}

impl Scene {
    /// How many levels of beats may stand under one another.
    pub const MAX_DEPTH: usize = 50;
    /// How many roles a scene may have.
    pub const MAX_ROLES: usize = 64;

    /// An empty scene, called `Closing` or, with roles, `Haggle(Seller, Buyer)`. Fails unless the
    /// name and each role is a plain word, and the roles differ.
    pub fn new(heading: impl IntoName) -> Result<Scene, NameError> {
        let heading = heading.into_name()?;
        let roles = heading.args();
        let is_word = |name: &Name| name.as_symbol().is_some() && !name.is_self();
        let hint = "write `Market` or, with roles, `Haggle(Seller, Buyer)`";
        if let Some(other) = [heading.head()].into_iter().chain(roles).find(|name| !is_word(name)) {
            let message = format!("`{}` cannot be the name of a scene or a role", excerpt(other));
            return Err(NameError::new(message, hint));
        }
        if roles.len() > Scene::MAX_ROLES {
            let message = format!("the scene has more than {} roles", Scene::MAX_ROLES);
            return Err(NameError::new(message, "split the scene"));
        }
        if let Some(at) = (0..roles.len()).find(|&at| roles[..at].contains(&roles[at])) {
            let message = format!("the scene has two roles called `{}`", roles[at]);
            return Err(NameError::new(message, "give each its own name"));
        }
        Ok(Scene { name: heading.head().clone(), roles: roles.into(), beats: Vec::new() })
    }

    /// Adds a beat after the others. Fails if it nests deeper than [`Scene::MAX_DEPTH`].
    pub fn then(mut self, beat: Beat) -> Result<Scene, NameError> {
        self.push(beat)?;
        Ok(self)
    }

    /// As [`then`](Self::then), in place.
    #[doc(hidden)]
    pub fn push(&mut self, mut beat: Beat) -> Result<(), NameError> {
        beat.join_scene(&self.name, &self.roles, 1)?;
        self.beats.push(beat);
        Ok(())
    }

    /// Its name, without its roles.
    pub fn name(&self) -> &Name {
        &self.name
    }

    /// Its roles, in the order in which a cast is given.
    pub fn roles(&self) -> &[Name] {
        &self.roles
    }

    /// Its beats. In them, the variable `[Buyer]` stands for the role `Buyer`.
    #[doc(hidden)]
    pub fn beats(&self) -> &[Beat] {
        &self.beats
    }

    /// The scene and its cast, if an action is `Begin(Scene(cast))`.
    #[doc(hidden)]
    pub fn begun_by(action: &Name) -> Option<&Name> {
        let [head, call] = action.parts() else { return None };
        (*head == symbol!("Begin")).then_some(call)
    }

    /// The variables that stand for its roles.
    pub(crate) fn role_variables(&self) -> Vec<Name> {
        self.roles.iter().map(|role| with_roles_as_variables(role, &self.roles)).collect()
    }

    /// `Haggle(Seller, Buyer)`
    pub(crate) fn heading(&self) -> Name {
        Name::compose(self.name.clone(), self.roles.iter().cloned()).unwrap_or(self.name.clone())
    }
}

impl Definition {
    /// The scene with which the story begins, if it has a player and one that has no roles.
    #[doc(hidden)]
    pub fn opening_scene(&self) -> Option<usize> {
        self.player.as_ref()?;
        let is_named = |scene: &Scene| self.opening.as_ref().is_none_or(|name| *name == scene.name);
        self.scenes.iter().position(|scene| scene.roles.is_empty() && is_named(scene))
    }

    /// Every beat of every scene with its place, in the order in which they are written.
    #[doc(hidden)]
    pub fn beats(&self) -> Vec<(Place, &Beat)> {
        fn gather<'b>(list: &Place, beats: &'b [Beat], all: &mut Vec<(Place, &'b Beat)>) {
            for (position, beat) in beats.iter().enumerate() {
                let place = list.at(position);
                let followers = (!beat.followers().is_empty()).then(|| place.at("then"));
                all.push((place, beat));
                followers.iter().for_each(|list| gather(list, beat.followers(), all));
            }
        }
        let mut all = Vec::new();
        for (position, scene) in self.scenes.iter().enumerate() {
            gather(&Place::new("scenes").at(position).at("beats"), &scene.beats, &mut all);
        }
        all
    }
}
