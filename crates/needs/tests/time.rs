//! Results do not depend on how time is cut, and no span takes long.

mod common;

use common::*;
use fatima_knowledge_base::Rng;
use fatima_needs::*;
use fatima_wfn::Time;

#[test]
fn any_cut_of_a_life_gives_the_same_bits() {
    for seed in 0..40 {
        let rng = &mut Rng::resume(seed, 0);
        let (mut whole, mut cut) = (agent(sociable()), agent(sociable()));
        for _ in 0..30 {
            let end = whole.now() + Span::from_hours(between(rng, 0.0, 30.0)).unwrap();
            let mut crossings = Vec::new();
            while cut.now() < end {
                let step = Span::from_hours(between(rng, 0.0, 2.0)).unwrap();
                crossings.extend(cut.advance(step.min(end - cut.now())));
                if !cut.is_asleep() {
                    cut.apply(&Change::Activity(cut.activity())).unwrap();
                }
            }
            assert_eq!(whole.advance_to(end), crossings);
            assert!(crossings.is_sorted_by_key(|crossing| crossing.at));
            let change = [any_change(rng)];
            assert_eq!(apply(&mut whole, &change), apply(&mut cut, &change));
            assert_eq!(whole, cut);
        }
    }
}

/// The search for crossings, against small steps of the differential equation.
#[test]
fn crossings_agree_with_a_plain_simulation() {
    let mut crossings = 0;
    for seed in 0..150 {
        let rng = &mut Rng::resume(seed, 0);
        let [start, target, sway] = [(); 3].map(|()| between(rng, 0.0, 1.0));
        let (rate, amplitude) = (between(rng, -0.04, 0.04), between(rng, 0.0, 0.19));
        let (hours, peak) = (between(rng, 3.0, 60.0), between(rng, 0.0, 24.0));
        let mut x = Level::new("X", 0.15, 0.85, start.clamp(0.15, 0.85)).unwrap();
        let mut value = x.start;
        x = x.regulated(When::Always, Law::per_hour(rate));
        let decay = if seed % 3 == 0 { 0.0 } else { 1.0 / hours };
        if decay > 0.0 {
            x = x.regulated(When::Always, Law::Approach { target, hours });
        }
        let need = Motivation::new("Need", Category::Safety, Zone::new(0, "A")).unwrap();
        let mut need =
            need.watching("X").unwrap().zone(0.25, 1, "B").zone(0.5, 2, "C").zone(0.75, 3, "D");
        need.rhythm = Some(Rhythm::new(amplitude, peak));
        need.set_points[1].sway = sway;
        let mut needs = agent(Blueprint::default().with_level(x).with_motivation(need));
        for minute in 1..4 * 1440 {
            crossings += needs.advance(Span::minutes(1)).len();
            value = (value + (rate + decay * (target - value)) / 60.0).clamp(0.15, 0.85);
            let exact = level(&needs, "X");
            assert_near(exact, value, 2e-3);
            let hour = 8.0 + f64::from(minute) / 60.0;
            let wave = amplitude * (std::f64::consts::TAU * (hour - peak) / 24.0).cos();
            let points = [0.25 - wave, 0.5 - sway * wave, 0.75 - wave];
            let zone = points.iter().filter(|point| exact >= **point).count();
            assert_eq!(usize::from(intensity(&needs, "Need")), zone, "seed {seed} at {minute}");
        }
    }
    assert!(crossings > 500);
}

#[test]
fn the_next_crossing_is_foretold_to_the_millisecond() {
    let (mut needs, mut count) = (man(), 0);
    while let Some(wait) = needs.until_next_crossing().filter(|_| needs.now() < Span::days(5)) {
        let last = Span::from_seconds(0.001).unwrap();
        assert_eq!(needs.advance(wait - last), []);
        count += needs.advance(last).len();
    }
    assert!(count >= 24);
    needs.advance(Span::days(100));
    assert_eq!(needs.until_next_crossing(), None);
}

