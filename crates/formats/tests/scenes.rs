//! The stored forms of a story in scenes: its script, its JSON, its translations and its save.

use fatima_formats::{Loaded, Loader};

const SCRIPT: &str = include_str!("fixtures/scenes-v2.fatima");
const TRANSLATIONS: &str = include_str!("fixtures/scenes-v2.translations.json");
const JSON: &str = include_str!("fixtures/scenes-v2.json");
/// Taken at the menu, after one purchase.
const SAVE: &str = include_str!("fixtures/save-scenes-v2.json");

fn open(script: &str) -> Loaded {
    Loader::new().read([("a.fatima", script), ("a.translations.json", TRANSLATIONS)]).unwrap()
}

fn go_on_from_the_save(mut loaded: Loaded) -> String {
    assert_eq!(loaded.scenario.load(&SAVE.parse().unwrap()).unwrap(), [""; 0]);
    loaded.scenario.handle_json(r#"{"op": "choose", "who": "You", "choice": 0}"#);
    loaded.scenario.handle_json(r#"{"op": "step", "player": "You"}"#);
    loaded.scenario.handle_json(r#"{"op": "choices", "who": "You"}"#)
}

#[test]
fn the_script_with_its_translations_is_the_json() {
    assert_eq!(open(SCRIPT).document.to_json(), JSON);
    let document = Loader::new().read([("a.json", JSON)]).unwrap().document;
    assert_eq!(document.to_json(), JSON);
    let again = Loader::new().read([("a.fatima", document.to_script())]).unwrap().document;
    assert_eq!(again.to_json(), JSON);
}

#[test]
fn a_save_opens_whole_and_goes_on_in_its_conversation() {
    let mut loaded = open(SCRIPT);
    loaded.scenario.load(&SAVE.parse().unwrap()).unwrap();
    assert_eq!(loaded.scenario.save().to_string(), SAVE.trim());
    assert!(go_on_from_the_save(open(SCRIPT)).contains("One penny."));
}

#[test]
fn a_save_finds_its_place_in_an_edited_script() {
    let edited =
        SCRIPT.replace("  Buyer does Pay", "  > Coins.\n  > More coins.\n  Buyer does Pay");
    assert!(go_on_from_the_save(open(&edited)).contains("One penny."));
}

#[test]
fn captures_and_faces_are_kept_in_both_forms() {
    let json = include_str!("fixtures/faces-v2.json");
    let script = include_str!("fixtures/faces-v2.fatima");
    let document = Loader::new().read([("a.fatima", script)]).unwrap().document;
    assert_eq!(document.to_json(), json);
    let document = Loader::new().read([("a.json", json)]).unwrap().document;
    let again = Loader::new().read([("a.fatima", document.to_script())]).unwrap().document;
    assert_eq!(again.to_json(), json);
}

#[test]
fn a_translation_in_the_script_that_the_file_beside_it_overrides_is_warned_of() {
    let beside = r#"{ "fatima_translations": 1,
        "lines": [{ "id": "a1", "translations": { "pt": "Olá." } }] }"#;
    let warnings = |words: &str| {
        let script = format!("character Ann\nscene A\n  Ann: Hello. @a1\n    in pt: {words}\n");
        let files = [("a.fatima", script.as_str()), ("a.translations.json", beside)];
        Loader::new().read(files).unwrap().warnings
    };
    assert!(warnings("Olá.").is_empty());
    assert!(warnings("Viva.").to_string().contains("`in pt: Viva.` is never used"));
}
