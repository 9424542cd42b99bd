//! Where the parts of a definition were written that do not stand in the same place in its document.

use std::collections::HashMap;
use std::ops::Range;

use fatima_knowledge_base::Place;

#[derive(Debug, Default)]
pub(crate) struct Origins {
    /// What characters have from their kinds, and the rules and conditions that a routine stands for.
    parts: HashMap<Place, Place>,
    /// The positions of each run of extras, in order. The parts of its first stand for all.
    extras: Vec<Range<usize>>,
    /// The rules that were not written as such.
    added_rules: Vec<Place>,
}

impl Origins {
    /// Notes where a part was written. That hides any note about what holds it.
    pub(crate) fn note(&mut self, part: Place, written: Place) {
        self.parts.insert(part, written);
    }

    pub(crate) fn note_extras(&mut self, positions: Range<usize>) {
        self.extras.push(positions);
    }

    /// Notes a rule that stands for a part of another.
    pub(crate) fn note_added_rule(&mut self, added: Place, written: Place) {
        self.added_rules.push(added.clone());
        self.note(added, written);
    }

    pub(crate) fn added_rules(&self) -> &[Place] {
        &self.added_rules
    }

    /// The place in the document of what stands at a place in the definition.
    pub(crate) fn written(&self, place: &Place) -> Place {
        if self.parts.is_empty() {
            return place.clone();
        }
        let place = self.in_first_extra(place).unwrap_or_else(|| place.clone());
        let mut holders = std::iter::successors(Some(place.clone()), Place::parent);
        match holders.find_map(|holder| self.parts.get_key_value(&holder)) {
            Some((holder, origin)) => origin.join_pointer(&place.as_str()[holder.as_str().len()..]),
            None => place,
        }
    }

    /// The same place in the first of a run of extras, if it is within one of them.
    fn in_first_extra(&self, place: &Place) -> Option<Place> {
        let within = place.as_str().strip_prefix("/characters/")?;
        let (position, rest) = within.split_at(within.find('/').unwrap_or(within.len()));
        let position: usize = position.parse().ok()?;
        let run = self.extras.get(self.extras.partition_point(|run| run.end <= position))?;
        run.contains(&position).then(|| Place::new("characters").at(run.start).join_pointer(rest))
    }
}
