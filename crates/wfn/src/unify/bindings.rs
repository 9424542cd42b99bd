//! Variables and their values, in the order they were bound, with a quick way to find each.

use super::positions::Positions;
use crate::Name;

/// Up to this many bindings need no allocation, and are found by a scan.
pub(super) const FEW: usize = 6;

/// A variable and its value.
type Pair = (Name, Name);

#[derive(Clone, Debug)]
#[expect(clippy::large_enum_variant, reason = "the large variant is the usual one")]
pub(super) enum Bindings {
    /// The filled places come first.
    Few([Option<Pair>; FEW]),
    Many(Vec<Pair>, Positions),
}

impl Default for Bindings {
    fn default() -> Bindings {
        Bindings::Few([const { None }; FEW])
    }
}

/// Reading.
impl Bindings {
    pub(super) fn iter(&self) -> impl ExactSizeIterator<Item = &Pair> {
        let count = match self {
            Bindings::Few(places) => places.iter().flatten().count(),
            Bindings::Many(pairs, _) => pairs.len(),
        };
        (0..count).map(move |position| match self {
            Bindings::Few(places) => places[position].as_ref().expect("filled places come first"),
            Bindings::Many(pairs, _) => &pairs[position],
        })
    }

    /// The value of a variable.
    #[inline]
    pub(super) fn get(&self, variable: &Name) -> Option<&Name> {
        let (_, value) = match self {
            Bindings::Few(places) => {
                places.iter().map_while(Option::as_ref).find(|(bound, _)| bound == variable)?
            }
            Bindings::Many(pairs, positions) => {
                &pairs[positions.find(variable, |position| &pairs[position].0).ok()?]
            }
        };
        Some(value)
    }
}

/// Building.
impl Bindings {
    /// The bindings of at most [`FEW`] distinct variables.
    #[inline(always)]
    pub(super) fn few(given: &[(&Name, &Name)]) -> Bindings {
        // Written out, the places are filled where they will stay. A loop fills a copy.
        let place = |position: usize| given.get(position).map(cloned);
        Bindings::Few([place(0), place(1), place(2), place(3), place(4), place(5)])
    }

    /// The bindings of any number of variables, unless one is given two different values.
    #[inline(never)]
    pub(super) fn many(given: &[(&Name, &Name)]) -> Option<Bindings> {
        let mut positions = Positions::with_room_for(given.len());
        let mut pairs: Vec<Pair> = Vec::with_capacity(given.len());
        for occurrence @ &(variable, value) in given {
            match positions.find(variable, |position| &pairs[position].0) {
                Ok(first) if pairs[first].1 == *value => {}
                Ok(_) => return None,
                Err(vacancy) => {
                    positions.fill(vacancy, pairs.len());
                    pairs.push(cloned(occurrence));
                }
            }
        }
        Some(Bindings::Many(pairs, positions))
    }

    pub(super) fn values_mut(&mut self) -> impl Iterator<Item = &mut Name> {
        let (places, pairs): (&mut [Option<Pair>], &mut [Pair]) = match self {
            Bindings::Few(places) => (places, &mut []),
            Bindings::Many(pairs, _) => (&mut [], pairs),
        };
        places.iter_mut().flatten().chain(pairs).map(|(_, value)| value)
    }

    /// Binds a variable that is not bound yet.
    pub(super) fn push(&mut self, pair: Pair) {
        match self {
            Bindings::Few(places) => match places.iter_mut().find(|place| place.is_none()) {
                Some(free) => *free = Some(pair),
                None => {
                    let earlier = places.iter_mut().filter_map(Option::take);
                    let pairs: Vec<Pair> = earlier.chain([pair]).collect();
                    let positions = positions_of(&pairs);
                    *self = Bindings::Many(pairs, positions);
                }
            },
            Bindings::Many(pairs, positions) => {
                pairs.push(pair);
                if positions.has_room_for(pairs.len()) {
                    note_last(pairs, positions);
                } else {
                    *positions = positions_of(pairs);
                }
            }
        }
    }
}

#[inline(always)]
fn cloned(&(variable, value): &(&Name, &Name)) -> Pair {
    (variable.clone(), value.clone())
}

fn positions_of(pairs: &[Pair]) -> Positions {
    let mut positions = Positions::with_room_for(pairs.len());
    (1..=pairs.len()).for_each(|count| note_last(&pairs[..count], &mut positions));
    positions
}

fn note_last(pairs: &[Pair], positions: &mut Positions) {
    let last = pairs.len() - 1;
    if let Err(vacancy) = positions.find(&pairs[last].0, |position| &pairs[position].0) {
        positions.fill(vacancy, last);
    }
}
