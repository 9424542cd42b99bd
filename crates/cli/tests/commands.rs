//! The `fatima` binary, used as a person or a script would use it.

mod common;

use common::{OVERDUE, Sandbox};
use serde_json::{Value, json};

#[test]
fn the_example_has_several_endings_and_her_feelings_pick_them() {
    let sandbox = Sandbox::new();
    for (choices, feeling, ending) in [
        ("1 1 1 1 1", "Vellum (mood 1.2, Admiration 4.0)", "Assistant Librarian"),
        ("2 1 2 1 1", "Vellum (mood -1.2, Reproach 4.0)", "Tuesdays"),
        ("3 3 3 2 2", "Vellum (mood -2.1, Anger 7.0)", "Withdrawn"),
        ("1 1 4", "Read to pieces", "The One That Got Away"),
        ("2 2 4", "In the red ink", "Shelved"),
    ] {
        let shown = sandbox
            .run(&["play", OVERDUE], &choices.replace(' ', "\n"))
            .succeeds()
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ");
        for expected in
            [feeling, ending, "The fine is 4980 crowns", "The end. Nobody has anything left to do."]
        {
            assert!(shown.contains(expected), "{expected}: {shown}");
        }
    }
}

#[test]
fn a_spectator_gets_the_seeds_story_and_an_end() {
    let sandbox = Sandbox::new();
    let watch = |seed| sandbox.run(&["play", OVERDUE, "--watch", "--seed", seed], "").succeeds();
    assert!(
        watch("1").contains("(Ending:")
            && watch("1") == watch("1")
            && ["2", "3", "4"].iter().any(|seed| watch(seed) != watch("1"))
    );
    assert!(
        sandbox
            .run(&["play", OVERDUE, "--watch", "--turns", "1"], "")
            .succeeds()
            .contains("Stopped after 1 round")
    );
}

#[test]
fn a_saved_play_goes_on_as_if_it_had_never_stopped() {
    let sandbox = Sandbox::new();
    let whole = sandbox.run(&["play", OVERDUE], "1\n2\n1\n1\n1\n").succeeds();
    sandbox
        .run(&["play", OVERDUE], "1\n99\nsave no/such/folder\n2\nsave game.json\nquit\n")
        .succeeds();
    let rest = sandbox.run(&["play", OVERDUE, "--resume", "game.json"], "1\n1\n1\n").succeeds();
    assert!(whole.ends_with(&rest[rest.find("  1. You wrote it?").unwrap()..]));
    assert!(
        sandbox
            .run(&["play", OVERDUE, "--resume", OVERDUE], "")
            .fails(1)
            .contains("not a fatima save")
    );
}

