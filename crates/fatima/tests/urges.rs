//! The goals of needs and the mood machine's senses inside a character, from a scenario file.

mod common;

use common::{Game, errors};
use fatima::Snapshot;
use fatima::knowledge_base::Rng;
use serde_json::{Value, json};

const NOTHING: [&str; 0] = [];
const NEEDS: &str = "/characters/0/needs";
const SENSES: &str = "/rules/0/mood_machine/senses";

fn settler() -> Value {
    serde_json::from_str(include_str!("../../formats/tests/fixtures/urges-v2.json")).unwrap()
}

fn with(parent: &str, key: &str, value: Value) -> Value {
    let mut document = settler();
    document.pointer_mut(parent).unwrap()[key] = value;
    document
}

fn with_senses(senses: Value) -> Value {
    with("/rules/0/mood_machine", "senses", senses)
}

fn tell(belief: &str, value: impl ToString) -> Value {
    json!({ "op": "tell", "who": "Ada", "belief": belief, "value": value.to_string() })
}

fn change(change: &str) -> Value {
    json!({ "op": "needs", "who": "Ada", "change": change })
}

fn perceive(event: &str) -> Value {
    json!({ "op": "perceive", "who": "Ada", "event": event })
}

fn tick(ticks: f64) -> Value {
    json!({ "op": "tick", "n": ticks, "report": true })
}

fn offer(game: &mut Game, food: &str, filling: f64, distance: f64) {
    game.send(tell(&format!("Filling({food})"), filling));
    game.send(tell(&format!("Distance({food})"), distance));
}

/// Decides, and gives what became of each action, such as `Dig cancelled`.
fn decide(game: &mut Game) -> Vec<String> {
    let (_, happenings) =
        game.0.character_mut("Ada").unwrap().report(|ada| ada.decide(None)).unwrap();
    let changes = happenings.iter().filter_map(|news| match news {
        fatima::rpc::News::Action { action, change, .. } => {
            Some(format!("{action} {}", format!("{change:?}").to_lowercase()))
        }
        _ => None,
    });
    changes.collect()
}

fn goals(game: &Game) -> Vec<String> {
    let tree = game.0.character("Ada").unwrap().plans().unwrap();
    tree.top_goals().map(|(goal, _)| goal.to_string()).collect()
}

#[track_caller]
fn assert_explains(game: &mut Game, wanted: &str) {
    let text = game.explanation("Ada");
    assert!(text.contains(wanted), "{text}");
}

#[test]
fn an_urgent_need_clears_other_goals_once_and_they_come_back() {
    let game = &mut Game::new(&settler());
    assert_eq!(game.warnings(), NOTHING);
    game.send(tell("Sunny(Sky)", "True"));
    assert_eq!(decide(game), ["Tune started", "Dig started"]);
    game.send(change("Set(Bladder, 420)"));
    assert_eq!(decide(game), ["Dig cancelled", "Tune cancelled", "Go started"]);
    assert_eq!(decide(game), NOTHING);
    assert_explains(game, "Bladder was urgent at time 0: Toil was cleared");
    assert_explains(game, "Whistle is set aside");

    game.act("Ada", "Go", "Privy");
    assert_eq!(game.decisions("Ada"), ["Pee"]);
    game.act("Ada", "Pee", "-");
    assert_eq!(game.decisions("Ada"), ["Tune", "Dig"]);
}

#[test]
fn only_version_2_interrupts_unasked() {
    for (version, asked, is_cleared) in
        [(1, None, false), (1, Some(true), true), (2, None, true), (2, Some(false), false)]
    {
        let mut document = with("", "fatima", json!(version));
        document["characters"][0]["needs"] = json!({ "goals": { "Bladder": "Void" } });
        if let Some(asked) = asked {
            document["characters"][0]["needs"]["interrupts"] = json!(asked);
        }
        let game = &mut Game::new(&document);
        game.send(change("Set(Bladder, 420)"));
        decide(game);
        assert_eq!(goals(game) == ["Void"], is_cleared, "{version} {asked:?}");
        assert_eq!(game.0.save().to_string().contains("need_goals"), is_cleared);
    }
}

