//! Time in a town: the clock, routines, actions that last, layers, and pausing.

mod common;

use common::Game;
use common::script::loaded;
use fatima::Loader;
use fatima::scenario::Next;
use serde_json::{Value, json};

const BAKERY: &str = "place Bakery, Home
clock starts at 5, ticks every 30 minutes
action Bake takes 2 hours
action Go(*) takes 1 tick, uninterruptible
action Nap takes 3 hours, asleep
action Teach takes 1 hour
whenever [s] does Bake
  set Loaves([s]) += 1
character Bo
";

fn game(more: &str) -> Game {
    Game(loaded(&format!("{BAKERY}{more}")).scenario)
}

fn errors(script: &str) -> String {
    Loader::new().read([("a.fatima", script)]).unwrap_err().to_string()
}

/// Each change of a lasting action in a reply, as `Ann started Bake`, with any reason.
fn changes(reply: &Value) -> Vec<String> {
    let described = |one: &Value| {
        let fields = ["who", "change", "action", "why"].map(|key| one[key].as_str());
        fields.into_iter().flatten().collect::<Vec<&str>>().join(" ")
    };
    reply["lasting"].as_array().into_iter().flatten().map(described).collect()
}

fn step(game: &mut Game) -> Vec<String> {
    changes(&game.send(json!({ "op": "step" })))
}

fn reported(game: &mut Game, mut request: Value) -> Vec<String> {
    request["report"] = true.into();
    changes(&game.send(request))
}

#[test]
fn rules_and_needs_read_one_clock() {
    let mut game = game("character Ann\n  needs\n");
    game.0.advance(fatima::Time::from_f64(41.5).unwrap()).unwrap();
    let parts = ["Day", "Hour", "Minute"].map(|part| game.ask("Ann", &format!("Clock({part})")));
    assert_eq!(parts, ["2", "1", "45"]);
    assert_eq!(game.state("Ann")["needs"]["time_of_day"], "01:45");
    assert_eq!(game.0.date().to_string(), "day 2, 01:45");
    let hours = ["22, 6", "1.75, 2", "0, 1.75", "6, 22"];
    let answers = hours.map(|hours| game.ask("Ann", &format!("BetweenHours({hours})")));
    assert_eq!(answers, ["True", "True", "False", "False"]);
}

#[test]
fn with_no_clock_the_needs_set_the_time_and_with_one_they_may_not() {
    let mut game = Game(loaded("character Ann\ncharacter Bo\n  needs hour 21\n").scenario);
    assert_eq!(game.ask("Ann", "Clock(Hour)"), "21");
    let error = errors(&format!("{BAKERY}  needs hour 21\n"));
    assert!(error.contains("two-clocks") && error.contains("a.fatima:10"), "{error}");
}

#[test]
fn a_lasting_action_starts_and_ends_and_only_then_has_effects() {
    let mut game = game("character Ann\n");
    let started = game.send(json!({ "op": "act", "who": "Ann", "action": "Bake", "report": true }));
    assert_eq!(started["events"], json!(["Event(Action-Start, Ann, Bake, -)"]));
    assert_eq!(started["lasting"][0]["ticks"], 4.0);
    assert_eq!(game.decisions("Ann"), ["Busy(Bake)"]);
    assert_ne!(game.ask("Bo", "EventId(Action-Start, Ann, Bake, *)"), "-1");
    assert!(game.explanation("Ann").contains("Bake lasts until tick 4, which is day 1, 07:00"));
    assert_eq!(reported(&mut game, json!({ "op": "tick", "n": 3.5 })), [""; 0]);
    assert_eq!(game.ask("Bo", "Loaves(Ann)"), "-");
    assert_eq!(reported(&mut game, json!({ "op": "tick", "n": 100 })), ["Ann ended Bake"]);
    assert_eq!(game.ask("Bo", "Loaves(Ann)"), "1");
    assert_eq!(
        game.0.character("Bo").unwrap().state().record.iter().last().unwrap().time.tick(),
        4
    );
}

#[test]
fn a_cancelled_action_has_no_effects_and_the_game_is_told_why() {
    for (request, why) in [
        (json!({ "op": "cancel", "who": "Ann" }), "the game cancelled it"),
        (json!({ "op": "leave", "who": "Ann" }), "it left the scene"),
        (
            json!({ "op": "move", "who": "Ann", "place": "Home", "report": true }),
            "it left the place",
        ),
        (
            json!({ "op": "act", "who": "Ann", "action": "Nap", "report": true }),
            "Nap took its place",
        ),
    ] {
        let mut game = game("character Ann\n");
        game.act("Ann", "Bake", "-");
        assert_eq!(changes(&game.send(request))[0], format!("Ann cancelled Bake {why}"));
        game.tick(20);
        assert_eq!([game.ask("Ann", "Loaves(Ann)"), game.ask("Bo", "Loaves(Ann)")], ["-", "-"]);
    }
}

