//! What a session keeps when requests fail, and when characters come and go.

mod common;

use common::Game;
use fatima::Story;
use fatima::scenario::Next;
use serde_json::json;

#[test]
fn self_in_a_goal_or_an_attitude_is_whoever_plays_the_role() {
    let mut game = Game::new(&json!({
        "fatima": 1,
        "characters": [{
            "name": "Kit",
            "goals": [{ "name": "Fed(SELF)", "significance": 4, "likelihood": 0.5 }],
            "attitudes": { "Bowl(SELF)": 0.5 },
            "identities": [{ "name": "Heir(SELF)", "category": "Family", "salience": 1 }],
        }],
        "rules": [{ "name": "all", "appraisal": [{
            "event": "Event(Action-End, *, Cook, *)",
            "variables": [{ "goal_probability": 0.25, "target": "Fed(SELF)" }],
        }] }],
    }));
    game.send(json!({ "op": "join", "who": "Tom", "like": "Kit" }));
    game.act("Kit", "Cook", "-");
    let saved = game.0.save();
    assert_eq!(game.0.load(&saved).unwrap(), [""; 0]);
    for who in ["Kit", "Tom"] {
        assert_eq!(game.emotions(who), ["Hope"]);
        assert_eq!(game.number(who, &format!("GoalLikelihood(Fed({who}))")), 0.75);
        assert_eq!(game.number(who, "AttitudeToward(Bowl(SELF))"), 0.5);
        assert_eq!(game.ask(who, "IdentitySalient(Heir(SELF))"), "True");
    }
}

#[test]
fn a_refused_request_leaves_no_trace_in_a_model_of_another_mind() {
    let mut game = Game::new(&json!({
        "fatima": 1,
        "characters": [
            { "name": "Kit", "knows": ["Tom"] },
            { "name": "Tom", "needs": { "reactions": [
                { "event": "Event(Action-End, *, Swallow, [x])", "changes": ["Consume([x])"] },
            ] } },
        ],
        "rules": [{ "name": "all", "appraisal": [
            { "event": "Event(Action-End, *, Swallow, *)", "variables": [{ "desirability": -2 }] },
        ] }],
    }));
    let before = game.0.save();
    assert!(game.0.act("Tom", "Swallow", "Button").is_err());
    assert_eq!(game.0.save(), before);
}

#[test]
fn a_latecomer_with_needs_resumes_exactly_after_tiny_ticks() {
    let document = json!({ "fatima": 1, "characters": [{ "name": "Kit", "needs": {} }] });
    let mut script = vec![json!({ "op": "tick", "n": 0.3 })];
    script.push(json!({ "op": "join", "who": "Tom", "like": "Kit" }));
    let spans = [1e-9, 7e-9, 0.1, 1e-9, 1e-9, 500.0, 3e-9, 1e-9];
    script.extend(spans.map(|span| json!({ "op": "tick", "n": span })));
    script.push(json!({ "op": "state", "who": "Tom" }));
    Game::assert_resumable(&document, &script);
}

#[test]
fn leaving_ends_an_action_and_a_timeout_passes_the_floor_on() {
    let floor = ["Has(Floor) = Kit"];
    let mut game = Game::new(&json!({
        "fatima": 1,
        "characters": [{ "name": "Kit", "beliefs": floor }, { "name": "Tom", "beliefs": floor }],
        "timeouts": [{
            "belief": "Has(Floor)", "after": 1,
            "effects": [{ "belief": "Has(Floor)", "value": "[other]" }],
        }],
    }));
    game.send(json!({ "op": "perceive", "event": "Event(Action-Start, Kit, Sweep, Yard)" }));
    assert_eq!(game.decisions("Kit"), ["Busy(Sweep)"]);
    game.send(json!({ "op": "leave", "who": "Kit" }));
    game.tick(1);
    assert_eq!(game.ask("Tom", "Has(Floor)"), "Tom");
    game.send(json!({ "op": "join", "who": "Kit" }));
    assert_eq!(game.decisions("Kit"), [""; 0]);
}

/// A story in which Kit bows in the first round, and `who` runs into an endless rule at `tick`.
fn doomed(who: &str, tick: u64) -> Story {
    let endless = [format!("Tick(SELF) >= {tick}"), format!("SELF = {who}"), "SI(Kit) > 0".into()];
    let game = Game::new(&json!({
        "fatima": 1,
        "characters": [{ "name": "Kit" }, { "name": "Tom" }],
        "rules": [{
            "name": "all",
            "importance": [{ "target": "[x]", "value": 1, "conditions": ["SI([x]) > 0"] }],
            "decisions": [
                { "action": "Bow", "conditions": ["SELF = Kit", "Tick(SELF) = 0"] },
                { "action": "Ponder", "conditions": endless },
            ],
        }],
    }));
    Story::new(game.0).played_as("Tom").unwrap()
}

#[test]
fn rounds_that_were_played_are_delivered_before_an_error() {
    for (who, tick) in [("Tom", 1), ("Tom", 5), ("Kit", 5)] {
        let mut story = doomed(who, tick);
        let mut deeds = 0;
        while let Ok((happened, next)) = story.advance() {
            assert_eq!(next, Next::Continue);
            deeds += happened.iter().filter_map(|happening| happening.deed()).count();
        }
        assert_eq!((deeds, story.rounds()), (1, tick), "{who}");
    }
}

#[test]
fn a_misspelt_layer_gets_a_note_and_an_absent_one_does_not() {
    let mut game = Game::new(&json!({
        "fatima": 1,
        "characters": [{ "name": "Kit" }],
        "rules": [{ "name": "all", "decisions": [{ "action": "Smile", "layer": "Expressive" }] }],
    }));
    let mut decide = |layer| game.send(json!({ "op": "decide", "who": "Kit", "layer": layer }));
    let note = "no rule has the layer `Expresive`; did you mean `Expressive`?";
    assert_eq!(decide("Expresive"), json!({ "ok": true, "decisions": [], "notes": [note] }));
    assert_eq!(decide("Combat"), json!({ "ok": true, "decisions": [] }));
}
