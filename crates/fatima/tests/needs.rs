//! Needs inside a character, from a scenario file.

mod common;

use common::Game;
use fatima::Story;
use fatima::scenario::Next;
use serde_json::{Value, json};

fn cook(needs: Value) -> Value {
    json!({
        "fatima": 1,
        "characters": [{ "name": "Ada", "needs": needs }, { "name": "Bo", "rules": [] }],
        "rules": [{
            "name": "cook",
            "appraisal": [{
                "event": "Event(Property-Change, SELF, NeedIntensity(Hunger), [i])",
                "conditions": ["[i] >= 3"],
                "variables": [{ "desirability": -6 }],
            }],
            "decisions": [
                { "action": "Eat", "target": "Stew", "priority": "[p]", "conditions": ["NeedFeeling(Hunger) = VeryHungry", "NeedPriority(Hunger) = [p]"] },
                { "action": "Snap", "layer": "Manner", "conditions": ["Mood(SELF) < -1"] },
            ],
        }],
        "world": [{
            "event": "Event(Action-End, *, Feed, [t])",
            "effects": [{ "belief": "NeedLevel(Energy)", "value": "Math(NeedLevel(Energy), Plus, 500)", "observer": "[t]" }],
        }],
    })
}

fn hungry() -> Value {
    cook(json!({
        "minutes_per_tick": 6,
        "reactions": [{ "event": "Event(Action-End, SELF, Eat, [food])", "changes": ["Consume([food], 2)"] }],
    }))
}

#[test]
fn hunger_is_felt_when_it_comes_however_time_is_cut() {
    let felt = |ticks: &[f64]| {
        let mut game = Game::new(&hungry());
        ticks.iter().for_each(|n| drop(game.send(json!({ "op": "tick", "n": n }))));
        (game.state("Ada"), game.send(json!({ "op": "memories", "who": "Ada" })), game)
    };
    let ((state, memories, mut game), cut) = (felt(&[80.0]), felt(&[0.25; 320]));
    assert_eq!((&state, &memories), (&cut.0, &cut.1));
    let crossing = json!("Event(Property-Change, Ada, NeedIntensity(Hunger), 3)");
    let crossing =
        memories["memories"].as_array().unwrap().iter().find(|it| it["event"] == crossing);
    assert_eq!(
        (&crossing.unwrap()["tick"], &crossing.unwrap()["emotions"]),
        (&json!(72), &json!(["Distress"]))
    );
    assert_eq!(game.decisions("Ada"), ["Snap"]);
    assert_eq!(state["needs"]["time_of_day"], "16:00");
    assert!(
        game.explanation("Ada").contains("Hunger: Moderately hungry, as Energy is"),
        "{}",
        game.explanation("Ada")
    );
    assert_eq!(game.send(json!({ "op": "memories", "who": "Bo" }))["memories"], json!([]));
}

#[test]
fn an_action_an_effect_or_the_game_satisfies_a_need() {
    let mut game = Game::new(&hungry());
    game.tick(125);
    assert_eq!(game.decisions("Ada")[0], "Eat");
    let (before, mut fed, mut told) =
        (game.number("Ada", "NeedLevel(Energy)"), game.clone(), game.clone());
    game.act("Ada", "Eat", "Stew");
    fed.act("Bo", "Feed", "Ada");
    fed.act("Ada", "Feed", "Bo");
    told.send(json!({ "op": "needs", "who": "Ada", "change": "Consume(Apple)" }));
    let gains = [&mut game, &mut fed, &mut told]
        .map(|it| (it.number("Ada", "NeedLevel(Energy)") - before).round());
    assert_eq!(gains, [1000.0, 500.0, 95.0]);
    assert_eq!(game.ask("Ada", "NeedIntensity(Hunger)"), "0");

    let before = game.0.save();
    assert!(
        game.0.act("Ada", "Eat", "Stwe").unwrap_err().to_string().contains("did you mean `Stew`")
    );
    assert_eq!(game.0.save(), before);
}

#[test]
fn a_story_waits_for_a_character_to_act_unprompted() {
    let mut story = Story::new(Game::new(&hungry()).0);
    let (happened, next) = story.advance().unwrap();
    assert_eq!((happened.iter().filter_map(|it| it.deed()).count(), next), (1, Next::Continue));
    assert!(story.rounds() > 70);
}

