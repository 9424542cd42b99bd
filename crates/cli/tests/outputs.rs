//! No command loses a file: not to a wrong name, and not to Ctrl-C.

use std::fs;
use std::path::Path;
use std::process::{Command, Output, Stdio};

use serde_json::json;

fn fatima(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_fatima"));
    command.args(arguments.split(' ')).current_dir(folder).stdin(Stdio::null());
    command
}

fn run(folder: &Path, arguments: &str) -> Output {
    fatima(folder, arguments).output().unwrap()
}

fn complaint(output: &Output) -> String {
    String::from_utf8_lossy(&output.stderr).into_owned()
}

fn folder_with_a_story() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    assert!(run(folder.path(), "new bakery.json").status.success());
    folder
}

/// Each way to write a file, and the name to give it.
const WRITERS: [(&str, &str); 8] = [
    ("convert bakery.json -o", "out.json"),
    ("explore bakery.json --html", "out.html"),
    ("dialogue export bakery.json -o", "out.csv"),
    ("dialogue export bakery.json -o", "out.xlsx"),
    ("dialogue export bakery.json -o", "out.dot"),
    ("dialogue export bakery.json -o", "out.svg"),
    ("play bakery.json --watch --save", "out.save"),
    ("play bakery.json --watch --record", "out.story"),
];

#[test]
fn an_output_replaces_its_own_kind_unless_that_is_read_only() {
    let folder = folder_with_a_story();
    for (command, name) in WRITERS {
        let arguments = format!("{command} {name}");
        for _ in 0..2 {
            let output = run(folder.path(), &arguments);
            assert!(output.status.success(), "{arguments}: {}", complaint(&output));
        }
        let path = folder.path().join(name);
        let writable = path.metadata().unwrap().permissions();
        let mut locked = writable.clone();
        locked.set_readonly(true);
        fs::set_permissions(&path, locked).unwrap();
        assert!(complaint(&run(folder.path(), &arguments)).contains("read-only"), "{arguments}");
        fs::set_permissions(&path, writable).unwrap();
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 1 + WRITERS.len());
}

#[test]
fn an_output_spares_a_file_of_another_kind() {
    let folder = folder_with_a_story();
    let manifest = r#"{"dependencies": {"fatima": "1.0"}}"#;
    for (command, name) in WRITERS {
        fs::write(folder.path().join(name), manifest).unwrap();
        let output = run(folder.path(), &format!("{command} {name}"));
        assert!(complaint(&output).contains("it exists and is not"), "{command} {name}");
        assert_eq!(fs::read_to_string(folder.path().join(name)).unwrap(), manifest);
    }
}

#[test]
fn each_scenario_that_is_replaced_is_kept() {
    let folder = folder_with_a_story();
    for (title, backup) in [("First", "old.json.bak"), ("Second", "old.json.2.bak")] {
        let old = json!({ "fatima": 1, "name": title }).to_string();
        fs::write(folder.path().join("old.json"), &old).unwrap();
        let output = run(folder.path(), "convert bakery.json -o old.json");
        assert!(output.status.success() && complaint(&output).contains(backup));
        assert_eq!(fs::read_to_string(folder.path().join(backup)).unwrap(), old);
    }
}

#[test]
fn a_long_cast_is_not_passed_off_as_whole() {
    let folder = tempfile::tempdir().unwrap();
    let cast = Vec::from_iter((0..20).map(|number| json!({ "name": format!("Bee{number}") })));
    let hive = json!({ "fatima": 1, "characters": cast });
    fs::write(folder.path().join("hive.json"), hive.to_string()).unwrap();
    assert!(complaint(&run(folder.path(), "play hive.json --as Queen")).contains("and 8 more"));
    let shown = String::from_utf8(run(folder.path(), "play hive.json").stdout).unwrap();
    assert!(shown.replace('\n', " ").contains("and 8 more"), "{shown}");
}

#[test]
#[cfg(unix)]
fn ctrl_c_keeps_the_story_that_was_being_watched() {
    use std::io::{BufRead, BufReader};
    use std::os::unix::process::ExitStatusExt;

    let folder = tempfile::tempdir().unwrap();
    let counting = json!({ "action": "Count([n])", "conditions": ["Tick(SELF) = [n]"] });
    let endless = json!({
        "fatima": 1,
        "characters": [{ "name": "Bee" }],
        "rules": [{ "name": "all", "decisions": [counting] }],
    });
    fs::write(folder.path().join("bee.json"), endless.to_string()).unwrap();
    let mut play = fatima(folder.path(), "play bee.json --watch --turns 100000000 --save bee.save");
    let mut play = play.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut lines = BufReader::new(play.stdout.take().unwrap()).lines();
    lines.find(|line| line.as_ref().unwrap().contains("Count(3)")).unwrap().unwrap();
    Command::new("sh").args(["-c", &format!("kill -INT {}", play.id())]).status().unwrap();
    lines.for_each(drop);

    assert_eq!(play.wait().unwrap().signal(), Some(2));
    let saved = fs::read_to_string(folder.path().join("bee.save")).unwrap();
    assert!(serde_json::from_str::<serde_json::Value>(&saved).unwrap()["now"].as_u64() >= Some(3));
    assert_eq!(folder.path().read_dir().unwrap().count(), 2);
}

#[test]
fn a_story_test_may_end_its_lines_in_any_way() {
    let folder = folder_with_a_story();
    assert!(run(folder.path(), "play bakery.json --watch --record lf.story").status.success());
    let recorded = fs::read_to_string(folder.path().join("lf.story")).unwrap();
    for ending in ["\r", "\r\n"] {
        fs::write(folder.path().join("other.story"), recorded.replace('\n', ending)).unwrap();
        assert!(run(folder.path(), "test bakery.json --story other.story").status.success());
    }
}

#[test]
fn the_built_in_showcase_is_the_example() {
    assert_eq!(include_str!("../src/tavern.json"), include_str!("../../../examples/tavern.json"));
    let script = include_str!("../../../examples/scripts/tavern.fatima");
    assert_eq!(include_str!("../src/tavern.fatima"), script);
}
