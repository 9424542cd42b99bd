//! A scenario as it is stored: a native document, and the language to play it in.

use fatima_formats::Loader;
use fatima_scenario::Scenario;

use crate::api_error::{ApiError, Result};

#[derive(Clone)]
pub(crate) struct Source {
    /// In the native format.
    pub(crate) document: String,
    pub(crate) language: Option<String>,
}

impl Source {
    /// The scenario before anything has happened.
    pub(crate) fn build(&self) -> Result<Scenario> {
        let files = [("the stored scenario", &self.document)];
        let loaded = loader_for(self.language.as_deref()).read(files);
        Ok(loaded.map_err(|problems| ApiError::of_problems(&problems))?.scenario)
    }
}

/// A loader that uses the translations into a language, or with none the original lines.
pub(crate) fn loader_for(language: Option<&str>) -> Loader {
    match language {
        Some(language) => Loader::new().language(language),
        None => Loader::new(),
    }
}
