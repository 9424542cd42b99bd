//! Who is in a scenario, and whether they are in the scene.

mod places;

use std::ops::Range;
use std::sync::Arc;

use fatima_knowledge_base::nearest;
use fatima_rpc::{Character, Surroundings};
use fatima_wfn::listing::listing;
use fatima_wfn::{Hasher, Name, NameError, NameErrorKind, excerpt};
use indexmap::IndexMap;
use places::Places;

use crate::Definition;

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
            return Err(NameError::new(message, "give this one another name")
                .of_kind(NameErrorKind::Duplicate));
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

    /// The handles of those at some positions. Unlike positions, they hold when the cast changes.
    pub(crate) fn handles_of(&self, positions: &[usize]) -> Vec<Name> {
        positions.iter().map(|&at| self.handle(at).clone()).collect()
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
            let hint = "bring them in first, with the request `join` or with `Scenario::enter`";
            NameError::new(format!("`{handle}` is not in the scene"), hint)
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
            .of_kind(NameErrorKind::NotFound)
    }
}

/// Who is where.
impl Cast {
    /// Works out afresh who is where, from the members.
    pub(crate) fn fill_places(&mut self) {
        self.places.occupants.iter_mut().for_each(Vec::clear);
        for (at, member) in self.members.values().enumerate().filter(|(_, member)| member.present) {
            if let Some(occupants) = self.places.occupants.get_mut(member.place) {
                occupants.push(at);
            }
        }
        (0..self.places.occupants.len()).for_each(|place| self.show_place(place));
    }

    /// The same places, with room for some people and nobody in them.
    #[cfg(feature = "parallel")]
    pub(crate) fn without_people(&self, room: usize) -> Cast {
        let occupants = vec![Vec::new(); self.places.len()];
        Cast {
            characters: Vec::with_capacity(room),
            members: IndexMap::with_capacity_and_hasher(room, Hasher::default()),
            has_aliases: false,
            places: Places { names: self.places.names.clone(), occupants, moves: Vec::new() },
        }
    }

    /// Adds a character who already knows its surroundings.
    #[cfg(feature = "parallel")]
    pub(crate) fn add_in_place(&mut self, handle: Name, member: Member, character: Character) {
        if member.present {
            self.places.occupants[member.place].push(self.characters.len());
        }
        self.members.insert(handle, member);
        self.characters.push(character);
    }

    /// Lets those in a place know who is there.
    fn show_place(&mut self, place: usize) {
        let occupants = &self.places.occupants[place];
        let company = occupants.iter().map(|&at| self.characters[at].name().clone()).collect();
        let place = self.places.name(place).cloned().unwrap_or(Name::NIL);
        let surroundings = Arc::new(Surroundings { place, company });
        for &at in occupants {
            self.characters[at].set_surroundings(Some(surroundings.clone()));
        }
    }

    /// Puts a character in the scene, in its place, or takes it out.
    pub(crate) fn set_present(&mut self, at: usize, is_present: bool) {
        self.members[at].present = is_present;
        let place = self.members[at].place;
        let Some(occupants) = self.places.occupants.get_mut(place) else { return };
        match (occupants.binary_search(&at), is_present) {
            (Err(gap), true) => occupants.insert(gap, at),
            (Ok(found), false) => drop(occupants.remove(found)),
            _ => return,
        }
        self.characters[at].set_surroundings(None);
        self.show_place(place);
    }

    fn put(&mut self, at: usize, place: usize) {
        let is_present = self.is_present(at);
        self.set_present(at, false);
        self.members[at].place = place;
        self.set_present(at, is_present);
    }

    /// Moves a character with no event, in a way that [`undo_moves`](Self::undo_moves) takes back.
    pub(crate) fn relocate(&mut self, at: usize, place: usize) {
        self.places.moves.push((at, self.members[at].place));
        self.put(at, place);
    }

    /// Keeps what the present call has done.
    #[inline]
    pub(crate) fn keep_moves(&mut self) {
        self.places.moves.clear();
    }

    /// Takes back what the present call has done.
    #[cold]
    pub(crate) fn undo_moves(&mut self) {
        while let Some((at, place)) = self.places.moves.pop() {
            self.put(at, place);
        }
    }

    #[inline]
    pub(crate) fn are_together(&self, one: usize, other: usize) -> bool {
        self.members[one].place == self.members[other].place
    }

    /// Whether an action is a `Go` to where the character is.
    pub(crate) fn goes_nowhere(&self, at: usize, action: &Name) -> bool {
        let destination = self.places.destination(action);
        destination.is_some() && destination == self.places.name(self.members[at].place)
    }

    /// The positions of those in a character's place, itself included, unless there are no places.
    pub(crate) fn around(&self, at: usize) -> Option<&[usize]> {
        self.places.are_declared().then(|| &*self.places.occupants[self.members[at].place])
    }
}
