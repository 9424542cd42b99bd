//! Steady dynamics, personality, attitudes and other agents' goals, as a scenario file has them.

mod common;

use common::{Game, errors};
use fatima::knowledge_base::Rng;
use serde_json::{Value, json};

const LESSON: &str = include_str!("../../formats/tests/fixtures/feelings-v2.json");

fn rule(action: &str, variables: Value) -> Value {
    json!({"event": format!("Event(Action-End, [s], {action}, [t])"), "variables": variables})
}

/// A scenario in which Una has these traits, and feels about what Vic and Wes do.
fn document(version: u32, traits: Value) -> Value {
    let mut una = json!({"name": "Una"});
    una.as_object_mut().unwrap().extend(traits.as_object().unwrap().clone());
    json!({
        "fatima": version,
        "characters": [una, {"name": "Vic", "rules": []}, {"name": "Wes", "rules": []}],
        "rules": [{"name": "r", "appraisal": [
            rule("Treat", json!([{"desirability": 5}])),
            rule("Pinch(*)", json!([{"desirability": -5}])),
            rule("Whisper", json!([{"desirability": -0.2}])),
            rule("Shrug", json!([{"desirability": 0}, {"praiseworthiness": 0}])),
            rule("Mock", json!([{"desirability": -5}, {"praiseworthiness": -5}])),
            rule("Thank", json!([{"praiseworthiness": 1}])),
            rule("Trip", json!([{"desirability_for_others": -7, "target": "[t]"}, {"praiseworthiness": 3}])),
        ]}],
    })
}

fn una(traits: Value) -> Game {
    Game::new(&document(2, traits))
}

/// The intensity of the newest emotion after an action of Vic's.
fn felt(game: &mut Game, action: &str) -> f64 {
    game.act("Vic", action, "Una");
    game.0.character("Una").unwrap().emotions().last().unwrap().intensity()
}

fn mood(game: &Game) -> f64 {
    game.0.character("Una").unwrap().mood()
}

#[track_caller]
fn assert_near(found: f64, expected: f64) {
    assert!((found - expected).abs() < 1e-4, "{found} is not {expected}");
}

#[test]
fn the_version_sets_the_dynamics_and_one_key_overrides_it() {
    let second_pinch = |version, dynamics: Value| {
        let mut document = document(version, json!({}));
        document["dynamics"] = dynamics;
        let mut game = Game::new(&document);
        assert_eq!((felt(&mut game, "Pinch(A)"), mood(&game)), (5.0, -1.5));
        felt(&mut game, "Pinch(A)")
    };
    let classic = 5.0 + 0.3 * 1.5;
    let steady = 5.0 * (1.0 + 0.03 * 1.5) / 1.25;
    assert_near(second_pinch(1, Value::Null), classic);
    assert_near(second_pinch(2, "classic".into()), classic);
    assert_near(second_pinch(2, Value::Null), steady);
    assert_near(second_pinch(1, "steady".into()), steady);
}

#[test]
fn the_mood_neither_creates_nor_silences_and_has_no_dead_zone() {
    let mut elated = una(json!({"mood": 10}));
    elated.act("Vic", "Shrug", "Una");
    assert_eq!(elated.emotions("Una"), [""; 0]);
    assert_near(felt(&mut elated, "Whisper"), 0.14);

    let mut calm = una(json!({}));
    calm.act("Vic", "Whisper", "Una");
    assert_near(mood(&calm), -0.06);

    let mut stoic = una(json!({"mood": -10, "temperament": {"thresholds": {"*": 5}}}));
    stoic.act("Vic", "Pinch(A)", "Una");
    assert_eq!(stoic.emotions("Una"), [""; 0]);
}

#[test]
fn even_luck_never_locks_the_mood() {
    for seed in 0..20 {
        let mut rng = Rng::resume(seed, 0);
        let mut game = una(json!({}));
        for _ in 0..300 {
            game.act("Vic", ["Treat", "Pinch(A)"][rng.below(2) as usize], "Una");
            game.tick(1);
            assert!(mood(&game).abs() < 7.0, "seed {seed}: {}", mood(&game));
        }
    }
}

#[test]
fn only_the_same_event_is_dulled_and_that_wears_off() {
    let mut game = una(json!({"temperament": {"mood_on_emotion": 0}}));
    let pinches: Vec<f64> = (0..5).map(|_| felt(&mut game, "Pinch(A)")).collect();
    assert_eq!(pinches, [1.0, 1.25, 1.5, 1.75, 2.0].map(|dulling| 5.0 / dulling));
    assert_eq!(felt(&mut game, "Pinch(B)"), 5.0);
    game.act("Wes", "Pinch(A)", "Una");
    assert_eq!(game.number("Una", "EmotionIntensity(SELF, Distress)"), 5.0);
    game.tick(15);
    assert_near(felt(&mut game, "Pinch(A)"), 5.0 / (1.0 + 0.25 * 2.5));
    game.tick(1000);
    assert_near(felt(&mut game, "Pinch(A)"), 5.0);
}