#[test]
fn a_flight_is_spared_and_an_abandoned_goal_stays_away() {
    let game = &mut Game::new(&settler());
    game.send(tell("Growls(Wolf)", "True"));
    decide(game);
    game.send(change("Set(Bladder, 420)"));
    assert_eq!(game.decisions("Ada"), ["Go", "Run"]);
    assert_explains(game, "Flee(Wolf) was spared, as a demon still called for it");
    game.act("Ada", "Abandon(Toil)", "-");
    game.send(change("Empty(Bladder)"));
    decide(game);
    assert_eq!(goals(game), ["Flee(Wolf)", "Void"]);
}

#[test]
fn a_sleeper_who_had_to_get_up_goes_back_to_bed() {
    let game = &mut Game::new(&settler());
    game.send(change("Set(SleepPressure, 0.72)"));
    assert_eq!(game.decisions("Ada"), ["LieDown"]);
    game.send(change("Set(SleepPressure, 0.4)"));
    game.send(change("Set(Bladder, 420)"));
    assert_eq!(game.decisions("Ada"), ["Go"]);
    game.act("Ada", "Go", "Privy");
    decide(game);
    game.act("Ada", "Pee", "-");
    assert_eq!(game.ask("Ada", "NeedUrge(Sleep)"), "Quiet");
    assert_eq!(game.decisions("Ada"), ["LieDown"]);
}

#[test]
fn a_need_that_is_not_urgent_is_queued_and_a_met_need_finishes_its_plan() {
    let game = &mut Game::new(&settler());
    game.send(change("Set(SleepPressure, 0.72)"));
    decide(game);
    game.act("Ada", "LieDown", "-");
    game.send(change("Set(Bladder, 320)"));
    assert_eq!(game.decisions("Ada"), ["Snore"]);
    assert_explains(game, "Void for Bladder: queued behind Slumber");
    game.send(change("Set(SleepPressure, 0)"));
    assert_eq!(game.decisions("Ada"), ["GetUp"]);
    game.act("Ada", "GetUp", "-");
    assert_eq!(game.decisions("Ada"), ["Go"]);
}

#[test]
fn a_plan_that_never_ends_holds_the_others_for_two_hours() {
    let game = &mut Game::new(&settler());
    game.send(change("Activity(Light)"));
    game.send(change("Set(Bladder, 420)"));
    for (ticks, is_back) in [(0, false), (11, false), (1, true), (1, true)] {
        game.tick(ticks);
        decide(game);
        assert_eq!(goals(game).contains(&"Toil".to_owned()), is_back);
    }
}

#[test]
fn distance_discounts_an_advert_and_an_infeasible_one_yields() {
    let game = &mut Game::new(&settler());
    offer(game, "Feast", 9.0, 100.0);
    offer(game, "Stew", 1.0, 60.0);
    offer(game, "Apple", 0.5, 5.0);
    game.send(change("Set(Energy, 1100)"));
    decide(game);
    assert_eq!(goals(game), ["Toil", "Dine(Apple)"]);
    assert_explains(game, "worth 2.10 at distance 5, so 1.68");
    assert_explains(game, "Dine(Feast) for Hunger: not feasible, as no plan for it can begin");

    game.act("Ada", "Fail(Go)", "Apple");
    decide(game);
    assert_eq!(goals(game), ["Toil", "Dine(Stew)"]);
    assert_explains(game, "it failed, and is not tried again before time 1.5");
    game.act("Ada", "Fail(Go)", "Stew");
    assert_eq!(game.decisions("Ada"), ["Sit"]);
    game.tick(2);
    decide(game);
    assert_eq!(goals(game), ["Toil", "Dine(Apple)"]);
}

#[test]
fn a_goal_that_undermines_a_stronger_need_is_passed_over() {
    let game = &mut Game::new(&settler());
    game.send(change("Set(Boredom, 2)"));
    assert_eq!(game.clone().decisions("Ada"), ["Walk"]);
    game.send(change("Set(Energy, 1100)"));
    assert_eq!(game.decisions("Ada"), ["Sit"]);
    assert_explains(game, "Stroll for Boredom: passed over, as it undermines Hunger");
}

