//! A character's episodes: recalling, being reminded, and reappraising.

mod common;

use common::Game;
use serde_json::{Value, json};

fn market(version: u32, memory: Value) -> Value {
    let rule = |action: &str, desirability: i32| {
        let event = format!("Event(Action-End, *, {action}, SELF)");
        json!({ "event": event, "variables": [{ "desirability": desirability }] })
    };
    json!({
        "fatima": version,
        "characters": [
            { "name": "Ida", "beliefs": ["Busy(Market) = True"], "emotional_memory": memory },
            { "name": "Jon", "rules": [] },
        ],
        "rules": [{
            "name": "ida",
            "appraisal": [rule("Rob", -8), rule("Help", 7)],
            "decisions": [{
                "action": "Speak(Start, End, -, -)", "target": "Jon",
                "conditions": ["RemindedOf(Haggle, Jon, *, SELF) < 0"],
            }],
        }],
        "dialogue": [{
            "from": "Start", "to": "End",
            "text": "Last time, [[RemindedPart(Haggle, Subject)]] chose to [[RemindedPart(Haggle, Action)]] me.",
        }],
    })
}

fn robbed(version: u32, memory: Value) -> Game {
    let mut game = Game::new(&market(version, memory));
    game.act("Jon", "Haggle", "Ida");
    game.act("Jon", "Rob", "Ida");
    game.tick(400);
    game
}

/// Robbed once, and then helped until she likes the robber.
fn reconciled(version: u32, memory: Value) -> Game {
    let mut game = robbed(version, memory);
    for _ in 0..5 {
        game.act("Jon", "Help", "Ida");
        game.tick(1);
    }
    game
}

fn recall(game: &mut Game, cues: Value) -> Vec<Value> {
    let reply = game.send(json!({ "op": "recall", "who": "Ida", "cues": cues }));
    reply["recollections"].as_array().unwrap().clone()
}

/// How good the graph says that being robbed is.
fn worth_of_robbery(game: &mut Game) -> f64 {
    let graph = game.send(json!({ "op": "graph", "who": "Ida" }));
    let edge = graph["edges"].as_array().unwrap().iter().find(|edge| edge["action"] == "Rob");
    let node = edge.unwrap()["effect"].as_u64().unwrap() as usize;
    graph["nodes"][node]["situation"]["worth"].as_f64().unwrap()
}

#[test]
fn a_chain_of_cues_brings_back_a_whole_episode_only_in_its_order() {
    let mut game = robbed(1, json!({ "senses": ["Busy(Market)"] }));
    let (haggling, harm) =
        (json!({ "action": "Haggle" }), json!({ "action": "Rob", "target": "SELF" }));
    let found = recall(&mut game, json!([haggling, { "states": { "Busy(Market)": 1 } }, harm]));
    assert_eq!(found.iter().map(|one| &one["store"]).collect::<Vec<_>>(), ["graph", "episode"]);
    assert!(recall(&mut game, json!([harm, haggling])).is_empty());
    assert!(recall(&mut game, json!([{ "subject": "SELF", "action": "Haggle" }])).is_empty());

    let kept = game.send(json!({ "op": "episodes", "who": "Ida" }));
    let found = recall(&mut game, json!([haggling]));
    assert_eq!(found[1]["steps"], kept["episodes"][0]["steps"]);
    assert_eq!(found[1]["steps"][1]["action"], "Rob");
}

#[test]
fn a_recalled_episode_lasts_longer() {
    let mut left = robbed(1, json!({}));
    let mut recalled = left.clone();
    for _ in 0..8 {
        recall(&mut recalled, json!([{ "action": "Rob" }]));
        recalled.tick(1000);
        left.tick(1000);
    }
    let episodes = [left, recalled].map(|mut game| {
        game.tick(10_000);
        game.state("Ida")["emotional_memory"]["episodes"].take()
    });
    assert_eq!(episodes, [0, 1]);
}

#[test]
fn the_faded_part_of_an_episode_is_filled_in_from_what_usually_happens() {
    let mut game = robbed(1, json!({}));
    let is_guessed = |game: &mut Game| {
        let found = recall(game, json!([{ "action": "Rob" }]));
        found.last().unwrap()["steps"][0]["outcome"]["is_guess"] == true
    };
    assert!(!is_guessed(&mut game));
    for _ in 0..4 {
        game.act("Jon", "Haggle", "Ida");
        game.tick(500);
    }
    assert!(is_guessed(&mut game));
}

#[test]
fn a_line_mentions_what_something_reminds_her_of() {
    assert!(Game::new(&market(1, json!({}))).decisions("Ida").is_empty());
    let mut game = robbed(1, json!({}));
    let before = game.0.save();
    let decided = game.send(json!({ "op": "decide", "who": "Ida" }));
    assert_eq!(decided["decisions"][0]["utterance"], "Last time, Jon chose to Rob me.");
    assert_eq!(game.ask("Ida", "RemindedPart(Jon, Target)"), "Ida");
    assert_eq!(game.ask("Ida", "RemindedPart(Moon, Action)"), "-");
    let conditions = ["RemindedOf(Jon, [who], [what], SELF) < -0.5"];
    let rows = game.send(json!({ "op": "query", "who": "Ida", "conditions": conditions }));
    assert_eq!(rows["solutions"], json!([{ "who": "Jon", "what": "Rob" }]));
    assert_eq!(game.0.save(), before);

    let past = json!([{ "steps": [{ "subject": "Jon", "action": "Save(Cat)", "feelings": { "Joy": 5 } }] }]);
    let mut authored = Game::new(&market(1, json!({ "past": past })));
    assert_eq!(authored.ask("Ida", "RemindedPart(Cat, Subject)"), "Jon");
}

