//! Hap, Em and the mood machine inside a character, from a scenario file.

mod common;

use common::Game;
use serde_json::{Value, json};

fn inn() -> Value {
    json!({
        "fatima": 1,
        "supplied": ["Wants(*)", "Brawl(Now)", "Near(*)"],
        "characters": [{ "name": "Ada", "beliefs": ["Wants(Bo) = Ale"] }, { "name": "Bo", "rules": [] }],
        "rules": [{
            "name": "keeper",
            "decisions": [
                { "action": "Pursue(Serve([g]))", "priority": 2, "conditions": ["Wants([g]) = Ale"] },
                { "action": "Wipe", "priority": 0.5 },
            ],
            "hap": {
                "goals": [{ "goal": "Serve([g])", "success": 6, "failure": 8 }],
                "plans": [
                    { "name": "cask", "goal": "Serve([g])", "steps": [
                        { "action": "Pour(Ale)" }, { "action": "Give(Ale)", "target": "[g]" },
                        { "belief": "Wants([g])", "value": "-" },
                    ], "blame": { "who": "[g]" } },
                    { "name": "wade in", "goal": "Calm", "order": "parallel", "features": { "Stern": 7 },
                      "steps": [{ "action": "Shout" }, { "action": "Grab", "target": "Bo" }] },
                ],
                "demons": [{ "name": "brawl", "goal": "Calm", "priority": 9, "conditions": ["Brawl(Now) = True"] }],
                "conflicts": [{ "resource": "Hands", "actions": ["Pour(*)", "Grab"] }],
            },
            "em": {
                "standards": [{ "on": { "failure": "Serve(*)" }, "praise": -6 }],
                "subtypes": [{ "name": "Haunted", "parent": "Distress" }],
                "rules": [{ "emotion": "Haunted", "intensity": 4, "conditions": ["Near([x]) = True", "EventId(Action-End, [x], Hit, SELF) != -1"] }],
                "features": [{ "feature": "Aggressive", "emotion": "Anger", "threshold": 3 }],
                "styles": [{ "action": "Pour(*)", "feature": "Aggressive", "style": "Roughly" }],
            },
            "mood_machine": { "automata": [{ "name": "temper", "transitions": [
                { "from": "Start", "stimulus": "Emotion(Anger)", "to": "Anger" },
                { "from": "Start", "stimulus": "Event(Action-End, *, Hit, SELF)", "to": "Anticipation" },
            ] }] },
        }],
    })
}

fn tell(game: &mut Game, belief: &str, value: &str) {
    game.send(json!({ "op": "tell", "who": "Ada", "belief": belief, "value": value }));
}

#[test]
fn a_decision_adopts_a_goal_and_its_plan_comes_out_as_decisions() {
    let mut game = Game::new(&inn());
    assert_eq!(game.warnings(), [""; 0]);
    assert!(game.explanation("Ada").contains("act Pour(Ale) (priority 2): running"));
    assert_eq!(game.0.choices("Ada").unwrap()[0].action.to_string(), "Pour(Ale)");
    assert_eq!(game.state("Ada")["plans"]["tree"], json!([]));

    assert_eq!(game.decisions("Ada"), ["Pour(Ale)", "Wipe"]);
    assert_eq!(game.ask("Ada", "IsPursuing(Serve(Bo))"), "True");
    assert_eq!([game.step(), game.step()].concat(), ["Pour(Ale)", "Give(Ale)"]);
    assert_eq!(
        (game.emotions("Ada"), game.step()),
        (vec!["Joy".to_owned()], vec!["Wipe".to_owned()])
    );
}

#[test]
fn a_demon_interrupts_with_actions_at_once_and_the_old_one_resumes() {
    let mut game = Game::new(&inn());
    game.decisions("Ada");
    game.0.perceive("Event(Action-Start, Ada, Pour(Ale), -)").unwrap();
    assert_eq!(game.decisions("Ada"), ["Pour(Ale)"]);
    tell(&mut game, "Brawl(Now)", "True");
    assert_eq!(game.decisions("Ada"), ["Shout", "Grab", "Wipe"]);
    assert_eq!(game.state("Ada")["features"], json!({ "Stern": 7.0 }));
    game.act("Ada", "Grab", "Bo");
    assert_eq!(game.decisions("Ada"), ["Shout", "Pour(Ale)", "Wipe"]);
}

