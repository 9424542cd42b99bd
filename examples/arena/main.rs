//! An animat whose aim and reaction time change with its mood.
//!
//! Run it with `cargo run --example arena -- --svg arena.svg`. One unchanged AI runs the same course
//! of targets five times: held in each of the four moods, and then with its mood free to change.

mod animat;
mod picture;

use std::path::PathBuf;

use animat::{Run, personality};
use clap::Parser;
use fatima::mood_machine::Personality;

type Outcome<T> = Result<T, Box<dyn std::error::Error>>;

/// An animat whose aim and reaction time change with its mood.
#[derive(Parser)]
struct Options {
    /// The same seed gives the same runs.
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Draw the paths in this file.
    #[arg(long)]
    svg: Option<PathBuf>,
}

/// A run in each mood, with no automaton to change it, and then one with the automata.
fn runs(seed: u64) -> Outcome<Vec<(String, Run)>> {
    let mut runs = Vec::new();
    for mood in Personality::default().moods() {
        let held = Personality::default().starting_in(mood.emotions())?;
        runs.push((mood.to_string(), animat::run(held, seed)?));
    }
    runs.push(("Changing".to_owned(), animat::run(personality()?, seed)?));
    Ok(runs)
}

fn main() -> Outcome<()> {
    let options = Options::parse();
    let runs = runs(options.seed)?;
    for (label, run) in &runs {
        println!("{label:<20} {run}");
    }
    println!();
    runs.iter().flat_map(|(_, run)| &run.changes).for_each(|change| println!("{change}"));
    if let Some(path) = options.svg {
        fatima::formats::write_atomically(&path, picture::draw(&runs)?.as_bytes())?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reaction_time_is_the_moods_delay_and_surprised_fear_aims_best() -> Outcome<()> {
        for seed in 0..5 {
            let runs = runs(seed)?;
            for ((_, run), delay) in runs.iter().zip([0.0, 1.0, 0.3, 0.8]) {
                assert!((run.reaction_time() - delay).abs() < 1e-6, "{run}");
            }
            let [scared, _, furious, _] = [0, 1, 2, 3].map(|at| &runs[at].1);
            assert!(runs[1..4].iter().all(|(_, run)| run.aim_error() > 1.5 * scared.aim_error()));
            assert!(scared.seconds() > 2.0 * furious.seconds());
        }
        Ok(())
    }

    #[test]
    fn the_course_changes_a_free_mood_and_no_held_one() -> Outcome<()> {
        assert_eq!(personality()?.lint(), []);
        let changes: Vec<usize> = runs(1)?.iter().map(|(_, run)| run.changes.len()).collect();
        assert_eq!(changes[..4], [0; 4]);
        assert!(changes[4] >= 3, "{changes:?}");
        Ok(())
    }

    #[test]
    fn the_figure_in_the_manual_is_what_the_example_draws() -> Outcome<()> {
        let figure = include_str!("../../docs/img/arena.svg");
        let hint = "run `cargo run --example arena -- --svg docs/img/arena.svg`";
        assert!(picture::draw(&runs(1)?)? == figure, "{hint}");
        Ok(())
    }
}
