//! The simulator.

use serde_json::{Value, json};

use super::{Author, entries, said};
use crate::api_error::Code;

fn started(language: Option<&str>) -> Author {
    let author = Author::of_quarrel();
    author.start(Some("You"), language);
    author
}

#[test]
fn stepping_back_allows_another_choice() {
    let author = started(None);
    assert_eq!(author.step(json!({ "choose": 1 })), ["Oh, you.", "Go away."]);
    assert!(author.step(json!({ "back": null })).is_empty());
    assert_eq!(author.step(json!({ "choose": 0 })), ["Hello.", "Welcome."]);
}

#[test]
fn an_edit_plays_the_choices_again_unless_it_has_errors() {
    let author = started(None);
    author.step(json!({ "choose": 0 }));
    author.edit(|it| it["dialogue"][0]["text"] = "Hi.".into());
    author.edit(|it| it["characters"][0]["mood"] = (-4).into());
    assert_eq!(said(&author.look()), ["Hi.", "Go away."]);
    author.edit(|it| it["dialogue"][3]["to"] = "(".into());
    assert_eq!(said(&author.look()), ["Hi.", "Go away."]);
}

#[test]
fn a_choice_that_an_edit_removes_stops_the_play_until_that_is_undone() {
    let author = started(None);
    author.step(json!({ "choose": 0 }));
    let before = author.document();
    author.edit(|it| drop(it["dialogue"].as_array_mut().unwrap().remove(0)));
    let stopped = author.look();
    assert!(said(&stopped).is_empty());
    assert!(stopped["notes"][0].as_str().unwrap().contains("“Hello.” is not offered"));
    author.edit(|it| *it = before);
    assert_eq!(said(&author.look()), ["Hello.", "Welcome."]);
}

#[test]
fn a_story_that_has_ended_goes_on_when_a_line_is_added() {
    let author = started(None);
    author.step(json!({ "choose": 0 }));
    let line = json!({ "from": "End", "to": "Gone", "text": "Bye." });
    author.edit(|it| it["dialogue"].as_array_mut().unwrap().push(line));
    assert_eq!(author.step(json!({ "choose": 0 })), ["Hello.", "Welcome.", "Bye."]);
}

#[test]
fn a_step_from_a_tab_that_is_behind_is_refused() {
    let author = started(None);
    let version = author.look()["version"].take();
    author.step(json!({ "choose": 0 }));
    author.step(json!({ "back": null }));
    let late = json!({ "op": "play", "step": { "choose": 1 }, "version": version, "known": 0 });
    assert_eq!(author.ask(late).unwrap_err().code, Code::Behind);
}

#[test]
fn why_not_is_about_the_turn_that_was_taken() {
    let author = started(None);
    author.step(json!({ "choose": 0 }));
    let question = json!({ "about": "why_not", "place": "/dialogue/3" });
    let reason = || author.inspect(Some("Ann"), question.clone())[0].take();
    assert_eq!(reason()["place"], "/rules/0/decisions/1/conditions/3");
    author.edit(|it| it["rules"][0]["decisions"][1]["conditions"][3] = "Mood(SELF) < 1".into());
    assert_eq!(reason()["verdict"], "applied");
}

#[test]
fn each_deed_emotion_and_effect_leads_to_its_source() {
    let author = started(None);
    author.step(json!({ "choose": 1 }));
    let play = author.look();
    let sources = entries(&play).filter_map(|entry| entry["sources"][0]["place"].as_str());
    let (choice, answer) = ("/rules/0/decisions/0", "/rules/0/decisions/1");
    let expected =
        [choice, "/rules/0/appraisal/0", "/world/0", "/world/0", answer, "/world/0", "/world/0"];
    assert_eq!(sources.collect::<Vec<_>>(), expected);
}

#[test]
fn a_query_changes_nothing() {
    let author = started(None);
    let ask = |text: &str| author.inspect(Some("Ann"), json!({ "about": "query", "text": text }));
    assert_eq!(ask("Has(Floor) = [who]; [who] != SELF")["count"], 1);
    assert_eq!(ask("Tell(Has(Floor), Ann) = Ann")["count"], 1);
    assert_eq!(ask("Has(Floor)")["value"], "You");
}

