//! The stored forms of a town: its document and its save.

use fatima_formats::Loader;

const TOWN: &str = include_str!("fixtures/town-v2.json");
/// Ida has dug, walked to the lane, and told Sam what she found.
const SAVE: &str = include_str!("fixtures/save-town-v2.json");

#[test]
fn a_town_is_written_back_the_same_also_by_way_of_a_script() {
    let document = Loader::new().read([("a.json", TOWN)]).unwrap().document;
    assert_eq!(document.to_json(), TOWN);
    let script = document.to_script();
    assert!(script.contains("place Yard, Lane\n") && script.contains("at Lane\n"), "{script}");
    let again = Loader::new().read([("a.fatima", &script)]).unwrap().document;
    assert_eq!(again.to_script(), script);
}

#[test]
fn a_save_opens_whole() {
    let mut town = Loader::new().read([("a.json", TOWN)]).unwrap().scenario;
    assert_eq!(town.load(&SAVE.parse().unwrap()).unwrap(), [""; 0]);
    assert_eq!(town.save().to_string(), SAVE.trim());
    town.tick(2).unwrap();
    let mut ask = |who, belief| town.character_mut(who).unwrap().ask(belief).unwrap();
    assert_eq!(ask("Sam", "HeardFrom(Found(Gold))").unwrap().to_string(), "Ida");
    assert_eq!(ask("Sam", "PlaceOf(Ida)").unwrap().to_string(), "Lane");
    assert_eq!([ask("Ida", "Tired(Ida)"), ask("Sam", "Tired(Ida)")], [Some(true.into()), None]);
}

#[test]
fn a_source_that_is_its_own_teller_is_refused() {
    let mut town = Loader::new().read([("a.json", TOWN)]).unwrap().scenario;
    let circular = SAVE.replace(r#""teller":0"#, r#""teller":1"#);
    let error = town.load(&circular.parse().unwrap()).unwrap_err().to_string();
    assert!(error.contains("source 1"), "{error}");
}

const TIME: &str = include_str!("fixtures/time-v2.json");

#[test]
fn time_and_extras_are_the_same_in_a_script_as_in_json() {
    let script = include_str!("fixtures/time-v2.fatima");
    let document = Loader::new().read([("a.fatima", script)]).unwrap().document;
    assert_eq!(document.to_json(), TIME);
    assert_eq!(
        Loader::new().read([("a.fatima", document.to_script())]).unwrap().document,
        document
    );
}

/// Ida was away for a while, and all four are in the middle of digging.
#[test]
fn a_save_with_lasting_actions_and_extras_opens_whole() {
    let save = include_str!("fixtures/save-time-v2.json");
    let mut town = Loader::new().read([("a.json", TIME)]).unwrap().scenario;
    assert_eq!(town.load(&save.parse().unwrap()).unwrap(), [""; 0]);
    assert_eq!(town.save().to_string(), save.trim());
    let (_, happened) = town.report(|town| town.tick(4));
    assert_eq!(happened.iter().filter_map(|happening| happening.deed()?.began).count(), 4);
    assert_eq!(town.character_mut("Ida").unwrap().ask("Clock(Hour)").unwrap(), Some(11.into()));
}
