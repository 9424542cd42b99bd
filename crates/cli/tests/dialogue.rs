//! `fatima dialogue`, as a writer uses it.

use std::fs;
use std::process::Command;

use serde_json::{Value, json};
use tempfile::TempDir;

struct Desk(TempDir);

impl Desk {
    fn new() -> Desk {
        let desk = Desk(TempDir::new().unwrap());
        let dialogue = json!([{
            "from": "Start", "to": "End", "style": "Warm", "text": "Helo", "id": "greeting",
            "translations": { "pt": "Olá" },
        }]);
        desk.write(
            "in.json",
            &json!({ "fatima": 1, "name": "Inn", "dialogue": dialogue }).to_string(),
        );
        desk
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
    }

    fn text(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn json(&self, name: &str) -> Value {
        serde_json::from_str(&self.text(name)).unwrap()
    }

    /// Checks the exit status, and gives standard error.
    fn run(&self, arguments: &str, status: i32) -> String {
        let mut command = Command::new(env!("CARGO_BIN_EXE_fatima"));
        command.current_dir(&self.0).arg("dialogue").args(arguments.split(' '));
        let output = command.output().unwrap();
        let said = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(status), "{said}");
        said
    }
}

#[test]
fn a_scenario_comes_back_from_either_kind_of_sheet() {
    let desk = Desk::new();
    desk.write("bare.json", r#"{ "fatima": 1, "name": "Inn" }"#);
    for sheet in ["lines.XLSX", "lines.csv"] {
        desk.run(&format!("export in.json -o {sheet}"), 0);
        desk.run(&format!("import bare.json --from {sheet} -o out.json"), 0);
        assert_eq!(desk.json("out.json"), desk.json("in.json"));
    }
}

#[test]
fn a_corrected_line_keeps_its_id() {
    let desk = Desk::new();
    desk.run("export in.json -o lines.csv", 0);
    desk.write("lines.csv", &desk.text("lines.csv").replace("Helo", "Hello"));
    desk.run("import in.json --from lines.csv -o in.json", 0);
    let line = &desk.json("in.json")["dialogue"][0];
    assert_eq!([&line["text"], &line["id"]], ["Hello", "greeting"]);
}

#[test]
fn a_sheet_with_errors_changes_nothing() {
    let desk = Desk::new();
    desk.write("bad.csv", "From,To,Meaning,Style,Text\nA,B,,,Fine\nA(,[x],,,Not\n");
    desk.write("out.json", "before");
    let said = desk.run("import in.json --from bad.csv -o out.json", 1);
    assert!(["cell A3", "cell B3", "bad.csv:3:4"].iter().all(|it| said.contains(it)), "{said}");
    assert!(desk.run("import in.json --from no.csv -o out.json", 1).contains("cannot read no.csv"));
    assert_eq!(desk.text("out.json"), "before");
}

#[test]
fn an_unknown_extension_is_wrong_usage() {
    let desk = Desk::new();
    assert!(desk.run("export in.json -o lines.ods", 2).contains(".xlsx"));
    assert!(!desk.0.path().join("lines.ods").exists());
}
