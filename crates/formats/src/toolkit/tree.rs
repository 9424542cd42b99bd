//! Changing a document as a JSON tree, in which a [`Place`] is a pointer.

use std::collections::{BTreeMap, BTreeSet};

use fatima_knowledge_base::Place;
use serde_json::Value;

use crate::document::Document;
use crate::problems::Findings;

/// The document as its native file would hold it.
pub(super) fn of(document: &Document) -> Value {
    serde_json::to_value(document).unwrap_or_default()
}

/// Replaces the document with an edited tree, unless the edit took away a required field.
pub(super) fn store(tree: Value, document: &mut Document) {
    if let Ok(edited) = serde_json::from_value(tree) {
        *document = edited;
    }
}

/// Visits every string, with its place and the nearest key above it.
pub(super) fn visit_texts(tree: &mut Value, visit: &mut impl FnMut(&Place, &str, &mut String)) {
    visit_below(tree, &Place::default(), "", visit);
}

fn visit_below(
    tree: &mut Value,
    place: &Place,
    key: &str,
    visit: &mut impl FnMut(&Place, &str, &mut String),
) {
    match tree {
        Value::String(text) => visit(place, key, text),
        Value::Array(items) => {
            for (at, item) in items.iter_mut().enumerate() {
                visit_below(item, &place.at(at), key, visit);
            }
        }
        Value::Object(members) => {
            for (key, value) in members {
                visit_below(value, &place.at(key), key, visit);
            }
        }
        _ => {}
    }
}

/// For each list, by its pointer, the positions that are removed from it, in rising order.
type Gaps = BTreeMap<String, Vec<usize>>;

/// Removes the items and keys at some places. Later items of a list move up, and keep the places
/// in the files that they were read from.
pub(super) fn remove(tree: &mut Value, places: &BTreeSet<Place>, findings: &mut Findings) {
    let mut gaps = Gaps::new();
    for (parent, step) in places.iter().filter_map(|place| place.as_str().rsplit_once('/')) {
        match tree.pointer_mut(parent) {
            Some(Value::Object(members)) => {
                members.shift_remove(&step.replace("~1", "/").replace("~0", "~"));
            }
            _ => gaps.entry(parent.to_owned()).or_default().extend(step.parse::<usize>()),
        }
    }
    // Inner lists go first, while the pointers to them still hold.
    for (list, positions) in gaps.iter_mut().rev() {
        positions.sort_unstable();
        if let Some(Value::Array(items)) = tree.pointer_mut(list) {
            let numbered = std::mem::take(items).into_iter().enumerate();
            let kept = numbered.filter(|(at, _)| positions.binary_search(at).is_err());
            *items = kept.map(|(_, item)| item).collect();
        }
    }
    let spans = std::mem::take(&mut findings.sources.spans);
    findings.sources.spans =
        spans.into_iter().filter_map(|(place, span)| Some((moved(&place, &gaps)?, span))).collect();
}

/// Where a place is once the gaps are closed, unless it was in one.
fn moved(place: &Place, gaps: &Gaps) -> Option<Place> {
    let mut old = String::new();
    let mut new = Place::default();
    for step in place.as_str().split('/').skip(1) {
        new = match (gaps.get(&old), step.parse::<usize>()) {
            (Some(positions), Ok(at)) => new.at(at - positions.binary_search(&at).err()?),
            _ => new.at(step),
        };
        old = format!("{old}/{step}");
    }
    Some(new)
}
