//! How the cost of a recall grows with the semantic graph: `cargo bench --bench recall`.
//!
//! Each row recalls the ten best matches for 500 random cues from 1,000 and from 10,000 nodes.

mod timing;

use std::collections::BTreeSet;
use std::hint::black_box;

use fatima::EmotionType;
use fatima::emotional_appraisal::Mood;
use fatima::knowledge_base::Rng;
use fatima::memory::{EmotionalMemory, Profile, Query, Setting, Situation, States, Trace};
use timing::side_by_side;

type Outcome<T> = Result<T, Box<dyn std::error::Error>>;

const CUES: usize = 500;

#[derive(Clone, Copy)]
struct World {
    vocabulary: u64,
    /// Whether the nth state is n times rarer than the first.
    is_skewed: bool,
    mood: f64,
}

impl World {
    /// From 4 to 8 states, with intensities from 0.2 to 1.
    fn states(self, rng: &mut Rng) -> Outcome<States> {
        let (mut names, count) = (BTreeSet::new(), 4 + rng.below(5) as usize);
        while names.len() < count {
            let share = rng.below(1 << 30) as f64 / f64::from(1 << 30);
            let size = self.vocabulary as f64;
            names.insert(if self.is_skewed { size.powf(share) } else { size * share } as u64);
        }
        let states =
            names.iter().map(|it| (format!("State{it}"), (20 + rng.below(81)) as f64 / 100.0));
        Ok(States::new(states)?)
    }

    fn memory(self, nodes: usize, rng: &mut Rng) -> Outcome<EmotionalMemory> {
        let mut profile = Profile::default();
        profile.set(Setting::GraphCapacity, nodes as f64)?;
        let mut memory = EmotionalMemory::new("Ann", profile)?;
        while memory.graph().nodes().len() < nodes {
            let kind = [EmotionType::Joy, EmotionType::Distress][rng.below(2) as usize];
            let feelings = [(kind, rng.below(9) as f64)].into_iter().collect();
            memory.implant(&Trace::new(Situation::new(self.states(rng)?, feelings)), 1);
        }
        Ok(memory)
    }
}

fn main() -> Outcome<()> {
    for (label, vocabulary, is_skewed, mood) in [
        ("50 states, all as common", 50, false, 0.0),
        ("200 states, all as common", 200, false, 0.0),
        ("200 states, in a sad mood", 200, false, -6.0),
        ("2,000 states, all as common", 2000, false, 0.0),
        ("2,000 states, a few very common", 2000, true, 0.0),
    ] {
        let (world, mut rng) = (World { vocabulary, is_skewed, mood }, Rng::resume(1, 0));
        let memories = [world.memory(1000, &mut rng)?, world.memory(10_000, &mut rng)?];
        let query = Query::default().at_least(0.0).in_mood(Mood::new(world.mood)?);
        let cues = (0..CUES).map(|_| Ok(query.clone().states(world.states(&mut rng)?)));
        let cues: Vec<Query> = cues.collect::<Outcome<_>>()?;
        let run = |at: usize| cues.iter().for_each(|cue| drop(black_box(memories[at].recall(cue))));
        let times = side_by_side(15, [&mut || run(0), &mut || run(1)]);
        let ([small, large], ratio) = (times.map(|it| it * 1e6 / CUES as f64), times[1] / times[0]);
        let verdict = if ratio <= 3.0 { "" } else { "  MISSED" };
        println!("{label:<34} {small:>7.2} µs {large:>7.2} µs {ratio:>5.2}× (at most 3){verdict}");
    }
    Ok(())
}