#[test]
fn an_action_done_to_somebody_who_leaves_is_cancelled() {
    let mut game = game("character Ann\n");
    game.act("Ann", "Teach", "Bo");
    game.0.move_to("Bo", "Home").unwrap();
    let tick = json!({ "op": "tick", "n": 2 });
    assert_eq!(reported(&mut game, tick.clone()), ["Ann cancelled Teach Bo has left"]);
    game.act("Ann", "Teach", "Bo");
    assert_eq!(reported(&mut game, tick), ["Ann ended Teach"]);
}

#[test]
fn only_a_decision_that_outranks_an_action_interrupts_it_and_only_if_it_may() {
    let ann = "character Ann
  do Bake, priority 2
  do Hum, priority 2 when Bored(Ann)
  do Flee, priority 3 when Fire(Oven)
";
    for (timing, expected) in [
        ("", vec!["Ann cancelled Bake Flee (utility 3) outranked it"]),
        ("action Bake takes 2 hours, uninterruptible\n", vec![]),
    ] {
        let mut game = game(&format!("{ann}{timing}"));
        assert_eq!(step(&mut game), ["Ann started Bake"]);
        game.0.character_mut("Ann").unwrap().tell("Bored(Ann)", true).unwrap();
        assert_eq!(game.step(), [""; 0]);
        game.0.character_mut("Ann").unwrap().tell("Fire(Oven)", true).unwrap();
        assert_eq!(step(&mut game), expected);
    }
}

#[test]
fn a_plan_waits_for_its_step_and_fails_it_when_it_is_cancelled() {
    let ann = "character Ann
  goal Bread, from the start
  plan first for Bread, specificity 2
    do Bake
    do Sell
  plan second for Bread
    do Buy
";
    let mut patient = game(ann);
    assert_eq!([(); 5].map(|()| patient.step()).concat(), ["Bake", "Sell"]);
    let mut hasty = game(ann);
    hasty.step();
    let cancelled = hasty.send(json!({ "op": "cancel", "who": "Ann" }));
    assert_eq!(cancelled["actions"][0]["change"], "cancelled");
    assert_eq!([(); 5].map(|()| hasty.step()).concat(), ["Buy"]);
}

#[test]
fn a_sleeper_sees_and_decides_nothing_until_something_is_done_to_it() {
    let mut game = game(
        "character Ann\n  needs\n  do Hum, layer Voice\nwhenever [s] does Shout\n  set Loud([s])\n",
    );
    game.act("Ann", "Nap", "-");
    game.act("Bo", "Shout", "-");
    assert_eq!(game.step(), [""; 0]);
    assert_eq!(
        [game.ask("Ann", "Loud(Bo)"), game.ask("Ann", "NeedActivity(SELF)")],
        ["-", "Asleep"]
    );
    let shout = json!({ "op": "act", "who": "Bo", "action": "Shout", "target": "Ann" });
    assert_eq!(reported(&mut game, shout), ["Ann cancelled Nap Bo woke it"]);
    assert_eq!(
        [game.ask("Ann", "Loud(Bo)"), game.ask("Ann", "NeedActivity(SELF)")],
        ["True", "Idle"]
    );
    assert_eq!(game.step(), ["Hum"]);
}

#[test]
fn each_layer_has_a_turn_but_not_in_version_1() {
    let ann =
        "character Ann\n  do Gaze, priority 9, layer Eyes\n  do Greet\n  do Blink, layer Eyes\n";
    let mut game = Game(loaded(ann).scenario);
    assert_eq!(game.step(), ["Greet", "Gaze"]);
    assert_eq!(game.warnings(), [""; 0]);
    let why = game.explanation("Ann");
    assert!(
        why.contains("best: Greet") && why.contains("Blink (utility 1) loses to Gaze"),
        "{why}"
    );
    assert_eq!(game.0.choices("Ann").unwrap().len(), 2);
    assert_eq!(Game(loaded(&format!("version 1\n{ann}")).scenario).step(), ["Gaze"]);
}

#[test]
fn lasting_actions_of_two_layers_run_side_by_side() {
    let mut game = game("character Ann\n  do Bake\n  do Teach to Bo, layer Voice\n");
    assert_eq!(step(&mut game), ["Ann started Bake", "Ann started Teach"]);
    assert_eq!(step(&mut game), ["Ann ended Teach"]);
    assert_eq!(game.decisions("Ann"), ["Busy(Bake)"]);
}

