//! The land: rocks, a hut with a bed and a privy, and sources of food and water that refill.

use fatima::knowledge_base::Rng;
use fatima::needs::Span;
use pathfinding::prelude::bfs_reach;

pub(crate) const WIDTH: i32 = 40;
pub(crate) const HEIGHT: i32 = 16;
/// North, east, south and west.
pub(crate) const HEADINGS: [(i32, i32); 4] = [(0, -1), (1, 0), (0, 1), (-1, 0)];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Cell(pub(crate) i32, pub(crate) i32);

impl Cell {
    pub(crate) fn all() -> impl Iterator<Item = Cell> {
        (0..HEIGHT).flat_map(|y| (0..WIDTH).map(move |x| Cell(x, y)))
    }

    pub(crate) fn index(self) -> Option<usize> {
        let is_inside = (0..WIDTH).contains(&self.0) && (0..HEIGHT).contains(&self.1);
        is_inside.then_some((self.1 * WIDTH + self.0) as usize)
    }

    pub(crate) fn ahead(self, heading: usize) -> Cell {
        Cell(self.0 + HEADINGS[heading].0, self.1 + HEADINGS[heading].1)
    }

    pub(crate) fn neighbours(self) -> impl Iterator<Item = Cell> {
        (0..4).map(move |heading| self.ahead(heading)).filter(|cell| cell.index().is_some())
    }

    pub(crate) fn distance(self, other: Cell) -> u32 {
        self.0.abs_diff(other.0) + self.1.abs_diff(other.1)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Bed,
    Privy,
    Well,
    Orchard,
    Oven,
}

impl Kind {
    /// What it offers, and the portions that it holds and regains in a day of usual supplies.
    pub(crate) fn produce(self) -> Option<(&'static str, f64)> {
        match self {
            Kind::Well => Some(("Water", 12.0)),
            Kind::Orchard => Some(("Apple", 4.0)),
            Kind::Oven => Some(("Bread", 5.0)),
            Kind::Bed | Kind::Privy => None,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Thing {
    pub(crate) kind: Kind,
    pub(crate) at: Cell,
    pub(crate) stock: f64,
}

pub(crate) struct World {
    rocks: Vec<bool>,
    /// The bed comes first.
    pub(crate) things: Vec<Thing>,
    supplies: f64,
}

pub(crate) fn pick<T: Copy>(rng: &mut Rng, from: &[T]) -> Option<T> {
    from.get(rng.below(from.len() as u64) as usize).copied()
}

impl World {
    /// `supplies` scales what each source holds and regains.
    pub(crate) fn new(rng: &mut Rng, supplies: f64) -> World {
        let bed = Cell(8 + rng.below(24) as i32, 4 + rng.below(8) as i32);
        let hut = [(Kind::Bed, bed), (Kind::Privy, Cell(bed.0 + 2, bed.1))];
        let things = hut.map(|(kind, at)| Thing { kind, at, stock: 0.0 }).to_vec();
        let mut world = World { rocks: vec![false; Cell::all().count()], things, supplies };
        for _ in 0..22 {
            let mut cell = Cell(rng.below(WIDTH as u64) as i32, rng.below(HEIGHT as u64) as i32);
            let heading = rng.below(4) as usize;
            for _ in 0..2 + rng.below(5) {
                world.drop_rock(cell);
                cell = cell.ahead(heading);
            }
        }
        // Food and water are out of sight of the hut, so the settler has to find them.
        let mut sites: Vec<Cell> =
            Cell::all().filter(|cell| world.is_open(*cell) && cell.distance(bed) > 7).collect();
        for kind in [Kind::Well, Kind::Orchard, Kind::Oven].repeat(2) {
            let at = sites.swap_remove(rng.below(sites.len() as u64) as usize);
            world.things.push(Thing { kind, at, stock: 0.0 });
        }
        world.regrow(Span::days(1));
        world
    }

    /// Places a rock, unless it would bury the hut or cut off any ground.
    fn drop_rock(&mut self, cell: Cell) {
        let bed = self.things[0].at;
        let Some(index) = cell.index().filter(|_| cell.distance(bed) > 3) else { return };
        let was = std::mem::replace(&mut self.rocks[index], true);
        let reached = bfs_reach(bed, |cell| cell.neighbours().filter(|it| self.is_open(*it)));
        if reached.count() < self.rocks.iter().filter(|rock| !**rock).count() {
            self.rocks[index] = was;
        }
    }

    pub(crate) fn is_open(&self, cell: Cell) -> bool {
        cell.index().is_some_and(|index| !self.rocks[index])
    }

    pub(crate) fn regrow(&mut self, span: Span) {
        for thing in &mut self.things {
            let daily = thing.kind.produce().map_or(0.0, |produce| produce.1 * self.supplies);
            thing.stock = daily.min(thing.stock + daily * span.as_hours() / 24.0);
        }
    }

    /// Takes a portion from a source, if it has one.
    pub(crate) fn take(&mut self, thing: usize) -> Option<&'static str> {
        let thing = Some(&mut self.things[thing]).filter(|thing| thing.stock >= 1.0)?;
        thing.stock -= 1.0;
        Some(thing.kind.produce()?.0)
    }
}