#[test]
fn the_weakest_of_too_many_emotions_makes_room() {
    let mut game = una(json!({}));
    game.act("Vic", "Mock", "Una");
    (0..300).for_each(|_| game.act("Vic", "Whisper", "Una"));
    let emotions = game.emotions("Una");
    assert_eq!((emotions.len(), &*emotions[0]), (128, "Anger"));
}

#[test]
fn personality_sets_the_resting_mood_and_scales_every_source() {
    let anxious = json!({"neuroticism": 1, "agreeableness": -1});
    let mut document = document(2, json!({"personality": anxious}));
    document["rules"][0]["em"] =
        json!({"standards": [{"on": {"event": "Event(Action-End, *, Lie, *)"}, "praise": -4}]});
    let mut game = Game::new(&document);
    assert_eq!((mood(&game), game.number("Una", "BigFive(Neuroticism)")), (-2.0, 1.0));
    assert_near(felt(&mut game.clone(), "Pinch(A)"), 5.0 * 1.3 * 1.06);
    assert_near(felt(&mut game, "Lie"), 4.0 * 1.3 * 1.3 * 1.06);
    let reasons = game.explanation("Una");
    assert!(
        reasons.contains("intensity = 4 × 1.69 for personality × 1.06 for the mood = 7.166"),
        "{reasons}"
    );
    assert!(reasons.contains("returns to -2.00, where personality puts it"), "{reasons}");
    game.tick(5000);
    assert_near(mood(&game), -2.0);

    assert_eq!(mood(&una(json!({"emotional_memory": {"personality": anxious}}))), -2.0);
    let twice = self::document(
        2,
        json!({"personality": anxious, "emotional_memory": {"personality": anxious}}),
    );
    assert!(errors(&twice).contains("the personality is given twice"));
    assert!(
        errors(&self::document(1, json!({"personality": {"openness": 3}})))
            .contains("openness cannot be 3")
    );
}

#[test]
fn feelings_about_somebody_move_the_attitude_and_contact_builds_familiarity() {
    let mut game = una(json!({}));
    game.act("Vic", "Mock", "Una");
    assert_near(game.number("Una", "AttitudeToward(Vic)"), -0.1);
    assert!(game.explanation("Una").contains("it moved the attitude by -0.1"));
    game.act("Una", "Wave", "Vic");
    game.act("Wes", "Wave", "Vic");
    assert_near(game.number("Una", "FamiliarityWith(Vic)"), 1.0 - 0.95 * 0.95);
    assert_eq!(game.number("Una", "FamiliarityWith(Wes)"), 0.0);

    for _ in 0..500 {
        game.act("Wes", "Thank", "Una");
        game.tick(200);
    }
    assert!(
        (0.25..0.5).contains(&game.number("Una", "AttitudeToward(Wes)")),
        "small talk is no devotion"
    );
    assert_near(game.number("Una", "AttitudeToward(Vic)"), -0.1);
}

#[test]
fn a_grudge_fades_if_the_author_asks_and_a_plan_notices() {
    let traits =
        json!({"attitudes": {"Vic": -0.8, "Wes": 0.8}, "temperament": {"grudge_half_life": 50}});
    let mut document = document(2, traits);
    document["rules"][0]["hap"] = json!({
        "demons": [{"name": "peace", "goal": "Forgive", "conditions": ["AttitudeToward(Vic) > -0.3"]}],
        "plans": [{"name": "hug", "goal": "Forgive", "steps": [{"action": "Hug"}]}],
    });
    let mut game = Game::new(&document);
    (0..50).for_each(|_| game.tick(1));
    assert_eq!(game.state("Una")["attitudes"], json!({"Vic": -0.4, "Wes": 0.8}));
    assert_eq!(game.state("Una")["plans"]["tree"], json!([]));
    (0..50).for_each(|_| game.tick(1));
    assert_eq!(game.state("Una")["plans"]["tree"][0]["label"], "Forgive");
}

#[test]
fn an_authors_drift_takes_the_place_of_the_usual_rate() {
    let after_mockery = |em: Value| {
        let mut document = document(2, json!({}));
        document["rules"][0]["em"] = em;
        let mut game = Game::new(&document);
        game.act("Vic", "Mock", "Una");
        game.number("Una", "AttitudeToward(Vic)")
    };
    assert_near(after_mockery(json!({})), -0.1);
    assert_near(after_mockery(json!({"drift": {"Anger": -1}})), -0.5);
    assert_near(after_mockery(json!({"drift": {"Anger": 0}})), 0.0);
}