#[test]
fn urgent_hunger_with_no_food_rests_and_sleeps_until_there_is_some() {
    let game = &mut Game::new(&settler());
    game.send(change("Set(Energy, 100)"));
    assert_eq!(game.decisions("Ada"), ["Sit"]);
    assert_explains(game, "nothing is on offer for Hunger");
    game.send(change("Set(SleepPressure, 0.72)"));
    assert_eq!(decide(game), ["Sit cancelled", "LieDown started"]);
    offer(game, "Stew", 1.0, 3.0);
    decide(game);
    assert_eq!(goals(game), ["Dine(Stew)"]);
}

#[test]
fn a_search_for_food_that_brings_nothing_gives_way_to_sleep() {
    for does_each_search_end in [false, true] {
        let mut document = with(NEEDS, "goals", json!({ "Hunger": "Rest", "Sleep": "Slumber" }));
        document["characters"][0]["needs"]["remedies"] = json!([]);
        let game = &mut Game::new(&document);
        game.send(change("Set(Energy, 100)"));
        game.send(change("Set(SleepPressure, 0.72)"));
        for _ in 0..12 {
            assert_eq!(game.decisions("Ada"), ["Sit"]);
            if does_each_search_end {
                game.act("Ada", "Sit", "-");
            }
            game.tick(1);
        }
        assert_eq!(game.decisions("Ada"), ["LieDown"]);
        assert_explains(game, "Rest has not relieved Hunger");
        game.act("Ada", "LieDown", "-");
        assert_eq!(game.decisions("Ada"), ["Snore"]);
    }
}

#[test]
fn an_event_arrives_at_its_time_however_time_is_cut() {
    for cuts in [&[3.0][..], &[1.0, 2.0], &[0.75, 0.75, 1.5]] {
        let game = &mut Game::new(&settler());
        game.act("Bo", "Shoot", "-");
        assert_eq!(game.emotions("Ada"), NOTHING);
        assert_explains(game, "Event(Action-End, Bo, Shoot, -) is on its way, until time 1");
        let reports: String = cuts.iter().map(|cut| game.send(tick(*cut)).to_string()).collect();
        assert!(reports.contains("Event(Action-End, Bo, Shoot, -)"), "{reports}");
        assert_explains(game, "which was 4.00 at tick 1\n");
    }
}

#[test]
fn a_delay_is_fixed_on_arrival_and_order_is_kept() {
    let game = &mut Game::new(&settler());
    game.act("Bo", "Shoot", "First");
    game.act("Bo", "Boo", "Ada");
    assert_eq!(game.ask("Ada", "MoodParameter(Delay)"), "0");
    game.act("Bo", "Shoot", "Second");
    assert_eq!(game.emotions("Ada"), NOTHING);
    game.tick(1);
    let id = |game: &mut Game, target| {
        game.number("Ada", &format!("EventId(Action-End, Bo, Shoot, {target})"))
    };
    assert_eq!(id(game, "First") + 1.0, id(game, "Second"));
    game.act("Bo", "Shoot", "Third");
    assert!(id(game, "Third") > 0.0);
}

#[test]
fn accuracy_blurs_numbers_and_misses_events() {
    let game = &mut Game::new(&settler());
    let mut ranges = Vec::new();
    let mut heard = 0;
    for round in 0..200 {
        game.send(perceive("Event(Property-Change, World, Range(Wolf), 10)"));
        game.act("Bo", "Whisper", &format!("Word{round}"));
        game.tick(1);
        ranges.push(game.number("Ada", "Range(Wolf)"));
        let id = game.ask("Ada", &format!("EventId(Action-End, Bo, Whisper, Word{round})"));
        heard += usize::from(id.parse::<f64>().is_ok_and(|id| id > 0.0));
    }
    ranges.sort_by(f64::total_cmp);
    assert!((6.0..6.5).contains(&ranges[0]) && (13.5..=14.0).contains(&ranges[199]), "{ranges:?}");
    assert!((25..=55).contains(&heard), "{heard}");
    assert_explains(game, "missed Event(Action-End, Bo, Whisper");
    assert_explains(game, "took Event(Property-Change, World, Range(Wolf), 10) for");
}

