//! Writes a memory in version 2.

use std::collections::HashMap;
use std::hash::Hash;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use fatima_wfn::{Hasher, Name, Time};
use indexmap::IndexSet;
use smallvec::SmallVec;

use super::{MOST_SHARED_BYTES, Saved};
use crate::activation::Uses;
use crate::prospect::Awaited;
use crate::short_term::ShortTerm;
use crate::states::marked_parts;
use crate::stored::StoredSituation;
use crate::{Action, Affect, EmotionalMemory, Episode, SemanticGraph, States};

pub(in crate::saved) fn write(memory: &EmotionalMemory) -> Saved {
    let mut writer = Writer::default();
    writer.time(memory.now);
    writer.short_term(&memory.short_term);
    writer.graph(&memory.graph);
    writer.rows.push(memory.episodes.last_id);
    writer.count(memory.episodes().len());
    for episode in memory.episodes() {
        writer.episode(episode);
    }
    writer.count(memory.drifts.entries().len());
    for ((aspect, of), by) in memory.drifts.entries() {
        let name = writer.names.position(of);
        writer.rows.extend([*aspect as u64, name]);
        writer.number(*by);
    }
    writer.optional(memory.awaited.as_deref(), Writer::awaited);
    writer.finish()
}

/// A name as a key that tells letter case apart.
struct Spelling<'m>(&'m Name);

impl PartialEq for Spelling<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.0.is_spelled_like(other.0)
    }
}

impl Eq for Spelling<'_> {}

impl Hash for Spelling<'_> {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}

#[derive(Default)]
struct Names<'m> {
    texts: Vec<String>,
    positions: HashMap<Spelling<'m>, u64, Hasher>,
}

impl<'m> Names<'m> {
    /// Where a name is in the table. A new one is added.
    fn position(&mut self, name: &'m Name) -> u64 {
        if let Some(&known) = self.positions.get(&Spelling(name)) {
            return known;
        }
        let position = self.texts.len() as u64;
        let text = name.to_string();
        if text.len() <= MOST_SHARED_BYTES {
            self.positions.insert(Spelling(name), position);
        }
        self.texts.push(text);
        position
    }

    /// As [`position`](Self::position), for a name whose text a row then stands for.
    fn position_for(&mut self, name: &'m Name, row: &mut Row) -> u64 {
        let position = self.position(name);
        row.text_bytes += self.texts[position as usize].len();
        position
    }

    fn add_to(&mut self, row: &mut Row, names: &'m [Name]) {
        for name in names {
            let position = self.position_for(name, row);
            row.cells.push(position);
        }
    }
}

/// An action or a set of states, as its table holds it.
#[derive(Default)]
struct Row {
    cells: Cells,
    text_bytes: usize,
}

type Cells = SmallVec<[u64; 8]>;

#[derive(Default)]
struct Table {
    cells: Vec<u64>,
    len: u64,
    positions: HashMap<Cells, u64, Hasher>,
}

impl Table {
    /// Where a row is in the table. A new one is added.
    fn position(&mut self, row: Row) -> u64 {
        if let Some(&known) = self.positions.get(&row.cells) {
            return known;
        }
        let position = self.len;
        self.len += 1;
        self.cells.extend_from_slice(&row.cells);
        if row.text_bytes <= MOST_SHARED_BYTES {
            self.positions.insert(row.cells, position);
        }
        position
    }
}

#[derive(Default)]
struct Writer<'m> {
    names: Names<'m>,
    /// The bits of each number.
    numbers: IndexSet<u64, Hasher>,
    actions: Table,
    states: Table,
    rows: Vec<u64>,
    fractions: Vec<u32>,
}

impl<'m> Writer<'m> {
    fn finish(mut self) -> Saved {
        while self.fractions.last() == Some(&0) {
            self.fractions.pop();
        }
        let bytes: Vec<u8> = self.numbers.iter().flat_map(|bits| bits.to_le_bytes()).collect();
        Saved {
            names: self.names.texts,
            numbers: STANDARD_NO_PAD.encode(bytes),
            actions: self.actions.cells,
            states: self.states.cells,
            rows: self.rows,
            fractions: self.fractions,
        }
    }

    fn count(&mut self, count: usize) {
        self.rows.push(count as u64);
    }

