//! Saving characters that are in no scenario: one alone, or a crowd.

use fatima_knowledge_base::Rng;
use fatima_rpc::Character;
use fatima_wfn::{Name, excerpt};

use super::character::{Restorer, blank_like};
use super::phrases::Phrases;
use super::{Snapshot, format as stored, save, sources};
use crate::{Crowd, Error};

fn of_characters(characters: &[Character], seed: u64) -> Snapshot {
    let mut phrases = Phrases::default();
    let whole = |character: &Character| {
        save::member(character.name(), character, None, save::Records::Included, &mut phrases)
    };
    let members = characters.iter().map(whole).collect();
    let rng = Rng::derived(seed, &Name::WILDCARD);
    let mut saved = save::bare_save(String::new(), seed, &rng, members, phrases);
    // Members of a crowd may share a name, so their sources are saved under their positions.
    let positions: Vec<Name> = (0..characters.len() as u64).map(Name::from).collect();
    sources::save(positions.iter().zip(characters), &mut saved);
    Snapshot(saved)
}

fn restore_sources(characters: &mut [Character], saved: &stored::Save) -> Result<(), Error> {
    let count = characters.len();
    let position_of = |handle: &Name| handle.to_string().parse().ok().filter(|&at| at < count);
    sources::restore(characters, position_of, saved)
}

fn restore(
    saved: &stored::Member,
    like: &Character,
    restorer: &mut Restorer,
) -> Result<Character, Error> {
    let who = excerpt(&saved.handle.0);
    if !saved.guest {
        let message = format!("`{who}` is saved as a part of a scenario");
        return Err(Error::refused(message, "load this save with `Scenario::load`"));
    }
    let unfit =
        |error: fatima_rpc::Error| Error::Malformed(format!("in the save of `{who}`: {error}"));
    let mut character = blank_like(&saved.handle, like.rules(), Some(like)).map_err(unfit)?;
    restorer.restore(saved, &mut character).map_err(|error| unfit(error.into()))?;
    // Characters that shared a temperament share it again.
    let shared = like.state().emotions.temperament();
    if character.state().emotions.temperament() == shared {
        character.state_mut().emotions.set_temperament(shared.clone());
    }
    Ok(character)
}

impl Snapshot {
    /// Everything that one character needs to go on exactly from here, but for its rules.
    ///
    /// ```
    /// # use fatima_rpc::{Character, Rules};
    /// # use fatima_scenario::Snapshot;
    /// let rules = Rules::builder().build();
    /// let mut ann = Character::new("Ann", &rules)?;
    /// ann.tell("Coins(SELF)", 3)?;
    /// let bytes = Snapshot::of_character(&ann).to_bytes();
    ///
    /// let fresh = Character::new("Ann", &rules)?;
    /// let (mut ann, _notes) = Snapshot::from_bytes(&bytes)?.restore_character(&fresh)?;
    /// assert_eq!(ann.ask("Coins(SELF)")?, Some(3.into()));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn of_character(character: &Character) -> Snapshot {
        of_characters(std::slice::from_ref(character), 0)
    }

    /// The character that was [saved alone](Self::of_character), and a note for each thing that no
    /// longer fits. A save holds no rules or settings, so it takes from `like` its rules, the
    /// profiles of its needs and emotional memory, and its components.
    ///
    /// # Errors
    /// [`Error::Refused`] (`Invalid`) if the snapshot is not of one character, or that has a role
    /// in a scenario; and [`Error::Malformed`] if it is damaged.
    pub fn restore_character(&self, like: &Character) -> Result<(Character, Vec<String>), Error> {
        let [saved] = &self.0.characters[..] else {
            let message = format!("the save holds {} characters, not one", self.0.characters.len());
            return Err(Error::refused(message, "load it as a crowd or a scenario"));
        };
        let mut restorer = Restorer::new(&self.0.phrases);
        let mut character = restore(saved, like, &mut restorer)?;
        restore_sources(std::slice::from_mut(&mut character), &self.0)?;
        Ok((character, restorer.notes))
    }
}

impl Crowd {
    /// Everything that the crowd needs to go on exactly from here, but for its members' rules.
    pub fn save(&self) -> Snapshot {
        of_characters(self, self.seed)
    }

    /// The crowd that was saved, in the same order, and a note for each thing that no longer fits.
    /// Given a member's name, `like` gives a character for it to take its rules and settings from,
    /// as in [`Snapshot::restore_character`]. One character can serve for all of a kind.
    ///
    /// # Errors
    /// [`Error::Refused`] (`Invalid`) if a member was saved with a role in a scenario, and
    /// [`Error::Malformed`] if the snapshot is damaged.
    pub fn restore<'k>(
        snapshot: &Snapshot,
        mut like: impl FnMut(&Name) -> &'k Character,
    ) -> Result<(Crowd, Vec<String>), Error> {
        let mut restorer = Restorer::new(&snapshot.0.phrases);
        let saved = snapshot.0.characters.iter();
        let members = saved.map(|saved| restore(saved, like(&saved.handle), &mut restorer));
        let mut members: Vec<Character> = members.collect::<Result<_, _>>()?;
        restore_sources(&mut members, &snapshot.0)?;
        Ok((Crowd { members, seed: snapshot.0.seed.0 }, restorer.notes))
    }
}