#[test]
fn a_failed_goal_brings_anger_that_styles_actions_sours_liking_and_moves_the_machine() {
    let mut game = Game::new(&inn());
    game.decisions("Ada");
    assert_eq!(game.ask("Ada", "MoodOnAxis(Temper)"), "Fear");
    game.act("Ada", "Fail(Pour(Ale))", "-");
    game.tick(1);
    assert_eq!(game.emotions("Ada"), ["Distress", "Reproach", "Anger"]);
    assert!(game.number("Ada", "AttitudeToward(Bo)") < 0.0);
    assert_eq!(game.send(json!({ "op": "step" }))["deeds"][0]["style"], "Roughly");
    assert_eq!(game.state("Ada")["mood_machine"]["power"], 1.0);
    assert!(game.explanation("Ada").contains("sensed Anger in Emotion(Anger)"));
    game.act("Bo", "Wave", "Ada");
    assert_eq!(game.emotions("Ada").last().unwrap(), "Hate");
}

#[test]
fn remembering_a_distressing_event_brings_distress_again() {
    let mut game = Game::new(&inn());
    game.act("Bo", "Hit", "Ada");
    assert_eq!(game.ask("Ada", "MoodOnAxis(Expectation)"), "Anticipation");
    game.tick(500);
    assert_eq!(game.number("Ada", "TotalFeeling(Distress)"), 0.0);
    tell(&mut game, "Near(Bo)", "True");
    game.tick(1);
    assert_eq!(game.number("Ada", "TotalFeeling(Distress)"), 4.0);
    assert_eq!(game.state("Ada")["emotions"][0]["subtype"], "Haunted");
}

#[test]
fn a_need_adopts_a_goal_and_the_game_can_too() {
    let mut document = inn();
    document["characters"][0] =
        json!({ "name": "Ada", "needs": { "goals": { "Boredom": "Calm" } } });
    let mut game = Game::new(&document);
    let mut asked = game.clone();
    assert_eq!(game.decisions("Ada"), ["Wipe"]);
    game.tick(61);
    assert_eq!(game.decisions("Ada"), ["Shout", "Grab", "Wipe"]);

    asked.act("Ada", "Pursue(Serve(Bo))", "-");
    assert_eq!(asked.decisions("Ada"), ["Pour(Ale)", "Wipe"]);
    asked.act("Ada", "Abandon(Serve(Bo))", "-");
    assert_eq!(asked.decisions("Ada"), ["Wipe"]);
}

#[test]
fn a_save_in_mid_plan_goes_on_the_same_and_survives_an_edit() {
    let step = [json!({ "op": "step" }), json!({ "op": "explain", "who": "Ada" })];
    let mut script: Vec<Value> = step.iter().cycle().take(14).cloned().collect();
    script.insert(2, json!({ "op": "tell", "who": "Ada", "belief": "Brawl(Now)", "value": true }));
    script.insert(
        7,
        json!({ "op": "act", "who": "Ada", "action": "Fail(Give(Ale))", "target": "Bo" }),
    );
    Game::assert_resumable(&inn(), &script);

    let (mut game, mut edited) = (Game::new(&inn()), inn());
    game.step();
    edited["rules"][0]["hap"]["plans"][0]["steps"] = json!([{ "action": "Uncork" }]);
    assert_eq!(game.0.reload(&Game::new(&edited).0).unwrap().len(), 1);
    assert_eq!(game.step(), ["Uncork"]);
}

#[test]
fn runaway_recursion_names_the_goal_and_changes_nothing() {
    let mut document = inn();
    document["rules"][0]["hap"]["plans"][0]["steps"] = json!([{ "goal": "Serve([g])" }]);
    let mut game = Game::new(&document);
    let (before, error) = (game.0.save(), game.0.step(None).unwrap_err().to_string());
    assert!(error.contains("Serve(Bo)"), "{error}");
    assert_eq!((game.0.save(), game.warnings()[0]), (before, "endless-plan"));
    assert!(game.explanation("Ada").contains("no goals"));
}

#[test]
fn mistakes_are_named() {
    let with = |pointer: &str, value: Value| {
        let mut document = inn();
        *document.pointer_mut(pointer).unwrap() = value;
        document
    };
    let set = inn()["rules"][0].clone();
    let twice =
        json!([set, { "name": "more", "hap": { "plans": [{ "name": "cask", "goal": "Rest" }] } }]);
    for (document, expected) in [
        (
            with("/rules/0/hap/plans/0/steps/0", json!({ "action": "A", "goal": "B" })),
            "exactly one thing",
        ),
        (with("/rules/0/hap/goals/0/success", json!(11)), "cannot be 11"),
        (with("/rules/0/em/subtypes/0/parent", json!("Distres")), "did you mean `Distress`"),
        (with("/rules/0/mood_machine", json!({ "start": ["Bliss"] })), "the emotion `Bliss`"),
        (with("/rules", twice), "two plans are called \"cask\""),
    ] {
        let errors = common::errors(&document);
        assert_eq!(errors.matches(expected).count(), 1, "{errors}");
    }
    for (document, code) in [
        (with("/rules/0/decisions/0/action", json!("Pursue(Sevre([g]))")), "no-plan"),
        (with("/rules/0/em", Value::Null), "missing-system"),
        (
            with("/rules/0/hap/demons/0/conditions/0", json!("Brawl(Later) = True")),
            "unwritten-belief",
        ),
    ] {
        assert_eq!(Game::new(&document).warnings(), [code]);
    }
}

