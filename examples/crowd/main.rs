//! 100,000 villagers hear the news, feel about it, and decide what to do.
//!
//! Run it with `cargo run --release --example crowd`. It prints the memory and the time that each
//! villager takes, on one thread and on two.

mod village;

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use fatima::{Crowd, Time};
use rayon::{ThreadPool, ThreadPoolBuilder};
use village::Outcome;

const SIZE: usize = 100_000;
const ROUNDS: usize = 21;

/// How long a round took, and how many villagers chose each kind of action.
fn round(
    crowd: &mut Crowd,
    number: usize,
    pool: &ThreadPool,
) -> Outcome<(Duration, BTreeMap<String, usize>)> {
    let (news, began) = (village::news(number)?, Instant::now());
    let choices = pool.install(|| crowd.round(&news, Time::ticks(10)));
    let (took, mut tally) = (began.elapsed(), BTreeMap::new());
    for choice in choices {
        *tally
            .entry(choice?.map_or("Idle".to_owned(), |chosen| chosen.action.head().to_string()))
            .or_default() += 1;
    }
    Ok((took, tally))
}

fn resident_bytes() -> Outcome<usize> {
    Ok(memory_stats::memory_stats().ok_or("this system does not report memory use")?.physical_mem)
}

fn main() -> Outcome<()> {
    let before = resident_bytes()?;
    let first = village::crowd(SIZE)?;
    let bytes = resident_bytes()?.saturating_sub(before) / SIZE;
    println!("{SIZE} villagers, sharing 50 rules, with 20 beliefs each");
    println!("memory at the start   {:.2} KiB each (resident)", bytes as f64 / 1024.0);

    // Twin crowds take turns, so that whatever else the machine is doing slows both alike.
    let mut crowds = [first, village::crowd(SIZE)?];
    let pools = [
        ThreadPoolBuilder::new().num_threads(1).build()?,
        ThreadPoolBuilder::new().num_threads(2).build()?,
    ];
    let (mut times, mut last) = ([Vec::new(), Vec::new()], BTreeMap::new());
    for number in 0..ROUNDS {
        let (one, two) =
            (round(&mut crowds[0], number, &pools[0])?, round(&mut crowds[1], number, &pools[1])?);
        if one.1 != two.1 {
            return Err("one thread and two gave different results".into());
        }
        times[0].push(one.0);
        times[1].push(two.0);
        last = one.1;
    }
    let [one, two] = times.map(|mut times| {
        times.sort_unstable();
        times[ROUNDS / 2].as_secs_f64() * 1e6 / SIZE as f64
    });
    println!(
        "a round on one thread  {one:.2} µs each (perceive, tick, decide; median of {ROUNDS})"
    );
    println!(
        "a round on two threads {two:.2} µs each, {:.2}× as fast, with the same results",
        one / two
    );
    println!("in the last round they chose {last:?}");
    Ok(())
}

#[test]
fn any_number_of_threads_gives_the_same_story() -> Outcome<()> {
    use fatima::scenario::Witnesses;
    let story = |threads| -> Outcome<_> {
        let mut crowd = village::crowd(1500)?;
        assert_eq!(crowd[0].state().beliefs.iter().count(), 20);
        assert_eq!(
            crowd[0].rules().appraisal().rules().len() + crowd[0].rules().decisions().rules().len(),
            50
        );
        let every_other: Vec<usize> = (0..1500).step_by(2).chain([0]).collect();
        ThreadPoolBuilder::new().num_threads(threads).build()?.install(|| {
            let rumour = village::news(1)?;
            assert_eq!(
                crowd.perceive(&rumour, Witnesses::Only(&[0, 1500])).unwrap_err()[0].0,
                1500
            );
            crowd.perceive(&rumour, Witnesses::Only(&every_other)).unwrap();
            assert_eq!([0, 1, 1498].map(|at| crowd[at].state().record.iter().len()), [1, 0, 1]);
            crowd.perceive(&rumour, Witnesses::Everyone).unwrap();
            crowd.advance(Time::ticks(3)).unwrap();
            Ok((
                crowd.round(&village::news(2)?, Time::ticks(1)),
                crowd.decide(),
                crowd.map(|me| me.mood()),
            ))
        })
    };
    assert_eq!(story(1)?, story(5)?);
    Ok(())
}
