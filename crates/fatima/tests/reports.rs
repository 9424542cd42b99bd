//! What a game hears back, and the requests with which it steers a running story.

mod common;

use common::Game;
use serde_json::{Value, json};

fn workshop() -> Value {
    json!({
        "fatima": 1,
        "supplied": ["Fire(*)"],
        "characters": [{"name": "Ann", "beliefs": ["Fire(Shed) = False"]}, {"name": "Bo", "rules": ["feelings"]}],
        "rules": [
            {"name": "feelings", "appraisal": [
                {"event": "Event(Action-End, *, Give, SELF)", "variables": [{"desirability": 4}]},
                {"event": "Event(Property-Change, *, Rich(SELF), True)", "variables": [{"desirability": 2}]},
            ]},
            {"name": "work", "hap": {
                "goals": [{"goal": "Build", "initial": true}],
                "plans": [
                    {"name": "carpentry", "goal": "Build", "context": ["Fire(Shed) = False"], "steps": [{"action": "Saw"}, {"action": "Nail"}]},
                    {"name": "despair", "goal": "Build", "specificity": -1, "steps": [{"action": "Sigh"}]},
                ],
            }},
        ],
        "world": [{"event": "Event(Action-End, *, Invest, [who])", "effects": [
            {"belief": "Rich([who])", "value": "True", "after": 3},
        ]}],
    })
}

fn shop() -> Value {
    json!({
        "fatima": 1,
        "characters": [{"name": "You", "beliefs": ["DialogueState(Bo) = Start", "Coins(SELF) = 1"]}],
        "rules": [{"name": "talk", "decisions": [
            {"action": "Speak([cs], [ns], -, -)", "target": "Bo",
             "conditions": ["DialogueState(Bo) = [cs]", "ValidDialogue([cs], [ns], -, -) = True"]},
            {"action": "Speak(Start, End, Pay, -)", "target": "Bo",
             "conditions": ["DialogueState(Bo) = Start", "Coins(SELF) >= 3"]},
        ]}],
        "dialogue": [
            {"from": "Start", "to": "Chat", "text": "Fine day.", "id": "weather"},
            {"from": "Start", "to": "End", "text": "Goodbye.", "id": "bye"},
            {"from": "Start", "to": "End", "meaning": "Pay", "text": "I'll take it.", "id": "buy"},
            {"from": "Chat", "to": "End", "text": "Well, then.", "id": "later"},
        ],
        "world": [{"event": "Event(Action-End, *, Speak(*, [ns], *, *), *)", "effects": [
            {"belief": "DialogueState(Bo)", "value": "[ns]"},
        ]}],
    })
}

fn refusal(game: &mut Game, request: Value) -> String {
    let before = game.0.save();
    let reply: Value = serde_json::from_str(&game.0.handle_json(&request.to_string())).unwrap();
    assert_eq!(game.0.save(), before);
    reply["error"].as_str().unwrap_or_else(|| panic!("{reply}")).to_owned()
}

/// Some fields of each entry of a list, with spaces between.
fn rows(list: &Value, keys: &[&str]) -> Vec<String> {
    let row = |entry: &Value| {
        keys.iter().map(|key| entry[key].as_str().unwrap()).collect::<Vec<_>>().join(" ")
    };
    list.as_array().unwrap().iter().map(row).collect()
}

fn plan_news(game: &mut Game, request: Value) -> Vec<String> {
    rows(&game.send(request)["actions"], &["who", "action", "change"])
}

#[test]
fn an_act_reports_its_deed_and_who_felt_what() {
    let mut game = Game::new(&workshop());
    let mut gift = json!({"op": "act", "who": "Ann", "action": "Give", "target": "Bo"});
    assert_eq!(game.clone().send(gift.clone()), json!({"ok": true}));
    gift["report"] = true.into();
    let event = "Event(Action-End, Ann, Give, Bo)";
    assert_eq!(
        game.send(gift),
        json!({
            "ok": true,
            "events": [event],
            "deeds": [{"who": "Ann", "action": "Give", "target": "Bo"}],
            "feelings": [{"who": "Bo", "type": "Joy", "intensity": 4.0, "target": "-", "cause": event}],
            "actions": [],
        })
    );
}

