//! 10,000 characters with needs, plans, Em and an emotional memory, in a loop of 60 frames a second
//! on one thread. A tick is a second of play and a minute of their day. Each acts every five seconds.

use std::alloc::System;
use std::error::Error;
use std::time::Instant;

use fatima::knowledge_base::Rng;
use fatima::{Event, Loader, Name, Scenario, Time};
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

const MINDS: usize = 10_000;
const FRAMES_A_SECOND: usize = 60;
const FRAMES_BETWEEN_ACTS: usize = 5 * FRAMES_A_SECOND;
/// Five hours of their day, which fills their memories.
const SECONDS_BEFORE: usize = 300;
const SECONDS_TIMED: usize = 120;
/// One act in this many is followed by a theft.
const ACTS_FOR_A_THEFT: u64 = 15;

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

struct Harbour {
    scenario: Scenario,
    names: Vec<Name>,
    rng: Rng,
    frames: usize,
}

impl Harbour {
    fn new() -> Outcome<Harbour> {
        let scenario = Loader::new().read([("fisher.json", include_str!("fisher.json"))])?.scenario;
        Ok(Harbour { scenario, names: Vec::new(), rng: Rng::resume(1, 0), frames: 0 })
    }

    /// One more joins. They come a frame apart, so that their bodies are not in step.
    fn welcome(&mut self) -> Outcome {
        let name: Name = format!("F{}", self.names.len()).parse()?;
        self.scenario.join_as(&name, "Fisher")?;
        self.names.push(name);
        Ok(())
    }

    /// Those whose turn it is decide and do what they chose, and then time passes for all.
    fn frame(&mut self) -> Outcome {
        for name in
            self.names.iter().skip(self.frames % FRAMES_BETWEEN_ACTS).step_by(FRAMES_BETWEEN_ACTS)
        {
            let me = self.scenario.character_mut(name)?;
            if let Some(decision) = me.choose()? {
                me.perceive(Event::action(name, decision.action, decision.target)?)?;
            }
            if self.rng.below(ACTS_FOR_A_THEFT) == 0 {
                let thief = &self.names[self.rng.below(self.names.len() as u64) as usize];
                me.perceive(Event::action(thief, "Steal", name)?)?;
            }
        }
        self.frames += 1;
        self.wait_a_frame()
    }

    fn wait_a_frame(&mut self) -> Outcome {
        let frame = Time::from_f64(1.0 / FRAMES_A_SECOND as f64).ok_or("a frame has a length")?;
        Ok(self.scenario.advance(frame)?)
    }

    /// Prints how long the frames of some seconds take.
    fn time(&mut self, label: &str, seconds: usize, frame: fn(&mut Harbour) -> Outcome) -> Outcome {
        let mut times = Vec::with_capacity(seconds * FRAMES_A_SECOND);
        for _ in 0..seconds * FRAMES_A_SECOND {
            let began = Instant::now();
            frame(self)?;
            times.push(began.elapsed().as_secs_f64() * 1000.0);
        }
        times.sort_by(f64::total_cmp);
        let mean = times.iter().sum::<f64>() / times.len() as f64;
        let [median, p99, worst] =
            [50, 99, 100].map(|percent| times[(times.len() - 1) * percent / 100]);
        let late = times.iter().filter(|&&time| time > 2.0).count();
        println!(
            "{label}: mean {mean:.3} ms, median {median:.3}, 99th percentile {p99:.3}, worst {worst:.1}"
        );
        println!("  {late} of {} frames take more than 2 ms", times.len());
        Ok(())
    }
}

fn main() -> Outcome {
    let heap = Region::new(ALLOCATOR);
    let mut harbour = Harbour::new()?;
    for _ in 0..MINDS {
        harbour.welcome()?;
        harbour.frame()?;
    }
    for _ in 0..SECONDS_BEFORE * FRAMES_A_SECOND {
        harbour.frame()?;
    }
    let change = heap.change();
    let kibibytes = (change.bytes_allocated - change.bytes_deallocated) as f64 / 1024.0;
    println!(
        "{MINDS} full minds, five to eight hours old: {:.1} KiB of heap each",
        kibibytes / MINDS as f64
    );

    let snapshot = harbour.scenario.save();
    let json = snapshot.to_string().len() / MINDS;
    let binary = snapshot.to_bytes().len() / MINDS;
    println!("saved: {json} bytes each as JSON, and {binary} in the binary form");
    drop(snapshot);

    harbour.time("each acting every five seconds", SECONDS_TIMED, Harbour::frame)?;
    harbour.time("nobody acting", 10, Harbour::wait_a_frame)
}
