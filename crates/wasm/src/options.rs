//! Which files to open, and how.

use std::num::NonZeroU64;

use fatima::formats::{Loaded, document};
use fatima::{Loader, Rules};
use serde::Deserialize;

use crate::meta_belief::Function;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub(crate) struct Options {
    /// Each file's name and text.
    pub(crate) files: Vec<(String, String)>,
    /// In digits, since JavaScript's numbers cannot hold every seed.
    seed: String,
    semantics: Option<document::Semantics>,
    language: Option<String>,
    meta_beliefs: Vec<Function>,
    /// The solver's steps that one request may take. 0 is no limit.
    work_limit: u64,
}

impl Options {
    pub(crate) fn read(json: &[u8]) -> Result<Options, String> {
        let in_options = |error| format!("in the options: {error}");
        serde_json::from_slice(json).map_err(in_options)
    }

    pub(crate) fn loader(&self) -> Result<Loader, String> {
        let mut registry = Rules::standard_registry();
        for function in &self.meta_beliefs {
            registry.add(function.clone()).map_err(|error| error.to_string())?;
        }
        let seed = self.seed.parse().map_err(|_| {
            format!("the seed is {}; give a whole number from 0 to {}", self.seed, u64::MAX)
        })?;
        let mut loader = Loader::new().registry(registry).seed(seed);
        if let Some(semantics) = self.semantics {
            loader = loader.semantics(semantics.into());
        }
        if let Some(language) = &self.language {
            loader = loader.language(language);
        }
        Ok(loader)
    }

    pub(crate) fn open(self) -> Result<Loaded, String> {
        let mut loaded =
            self.loader()?.read(self.files).map_err(|problems| problems.to_string())?;
        loaded.scenario.set_work_limit(NonZeroU64::new(self.work_limit));
        Ok(loaded)
    }
}