#[test]
fn a_tick_reports_the_effects_that_fall_due_and_nothing_else() {
    let mut game = Game::new(&workshop());
    game.act("Ann", "Invest", "Bo");
    let quiet = game.send(json!({"op": "tick", "n": 2, "report": true}));
    assert_eq!((&quiet["events"], &quiet["feelings"]), (&json!([]), &json!([])));
    let paid = game.send(json!({"op": "tick", "n": 2, "report": true}));
    assert_eq!(paid["events"], json!(["Event(Property-Change, Ann, Rich(Bo), True)"]));
    assert_eq!(rows(&paid["feelings"], &["who", "type"]), ["Bo Joy"]);
}

#[test]
fn a_plans_actions_are_reported_as_they_start_end_and_are_cancelled() {
    let mut game = Game::new(&workshop());
    let tick = json!({"op": "tick", "report": true});
    assert_eq!(plan_news(&mut game, tick.clone()), ["Ann Saw started"]);
    assert_eq!(plan_news(&mut game, tick.clone()), [""; 0]);
    let sawn = json!({"op": "perceive", "event": "Event(Action-End, Ann, Saw, -)", "report": true});
    assert_eq!(plan_news(&mut game, sawn), ["Ann Saw ended"]);
    let decide = json!({"op": "decide", "who": "Ann", "report": true});
    assert_eq!(plan_news(&mut game, decide), ["Ann Nail started"]);
    game.send(json!({"op": "tell", "who": "Ann", "belief": "Fire(Shed)", "value": "True"}));
    assert_eq!(plan_news(&mut game, tick), ["Ann Nail cancelled", "Ann Sigh started"]);
}

#[test]
fn a_call_that_fails_is_not_in_a_report() {
    let mut game = Game::new(&workshop());
    let ((), happened) = game.0.report(|scenario| {
        scenario.perceive("Event(Property-Change, Ann, Rich(Bo), Unknown(Sum))").unwrap_err();
        scenario.perceive("Event(Action-End, Ann, Wave, Bo)").unwrap();
    });
    let events: Vec<String> =
        happened.iter().filter_map(|news| Some(news.event()?.to_string())).collect();
    assert_eq!(events, ["Event(Action-End, Ann, Wave, Bo)"]);
}

#[test]
fn cancelling_ends_an_action_in_progress_or_fails_a_plans_step() {
    let mut game = Game::new(&workshop());
    game.send(json!({"op": "perceive", "event": "Event(Action-Start, Bo, Nap, -)"}));
    assert_eq!(game.decisions("Bo"), ["Busy(Nap)"]);
    let cancel = |who| json!({"op": "cancel", "who": who});
    assert_eq!(plan_news(&mut game, cancel("Bo")), ["Bo Nap cancelled"]);
    assert_eq!(game.decisions("Bo"), [""; 0]);
    assert_eq!(plan_news(&mut game, cancel("Bo")), [""; 0]);

    assert_eq!(game.decisions("Ann"), ["Saw"]);
    assert_eq!(plan_news(&mut game, cancel("Ann")), ["Ann Saw cancelled"]);
    assert_eq!(game.decisions("Ann"), ["Sigh"]);
}

#[test]
fn a_removed_character_stays_gone_after_a_load() {
    let mut game = Game::new(&workshop());
    game.send(json!({"op": "remove", "who": "Ann"}));
    let mut loaded = Game::new(&workshop());
    loaded.0.load(&game.0.save()).unwrap();
    assert_eq!(loaded.send(json!({"op": "describe"}))["characters"], json!(["Bo"]));
    assert!(refusal(&mut loaded, json!({"op": "remove", "who": "Ann"})).contains("`Ann`"));
}

#[test]
fn state_gives_only_the_parts_that_are_asked_for() {
    let mut game = Game::new(&workshop());
    game.act("Ann", "Give", "Bo");
    let whole = game.state("Bo");
    let some =
        game.send(json!({"op": "state", "who": "Bo", "parts": ["mood", "emotions", "needs"]}));
    assert_eq!(some, json!({"ok": true, "mood": whole["mood"], "emotions": whole["emotions"]}));
    let error = refusal(&mut game, json!({"op": "state", "who": "Bo", "parts": ["moods"]}));
    assert!(error.contains("`moods`") && error.contains("`mood`"), "{error}");
}

