//! The needs of a large crowd: `cargo bench --bench needs`.
//!
//! The agents differ in body, blueprint and time of day, and they live: they eat, drink, sleep,
//! work and idle as their needs say. Each figure is the mean over whole simulated days or many
//! frames, so it includes the crossings and the changes, and not only the quiet ticks.

use std::hint::black_box;
use std::time::Instant;

use fatima::knowledge_base::Rng;
use fatima::needs::*;
use fatima::wfn::symbol;

const AGENTS: usize = 100_000;
const MOST_NS: f64 = 100.0;

type Outcome<T> = Result<T, Box<dyn std::error::Error>>;

fn kinds() -> Outcome<[Physiology; 2]> {
    let company = Level::new("Company", 0.0, 100.0, 80.0)?
        .regulated(When::Awake, Law::Approach { target: 0.0, hours: 9.0 });
    let social = Motivation::new("Social", Category::Belonging, Zone::new(4, "Very lonely"))?
        .watching("Company")?
        .zone(20.0, 2, "Lonely")
        .zone(50.0, 0, "Content");
    let sociable = Blueprint::human().with_level(company).with_motivation(social);
    Ok([Physiology::new(Blueprint::human())?, Physiology::new(sociable)?])
}

fn crowd(rng: &mut Rng) -> Outcome<Vec<Needs>> {
    let kinds = kinds()?;
    let mut agent = || {
        let mut between = |low: u64, high: u64| low + rng.below(high - low + 1);
        let sex = Sex::ALL[between(0, 1) as usize];
        let [kg, cm, years] = [between(50, 110), between(150, 195), between(18, 80)];
        let body = Body::new(sex, kg as f64, cm as f64, years as f64)?;
        let hour = Span::minutes(between(0, 1439));
        Ok(Needs::new(&kinds[between(0, 1) as usize], body, hour))
    };
    (0..AGENTS).map(|_| agent()).collect()
}

/// Meets the needs of an agent that has just crossed a set point, and counts the changes.
fn respond(needs: &mut Needs, rng: &mut Rng) -> Outcome<u64> {
    const SLEEP: Name = symbol!("Sleep");
    let mut changes = 0;
    loop {
        let change = match needs.strongest() {
            _ if needs.is_asleep() && needs.intensity(&SLEEP) == Some(0) => Change::Wake,
            _ if needs.is_asleep() => break,
            Some(need) if *need == SLEEP => Change::Sleep,
            Some(need) if *need == symbol!("Hunger") => Change::Consume(symbol!("Stew"), 1.0),
            Some(need) if *need == symbol!("Thirst") => Change::Consume(symbol!("Water"), 3.0),
            Some(need) if *need == symbol!("Bladder") => Change::Empty(need.clone()),
            Some(need) if *need == symbol!("Social") => Change::Add(symbol!("Company"), 40.0),
            Some(_) if needs.activity() == Activity::Idle => {
                Change::Activity(Activity::ALL[1 + rng.below(3) as usize])
            }
            None if needs.activity() != Activity::Idle
                && needs.intensity(&symbol!("Boredom")) == Some(0) =>
            {
                Change::Activity(Activity::Idle)
            }
            _ => break,
        };
        black_box(needs.apply(&change)?);
        changes += 1;
    }
    Ok(changes)
}

/// One update advances an agent, meets its needs if any crossed a set point, and reads it.
fn run(
    (crowd, rng): (&mut [Needs], &mut Rng),
    (tick, ticks): (Span, u32),
    read: impl Fn(&Needs),
) -> Outcome<[f64; 3]> {
    let (began, mut crossings, mut changes) = (Instant::now(), 0, 0);
    for _ in 0..ticks {
        for needs in crowd.iter_mut() {
            let crossed = needs.advance(tick).len();
            if crossed > 0 {
                crossings += crossed;
                changes += respond(needs, rng)?;
            }
            read(needs);
        }
    }
    let totals = [began.elapsed().as_secs_f64() * 1e9, crossings as f64, changes as f64];
    Ok(totals.map(|total| total / f64::from(ticks) / crowd.len() as f64))
}

fn print(label: &str, [ns, crossings, changes]: [f64; 3]) {
    let verdict = if ns <= MOST_NS { "" } else { "  MISSED" };
    println!(
        "{label:<46} {ns:>7.1} ns {crossings:>10.5} {changes:>10.5}  (at most {MOST_NS}){verdict}"
    );
}

fn main() -> Outcome<()> {
    let rng = &mut Rng::resume(7, 0);
    let crowd = &mut crowd(rng)?;
    // Each lives for a while first, so that they do not all grow hungry at once.
    for needs in crowd.iter_mut() {
        let ticks = 100 + rng.below(100) as u32;
        run((std::slice::from_mut(needs), rng), (Span::minutes(15), ticks), |_| {})?;
    }
    let strongest = |needs: &Needs| {
        black_box(needs.strongest());
    };
    let everything = |needs: &Needs| {
        black_box((needs.strongest(), needs.levels().map(|level| level.1).sum::<f64>()));
    };
    let frame = Span::from_seconds(1.0 / 60.0).ok_or("bad frame")?;
    let title = format!("An update of each of {AGENTS} agents, by");
    println!("{title:<46} {:>10} {:>10} {:>10}", "time", "crossings", "changes");
    for (label, pace) in [
        ("a frame of 1/60 s", (frame, 600)),
        ("a second", (Span::seconds(1), 600)),
        ("a minute, for a day", (Span::minutes(1), 1440)),
        ("ten minutes, for a day", (Span::minutes(10), 144)),
    ] {
        print(label, run((crowd, rng), pace, strongest)?);
    }
    print("a second, reading every level", run((crowd, rng), (Span::seconds(1), 200), everything)?);
    print("a minute, reading every level", run((crowd, rng), (Span::minutes(1), 200), everything)?);
    Ok(())
}
