use fatima::needs::Span;
use fatima::needs::goals::Verdict;

use crate::life::{Entry, Life};
use crate::world::Kind;
use crate::{Options, chart, run, view};

/// The need and the goal of a plan that was adopted.
fn adopted(entry: &Entry) -> Option<String> {
    let Entry::Thought(note) = entry else { return None };
    (note.verdict == Verdict::Adopted).then(|| format!("{} {}", note.need, note.goal))
}

#[test]
fn it_wanders_from_boredom_finds_water_and_returns_to_it_thirsty() {
    let mut found_by_wandering = 0;
    for seed in 0..20 {
        let mut life = Life::new(seed, 1.0).unwrap();
        let mut found = Vec::new();
        let well = loop {
            let (read, serving) = (life.diary.len(), life.agenda.plans().next().cloned());
            life.cycle().unwrap();
            assert!(life.needs.now() < Span::days(1), "seed {seed} did not drink");
            let serving = serving.map_or_else(String::new, |plan| plan.need().to_string());
            let mut drunk = None;
            for (_, entry) in &life.diary[read..] {
                match entry {
                    Entry::Found(Kind::Well, id) => found.push((*id, serving.clone())),
                    Entry::Took(Kind::Well, id) => drunk = Some(*id),
                    _ => {}
                }
            }
            if let Some(well) = drunk {
                assert_eq!(serving, "Thirst", "seed {seed}");
                break well;
            }
        };
        let first = life.diary.iter().find_map(|(_, entry)| adopted(entry));
        assert_eq!(first.as_deref(), Some("Boredom Wander"), "seed {seed}");
        // Hunger or thirst may send it searching before its strolls have led it to a well.
        let when = |wanted| life.diary.iter().find(|it| it.1 == wanted).unwrap().0;
        let wait = when(Entry::Took(Kind::Well, well)) - when(Entry::Found(Kind::Well, well));
        let wandering = found.contains(&(well, "Boredom".to_owned()));
        found_by_wandering += usize::from(wandering && wait > Span::hours(1));
    }
    assert!(found_by_wandering >= 15, "{found_by_wandering}");
}

#[test]
fn with_enough_supplies_it_lives_thirty_days() {
    for seed in 0..5 {
        let mut life = Life::new(seed, 1.0).unwrap();
        let samples = chart::record(&mut life, 30).unwrap();
        assert_eq!(life.collapse(), None, "seed {seed} at {}", life.needs.now());
        let asleep = samples.iter().filter(|sample| sample.asleep).count() as f64;
        assert!((7.0..9.0).contains(&(24.0 * asleep / samples.len() as f64)), "seed {seed}");
    }
}

#[test]
fn with_no_food_it_rests_and_then_collapses() {
    let mut life = Life::new(1, 0.0).unwrap();
    chart::record(&mut life, 30).unwrap();
    assert_eq!(life.collapse(), Some("hunger"));
    assert!(life.diary.iter().any(|it| adopted(&it.1).as_deref() == Some("Hunger Rest")));
}

#[test]
fn the_view_shows_only_what_has_been_seen() {
    let mut life = Life::new(1, 1.0).unwrap();
    let map = |life: &Life| -> String {
        let rows = view::frame(life, "").into_iter().skip(1).take(16);
        rows.flat_map(|row| row.into_iter().take(40).map(|cell| cell.1)).collect()
    };
    life.cycle().unwrap();
    assert_eq!(map(&life).chars().filter(|c| *c != ' ').count(), 41);
    assert!(!map(&life).contains('W'));
    chart::record(&mut life, 1).unwrap();
    assert!(map(&life).contains('W'));
}

#[test]
fn a_seed_always_gives_the_same_chart() {
    let folder = tempfile::tempdir().unwrap();
    let chart = |seed| {
        let path = folder.path().join("chart.svg");
        run(&Options { seed, supplies: 100, speed: 1, chart: Some(path.clone()), days: 2 })
            .unwrap();
        std::fs::read_to_string(path).unwrap()
    };
    let first = chart(3);
    assert!(first.starts_with("<svg") && first.contains("Sleep pressure"));
    assert!(first == chart(3) && first != chart(4));
}