fn teatime(at: f64) -> Needs {
    let need = Motivation::new("Tea", Category::Belonging, Zone::new(0, "Calm")).unwrap();
    let mut need = need.zone(at, 3, "Gasping");
    need.rhythm = Some(Rhythm::new(1.0, 16.0));
    agent(Blueprint::default().with_motivation(need))
}

#[test]
fn a_motivation_can_be_only_circadian() {
    let crossings = teatime(0.5).advance(Span::days(1));
    assert_eq!(crossings.iter().map(|it| it.to).collect::<Vec<_>>(), [3, 0]);
    assert_near(crossings[0].at.as_hours(), 12.0 - 8.0, 1e-6);
    assert_near(crossings[1].at.as_hours(), 20.0 - 8.0, 1e-6);
}

#[test]
fn any_span_takes_bounded_work() {
    let mut needs = man();
    needs.advance(Span::hours(10u64.pow(15)));
    assert!(needs.report().needs.iter().all(|need| need.intensity == 5));
    apply(&mut needs, &["Set(Energy, 1648.75)"]);
    let later = needs.now();
    assert_near((needs.advance(Span::hours(3))[1].at - later).as_hours(), 2.4, 1e-6);

    // Rhythms that are crossed, touched at the top and touched at the bottom, every day.
    for at in [0.5, 1.0, -1.0] {
        let (mut whole, mut cut) = (teatime(at), teatime(at));
        let (far, rest) = (Span::days(10u64.pow(14)), Span::hours(8));
        let mut last = intensity(&whole, "Tea");
        let crossings = whole.advance(far + rest);
        assert!(crossings.len() <= Needs::MAX_CROSSINGS + 1);
        for crossing in crossings {
            assert_eq!(crossing.from, std::mem::replace(&mut last, crossing.to));
        }
        assert_eq!([last, intensity(&whole, "Tea")], [3, 3]);
        cut.advance(far);
        cut.advance(rest);
        assert_eq!(whole, cut);
        whole.advance(Span::MAX);
        assert_eq!((whole.advance(Span::MAX), whole.now()), (vec![], Span::MAX));
    }
}

#[test]
fn a_chain_of_flows_conserves_what_it_moves() {
    let flow = |to, per_hour| Law::Flow { to: name(to), per_hour, measure: Measure::One };
    let tank = |name, start| Level::new(name, 0.0, 1000.0, start).unwrap();
    let mut needs = agent(
        Blueprint::default()
            .with_level(tank("C", 0.0))
            .with_level(tank("B", 10.0).regulated(When::Always, flow("C", 20.0)))
            .with_level(tank("A", 90.0).regulated(When::Always, flow("B", 10.0))),
    );
    for (hours, c) in [(1, 20.0), (5, 60.0), (500, 100.0)] {
        needs.advance_to(Span::hours(hours));
        assert_near(level(&needs, "C"), c, 1e-4);
        assert_near(needs.levels().map(|level| level.1).sum(), 100.0, 1e-4);
    }
}

#[test]
fn spans_convert_to_and_from_ticks() {
    let tick = Span::minutes(10);
    assert_eq!(tick.times(Time::from_f64(1.5).unwrap()), Span::minutes(15));
    assert_eq!(Span::minutes(15).in_ticks(tick), Time::from_f64(1.5));
    let odd = Span::from_seconds(1234.567).unwrap();
    assert!(tick.times(odd.in_ticks(tick).unwrap()) >= odd);
    assert_eq!((odd.in_ticks(Span::ZERO), Span::MAX.in_ticks(tick)), (None, None));
    assert_eq!(Span::MAX.times(Time::ticks(u64::MAX)), Span::MAX);
    assert_eq!([-1.0, f64::NAN, f64::INFINITY, 1e30].map(Span::from_hours), [None; 4]);
    assert_eq!((Span::days(3) + Span::minutes(144)).to_string(), "3d 02:24");
}
