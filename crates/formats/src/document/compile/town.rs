//! Compiling places and trust.

use fatima_knowledge_base::Place;
use fatima_scenario::{Definition, Trust};

use super::Compiler;
use crate::document::Document;

impl Compiler {
    pub(super) fn town(&mut self, document: &Document, definition: &mut Definition) {
        let top = Place::default();
        definition.has_word_of_mouth = document.fatima >= 2 || document.trust.is_some();
        definition.places = self.each(&top, "places", &document.places, Compiler::name_at);
        if let Some(written) = &document.trust {
            let usual = Trust::default();
            let trust = Trust::new(
                written.enemy.unwrap_or(usual.at(-1.0)),
                written.stranger.unwrap_or(usual.at(0.0)),
                written.friend.unwrap_or(usual.at(1.0)),
            );
            definition.trust = self.accept(&top, "trust", trust).unwrap_or(usual);
        }
    }
}
