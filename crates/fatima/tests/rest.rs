//! Sleeping, undoing and saving change no result, in random lives of a character with every system.

use fatima::knowledge_base::Rng;
use fatima::{Crowd, Loader, Scenario, Snapshot};
use serde_json::{Value, json};

const MINDS: &str = include_str!("../../formats/tests/fixtures/minds-v1.json");

/// The scenario of the fixture, with effects that come at once and later.
fn open(seed: u64) -> Scenario {
    let mut document: Value = serde_json::from_str(MINDS).unwrap();
    document["world"] = json!([
        {"event": "Event(Action-End, Bo, Grab([food]), *)", "effects": [
            {"belief": "Baked([food])", "value": "True", "after": 2.5},
            {"belief": "At(Ada)", "value": "Yard"},
            {"belief": "At(Ada)", "value": "Mill", "after": 6},
        ]},
    ]);
    Loader::new().seed(seed).read([("minds.json", document.to_string())]).unwrap().scenario
}

fn random_request(rng: &mut Rng) -> String {
    let act = |who, action, target| json!({"op": "act", "who": who, "action": action, "target": target, "report": true});
    let tell =
        |belief, value| json!({"op": "tell", "who": "Ada", "belief": belief, "value": value});
    let request = match rng.below(20) {
        0 => act("Bo", "Lurk", "-"),
        1 => act("Bo", "Grab(Pie)", "Ada"),
        2 => act("Ada", "Rest", "-"),
        3 => tell("Baked(Pie)", ["True", "False"][rng.below(2) as usize]),
        4 => tell("At(SELF)", ["Mill", "Yard"][rng.below(2) as usize]),
        5 => json!({"op": "decide", "who": "Ada", "report": true}),
        6 => json!({"op": "cancel", "who": "Ada"}),
        7 => json!({"op": "needs", "who": "Ada", "change": "Add(Energy, -300)"}),
        8 | 9 => json!({"op": "step", "report": true}),
        10 => json!({"op": "tick", "n": 1 + rng.below(9), "report": true}),
        _ => json!({"op": "tick", "n": rng.below(40) as f64 / 64.0, "report": true}),
    };
    request.to_string()
}

fn lives(mut live: impl FnMut(u64, Vec<String>)) {
    for seed in 0..6 {
        let mut rng = Rng::resume(seed, 0);
        live(seed, (0..120).map(|_| random_request(&mut rng)).collect());
    }
}

#[test]
fn a_character_that_sleeps_lives_as_one_that_is_kept_awake() {
    lives(|seed, requests| {
        let mut sleeping = open(seed);
        let mut awake = open(seed);
        for request in requests {
            awake.character_mut("Ada").unwrap().state_mut();
            let reply = sleeping.handle_json(&request);
            assert!(reply.starts_with(r#"{"ok":true"#), "{reply}");
            assert_eq!(reply, awake.handle_json(&request), "seed {seed}: {request}");
            assert_eq!(sleeping.save(), awake.save(), "seed {seed}: {request}");
        }
    });
}

#[test]
fn a_call_that_runs_out_of_work_at_any_point_leaves_no_trace() {
    let mut failures = 0;
    lives(|seed, requests| {
        let mut troubled = open(seed);
        let mut calm = open(seed);
        let mut rng = Rng::resume(seed, 1000);
        for request in requests {
            let expected = calm.handle_json(&request);
            let before = troubled.save();
            troubled.set_work_limit((1 + rng.below(300)).try_into().ok());
            let mut reply = troubled.handle_json(&request);
            troubled.set_work_limit(None);
            if reply.starts_with(r#"{"ok":false"#) {
                failures += 1;
                assert_eq!(troubled.save(), before, "seed {seed}: {request}");
                reply = troubled.handle_json(&request);
            }
            assert_eq!(reply, expected, "seed {seed}: {request}");
        }
        assert_eq!(troubled.save(), calm.save());
    });
    assert!(failures > 50, "{failures}");
}

#[test]
fn a_life_goes_on_the_same_from_a_binary_save() {
    lives(|seed, requests| {
        let mut unbroken = open(seed);
        let mut resumed = open(seed);
        for some in requests.chunks(7) {
            let snapshot = Snapshot::from_bytes(&resumed.save().to_bytes()).unwrap();
            assert_eq!(resumed.load(&snapshot).unwrap(), [""; 0]);
            for request in some {
                assert_eq!(
                    resumed.handle_json(request),
                    unbroken.handle_json(request),
                    "seed {seed}"
                );
            }
            assert_eq!(resumed.save().to_bytes(), unbroken.save().to_bytes(), "seed {seed}");
        }
    });
}

#[test]
fn a_character_and_a_crowd_saved_alone_go_on_the_same() {
    lives(|seed, requests| {
        let mut scenario = open(seed);
        let fresh = scenario.clone();
        requests.iter().for_each(|request| drop(scenario.handle_json(request)));

        let ada = scenario.character("Ada").unwrap();
        let alone: Snapshot = Snapshot::of_character(ada).to_string().parse().unwrap();
        let (copy, notes) = alone.restore_character(fresh.character("Ada").unwrap()).unwrap();
        assert_eq!((Snapshot::of_character(&copy), notes), (alone, Vec::new()));
        assert_eq!(copy.explain(None).unwrap().to_string(), ada.explain(None).unwrap().to_string());

        let mut crowd = Crowd::new(seed);
        for (_, member) in scenario.characters() {
            crowd.push(member.clone());
        }
        let like = |name: &fatima::Name| fresh.character(name).unwrap();
        let (mut restored, _) = Crowd::restore(&crowd.save(), like).unwrap();
        let event = "Event(Action-End, Bo, Lurk, -)".parse().unwrap();
        for _ in 0..10 {
            let tick = fatima::Time::ticks(1);
            assert_eq!(
                format!("{:?}", restored.round(&event, tick)),
                format!("{:?}", crowd.round(&event, tick))
            );
        }
        assert_eq!(restored.save(), crowd.save());
    });
}

#[test]
fn a_save_of_the_wrong_shape_says_how_to_load_it() {
    let scenario = open(0);
    let ada = scenario.character("Ada").unwrap();
    let error = scenario.save().restore_character(ada).unwrap_err().to_string();
    assert!(error.contains("holds 2 characters, not one"), "{error}");
    let error = Crowd::restore(&scenario.save(), |_| ada).unwrap_err().to_string();
    assert!(error.contains("`Scenario::load`"), "{error}");
}

#[test]
fn damaged_bytes_are_refused() {
    let mut scenario = open(0);
    scenario.step(None).unwrap();
    let good = scenario.save().to_bytes();
    for at in 0..good.len() {
        assert!(Snapshot::from_bytes(&good[..at]).is_err(), "cut at {at}");
        let mut bad = good.clone();
        bad[at] ^= 0x55;
        // The last byte of the stream has bits that nothing reads.
        assert!(
            Snapshot::from_bytes(&bad).ok().is_none_or(|read| read == scenario.save()),
            "byte {at}"
        );
    }
    let newer = [&good[..7], &[9], &good[8..]].concat();
    assert!(Snapshot::from_bytes(&newer).unwrap_err().to_string().contains("version 9"));
}
