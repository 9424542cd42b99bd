//! The simulator.

use serde_json::{Value, json};

use super::Author;

fn started(language: Option<&str>) -> Author {
    let author = Author::of_quarrel();
    let set_up = json!({ "player": "You", "seed": 0, "language": language });
    author.ask(json!({ "op": "start", "set_up": set_up })).unwrap();
    author
}

/// Takes a step, and gives all that has been said.
fn step(author: &Author, step: Value) -> Vec<String> {
    let play = author.ask(json!({ "op": "play", "step": step, "known": 0 })).unwrap();
    let frames = play["frames"].as_array().unwrap().iter();
    let entries = frames.flat_map(|frame| frame["entries"].as_array().unwrap());
    entries.filter_map(|entry| Some(entry["utterance"].as_str()?.to_owned())).collect()
}

fn inspect(author: &Author, frame: usize, question: Value) -> Value {
    let request = json!({ "op": "inspect", "frame": frame, "who": "Ann", "question": question });
    author.ask(request).unwrap()
}

#[test]
fn stepping_back_allows_another_choice() {
    let author = started(None);
    assert_eq!(step(&author, json!({ "choose": 1 })), ["Oh, you.", "Go away."]);
    assert!(step(&author, json!({ "back": null })).is_empty());
    assert_eq!(step(&author, json!({ "choose": 0 })), ["Hello.", "Welcome."]);
}

#[test]
fn edits_apply_to_the_running_story_unless_they_have_errors() {
    let author = started(None);
    author.edit(|it| it["dialogue"][3]["text"] = "Out!".into());
    assert_eq!(step(&author, json!({ "choose": 1 })), ["Oh, you.", "Out!"]);
    author.edit(|it| it["dialogue"][3]["to"] = "(".into());
    step(&author, json!({ "back": null }));
    assert_eq!(step(&author, json!({ "choose": 1 })), ["Oh, you.", "Out!"]);
}

#[test]
fn a_story_that_has_ended_goes_on_when_a_line_is_added() {
    let author = started(None);
    step(&author, json!({ "choose": 0 }));
    let line = json!({ "from": "End", "to": "Gone", "text": "Bye." });
    author.edit(|it| it["dialogue"].as_array_mut().unwrap().push(line));
    assert_eq!(step(&author, json!({ "choose": 0 })), ["Hello.", "Welcome.", "Bye."]);
}

#[test]
fn why_not_is_about_the_turn_that_was_taken() {
    let author = started(None);
    step(&author, json!({ "choose": 0 }));
    // Frame 4 is the silent round that ends the story.
    let reason =
        || inspect(&author, 4, json!({ "about": "why_not", "place": "/dialogue/3" }))[0].take();
    assert_eq!(reason()["place"], "/rules/0/decisions/1/conditions/3");
    author.edit(|it| it["rules"][0]["decisions"][1]["conditions"][3] = "Mood(SELF) < 1".into());
    assert_eq!(reason()["obstacle"], false);
}

#[test]
fn a_query_changes_nothing() {
    let author = started(None);
    let ask = |text: &str| inspect(&author, 1, json!({ "about": "query", "text": text }));
    assert_eq!(ask("Has(Floor) = [who]; [who] != SELF")["count"], 1);
    assert_eq!(ask("Tell(Has(Floor), Ann) = Ann")["count"], 1);
    assert_eq!(ask("Has(Floor)")["value"], "You");
}

#[test]
fn a_kept_play_passes_until_the_story_changes() {
    let author = started(Some("pt"));
    assert_eq!(step(&author, json!({ "choose": 0 })), ["Hello.", "Bem-vindo."]);
    author.ask(json!({ "op": "keep_test", "name": "kind" })).unwrap();
    assert!(author.read("a.stories/kind.story").contains("Ann says \"Welcome.\""));
    for name in ["kind", "../kind", " "] {
        assert!(author.ask(json!({ "op": "keep_test", "name": name })).is_err(), "{name}");
    }

    let failure = || author.ask(json!({ "op": "run_tests" })).unwrap()[0]["failure"].take();
    assert_eq!(failure(), Value::Null);
    author.edit(|it| it["dialogue"][2]["text"] = "Hm.".into());
    assert!(failure().as_str().unwrap().contains("Hm."));
}

#[test]
fn explore_gives_each_line_its_chance() {
    let author = Author::of_quarrel();
    let rude = |model: &str| {
        let report = author.ask(json!({ "op": "explore", "model": model })).unwrap();
        report["lines"][3]["probability"].as_f64()
    };
    assert_eq!((rude("random"), rude("greedy")), (Some(0.5), Some(0.0)));
}
