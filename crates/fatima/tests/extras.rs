//! Large casts: many characters of a kind, and newcomers who start in their own way.

mod common;

use std::collections::BTreeSet;

use common::Game;
use common::script::loaded;
use fatima::Loader;
use fatima::emotional_appraisal::Setting;
use serde_json::json;

const FARM: &str = "place Yard, Barn, Field
kind Hand
  Tool(SELF) = Rake
  Wage(SELF) = 3
  personality neuroticism 0.5
  do Toil
character Boss
cast 200 as Hand, personalities vary by 0.25
  named Abe, Bea
  at Barn, Field
  Tool(SELF) is one of Hoe, Spade
";

fn names(script: &str, seed: u64) -> Vec<String> {
    let farm = Loader::new().seed(seed).read([("a.fatima", script)]).unwrap().scenario;
    farm.characters().map(|(who, _)| who.to_string()).collect()
}

#[test]
fn extras_are_of_their_kind_and_differ_as_far_as_they_may() {
    let mut game = Game(loaded(FARM).scenario);
    let names = names(FARM, 0);
    assert_eq!(names[..3], ["Boss", "Abe", "Bea"]);
    assert_eq!(names.len(), 201);
    let mut values =
        |belief| names[1..].iter().map(|who| game.ask(who, belief)).collect::<BTreeSet<_>>();
    assert_eq!(values("Tool(SELF)"), ["Hoe", "Spade"].map(String::from).into());
    assert_eq!(values("PlaceOf(SELF)"), ["Barn", "Field"].map(String::from).into());
    assert_eq!(values("Wage(SELF)").len(), 1);
    let hands = game.0.characters().skip(1);
    let mut nerves: Vec<f64> = hands
        .map(|(_, hand)| hand.state().emotions.temperament().get(Setting::Neuroticism))
        .collect();
    nerves.sort_by(f64::total_cmp);
    assert!((0.25..0.3).contains(&nerves[0]) && (0.7..=0.75).contains(&nerves[199]), "{nerves:?}");
    assert_eq!(game.decisions(&names[200]), ["Toil"]);
}

#[test]
fn the_people_follow_the_seed_of_the_cast_alone_so_that_saves_fit() {
    let usual = names(FARM, 0);
    assert_eq!(usual[3..6], ["Gurven", "Bebard", "Jema"]);
    assert_eq!(names(FARM, 9), usual);
    assert_ne!(names(&format!("{FARM}  seed 1\n"), 0), usual);
    assert_eq!(names(&FARM.replace("200", "210"), 0)[..201], usual);
}

#[test]
fn a_mistake_is_reported_once_where_it_was_written() {
    for (right, wrong, message, line) in [
        ("Barn, Field\n  Tool", "Barn, Feild\n  Tool", "did you mean `Field`", 10),
        ("as Hand", "as Hnad", "did you mean `Hand`", 8),
        ("0.25", "3", "cannot vary by 3", 8),
        ("200", "1", "2 names for 1", 9),
        ("200", "4000000000", "at most 100,000", 8),
        ("Abe", "Boss", "already a character", 9),
        ("0.5", "7", "7", 5),
    ] {
        let problems = Loader::new().read([("a.fatima", FARM.replace(right, wrong))]).unwrap_err();
        let lines: Vec<usize> =
            problems.iter().map(|one| one.location.as_ref().unwrap().line).collect();
        assert!(lines == [line] && problems.to_string().contains(message), "{problems}");
    }
}

#[test]
fn a_newcomer_starts_as_it_is_told_to_and_is_saved_so() {
    let mut game = Game(loaded(FARM).scenario);
    game.send(json!({
        "op": "join", "who": "Zed", "like": "Abe", "at": "Yard", "mood": -4,
        "beliefs": { "Wage(SELF)": "9", "Tool(SELF)": "-" },
        "attitudes": { "Boss": 0.5 }, "personality": { "extraversion": 1 },
    }));
    let mut loaded = Game(loaded(FARM).scenario);
    loaded.0.load(&game.0.save()).unwrap();
    let beliefs =
        ["PlaceOf(SELF)", "Mood(SELF)", "Wage(SELF)", "Tool(SELF)", "AttitudeToward(Boss)"];
    assert_eq!(beliefs.map(|belief| loaded.ask("Zed", belief)), ["Yard", "-4", "9", "-", "0.5"]);
    let temperament = loaded.0.character("Zed").unwrap().state().emotions.temperament();
    assert_eq!(temperament.get(Setting::Extraversion), 1.0);
}

#[test]
fn a_newcomer_with_a_bad_start_does_not_join() {
    let mut farm = loaded(FARM).scenario;
    let before = farm.save().to_string();
    for (start, message) in [
        (r#""like": "Abe", "at": "Yrad""#, "did you mean `Yard`"),
        (r#""like": "Abe", "mood": 11"#, "11"),
        (r#""like": "Abe", "personality": {"opennes": 1}"#, "did you mean `openness`"),
        (r#""like": "Abe", "beliefs": {"Wage(": "1"}"#, "Wage("),
        (r#""mood": 1"#, "only a new character"),
    ] {
        let reply = farm.handle_json(&format!(r#"{{"op": "join", "who": "Zed", {start}}}"#));
        assert!(reply.contains(r#""ok":false"#) && reply.contains(message), "{reply}");
    }
    assert_eq!(farm.save().to_string(), before);
}
