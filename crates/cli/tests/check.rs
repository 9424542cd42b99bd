//! `fatima check`, as a writer and a build server use it.

#[expect(dead_code, reason = "each test file uses a part of it")]
mod common;

use common::{OVERDUE, Sandbox};
use serde_json::{Value, json};

/// The loader's warning stands between two of the checks'.
const DOUBTFUL: &str = r#"{ "fatima": 1,
"characters": [{ "name": "Ann", "beliefs": ["Has(Key) = True"] }],
"rules": [{ "name": "all", "decisions": [{ "action": "Open", "conditions": [
  "Has(Kay) = True",
  "[n] > 1",
  "GoalLikelihood(Escape) > 0"
] }] }] }"#;

fn holding(text: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("story.json", text);
    sandbox
}

fn diagnostics(printed: &str) -> Vec<Value> {
    serde_json::from_str::<Value>(printed).unwrap()["diagnostics"].as_array().unwrap().clone()
}

#[test]
fn warnings_fail_only_when_strict_and_notes_never() {
    let sandbox = holding(DOUBTFUL);
    let printed = sandbox.run(&["check", "story.json"], "").succeeds();
    assert!(printed.starts_with("warning[unwritten-belief]"), "{printed}");
    assert!(printed.contains("story.json:4:3") && printed.contains("did you mean `Has(Key)`?"));
    assert!(printed.ends_with("\n0 errors, 3 warnings, 0 notes\n"), "{printed}");
    assert_eq!(sandbox.run(&["check", "story.json", "--strict"], "").fails(1), printed);
    let clean = sandbox.run(&["check", OVERDUE, "--strict"], "").succeeds();
    assert!(clean.ends_with("0 errors, 0 warnings, 1 note\n"), "{clean}");
}

#[test]
fn json_lists_every_finding_in_file_order() {
    let found =
        diagnostics(&holding(DOUBTFUL).run(&["check", "story.json", "--json"], "").succeeds());
    let codes: Vec<&Value> = found.iter().map(|found| &found["code"]).collect();
    assert_eq!(codes, ["unwritten-belief", "unbound-variable", "unknown-goal"]);
    let last = json!({
        "severity": "warning",
        "code": "unknown-goal",
        "message": "no character has the goal `Escape`",
        "file": "story.json",
        "line": 6,
        "column": 3,
        "hint": "add it to a character's `goals`",
    });
    assert_eq!(found[2], last);
}

#[test]
fn files_that_do_not_load_are_reported_the_same_way() {
    let sandbox = holding("{ \"fatima\": 1,\n  oops");
    let printed = sandbox.run(&["check", "story.json"], "").fails(1);
    assert!(printed.starts_with("error[bad-json]"), "{printed}");
    assert!(printed.ends_with("1 error, 0 warnings, 0 notes\n"), "{printed}");
    let broken = diagnostics(&sandbox.run(&["check", "story.json", "--json"], "").fails(1));
    assert_eq!((&broken[0]["code"], &broken[0]["line"]), (&json!("bad-json"), &json!(2)));
    let missing = diagnostics(&sandbox.run(&["check", "none.json", "--json"], "").fails(1));
    assert_eq!((&missing[0]["code"], &missing[0]["line"]), (&json!("unreadable"), &Value::Null));
}

#[test]
fn a_repeated_loader_warning_is_printed_once_and_listed_in_full() {
    let rule = json!({ "action": "Wave", "target": "[t]" });
    let story = json!({
        "fatima": 1,
        "characters": [{ "name": "Ann" }],
        "rules": [{ "name": "all", "decisions": [rule, rule, rule] }],
    });
    let sandbox = holding(&story.to_string());
    let printed = sandbox.run(&["check", "story.json"], "").succeeds();
    assert_eq!(printed.matches("warning[unbound-variable]").count(), 1);
    assert!(printed.contains("(3 times)") && printed.contains("3 warnings"), "{printed}");
    let listed = diagnostics(&sandbox.run(&["check", "story.json", "--json"], "").succeeds());
    assert_eq!(listed.len(), 3);
}
