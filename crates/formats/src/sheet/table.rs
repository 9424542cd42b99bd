//! The filled cells of one sheet, whatever file it came from, and how to point at one.

use std::collections::HashSet;

use fatima_knowledge_base::{Diagnostic, Place};

use super::column::Column;
use crate::problems::{Findings, Span};

/// Only filled cells are kept, so one far corner costs no more than any other cell.
pub(super) struct Table {
    /// How messages name it: the file, and the sheet if it is one of a workbook.
    pub(super) label: String,
    /// Row by row, from left to right.
    pub(super) cells: Vec<Cell>,
}

pub(super) struct Cell {
    /// From 0, as is the column.
    pub(super) row: u32,
    pub(super) column: u32,
    pub(super) text: String,
    pub(super) kind: Kind,
    /// Where it stands in a CSV file.
    pub(super) span: Option<Span>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Text,
    /// A number or a truth value, which a spreadsheet may show otherwise than it keeps it.
    Value,
    Date,
    Formula,
    Error,
}

impl Cell {
    pub(super) fn is_blank(&self) -> bool {
        self.kind == Kind::Text && self.text.trim().is_empty()
    }
}

impl Table {
    /// How far down a header is looked for, in filled rows.
    pub(super) const HEADER_WITHIN: usize = 100;

    pub(super) fn rows(&self) -> impl Iterator<Item = &[Cell]> {
        self.cells.chunk_by(|a, b| a.row == b.row).filter(|row| !row.iter().all(Cell::is_blank))
    }

    /// The first of the rows that name most of the required columns, and how many it names.
    pub(super) fn header(&self) -> Option<(&[Cell], usize)> {
        let mut best = None;
        for row in self.rows().take(Table::HEADER_WITHIN) {
            let named: HashSet<_> = row.iter().flat_map(|cell| Column::named(&cell.text)).collect();
            let score = Column::REQUIRED.iter().filter(|column| named.contains(column)).count();
            // One such word may be a title or a line of dialogue.
            if score > best.map_or(1, |(_, most)| most) {
                best = Some((row, score));
            }
        }
        best
    }

    /// Reports a finding with the cell's name before its message.
    pub(super) fn report(&self, cell: &Cell, mut found: Diagnostic, findings: &mut Findings) {
        let reference = reference(cell.row, cell.column);
        found.message = format!("{}, cell {reference}: {}", self.label, found.message);
        findings.report(found, cell.span);
    }
}

pub(super) fn error(code: &'static str, message: impl Into<String>, hint: &str) -> Diagnostic {
    Diagnostic::error(code, Place::new("dialogue"), message).with_hint(hint)
}

pub(super) fn warning(code: &'static str, message: impl Into<String>, hint: &str) -> Diagnostic {
    Diagnostic::warning(code, Place::new("dialogue"), message).with_hint(hint)
}

/// A cell's name, such as `B3`.
pub(super) fn reference(row: u32, column: u32) -> String {
    let places = std::iter::successors(Some(column), |left| (left / 26).checked_sub(1));
    let letters: Vec<char> = places.map(|left| char::from(b'A' + (left % 26) as u8)).collect();
    format!("{}{}", letters.iter().rev().collect::<String>(), u64::from(row) + 1)
}
