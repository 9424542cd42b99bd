//! A character who decides through a tree search, against one with hand-written rules, in a small
//! survival game. Both know only their beliefs, which are the same, and both meet the same weather.
//!
//! Run it with `cargo run --example survival`. Add `-- tune` to tune the hand-written rules.

mod camp;

use std::error::Error;

use camp::{Camp, Job, NIGHT, ROOM, STOCKS};
use fatima::knowledge_base::{Rng, SolveError};
use fatima::mcts::{Model, Trial};
use fatima::{Call, Character, DecisionRule, Name, Rules, Search, Signature};

type Outcome<T> = Result<T, Box<dyn Error>>;

impl Model for Camp {
    type Action = Job;

    fn actions(&mut self, _: &mut Trial) -> Result<Vec<Job>, SolveError> {
        Ok(if self.health > 0 { Job::ALL.to_vec() } else { Vec::new() })
    }

    fn act(&mut self, job: &Job, trial: &mut Trial) -> Result<(), SolveError> {
        self.live(*job, |bound| trial.random_below(bound));
        Ok(())
    }

    /// The days lived, and a guess at those to come: a night takes a little over three units.
    fn value(&self) -> f64 {
        let left = if self.health > 0 { self.health + self.stocks.iter().sum::<i32>() } else { 0 };
        f64::from(self.day) + 0.3 * f64::from(left)
    }
}

/// The camp as the character believes it to be, so the search cannot see the game's generator.
fn imagine(call: &mut Call<'_, '_>) -> Result<Option<Camp>, SolveError> {
    let mut read = |belief: &str| {
        let number = call.ask(belief)?.and_then(|value| value.as_number());
        number.map(|n| n as i32).ok_or_else(|| SolveError::custom(format!("`{belief}` is unknown")))
    };
    let (day, health) = (read("Day(Now)")?, read("Health(SELF)")?);
    let mut camp = Camp { day, health, stocks: [0; 3], forecast: [0; 4] };
    for (stock, name) in camp.stocks.iter_mut().zip(STOCKS) {
        *stock = read(&format!("Stock({name})"))?;
    }
    for (ahead, weather) in camp.forecast.iter_mut().enumerate() {
        *weather = read(&format!("Weather({ahead})"))? as usize;
    }
    Ok(Some(camp))
}

fn searcher() -> Outcome<Rules> {
    let best_job =
        Search::new(300, 3)?.meta_belief(Signature::new("BestJob").value("who"), imagine);
    let work = DecisionRule::new("[job]")?.when("BestJob(SELF) = [job]")?;
    Ok(Rules::builder().meta_belief(best_job)?.decision(work).build())
}

/// The constants of the hand-written rules: `[calm, thrift, rest]`, as `tune` chose them.
const TUNED: [f64; 3] = [24.0, 1.0, 0.1];

/// Prefers the job that brings most of what the forecast will leave least of, and that is better
/// done today than on the coming days. Heads off a shortage tonight, and rests when hurt.
fn by_hand([calm, thrift, rest]: [f64; 3]) -> Outcome<Rules> {
    let work = |bonus: f64| -> Outcome<DecisionRule> {
        Ok(DecisionRule::new("[job]")?
            .with_priority("[worth]")?
            .when("Brings([job]) = [stock]")?
            .when("Risk([job]) < Health(SELF)")?
            .when("Math(Stock([stock]), Minus, NeededSoon([stock])) = [spare]")?
            .when("Math(Haul([job]), Minus, UsualHaul([job])) = [edge]")?
            .when(&format!("Math(Haul([job]), Plus, Math([edge], Times, {thrift})) = [gain]"))?
            .when(&format!("Math(Math([spare], Plus, {calm}), Max, 1) = [ease]"))?
            .when(&format!("Math(Math([gain], Div, [ease]), Plus, {bonus}) = [worth]"))?)
    };
    let urgent =
        work(0.5)?.when("Stock([stock]) < NeededTonight([stock])")?.when("Haul([job]) > 0")?;
    let heal = DecisionRule::new("Rest")?.with_priority("[worth]")?.when(&format!(
        "Math(Math({}, Minus, Health(SELF)), Times, {rest}) = [worth]",
        camp::FULL_HEALTH
    ))?;
    Ok(Rules::builder().decision(work(0.0)?).decision(urgent).decision(heal).build())
}

