//! Who is in each place.

use std::sync::Arc;

use fatima_knowledge_base::{Diagnostic, Place, nearest};
use fatima_rpc::Surroundings;
use fatima_wfn::listing::listing;
use fatima_wfn::{Hasher, Name, NameError, excerpt, symbol};
use indexmap::IndexSet;

use crate::cast::Cast;
use crate::{Definition, Role};

#[derive(Clone, Debug, Default)]
pub(crate) struct Places {
    names: Arc<IndexSet<Name, Hasher>>,
    /// The positions of those who are present in each, in turn order. A town with no places has one
    /// list for all, and a story that is no town has none.
    occupants: Vec<Vec<usize>>,
    /// Each character whom the present call has moved, and where it was, in order.
    moves: Vec<(usize, usize)>,
}

impl Places {
    pub(crate) fn of(definition: &Definition) -> Places {
        let names: IndexSet<Name, Hasher> = definition.places.iter().cloned().collect();
        let lists = if definition.is_town() { names.len().max(1) } else { 0 };
        Places { names: Arc::new(names), occupants: vec![Vec::new(); lists], moves: Vec::new() }
    }

    /// Whether characters know who is with them, even if all are together.
    #[inline]
    pub(crate) fn are_kept(&self) -> bool {
        !self.occupants.is_empty()
    }

    #[inline]
    pub(crate) fn are_declared(&self) -> bool {
        !self.names.is_empty()
    }

    /// How many places there are. A town with none counts as one.
    pub(crate) fn len(&self) -> usize {
        self.occupants.len()
    }

    /// The positions of those who are present in a place, in turn order.
    pub(crate) fn occupants_of(&self, place: usize) -> &[usize] {
        &self.occupants[place]
    }

    pub(crate) fn name(&self, place: usize) -> Option<&Name> {
        self.names.get_index(place)
    }

    pub(crate) fn position(&self, name: &Name) -> Result<usize, NameError> {
        self.names.get_index_of(name).ok_or_else(|| {
            let hint = match nearest(name, self.names.iter()) {
                Some(close) => format!("did you mean `{close}`?"),
                None if self.names.is_empty() => "declare it, as in `place Square, Inn`".to_owned(),
                None => format!("the places include {}", listing(self.names.iter(), 12)),
            };
            NameError::new(format!("there is no place called `{}`", excerpt(name)), hint)
        })
    }

    /// Where a role's character starts: where it says, or else in the first place.
    pub(crate) fn start_of(&self, role: &Role) -> usize {
        role.place.as_ref().and_then(|place| self.names.get_index_of(place)).unwrap_or(0)
    }

    /// The place that an action names, if it is a `Go` in a story that has places.
    pub(crate) fn destination<'a>(&self, action: &'a Name) -> Option<&'a Name> {
        match action.parts() {
            [head, place] if *head == symbol!("Go") && self.are_declared() => Some(place),
            _ => None,
        }
    }

    /// An error for each place that cannot be one, and for each role that starts in none.
    pub(crate) fn errors(&self, definition: &Definition) -> Vec<Diagnostic> {
        let mut errors = Vec::new();
        for (position, name) in definition.places.iter().enumerate() {
            if name.as_symbol().is_none() || name.is_nil() || name.is_self() || !name.is_ground() {
                let message = format!("`{}` cannot be the name of a place", excerpt(name));
                let error = NameError::new(message, "use one word, such as `Old_Mill`");
                errors.push(Diagnostic::refused(
                    "bad-name",
                    Place::new("places").at(position),
                    &error,
                ));
            }
        }
        for (position, role) in definition.roles.iter().enumerate() {
            if let Some(Err(error)) = role.place.as_ref().map(|place| self.position(place)) {
                let place = Place::new("characters").at(position).at("at");
                errors.push(Diagnostic::refused("unknown-place", place, &error));
            }
        }
        errors
    }
}

impl Cast {
    /// Works out afresh who is where, from the members.
    pub(crate) fn fill_places(&mut self) {
        self.places.occupants.iter_mut().for_each(Vec::clear);
        for (at, member) in self.members.values().enumerate().filter(|(_, member)| member.present) {
            self.places.occupants.get_mut(member.place).into_iter().for_each(|list| list.push(at));
        }
        (0..self.places.occupants.len()).for_each(|place| self.show_place(place));
    }

    /// The same places, with room for some people and nobody in them.
    #[cfg(feature = "parallel")]
    pub(super) fn without_people(&self, room: usize) -> Cast {
        let occupants = vec![Vec::new(); self.places.len()];
        Cast {
            characters: Vec::with_capacity(room),
            members: indexmap::IndexMap::with_capacity_and_hasher(room, Hasher::default()),
            has_aliases: false,
            places: Places { names: self.places.names.clone(), occupants, moves: Vec::new() },
        }
    }

    /// Adds a character who already knows its surroundings.
    #[cfg(feature = "parallel")]
    pub(super) fn lodge(
        &mut self,
        handle: Name,
        member: crate::cast::Member,
        character: fatima_rpc::Character,
    ) {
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
    pub(crate) fn is_needless(&self, at: usize, action: &Name) -> bool {
        let destination = self.places.destination(action);
        destination.is_some() && destination == self.places.name(self.members[at].place)
    }

    /// The positions of those in a character's place, itself included, unless there are no places.
    pub(crate) fn around(&self, at: usize) -> Option<&[usize]> {
        self.places.are_declared().then(|| &*self.places.occupants[self.members[at].place])
    }
}
