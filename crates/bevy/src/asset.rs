//! A story as an asset, with the files that it includes.

use std::collections::HashSet;

use bevy_asset::io::Reader;
use bevy_asset::{Asset, AssetLoader, AssetPath, LoadContext};
use bevy_ecs::error::BevyError;
use bevy_reflect::TypePath;
use fatima::{Loader, Scenario};

/// How many files one story may ask for. Its loader then reports the first that is missing.
const MOST_FILES: usize = 10_000;

/// A story, ready to be played by any number of [runners](crate::StoryRunner). It is loaded from a
/// `.fatima` script or a `.fatima.json` scenario, or made from a [`Scenario`] with `into`.
#[derive(Asset, TypePath, Clone, Debug)]
pub struct StoryAsset {
    pub(crate) scenario: Scenario,
}

impl From<Scenario> for StoryAsset {
    fn from(scenario: Scenario) -> StoryAsset {
        StoryAsset { scenario }
    }
}

#[derive(TypePath)]
pub(crate) struct StoryLoader(pub(crate) Loader);

impl AssetLoader for StoryLoader {
    type Asset = StoryAsset;
    type Settings = ();
    type Error = BevyError;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        _: &(),
        context: &mut LoadContext<'_>,
    ) -> Result<StoryAsset, BevyError> {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await?;
        let main = context.path().path().to_string_lossy().replace('\\', "/");
        let source = context.path().source().clone_owned();
        let mut wanted = Loader::files_needed_by(&main, &bytes);
        let mut asked = HashSet::from([main.clone()]);
        let mut files = vec![(main, bytes)];
        while let Some(name) = wanted.pop().filter(|_| asked.len() < MOST_FILES) {
            if !asked.insert(name.clone()) {
                continue;
            }
            // Reading through the context has Bevy reload the story when this file changes.
            let path = AssetPath::from_path_buf(name.clone().into()).with_source(source.clone());
            if let Ok(bytes) = context.read_asset_bytes(path).await {
                wanted.extend(Loader::files_needed_by(&name, &bytes));
                files.push((name, bytes));
            }
        }
        let loaded = self.0.read(files)?;
        for warning in loaded.warnings.iter() {
            log::warn!("{}", warning.render(false));
        }
        Ok(loaded.scenario.into())
    }

    fn extensions(&self) -> &[&str] {
        &["fatima", "fatima.json"]
    }
}