#[test]
fn a_wrong_softens_on_recall_and_over_time_once_the_wrongdoer_is_liked() {
    for (version, memory, softens) in [
        (1, json!({}), false),
        (1, json!({ "reappraises": true }), true),
        (2, json!({}), true),
        (2, json!({ "reappraises": false }), false),
    ] {
        let mut waiting = reconciled(version, memory);
        let before = worth_of_robbery(&mut waiting);
        let (mut asked, mut reminded) = (waiting.clone(), waiting.clone());
        recall(&mut asked, json!([{ "action": "Rob" }]));
        reminded.act("Jon", "Haggle", "Ida");
        waiting.tick(200);
        for (way, mut game) in [asked, reminded, waiting].into_iter().enumerate() {
            let after = worth_of_robbery(&mut game);
            assert_eq!(after > before + 0.1, softens, "version {version}, way {way}: {after}");
            assert_eq!(game.explanation("Ida").contains("|liking for Jon +0."), softens);
        }
    }
}

#[test]
fn a_wrong_stays_as_it_was_while_the_wrongdoer_is_disliked() {
    let [on, off] = [true, false]
        .map(|reappraises| worth_of_robbery(&mut robbed(1, json!({ "reappraises": reappraises }))));
    assert_eq!(on, off);
}

#[test]
fn reappraisal_does_not_depend_on_how_time_is_cut() {
    let saves = [1, 7, 700].map(|length| {
        let mut game = reconciled(1, json!({ "reappraises": true }));
        (0..700 / length).for_each(|_| game.tick(length));
        game.0.save()
    });
    assert!(saves[0] == saves[1] && saves[0] == saves[2]);
}

#[test]
fn a_save_at_any_step_recalls_and_reappraises_the_same() {
    let mut script = Vec::new();
    for action in ["Haggle", "Rob", "Help", "Help", "Help", "Haggle"] {
        script.push(json!({ "op": "act", "who": "Jon", "action": action, "target": "Ida" }));
        script.push(json!({ "op": "tick", "n": 9.5 }));
        script.push(
            json!({ "op": "recall", "who": "Ida", "cues": [{ "subject": "Jon" }], "rosy": true }),
        );
    }
    Game::assert_resumable(&market(2, json!({})), &script);
}

#[test]
fn a_failed_call_takes_back_its_reappraisals() {
    let mut game = reconciled(2, json!({}));
    let before = game.0.save();
    let failed = game.0.character_mut("Ida").unwrap().atomically(|me| {
        me.perceive(&"Event(Action-End, Jon, Haggle, Ida)".parse()?)?;
        me.advance(fatima::Time::ticks(200))?;
        me.advance(fatima::Time::ticks(u64::MAX))
    });
    assert!(failed.is_err());
    assert_eq!(game.0.save(), before);
}

#[test]
fn a_bad_recall_is_refused_with_a_hint_and_changes_nothing() {
    let mut game = reconciled(2, json!({}));
    let before = game.0.save();
    for (who, cues, hint) in [
        ("Ida", json!([]), "from 1 to 16"),
        ("Ida", json!(vec![json!({ "action": "Rob" }); 17]), "from 1 to 16"),
        ("Ida", json!([{}]), "give it a `subject`"),
        ("Ida", json!([{ "action": "Rob([x])" }]), "write `*`"),
        ("Ida", json!([{ "states": { "Wet": 2 } }]), "`Wet`"),
        ("Jon", json!([{ "action": "Rob" }]), "give the character `emotional_memory`"),
    ] {
        let request = json!({ "op": "recall", "who": who, "cues": cues });
        let reply = game.0.handle_json(&request.to_string());
        assert!(reply.contains("\"ok\":false") && reply.contains(hint), "{reply}");
    }
    assert_eq!(game.0.save(), before);
}

#[test]
fn check_warns_of_episodes_that_are_asked_for_in_vain() {
    let count = |document: &Value, code: &str| {
        Game::new(document).warnings().iter().filter(|found| **found == code).count()
    };
    let mut misspelt = market(2, json!({}));
    assert_eq!(count(&misspelt, "idle-memory"), 0);
    misspelt["dialogue"][0]["text"] = json!("[[RemindedPart(Haggle, Who)]]");
    assert_eq!(count(&misspelt, "idle-memory"), 1);
    assert_eq!(
        count(&market(2, json!({ "settings": { "episode_capacity": 0 } })), "idle-memory"),
        1
    );
    assert!(count(&market(2, Value::Null), "missing-system") > 0);
}
