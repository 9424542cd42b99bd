//! The settler's goals, and its planner and resolver. They know its memory, and not the world.

use std::fmt;

use fatima::knowledge_base::Rng;
use fatima::needs::goals::{Goal, Planner, Resolver};
use fatima::needs::{Change, Drive, Name, NameError, Needs, Span};
use fatima::wfn::symbol;

use crate::memory::Memory;
use crate::world::{Cell, Kind, Thing};

/// How long one `Doze` or `Rest` lasts.
pub(crate) const NAP: Span = Span::minutes(5);

/// A complex action.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Action {
    GoTo(Cell),
    Stroll,
    Explore,
    Eat(usize),
    Drink(usize),
    Void,
    Sleep,
    Rest,
}

/// What the settler's effectors can do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Atom {
    Forward,
    Left,
    Right,
    Take(usize),
    Void,
    Doze,
    Rest,
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Action::GoTo(Cell(x, y)) => write!(f, "go to {x},{y}"),
            Action::Eat(_) => f.write_str("eat"),
            Action::Drink(_) => f.write_str("drink"),
            other => f.write_str(&format!("{other:?}").to_lowercase()),
        }
    }
}

/// The goals that need no source of food or water.
pub(crate) fn innate_goals() -> Result<Vec<Goal>, NameError> {
    let search = Goal::new("Search")?.supports("Thirst", 0.3)?.supports("Hunger", 0.3)?;
    let mut goals = Goal::human();
    // Sources advertise these two themselves.
    goals.retain(|goal| ![symbol!("Eat"), symbol!("Drink")].contains(goal.name()));
    goals.push(search.last_resort());
    Ok(goals)
}

/// What a source offers, as a goal such as `Drink(Well, 2)`.
pub(crate) fn advert(id: usize, thing: &Thing) -> Result<Option<Goal>, NameError> {
    let goal = |verb| Goal::new(format!("{verb}({:?}, {id})", thing.kind));
    Ok(Some(match thing.kind {
        Kind::Well => goal("Drink")?.supports("Thirst", 1.0)?,
        Kind::Orchard => goal("Eat")?.supports("Hunger", 0.5)?.supports("Thirst", 0.2)?,
        Kind::Oven => goal("Eat")?.supports("Hunger", 1.0)?,
        Kind::Bed | Kind::Privy => return Ok(None),
    }))
}

pub(crate) struct Mind<'a> {
    pub(crate) memory: &'a Memory,
    pub(crate) needs: &'a Needs,
    pub(crate) at: Cell,
    pub(crate) heading: usize,
    pub(crate) rng: &'a mut Rng,
}

impl Mind<'_> {
    fn way_to(&self, place: Cell) -> Option<Action> {
        self.memory.path(self.at, place).map(|_| Action::GoTo(place))
    }

    fn walk(&self, to: Cell) -> Option<Vec<Atom>> {
        let (mut atoms, mut heading) = (Vec::new(), self.heading);
        for step in self.memory.path(self.at, to)?.windows(2) {
            let wanted = (0..4).find(|heading| step[0].ahead(*heading) == step[1])?;
            match (wanted + 4 - heading) % 4 {
                3 => atoms.push(Atom::Left),
                turns => atoms.extend([Atom::Right].repeat(turns)),
            }
            atoms.push(Atom::Forward);
            heading = wanted;
        }
        Some(atoms)
    }

    /// As many portions as would bring a level up to `enough`, or as many as there are.
    fn helping(&self, id: usize, level: &Name, enough: f64) -> Option<Vec<Atom>> {
        let thing = self.memory.things.get(&id).filter(|seen| seen.0.stock >= 1.0)?.0;
        let portion = Change::Consume(thing.kind.produce()?.0.parse().ok()?, 1.0);
        let (mut imagined, mut atoms) = (self.needs.clone(), Vec::new());
        while atoms.len() < thing.stock as usize && imagined.level(level)? < enough {
            imagined.apply(&portion).ok()?;
            atoms.push(Atom::Take(id));
        }
        Some(atoms)
    }

    /// Dozes for as long as it will take to be rested.
    fn night(&self) -> Option<Vec<Atom>> {
        let (mut imagined, mut atoms) = (self.needs.clone(), Vec::new());
        imagined.apply(&Change::Sleep).ok()?;
        while imagined.intensity(&symbol!("Sleep"))? > 0 {
            imagined.advance(NAP);
            atoms.push(Atom::Doze);
        }
        Some(atoms)
    }
}

impl Planner<Action> for Mind<'_> {
    fn plan(&mut self, goal: &Goal, _: &[Drive]) -> Option<Vec<Action>> {
        let way_to = |kind| self.way_to(self.memory.place_of(kind)?);
        Some(match (goal.name().head().as_symbol()?, goal.name().args()) {
            (verb, [_, id]) => {
                let id = id.as_number()? as usize;
                let place = self.memory.things.get(&id)?.0.at;
                self.memory.is_promising(id, self.needs.now()).then_some(())?;
                let take = if verb == "Drink" { Action::Drink(id) } else { Action::Eat(id) };
                vec![self.way_to(place)?, take]
            }
            ("Void", _) => vec![way_to(Kind::Privy)?, Action::Void],
            ("Sleep", _) => {
                vec![way_to(Kind::Privy)?, Action::Void, way_to(Kind::Bed)?, Action::Sleep]
            }
            ("Search", _) => {
                self.memory.frontier(self.at, self.rng).map(|_| vec![Action::Explore])?
            }
            ("Wander", _) => vec![Action::Stroll; 3],
            ("Rest", _) => vec![Action::Rest],
            _ => return None,
        })
    }
}

impl Resolver<Action, Atom> for Mind<'_> {
    fn resolve(&mut self, action: &Action) -> Option<Vec<Atom>> {
        let (memory, body) = (self.memory, self.needs.body());
        let place = match *action {
            Action::GoTo(place) => place,
            Action::Explore => memory.frontier(self.at, self.rng)?,
            Action::Stroll => {
                memory.frontier(self.at, self.rng).or_else(|| memory.anywhere(self.at, self.rng))?
            }
            Action::Eat(id) => {
                return self.helping(id, &symbol!("Energy"), 1.15 * body.resting_energy());
            }
            Action::Drink(id) => {
                return self.helping(id, &symbol!("Water"), 1000.0 * body.water_litres());
            }
            Action::Void => return Some(vec![Atom::Void]),
            Action::Sleep => return self.night(),
            Action::Rest => return Some(vec![Atom::Rest; 3]),
        };
        self.walk(place)
    }
}
