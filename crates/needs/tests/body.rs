//! The human preset, against the published figures.

mod common;

use common::*;
use fatima_needs::*;

#[test]
fn energy_and_water_follow_mifflin_and_watson() {
    let man = Body::new(Sex::Male, 70.0, 175.0, 30.0).unwrap();
    let woman = Body::new(Sex::Female, 60.0, 165.0, 30.0).unwrap();
    assert_eq!((man.resting_energy(), woman.resting_energy()), (1648.75, 1320.25));
    assert_near(man.water_litres(), 41.92, 0.005);
    assert_near(woman.water_litres(), 30.34, 0.005);
}

#[test]
fn hunger_rises_at_the_same_moments_whatever_the_tick() {
    for seconds in [1.0 / 3.0, 60.0, 421.7, 3600.0, 86_400.0] {
        let (mut needs, mut reached) = (man(), Vec::new());
        while needs.now() < Span::hours(17) {
            reached.extend(needs.advance(Span::from_seconds(seconds).unwrap()));
        }
        reached.retain(|crossing| crossing.need == name("Hunger") && crossing.to >= 2);
        assert_eq!(reached.len(), 4);
        for ((crossing, hours), to) in reached.iter().zip([2.4, 7.2, 12.0, 16.8]).zip(2..) {
            assert_eq!((crossing.from, crossing.to), (to - 1, to));
            assert_near(crossing.at.as_hours(), hours, 1e-6);
        }
    }
}

#[test]
fn the_hunger_table_includes_its_lower_bounds() {
    let rows = [
        (1.0, 0, "Full"),
        (0.9, 1, "Normal"),
        (0.7, 2, "Slightly hungry"),
        (0.5, 3, "Moderately hungry"),
        (0.3, 4, "Very hungry"),
        (0.0, 5, "Extremely hungry"),
    ];
    let mut needs = man();
    for (share, expected, feeling) in rows {
        needs.apply(&Change::Set(name("Energy"), share * 1648.75)).unwrap();
        assert_eq!(intensity(&needs, "Hunger"), expected);
        assert_eq!(needs.feeling(&name("Hunger")), Some(feeling));
        apply(&mut needs, &["Add(Energy, -0.001)"]);
        assert_eq!(intensity(&needs, "Hunger"), 5.min(expected + 1));
    }
}

#[test]
fn thirst_bladder_and_boredom_follow_their_tables() {
    let mut needs = man();
    let full = level(&needs, "Water");
    let rows = [(350.0, 150.0), (700.0, 250.0), (1400.0, 300.0), (2100.0, 400.0), (2800.0, 500.0)];
    for (expected, (lost, held)) in (1..).zip(rows) {
        for (short, expected) in [(0.01, expected - 1), (0.0, expected)] {
            needs.apply(&Change::Set(name("Water"), full - lost + short)).unwrap();
            needs.apply(&Change::Set(name("Bladder"), held - short)).unwrap();
            assert_eq!([intensity(&needs, "Thirst"), intensity(&needs, "Bladder")], [expected; 2]);
        }
        needs.advance(Span::minutes(30));
        assert_eq!(intensity(&needs, "Boredom"), expected);
    }
    apply(&mut needs, &["Activity(Light)"]);
    needs.advance(Span::hours(2));
    assert_eq!(intensity(&needs, "Boredom"), 0);
}

#[test]
fn activity_costs_its_mets_above_rest() {
    for (&activity, met) in Activity::ALL.iter().zip([1.0, 1.5, 3.3, 7.0, 10.0]) {
        let mut needs = man();
        needs.apply(&Change::Activity(activity)).unwrap();
        needs.advance(Span::hours(1));
        assert_near(1648.75 - level(&needs, "Energy"), 1648.75 / 24.0 + (met - 1.0) * 70.0, 1e-9);
        assert_eq!(Activity::from_state(activity.state()), Some(activity));
    }
    assert_eq!((Activity::Idle.state(), Activity::Extreme.state()), (0.0, 1.0));
    assert_eq!(Activity::from_state(f64::NAN), None);
}

#[test]
fn sleep_pressure_follows_the_two_process_model() {
    let mut needs = man();
    apply(&mut needs, &["Set(SleepPressure, 0.17)"]);
    needs.advance(Span::hours(16));
    assert_near(level(&needs, "SleepPressure"), 0.6554, 5e-5);
    apply(&mut needs, &["Sleep"]);
    needs.advance(Span::hours(8));
    assert_near(level(&needs, "SleepPressure"), 0.0976, 5e-5);
}

#[test]
fn sleep_settles_at_ten_to_six_from_any_start() {
    let human = Physiology::new(Blueprint::human()).unwrap();
    for hour in [0, 5, 8, 13, 21] {
        let mut needs = Needs::new(&human, Body::default(), Span::hours(hour));
        let (mut bedtime, mut rising) = (0.0, 0.0);
        while needs.now() < Span::days(30) {
            needs.advance(needs.until_next_crossing().unwrap());
            match (needs.is_asleep(), intensity(&needs, "Sleep")) {
                (false, 2..) => {
                    (bedtime, _) = (needs.time_of_day().as_hours(), apply(&mut needs, &["Sleep"]))
                }
                (true, 0) => {
                    (rising, _) = (needs.time_of_day().as_hours(), apply(&mut needs, &["Wake"]))
                }
                _ => {}
            }
        }
        assert_near(bedtime, 22.0 + 4.0 / 60.0, 5.0 / 60.0);
        assert_near(rising, 6.0, 5.0 / 60.0);
    }
}

#[test]
fn sleep_reaches_five_only_near_full_pressure() {
    let mut needs = man();
    let crossings = needs.advance(Span::days(4));
    let worst = crossings.iter().find(|it| it.need == name("Sleep") && it.to == 5).unwrap();
    let mut again = man();
    again.advance_to(worst.at);
    assert_near(level(&again, "SleepPressure"), 0.95, 1e-6);
}

#[test]
fn water_is_conserved() {
    let mut needs = man();
    let held = |needs: &Needs| level(needs, "Water") + level(needs, "Bladder");
    let (start, mut voided) = (held(&needs), 0.0);
    for _ in 0..6 {
        needs.advance(Span::hours(4));
        voided += level(&needs, "Bladder");
        apply(&mut needs, &["Empty(Bladder)"]);
    }
    assert_near(voided, 1500.0, 1e-6);
    assert_near(start - held(&needs), 2500.0, 1e-6);

    // What the body cannot hold goes to the bladder.
    apply(&mut needs, &["Consume(Water, 14)", "Consume(Apple)"]);
    assert_near(held(&needs), start - 2500.0 + 3500.0 + 155.0, 1e-6);
    assert!(level(&needs, "Bladder") > 300.0);

    // A body with no water left sends none on.
    apply(&mut needs, &["Empty(Bladder)", "Set(Water, 100)"]);
    needs.advance(Span::hours(10));
    assert_near(level(&needs, "Bladder"), 60.0, 1e-3);
}

#[test]
fn a_new_body_keeps_each_level_s_share() {
    let mut needs = man();
    needs.advance(Span::hours(6));
    assert_eq!(apply(&mut needs, &["Body(Female, 60, 165, 30)"]), []);
    assert_near(level(&needs, "Energy"), 0.75 * 1320.25, 1e-9);
    needs.advance(Span::hours(6));
    assert_near(level(&needs, "Energy"), 0.5 * 1320.25, 1e-9);
}
