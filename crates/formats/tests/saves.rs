//! Saving at any step, loading after edits, and reloading rules.

mod stored;

use fatima_formats::Loader;
use fatima_scenario::{Scenario, Snapshot};
use serde_json::{Value, json};

/// Uses every part of the native format, version 1.
const EVERYTHING: &str = include_str!("fixtures/everything-v1.json");

fn open(text: &str) -> Scenario {
    Loader::new().seed(u64::MAX - 5).read([("everything.json", text)]).unwrap().scenario
}

fn script() -> Vec<Value> {
    let mut script = vec![
        json!({"op": "act", "who": "Ada", "action": "Light", "target": "Bo"}),
        json!({"op": "tell", "who": "Ada", "belief": "Likes(Tea)", "value": "-"}),
        json!({"op": "tell", "who": "Ada", "belief": "likes(TEA)", "value": "True"}),
        json!({"op": "tell", "who": "Bo", "belief": "Age(SELF)", "value": 0.1, "certainty": 0.3, "perspective": "7(Ada)"}),
        json!({"op": "join", "who": "Cy"}),
        json!({"op": "join", "who": "Di", "like": "Ada"}),
        json!({"op": "identity", "who": "Bo", "category": "Team", "name": "Owls", "salience": 0.25}),
        json!({"op": "perceive", "event": "Event(Action-Start, Di, Nap, -)"}),
        json!({"op": "leave", "who": "Cy"}),
    ];
    for at in (0..script.len()).rev() {
        script.splice(at..at, [json!({"op": "step"}), json!({"op": "tick", "n": 0.7})]);
    }
    script
}

