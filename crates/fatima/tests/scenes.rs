//! How scenes play: which line is said, to whom, with what effect, and how that is saved and explained.

mod common;

use common::Game;
use common::script::{Reading, loaded};
use fatima::scenario::{Beat, Scene};
use serde_json::{Value, json};

const CAST: &str = "player You\ncharacter Ann\ncharacter Bo\ncharacter You\n";

fn reading(rest: &str) -> Reading {
    Reading::new(&format!("{CAST}{rest}"))
}

fn game(script: &str) -> Game {
    Game(loaded(script).scenario)
}

fn utterances(reply: &Value) -> Vec<&str> {
    reply["deeds"].as_array().unwrap().iter().filter_map(|it| it["utterance"].as_str()).collect()
}

#[test]
fn a_condition_beats_a_favoured_style_which_beats_no_style_which_beats_the_rest() {
    let said = |setting: &str| {
        let script = format!(
            "player You\ncharacter You\ncharacter Ann\n  speak Rude when Cross(SELF)\n  {setting}
scene A
  Ann: Other. ~Sweet
  or Ann: Favoured. ~Rude
  or Ann: Plain.
  or Ann: Conditional. ~Sweet
    when Late(SELF)"
        );
        Reading::new(&script).said.concat()
    };
    assert_eq!(said("mood 0"), "Ann: Plain.");
    assert_eq!(said("Cross(SELF)"), "Ann: Favoured.");
    assert_eq!(said("Cross(SELF)\n  Late(SELF)"), "Ann: Conditional.");
}

#[test]
fn equal_alternatives_take_turns() {
    let mut play = reading("scene A\n  * Again.\n  Ann: 1\n  or Bo: 2\n  or Ann: 3\n  go A");
    let mut round = || (0..3).map(|_| play.choose("Again.").concat()).collect::<Vec<_>>();
    let (mut first, second) = (round(), round());
    assert_eq!(first, second);
    first.sort();
    assert_eq!(first, ["Ann: 1", "Ann: 3", "Bo: 2"]);
}

#[test]
fn what_is_not_available_is_skipped_with_its_followers() {
    let mut play = reading(
        "scene A
  Ann: Hello.
    once
    Bo: For the first time.
  * Never.
    when Rich(You)
  > Later.
  * Again.
  go A",
    );
    assert_eq!(play.said, ["Ann: Hello.", "Bo: For the first time.", "> Later."]);
    assert_eq!(play.menu(), ["Again."]);
    assert_eq!(play.choose("Again."), ["> Later."]);
}

#[test]
fn words_are_filled_in_before_the_effects_under_them() {
    let mut play = reading(
        r#"scene A
  set Name(You) = "Mary [[Jane]] O'Neil"
  set Gold(You) += 1 + 2 * 3
  Ann: [[Gold(You)]], [[Name(You)]].
    set Gold(You) -= 9 / 2
  Ann: [[Gold(You)]]."#,
    );
    assert_eq!(play.said, ["Ann: 7, Mary [[Jane]] O'Neil.", "Ann: 2.5."]);
    assert_eq!(play.ask("Bo", "Gold(You)"), "2.5");
}

#[test]
fn a_line_is_for_the_latest_other_speaker_and_a_choice_for_the_line_it_is_under() {
    let mut game = game(&format!(
        "{CAST}scene A\n  Ann: One.\n  Bo: Two.\n    * Three.\n  Ann to Bo: Four.\n  * Five."
    ));
    let mut targets = Vec::new();
    for is_choice in [false, false, true, false, true] {
        let request = match is_choice {
            true => json!({ "op": "choose", "who": "You", "choice": 0 }),
            false => json!({ "op": "step", "player": "You" }),
        };
        targets.push(game.send(request)["deeds"][0]["target"].clone());
    }
    assert_eq!(targets[1..], ["Ann", "Bo", "Bo", "Ann"]);
}

#[test]
fn all_world_rules_apply_and_are_judged_before_any_effect() {
    let mut play = reading(
        "whenever [s] does Steal to [v]
  set Thefts([s]) += 1
whenever [s] does Steal to Bo
  when not Thefts([s]) > 0
  set First([s])
whenever anyone does Steal to Ann
  set Wrong(Rule)
scene A
  Ann does Steal to Bo",
    );
    let values = ["Thefts(Ann)", "First(Ann)", "Wrong(Rule)"].map(|it| play.ask("You", it));
    assert_eq!(values, ["1", "True", "-"]);
}

