//! Places: who witnesses what, going about, and scenes between those who meet.

mod common;

use common::Game;
use common::script::{Reading, loaded};
use serde_json::{Value, json};

const HAMLET: &str = "place Mill, Ford, Barn
character Ann
character Bo at Mill
character Cy at Ford
character Di at Ford
  needs start Sleep
whenever [s] does Ring
  set Rang([s])
  set Echoed([s]) after 2
  set Summoned([s]) for Cy
";

fn game(more: &str) -> Game {
    Game(loaded(&format!("{HAMLET}{more}")).scenario)
}

/// Those who believe something.
fn believers(game: &mut Game, belief: &str) -> Vec<&'static str> {
    ["Ann", "Bo", "Cy", "Di"].into_iter().filter(|who| game.ask(who, belief) == "True").collect()
}

fn remembers(game: &mut Game, who: &str, action: &str) -> bool {
    game.ask(who, &format!("EventId(Action-End, *, {action}, *)")) != "-1"
}

fn walk(who: &str, place: &str) -> Value {
    json!({ "op": "move", "who": who, "place": place })
}

/// The error that a request gets, which must have changed nothing.
fn refusal(game: &mut Game, request: Value) -> String {
    let before = game.0.save().to_string();
    let reply = game.0.handle_json(&request.to_string());
    assert!(reply.starts_with(r#"{"ok":false"#), "{reply}");
    assert_eq!(game.0.save().to_string(), before);
    reply
}

#[test]
fn effects_reach_the_witnesses_however_late_and_a_named_observer_anywhere() {
    let mut game = game("");
    game.act("Ann", "Ring", "-");
    assert_eq!(believers(&mut game, "Rang(Ann)"), ["Ann", "Bo"]);
    assert_eq!(believers(&mut game, "Summoned(Ann)"), ["Cy"]);
    game.send(walk("Bo", "Barn"));
    game.send(walk("Cy", "Mill"));
    game.tick(2);
    assert_eq!(believers(&mut game, "Echoed(Ann)"), ["Ann", "Bo"]);
}

#[test]
fn a_sleeper_witnesses_nothing_until_something_is_done_to_it() {
    let mut game = game("");
    game.act("Cy", "Ring", "-");
    game.act("Ann", "Ring", "Di");
    assert_eq!(believers(&mut game, "Rang(Cy)"), ["Cy"]);
    assert_eq!(game.ask("Di", "NeedActivity(SELF)"), "Asleep");
    game.act("Cy", "Ring", "Di");
    assert_eq!(believers(&mut game, "Rang(Cy)"), ["Cy", "Di"]);
    assert_ne!(game.ask("Di", "NeedActivity(SELF)"), "Asleep");
}

#[test]
fn the_game_may_name_the_witnesses() {
    let mut game = game("");
    let ring =
        |witness| json!({ "op": "act", "who": "Ann", "action": "Ring", "witnesses": [witness] });
    assert!(refusal(&mut game, ring("Cyy")).contains("did you mean `Cy`"));
    game.send(ring("Cy"));
    assert_eq!(believers(&mut game, "Rang(Ann)"), ["Ann", "Cy"]);
}

#[test]
fn both_places_see_a_walk_and_staying_is_no_event() {
    let mut game = game("character Ed at Barn");
    game.send(walk("Ann", "Mill"));
    assert!(!remembers(&mut game, "Ann", "Go(*)"));
    assert!(refusal(&mut game, walk("Ann", "Frod")).contains("did you mean `Ford`"));
    game.send(walk("Ann", "Ford"));
    let saw = ["Ann", "Bo", "Cy", "Ed"].map(|who| remembers(&mut game, who, "Go(Ford)"));
    assert_eq!(saw, [true, true, true, false]);
    assert_eq!(game.state("Ann")["place"], "Ford");
    let answers = ["PlaceOf(Ann)", "IsHere(Ann)", "PlaceOf(Bo)", "IsHere(Bo)", "IsHere(Cy)"];
    assert_eq!(answers.map(|it| game.ask("Cy", it)), ["Ford", "True", "-", "False", "False"]);
    assert!(game.explanation("Cy").contains("at Ford, with Ann"));
}

#[test]
fn who_is_here_follows_leaving_joining_and_removal() {
    let mut game = game("");
    game.send(json!({ "op": "leave", "who": "Bo" }));
    assert_eq!(game.ask("Ann", "IsHere(Bo)"), "False");
    game.send(walk("Bo", "Ford"));
    game.send(json!({ "op": "remove", "who": "Ann" }));
    game.send(json!({ "op": "join", "who": "Bo" }));
    game.send(json!({ "op": "join", "who": "Flo", "like": "Cy" }));
    let here = game.send(json!({ "op": "query", "who": "Cy", "conditions": ["IsHere([x])"] }));
    assert_eq!(here["solutions"], json!([{ "x": "Bo" }, { "x": "Di" }, { "x": "Flo" }]));
}

#[test]
fn with_no_places_all_are_here_and_go_is_an_ordinary_action() {
    let mut game = Game(loaded("character Ann\ncharacter Bo").scenario);
    game.act("Ann", "Go(Anywhere)", "-");
    assert_eq!(["IsHere(Ann)", "PlaceOf(Ann)"].map(|it| game.ask("Bo", it)), ["True", "-"]);
}

#[test]
fn version_1_keeps_the_names_of_a_town_for_itself() {
    let script = "version 1\ncharacter Ann\n  PlaceOf(Cat) = Roof\n  Secret(Ann)\ncharacter Bo";
    let mut game = Game(loaded(script).scenario);
    game.act("Ann", "Recount(Secret(Ann))", "Bo");
    assert_eq!(game.ask("Ann", "PlaceOf(Cat)"), "Roof");
    assert_eq!(game.ask("Bo", "Secret(Ann)"), "-");
}

#[test]
fn a_failed_call_takes_a_walk_back() {
    let mut game = game("whenever anyone does Go(Barn)\n  set Mood(SELF) = Low");
    refusal(&mut game, walk("Ann", "Barn"));
    assert_eq!(["PlaceOf(Ann)", "IsHere(Ann)"].map(|it| game.ask("Bo", it)), ["Mill", "True"]);
}

#[test]
fn a_decision_to_stay_gives_way_and_a_plan_to_stay_goes_on() {
    let mut game = game(
        "character Ed at Barn
  do Go(Barn), priority 2
  do Whistle
character Flo at Barn
  goal Work, from the start
  plan day for Work
    do Go(Barn)
    do Thresh",
    );
    let deeds = [game.step(), game.step(), game.step()].concat();
    assert_eq!(deeds.iter().filter(|deed| *deed == "Whistle").count(), 3, "{deeds:?}");
    assert!(deeds.contains(&"Thresh".to_owned()), "{deeds:?}");
    assert!(game.explanation("Ed").contains("`Ed` is there already"));
}

const CHAT: &str = "scene Chat(A, B)\n  A: Well?\n  set Chatted(A)\n  B: Well.\n  A: Yes.\n";

fn begin(first: &str, second: &str) -> Value {
    json!({ "op": "begin", "scene": "Chat", "cast": [first, second] })
}

#[test]
fn a_scene_is_between_those_who_meet_is_overheard_and_ends_when_one_walks_off() {
    let mut game = game(&format!("character Ed at Mill\n{CHAT}"));
    assert!(refusal(&mut game, begin("Ann", "Cy")).contains("`Cy` is not where `Ann` is"));
    game.send(begin("Ann", "Ed"));
    game.step();
    assert_eq!(believers(&mut game, "Chatted(Ann)"), ["Ann", "Bo"]);
    assert_eq!(
        ["Bo", "Cy"].map(|who| remembers(&mut game, who, "Speak(*, *, *, *)")),
        [true, false]
    );
    game.send(walk("Ed", "Ford"));
    assert_eq!(
        ["Ann", "Cy"].map(|who| remembers(&mut game, who, "ConversationEnds(Chat)")),
        [true, false]
    );
    assert_eq!(game.step(), [""; 0]);
}

#[test]
fn a_scene_can_take_the_player_somewhere_else() {
    let play = Reading::new(&format!(
        "{HAMLET}player Ann
scene Trip
  Cy: Not here.
  Bo: Off you go.
  Ann does Go(Ford)
  Bo: Not there.
  Cy: Welcome."
    ));
    assert_eq!(play.said, ["Bo: Off you go.", "Ann does Go(Ford)", "Cy: Welcome."]);
}

#[test]
fn a_save_keeps_places_and_waiting_witnesses() {
    let document = loaded(&format!("{HAMLET}{CHAT}")).document.to_json();
    let ring = json!({ "op": "act", "who": "Ann", "action": "Ring" });
    let ask = |who| json!({ "op": "ask", "who": who, "belief": "Echoed(Ann)" });
    let step = || json!({ "op": "step" });
    let script = [
        ring,
        walk("Cy", "Mill"),
        walk("Bo", "Barn"),
        begin("Ann", "Cy"),
        step(),
        step(),
        ask("Bo"),
        ask("Cy"),
    ];
    Game::assert_resumable(&serde_json::from_str(&document).unwrap(), &script);
}

#[test]
fn a_save_in_a_place_that_is_gone_gets_a_note() {
    let mut before = game("");
    before.send(walk("Cy", "Barn"));
    let mut after = Game(loaded(&HAMLET.replace(", Barn", "")).scenario);
    let notes = after.0.load(&before.0.save()).unwrap();
    assert!(matches!(&notes[..], [note] if note.contains("`Barn`")), "{notes:?}");
    assert_eq!(after.ask("Cy", "PlaceOf(SELF)"), "Ford");
}

#[test]
fn check_knows_the_places() {
    for rule in ["do Go(Frod)", "do Go to Ford", "do Wade when PlaceOf(SELF) = Frod"] {
        assert_eq!(
            game(&format!("character Ed\n  {rule}")).warnings(),
            ["unknown-place"],
            "{rule}"
        );
    }
    assert_eq!(game("character Ed\n  do Go(Ford) when PlaceOf(SELF) = Mill").warnings(), [""; 0]);
    let misplaced =
        json!({ "fatima": 2, "places": ["Ford"], "characters": [{ "name": "Ed", "at": "Frod" }] });
    assert!(common::errors(&misplaced).contains("did you mean `Ford`"));

    let cast: String = (0..101).map(|number| format!("character V{number}\n")).collect();
    let warnings = |setting: &str| Game(loaded(&format!("{setting}\n{cast}")).scenario).warnings();
    assert_eq!(warnings("version 1"), ["large-cast"]);
    assert_eq!([warnings("empathy concerned"), warnings("place Ford")], [[""; 0], []]);
}
