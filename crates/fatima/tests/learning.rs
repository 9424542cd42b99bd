//! What a character with an emotional memory learns is what a reader would expect.

mod common;

use common::Game;
use serde_json::{Value, json};

/// Ida, with a memory and some attitudes, among Jon and Kay.
fn village(memory: Value, attitudes: Value) -> Game {
    let rule = |action: &str, variables: Value| json!({ "event": format!("Event(Action-End, [s], {action}, [t])"), "variables": variables });
    Game::new(&json!({
        "fatima": 1,
        "characters": [
            { "name": "Ida", "emotional_memory": memory, "attitudes": attitudes },
            { "name": "Jon", "rules": [] },
            { "name": "Kay", "rules": [] },
        ],
        "rules": [{ "name": "ida", "appraisal": [
            rule("Kick", json!([{ "desirability": -7 }])),
            rule("Mock", json!([{ "desirability": -3.5 }, { "praiseworthiness": -3.5 }])),
            rule("Treat", json!([{ "desirability": 3.5 }])),
            rule("Trip", json!([{ "desirability": -5 }, { "desirability_for_others": -7, "target": "[s]" }])),
        ] }],
    }))
}

/// Has something happen so many times, with a pause after each.
fn repeat(game: &mut Game, times: usize, [who, action, target]: [&str; 3], pause: u64) {
    for _ in 0..times {
        game.act(who, action, target);
        game.tick(pause);
    }
}

fn liking(game: &mut Game, of: &str) -> f64 {
    game.number("Ida", &format!("AttitudeToward({of})"))
}

/// A past in which a kick always followed an action.
fn kicked_after([subject, action, target]: [&str; 3], times: u32) -> Value {
    json!([{ "times": times, "steps": [
        { "subject": subject, "action": action, "target": target },
        { "subject": "Jon", "action": "Kick", "target": "SELF", "feelings": { "Distress": 6 } },
    ] }])
}

#[test]
fn a_trait_amplifies_how_a_fear_ends_by_that_endings_own_valence() {
    let ending = |personality: Value, is_kicked: bool| {
        let past = kicked_after(["Jon", "Glare", "SELF"], 3);
        let mut game = village(json!({ "personality": personality, "past": past }), json!({}));
        game.act("Jon", "Glare", "Ida");
        let request = match is_kicked {
            true => {
                json!({ "op": "act", "who": "Jon", "action": "Kick", "target": "Ida", "report": true })
            }
            false => json!({ "op": "tick", "n": 10, "report": true }),
        };
        let felt = game.send(request)["feelings"].take();
        let last = felt.as_array().unwrap().last().unwrap();
        assert_eq!(last["type"], if is_kicked { "Fears-Confirmed" } else { "Relief" });
        last["intensity"].as_f64().unwrap()
    };
    let (plain, anxious, outgoing) =
        (json!({}), json!({ "neuroticism": 1 }), json!({ "extraversion": 1 }));
    assert_eq!(ending(anxious.clone(), false), ending(plain.clone(), false));
    assert_eq!(ending(outgoing.clone(), true), ending(plain.clone(), true));
    assert!(ending(anxious, true) > ending(plain.clone(), true) + 2.0);
    assert!(ending(outgoing, false) > ending(plain, false) + 2.0);
}

#[test]
fn blame_and_credit_go_to_the_actor_and_not_to_victims_or_bystanders() {
    for (action, sign) in [("Kick", -1.0), ("Treat", 1.0)] {
        let mut game = village(json!({}), json!({ "Kay": 0.25 }));
        for _ in 0..3 {
            game.act("Ida", "Nod", "Kay");
            game.act("Jon", action, "Kay");
            game.act("Kay", "Hum", "Ida");
            repeat(&mut game, 1, ["Jon", action, "Ida"], 200);
        }
        assert!(liking(&mut game, "Jon") * sign > 0.25, "{action}");
        assert_eq!(liking(&mut game, "Kay"), 0.25, "{action}");
        assert_eq!(game.number("Ida", "SolidarityWith(Kay)"), 0.0, "{action}");
        assert_eq!(game.number("Ida", "PraiseFor(Hum)"), 0.0, "{action}");
    }
}