#[test]
fn effects_reach_feelings_and_certainty() {
    let mut play = reading(
        "scene A
  Ann: Well.
    set Mood(SELF) = -4 for Ann
    set AttitudeToward(Bo) += 0.5 for Ann
    set Guilty(Bo) = True with certainty 0.25",
    );
    assert!(play.ask("Ann", "Mood(SELF)").parse::<f64>().unwrap() < -3.0);
    assert_eq!(play.ask("Bo", "Mood(SELF)"), "0");
    assert!(play.ask("Ann", "AttitudeToward(Bo)").parse::<f64>().unwrap() > 0.45);
    let state = Game(play.story.scenario().clone()).state("Bo");
    let beliefs = state["beliefs"].as_array().unwrap();
    assert_eq!(beliefs.iter().find(|it| it["name"] == "Guilty(Bo)").unwrap()["certainty"], 0.25);
}

#[test]
fn a_calm_character_feels_just_what_its_reaction_says() {
    for emotion in [
        "Joy",
        "Distress",
        "Anger",
        "Gratitude",
        "Reproach",
        "Admiration",
        "Pride",
        "Shame",
        "Remorse",
        "Gratification",
        "Love",
        "Hate",
        "Pity",
        "Gloating",
        "Happy-For",
        "Resentment",
        "Hope",
        "Fear",
        "Relief",
        "Disappointment",
        "Satisfaction",
        "Fears-Confirmed",
    ] {
        let mut game =
            game(&format!("character Ann\n  on Poke feel {emotion} 5\ncharacter Bo\ncharacter Cy"));
        game.act("Bo", "Poke", "Cy");
        assert_eq!(game.emotions("Ann"), [""; 0]);
        game.act("Bo", "Poke", "Ann");
        let felt = game.state("Ann")["emotions"].clone();
        assert_eq!(game.emotions("Ann"), [emotion], "{felt}");
        assert!((felt[0]["intensity"].as_f64().unwrap() - 5.0).abs() < 1e-6, "{felt}");
    }
}

#[test]
fn seeing_and_learning_set_off_reactions_and_old_news_does_not() {
    let mut game = game(
        "character Ann
  on seeing Steal feel Distress 3
  on learning Stole([x], *) feel Reproach 6 toward [x]
character Bo
character Cy
whenever [s] does Confess
  set Stole([s], Ring)",
    );
    game.act("Bo", "Steal", "Cy");
    assert_eq!(game.emotions("Ann"), ["Distress"]);
    game.act("Cy", "Confess", "-");
    let state = game.state("Ann");
    let reproach = state["emotions"].as_array().unwrap().iter().find(|it| it["type"] == "Reproach");
    assert_eq!(reproach.unwrap()["target"], "Cy");
    game.tick(1000);
    game.act("Cy", "Confess", "-");
    assert_eq!(game.emotions("Ann"), [""; 0]);
}

#[test]
fn later_kinds_and_then_the_character_override() {
    let mut game = game(
        "everyone
  Price(SELF) = 1
  Town(SELF) = Ely
kind Seller
  Price(SELF) = 4
  on Lowball feel Distress 2
kind Touchy
  on Lowball feel Anger 7
character Ida is Touchy, Seller
character Odo is Seller, Touchy
  Price(SELF) = 6
character Bo",
    );
    assert_eq!(["Bo", "Ida", "Odo"].map(|who| game.ask(who, "Price(SELF)")), ["1", "4", "6"]);
    assert_eq!(game.ask("Odo", "Town(SELF)"), "Ely");
    game.act("Bo", "Lowball", "Ida");
    game.act("Bo", "Lowball", "Odo");
    assert_eq!([game.emotions("Ida"), game.emotions("Odo")], [["Distress"], ["Anger"]]);
}

const VILLAGE: &str = "character Ann
character Bo
character Cy
character Di
scene Chat(First, Second)
  First: Morning, [[Second]].
    once
  Second: Rain later.
  or Second: Dry for once.
  First: So they say.
";

fn begin(first: &str, second: &str) -> Value {
    json!({ "op": "begin", "scene": "Chat", "cast": [first, second] })
}

