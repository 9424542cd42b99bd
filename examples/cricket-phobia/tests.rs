//! The thesis' findings.

use fatima::memory::Setting;
use serde_json::Value;

use super::*;

fn courses() -> Vec<Course> {
    Course::all(&Study::read(Study::BOB).unwrap(), 0).unwrap()
}

fn last(course: &Course) -> f64 {
    course.sessions.last().unwrap().attitude
}

fn assert_ordered(json: &Value, seed: u64, what: &str) {
    let mut study = Study::read(&json.to_string()).unwrap();
    study.treatments.truncate(3);
    let all = Course::all(&study, seed).unwrap();
    let order = [last(&all[0]), last(&all[1]), all[0].initial, last(&all[2])];
    assert!(order.is_sorted_by(|a, b| a > b), "{what}: {order:?}");
}

#[test]
fn rewards_beat_mere_exposure_and_harm_makes_it_worse_for_any_seed() {
    let json = serde_json::from_str(Study::BOB).unwrap();
    (0..20).for_each(|seed| assert_ordered(&json, seed, &format!("seed {seed}")));
}

/// The JSON pointer of every number under `at`.
fn numbers(json: &Value, at: String) -> Vec<String> {
    let keys: Vec<String> = match json.pointer(&at).unwrap() {
        Value::Number(_) => return vec![at],
        Value::Object(members) => members.keys().cloned().collect(),
        Value::Array(items) => (0..items.len()).map(|at| at.to_string()).collect(),
        _ => Vec::new(),
    };
    keys.iter().flat_map(|key| numbers(json, format!("{at}/{key}"))).collect()
}

#[test]
fn the_order_survives_moving_any_constant_by_a_fifth() {
    let mut json: Value = serde_json::from_str(Study::BOB).unwrap();
    for setting in Setting::ALL {
        let settings = json["settings"].as_object_mut().unwrap();
        settings.entry(setting.to_string()).or_insert(setting.default_value().into());
    }
    let constants = numbers(&json, String::new());
    assert!(constants.len() > 60);
    for at in constants.iter().filter(|at| *at != "/version") {
        for factor in [0.8, 1.2] {
            let mut moved = json.clone();
            let value = moved.pointer(at).unwrap().as_f64().unwrap() * factor;
            let key = at.rsplit('/').next().unwrap();
            *moved.pointer_mut(at).unwrap() = match key.parse::<Setting>() {
                Ok(setting) if setting.is_whole() => value.round().into(),
                Ok(setting) => value.min(*setting.range().end()).into(),
                _ if ["trials", "sessions", "times"].contains(&key) => {
                    (value.round() as u64).into()
                }
                _ if key == "distress" => value.into(),
                _ => value.clamp(-1.0, 1.0).into(),
            };
            assert_ordered(&moved, 0, &format!("{at} × {factor}"));
        }
    }
}

#[test]
fn tapering_rewards_cure_bob_near_session_11_and_lose_their_shine() {
    let (study, rewarded) = (Study::read(Study::BOB).unwrap(), courses().swap_remove(0));
    assert!((9..=13).contains(&rewarded.cured().unwrap()), "{:?}", rewarded.cured());
    for reward in ["Lego", "Comic", "Cards", "Sticker", "Candy"] {
        let liking = rewarded.patient.emotions.attitudes().get(&reward.parse().unwrap());
        assert!(liking < study.attitudes[reward], "{reward} is at {liking}");
    }
}

#[test]
fn unrewarded_gains_peak_with_each_new_exposure_and_need_the_false_belief() {
    let all = courses();
    let after = all[1].sessions.iter().map(|session| session.attitude);
    let attitudes: Vec<f64> = [all[1].initial].into_iter().chain(after).collect();
    let gains: Vec<f64> = attitudes.windows(2).map(|pair| pair[1] - pair[0]).collect();
    let peaks: Vec<usize> =
        (0..gains.len()).filter(|&at| at == 0 || gains[at] >= gains[at - 1]).collect();
    assert_eq!(peaks, [0, 6, 11, 16, 20], "{gains:?}");
    assert!(last(&all[3]) - all[3].initial < (last(&all[1]) - all[1].initial) / 2.0);
}

#[test]
fn a_player_can_cure_him_and_mistype_on_the_way() {
    let study = Study::read(Study::BOB).unwrap();
    let mut bob = Patient::new(&study, true, 0).unwrap();
    let script = "9 lego\n1 pony\n\n".to_owned()
        + &"1 lego, 2 comic\n3 cards\n4 sticker\n5 candy\n".repeat(6);
    let mut out = Vec::new();
    by_hand::play(&study, &mut bob, script.as_bytes(), &mut out).unwrap();
    let out = String::from_utf8(out).unwrap();
    assert!(out.contains("from 1 to 5") && out.contains("no reinforcement `pony`"), "{out}");
    assert!(out.contains("Relief") && out.contains("cured in"), "{out}");
}
