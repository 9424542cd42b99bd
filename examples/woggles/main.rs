//! Three creatures with different temperaments play, tire, quarrel and break up fights.
//!
//! Run it with `cargo run --example woggles`. Each has a Hap tree of about 100 goals, and Em for
//! its feelings. `--tree Wolf` also prints that woggle's tree as it stands at the end.

mod minds;
mod woggle;
mod world;

use clap::Parser;
use fatima::emotional_appraisal::Short;
use world::World;

type Outcome<T> = Result<T, Box<dyn std::error::Error>>;

/// Three woggles play, tire, quarrel and break up fights.
#[derive(Parser)]
struct Options {
    /// How long they live.
    #[arg(long, default_value_t = 200)]
    ticks: u64,
    /// The same seed gives the same story.
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Print this woggle's plan tree at the end.
    #[arg(long, value_parser = minds::CAST.map(|temper| temper.name), ignore_case = true)]
    tree: Option<String>,
}

fn main() -> Outcome<()> {
    let options = Options::parse();
    let mut world = World::new(options.seed)?;
    minds::CAST.iter().for_each(|temper| println!("{} {}.", temper.name, temper.nature));
    println!();
    for _ in 0..options.ticks {
        world.tick()?.iter().for_each(|line| println!("{line}"));
    }
    println!();
    for woggle in world.woggles() {
        let likings = woggle.feelings.attitudes().iter();
        let likings: Vec<_> = likings.map(|(who, by)| format!("{who} {}", Short(by))).collect();
        let (name, goals) = (woggle.name(), woggle.tree.goals().count());
        println!("{name} has {goals} active goals, and likes {}.", likings.join(" and "));
        if options.tree.as_ref().is_some_and(|it| it.eq_ignore_ascii_case(&name.to_string())) {
            println!("{}", woggle.tree);
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn story(seed: u64, ticks: u64) -> Outcome<String> {
        let (mut world, mut log) = (World::new(seed)?, Vec::new());
        for _ in 0..ticks {
            log.extend(world.tick()?);
            for goals in world.woggles().map(|woggle| woggle.tree.goals().count()) {
                assert!((90..=115).contains(&goals), "{goals} goals");
            }
        }
        Ok(log.join("\n"))
    }

    #[test]
    fn they_play_tire_quarrel_and_break_up_fights_with_about_100_goals_each() -> Outcome<()> {
        for seed in 1..3 {
            let log = story(seed, 200)?;
            for sign in ["jumps", "falls asleep", "Anger", "shoves", "steps between", "stomps"] {
                assert!(log.contains(sign), "seed {seed} has no `{sign}`:\n{log}");
            }
        }
        Ok(())
    }

    #[test]
    fn each_is_aggressive_for_a_reason_of_its_own() -> Outcome<()> {
        let log = story(1, 120)?;
        for (who, why) in [("Wolf", "Anger is"), ("Shrimp", "Fear is"), ("Bear", "the plan")] {
            let turns = |line: &&str| line.contains(&format!("{who:<6} turns Aggressive"));
            let lines: Vec<&str> = log.lines().filter(turns).collect();
            assert!(
                !lines.is_empty() && lines.iter().all(|line| line.contains(why)),
                "{who}: {lines:?}"
            );
        }
        Ok(())
    }

    #[test]
    fn a_demon_reacts_to_the_feature_whatever_set_it() -> Outcome<()> {
        use fatima::emotional_appraisal::Impulse;
        use fatima::hap::{Behaviours, Demon, Library, Plan, Step};
        use fatima::{EmotionType, Time};

        let behaviours = Behaviours::default()
            .demon(Demon::new("bristle", "Threaten")?.when("FeatureLevel(Aggressive) > 0")?)
            .plan(Plan::new("growl", "Threaten")?.step(Step::act("Growl")?))
            .plan(Plan::new("pretend", "Bluff")?.showing("Aggressive", 5.0)?.step(Step::wait()));
        let registry = minds::registry()?;
        let library = Library::new(&registry, behaviours)?;
        let causes = [Some(EmotionType::Anger), Some(EmotionType::Fear), None];
        for (who, temper) in minds::CAST.iter().enumerate() {
            for (which, cause) in causes.into_iter().enumerate() {
                let mut woggle = woggle::Woggle::new(temper, &registry, &library, 0)?;
                match cause {
                    Some(kind) => _ = woggle.feelings.feel(Impulse::new(kind, 6.0), Time::ZERO),
                    None => _ = woggle.tree.adopt("Bluff", None)?,
                }
                woggle.think(Time::ZERO)?;
                woggle.think(Time::ticks(1))?;
                let growls = woggle.tree.actions().count() == 1;
                assert_eq!(growls, who == which || cause.is_none(), "{} {cause:?}", temper.name);
            }
        }
        Ok(())
    }

    #[test]
    fn the_seed_decides_the_story() -> Outcome<()> {
        assert_eq!(story(5, 50)?, story(5, 50)?);
        assert_ne!(story(5, 50)?, story(6, 50)?);
        Ok(())
    }

    #[test]
    fn their_rules_have_no_warnings() -> Outcome<()> {
        let registry = minds::registry()?;
        assert_eq!(minds::behaviours()?.lint(&registry), []);
        for temper in &minds::CAST {
            assert_eq!(minds::sensibility(temper)?.lint(&registry), []);
        }
        Ok(())
    }
}
