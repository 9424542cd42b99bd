//! Reads a memory in version 2, and trusts none of it.

use std::sync::Arc;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use fatima_wfn::{Name, NameError, Time};

use super::{MOST_SHARED_BYTES, Saved};
use crate::activation::Uses;
use crate::episodes::Episodes;
use crate::prospect::Awaited;
use crate::saved::{Contents, add_edge, damaged, drift, feeling, outcome, share, time, uses};
use crate::short_term::Entry;
use crate::states::marker;
use crate::stored::{StoredFeelings, StoredSituation, StoredTrace};
use crate::{
    Action, Affect, Aspect, Edge, Episode, Feelings, Node, Outcome, Prospect, SemanticGraph,
    States, definite,
};

pub(in crate::saved) fn read(saved: &Saved) -> Result<Contents, NameError> {
    let mut reader = Reader {
        cells: &[],
        fractions: &saved.fractions,
        text_bytes: 0,
        numbers: numbers(&saved.numbers)?,
        names: Table(Vec::with_capacity(saved.names.len())),
        actions: Table(Vec::new()),
        states: Table(Vec::new()),
    };
    for text in &saved.names {
        reader.names.push(definite("what is remembered", text.as_str())?, text.len());
    }
    reader.actions = reader.table(&saved.actions, Reader::action_row)?;
    reader.states = reader.table(&saved.states, Reader::states_row)?;
    reader.cells = &saved.rows;
    let contents = Contents {
        now: reader.time()?,
        origin: reader.situation()?,
        entries: reader.list(Reader::entry)?,
        graph: reader.graph()?,
        episodes: Episodes { last_id: reader.cell()?, all: reader.list(Reader::episode)? },
        drifts: reader.list(Reader::drift)?,
        awaited: reader.optional(Reader::awaited)?,
    };
    if !reader.cells.is_empty() || !reader.fractions.is_empty() {
        return Err(damaged("rows beyond its end"));
    }
    Ok(contents)
}

fn numbers(base64: &str) -> Result<Vec<f64>, NameError> {
    let unreadable = || damaged("numbers that cannot be read");
    let bytes = STANDARD_NO_PAD.decode(base64).map_err(|_| unreadable())?;
    let (whole, []) = bytes.as_chunks::<8>() else { return Err(unreadable()) };
    let numbers: Vec<f64> = whole.iter().copied().map(f64::from_le_bytes).collect();
    if numbers.iter().all(|number| number.is_finite()) { Ok(numbers) } else { Err(unreadable()) }
}

/// A number from a row in a narrower type.
fn narrowed<T: TryFrom<u64>>(cell: u64) -> Result<T, NameError> {
    T::try_from(cell).map_err(|_| out_of_range())
}

fn out_of_range() -> NameError {
    damaged("a position or a count that is out of range")
}

/// Each entry, with the bytes of text that it stands for. A long one is gone after its first use.
struct Table<T>(Vec<Option<(T, usize)>>);

impl<T: Clone> Table<T> {
    fn push(&mut self, entry: T, text_bytes: usize) {
        self.0.push(Some((entry, text_bytes)));
    }

    fn take(&mut self, position: u64) -> Result<(T, usize), NameError> {
        let place = self.0.get_mut(narrowed::<usize>(position)?).ok_or_else(out_of_range)?;
        let long = place.take_if(|(_, text_bytes)| *text_bytes > MOST_SHARED_BYTES);
        long.or_else(|| place.clone()).ok_or_else(|| damaged("a long text that is used twice"))
    }
}

struct Reader<'s> {
    /// What is left of the table or the rows that are being read.
    cells: &'s [u64],
    fractions: &'s [u32],
    /// The length of the names in the current row of a table.
    text_bytes: usize,
    numbers: Vec<f64>,
    names: Table<Name>,
    actions: Table<Action>,
    states: Table<States>,
}

/// Cells and lists.
impl<'s> Reader<'s> {
    fn cell(&mut self) -> Result<u64, NameError> {
        self.cells.split_off_first().copied().ok_or_else(|| damaged("rows that end too soon"))
    }

    fn cell_below(&mut self, limit: usize) -> Result<usize, NameError> {
        let cell = narrowed(self.cell()?)?;
        if cell < limit { Ok(cell) } else { Err(out_of_range()) }
    }

    /// The length of a list. Each item takes a cell at least, so it is safe to make room for them.
    fn count(&mut self) -> Result<usize, NameError> {
        self.cell_below(self.cells.len())
    }

    fn flags(&mut self) -> Result<(bool, bool), NameError> {
        let flags = self.cell_below(4)?;
        Ok((flags & 1 != 0, flags & 2 != 0))
    }

    fn list<T>(
        &mut self,
        read: impl Fn(&mut Self) -> Result<T, NameError>,
    ) -> Result<Vec<T>, NameError> {
        let count = self.count()?;
        let mut items = Vec::with_capacity(count);
        for _ in 0..count {
            items.push(read(self)?);
        }
        Ok(items)
    }

    fn optional<T>(
        &mut self,
        read: impl FnOnce(&mut Self) -> Result<T, NameError>,
    ) -> Result<Option<T>, NameError> {
        let is_present = self.cell_below(2)? == 1;
        is_present.then(|| read(self)).transpose()
    }