#[test]
fn authors_add_needs_of_their_own() {
    let mut game = Game::new(&cook(json!({
        "preset": "empty", "minutes_per_tick": 60, "hierarchy": "maslow",
        "levels": [{ "name": "Company", "max": 100, "start": 80, "regulation": [{ "when": "awake", "per_hour": -5 }] }],
        "motivations": [{ "name": "Social", "category": "belonging", "level": "Company", "zones": [
            { "intensity": 4, "feeling": "Very lonely" }, { "from": 50, "intensity": 0, "feeling": "Content" },
        ] }],
    })));
    assert_eq!(game.ask("Ada", "StrongestNeed(SELF)"), "-");
    game.tick(7);
    assert_eq!(
        [game.ask("Ada", "StrongestNeed(SELF)"), game.ask("Ada", "NeedPriority(Social)")],
        ["Social", "12"]
    );
    assert_eq!(game.warnings(), ["unknown-need"; 3]);
}

#[test]
fn a_latecomer_arrives_fresh_and_any_span_takes_bounded_work() {
    let mut game = Game::new(&hungry());
    game.tick(u64::MAX / 2);
    game.send(json!({ "op": "join", "who": "Cy", "like": "Ada" }));
    assert_eq!(game.state("Cy")["needs"]["time_of_day"], game.state("Ada")["needs"]["time_of_day"]);
    game.tick(30);
    assert_eq!(
        [game.ask("Ada", "NeedIntensity(Hunger)"), game.ask("Cy", "NeedIntensity(Hunger)")],
        ["5", "2"]
    );
}

#[test]
fn a_save_at_any_step_goes_on_the_same_and_survives_a_new_length_of_tick() {
    let tick = json!({ "op": "tick", "n": 31.7 });
    let step = [tick.clone(), json!({ "op": "step" }), json!({ "op": "state", "who": "Ada" })];
    let mut script: Vec<Value> = step.iter().cycle().take(18).cloned().collect();
    script.insert(2, json!({ "op": "join", "who": "Cy", "like": "Ada" }));
    Game::assert_resumable(&hungry(), &script);

    let (mut game, mut edited) =
        (Game::new(&hungry()), Game::new(&cook(json!({ "minutes_per_tick": 60 }))));
    game.tick(10);
    edited.0.load(&game.0.save()).unwrap();
    edited.tick(1);
    assert_eq!(edited.state("Ada")["needs"]["time_of_day"], "10:00");
}

#[test]
fn reactions_that_undo_each_other_end_in_an_error() {
    let on = |to, change| json!({ "event": format!("Event(*, *, NeedIntensity(Hunger), {to})"), "changes": [change] });
    let mut game = Game::new(&cook(
        json!({ "reactions": [on(2, "Empty(Energy)"), on(5, "Set(Energy, 1100)")] }),
    ));
    assert!(game.0.tick(200).unwrap_err().to_string().contains("keeps causing further events"));
    assert_eq!(game.state("Ada")["tick"], 0);
}

#[test]
fn mistakes_are_named() {
    let zones = json!([{ "intensity": 0, "feeling": "A" }, { "from": 9, "intensity": 1, "feeling": "B" }, { "from": 3, "intensity": 2, "feeling": "C" }]);
    for (needs, expected) in [
        (
            json!({ "body": { "sex": "male", "kg": 900, "cm": 170, "years": 30 } }),
            "weight in kg cannot be 900",
        ),
        (
            json!({ "motivations": [{ "name": "Fun", "category": "safety", "level": "Boredom", "zones": zones }] }),
            "`Fun`, the set points 9 and 3 are out of order",
        ),
        (json!({ "without": ["Bladder", "Thrist"] }), "did you mean `Thirst`"),
        (json!({ "minutes_per_tick": 0 }), "a tick cannot last 0 minutes"),
        (json!({ "start": ["Set(Enrgy, 5)"] }), "did you mean `Energy`"),
    ] {
        let errors = common::errors(&cook(needs));
        assert!(errors.contains(expected), "{errors}");
    }
    assert_eq!(Game::new(&hungry()).warnings(), [""; 0]);
    let unbound = json!({ "reactions": [{ "event": "Event(*, SELF, Eat, *)", "changes": ["Consume([food])"] }] });
    assert_eq!(Game::new(&cook(unbound)).warnings(), ["unbound-variable"]);
    assert!(Game::new(&cook(Value::Null)).warnings().contains(&"missing-system"));
}

#[test]
fn a_limit_on_a_whole_call_counts_every_crossing_and_outlasts_a_load() {
    let mut game = Game::new(&hungry());
    game.0.set_work_limit(std::num::NonZeroU64::new(50));
    let before = game.0.save();
    game.0.load(&before).unwrap();
    assert!(game.0.tick(200).unwrap_err().to_string().contains("more than 50 steps in all"));
    assert_eq!(game.0.save(), before);
    (0..200).for_each(|_| game.tick(1));
}