#[test]
fn a_session_answers_every_line_and_survives_bad_ones() {
    let deep = format!("{}x{}", "F(".repeat(100_000), ")".repeat(100_000));
    let requests = [
        (json!({"op": "describe"}).to_string(), r#""characters":["Vellum","You"]"#),
        ("not json".to_owned(), "not JSON"),
        ("[".repeat(100_000), "not JSON"),
        (json!({"op": "dance"}).to_string(), "unknown op `dance`"),
        (json!({"op": "decide", "who": "Velum"}).to_string(), "did you mean `Vellum`?"),
        (json!({"op": "tick", "m": 3}).to_string(), "unknown field `m`"),
        (json!({"op": "tick", "n": -1}).to_string(), "in `tick.n`"),
        (json!({"op": "ask", "who": "You", "belief": deep}).to_string(), "more than 128 deep"),
        (
            json!({"op": "query", "who": "You", "conditions": ["a = a", "Has(x"]}).to_string(),
            "query.conditions[1]",
        ),
        (
            json!({"op": "tell", "who": "You", "belief": "A(b)", "value": 1, "certainty": 2})
                .to_string(),
            "tell.certainty",
        ),
        (json!({"op": "step", "player": "You"}).to_string(), r#""utterance":"\"Dragons"#),
        (
            json!({"op": "choose", "who": "You", "choice": 2}).to_string(),
            "Speak(Excuse, Excused, Insult, -)",
        ),
        (
            json!({"op": "ask", "who": "Vellum", "belief": "StrongestEmotion(SELF)"}).to_string(),
            r#""value":"Anger""#,
        ),
        (json!({"op": "tick", "n": 1e18}).to_string(), r#"{"ok":true}"#),
        (
            json!({"op": "state", "who": "Vellum"}).to_string(),
            r#""tick":1000000000000000001,"mood":0.0,"emotions":[]"#,
        ),
    ];
    let input: String = requests.iter().map(|request| format!("{}\r\n\n", request.0)).collect();
    let output = Sandbox::new().run(&["session", OVERDUE], &input).succeeds();
    assert_eq!(output.lines().count(), requests.len());
    for (reply, (_, expected)) in output.lines().zip(requests) {
        assert!(reply.contains(expected) && reply.len() < 1500, "{expected}: {reply}");
    }
}

#[test]
fn a_new_scenario_plays_converts_and_is_never_overwritten() {
    let sandbox = Sandbox::new();
    sandbox.run(&["new"], "").succeeds();
    assert!(sandbox.run(&["new"], "").fails(1).contains("already exists"));
    assert!(
        sandbox
            .run(&["convert", "scenario.json", "--to", "toolkit", "-o", "."], "")
            .fails(1)
            .contains("one of the scenario's files")
    );
    sandbox.run(&["convert", "scenario.json", "--to", "toolkit", "-o", "old"], "").succeeds();
    sandbox
        .run(&["convert", "old/storage.json", "old/scenario.json", "-o", "back.json"], "")
        .succeeds();
    for file in ["scenario.json", "back.json"] {
        assert!(
            sandbox
                .run(&["play", file, "--as", "Player"], "2\n")
                .succeeds()
                .contains("for the ducks")
        );
    }
    for file in ["scenario.json", OVERDUE] {
        sandbox.run(&["convert", file, "-o", "tidy.json"], "").succeeds();
        assert_eq!(
            sandbox.read("tidy.json"),
            sandbox.read(file),
            "{file} is not laid out as fatima writes it"
        );
    }
}

#[test]
fn bench_counts_results_and_names_the_costliest_rules() {
    let sandbox = Sandbox::new();
    sandbox.write("script.jsonl", "{\"op\":\"decide\",\"who\":\"Vellum\"}\n{\"op\":\"query\",\"who\":\"Vellum\",\"conditions\":[\"IsAgent([a]) = True\"]}\n{\"op\":\"start\"}\n");
    let bench = ["bench", OVERDUE, "--script", "script.jsonl"];
    let reply: Value =
        serde_json::from_str(&sandbox.run(&[&bench[..], &["--json"]].concat(), "").succeeds())
            .unwrap();
    assert!(reply["results"] == 2 && reply["seconds"].as_f64().unwrap() > 0.0, "{reply}");
    assert!(sandbox.run(&bench, "").succeeds().contains("decision rule \"say a plain line\""));
}

#[test]
fn the_exit_status_tells_bad_input_from_wrong_usage() {
    let sandbox = Sandbox::new();
    assert!(
        sandbox.run(&["play", "missing.json"], "").fails(1).contains("cannot read missing.json")
    );
    assert!(
        sandbox
            .run(&["play", OVERDUE, "--as", "Nobody"], "")
            .fails(1)
            .contains("the cast includes Vellum, You")
    );
    assert!(
        sandbox
            .run(&["play", OVERDUE, "--semantics", "other"], "")
            .fails(2)
            .contains("paper, toolkit")
    );
}

#[test]
fn no_command_replaces_a_file_of_another_kind() {
    let sandbox = Sandbox::new();
    sandbox.run(&["new"], "").succeeds();
    sandbox.run(&["dialogue", "export", "scenario.json", "-o", "lines.csv"], "").succeeds();
    let before = ["scenario.json", "lines.csv"].map(|file| sandbox.read(file));
    sandbox.write("empty.csv", before[1].lines().next().unwrap());
    sandbox.write("cut.csv", &format!("{}Answer,Served,-,-,Well, here you are.\n", before[1]));
    for (command, message) in [
        (&["play", OVERDUE, "--save", "scenario.json"][..], "is not a save"),
        (&["play", OVERDUE, "--record", "lines.csv"], "is not a recorded play"),
        (&["convert", OVERDUE, "--to", "toolkit", "-o", "."], "is not a toolkit file"),
        (
            &["dialogue", "import", OVERDUE, "--from", "lines.csv", "-o", "lines.csv"],
            "the sheet being read",
        ),
        (
            &["dialogue", "import", "scenario.json", "--from", "empty.csv", "-o", "scenario.json"],
            "wipe out",
        ),
        (
            &["dialogue", "import", "scenario.json", "--from", "cut.csv", "-o", "scenario.json"],
            "starts with a space",
        ),
    ] {
        assert!(sandbox.run(command, "").fails(1).contains(message), "{command:?}");
        assert_eq!(["scenario.json", "lines.csv"].map(|file| sandbox.read(file)), before);
    }
}

#[test]
fn the_graph_exports_as_dot_and_svg() {
    let sandbox = Sandbox::new();
    for (file, start) in [("graph.dot", "digraph"), ("graph.SVG", "<svg")] {
        sandbox.run(&["dialogue", "export", OVERDUE, "-o", file], "").succeeds();
        assert!(sandbox.read(file).starts_with(start) && sandbox.read(file).contains("JobOffer"));
    }
}

#[test]
fn completions_know_the_commands_and_their_flags() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        let script = Sandbox::new().run(&["completions", shell], "").succeeds();
        assert!(script.contains("explore") && script.contains("showcase"), "{shell}");
    }
}