#[test]
fn conversations_run_side_by_side_and_nobody_is_in_two() {
    let mut game = game(VILLAGE);
    game.send(begin("Ann", "Bo"));
    let before = game.0.save().to_string();
    let refusal = game.0.handle_json(&begin("Cy", "Bo").to_string());
    assert!(refusal.contains("`Bo` is already in a conversation"), "{refusal}");
    assert_eq!(game.0.save().to_string(), before);
    game.send(begin("Cy", "Di"));
    assert_eq!(utterances(&game.send(json!({ "op": "step" }))), ["Morning, Bo.", "Morning, Di."]);
}

#[test]
fn a_conversation_ends_when_one_of_its_cast_leaves_and_the_others_know() {
    let mut game = game(VILLAGE);
    game.send(begin("Ann", "Bo"));
    game.send(json!({ "op": "leave", "who": "Bo" }));
    assert_eq!(game.0.scene_of(&"Ann".parse().unwrap()), None);
    assert_ne!(game.ask("Ann", "EventId(Action-End, Bo, ConversationEnds(Chat), *)"), "-1");
}

#[test]
fn a_character_can_decide_to_begin_a_scene() {
    let script = VILLAGE.replace("Ann\n", "Ann\n  do Begin(Chat(SELF, Di)) when Tick(SELF) = 0\n");
    assert!(Reading::new(&script).said.contains(&"Ann: Morning, Di.".to_owned()));
}

#[test]
fn a_save_at_any_moment_goes_on_in_the_same_way() {
    let document: Value = serde_json::from_str(&loaded(VILLAGE).document.to_json()).unwrap();
    let step = || json!({ "op": "step" });
    let explain = json!({ "op": "explain", "who": "Bo" });
    let once = [begin("Ann", "Bo"), step(), begin("Cy", "Di"), step(), explain, step(), step()];
    Game::assert_resumable(&document, &[once.clone(), once].concat());
}

#[test]
fn a_silent_loop_is_an_error_that_names_its_scene() {
    let mut game =
        game(&format!("{CAST}scene Spin\n  Ann: Hello.\n    when Rich(SELF)\n  go Spin"));
    let reply = game.0.handle_json(r#"{"op": "step", "player": "You"}"#);
    assert!(reply.contains("the scene `Spin` (test.fatima:5) goes round and round"), "{reply}");
}

#[test]
fn a_pick_is_explained_by_script_lines() {
    let mut game = game(&format!(
        "{CAST}scene A\n  Ann: Plain.\n  or Ann: Rude. ~Rude\n  or Ann: Rich.\n    when Gold(SELF) > 3\n  * On."
    ));
    game.send(json!({ "op": "step", "player": "You" }));
    let why = game.explanation("Ann");
    for part in ["test.fatima:6", "a line with no style comes first", "needs Gold(SELF) > 3"] {
        assert!(why.contains(part), "{part} in {why}");
    }
}

#[test]
fn lines_that_were_skipped_are_explained_too() {
    let mut game = game(&format!(
        "{CAST}scene A
  Ann: Rich.
    when Gold(SELF) > 3
  Ann: Glad.
    when Mood(SELF) > 3
  Bo: Well?
  * On."
    ));
    game.send(json!({ "op": "step", "player": "You" }));
    let why = game.explanation("Ann");
    assert!(why.contains("needs Gold(SELF) > 3") && why.contains("needs Mood(SELF) > 3"), "{why}");
    assert!(!why.contains("On."), "{why}");
}

#[test]
fn the_builders_say_what_a_script_can() -> Result<(), Box<dyn std::error::Error>> {
    let plain = loaded(CAST).scenario;
    let mut definition = plain.definition().clone();
    let choice = Beat::choice("Bread.")?.then(Beat::line("Bo", "Sold out.")?);
    definition.scenes.push(Scene::new("Shop")?.then(Beat::line("Ann", "Yes?")?)?.then(choice)?);
    let mut game = Game(definition.build().unwrap());
    let step = json!({ "op": "step", "player": "You" });
    assert_eq!(utterances(&game.send(step.clone())), ["Yes?"]);
    game.send(json!({ "op": "choose", "who": "You", "choice": 0 }));
    assert_eq!(utterances(&game.send(step)), ["Sold out."]);
    Ok(())
}