#[test]
fn a_kept_play_passes_until_the_story_changes_and_again_once_it_is_updated() {
    let author = started(Some("pt"));
    assert_eq!(author.step(json!({ "choose": 0 })), ["Hello.", "Bem-vindo."]);
    author.keep("kind").unwrap();
    assert!(author.read("a.stories/kind.story").contains("Ann says \"Welcome.\""));
    for name in ["kind", "../kind", " "] {
        assert!(author.keep(name).is_err(), "{name}");
    }
    assert_eq!(author.failures(), [Value::Null]);

    author.edit(|it| it["dialogue"][2]["text"] = "Hm.".into());
    assert_eq!(author.failures(), ["This no longer happens: Ann says \"Welcome.\""]);
    let opened = author.ask(json!({ "op": "open_test", "name": "kind" })).unwrap();
    assert_eq!(said(&opened), ["Hello.", "Hm."]);
    assert!(opened["test"]["failures"][0]["instead"].as_str().unwrap().contains("Hm."));

    author.ask(json!({ "op": "update_test", "name": "kind" })).unwrap();
    assert_eq!(author.failures(), [Value::Null]);
    author.ask(json!({ "op": "delete_test", "name": "kind" })).unwrap();
    assert!(author.failures().is_empty());
}

#[test]
fn directions_are_kept_in_a_test_for_a_player_and_for_a_spectator() {
    for player in [Some("You"), None] {
        let author = Author::of_quarrel();
        author.start(player, None);
        for direction in [
            "event Event(Action-End, You, Speak(A, Met, Insult, -), Ann)",
            "tell Ann Motto(SELF) = \"Be kind\"",
            "wait 3",
        ] {
            author.step(json!({ "direct": direction }));
        }
        let played = author.step(json!("go_on"));
        author.keep("driven").unwrap();
        let text = author.read("a.stories/driven.story");
        assert!(text.contains("wait 3") && text.contains("Motto(SELF) = \"Be kind\""), "{text}");
        assert_eq!(author.failures(), [Value::Null], "{text}");
        let opened = author.ask(json!({ "op": "open_test", "name": "driven" })).unwrap();
        assert_eq!(said(&opened), played, "{text}");
        assert!(entries(&opened).any(|entry| entry["kind"] == "felt"));
    }
}

#[test]
fn explore_gives_each_line_its_chance_and_each_ending_a_play() {
    let author = Author::of_quarrel();
    let explore = |model: &str| author.ask(json!({ "op": "explore", "model": model })).unwrap();
    let rude = |model| explore(model)["lines"][3]["probability"].as_f64();
    assert_eq!((rude("random"), rude("greedy")), (Some(0.5), Some(0.0)));

    author.edit(|it| it["dialogue"][2]["style"] = "Unused".into());
    let report = explore("random");
    for ending in report["endings"].as_array().unwrap() {
        let play = author.ask(json!({ "op": "replay", "text": ending["replay"] })).unwrap();
        assert_eq!(play["stop"]["is_ending"], ending["outcome"] == "finished", "{ending}");
    }
    assert_eq!(report["endings"].as_array().unwrap().len(), 2);
}

#[test]
fn updating_follows_a_reworded_choice_but_not_a_new_one() {
    let author = started(None);
    let reword = |words: &str| author.edit(|it| it["dialogue"][0]["text"] = words.into());
    let update = || author.ask(json!({ "op": "update_test", "name": "kind" }));
    reword("Good day to you, Ann.");
    author.step(json!({ "choose": 0 }));
    author.keep("kind").unwrap();
    reword("Good day to you, Bea.");
    update().unwrap();
    assert!(author.read("a.stories/kind.story").contains("choose \"Good day to you, Bea.\""));
    reword("Get lost.");
    assert!(update().is_err());
}

#[test]
fn directions_follow_a_renamed_character() {
    let author = started(None);
    author.step(json!({ "direct": "tell Ann Likes(Ann) = Annie" }));
    author.edit(|it| *it = serde_json::from_str(&it.to_string().replace("Ann", "Bea")).unwrap());
    let play = author.look();
    let frames = play["frames"].as_array().unwrap().iter();
    let directions: Vec<_> = frames.filter_map(|frame| frame["direction"].as_str()).collect();
    assert_eq!(directions, ["tell Bea Likes(Bea) = Annie"]);
}

#[test]
fn a_first_play_has_the_storys_player_though_the_page_knows_of_none() {
    let set_up = json!({ "player": null, "seed": 0, "language": null });
    let start = json!({ "op": "start", "set_up": set_up, "as_own_player": true });
    assert_eq!(Author::of_quarrel().ask(start).unwrap()["set_up"]["player"], "You");
}
