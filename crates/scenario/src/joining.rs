//! Characters who join a scenario, enter its scene and leave it.

use fatima_knowledge_base::Rng;
use fatima_rpc::Character;
use fatima_wfn::{Event, IntoName, Name, NameErrorKind, symbol};

use crate::cast::Member;
use crate::{Error, Happening, Scenario};

impl Scenario {
    /// Adds a character of your own to the scene. It is seeded from the scenario's seed, and its
    /// clock catches up. Once the turn loop has started, it and the others notice each other.
    ///
    /// # Errors
    /// [`Error::Refused`] (`Duplicate`) if a character of that name is in the cast. Otherwise as
    /// for any call that [plays](Scenario#errors-in-play).
    pub fn join(&mut self, character: Character) -> Result<Vec<Happening>, Error> {
        let role =
            self.fixed.rules.iter().position(|rules| rules.is_shared_with(character.rules()));
        self.admit(Member { guest: true, ..self.cast.newcomer(self.definition(), role) }, character)
    }

    /// Adds a new character who starts as the role `like` does.
    ///
    /// # Errors
    /// [`Error::Refused`] if `like` is no role (`NotFound`), or `name` is taken (`Duplicate`) or
    /// cannot be a character's. Otherwise as for any call that [plays](Scenario#errors-in-play).
    pub fn join_as(
        &mut self,
        name: impl IntoName,
        like: impl IntoName,
    ) -> Result<Vec<Happening>, Error> {
        self.join_with(name, like, None, |_| Ok(()))
    }

    /// Adds a new character who starts as the role `like` does, but in another place if one is
    /// given. `prepare` changes it before anybody meets it.
    ///
    /// # Errors
    /// As [`join_as`](Self::join_as); also [`Error::Refused`] (`NotFound`) for an unknown place,
    /// and [`Error::Character`] with any error of `prepare`. The character then does not join.
    pub fn join_with(
        &mut self,
        name: impl IntoName,
        like: impl IntoName,
        place: Option<&Name>,
        prepare: impl FnOnce(&mut Character) -> Result<(), fatima_rpc::Error>,
    ) -> Result<Vec<Happening>, Error> {
        let role = self.role_position(&like.into_name()?)?;
        let who = name.into_name()?;
        let mut member = self.cast.newcomer(self.definition(), Some(role));
        if let Some(place) = place {
            member.place = self.cast.places.position(place)?;
        }
        let mut character = self.character_of_role(role, &who)?;
        let prepared = character.skip_to(self.now()).and_then(|()| prepare(&mut character));
        prepared.map_err(|error| Error::Character { who, error })?;
        self.admit(member, character)
    }

    /// Says whether a character's clock stops while it is out of the scene. In a town it does by
    /// default.
    ///
    /// # Errors
    /// [`Error::Refused`] if there is no such character (`NotFound`), or for a pause in a story
    /// that is no town (`Invalid`).
    pub fn set_paused(&mut self, who: impl IntoName, is_paused: bool) -> Result<(), Error> {
        let at = self.cast.position(&who.into_name()?)?;
        if is_paused && !self.cast.places.are_kept() {
            let message = "in version 1 of the format, time passes for everybody";
            return Err(Error::refused(message, "use version 2 to pause characters"));
        }
        self.host.outlook = None;
        self.cast.members[at].pauses = is_paused;
        self.match_clocks(at);
        Ok(())
    }

    /// In a town, tells a character what time it is in the story.
    pub(crate) fn match_clocks(&mut self, at: usize) {
        if self.cast.places.are_kept() {
            self.cast.characters[at].set_story_time(self.progress.now);
        }
    }

