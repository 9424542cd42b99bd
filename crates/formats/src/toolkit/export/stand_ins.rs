//! What an export adds so that the toolkit can load it, and how reading takes that away again.
//!
//! The additions are listed under a key beside the scenario's `root`, where the toolkit does not
//! look. If it saves the file, the list is gone and they become ordinary names, beliefs and memories.

use std::collections::{BTreeSet, HashSet};

use fatima_knowledge_base::Place;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::names;
use crate::document::{Belief, Document};
use crate::json::Node;
use crate::problems::Findings;
use crate::toolkit::tree;

const KEY: &str = "fatimaStandIns";

/// The cause that an emotion with none is given.
pub(super) const UNKNOWN_CAUSE: &str = "Event(Property-Change, World, Had(StartingEmotion), True)";

#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct StandIns {
    /// The belief that holds each character's own name, and stands for `SELF` in conditions.
    pub(super) own_name: Option<String>,
    /// A value that nothing has, so that `X != value` stands for `X = *`.
    pub(super) no_value: Option<String>,
    /// What stands before each name whose first character the toolkit refuses.
    pub(super) prefix: Option<String>,
    /// The memories that only give emotions a cause: a character's position, and an id.
    pub(super) memories: Vec<(usize, u64)>,
}

impl StandIns {
    /// Lists them in the scenario file, if there are any.
    pub(super) fn note_in(&self, scenario: &mut Value) {
        if *self != StandIns::default() {
            scenario[KEY] = json!(self);
        }
    }
}

/// Takes the stand-ins that a scenario file lists out of the document that was read from it.
pub(in crate::toolkit) fn undo(file: Node<'_>, document: &mut Document, findings: &mut Findings) {
    let Some(list) = file.get(KEY) else { return };
    let span = list.span();
    let written = &findings.sources.files[span.file].text[span.start..span.end];
    let Ok(stand_ins) = serde_json::from_str::<StandIns>(written) else {
        let message = format!("`{KEY}` cannot be read, and is left out");
        let hint = "what the export added for the C# toolkit stays in the scenario";
        findings.warn("dropped", span, message, hint);
        return;
    };
    let mut added = added_memories(&stand_ins.memories, document);
    let markers = stand_ins.own_name.as_deref().and_then(|marker| {
        added.extend(marker_beliefs(marker, document)?);
        Some(marker).filter(|marker| !marker.is_empty())
    });
    let mut edited = tree::of(document);
    tree::remove(&mut edited, &added, findings);
    tree::visit_texts(&mut edited, &mut |_, key, text| {
        if let Some(marker) = markers.filter(|_| key == "conditions") {
            *text = text.replace(marker, "SELF");
        }
        if key == "conditions"
            && let Some(no_value) = &stand_ins.no_value
            && let Some(belief) = text.strip_suffix(&format!(" != {no_value}"))
        {
            *text = format!("{belief} = *");
        }
        if let Some(prefix) = &stand_ins.prefix {
            *text = names::without_prefix(text, prefix);
        }
    });
    tree::store(edited, document);
}

/// The places of the listed memories, and of each cause that stands for none.
fn added_memories(listed: &[(usize, u64)], document: &Document) -> BTreeSet<Place> {
    let listed: HashSet<&(usize, u64)> = listed.iter().collect();
    let mut places = BTreeSet::new();
    for (position, character) in document.characters.iter().enumerate() {
        let place = Place::new("characters").at(position);
        for (at, memory) in character.memories.iter().enumerate() {
            if memory.id.is_some_and(|id| listed.contains(&(position, id.into()))) {
                places.insert(place.at("memories").at(at));
            }
        }
        for (at, emotion) in character.emotions.iter().enumerate() {
            if emotion.cause.as_ref().is_some_and(|cause| cause.as_str() == UNKNOWN_CAUSE) {
                places.insert(place.at("emotions").at(at).at("cause"));
            }
        }
    }
    places
}

/// The place of each character's marker belief. If an edit has left somebody without its own name
/// there, the marker no longer means `SELF`, and there is no answer.
fn marker_beliefs(marker: &str, document: &Document) -> Option<Vec<Place>> {
    let places = document.characters.iter().enumerate().map(|(position, character)| {
        let expected = Belief::Plain(format!("{marker} = {}", character.name));
        let at = character.beliefs.iter().position(|belief| *belief == expected)?;
        Some(Place::new("characters").at(position).at("beliefs").at(at))
    });
    places.collect()
}
