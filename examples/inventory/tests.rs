//! The inventory is treated as the built-in systems are.

use fatima::{Loader, Time};
use serde_json::{Value, json};

use super::*;

fn send(market: &mut Scenario, request: Value) -> Value {
    serde_json::from_str(&market.handle_json(&request.to_string())).unwrap()
}

fn after_a_gift() -> Scenario {
    let mut market = open(MARKET).unwrap();
    market.act("Baker", "Give(Loaf)", "Tinker").unwrap();
    market
}

fn wishes(market: &mut Scenario, who: &str) -> Vec<String> {
    market.decide(who, None).unwrap().iter().map(|wish| wish.action.to_string()).collect()
}

#[test]
fn the_example_runs() {
    main().unwrap();
}

#[test]
fn rules_read_it_and_it_proposes_decisions() {
    assert_eq!(wishes(&mut open(MARKET).unwrap(), "Tinker"), ["Beg(Loaf)"]);
    let mut market = after_a_gift();
    assert_eq!(wishes(&mut market, "Tinker"), [""; 0]);
    market.tick(2).unwrap();
    assert_eq!(wishes(&mut market, "Tinker"), ["Eat(Loaf)"]);

    let reasons = send(&mut market, json!({"op": "explain", "who": "Tinker"}));
    let own = reasons["faculties"]["inventory"].as_str().unwrap();
    assert!(own.contains("Loaf, which spoils at tick 4\nproposes Eat(Loaf)"), "{own}");

    market.step(None).unwrap();
    let state = send(&mut market, json!({"op": "state", "who": "Tinker", "parts": ["components"]}));
    let bag = json!({"version": 1, "items": [["Pan", null]]});
    assert_eq!(state, json!({"ok": true, "components": {"inventory": bag}}));
}

#[test]
fn a_call_that_fails_for_the_last_witness_gives_the_first_her_loaf_back() {
    let mut market = after_a_gift();
    let before = market.save();
    let refusal = market.act("Baker", "Give(Loaf)", "Tinker").unwrap_err().to_string();
    for part in ["Tinker", "inventory", "no room for `Loaf`"] {
        assert!(refusal.contains(part), "{refusal}");
    }
    assert_eq!(loaves(&market, "Baker").unwrap(), 1);
    assert_eq!(market.save(), before);
}

#[test]
fn food_spoils_at_its_time_however_time_is_cut() {
    let mut at_once = after_a_gift();
    at_once.tick(6).unwrap();
    let mut by_frames = after_a_gift();
    for _ in 0..6 * 64 {
        by_frames.advance(Time::from_f64(1.0 / 64.0).unwrap()).unwrap();
    }
    assert_eq!(by_frames.save(), at_once.save());
    let regret = at_once.character("Tinker").unwrap().strongest_emotion().unwrap();
    assert_eq!((regret.kind().to_string(), regret.began()), ("Distress".into(), Time::ticks(4)));
    assert_eq!((loaves(&at_once, "Tinker").unwrap(), loaves(&at_once, "Baker").unwrap()), (0, 1));
}

#[test]
fn a_loaded_game_goes_on_as_the_saved_one_does() {
    let mut market = after_a_gift();
    let mut loaded = open(MARKET).unwrap();
    assert_eq!(loaded.load(&market.save().to_string().parse().unwrap()).unwrap(), [""; 0]);
    assert_eq!(loaves(&loaded, "Tinker").unwrap(), 1);
    for _ in 0..12 {
        assert_eq!(
            send(&mut loaded, json!({"op": "step"})),
            send(&mut market, json!({"op": "step"}))
        );
        assert_eq!(loaded.save(), market.save());
    }
}

#[test]
fn a_program_without_the_component_says_so_and_keeps_its_data() {
    let loaded = Loader::new().read([("market.json", MARKET)]).unwrap();
    assert!(loaded.warnings.to_string().contains("`inventory`"), "{}", loaded.warnings);
    let mut plain = loaded.scenario;
    let notes = plain.load(&after_a_gift().save()).unwrap();
    assert_eq!(
        notes[1],
        "`Tinker` has no component `inventory`; its data is kept for the next save"
    );

    let mut market = open(MARKET).unwrap();
    market.load(&plain.save()).unwrap();
    assert_eq!(loaves(&market, "Tinker").unwrap(), 1);
}

#[test]
fn wrong_settings_are_an_error_at_their_place() {
    let error = open(&MARKET.replace(r#""room": 2"#, r#""room": "two""#)).unwrap_err().to_string();
    assert!(error.contains("market.json:15") && error.contains("in `room`"), "{error}");
}

#[test]
fn a_save_that_the_component_refuses_changes_nothing() {
    let newer = after_a_gift().save().to_string().replace(r#""version":1"#, r#""version":2"#);
    let mut market = open(MARKET).unwrap();
    let before = market.save();
    let error = market.load(&newer.parse().unwrap()).unwrap_err().to_string();
    assert!(error.contains("in `inventory`: this bag is from a newer game"), "{error}");
    assert_eq!(market.save(), before);
}

#[test]
fn a_reload_keeps_the_bags_and_takes_the_new_settings() {
    let mut market = after_a_gift();
    let roomier: Value =
        serde_json::from_str(&MARKET.replace(r#""room": 2"#, r#""room": 3"#)).unwrap();
    let reply = send(&mut market, json!({"op": "reload", "document": roomier}));
    assert_eq!(reply, json!({"ok": true, "notes": []}));
    market.act("Baker", "Give(Loaf)", "Tinker").unwrap();
    assert_eq!(loaves(&market, "Tinker").unwrap(), 2);
}