#[test]
fn a_friend_who_trips_is_pitied_and_not_blamed() {
    let mut game = village(json!({}), json!({ "Kay": 0.6 }));
    game.act("Kay", "Trip", "-");
    assert_eq!(game.emotions("Ida"), ["Pity"]);
    game.tick(1);
    assert_eq!(liking(&mut game, "Kay"), 0.6);
}

#[test]
fn learning_has_the_sign_of_the_experience() {
    let memory = json!({ "praise": { "Mock": -0.8 } });
    let mut game = village(memory, json!({ "Jon": -0.8, "Kay": 0.8 }));
    repeat(&mut game, 2, ["Jon", "Mock", "Ida"], 300);
    repeat(&mut game, 2, ["Kay", "Treat", "Ida"], 300);
    repeat(&mut game, 6, ["Kay", "Hum", "Ida"], 1);
    game.send(json!({ "op": "consolidate", "who": "Ida" }));
    assert_eq!([liking(&mut game, "Jon"), liking(&mut game, "Kay")], [-0.8, 0.8]);
    assert_eq!(game.number("Ida", "PraiseFor(Mock)"), -0.8);

    repeat(&mut game, 1, ["Jon", "Treat", "Ida"], 300);
    repeat(&mut game, 1, ["Kay", "Mock", "Ida"], 300);
    assert!(liking(&mut game, "Jon") > -0.7 && liking(&mut game, "Kay") < 0.7);
}

#[test]
fn relief_lessens_fear_and_the_dislike_of_a_thing_but_wins_nobody_love() {
    for scare in [["Jon", "Glare", "Ida"], ["Ida", "Enter", "Cellar"]] {
        let memory = json!({ "past": kicked_after(scare, 2) });
        let mut game = village(memory, json!({ "Jon": -0.4, "Cellar": -0.4 }));
        repeat(&mut game, 40, scare, 20);
        game.act(scare[0], scare[1], scare[2]);
        assert!(game.state("Ida")["emotional_memory"]["awaited"].is_null(), "{scare:?}");
        assert_eq!(liking(&mut game, "Jon"), -0.4);
        assert_eq!(game.number("Ida", &format!("PraiseFor({})", scare[1])), 0.0);
        let cellar = liking(&mut game, "Cellar");
        assert!(if scare[2] == "Cellar" { -0.39 < cellar && cellar < 0.0 } else { cellar == -0.4 });
    }
}

#[test]
fn gifts_are_neither_a_defeat_nor_a_victory_and_blows_are() {
    let mut game = village(json!({}), json!({}));
    repeat(&mut game, 5, ["Kay", "Treat", "Ida"], 100);
    repeat(&mut game, 5, ["Ida", "Treat", "Kay"], 100);
    repeat(&mut game, 5, ["Jon", "Kick", "Ida"], 100);
    assert_eq!(game.number("Ida", "DominanceOver(Kay)"), 0.0);
    assert!(game.number("Ida", "DominanceOver(Jon)") < -0.5);
}

#[test]
fn one_blow_in_a_routine_is_feared_for_a_while_and_leaves_nobody_better_off() {
    let mut game = village(json!({}), json!({}));
    let mut fears = Vec::new();
    for day in 0..40 {
        let mut fear = 0.0_f64;
        for [action, target] in [["Walk", "Mill"], ["Grind", "-"], ["Walk", "Home"]] {
            game.act("Ida", action, target);
            fear = fear.max(game.number("Ida", "TotalFeeling(Fear)"));
            if day == 1 && action == "Grind" {
                game.act("Jon", "Kick", "Ida");
            }
            game.tick(4);
            assert!(game.number("Ida", "Mood(SELF)") <= 0.0, "day {day}");
        }
        fears.push(fear);
    }
    assert!(fears[2] > 3.0 && fears[25..].iter().all(|fear| *fear == 0.0), "{fears:?}");
    assert_eq!([liking(&mut game, "Mill"), liking(&mut game, "Home")], [0.0, 0.0]);
}
