//! Answers the session protocol from inside a Bevy app, a request to a line: `session FILE SEED`.

use std::io::stdin;
use std::path::PathBuf;

use bevy_app::prelude::*;
use bevy_asset::LoadState;
use bevy_asset::prelude::*;
use bevy_ecs::error::Result;
use bevy_time::{Time, TimePlugin, Virtual};
use fatima_bevy::{FatimaPlugin, StoryAsset, StoryRunner};

fn main() -> Result {
    let mut arguments = std::env::args().skip(1);
    let file = PathBuf::from(arguments.next().ok_or("give a file")?).canonicalize()?;
    let seed = arguments.next().ok_or("give a seed")?.parse()?;
    let (folder, name) = file.parent().zip(file.file_name()).ok_or("give a file")?;
    let assets = AssetPlugin { file_path: folder.display().to_string(), ..Default::default() };
    let mut app = App::new();
    app.add_plugins((TaskPoolPlugin::default(), assets, TimePlugin, FatimaPlugin::new()));
    // With its time paused, the story plays only the rounds that are asked for.
    app.world_mut().resource_mut::<Time<Virtual>>().pause();

    let server = app.world().resource::<AssetServer>().clone();
    let asset: Handle<StoryAsset> = server.load(PathBuf::from(name));
    while !server.is_loaded(&asset) {
        if let LoadState::Failed(error) = server.load_state(&asset) {
            return Err(error.into());
        }
        app.update();
    }
    let story = app.world_mut().spawn(StoryRunner::new(asset).with_seed(seed)).id();
    for request in stdin().lines() {
        app.update();
        let mut runner =
            app.world_mut().get_mut::<StoryRunner>(story).ok_or("the story is gone")?;
        println!(
            "{}",
            runner.scenario_mut().ok_or("the story has not started")?.handle_json(&request?)
        );
    }
    Ok(())
}
