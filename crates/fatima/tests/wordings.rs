//! Which wording of a line is said, and how its blanks are filled.

mod common;

use std::collections::BTreeSet;

use common::Game;
use serde_json::{Value, json};

const CALLS: [&str; 4] = ["Fish!", "Fresh fish!", "Eels, alive!", "Cockles!"];

fn market(action: &str) -> Value {
    let lines = CALLS.map(|text| json!({ "from": "Start", "to": "Start", "text": text }));
    json!({
        "fatima": 1,
        "characters": [{ "name": "Molly" }],
        "rules": [{ "name": "crying", "decisions": [{ "action": action }] }],
        "dialogue": lines,
    })
}

const CRY: &str = "Speak(Start, Start, -, -)";

fn proposed(game: &mut Game) -> Value {
    game.send(json!({ "op": "decide", "who": "Molly" }))["decisions"][0].clone()
}

fn assert_takes_turns(said: &[Value]) {
    for window in said.windows(CALLS.len()) {
        let distinct: BTreeSet<&str> = window.iter().map(|words| words.as_str().unwrap()).collect();
        assert_eq!(distinct, BTreeSet::from(CALLS), "{said:?}");
    }
}

#[test]
fn a_game_that_says_what_it_is_told_hears_no_repeat_while_others_wait() {
    let mut openings = BTreeSet::new();
    for seed in 0..40 {
        let mut game = Game::new(&market(CRY));
        game.0.set_seed(seed);
        let mut said = Vec::new();
        for _ in 0..10 {
            let decision = proposed(&mut game);
            game.tick(1);
            assert_eq!(proposed(&mut game), decision);
            said.push(decision["utterance"].clone());
            game.act("Molly", CRY, "-");
        }
        assert_takes_turns(&said);
        openings.insert(format!("{} {}", said[0], said[1]));
    }
    assert!(openings.len() >= 10, "{openings:?}");
}

#[test]
fn the_turn_loop_repeats_no_wording_while_others_wait() {
    for (seed, action) in (0..20).zip([CRY, "Speak(Start, *, *, *)"].iter().cycle()) {
        let mut game = Game::new(&market(action));
        game.0.set_seed(seed);
        let step = |_| game.send(json!({ "op": "step" }))["deeds"][0]["utterance"].clone();
        assert_takes_turns(&Vec::from_iter((0..12).map(step)));
    }
}

#[test]
fn an_open_action_takes_turns_among_lines_of_different_styles() {
    let mut document = market("Speak(Start, *, *, *)");
    for (at, line) in document["dialogue"].as_array_mut().unwrap().iter_mut().enumerate() {
        line["style"] = format!("Style{at}").into();
    }
    let mut game = Game::new(&document);
    let mut said = Vec::new();
    for _ in 0..9 {
        let words = proposed(&mut game)["utterance"].clone();
        let at = CALLS.iter().position(|call| words == *call).unwrap();
        game.act("Molly", &format!("Speak(Start, Start, -, Style{at})"), "-");
        said.push(words);
    }
    assert_takes_turns(&said);
}

#[test]
fn used_wordings_are_saved() {
    let round = [
        json!({ "op": "step" }),
        json!({ "op": "decide", "who": "Molly" }),
        json!({ "op": "act", "who": "Molly", "action": CRY }),
        json!({ "op": "choose", "who": "Molly", "choice": 1 }),
    ];
    Game::assert_resumable(&market(CRY), &[round.clone(), round].concat());
}

#[test]
fn decisions_choices_and_deeds_give_the_id_of_their_line() {
    let mut document = market(CRY);
    document["dialogue"] =
        json!([{ "from": "Start", "to": "Start", "text": "Eels!", "id": "eels" }]);
    let mut game = Game::new(&document);
    assert_eq!(proposed(&mut game)["id"], "eels");
    assert_eq!(game.send(json!({ "op": "choices", "who": "Molly" }))["choices"][0]["id"], "eels");
    let round = game.send(json!({ "op": "step" }));
    assert_eq!([&round["deeds"][0]["id"], &round["deeds"][0]["line"]], ["eels"; 2]);
}

#[test]
fn numbers_are_spoken_without_the_noise_of_binary_arithmetic() {
    for (sum, spoken) in [
        ("Math(0.1, Plus, 0.2)", "0.3"),
        ("Math(100.1, Minus, 100)", "0.1"),
        ("Math(Math(0.3, Minus, 0.1), Minus, 0.2)", "0"),
        ("Math(1234567.1, Times, 3)", "3703701.3"),
        ("Math(-4.35, Times, 100)", "-435"),
        ("Math(0.00005, Times, 1)", "0.00005"),
        ("Math(9007199254740991, Times, 1)", "9007199254740991"),
    ] {
        let mut document = market(CRY);
        document["dialogue"] =
            json!([{ "from": "Start", "to": "Start", "text": format!("[[{sum}]]") }]);
        assert_eq!(proposed(&mut Game::new(&document))["utterance"], spoken);
    }
}
