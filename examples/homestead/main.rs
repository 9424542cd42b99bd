//! The prototype of the MAGE paper: a settler who is given no goals, on land that it has not seen.
//! Boredom makes it wander, it remembers what it finds, and its needs do the rest.
//!
//! Watch it with `cargo run --example homestead`, or add `-- --chart FILE.svg` for 30 days at once.

mod chart;
mod life;
mod memory;
mod mind;
#[cfg(test)]
mod tests;
mod view;
mod world;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, value_parser};
use life::Life;

type Outcome<T> = Result<T, Box<dyn std::error::Error>>;

/// A settler with needs and no goals.
#[derive(Parser)]
struct Options {
    /// Chooses the land, and where the settler strolls.
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// What the wells, orchards and ovens yield, in per cent.
    #[arg(long, default_value_t = 100, value_parser = value_parser!(u32).range(..=1000))]
    supplies: u32,
    /// The minutes that pass in a second. In the view, + and - change it.
    #[arg(long, default_value_t = 15, conflicts_with = "chart")]
    #[arg(value_parser = value_parser!(u32).range(1..=i64::from(view::FASTEST)))]
    speed: u32,
    /// Runs without a terminal, and writes an SVG chart of the levels.
    #[arg(long, value_name = "FILE")]
    chart: Option<PathBuf>,
    /// The days to chart.
    #[arg(long, default_value_t = 30, requires = "chart")]
    #[arg(value_parser = value_parser!(u32).range(1..=365))]
    days: u32,
}

fn run(options: &Options) -> Outcome<()> {
    let mut life = Life::new(options.seed, f64::from(options.supplies) / 100.0)?;
    let Some(path) = &options.chart else { return view::run(&mut life, options.speed) };
    let samples = chart::record(&mut life, options.days)?;
    let days = life.needs.now().as_hours() / 24.0;
    let fate = match life.collapse() {
        Some(cause) => format!("collapses from {cause} after {days:.1} days"),
        None => format!("is alive after day {}", options.days),
    };
    let title = format!("A settler with no goals {fate} (time in days, sleep shaded)");
    fatima::formats::write_atomically(path, chart::svg(&samples, &title)?)
        .map_err(|error| format!("cannot write {}: {error}", path.display()))?;
    let asleep = samples.iter().filter(|sample| sample.asleep).count() as f64;
    let hours = 24.0 * asleep / samples.len() as f64;
    println!("The settler {fate}, and slept {hours:.1} hours a day. Wrote {}.", path.display());
    Ok(())
}

fn main() -> ExitCode {
    match run(&Options::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}
