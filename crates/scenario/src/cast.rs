//! Who is in a scenario, and whether they are in the scene.

use std::ops::Range;

use fatima_knowledge_base::nearest;
use fatima_rpc::Character;
use fatima_wfn::listing::listing;
use fatima_wfn::{Hasher, Name, NameError, excerpt};
use indexmap::IndexMap;

use crate::Definition;
use crate::town::Places;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Member {
    /// Once it is in the cast, only [`Cast::set_present`] may change this.
    pub(crate) present: bool,
    /// The position of its place, or 0 if there are none.
    pub(crate) place: usize,
    /// The position of the role whose rules it has.
    pub(crate) role: Option<usize>,
    /// Whether the game built it, so that no role says how it started.
    pub(crate) guest: bool,
    /// Whether its clock stops while it is not present.
    pub(crate) pauses: bool,
}

/// Characters by handle, in turn order.
#[derive(Clone, Debug, Default)]
pub(crate) struct Cast {
    pub(crate) characters: Vec<Character>,
    pub(crate) members: IndexMap<Name, Member, Hasher>,
    /// Whether some character's handle is not its name.
    pub(crate) has_aliases: bool,
    pub(crate) places: Places,
}

impl Cast {
    /// Nobody yet, in the places of a definition.
    pub(crate) fn new(definition: &Definition) -> Cast {
        Cast { places: Places::of(definition), ..Cast::default() }
    }

    /// Adds a character. If it is present, [`fill_places`](Self::fill_places) must follow.
    pub(crate) fn add(
        &mut self,
        handle: Name,
        member: Member,
        character: Character,
    ) -> Result<(), NameError> {
        if self.members.contains_key(&handle) {
            let message = format!("there is already a character called `{handle}`");
            return Err(NameError::new(message, "give this one another name"));
        }
        self.has_aliases |= handle != *character.name();
        self.members.insert(handle, member);
        self.characters.push(character);
        Ok(())
    }

    pub(crate) fn remove(&mut self, at: usize) -> Character {
        self.members.shift_remove_index(at);
        let mut removed = self.characters.remove(at);
        if self.places.are_kept() {
            removed.set_surroundings(None);
            self.fill_places();
        }
        removed
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.characters.len()
    }

    #[inline]
    pub(crate) fn handle(&self, at: usize) -> &Name {
        self.members.get_index(at).map_or(self.characters[at].name(), |(handle, _)| handle)
    }

    #[inline]
    pub(crate) fn is_present(&self, at: usize) -> bool {
        self.members[at].present
    }

    /// The positions of those in the scene.
    pub(crate) fn present(&self) -> impl Iterator<Item = usize> {
        (0..self.len()).filter(|&at| self.is_present(at))
    }

    #[inline]
    pub(crate) fn position(&self, handle: &Name) -> Result<usize, NameError> {
        self.members.get_index_of(handle).ok_or_else(|| self.unknown(handle))
    }

    /// The positions of those among some handles who are still in the cast.
    pub(crate) fn positions_of(&self, handles: &[Name]) -> Vec<usize> {
        handles.iter().filter_map(|handle| self.members.get_index_of(handle)).collect()
    }

    /// How a role's character, or with none a guest, stands before it has entered.
    pub(crate) fn newcomer(&self, definition: &Definition, role: Option<usize>) -> Member {
        Member {
            present: false,
            place: role.map_or(0, |role| self.places.start_of(&definition.roles[role])),
            role,
            guest: false,
            pauses: self.places.are_kept(),
        }
    }

    /// The position of the first character whom events call by this name.
    pub(crate) fn position_by_name(&self, name: &Name) -> Option<usize> {
        self.observers(name).find(|&at| self.characters[at].name() == name)
    }

    /// The position of a character that is in the scene.
    #[inline]
    pub(crate) fn actor(&self, handle: &Name) -> Result<usize, NameError> {
        Some(self.position(handle)?).filter(|&at| self.is_present(at)).ok_or_else(|| {
            NameError::new(format!("`{handle}` is not in the scene"), "let them join first")
        })
    }

    /// Positions that include everyone whom an effect's observer may mean.
    #[inline]
    pub(crate) fn observers(&self, observer: &Name) -> Range<usize> {
        if observer.is_wildcard() || self.has_aliases {
            return 0..self.len();
        }
        self.members.get_index_of(observer).map_or(0..0, |at| at..at + 1)
    }

    #[cold]
    fn unknown(&self, handle: &Name) -> NameError {
        let hint = match nearest(handle, self.members.keys()) {
            Some(close) => format!("did you mean `{close}`?"),
            None if self.members.is_empty() => "the scenario has no characters".to_owned(),
            None => format!("the cast includes {}", listing(self.members.keys(), 12)),
        };
        NameError::new(format!("there is no character called `{}`", excerpt(handle)), hint)
    }
}
