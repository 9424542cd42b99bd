//! The commands that write scripts, or files beside them.

#[expect(dead_code, reason = "each test file uses a part of it")]
mod common;

use common::Sandbox;

fn with_starter() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.run(&["new", "ferry.fatima"], "").succeeds();
    sandbox
}

#[test]
fn a_new_script_is_clean_and_plays() {
    let sandbox = with_starter();
    sandbox.run(&["check", "ferry.fatima", "--strict"], "").succeeds();
    let shown = sandbox.run(&["play", "ferry.fatima"], "2\n").succeeds();
    assert!(shown.contains("Then I hope you can swim."), "{shown}");
}

#[test]
fn fmt_tidies_once_and_leaves_a_script_that_it_cannot_read() {
    let sandbox = Sandbox::new();
    sandbox.write("a.fatima", "// Hers.\ncharacter   Ann\n\tmood  2\n");
    sandbox.run(&["fmt", "a.fatima", "--check"], "").fails(1);
    sandbox.run(&["fmt", "a.fatima"], "").succeeds();
    assert_eq!(sandbox.read("a.fatima"), "// Hers.\ncharacter Ann\n  mood 2\n");
    sandbox.run(&["fmt", "a.fatima", "--check"], "").succeeds();

    let crooked = "scene A\n    > One.\n  > Two.\n";
    sandbox.write("b.fatima", crooked);
    sandbox.run(&["fmt", "b.fatima"], "").fails(1);
    assert_eq!(sandbox.read("b.fatima"), crooked);
}

#[test]
fn ids_are_written_once_and_translations_outlast_edits_beside_the_script() {
    let sandbox = with_starter();
    sandbox.run(&["ids", "ferry.fatima"], "").succeeds();
    let tagged = sandbox.read("ferry.fatima");
    assert_eq!(tagged.matches(" @Jetty-").count(), 5, "{tagged}");
    sandbox.run(&["ids", "ferry.fatima"], "").succeeds();
    assert_eq!(sandbox.read("ferry.fatima"), tagged);

    let id = tagged.split_once(" @").unwrap().1.lines().next().unwrap();
    sandbox.run(&["dialogue", "export", "ferry.fatima", "-o", "out.csv"], "").succeeds();
    let sheet = sandbox.read("out.csv");
    let mut rows = sheet.lines();
    let (header, first) = (rows.next().unwrap(), rows.next().unwrap());
    assert!(header.contains("Scene") && header.contains("Speaker"), "{header}");
    assert!(first.contains("Jetty") && first.contains("Oda") && first.contains(id), "{first}");
    sandbox.write("in.csv", &format!("{header},Utterance (pt)\n{first},Três moedas.\n"));
    sandbox.run(&["dialogue", "import", "ferry.fatima", "--from", "in.csv"], "").succeeds();
    assert_eq!(sandbox.read("ferry.fatima"), tagged);

    sandbox.write("ferry.fatima", &tagged.replace("Three coins to", "Three coins, to"));
    let shown = sandbox.run(&["play", "ferry.fatima", "--language", "pt"], "quit\n").succeeds();
    assert!(shown.contains("Três moedas."), "{shown}");
}

#[test]
fn convert_goes_both_ways_and_never_overwrites_the_script() {
    let sandbox = with_starter();
    sandbox.run(&["convert", "ferry.fatima", "-o", "ferry.json"], "").succeeds();
    sandbox.run(&["convert", "ferry.json", "-o", "again.fatima"], "").succeeds();
    assert_eq!(sandbox.read("again.fatima"), sandbox.read("ferry.fatima"));
    sandbox.run(&["convert", "ferry.fatima", "-o", "ferry.fatima"], "").fails(1);
}
