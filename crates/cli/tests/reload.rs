//! Editing a scenario while `fatima play` is running it.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

#[test]
fn a_broken_edit_keeps_the_old_rules_and_a_good_one_keeps_the_feelings() {
    let original = include_str!("../../../examples/overdue.json");
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("story.json");
    fs::write(&file, original).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_fatima"));
    let save = folder.path().join("save.json");
    command.arg("play").arg(&file).arg("--save").arg(&save).env("NO_COLOR", "1");
    let mut play = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut keys, mut screen) =
        (play.stdin.take().unwrap(), BufReader::new(play.stdout.take().unwrap()));
    // Types a line, and gives what is shown up to the next prompt.
    let mut answer = |line: &str| {
        let mut shown = Vec::new();
        keys.write_all(line.as_bytes()).unwrap();
        screen.read_until(b'>', &mut shown).unwrap();
        String::from_utf8(shown).unwrap()
    };
    assert!(answer("").contains("forty-one years"));
    assert!(answer("3\n").contains("NEWT"));

    fs::write(&file, original.replace("Gooseberry", "\"")).unwrap();
    assert!(!answer("reload\n").contains("Reloaded"));
    fs::write(&file, original.replace("You", "Hero")).unwrap();
    assert!(!answer("reload\n").contains("Reloaded"), "the player would be gone");
    assert!(fs::read_to_string(&save).unwrap().contains("Anger"), "it is saved at each prompt");
    fs::write(&file, original.replace("Gooseberry", "Quince")).unwrap();
    let shown = answer("reload\n");
    assert!(shown.contains("Reloaded") && shown.contains("1. Quince"), "{shown}");
    assert!(answer("mood\n").contains("Vellum (mood -2.1, Anger"));

    drop(keys);
    let ended = play.wait_with_output().unwrap();
    assert!(
        ended.status.success()
            && String::from_utf8(ended.stderr).unwrap().contains("The old rules stay")
    );
}