    /// Brings in a character who is offstage or has left, with all that it remembers.
    ///
    /// # Errors
    /// [`Error::Refused`] if there is no such character (`NotFound`), or it is already in the scene
    /// (`Invalid`). Otherwise as for any call that [plays](Scenario#errors-in-play).
    pub fn enter(&mut self, who: impl IntoName) -> Result<Vec<Happening>, Error> {
        let who = who.into_name()?;
        let at = self.cast.position(&who)?;
        if self.cast.is_present(at) {
            return Err(Error::refused(
                format!("`{who}` is already in the scene"),
                "nothing needs doing",
            ));
        }
        self.cast.set_present(at, true);
        let entered = self.logged(|stage| {
            if stage.cast.places.are_kept() {
                let now = stage.progress.now;
                stage.with(at, |me| {
                    me.set_story_time(now);
                    Ok(())
                })?;
            }
            stage.introduce(at)
        });
        self.cast.set_present(at, entered.is_ok());
        entered
    }

    /// Takes a character out of the scene, which ends its action in progress and its conversation.
    /// It can enter again. Time still passes for it, unless it is [paused](Self::set_paused).
    ///
    /// # Errors
    /// [`Error::Refused`] if there is no such character (`NotFound`), or it is not in the scene
    /// (`Invalid`). Otherwise as for any call that [plays](Scenario#errors-in-play).
    pub fn leave(&mut self, who: impl IntoName) -> Result<Vec<Happening>, Error> {
        let at = self.cast.actor(&who.into_name()?)?;
        let event = Event::action(self.cast.characters[at].name(), symbol!("Leaves"), Name::NIL)?;
        let left = self.logged(|stage| {
            stage.cancel_lasting(at, |_| true, "it left the scene")?;
            stage.with(at, |me| {
                me.interrupt();
                Ok(())
            })?;
            if stage.progress.started {
                stage.announce_near(at, event)?;
            }
            stage.leave_conversation(at)
        })?;
        self.cast.set_present(at, false);
        Ok(left)
    }

    /// Takes a character out of the scenario for good, with no event. Its conversation just stops.
    ///
    /// # Errors
    /// [`Error::Refused`] (`NotFound`) if there is no such character.
    pub fn remove(&mut self, who: impl IntoName) -> Result<Character, Error> {
        let who = who.into_name()?;
        let at = self.cast.position(&who)?;
        self.host.outlook = None;
        if let Some((number, _)) = self.conversations.of(&who) {
            self.conversations.store(number, None);
        }
        self.conversations.note_pick(&who, None);
        self.latest_lines.retain(|line| line.who != who);
        self.host.faces.remove(&who);
        self.conversations.keep();
        Ok(self.cast.remove(at))
    }

    pub(crate) fn role_position(&self, handle: &Name) -> Result<usize, Error> {
        self.definition().roles.iter().position(|role| role.handle() == handle).ok_or_else(|| {
            let message =
                format!("the scenario has no role called `{}`", fatima_wfn::excerpt(handle));
            Error::refused_as(
                NameErrorKind::NotFound,
                message,
                "name a character of the scenario file to copy, and not a kind",
            )
        })
    }

    /// The position of the place in which a role's character starts.
    pub(crate) fn start_of(&self, role: usize) -> usize {
        self.cast.places.start_of(&self.definition().roles[role])
    }

    /// A role's character as it starts, under any name.
    pub(crate) fn character_of_role(&self, role: usize, name: &Name) -> Result<Character, Error> {
        let cast = self.definition().roles[role].cast_as(name, &self.fixed.rules[role]);
        cast.map_err(|mut faults| {
            let fault = faults.swap_remove(0);
            Error::refused(fault.message, fault.hint)
        })
    }

    /// Puts a latecomer in the cast, seeded and with its clock caught up.
    pub(crate) fn add(
        &mut self,
        handle: Name,
        member: Member,
        mut character: Character,
    ) -> Result<(), Error> {
        character.state_mut().rng = Rng::derived(self.progress.seed, &handle);
        let skipped = character.skip_to(self.progress.now);
        skipped.map_err(|error| Error::Character { who: handle.clone(), error })?;
        Ok(self.cast.add(handle, member, character)?)
    }

    fn admit(&mut self, member: Member, character: Character) -> Result<Vec<Happening>, Error> {
        let name = character.name().clone();
        self.add(name.clone(), member, character)?;
        self.enter(name).inspect_err(|_| drop(self.cast.remove(self.cast.len() - 1)))
    }
}
