//! Rumours and lies: what a hearer believes and feels, and where that can be traced to.

mod common;

use common::Game;
use common::script::{Reading, loaded};
use serde_json::{Value, json};

const FIRE: &str = "Burnt(Ulf, Barn)";
const RECOUNT: &str = "Recount(Burnt(Ulf, Barn))";
const DENIAL: &str = "Claim(Burnt(Ulf, Barn), False)";
const FARM: &str = "place Yard, Lane
everyone
  on learning Burnt([x], *) feel Reproach 5 toward [x]
  on Lie(*) feel Anger 4
character Ulf
character Ida
character Pal at Lane
  likes Ida 1
character Foe at Lane
  likes Ida -0.5
character Sam at Lane
whenever [s] does Burn to [t]
  set Burnt([s], [t])
";

/// Ida has seen the fire, and she and Ulf have joined the others.
fn after_the_fire(more: &str) -> Game {
    let mut game = Game(loaded(&format!("{FARM}{more}")).scenario);
    game.act("Ulf", "Burn", "Barn");
    for who in ["Ulf", "Ida"] {
        game.0.move_to(who, "Lane").unwrap();
    }
    game
}

/// To three decimals.
fn certainty(game: &mut Game, who: &str) -> f64 {
    (game.number(who, &format!("CertaintyOf({FIRE})")) * 1000.0).round() / 1000.0
}

fn chain(game: &mut Game, who: &str) -> Vec<String> {
    let reply = game.send(json!({ "op": "trace", "who": who, "belief": FIRE }));
    let link =
        |link: &Value| ["who", "how", "from"].map(|key| link[key].as_str().unwrap()).join(" ");
    reply["chain"].as_array().unwrap().iter().map(link).collect()
}

#[test]
fn trust_follows_liking_and_can_be_set() {
    for (setting, expected) in
        [("", [0.95, 0.45, 0.7]), ("trust stranger 0.4, enemy 0", [0.95, 0.2, 0.4])]
    {
        let mut game = after_the_fire(setting);
        let heard = ["Pal", "Foe", "Sam"].map(|who| {
            assert_eq!(game.ask(who, FIRE), "-");
            game.act("Ida", RECOUNT, who);
            certainty(&mut game, who)
        });
        assert_eq!(heard, expected);
        assert_eq!(game.ask("Ida", &format!("ToM(Sam, {FIRE})")), "True");
    }
    assert!(common::errors(&json!({ "fatima": 2, "trust": { "friend": 2 } })).contains("0 to 1"));
}

#[test]
fn hearsay_is_felt_once_by_its_certainty_and_explained() {
    let mut game = after_the_fire("");
    game.act("Ida", RECOUNT, "Foe");
    game.act("Foe", RECOUNT, "Sam");
    game.act("Ida", RECOUNT, "Sam");
    assert_eq!(certainty(&mut game, "Sam"), 0.7);
    assert_eq!(chain(&mut game, "Sam"), ["Sam heard Ida", "Ida saw -"]);
    assert_eq!(game.emotions("Sam"), ["Reproach"]);
    assert!((game.number("Foe", "EmotionIntensity(SELF, Reproach)") - 5.0 * 0.45).abs() < 1e-6);
    let why = game.explanation("Foe");
    assert!(why.contains("5 × 0.45 for certainty"), "{why}");
    assert!(why.contains("heard from Ida") && why.contains("back to Ida, who saw it"), "{why}");
}

#[test]
fn the_surer_story_wins_but_never_against_ones_own_eyes() {
    let mut game = after_the_fire("");
    game.act("Ida", RECOUNT, "Pal");
    game.act("Ida", RECOUNT, "Foe");
    for who in ["Pal", "Foe", "Ida"] {
        game.act("Ulf", DENIAL, who);
    }
    assert_eq!(["Pal", "Foe", "Ida"].map(|who| game.ask(who, FIRE)), ["True", "False", "True"]);
    assert_eq!(chain(&mut game, "Foe"), ["Foe heard Ulf", "Ulf made up -"]);
    assert_eq!(chain(&mut game, "Ulf"), ["Ulf saw -"]);
    let is_angry = |who| game.emotions(who).contains(&"Anger".to_owned());
    assert_eq!(["Pal", "Foe", "Ida"].map(is_angry), [false, false, true]);
}

