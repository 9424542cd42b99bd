//! The village at any size: how long a simulated day takes, and in how much memory.
//!
//! `cargo run --release --example town -- --people 10000`

use std::error::Error;
use std::time::Instant;

use clap::Parser;
use fatima::analysis::Simulation;
use fatima::{Loader, Scenario};

const VILLAGE: &str = include_str!("../village/village.fatima");
/// The kinds of a hamlet's 30 people, how many there are of each, and where they work.
const TRADES: [(&str, usize, &str); 4] = [
    ("Shopkeeper", 5, "Square"),
    ("Farmer", 13, "Fields"),
    ("Miller", 8, "Mill"),
    ("Rogue", 4, "Square"),
];

type Outcome<T = ()> = Result<T, Box<dyn Error + Send + Sync>>;

#[derive(Parser)]
struct Args {
    /// How many people, rounded up to a multiple of 30
    #[arg(long, default_value_t = 10_000)]
    people: usize,
    /// How many days to time
    #[arg(long, default_value_t = 7)]
    days: u32,
    /// How many threads [default: one for each core]
    #[arg(long)]
    threads: Option<usize>,
}

/// The village, and more hamlets like it. Some of each spend their evenings in the next one's inn.
fn script(people: usize) -> String {
    let hamlets = people.div_ceil(30);
    let mut script = VILLAGE.to_owned();
    for own in 1..hamlets {
        let next = if own + 1 < hamlets { (own + 1).to_string() } else { String::new() };
        script += &format!("place Cottages{own}, Square{own}, Fields{own}, Mill{own}, Inn{own}\n");
        for (kind, count, workplace) in TRADES {
            script += &format!(
                "cast {count} as {kind}, personalities vary by 0.8, at Cottages{own}
  Home(SELF) = Cottages{own}
  Table(SELF) = Inn{own}
  Workplace(SELF) = {workplace}{own}
  Haunt(SELF) is one of Inn{own}, Inn{own}, Square{own}, Cottages{own}, Inn{next}\n"
            );
        }
    }
    script
}

fn town(people: usize) -> Outcome<Scenario> {
    Ok(Loader::new().read([("town.fatima", script(people))])?.scenario)
}

fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> Outcome<T> + Send) -> Outcome<T> {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build()?.install(work)
}

fn resident_mib() -> usize {
    memory_stats::memory_stats().map_or(0, |usage| usage.physical_mem >> 20)
}

fn main() -> Outcome {
    let args = Args::parse();
    on_threads(args.threads.unwrap_or(0), || {
        let began = Instant::now();
        let mut town = town(args.people)?;
        let (people, seconds) = (town.characters().count(), began.elapsed().as_secs_f64());
        println!("{people} people, on {} thread(s)", rayon::current_num_threads());
        println!("loading: {seconds:.1} s, {} MiB resident", resident_mib());
        for day in 1..=args.days {
            let began = Instant::now();
            let mut most = 0;
            Simulation::new().days(1).run(&mut town, |_, _| most = most.max(resident_mib()))?;
            println!("day {day}: {:.1} s, at most {most} MiB", began.elapsed().as_secs_f64());
        }
        Ok(())
    })
}

#[cfg(test)]
mod tests;
