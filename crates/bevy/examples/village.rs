//! Three hundred villagers live for a day, with no window: `cargo run --release -p fatima-bevy --example village`.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use bevy_app::prelude::*;
use bevy_asset::prelude::*;
use bevy_ecs::prelude::*;
use bevy_time::{TimePlugin, TimeUpdateStrategy};
use fatima_bevy::{Acted, Character, FatimaPlugin, Feelings, Felt, StoryRunner};

/// Each village has 30 people, and is a story of its own.
const VILLAGES: u64 = 10;
const TICKS_IN_A_DAY: u32 = 96;
const FRAMES_IN_A_TICK: u32 = 60;
const FRAME: Duration = Duration::from_micros(16_667);

#[derive(Resource, Default)]
struct Tally(BTreeMap<String, usize>);

/// One village begins in each frame, so that their rounds fall in different frames.
fn found_village(villages: Query<&StoryRunner>, assets: Res<AssetServer>, mut commands: Commands) {
    let count = villages.iter().count() as u64;
    if count < VILLAGES && villages.iter().all(|village| village.scenario().is_some()) {
        let runner = StoryRunner::new(assets.load("village/village.fatima"));
        commands.spawn(runner.with_seed(count).without_player());
    }
}

fn main() {
    let assets = AssetPlugin { file_path: "../../examples".into(), ..Default::default() };
    let mut app = App::new();
    app.add_plugins((TaskPoolPlugin::default(), assets, TimePlugin, FatimaPlugin::new()))
        .insert_resource(TimeUpdateStrategy::ManualDuration(FRAME))
        .init_resource::<Tally>()
        .add_systems(Update, found_village)
        .add_observer(|deed: On<Acted>, mut tally: ResMut<Tally>| {
            *tally.0.entry(deed.action.head().to_string()).or_default() += 1;
        })
        .add_observer(|felt: On<Felt>, mut tally: ResMut<Tally>| {
            *tally.0.entry(felt.emotion.kind.to_string()).or_default() += 1;
        });

    let mut people = app.world_mut().query::<(&Character, &Feelings)>();
    let began = Instant::now();
    while people.iter(app.world()).next().is_none() {
        assert!(began.elapsed() < Duration::from_secs(60), "the village did not load");
        app.update();
    }
    let mut frames = Vec::new();
    for _ in 0..TICKS_IN_A_DAY * FRAMES_IN_A_TICK {
        let began = Instant::now();
        app.update();
        frames.push(began.elapsed());
    }

    let mut moods: Vec<_> = people.iter(app.world()).collect();
    moods.sort_by(|(_, one), (_, other)| one.mood.total_cmp(&other.mood));
    println!("{} characters lived for a day: {:?}", moods.len(), app.world().resource::<Tally>().0);
    for (character, feelings) in moods.first().into_iter().chain(moods.last()) {
        println!("{} ends it in a mood of {:.1}", character.name(), feelings.mood);
    }
    frames.sort();
    let share = |part: f64| frames[((frames.len() - 1) as f64 * part) as usize];
    println!(
        "frames: median {:?}, 99th percentile {:?}, worst {:?}",
        share(0.5),
        share(0.99),
        share(1.0)
    );
}