/// Tells a character what it can see, and the sums that follow from that.
fn show(camp: &Camp, walter: &mut Character) -> Outcome<()> {
    let mut tell = |belief: String, value: f64| -> Outcome<()> {
        Ok(walter.tell(belief, Name::number(value).ok_or("not a number")?)?)
    };
    tell("Day(Now)".into(), camp.day.into())?;
    tell("Health(SELF)".into(), camp.health.into())?;
    for (ahead, &weather) in camp.forecast.iter().enumerate() {
        tell(format!("Weather({ahead})"), weather as f64)?;
    }
    for (at, name) in STOCKS.iter().enumerate() {
        let needs = camp.forecast.map(|weather| f64::from(NIGHT[weather][at]));
        tell(format!("Stock({name})"), camp.stocks[at].into())?;
        tell(format!("NeededTonight({name})"), needs[0])?;
        tell(format!("NeededSoon({name})"), needs.iter().sum())?;
    }
    for job in Job::ALL {
        let odds = if job == Job::Hunt { 2.0 / 3.0 } else { 1.0 };
        let Some((stock, haul)) = camp.haul(job, 0) else { continue };
        let coming: i32 = (1..4).filter_map(|ahead| camp.haul(job, ahead)).map(|haul| haul.1).sum();
        tell(format!("Haul({job:?})"), odds * f64::from(haul.min(ROOM - camp.stocks[stock])))?;
        tell(format!("UsualHaul({job:?})"), odds * f64::from(coming) / 3.0)?;
    }
    Ok(())
}

fn days_survived(rules: &Rules, seed: u64) -> Outcome<f64> {
    let mut luck = Rng::resume(seed, 0);
    let mut camp = Camp::new(|bound| luck.below(bound));
    let mut walter = Character::new("Walter", rules)?;
    walter.set_seed(seed);
    for job in Job::ALL {
        let Some((stock, _)) = camp.haul(job, 0) else { continue };
        walter.tell(format!("Brings({job:?})"), STOCKS[stock])?;
        walter.tell(format!("Risk({job:?})"), Name::from(i32::from(job == Job::Hunt)))?;
    }
    while camp.health > 0 {
        show(&camp, &mut walter)?;
        let wanted = walter.choose()?.ok_or("no rule gave a job")?.action;
        let job = Job::ALL.into_iter().find(|&job| Name::from(job) == wanted);
        camp.live(job.ok_or("there is no such job")?, |bound| luck.below(bound));
    }
    Ok(camp.day.into())
}

/// The mean, and the half-width of its 95% confidence interval by the normal approximation.
fn estimate(sample: &[f64]) -> (f64, f64) {
    let count = sample.len() as f64;
    let mean = sample.iter().sum::<f64>() / count;
    let variance = sample.iter().map(|x| (x - mean).powi(2)).sum::<f64>() / (count - 1.0);
    (mean, 1.96 * (variance / count).sqrt())
}

fn lives(rules: &Rules, seeds: std::ops::Range<u64>) -> Outcome<Vec<f64>> {
    seeds.map(|seed| days_survived(rules, seed)).collect()
}

/// Prints how both fare, and gives the search's lead, seed for seed.
fn contest(games: u64) -> Outcome<(f64, f64)> {
    let (ruled, searched) = (lives(&by_hand(TUNED)?, 0..games)?, lives(&searcher()?, 0..games)?);
    let lead: Vec<f64> = searched.iter().zip(&ruled).map(|(a, b)| a - b).collect();
    println!("Mean days survived over {games} seeds, with 95% confidence intervals:");
    for (who, days) in [("Hand-written rules", &ruled), ("Tree search", &searched), ("Lead", &lead)]
    {
        let (mean, margin) = estimate(days);
        println!("{who:<18} {mean:5.1} ± {margin:.1}");
    }
    Ok(estimate(&lead))
}

/// Tries a grid of constants, on seeds that the contest does not use.
fn tune() -> Outcome<()> {
    for calm in [5.0, 8.0, 14.0, 24.0] {
        for thrift in [0.0, 0.5, 1.0, 2.0] {
            for rest in [0.05, 0.1, 0.25, 0.5] {
                let constants = [calm, thrift, rest];
                let (mean, _) = estimate(&lives(&by_hand(constants)?, 10_000..10_060)?);
                println!("{mean:5.2} days with {constants:?}");
            }
        }
    }
    Ok(())
}

fn main() -> Outcome<()> {
    if std::env::args().any(|arg| arg == "tune") { tune() } else { contest(200).map(drop) }
}

#[test]
fn the_search_outlives_the_rules() -> Outcome<()> {
    let (lead, margin) = contest(40)?;
    assert!(lead > margin, "the lead is {lead} ± {margin}");
    Ok(())
}
