//! Translates places between a document and a definition that lacks some items of its lists.

use std::collections::HashMap;

use fatima_knowledge_base::Place;

use super::Gap;

/// For each list of the document that lost items, by its pointer, their positions in order.
#[derive(Debug)]
pub(super) struct Positions(HashMap<String, Vec<usize>>);

impl Positions {
    pub(super) fn without(dropped: &[Place]) -> Positions {
        let mut lists: HashMap<String, Vec<usize>> = HashMap::new();
        for (list, step) in dropped.iter().filter_map(|place| place.as_str().rsplit_once('/')) {
            if let Ok(position) = step.parse() {
                lists.entry(list.to_owned()).or_default().push(position);
            }
        }
        Positions(lists)
    }

    /// Where a place of the document is in the definition. Whatever is within a dropped item is
    /// just somewhere in its list.
    pub(super) fn in_definition(&self, place: &Place) -> Place {
        let mut written = Place::default();
        let mut compiled = Place::default();
        for step in steps(place) {
            compiled = match self.0.get(written.as_str()).zip(step.parse::<usize>().ok()) {
                Some((dropped, position)) => match dropped.binary_search(&position) {
                    Ok(_) => return compiled.at(Gap::SOMEWHERE),
                    Err(dropped_before) => compiled.at(position - dropped_before),
                },
                None => compiled.at(&step),
            };
            written = written.at(&step);
        }
        compiled
    }

    /// Where a place of the definition is in the document.
    pub(super) fn in_document(&self, place: &Place) -> Place {
        let mut written = Place::default();
        for step in steps(place) {
            written = match self.0.get(written.as_str()).zip(step.parse::<usize>().ok()) {
                Some((dropped, position)) => {
                    let skip = |position, &gone: &usize| position + usize::from(gone <= position);
                    written.at(dropped.iter().fold(position, skip))
                }
                None => written.at(&step),
            };
        }
        written
    }
}

fn steps(place: &Place) -> impl Iterator<Item = String> {
    place.as_str().split('/').skip(1).map(|step| step.replace("~1", "/").replace("~0", "~"))
}
