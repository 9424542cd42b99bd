//! Holding a loaded scenario to what a save of version 1 says in plain words.

use fatima_scenario::Scenario;
use serde_json::{Value, json};

/// The keys of a character that version 2 writes in another form.
const REPACKED: [&str; 4] = ["record", "feelings", "knows", "emotional_memory"];

fn rows(list: &Value, keys: &[&str]) -> Vec<Vec<Value>> {
    let row = |entry: &Value| {
        let cells = keys.iter().map(|key| &entry[key]);
        cells.map(|cell| if *cell == json!([]) { Value::Null } else { cell.clone() }).collect()
    };
    list.as_array().into_iter().flatten().map(row).collect()
}

pub(crate) fn assert_holds_all_of(scenario: &mut Scenario, version_1: &str) {
    let old: Value = serde_json::from_str(version_1).unwrap();
    let new = serde_json::to_value(scenario.save()).unwrap();
    for (key, value) in old.as_object().unwrap() {
        assert!(
            ["fatima_save", "characters"].contains(&key.as_str()) || new[key] == *value,
            "{key}"
        );
    }
    for (at, member) in old["characters"].as_array().unwrap().iter().enumerate() {
        let resaved = &new["characters"][at];
        for (key, value) in member.as_object().unwrap() {
            assert!(REPACKED.contains(&key.as_str()) || resaved[key] == *value, "{key} of {at}");
        }
        assert_eq!(resaved["feelings"]["mood"], member["feelings"]["mood"]);
        assert_eq!(rows(&resaved["knows"], &["name"]), rows(&member["knows"], &["name"]));

        let mut send = |op: &str| -> Value {
            let request = json!({"op": op, "who": member["handle"]});
            serde_json::from_str(&scenario.handle_json(&request.to_string())).unwrap()
        };
        if !member["record"].is_null() {
            let keys = ["id", "event", "emotions"];
            assert_eq!(rows(&send("memories")["memories"], &keys), rows(&member["record"], &keys));
        }
        if !member["feelings"].is_null() {
            let keys = ["cause", "rules", "arithmetic"];
            let felt = rows(&member["feelings"]["emotions"], &keys);
            assert_eq!(rows(&send("explain")["emotions"], &keys), felt);
        }
    }
}