#[test]
fn anothers_fortune_needs_no_desirability_and_leaves_room_for_praise() {
    let mut game = una(json!({}));
    game.act("Vic", "Trip", "Wes");
    assert_eq!(game.emotions("Una"), ["Pity", "Admiration"]);
    assert_eq!(game.number("Una", "AttitudeToward(Wes)"), 0.0);
    let mut game = una(json!({}));
    game.act("Vic", "Trip", "Una");
    assert_eq!(game.emotions("Una"), ["Admiration", "Distress"]);
}

#[test]
fn a_tutor_can_tell_that_a_child_is_afraid_until_the_goal_is_lost() {
    let mut game = Game::new(&serde_json::from_str(LESSON).unwrap());
    assert_eq!(game.warnings(), [""; 0]);
    let childs = |game: &mut Game| {
        let child = game.state("Tutor")["others"][0].clone();
        let emotions = child["emotions"].as_array().unwrap().iter();
        let emotions =
            emotions.map(|felt| format!("{} {}", felt["type"], felt["target"]).replace('"', ""));
        (
            emotions.collect::<Vec<_>>().join(", "),
            game.number("Tutor", "ToM(Child, GoalLikelihood(Pass))"),
        )
    };
    (0..2).for_each(|_| game.act("Child", "Wrong", "-"));
    assert_eq!(childs(&mut game), ("Fear Pass".into(), 0.1));
    assert_eq!(
        (game.ask("Tutor", "StrongestEmotion(Child)"), game.emotions("Tutor")),
        ("Fear".into(), vec![])
    );
    assert!(game.explanation("Tutor").contains("(1 - likelihood 0.1 (was 0.3)) × significance 8"));

    (0..3).for_each(|_| game.act("Child", "Wrong", "-"));
    assert_eq!(childs(&mut game), ("Fears-Confirmed Pass".into(), 0.0));
    assert!(game.explanation("Tutor").contains("Pass is lost, and stays so until it is set again"));
    game.act("Child", "Retry", "-");
    game.act("Child", "Wrong", "-");
    assert_eq!(childs(&mut game), ("Fears-Confirmed Pass, Fear Pass".into(), 0.3));
}

#[test]
fn a_goal_is_reached_once_until_the_game_sets_it_again() {
    let mut document: Value = serde_json::from_str(LESSON).unwrap();
    document["rules"][0]["appraisal"][0]["variables"][0]["target"] = "Teach".into();
    let mut game = Game::new(&document);
    ["Right", "Wrong", "Right"].iter().for_each(|action| game.act("Child", action, "-"));
    assert_eq!(game.emotions("Tutor"), ["Satisfaction"]);
    assert_eq!(game.state("Tutor")["goals"][0]["settled"], true);
    game.send(json!({"op": "set_goal", "who": "Tutor", "name": "Teach", "significance": 5, "likelihood": 0.5}));
    ["Right", "Wrong"].iter().for_each(|action| game.act("Child", action, "-"));
    assert_eq!(game.emotions("Tutor"), ["Satisfaction", "Fear"]);
}

#[test]
fn all_of_it_is_saved_and_taken_back() {
    let act = |action| json!({"op": "act", "who": "Child", "action": action, "target": "Tutor"});
    let look = json!({"op": "state", "who": "Tutor"});
    let explain = json!({"op": "explain", "who": "Tutor"});
    let goal = json!({"op": "set_goal", "who": "Tutor", "name": "Rest", "significance": 2, "likelihood": 0.1, "perspective": "Parent"});
    let tick = json!({"op": "tick", "n": 7.5});
    let script = [
        act("Sulk"),
        tick.clone(),
        act("Sulk"),
        act("Right"),
        act("Wrong"),
        goal,
        tick,
        act("Sulk"),
        act("Wrong"),
        act("Wrong"),
        look.clone(),
        act("Retry"),
        act("Wrong"),
        look,
        explain,
    ];
    let mut document: Value = serde_json::from_str(LESSON).unwrap();
    Game::assert_resumable(&document, &script);

    let broken = json!([{"belief": "GoalLikelihood(Pass)", "value": 1}, {"belief": "GoalLikelihood(Pass)", "value": "High"}]);
    document["world"] = json!([{"event": "Event(Action-End, *, *, Tutor)", "effects": broken}]);
    let mut game = Game::new(&document);
    let before = game.0.save();
    for action in ["Sulk", "Right", "Wrong"] {
        let error = game.0.act("Child", action, "Tutor").unwrap_err().to_string();
        assert!(error.contains("likelihood cannot be `High`"), "{error}");
        assert_eq!(game.0.save(), before);
    }
}

