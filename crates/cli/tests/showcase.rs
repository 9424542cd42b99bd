//! The tavern, in which each of the five systems changes an outcome.

#[expect(dead_code, reason = "each test file uses a part of it")]
mod common;

use common::Sandbox;
use serde_json::{Value, json};

const STORIES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/tavern.stories");

#[test]
fn the_script_is_what_plays_by_default() {
    let shown = Sandbox::new().run(&["play"], "1\n1\n1\nquit\n").succeeds();
    assert!(shown.contains("The Wet Dog") && shown.contains("Rain follows you in"), "{shown}");
}

#[test]
fn each_example_script_is_clean_and_passes_its_stories() {
    let sandbox = Sandbox::new();
    for name in ["scripts/tavern", "scripts/overdue", "scripts/orchard", "village/village"] {
        let path = format!("{}/../../examples/{name}.fatima", env!("CARGO_MANIFEST_DIR"));
        sandbox.run(&["check", &path, "--strict"], "").succeeds();
        sandbox.run(&["fmt", &path, "--check"], "").succeeds();
        let report = sandbox.run(&["test", &path], "").succeeds();
        assert!(report.ends_with(" passed, 0 failed\n"), "{report}");
    }
}

#[test]
fn the_json_is_built_in_and_its_stories_pass() {
    let sandbox = Sandbox::new();
    sandbox.run(&["new", "--showcase", "inn.json"], "").succeeds();
    sandbox.run(&["check", "inn.json", "--strict"], "").succeeds();
    let report = sandbox.run(&["test", "inn.json", "--story", STORIES], "").succeeds();
    assert!(report.ends_with("8 passed, 0 failed\n"), "{report}");
}

#[test]
fn without_any_one_system_somebody_acts_differently() {
    let sandbox = Sandbox::new();
    sandbox.run(&["new", "--showcase", "inn.json"], "").succeeds();
    for (part, emptied, story) in [
        ("/characters/0/needs", Value::Null, "needs-hungry"),
        ("/characters/0/emotional_memory", Value::Null, "memory"),
        ("/rules/0/hap/demons", json!([]), "hap"),
        ("/rules/0/em", Value::Null, "em"),
        ("/rules/0/mood_machine", Value::Null, "mood-machine-shaken"),
    ] {
        let mut inn: Value = serde_json::from_str(&sandbox.read("inn.json")).unwrap();
        *inn.pointer_mut(part).unwrap() = emptied;
        sandbox.write("less.json", &inn.to_string());
        // Only what can be seen counts, not what she feels or believes.
        let script = std::fs::read_to_string(format!("{STORIES}/{story}.story")).unwrap();
        let seen =
            script.lines().filter(|line| !line.contains(" feel") && !line.contains(" believes "));
        sandbox.write("seen.story", &seen.collect::<Vec<_>>().join("\n"));
        sandbox.run(&["test", "inn.json", "--story", "seen.story"], "").succeeds();
        let report = sandbox.run(&["test", "less.json", "--story", "seen.story"], "").fails(1);
        assert!(report.contains("0 passed, 1 failed"), "{part}: {report}");
    }
}

const VILLAGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/village/village.fatima");

#[test]
fn a_player_is_shown_only_its_own_place() {
    let idle = "5\nquit\n";
    let near = Sandbox::new().run(&["play", VILLAGE], idle).succeeds();
    assert!(near.contains("Bram starts Work") && !near.contains("Ann starts Work"), "{near}");
    assert!(near.contains("[Square, day 1, 07:30]"), "{near}");
    let all = Sandbox::new().run(&["play", VILLAGE, "--everywhere"], idle).succeeds();
    assert!(all.contains("Ann starts Work"), "{all}");
}

#[test]
fn a_simulation_gives_text_or_rows_and_a_page() {
    let sandbox = Sandbox::new();
    let text =
        sandbox.run(&["simulate", VILLAGE, "--days", "2", "--html", "days.html"], "").succeeds();
    let rows = sandbox.run(&["simulate", VILLAGE, "--days", "2", "--json"], "").succeeds();
    let rows: Vec<serde_json::Value> = serde_json::from_str(&rows).unwrap();
    let page = sandbox.read("days.html");
    assert!(rows.len() > 4);
    for words in rows.iter().map(|row| row["text"].as_str().unwrap()) {
        assert!(text.contains(words) && page.contains(words), "{words}");
    }
}
