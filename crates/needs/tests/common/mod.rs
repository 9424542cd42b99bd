#![allow(dead_code)]

use fatima_knowledge_base::Rng;
use fatima_needs::*;

pub(crate) fn name(text: &str) -> Name {
    text.parse().unwrap()
}

pub(crate) fn agent(blueprint: Blueprint) -> Needs {
    Needs::new(&Physiology::new(blueprint).unwrap(), Body::default(), Span::hours(8))
}

pub(crate) fn man() -> Needs {
    agent(Blueprint::human())
}

pub(crate) fn apply(needs: &mut Needs, changes: &[&str]) -> Vec<Crossing> {
    changes.iter().flat_map(|change| needs.apply(&change.parse().unwrap()).unwrap()).collect()
}

pub(crate) fn level(needs: &Needs, level: &str) -> f64 {
    needs.level(&name(level)).unwrap()
}

pub(crate) fn intensity(needs: &Needs, need: &str) -> u8 {
    needs.intensity(&name(need)).unwrap()
}

#[track_caller]
pub(crate) fn assert_near(found: f64, expected: f64, tolerance: f64) {
    assert!((found - expected).abs() <= tolerance, "{found} is not {expected}");
}

/// A person who also needs company.
pub(crate) fn sociable() -> Blueprint {
    let company = Level::new("Company", 0.0, 100.0, 80.0).unwrap();
    let lonely = Motivation::new("Social", Category::Belonging, Zone::new(4, "Very lonely"));
    let lonely = lonely.unwrap().watching("Company").unwrap();
    Blueprint::human()
        .with_level(company.regulated(When::Awake, Law::per_hour(-5.0)))
        .with_motivation(lonely.zone(20.0, 2, "Lonely").zone(50.0, 0, "Content"))
}

pub(crate) fn between(rng: &mut Rng, low: f64, high: f64) -> f64 {
    low + (high - low) * rng.below(1 << 30) as f64 / f64::from(1 << 30)
}

pub(crate) fn any_change(rng: &mut Rng) -> &'static str {
    let changes = [
        "Sleep",
        "Wake",
        "Activity(Idle)",
        "Activity(Light)",
        "Activity(Extreme)",
        "Consume(Stew, 2)",
        "Consume(Water, 7)",
        "Empty(Bladder)",
        "Set(Water, 300)",
        "Add(SleepPressure, -0.3)",
        "Frustrate(Boredom)",
        "Body(Female, 61, 170, 44)",
    ];
    changes[rng.below(changes.len() as u64) as usize]
}