#[test]
fn an_event_is_felt_once_in_either_version() {
    for version in [1, 2] {
        let judged = |action: &str, praise: i32, memory: Value| {
            let mut document = document(version, json!({"emotional_memory": memory}));
            let standard = json!({"on": {"event": "Event(Action-End, *, *, *)"}, "praise": praise});
            document["rules"][0]["em"] = json!({"standards": [standard]});
            let mut game = Game::new(&document);
            let report = game.send(json!({"op": "act", "who": "Vic", "action": action, "target": "Una", "report": true}));
            let emotions = game.emotions("Una");
            let reported = report["feelings"]
                .as_array()
                .unwrap()
                .iter()
                .map(|felt| felt["type"].as_str().unwrap());
            assert_eq!(reported.collect::<Vec<_>>(), emotions);
            (emotions.join(" "), (mood(&game) * 1e4).round() / 1e4)
        };
        let appraising = json!({"appraises": true, "praise": {"Mock": -0.9, "Pinch": -0.1}});
        let found = [
            judged("Mock", -9, appraising.clone()),
            judged("Pinch(A)", -9, appraising),
            judged("Treat", 3, Value::Null),
            judged("Thank", 6, Value::Null),
        ];
        // Under classic dynamics Em then notices the actor, by the attitude that the event left.
        let (kinds, leeway) = match version {
            1 => (["Anger Hate", "Anger Hate", "Gratitude Love", "Admiration"], 0.12),
            _ => (["Anger", "Anger", "Gratitude", "Admiration"], 0.0),
        };
        assert_eq!(found.each_ref().map(|(emotions, _)| emotions.as_str()), kinds);
        for ((_, mood), once) in found.iter().zip([-1.5, -2.1, 1.2, 1.8]) {
            assert!((mood - once).abs() <= leeway, "{mood} is not {once}");
        }
    }
}

#[test]
fn no_crowd_of_friends_is_ecstasy() {
    for version in [1, 2] {
        let friends: Value = (0..40).map(|number| (format!("F{number}"), json!(0.9))).collect();
        let mut document = document(version, json!({"attitudes": friends}));
        document["rules"][0]["em"] = json!({});
        let mut game = Game::new(&document);
        (0..40).for_each(|number| {
            game.0.perceive(format!("Event(Action-End, F{number}, Enters, -)")).unwrap()
        });
        assert!((3.0..4.0).contains(&mood(&game)), "{}", mood(&game));
    }
}

#[test]
fn check_warns_of_judgements_that_the_classic_rules_lose() {
    let warnings = |version, variables: Value| {
        let rules = json!([{"name": "r", "appraisal": [rule("Fall", variables)]}]);
        let goals = json!([{"name": "Win", "significance": 1, "likelihood": 0.5}]);
        Game::new(&json!({"fatima": version, "characters": [{"name": "Una", "goals": goals}], "rules": rules})).warnings()
    };
    let misfortune = json!({"desirability_for_others": -4, "target": "[s]"});
    for (variables, code) in [
        (json!([misfortune]), "lone-fortune"),
        (json!([misfortune, {"desirability": 0}]), "zero-judgement"),
        (json!([{"desirability": 0}]), "zero-judgement"),
        (json!([misfortune, {"desirability": -2}, {"praiseworthiness": 4}]), "erased-praise"),
    ] {
        assert_eq!(warnings(1, variables.clone()), [code]);
        assert_eq!(warnings(2, variables), [""; 0]);
    }
    assert_eq!(
        warnings(1, json!([misfortune, {"desirability": -2}, {"praiseworthiness": -4}])),
        [""; 0]
    );
    assert_eq!(
        warnings(2, json!([{"goal_probability": 5, "target": "Win"}])),
        ["oversized-change"]
    );

    let mut lesson: Value = serde_json::from_str(LESSON).unwrap();
    lesson["empathy"] = "nobody".into();
    assert_eq!(Game::new(&lesson).warnings(), ["unmodelled-goal"]);
}

#[test]
fn memory_does_not_count_again_what_has_moved_an_attitude() {
    let after = |action, traits| {
        let mut game = una(traits);
        game.act("Vic", action, "Una");
        game.tick(1);
        game.number("Una", "AttitudeToward(Vic)")
    };
    let remembering = json!({"emotional_memory": {}});
    assert_eq!(after("Mock", remembering.clone()), after("Mock", json!({})));
    assert_near(after("Pinch(A)", remembering), -0.075);
}

#[test]
fn in_version_2_memories_do_not_all_fade_in_the_same_frame() {
    let upkeeps = |version| {
        let people =
            (0..50).map(|number| json!({"name": format!("P{number}"), "emotional_memory": {}}));
        let game = Game::new(&json!({"fatima": version, "characters": people.collect::<Value>()}));
        let times =
            game.0.characters().map(|(_, one)| one.emotional_memory().unwrap().next_upkeep());
        times.collect::<std::collections::BTreeSet<_>>().len()
    };
    assert_eq!((upkeeps(1), upkeeps(2)), (1, 50));
}