/// The reply, and all that can be seen of each character after it.
fn send(scenario: &mut Scenario, request: &Value) -> String {
    let mut seen = scenario.handle_json(&request.to_string());
    assert!(seen.starts_with(r#"{"ok":true"#), "{request}: {seen}");
    for who in ["Ada", "Bo", "Cy", "Di"] {
        for op in ["state", "memories", "decide", "explain"] {
            seen += &scenario.handle_json(&json!({"op": op, "who": who}).to_string());
        }
        seen += &scenario.handle_json(&json!({"op": "query", "who": who, "conditions": ["Mood([w]) = [m]", "Likes([x]) = *"]}).to_string());
    }
    seen
}

#[test]
fn saving_at_any_step_changes_no_later_reply() {
    let (script, mut scenario) = (script(), open(EVERYTHING));
    let steps: Vec<_> = script
        .iter()
        .map(|request| (scenario.handle_json(r#"{"op":"save"}"#), send(&mut scenario, request)))
        .collect();
    for (from, (saved, _)) in steps.iter().enumerate() {
        let mut resumed = Loader::new().read([("everything.json", EVERYTHING)]).unwrap().scenario;
        let snapshot = &serde_json::from_str::<Value>(saved).unwrap()["snapshot"];
        let loaded = resumed.handle_json(&json!({"op": "load", "snapshot": snapshot}).to_string());
        assert_eq!(loaded, r#"{"ok":true,"notes":[]}"#);
        for (request, (saved, seen)) in script.iter().zip(&steps).skip(from).take(6) {
            assert_eq!(resumed.handle_json(r#"{"op":"save"}"#), *saved, "from step {from}");
            assert_eq!(send(&mut resumed, request), *seen, "from step {from}");
        }
    }
}

#[test]
fn a_version_1_save_opens_whole() {
    let stored = include_str!("fixtures/save-v1.json");
    let mut scenario = open(EVERYTHING);
    assert_eq!(scenario.load(&stored.parse().unwrap()).unwrap(), [""; 0]);
    stored::assert_holds_all_of(&mut scenario, stored);
    assert_eq!(
        scenario
            .character_mut("Bo")
            .unwrap()
            .ask("ToM(7, ToM(Ada, Age(Ada)))")
            .unwrap()
            .unwrap()
            .to_string(),
        "0.1"
    );
}

#[test]
fn an_edited_scenario_keeps_the_story_and_says_what_no_longer_fits() {
    let mut scenario = open(EVERYTHING);
    for request in [
        json!({"op": "act", "who": "Ada", "action": "Light", "target": "Bo"}),
        json!({"op": "step", "player": "Bo"}),
    ] {
        send(&mut scenario, &request);
    }
    let before = scenario.character("Bo").unwrap().clone();
    let edits = [
        ("Cy", "Ed"),
        ("Coins(Bo) = 3", "Coins(Bo) = 30"),
        ("Peace", "Quiet"),
        ("Asked", "Greeted"),
        ("Offer", "Open"),
        ("Hum", "Sing"),
    ];
    let edited =
        edits.iter().fold(EVERYTHING.to_owned(), |text, (old, new)| text.replace(old, new));
    let notes = scenario.reload(&open(&edited)).unwrap().join("\n");
    for expected in [
        "`Cy` is no longer in",
        "`Ed` is new",
        "no longer has the goal `Peace`",
        "no longer has the step `Offer`",
        "stands at `Asked`, a state",
    ] {
        assert!(notes.contains(expected), "{notes}");
    }
    let bo = scenario.character_mut("Bo").unwrap();
    assert_eq!((bo.mood(), bo.emotions().count()), (before.mood(), before.emotions().count()));
    assert!(bo.mood() != 0.0 && bo.state().record.iter().eq(before.state().record.iter()));
    assert_eq!(bo.ask("Coins(Bo)").unwrap(), Some(30.into()));
    assert_eq!(bo.decide_in("Idle").unwrap()[0].action.head().to_string(), "Sing");
}

#[test]
fn a_bad_save_is_refused_and_changes_nothing() {
    let mut scenario = open(EVERYTHING);
    send(&mut scenario, &json!({"op": "step"}));
    let good = serde_json::to_value(scenario.save()).unwrap();
    for (pointer, value, message) in [
        ("/fatima_save", json!(3), "version 3"),
        ("/characters/1/feelings/mood", json!(11), "in the save of `Bo`: a mood cannot be 11"),
        ("/characters/1/handle", json!("Ada"), "already a character"),
        ("/characters/0/remembers/events/0", json!([]), "characters[0].remembers.events[0]"),
        ("/characters/0/remembers/events/0", json!(9999), "a phrase is missing"),
        ("/characters/0/remembers/times", json!([]), "differ in length"),
        ("/now", json!([1, u32::MAX]), "too many parts"),
        ("", json!("text"), "not a fatima save"),
    ] {
        let mut bad = good.clone();
        *bad.pointer_mut(pointer).unwrap() = value;
        let error =
            Snapshot::from_json(bad).and_then(|bad| scenario.load(&bad)).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
        assert_eq!(serde_json::to_value(scenario.save()).unwrap(), good);
    }
}

#[test]
fn a_character_built_in_code_is_saved_whole() {
    let rules = fatima_rpc::Rules::builder().build();
    let with_guest = || {
        let mut scenario = open(EVERYTHING);
        scenario.join(fatima_rpc::Character::new("Guest", &rules).unwrap()).unwrap();
        scenario
    };
    let mut scenario = with_guest();
    let guest = scenario.character_mut("Guest").unwrap();
    guest.set_goal("Leave", 2.0, 0.5).unwrap();
    guest.tell("Bored(SELF)", true).unwrap();
    scenario.remove("Cy").unwrap();
    let mut resumed = with_guest();
    assert!(resumed.load(&scenario.save()).unwrap().is_empty());
    assert_eq!(resumed.save(), scenario.save());
    assert!(resumed.character("Cy").is_err());
    assert!(
        open(EVERYTHING).load(&scenario.save()).unwrap()[0]
            .contains("`Guest` was built by the game")
    );
}
