//! An emotional memory inside a character, from a scenario file.

mod common;

use common::Game;
use serde_json::{Value, json};

fn inn(memory: Value) -> Value {
    json!({
        "fatima": 1,
        "characters": [
            { "name": "Marta", "beliefs": ["Coins(SELF) = 5"], "emotional_memory": memory },
            { "name": "Rolf", "rules": [] },
        ],
        "rules": [{
            "name": "keeper",
            "appraisal": [
                { "event": "Event(Property-Change, *, Coins(SELF), 0)", "variables": [{ "desirability": -8 }] },
            ],
            "decisions": [
                { "action": "Serve", "target": "Rolf", "conditions": ["ExpectedOutcome(Serve, Rolf) >= 0"] },
            ],
        }],
        "world": [{
            "event": "Event(Action-End, [s], Cheat, [t])",
            "effects": [{ "belief": "Coins([t])", "value": 0, "observer": "[t]" }],
        }],
    })
}

fn cheated() -> Game {
    let mut game = Game::new(&inn(json!({})));
    for (who, action, target) in [("Marta", "Serve", "Rolf"), ("Rolf", "Cheat", "Marta")] {
        game.act(who, action, target);
        game.tick(1);
    }
    game.tick(300);
    game
}

#[test]
fn she_learns_to_fear_distrust_and_avoid_what_hurt_her() {
    assert_eq!(Game::new(&inn(json!({}))).decisions("Marta"), ["Serve"]);
    let mut game = cheated();
    assert!(game.decisions("Marta").is_empty());
    assert!(game.number("Marta", "AttitudeToward(Rolf)") < 0.0);
    assert!(game.number("Marta", "DominanceOver(Rolf)") < 0.0);
    assert_eq!(game.ask("Marta", "Recalls(Rolf, Cheat, SELF)"), "True");
    assert_eq!(game.ask("Marta", "Recalls(Rolf, Pay, *)"), "False");
    assert_eq!(game.ask("Rolf", "Recalls(*, *, *)"), "-");
    assert_eq!(game.ask("Marta", "BestRemembered(*)"), "Serve");

    game.act("Marta", "Serve", "Rolf");
    assert_eq!(game.emotions("Marta"), ["Fear"]);
    let text = game.explanation("Marta");
    assert!(text.contains("through the memory of Rolf Cheat → Marta"), "{text}");
    assert!(text.contains("after Marta Serve → Rolf, fears Rolf Cheat → Marta"), "{text}");
    assert_eq!(game.state("Marta")["emotional_memory"]["awaited"]["feared"]["probability"], 1.0);

    let mut again = game.clone();
    again.act("Rolf", "Cheat", "Marta");
    assert_eq!(again.emotions("Marta"), ["Distress", "Fears-Confirmed"]);
    game.act("Rolf", "Pay", "Marta");
    game.tick(10);
    assert_eq!(game.emotions("Marta"), ["Relief"]);
}

#[test]
fn an_authored_past_is_feared_and_only_heeded_events_count() {
    let mut game = Game::new(&inn(json!({
        "heeds": ["Event(*, Rolf, *, SELF)"],
        "past": [{ "steps": [
            { "subject": "Rolf", "action": "Order", "target": "SELF" },
            { "subject": "Rolf", "action": "Cheat", "target": "SELF", "feelings": { "Anger": 7 } },
        ] }],
    })));
    game.act("Rolf", "Order", "Marta");
    (0..5).for_each(|_| game.act("Marta", "Wipe", "-"));
    assert_eq!(game.number("Marta", "EmotionIntensity(SELF, Fear)"), 7.0);
    assert_eq!(game.state("Marta")["emotional_memory"]["short_term"].as_array().unwrap().len(), 1);
}

#[test]
fn a_dull_day_is_consolidated_only_on_demand() {
    let nodes =
        |game: &mut Game| game.state("Marta")["emotional_memory"]["nodes"].as_u64().unwrap();
    let mut game =
        Game::new(&inn(json!({ "consolidate_on": ["Event(Action-End, SELF, Sleep, *)"] })));
    game.act("Marta", "Wipe", "-");
    game.tick(1);
    let mut asked = game.clone();
    assert_eq!(nodes(&mut game), 0);
    game.act("Marta", "Sleep", "-");
    asked.send(json!({ "op": "consolidate", "who": "Marta" }));
    assert_eq!((nodes(&mut game), nodes(&mut asked)), (3, 2));
}