#[test]
fn a_goal_that_ends_at_once_is_not_felt_anew_at_every_asking() {
    let mut document = inn();
    let plan = &mut document["rules"][0]["hap"]["plans"][0];
    plan["steps"] =
        json!([{ "goal": "Serve(Nobody)", "until": ["Wants(Bo) = Ale"] }, { "outcome": "fail" }]);
    let mut achieved = inn();
    achieved["rules"][0]["hap"]["goals"][0]["until"] = json!(["Wants(Bo) = Ale"]);
    let mut haunted = document.clone();
    haunted["rules"][0]["decisions"] = json!([]);
    haunted["rules"][0]["hap"]["demons"] =
        json!([{ "name": "again", "goal": "Serve(Bo)", "repeats": true }]);
    for mut game in [&document, &achieved, &haunted].map(Game::new) {
        (0..5).for_each(|_| drop(game.decisions("Ada")));
        assert_eq!(game.emotions("Ada"), [""; 0]);
    }
    haunted["rules"][0]["hap"]["demons"][0]["repeats"] = false.into();
    let mut game = Game::new(&haunted);
    (0..5).for_each(|_| drop(game.decisions("Ada")));
    assert_eq!(game.emotions("Ada"), ["Joy", "Distress", "Reproach", "Anger"]);
}

#[test]
fn one_long_tick_passes_through_every_wait() {
    let mut document = inn();
    document["rules"][0]["hap"]["plans"][0]["steps"] =
        json!([{ "ticks": 2 }, { "ticks": 2.5 }, { "action": "Go" }]);
    for (ticks, expected) in [(4, "Wipe"), (5, "Go")] {
        let mut game = Game::new(&document);
        game.decisions("Ada");
        game.tick(ticks);
        assert_eq!(game.decisions("Ada")[0], expected);
    }
}

#[test]
fn a_plan_can_search_and_a_needs_goal_follows_its_priority() {
    let mut document = inn();
    let search = "BestAction(Options, Mood(SELF), 5, 2, *) = [a]";
    document["rules"][0]["decisions"] =
        json!([{ "action": "Hum", "layer": "Options", "priority": 0.1 }]);
    document["rules"][0]["hap"] = json!({ "plans": [{ "name": "think", "goal": "Play", "conditions": [search], "steps": [{ "action": "Do([a])" }] }] });
    document["characters"][0]["needs"] =
        json!({ "start": ["Set(Boredom, 3)"], "goals": { "Boredom": "Play" } });
    let mut game = Game::new(&document);
    assert_eq!(game.decisions("Ada"), ["Do(Hum)", "Hum"]);
    game.send(json!({ "op": "needs", "who": "Ada", "change": "Empty(Boredom)" }));
    assert_eq!(game.decisions("Ada"), ["Hum", "Do(Hum)"]);
}

#[test]
fn a_misspelt_word_of_any_system_is_reported() {
    for (condition, meant) in [
        ("TotalFeeling(Huanted) > 0", "Haunted"),
        ("FeatureLevel(Strn) > 0", "Stern"),
        ("IsPursuing(Sevre(*)) = True", "Serve"),
        ("MoodOnAxis(Tempr) = Fear", "Temper"),
        ("MoodOnAxis(Temper) = Angr", "Anger"),
        ("MoodParameter(Precison) < 1", "Precision"),
    ] {
        let mut document = inn();
        document["rules"][0]["decisions"][1]["conditions"] = json!([condition]);
        let found = fatima::analysis::check(&Game::new(&document).0);
        assert_eq!(
            Vec::from_iter(found.iter().map(|it| &it.hint)),
            [&format!("did you mean `{meant}`?")]
        );
    }
    let mut document = inn();
    document["rules"][0]["em"]["rules"][0]["on"] = "reflection".into();
    assert!(common::errors(&document).contains("an object"));
}