    fn number(&mut self) -> Result<f64, NameError> {
        let position = self.cell_below(self.numbers.len())?;
        Ok(self.numbers[position])
    }

    fn time(&mut self) -> Result<Time, NameError> {
        let parts = self.fractions.split_off_first().copied().unwrap_or(0);
        time((self.cell()?, parts))
    }

    fn name_at(&mut self, position: u64) -> Result<Name, NameError> {
        let (name, text_bytes) = self.names.take(position)?;
        self.text_bytes = self.text_bytes.saturating_add(text_bytes);
        Ok(name)
    }

    fn name(&mut self) -> Result<Name, NameError> {
        let position = self.cell()?;
        self.name_at(position)
    }

    fn table<T: Clone>(
        &mut self,
        cells: &'s [u64],
        read_row: impl Fn(&mut Self) -> Result<T, NameError>,
    ) -> Result<Table<T>, NameError> {
        let mut table = Table(Vec::new());
        self.cells = cells;
        while !self.cells.is_empty() {
            self.text_bytes = 0;
            let entry = read_row(self)?;
            table.push(entry, self.text_bytes);
        }
        Ok(table)
    }
}

/// The parts of a memory.
impl Reader<'_> {
    fn action_row(&mut self) -> Result<Action, NameError> {
        let plain = Action::new(self.name()?, self.name()?, self.name()?)?;
        let tags = self.list(Reader::name)?;
        let adjectives = self.list(Reader::name)?;
        if tags.is_empty() && adjectives.is_empty() {
            return Ok(plain);
        }
        plain.tagged(tags)?.described_as(adjectives)
    }

    fn states_row(&mut self) -> Result<States, NameError> {
        States::new(self.list(|reader| match reader.cell()?.checked_sub(1) {
            Some(name) => Ok((reader.name_at(name)?, reader.number()?)),
            None => Ok((marker(&[reader.name()?, reader.name()?, reader.name()?])?, 1.0)),
        })?)
    }

    fn action(&mut self) -> Result<Action, NameError> {
        let position = self.cell()?;
        let (action, _) = self.actions.take(position)?;
        action.with_certainty(self.number()?)
    }

    fn situation(&mut self) -> Result<StoredSituation, NameError> {
        let position = self.cell()?;
        let (states, _) = self.states.take(position)?;
        let confidence = share("a confidence", self.number()?)?;
        let header = self.cell_below(2 * Affect::ALL.len() + 2)?;
        let is_guess = header % 2 == 1;
        let mut feelings = Feelings::default();
        for _ in 0..header / 2 {
            let kinds = self.cell_below(1 << Affect::ALL.len())? as u16;
            feelings.set_kinds(kinds, feeling(self.number()?)?);
        }
        let feelings = StoredFeelings::new(&feelings, is_guess);
        Ok(StoredSituation { states, feelings, confidence })
    }

    fn uses(&mut self) -> Result<Uses, NameError> {
        let count = self.cell()?;
        uses(&self.list(Reader::time)?, count)
    }

    fn entry(&mut self) -> Result<Entry, NameError> {
        let entry = Entry::new(self.action()?, self.situation()?, self.time()?);
        let weight = self.cell()?.max(1);
        let (is_open, is_consolidated) = self.flags()?;
        Ok(Entry { weight, is_open, is_consolidated, ..entry })
    }

    fn graph(&mut self) -> Result<SemanticGraph, NameError> {
        let node_count = self.count()?;
        let mut graph = SemanticGraph::with_capacity(node_count);
        for _ in 0..node_count {
            let mut node = Node::new(self.situation()?, self.uses()?);
            (node.is_blank, node.is_saturated) = self.flags()?;
            graph.push(node);
        }
        for _ in 0..self.count()? {
            let from = narrowed(self.cell()?)?;
            let to = narrowed(self.cell()?)?;
            let action = self.action()?;
            add_edge(&mut graph, Edge { from, to, action: &action, count: self.cell()? })?;
        }
        Ok(graph)
    }

    fn episode(&mut self) -> Result<Arc<Episode>, NameError> {
        let id = self.cell()?;
        let uses = self.uses()?;
        let mut trace = StoredTrace::new(self.situation()?);
        for _ in 0..self.count()? {
            trace.steps.push((self.action()?, self.situation()?));
        }
        Ok(Arc::new(Episode::new(id, trace, uses)))
    }

    fn drift(&mut self) -> Result<((Aspect, Name), f64), NameError> {
        let aspect = Aspect::ALL[self.cell_below(Aspect::ALL.len())?];
        Ok(((aspect, self.name()?), drift(self.number()?)?))
    }

    fn outcome(&mut self) -> Result<Outcome, NameError> {
        outcome(self.action()?, [self.number()?, self.number()?, self.number()?])
    }

    fn awaited(&mut self) -> Result<Awaited, NameError> {
        let cause = self.action()?;
        let since = self.time()?;
        let steps_left = narrowed(self.cell()?)?;
        let hoped = self.optional(Reader::outcome)?;
        let feared = self.optional(Reader::outcome)?;
        let seen = self.optional(|reader| {
            Ok([share("an outcome", reader.number()?)?, share("an outcome", reader.number()?)?])
        })?;
        Ok(Awaited { prospect: Prospect { hoped, feared }, cause, since, steps_left, seen })
    }
}