#[test]
fn own_actions_dialogue_and_effects_are_known_at_once() {
    let mut document = with_senses(json!([{ "event": "Event(*, *, *, *)" }]));
    document["world"] = json!([{ "event": "Event(Action-End, Bo, Speak(*, *, *, *), *)",
        "effects": [{ "belief": "Heard(Bo)", "value": "True" }] }]);
    let game = &mut Game::new(&document);
    game.act("Ada", "Shoot", "-");
    game.act("Bo", "Speak(A, B, -, -)", "Ada");
    game.send(perceive("Event(Property-Change, Bo, DialogueState(Bo), B)"));
    game.send(perceive("Event(Property-Change, Bo, Has(Floor), Ada)"));
    assert_eq!(game.ask("Ada", "Heard(Bo)"), "True");
    assert!(!game.explanation("Ada").contains("on its way"));
    game.act("Bo", "Wave", "Ada");
    assert_explains(game, "on its way");
}

#[test]
fn too_many_events_are_missed_and_a_bad_one_is_refused_at_once() {
    let game = &mut Game::new(&with_senses(json!([{ "event": "Event(*, *, *, *)" }])));
    let bad = perceive("Event(Property-Change, Bo, NeedLevel(Energy), Lots)");
    assert!(game.0.handle_json(&bad.to_string()).starts_with(r#"{"ok":false"#));
    for _ in 0..501 {
        game.act("Bo", "Wave", "-");
    }
    assert_explains(game, "as 500 were on their way");
    assert_eq!(game.send(tick(1.0)).to_string().matches("Bo, Wave").count(), 500);
}

#[test]
fn what_does_nothing_is_warned_of() {
    let remedy = |remedy: Value| with(NEEDS, "remedies", json!([remedy]));
    let sense = |event: &str| with_senses(json!([{ "event": event }]));
    let mut written = sense("Event(Property-Change, *, Wet(*), *)");
    written["world"] = json!([{ "event": "Event(Action-End, *, Sip, *)",
        "effects": [{ "belief": "Wet(Chin)", "value": "True" }] }]);
    for (document, code) in [
        (remedy(json!({ "goal": "Rest", "supports": {}, "distance": 1 })), "idle-remedy"),
        (remedy(json!({ "goal": "Rest", "supports": { "Hunger": 1 } })), "idle-remedy"),
        (remedy(json!({ "goal": "Nap", "supports": { "Hunger": 1 } })), "no-plan"),
        (remedy(json!({ "goal": "Rest", "supports": { "Hunger": "[s]" } })), "unbound-variable"),
        (with("", "supplied", json!(["Distance(*)", "Growls(*)", "Sunny(*)"])), "unwritten-belief"),
        (with("/characters/0", "needs", json!({ "interrupts": true })), "idle-remedy"),
        (sense("Event(Action-End, SELF, Dig, *)"), "idle-sense"),
        (sense("Event(Property-Change, *, Has(Floor), *)"), "idle-sense"),
        (with(&format!("{SENSES}/1"), "event", json!("Event(*, *, *, *)")), "idle-sense"),
        (written, "idle-sense"),
    ] {
        let warnings = Game::new(&document).warnings();
        assert!(warnings.contains(&code), "{code}: {warnings:?}");
    }
}

#[test]
fn mistakes_are_refused_with_a_hint() {
    let rest = format!("{NEEDS}/remedies/1");
    for (document, wanted) in [
        (with(&rest, "supports", json!({ "Hungr": 1 })), "did you mean `Hunger`"),
        (with(&rest, "undermines", json!({ "Hunger": 1 })), "either support a need or undermine"),
        (with(&rest, "distance", json!("Far")), "a distance cannot be `Far`"),
        (with(&rest, "goal", json!("Eat(*)")), "cannot be a need's goal"),
        (with(NEEDS, "halving_distance", json!(0)), "halves a goal's worth"),
        (with(&format!("{SENSES}/0"), "noise", json!({ "[x]": 1 })), "not a variable of the event"),
    ] {
        let errors = errors(&document);
        assert!(errors.contains(wanted), "{errors}");
    }
}

fn random_request(rng: &mut Rng) -> Value {
    let act = |who, action| json!({ "op": "act", "who": who, "action": action, "target": "Ada", "report": true });
    let mut pick = |options: &[&'static str]| options[rng.below(options.len() as u64) as usize];
    let truth = pick(&["True", "False"]);
    let food = pick(&["Stew", "Apple"]);
    let deed = pick(&["Shoot", "Whisper", "Boo", "Lurk"]);
    let shock = pick(&["Set(Bladder, 450)", "Add(Energy, -500)", "Set(SleepPressure, 0.9)"]);
    match rng.below(20) {
        0..=2 => act("Bo", deed),
        3 => perceive("Event(Property-Change, World, Range(Wolf), 10)"),
        4 => tell("Growls(Wolf)", truth),
        5 => tell("Sunny(Sky)", truth),
        6 => tell(&format!("Filling({food})"), rng.below(3)),
        7 => tell(&format!("Distance({food})"), rng.below(130)),
        8 => change(shock),
        9 => json!({ "op": "cancel", "who": "Ada" }),
        10 => json!({ "op": "explain", "who": "Ada" }),
        11 | 12 => json!({ "op": "decide", "who": "Ada", "report": true }),
        13..=15 => json!({ "op": "step", "report": true }),
        16 => tick(1.0 + rng.below(9) as f64),
        _ => tick(rng.below(40) as f64 / 64.0),
    }
}

/// Half of the lives have an emotional memory too, whose upkeep a tick may put off.
fn lives(mut live: impl FnMut(&Value, Vec<Value>)) {
    for seed in 0..6 {
        let mut document = settler();
        if seed % 2 == 1 {
            document["characters"][0]["emotional_memory"] = json!({});
        }
        let mut rng = Rng::resume(seed, 0);
        live(&document, (0..200).map(|_| random_request(&mut rng)).collect());
    }
}

#[test]
fn a_character_that_sleeps_lives_as_one_that_is_kept_awake() {
    lives(|document, requests| {
        let mut sleeping = Game::new(document);
        let mut awake = Game::new(document);
        for request in requests {
            awake.0.character_mut("Ada").unwrap().state_mut();
            assert_eq!(sleeping.send(request.clone()), awake.send(request.clone()), "{request}");
            assert_eq!(sleeping.0.save(), awake.0.save(), "{request}");
        }
    });
}

#[test]
fn a_call_that_runs_out_of_work_at_any_point_leaves_no_trace() {
    let mut failures = 0;
    let mut rng = Rng::resume(1, 0);
    lives(|document, requests| {
        let mut troubled = Game::new(document);
        let mut calm = Game::new(document);
        for request in requests.iter().filter(|request| request["op"] != "explain") {
            let request = request.to_string();
            let before = troubled.0.save();
            troubled.0.set_work_limit((1 + rng.below(200)).try_into().ok());
            let mut reply = troubled.0.handle_json(&request);
            troubled.0.set_work_limit(None);
            if reply.starts_with(r#"{"ok":false"#) {
                failures += 1;
                assert_eq!(troubled.0.save(), before, "{request}");
                reply = troubled.0.handle_json(&request);
            }
            assert_eq!(reply, calm.0.handle_json(&request), "{request}");
        }
        assert_eq!(troubled.0.save(), calm.0.save());
    });
    assert!(failures > 50, "{failures}");
}

#[test]
fn a_life_goes_on_the_same_from_a_binary_save() {
    let mut saves = String::new();
    lives(|document, requests| {
        let mut unbroken = Game::new(document);
        let mut resumed = Game::new(document);
        for some in requests.chunks(3) {
            let snapshot = Snapshot::from_bytes(&resumed.0.save().to_bytes()).unwrap();
            saves += &snapshot.to_string();
            assert_eq!(resumed.0.load(&snapshot).unwrap(), NOTHING);
            for request in some {
                assert_eq!(resumed.send(request.clone()), unbroken.send(request.clone()));
            }
            assert_eq!(resumed.0.save(), unbroken.0.save());
        }
    });
    for key in ["commitments", "failures", "set_aside", "on_the_way", "lapses"] {
        assert!(saves.contains(key), "no life had {key}");
    }
}