#[test]
fn a_true_claim_is_no_origin_and_a_belief_given_with_no_event_was_begun_with() {
    let mut game = after_the_fire("");
    assert_eq!(chain(&mut game, "Sam"), [""; 0]);
    game.act("Ida", &format!("Claim({FIRE}, True)"), "Sam");
    assert_eq!(chain(&mut game, "Sam"), ["Sam heard Ida", "Ida saw -"]);
    game.send(json!({ "op": "tell", "who": "Sam", "belief": FIRE, "value": "Maybe" }));
    assert_eq!(chain(&mut game, "Sam"), ["Sam began -"]);
    assert_eq!(game.ask("Sam", &format!("HeardFrom({FIRE})")), "-");
}

#[test]
fn what_cannot_be_told_is_refused_and_changes_nothing() {
    let mut game = after_the_fire("");
    game.0.move_to("Pal", "Yard").unwrap();
    let before = game.0.save().to_string();
    for (teller, action, hearer, message) in [
        ("Sam", RECOUNT, "Foe", "believes nothing"),
        ("Ida", RECOUNT, "Pal", "not here"),
        ("Ida", RECOUNT, "Ida", "not here"),
        ("Ida", RECOUNT, "-", "not here"),
        ("Ida", "Claim(Mood(Sam), -9)", "Sam", "no stored belief"),
        ("Ida", "Claim(Burnt(Ulf, Barn), -)", "Sam", "no value to claim"),
    ] {
        let error = game.0.act(teller, action, hearer).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
        assert_eq!(game.0.save().to_string(), before);
    }
}

#[test]
fn a_failed_call_takes_a_source_back() {
    let mut game = after_the_fire("whenever Ida does Recount(*) to Sam\n  set Mood(SELF) = Low");
    game.act("Ida", RECOUNT, "Foe");
    game.act("Foe", RECOUNT, "Sam");
    let before = game.0.save().to_string();
    game.0.act("Ida", RECOUNT, "Sam").unwrap_err();
    assert_eq!(game.0.save().to_string(), before);
}

#[test]
fn a_line_can_say_who_told() {
    let play = Reading::new(
        "player You
place Shop, Street
character You
character Ann
character Bram at Street
whenever [s] does Steal to [v]
  set Stole([s], [v])
scene Day
  You does Steal to Cy
  Ann does Go(Street)
  You does Go(Street)
  Ann does Recount(Stole(You, Cy)) to Bram
  Bram: [[[teller]]] told me you stole from [[[victim]]].
    when HeardFrom(Stole(You, [victim])) = [teller]",
    );
    assert_eq!(play.said.last().unwrap(), "Bram: Ann told me you stole from Cy.");
}

#[test]
fn a_save_at_any_moment_keeps_every_source() {
    let document = loaded(FARM).document.to_json();
    let act = |who, action, target| json!({ "op": "act", "who": who, "action": action, "target": target });
    let trace = |who| json!({ "op": "trace", "who": who, "belief": FIRE });
    let script = [
        act("Ulf", "Burn", "Barn"),
        act("Ida", "Go(Lane)", "-"),
        json!({ "op": "tick", "n": 3 }),
        act("Ida", RECOUNT, "Pal"),
        act("Pal", RECOUNT, "Sam"),
        json!({ "op": "remove", "who": "Pal" }),
        act("Sam", DENIAL, "Foe"),
        trace("Sam"),
        trace("Foe"),
        json!({ "op": "explain", "who": "Sam" }),
    ];
    Game::assert_resumable(&serde_json::from_str(&document).unwrap(), &script);
}

#[test]
fn gossips_spread_a_rumour_by_themselves_and_each_can_trace_it() {
    let mut script = "place P0, P1, P2, P3, P4, P5, P6, P7, P8, P9
kind Gossip
  do Recount(Burnt([x], [y])) to [h], priority 100
    when Burnt([x], [y]) and IsHere([h]) and not ToM([h], Burnt([x], [y]))
  do Go([p]) when Haunt([p])
  do Linger
character Seer is Gossip
  Burnt(Ulf, Barn)
"
    .to_owned();
    for number in 0..30 {
        let (home, other) = (number / 3, (number / 3 + 1 + number % 3) % 10);
        script += &format!(
            "character V{number} is Gossip at P{home}\n  Haunt(P{home})\n  Haunt(P{other})\n"
        );
    }
    let mut game = Game(loaded(&script).scenario);
    assert_eq!(game.warnings(), [""; 0]);
    (0..60).for_each(|_| drop(game.step()));
    for number in 0..30 {
        let who = format!("V{number}");
        let links = chain(&mut game, &who);
        assert_eq!(links.last().unwrap(), "Seer began -");
        let expected = 0.7_f64.powi(links.len() as i32 - 1);
        assert!((certainty(&mut game, &who) - expected).abs() < 1e-3, "{links:?}");
    }
}
