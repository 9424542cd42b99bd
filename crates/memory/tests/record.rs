//! Searching the record, short and long, capped and not.

use std::any::Any;

use fatima_knowledge_base::{Conditions, KnowledgeBase, Registry, Rng, Solver};
use fatima_memory::{Record, register};
use fatima_wfn::{Event, Time};

fn rows(record: &Record, condition: &str) -> Vec<String> {
    let mut registry = Registry::default();
    register(&mut registry).unwrap();
    let ada = KnowledgeBase::with_registry("Ada", registry).unwrap();
    let mind: [&dyn Any; 2] = [record, &Time::ticks(1000)];
    let rows = Solver::with_mind(&ada, &mind, Rng::default())
        .query(&Conditions::parse([condition]).unwrap());
    rows.unwrap().iter().map(ToString::to_string).collect()
}

/// Event number `id` is `P(id % 3)` paying `id % 5` to Ada, two to a tick.
fn live(record: &mut Record, ids: std::ops::RangeInclusive<u64>) {
    for id in ids {
        let event = Event::action(format!("P{}", id % 3), format!("Pay({})", id % 5), "Ada");
        record.remember(event.unwrap(), Time::ticks(id / 2));
    }
}

#[test]
fn short_and_indexed_records_answer_alike() {
    for last in [30, 300] {
        let mut record = Record::default();
        live(&mut record, 1..=last);
        let rows = |condition| rows(&record, condition);
        assert_eq!(
            rows("EventId(*, [s], Pay(0), SELF) != -1"),
            ["[s] = P0", "[s] = P1", "[s] = P2"]
        );
        assert_eq!(rows("EventId(*, P1, Pay(1), *) = [id]")[..2], ["[id] = 1", "[id] = 16"]);
        assert_eq!(rows("EventId(*, P1, Pay([n]), *) = 19"), ["[n] = 4"]);
        assert_eq!(rows("EventId(*, P1, Pay(*), *) > 27"), [""]);
        assert_eq!(rows("EventId(*, P1, Pay(*), *) < 2"), [""]);
        assert!(rows("EventId(*, P1, Pay(*), *) = -1").is_empty());
        assert_eq!(rows("EventId(*, [s], Rob(*), *) = [id]"), ["[id] = -1"]);
        assert_eq!(rows("EventId(*, [s], *, [s]) = -1"), [""]);
        assert_eq!(rows("LastEventId(*, [s], *, *) = [id]"), [format!("[s] = P0, [id] = {last}")]);
        assert_eq!(rows("EventElapsedTime(8) = [t]"), ["[t] = 996"]);
    }
}

#[test]
fn a_capped_record_forgets_the_oldest_and_keeps_counting() {
    let mut record = Record::default();
    record.set_capacity(40.try_into().ok());
    record.remember(Event::action("Bo", "Rob", "Ada").unwrap(), Time::ZERO);
    for id in 2..200 {
        live(&mut record, id..=id);
        assert_eq!(rows(&record, "EventId(*, Bo, Rob, *) != -1").len(), usize::from(id <= 40));
        let oldest = id.saturating_sub(39).max(1);
        assert_eq!(rows(&record, "EventId(*, *, *, *) = [id]")[0], format!("[id] = {oldest}"));
    }
    let before = record.clone();
    let undo = record.remember(Event::action("Bo", "Rob", "Ada").unwrap(), Time::ZERO);
    record.undo(undo);
    assert!(record.iter().eq(before.iter()));
    assert!(rows(&record, "EventId(*, Bo, Rob, *) != -1").is_empty());
}

#[test]
fn a_record_in_pages_behaves_as_a_plain_list_through_clones_and_undoing() {
    for (seed, capacity) in (0..).zip([0, 1, 40, 64, 65, 100, 200]) {
        let mut rng = Rng::resume(seed, 0);
        let mut record = Record::default();
        record.set_capacity(capacity.try_into().ok());
        let kept = if capacity == 0 { u64::MAX } else { capacity as u64 };
        let mut count = 0;
        let mut clones = Vec::new();
        let is_right = |record: &Record, count: u64| {
            let ids = count.saturating_sub(kept) + 1..=count;
            assert!(record.iter().map(|memory| memory.id).eq(ids.clone()), "seed {seed}");
            let paid = ids.filter(|id| id % 15 == 1).map(|id| format!("[id] = {id}"));
            let found = rows(record, "EventId(Action-End, P1, Pay(1), Ada) = [id]");
            let found = found.into_iter().filter(|row| !row.contains("-1"));
            assert_eq!(found.collect::<Vec<_>>(), paid.collect::<Vec<_>>(), "seed {seed}");
        };
        for _ in 0..60 {
            let events = 1 + rng.below(70);
            if rng.below(3) == 0 {
                let event = Event::action("P1", "Pay(1)", "Ada").unwrap();
                let undoings =
                    (0..events).map(|_| record.remember(event.clone(), Time::ticks(count)));
                let undoings: Vec<_> = undoings.collect();
                rows(&record, "EventId(*, *, *, *) != -1");
                undoings.into_iter().rev().for_each(|undoing| record.undo(undoing));
            } else {
                live(&mut record, count + 1..=count + events);
                count += events;
            }
            is_right(&record, count);
            clones.extend((rng.below(8) == 0).then(|| (record.clone(), count)));
        }
        clones.iter().for_each(|(clone, count)| is_right(clone, *count));
    }
}