#[test]
fn a_save_at_any_step_goes_on_the_same() {
    let document = inn(
        json!({ "senses": ["Coins(SELF)"], "settings": { "mutation_rate": 0.5, "upkeep_period": 3 } }),
    );
    let script =
        [("Marta", "Serve"), ("Rolf", "Cheat"), ("Marta", "Serve"), ("Rolf", "Pay")].into_iter();
    let script = script.cycle().take(10).flat_map(|(who, action)| {
        let target = if who == "Rolf" { "Marta" } else { "Rolf" };
        [
            json!({ "op": "act", "who": who, "action": action, "target": target }),
            json!({ "op": "tick", "n": 1.5 }),
        ]
    });
    Game::assert_resumable(&document, &script.collect::<Vec<_>>());
}

#[test]
fn a_failed_call_leaves_memory_as_it_was() {
    let mut game = cheated();
    let (before, marta) = (game.0.save(), game.0.character_mut("Marta").unwrap());
    let failed = marta.atomically(|me| {
        me.perceive(&"Event(Action-End, Marta, Serve, Rolf)".parse()?)?;
        me.advance(fatima::Time::ticks(500))?;
        me.advance(fatima::Time::ticks(u64::MAX))
    });
    assert!(failed.is_err());
    assert_eq!(game.0.save(), before);
}

#[test]
fn mistakes_are_named_with_their_places() {
    let errors = common::errors(&inn(json!({
        "settings": { "lerning_rate": 0.5, "horizon": 99 },
        "personality": { "neuroticism": 3 },
        "heeds": ["Cheat"],
    })));
    for expected in [
        "did you mean `learning_rate`",
        "`horizon` cannot be 99",
        "Neuroticism cannot be 3",
        "`Cheat` is not an event",
    ] {
        assert!(errors.contains(expected), "{errors}");
    }
    assert_eq!(Game::new(&inn(json!({}))).warnings(), [""; 0]);
    assert_eq!(Game::new(&inn(Value::Null)).warnings(), ["missing-system"]);
    let idle = json!({ "senses": ["Weather(Now)"], "settings": { "consolidation_saliency": 2 } });
    assert_eq!(Game::new(&inn(idle)).warnings(), ["unwritten-belief", "idle-memory"]);
}

#[test]
fn a_latecomers_past_is_fresh_and_a_long_tick_does_not_hide_its_relief() {
    let mut document = inn(json!({ "past": [{ "steps": [
        { "subject": "Rolf", "action": "Order" },
        { "subject": "Rolf", "action": "Cheat", "feelings": { "Anger": 7 } },
    ] }] }));
    let transition = json!({ "from": "Start", "stimulus": "Emotion(Relief)", "to": "Anger" });
    document["rules"][0]["mood_machine"] =
        json!({ "automata": [{ "name": "a", "transitions": [transition] }] });
    let mut game = Game::new(&document);
    game.tick(100_000);
    game.send(json!({ "op": "join", "who": "Mia", "like": "Marta" }));
    game.act("Rolf", "Order", "-");
    assert_eq!((game.emotions("Marta").len(), game.number("Mia", "TotalFeeling(Fear)")), (0, 7.0));
    game.tick(500);
    assert_eq!(game.ask("Mia", "MoodOnAxis(Temper)"), "Anger");
}

#[test]
fn an_edit_reaches_the_attitudes_that_have_not_moved() {
    let with_cat = |liking: f64| {
        let mut document = inn(json!({}));
        document["characters"][0]["attitudes"] = json!({ "Cat": liking, "Rolf": 0.5 });
        Game::new(&document)
    };
    let (mut game, edited) = (with_cat(0.2), with_cat(-0.9));
    game.act("Rolf", "Cheat", "Marta");
    game.tick(1);
    game.0.reload(&edited.0).unwrap();
    assert!(
        game.number("Marta", "AttitudeToward(Cat)") == -0.9
            && game.number("Marta", "AttitudeToward(Rolf)") < 0.5
    );
}
