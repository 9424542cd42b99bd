//! The limit on the work of one call, where a call is made of several.

use std::num::NonZeroU64;

use fatima::{Loader, Scenario};
use serde_json::{Value, json};

fn crowd(size: usize) -> Scenario {
    let person =
        |n| json!({ "name": format!("P{n}"), "rules": ["shy"], "beliefs": ["Is(Shy) = Yes"] });
    let noticing = json!({ "event": "Event(*, *, *, *)", "conditions": ["Is([how]) = Yes"], "variables": [{ "desirability": -1 }] });
    let document = json!({
        "fatima": 1,
        "name": "Crowd",
        "characters": (0..size).map(person).collect::<Value>(),
        "rules": [{ "name": "shy", "appraisal": [noticing] }],
    });
    Loader::new().read([("crowd", document.to_string())]).unwrap().scenario
}

#[test]
fn the_entrances_of_a_reload_count_together() {
    let mut scene = crowd(1);
    scene.start().unwrap();
    scene.set_work_limit(NonZeroU64::new(2000));
    let before = scene.save();
    let refusal = scene.reload(&crowd(60)).unwrap_err().to_string();
    assert!(refusal.contains("entrances take more than 2000 steps"), "{refusal}");
    assert_eq!(scene.save(), before);
    scene.reload(&crowd(3)).unwrap();
}

#[test]
fn a_small_save_cannot_stand_for_more_text_than_its_host_allows() {
    let mut scene = crowd(2);
    (0..200).for_each(|_| scene.act("P0", "Wave", "P1").unwrap());
    let saved = scene.save();
    scene.set_unpacking_limit(1000);
    let refusal = scene.load(&saved).unwrap_err().to_string();
    assert!(refusal.contains("more text than is allowed"), "{refusal}");
    scene.set_unpacking_limit(100_000);
    scene.load(&saved).unwrap();
}