    fn flags(&mut self, first: bool, second: bool) {
        self.rows.push(u64::from(first) + 2 * u64::from(second));
    }

    fn optional<T>(&mut self, value: Option<T>, write: impl FnOnce(&mut Self, T)) {
        self.rows.push(value.is_some().into());
        if let Some(value) = value {
            write(self, value);
        }
    }

    fn number_position(&mut self, number: f64) -> u64 {
        // Adding zero turns -0 into 0, as reading does.
        self.numbers.insert_full((number + 0.0).to_bits()).0 as u64
    }

    fn number(&mut self, number: f64) {
        let position = self.number_position(number);
        self.rows.push(position);
    }

    fn time(&mut self, time: Time) {
        self.rows.push(time.tick());
        self.fractions.push(time.parts());
    }

    fn action(&mut self, action: &'m Action) {
        let mut row = Row::default();
        self.names.add_to(&mut row, action.parts());
        for words in [action.tags(), action.adjectives()] {
            row.cells.push(words.len() as u64);
            self.names.add_to(&mut row, words);
        }
        self.rows.push(self.actions.position(row));
        self.number(action.certainty);
    }

    fn states(&mut self, states: &'m States) {
        let mut row = Row::default();
        row.cells.push(states.iter().len() as u64);
        for (state, intensity) in states.iter() {
            if let Some(parts) = marked_parts(state).filter(|_| intensity == 1.0) {
                row.cells.push(0);
                self.names.add_to(&mut row, parts);
            } else {
                let name = self.names.position_for(state, &mut row);
                row.cells.extend([name + 1, self.number_position(intensity)]);
            }
        }
        self.rows.push(self.states.position(row));
    }

    fn situation(&mut self, situation: &'m StoredSituation) {
        self.states(&situation.states);
        self.number(situation.confidence);
        let mut groups = SmallVec::<[(u16, f64); Affect::ALL.len()]>::new();
        for (affect, amount) in situation.feelings.unpacked().felt() {
            match groups.iter_mut().find(|(_, known)| *known == amount) {
                Some((kinds, _)) => *kinds |= affect.bit(),
                None => groups.push((affect.bit(), amount)),
            }
        }
        self.count(2 * groups.len() + usize::from(situation.feelings.is_guess()));
        for (kinds, amount) in groups {
            self.rows.push(kinds.into());
            self.number(amount);
        }
    }

    fn uses(&mut self, uses: &Uses) {
        self.rows.push(uses.count);
        self.count(uses.times().len());
        uses.times().iter().for_each(|time| self.time(*time));
    }

    fn short_term(&mut self, short_term: &'m ShortTerm) {
        self.situation(short_term.before(0));
        self.count(short_term.len());
        for entry in short_term.oldest_first() {
            self.action(&entry.action);
            self.situation(&entry.outcome);
            self.time(entry.time);
            self.rows.push(entry.weight);
            self.flags(entry.is_open, entry.is_consolidated);
        }
    }

    fn graph(&mut self, graph: &'m SemanticGraph) {
        self.count(graph.nodes().len());
        for node in graph.nodes() {
            self.situation(node.stored());
            self.uses(&node.uses);
            self.flags(node.is_blank, node.is_saturated);
        }
        self.count(graph.edges().len());
        for edge in graph.edges() {
            self.rows.extend([edge.from as u64, edge.to as u64]);
            self.action(edge.action);
            self.rows.push(edge.count);
        }
    }

    fn episode(&mut self, episode: &'m Episode) {
        let trace = episode.stored();
        self.rows.push(episode.id);
        self.uses(&episode.uses);
        self.situation(&trace.first);
        self.count(trace.steps.len());
        for (action, outcome) in &trace.steps {
            self.action(action);
            self.situation(outcome);
        }
    }

    fn awaited(&mut self, awaited: &'m Awaited) {
        self.action(&awaited.cause);
        self.time(awaited.since);
        self.rows.push(awaited.steps_left.into());
        for side in [&awaited.prospect.hoped, &awaited.prospect.feared] {
            self.optional(side.as_ref(), |writer, outcome| {
                writer.action(&outcome.action);
                writer.number(outcome.probability);
                writer.number(outcome.magnitude);
                writer.number(outcome.intensity);
            });
        }
        self.optional(awaited.seen, |writer, [best, worst]| {
            writer.number(best);
            writer.number(worst);
        });
    }
}