#[test]
fn a_locked_line_says_what_stands_in_its_way() {
    let mut game = Game::new(&shop());
    let offer = game.send(json!({"op": "choices", "who": "You", "locked": true}));
    assert_eq!(rows(&offer["choices"], &["id"]), ["weather", "bye"]);
    let locked = rows(&offer["locked"], &["id", "utterance", "why"]);
    assert_eq!(locked, ["buy I'll take it. needs Coins(SELF) >= 3; it is 1"]);

    game.send(json!({"op": "tell", "who": "You", "belief": "Coins(SELF)", "value": 3}));
    assert_eq!(
        game.send(json!({"op": "choices", "who": "You", "locked": true}))["locked"],
        json!([])
    );
}

#[test]
fn a_choice_can_be_made_by_its_id_and_the_last_one_ends_the_story() {
    let mut game = Game::new(&shop());
    let choose = |id| json!({"op": "choose", "who": "You", "id": id});
    assert!(refusal(&mut game, choose("buy")).contains("no choice with the id `buy` now"));
    assert!(
        refusal(&mut game, json!({"op": "choose", "who": "You"})).contains("`choice` and `id`")
    );
    let first = game.send(choose("weather"));
    assert_eq!(
        (&first["deeds"][0]["utterance"], &first["ended"]),
        (&json!("Fine day."), &json!(false))
    );
    assert_eq!(game.send(json!({"op": "step", "player": "You"}))["ended"], false);
    let last = game.send(choose("later"));
    assert_eq!((&last["ended"], &last["why"]), (&json!(true), &json!("finished")));
}

#[test]
fn a_story_that_waits_for_an_effect_has_not_ended() {
    let mut document = shop();
    document["world"][0]["effects"] = json!([
        {"belief": "DialogueState(Bo)", "value": "End"},
        {"belief": "DialogueState(Bo)", "value": "[ns]", "after": 50},
    ]);
    let mut game = Game::new(&document);
    assert_eq!(game.send(json!({"op": "choose", "who": "You", "id": "weather"}))["ended"], false);
    for _ in 0..60 {
        assert_eq!(game.send(json!({"op": "step", "player": "You"}))["ended"], false);
    }
    assert_eq!(game.send(json!({"op": "choose", "who": "You", "id": "later"}))["ended"], true);
}

#[test]
fn a_story_that_only_repeats_itself_has_ended() {
    let humming = json!({"fatima": 1, "characters": [{"name": "Ann"}], "rules": [{"name": "r", "decisions": [{"action": "Hum"}]}]});
    let mut game = Game::new(&humming);
    let whys: Vec<Value> =
        (0..3).map(|_| game.send(json!({"op": "step"}))["why"].clone()).collect();
    assert_eq!(whys, [Value::Null, "repeating".into(), "repeating".into()]);
}

#[test]
fn a_reload_takes_the_new_rules_and_keeps_the_story() {
    let mut game = Game::new(&shop());
    game.send(json!({"op": "choose", "who": "You", "id": "weather"}));
    let mut edited = shop();
    edited["dialogue"][3]["text"] = "Must dash.".into();
    assert_eq!(game.send(json!({"op": "reload", "document": edited}))["notes"], json!([]));
    let offer = game.send(json!({"op": "choices", "who": "You"}));
    assert_eq!(rows(&offer["choices"], &["utterance"]), ["Must dash."]);

    edited["rules"][0]["decisions"][0]["action"] = "Speak(".into();
    let error = refusal(&mut game, json!({"op": "reload", "document": edited}));
    assert!(error.contains("Speak("), "{error}");
    let error = refusal(&mut game, json!({"op": "reload", "document": "shop.json"}));
    assert!(error.contains("as a JSON object"), "{error}");
    assert_eq!(game.send(json!({"op": "choices", "who": "You"})), offer);
}
