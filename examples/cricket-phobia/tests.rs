//! The thesis' findings.

use fatima::memory::Setting;
use serde_json::json;

use super::*;

fn study() -> Study {
    Study::read(Study::THESIS).unwrap()
}

fn bob() -> Value {
    serde_json::from_str(BOB).unwrap()
}

fn last(course: &Course) -> f64 {
    course.sessions.last().unwrap().attitude
}

fn gain(course: &Course) -> f64 {
    last(course) - course.untreated.attitude()
}

/// The final attitudes with rewards and without, the first one, and the final one after bites.
fn attitudes(mut study: Study, scenario: &Value, seed: u64) -> [f64; 4] {
    study.treatments.truncate(3);
    let all = Course::all(&study, scenario, seed).unwrap();
    [last(&all[0]), last(&all[1]), all[0].untreated.attitude(), last(&all[2])]
}

/// Whether each attitude is clearly above the next.
fn is_ordered(attitudes: [f64; 4]) -> bool {
    attitudes.is_sorted_by(|better, worse| better - worse > 0.1)
}

fn with_setting(setting: Setting, value: f64) -> Value {
    let mut scenario = bob();
    scenario["characters"][0]["emotional_memory"]["settings"] =
        json!({ setting.to_string(): value });
    scenario
}

#[test]
fn with_every_default_rewards_beat_mere_exposure_and_harm_makes_it_worse_for_any_seed() {
    let scenario = bob();
    let memory = scenario["characters"][0]["emotional_memory"].as_object().unwrap();
    assert_eq!(memory.keys().collect::<Vec<_>>(), ["past"]);
    for seed in 0..20 {
        let attitudes = attitudes(study(), &scenario, seed);
        assert!(is_ordered(attitudes), "seed {seed}: {attitudes:?}");
    }
}

#[test]
fn the_order_survives_moving_any_setting_by_a_fifth() {
    for &setting in Setting::ALL {
        for factor in [0.8, 1.2] {
            let mut value = setting.default_value() * factor;
            if setting.is_whole() {
                // Away from the default, so that a small count moves too.
                value = if factor < 1.0 { value.floor() } else { value.ceil() };
            }
            let value = value.min(*setting.range().end());
            let attitudes = attitudes(study(), &with_setting(setting, value), 0);
            assert!(is_ordered(attitudes), "{setting} = {value}: {attitudes:?}");
        }
    }
}

#[test]
fn the_order_is_lost_without_the_mechanisms_that_it_rests_on() {
    for setting in [Setting::AssociationRate, Setting::SurpriseWeight, Setting::LearningRate] {
        let attitudes = attitudes(study(), &with_setting(setting, 0.0), 0);
        assert!(!is_ordered(attitudes), "{setting} = 0: {attitudes:?}");
    }
}

/// The JSON pointer of every number under `at`, and of every condition that multiplies by one.
fn figures(json: &Value, at: String) -> Vec<String> {
    let keys: Vec<String> = match json.pointer(&at).unwrap() {
        Value::Number(_) => return vec![at],
        Value::String(condition) if condition.contains("Times, ") => return vec![at],
        Value::Object(members) => members.keys().cloned().collect(),
        Value::Array(items) => (0..items.len()).map(|at| at.to_string()).collect(),
        _ => Vec::new(),
    };
    keys.iter().flat_map(|key| figures(json, format!("{at}/{key}"))).collect()
}

fn scaled(figure: &Value, at: &str, factor: f64) -> Value {
    if let Some(condition) = figure.as_str() {
        let (before, rest) = condition.split_once("Times, ").unwrap();
        let (number, after) = rest.split_once(')').unwrap();
        let number = number.parse::<f64>().unwrap() * factor;
        return format!("{before}Times, {number}){after}").into();
    }
    let value = figure.as_f64().unwrap() * factor;
    if at.contains("/attitudes/") {
        value.clamp(-1.0, 1.0).into()
    } else if at.starts_with("/study") || at.ends_with("/times") {
        (value.round() as u64).into()
    } else {
        value.into()
    }
}

#[test]
fn the_order_survives_moving_any_stimulus_by_a_fifth() {
    let study: Value = serde_json::from_str(Study::THESIS).unwrap();
    let both = json!({ "study": study, "scenario": bob() });
    for at in figures(&both, String::new()).iter().filter(|at| *at != "/scenario/fatima") {
        for factor in [0.8, 1.2] {
            let mut moved = both.clone();
            let figure = moved.pointer_mut(at).unwrap();
            *figure = scaled(figure, at, factor);
            let study = Study::read(&moved["study"].to_string()).unwrap();
            let attitudes = attitudes(study, &moved["scenario"], 0);
            assert!(is_ordered(attitudes), "{at} × {factor}: {attitudes:?}");
        }
    }
}

#[test]
fn tapering_rewards_cure_bob_near_session_11_and_lose_their_shine() {
    let rewarded = Course::all(&study(), &bob(), 0).unwrap().swap_remove(0);
    assert!((9..=13).contains(&rewarded.cured().unwrap()), "{:?}", rewarded.cured());
    for reward in ["Lego", "Comic", "Cards", "Sticker", "Candy"] {
        let reward = reward.parse().unwrap();
        let liking = rewarded.patient.attitude_to(&reward);
        assert!(liking < rewarded.untreated.attitude_to(&reward), "{reward} is at {liking}");
    }
}

#[test]
fn unrewarded_gains_peak_with_each_new_exposure_and_need_the_false_belief() {
    let all = Course::all(&study(), &bob(), 0).unwrap();
    let gains: Vec<f64> = all[1].sessions.iter().map(|session| session.gain).collect();
    let peaks: Vec<usize> =
        (0..gains.len()).filter(|&at| at == 0 || gains[at] >= gains[at - 1]).collect();
    assert_eq!(peaks, [0, 6, 11, 16, 20], "{gains:?}");
    assert!(gain(&all[3]) < gain(&all[1]) / 2.0);
}

#[test]
fn a_player_can_cure_him_and_mistype_on_the_way() {
    let mut patient = Patient::new(&study(), &bob(), true, 0).unwrap();
    let script = "9 lego\n1 pony\n\n1 nothing\n".to_owned()
        + &"1 lego, 2 comic\n3 cards\n4 sticker\n5 candy\n".repeat(6);
    let mut out = Vec::new();
    by_hand::play(&study(), &mut patient, script.as_bytes(), &mut out).unwrap();
    let out = String::from_utf8(out).unwrap();
    assert!(out.contains("from 1 to 5") && out.contains("no reinforcement `pony`"), "{out}");
    assert!(out.contains("Relief") && out.contains("cured in"), "{out}");
}
