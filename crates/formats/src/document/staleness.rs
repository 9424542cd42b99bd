//! Telling when a line's words have changed since it was translated.
//!
//! A translation's mark is a digest of the original and a digest of the translation, as they were
//! when they agreed. It is stale while the first no longer fits and the second still does, so
//! editing the translation by hand is enough to end that.

use fatima_knowledge_base::{Diagnostic, Place};
use fatima_wfn::excerpt;

use super::{Document, Line};

/// Eight hex digits, which like a line's id ignore letter case and white space.
pub(crate) fn digest(words: &str) -> String {
    let id = fatima_dialogue::utterance_id(words);
    id[id.len() - 8..].to_lowercase()
}

#[cfg(feature = "sheets")]
fn mark(original: &str, translation: &str) -> String {
    format!("{}-{}", digest(original), digest(translation))
}

impl Line {
    /// The languages whose translation was made from other words than the line now has.
    pub fn stale_languages(&self) -> impl Iterator<Item = &str> {
        self.translations.keys().map(String::as_str).filter(|language| self.is_stale(language))
    }

    pub(crate) fn is_stale(&self, language: &str) -> bool {
        let original = self.live_mark(language).and_then(|mark| mark.split_once('-'));
        original.is_some_and(|(original, _)| original != digest(&self.text))
    }

    /// The mark of a translation, unless the translation has been edited since.
    fn live_mark(&self, language: &str) -> Option<&String> {
        let mark = self.translation_marks.get(language)?;
        mark.ends_with(&digest(self.translations.get(language)?)).then_some(mark)
    }

    /// A language with the mark that its translation has, or else with the mark that says it fits
    /// the present words.
    #[cfg(feature = "sheets")]
    pub(crate) fn mark_of(&self, language: &str) -> Option<(String, String)> {
        let fresh = mark(&self.text, self.translations.get(language)?);
        Some((language.to_owned(), self.live_mark(language).cloned().unwrap_or(fresh)))
    }

    /// Marks a translation as made from words that are not known.
    #[cfg(feature = "sheets")]
    pub(crate) fn mark_stale(&mut self, language: &str) {
        if let Some(translation) = self.translations.get(language) {
            self.translation_marks.insert(language.to_owned(), mark("", translation));
        }
    }
}

impl Document {
    /// A warning for each translation whose original has changed.
    pub(crate) fn stale_translations(&self) -> Vec<Diagnostic> {
        let mut warnings = Vec::new();
        let mut check = |place: &dyn Fn() -> Place, line: &Line| {
            for language in line.stale_languages() {
                let message = format!(
                    "\"{}\" has changed since it was translated into `{}`",
                    excerpt(&line.text),
                    excerpt(language)
                );
                let place = place().at("translations").at(language);
                warnings.push(Diagnostic::warning("stale-translation", place, message).with_hint(
                    "translate it again; or, if it still fits, empty its Stale cell in a sheet",
                ));
            }
        };
        for (at, line) in self.dialogue.iter().enumerate() {
            check(&|| Place::new("dialogue").at(at), line);
        }
        if self.beats().any(|beat| !beat.translation_marks.is_empty()) {
            self.scene_rows().iter().for_each(|(place, line)| check(&|| place.clone(), line));
        }
        warnings
    }
}
