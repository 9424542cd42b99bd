//! Finds which existing line each row is, so that it keeps what the sheet has no column for.

use std::collections::{HashMap, VecDeque};
use std::hash::Hash;

use super::column::Column;
use super::rows::Sheet;
use crate::document::Line;

/// The lines of all sheets, each with an id.
pub(super) fn settle(sheets: Vec<Sheet>, existing: &[Line]) -> Vec<Line> {
    let rows: Vec<_> = sheets
        .iter()
        .flat_map(|sheet| sheet.lines.iter().map(|line| (line, &sheet.columns)))
        .collect();
    let mut pairs = Pairs {
        rows: rows.iter().map(|&(line, columns)| (line, columns.contains(&Column::Id))).collect(),
        existing,
        old_of: vec![None; rows.len()],
        taken: vec![false; existing.len()],
    };
    // Lines with the same words have the same derived id, so an id alone may not tell them apart.
    pairs.by(Rows::WithId, Need::Any, |line| (line.effective_id(), fields(line)));
    pairs.by(Rows::WithId, Need::OnlyOne, Line::effective_id);
    pairs.by(Rows::WithoutId, Need::Any, |line| (fields(line), &line.text));
    pairs.by(Rows::WithoutId, Need::OnlyOne, fields);
    let settled =
        rows.iter().zip(pairs.old_of).map(|(&(row, columns), old)| {
            let mut line = row.clone();
            if let Some(old) = old {
                if !columns.contains(&Column::Id) {
                    line.id = old.effective_id();
                }
                if !columns.contains(&Column::File) {
                    line.file.clone_from(&old.file);
                }
                let translations = old.translations.clone().into_iter();
                line.translations.extend(translations.filter(|(language, _)| {
                    !columns.contains(&Column::Translation(language.clone()))
                }));
            }
            Line { id: line.effective_id(), ..line }
        });
    settled.collect()
}

/// The four fields as names compare: without regard to spaces or letter case.
fn fields(line: &Line) -> [String; 4] {
    [&line.from, &line.to, &line.meaning, &line.style]
        .map(|field| field.as_str().to_lowercase().split_whitespace().collect())
}

#[derive(Clone, Copy, PartialEq)]
enum Rows {
    WithId,
    WithoutId,
}

#[derive(Clone, Copy, PartialEq)]
enum Need {
    /// Equals are paired in their order.
    Any,
    /// No other row, and no other existing line, may have the same key.
    OnlyOne,
}

struct Pairs<'a> {
    /// Each row, and whether its sheet has an id column.
    rows: Vec<(&'a Line, bool)>,
    existing: &'a [Line],
    old_of: Vec<Option<&'a Line>>,
    taken: Vec<bool>,
}

impl<'a> Pairs<'a> {
    fn by<K: Hash + Eq>(&mut self, which: Rows, need: Need, key: impl Fn(&'a Line) -> K) {
        let mut groups: HashMap<K, (Vec<usize>, VecDeque<usize>)> = HashMap::new();
        for (at, (row, _)) in self.rows.iter().enumerate() {
            groups.entry(key(row)).or_default().0.push(at);
        }
        for (at, old) in self.existing.iter().enumerate() {
            groups.entry(key(old)).or_default().1.push_back(at);
        }
        for (rows, mut olds) in groups.into_values() {
            if need == Need::OnlyOne && (rows.len(), olds.len()) != (1, 1) {
                continue;
            }
            olds.retain(|&old| !self.taken[old]);
            for row in rows {
                if self.rows[row].1 == (which == Rows::WithId)
                    && self.old_of[row].is_none()
                    && let Some(old) = olds.pop_front()
                {
                    (self.old_of[row], self.taken[old]) = (Some(&self.existing[old]), true);
                }
            }
        }
    }
}
