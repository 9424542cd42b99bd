//! What the settler has seen, and the ways that it can find through that.

use std::collections::BTreeMap;

use fatima::knowledge_base::Rng;
use fatima::needs::Span;
use pathfinding::prelude::{astar, bfs_reach};

use crate::world::{Cell, Kind, Thing, World, pick};

/// How many steps away it can see.
pub(crate) const SIGHT: i32 = 4;

pub(crate) struct Memory {
    /// Whether each cell that has been seen is open.
    ground: Vec<Option<bool>>,
    /// Each thing as it was last seen, and when, by its number in the world.
    pub(crate) things: BTreeMap<usize, (Thing, Span)>,
}

impl Memory {
    pub(crate) fn blank() -> Memory {
        Memory { ground: vec![None; Cell::all().count()], things: BTreeMap::new() }
    }

    /// Looks around, and gives the things that were never seen before.
    pub(crate) fn look(&mut self, world: &World, from: Cell, now: Span) -> Vec<usize> {
        for dy in -SIGHT..=SIGHT {
            for dx in dy.abs() - SIGHT..=SIGHT - dy.abs() {
                let cell = Cell(from.0 + dx, from.1 + dy);
                if let Some(index) = cell.index() {
                    self.ground[index] = Some(world.is_open(cell));
                }
            }
        }
        let seen = world.things.iter().enumerate().filter(|it| in_sight(from, it.1.at));
        seen.filter(|(id, thing)| self.things.insert(*id, (**thing, now)).is_none())
            .map(|(id, _)| id)
            .collect()
    }

    /// Whether a cell is open, if it has been seen.
    pub(crate) fn is_open(&self, cell: Cell) -> Option<bool> {
        self.ground[cell.index()?]
    }

    /// Whether a source is worth a visit: it had a portion, or has had time to regain one.
    pub(crate) fn is_promising(&self, thing: usize, now: Span) -> bool {
        let seen = self.things.get(&thing);
        seen.is_some_and(|(thing, when)| thing.stock >= 1.0 || now - *when > Span::hours(8))
    }

    pub(crate) fn place_of(&self, kind: Kind) -> Option<Cell> {
        self.things.values().find(|seen| seen.0.kind == kind).map(|seen| seen.0.at)
    }

    fn steps(&self, from: Cell) -> impl Iterator<Item = Cell> + use<'_> {
        from.neighbours().filter(|cell| self.is_open(*cell) == Some(true))
    }

    /// The shortest way over ground that is known to be open, with both its ends.
    pub(crate) fn path(&self, from: Cell, to: Cell) -> Option<Vec<Cell>> {
        let steps = |cell: &Cell| self.steps(*cell).map(|next| (next, 1));
        astar(&from, steps, |cell| cell.distance(to), |cell| *cell == to).map(|found| found.0)
    }

    /// One of the nearer places from which new ground can be seen.
    pub(crate) fn frontier(&self, from: Cell, rng: &mut Rng) -> Option<Cell> {
        let borders = |cell: &Cell| cell.neighbours().any(|next| self.is_open(next).is_none());
        let reached = bfs_reach(from, |cell| self.steps(*cell));
        pick(rng, &reached.filter(borders).take(12).collect::<Vec<_>>())
    }

    /// Any place that it knows how to reach.
    pub(crate) fn anywhere(&self, from: Cell, rng: &mut Rng) -> Option<Cell> {
        pick(rng, &bfs_reach(from, |cell| self.steps(*cell)).skip(1).collect::<Vec<_>>())
    }
}

pub(crate) fn in_sight(from: Cell, cell: Cell) -> bool {
    from.distance(cell) <= SIGHT as u32
}
