//! What stays allocated after long use: `cargo bench --bench memory`.

use std::alloc::System;

use fatima::{AppraisalRule, Character, DecisionRule, Event, Name, Rules};
use stats_alloc::{INSTRUMENTED_SYSTEM, StatsAlloc};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

fn live_bytes() -> isize {
    let stats = ALLOCATOR.stats();
    stats.bytes_allocated as isize - stats.bytes_deallocated as isize
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let before = live_bytes();
    for at in 0..1_000_000 {
        std::hint::black_box(
            format!("Seen(a_throw_away_name_number_{at}, Él{at})").parse::<Name>()?,
        );
    }
    let left = live_bytes() - before;
    println!("a million throw-away names leave {left} bytes");

    let rules = Rules::builder()
        .appraisal(AppraisalRule::on("Event(*, *, Give(*), SELF)")?.desirability(3)?)
        .decision(
            DecisionRule::new("Thank([s])")?
                .when("LastEventId(Action-End, [s], Give(*), SELF) != -1")?,
        )
        .decision(
            DecisionRule::new("Trust")?.when("EventId(Action-End, Bo, Give(*), SELF) != -1")?,
        );
    let (before, mut sam) = (live_bytes(), Character::new("Sam", &rules.build())?);
    sam.state_mut().record.set_capacity(1000.try_into().ok());
    println!("with a record of 1,000 events, and every event and belief a new one:");
    let mut most = 0;
    for turn in 1..=1_000_000 {
        sam.perceive(Event::action("Bo", format!("Give(Thing{turn})"), "Sam")?)?;
        sam.perceive(Event::change("Bo", format!("Holds(Thing{turn})"), "Sam")?)?;
        sam.perceive(Event::change("Bo", format!("Holds(Thing{})", turn - 100), "-")?)?;
        sam.tick(1)?;
        assert_eq!(sam.decide()?.len(), 2);
        most = most.max(live_bytes() - before);
        if [10_000, 100_000, 1_000_000].contains(&turn) {
            println!("  at most {:>5} KiB in the first {turn} turns", most / 1024);
        }
    }
    Ok(())
}