#[test]
fn a_routine_takes_a_character_to_its_place_in_its_hours() {
    let mut game = game(
        "character Ann at Home
  Bed(SELF) = Home
  from 6 to 8 do Bake at Bakery
  from 20 to 5 do Nap at Bed(SELF)
",
    );
    assert_eq!(game.warnings(), [""; 0]);
    let mut diary = Vec::new();
    while game.0.date().day() == 1 && game.0.date().hour() < 22 {
        let date = game.0.date();
        let started = step(&mut game).into_iter().filter(|change| change.contains("started"));
        diary
            .extend(started.map(|change| format!("{}:{:02} {change}", date.hour(), date.minute())));
    }
    let expected = [
        "6:00 Ann started Go(Bakery)",
        "6:30 Ann started Bake",
        "20:00 Ann started Go(Home)",
        "20:30 Ann started Nap",
    ];
    assert_eq!(diary, expected);
    let why = game.explanation("Ann");
    assert!(why.contains("on the way to Bake") && why.matches(".fatima:12)").count() == 2, "{why}");
}

#[test]
fn a_scene_waits_for_its_actions() {
    let mut game = game(
        "player Bo
scene Errand
  Bo does Go(Home)
  Bo does Teach
  set Done(Bo)
  Bo: There.
",
    );
    assert_eq!([(); 2].map(|()| game.step()).concat(), ["Go(Home)"]);
    assert_eq!(game.ask("Bo", "Done(Bo)"), "-");
    assert_eq!(game.step(), ["Teach"]);
    assert!(game.step()[0].starts_with("Speak"));
    assert_eq!(game.ask("Bo", "Done(Bo)"), "True");
}

#[test]
fn a_story_does_not_end_during_a_long_action_of_its_scene() {
    let script = "player Bo\ncharacter Bo\naction Nap takes 8 hours\nscene Night\n  Bo does Nap\n  * Get up.\n";
    let mut story = fatima::Story::new(loaded(script).scenario).played_as("Bo").unwrap();
    let mut pauses = std::iter::repeat_with(|| story.advance().unwrap().1);
    assert!(matches!(pauses.find(|next| *next != Next::Continue), Some(Next::Choose(_))));
    assert_eq!(story.scenario().date().hour(), 16);
}

#[test]
fn one_who_is_offstage_is_paused_unless_the_game_says_otherwise() {
    let mut game = game(
        "kind Cross\n  feels Anger 8\n  needs\ncharacter Ann is Cross\ncharacter Cy is Cross\n",
    );
    game.send(json!({ "op": "pause", "who": "Cy", "paused": false }));
    for op in ["leave", "join"] {
        game.send(json!({ "op": op, "who": "Ann" }));
        game.send(json!({ "op": op, "who": "Cy" }));
        game.tick(if op == "leave" { 30 } else { 0 });
    }
    let anger = ["Ann", "Cy"].map(|who| game.number(who, "EmotionIntensity(SELF, Anger)"));
    assert_eq!(anger, [8.0, 2.0]);
    assert!(game.number("Ann", "NeedLevel(Energy)") > game.number("Cy", "NeedLevel(Energy)"));
    game.tick(2);
    assert_eq!(game.ask("Ann", "Clock(Hour)"), "21");
    assert_eq!(game.state("Ann")["needs"]["time_of_day"], "21:00");
}

#[test]
fn a_save_at_any_moment_goes_on_the_same() {
    let script = format!(
        "{BAKERY}  needs
  from 5 to 7 do Bake at Bakery
  from 7 to 12 do Nap at Home, priority 2
  do Teach to Ann, layer Voice when IsHere(Ann)
character Ann
  needs
"
    );
    let document = serde_json::from_str(&loaded(&script).document.to_json()).unwrap();
    let round = json!({ "op": "step" });
    let mut requests = vec![round.clone(), json!({ "op": "leave", "who": "Ann" })];
    requests.extend([round.clone(), round.clone(), json!({ "op": "join", "who": "Ann" })]);
    requests.push(json!({ "op": "act", "who": "Ann", "action": "Bake", "witnesses": [] }));
    requests.push(json!({ "op": "pause", "who": "Ann", "paused": false }));
    requests.extend(vec![round; 6]);
    requests.push(json!({ "op": "state", "who": "Ann" }));
    Game::assert_resumable(&document, &requests);
}

#[test]
fn slips_about_time_are_named() {
    for (slip, message) in [
        ("action Rest takes -1 hours", "cannot take so long"),
        ("action Rest", "exactly one length"),
        ("action Speak(*, *, *, *) takes 1 tick", "cannot take time"),
        ("action * takes 1 tick", "names no action"),
        ("clock starts at 25", "hour"),
        ("character Ann\n  from 9 to 25 do Bake", "no part of a day"),
    ] {
        let error = errors(&format!("{slip}\n"));
        assert!(error.contains(message), "{slip}: {error}");
    }
    for (slip, code) in [
        ("  do Bake when Clock(Hours) = 3", "unknown-clock-part"),
        ("  do Bake at Bakry", "unknown-place"),
        ("  do Bake\naction Baek takes 1 hour", "misspelt-action"),
        ("  do Knead(Dough)\naction Knead takes 1 hour", "misspelt-action"),
    ] {
        let mut codes = game(&format!("{slip}\n")).warnings();
        codes.dedup();
        assert_eq!(codes, [code], "{slip}");
    }
}
