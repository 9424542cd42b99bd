//! The story test and the dialogue sheet that release 0.1.0 wrote still open whole.

use std::process::Command;

use serde_json::Value;

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/0.1.0");

fn fatima(arguments: &[&str]) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_fatima"));
    let output = command.args(arguments).current_dir(FIXTURES).output().unwrap();
    assert!(output.status.success(), "{output:?}");
}

#[test]
fn its_recorded_story_test_passes() {
    fatima(&["test", "bakery.json", "--story", "bakery.story"]);
}

#[test]
fn its_sheet_gives_the_dialogue_that_it_was_made_from() {
    let folder = tempfile::tempdir().unwrap();
    let imported = folder.path().join("imported.json");
    let output = imported.to_str().unwrap();
    fatima(&["dialogue", "import", "bakery.json", "--from", "bakery.csv", "-o", output]);
    let read = |path: &str| serde_json::from_slice::<Value>(&std::fs::read(path).unwrap()).unwrap();
    assert_eq!(read(output), read(&format!("{FIXTURES}/bakery.json")));
}
