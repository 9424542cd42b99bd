//! An export holds nothing that the C# toolkit refuses, and reads back as what it was.

use fatima_formats::{Loaded, Loader, ToolkitFiles};
use serde_json::{Value, json};

fn native(mut document: Value) -> Loaded {
    document["fatima"] = json!(1);
    document["semantics"] = json!("toolkit");
    Loader::new().read([("a.json", document.to_string())]).unwrap()
}

fn read_back(files: &ToolkitFiles) -> Loaded {
    Loader::new().read([("a.json", &files.scenario), ("b.json", &files.storage)]).unwrap()
}

/// Reads the files as the toolkit does, with no regard to anything beside `root`.
fn as_the_toolkit_sees(files: &ToolkitFiles) -> Loaded {
    let scenario = json!({ "root": scenario_root(files) }).to_string();
    Loader::new().read([("a.json", &scenario), ("b.json", &files.storage)]).unwrap()
}

fn scenario_root(files: &ToolkitFiles) -> Value {
    serde_json::from_str::<Value>(&files.scenario).unwrap()["root"].take()
}

fn reply(loaded: &Loaded, op: &str, who: &str) -> String {
    loaded.scenario.clone().handle_json(&json!({ "op": op, "who": who }).to_string()).to_string()
}

fn actions(loaded: &Loaded, who: &str) -> Vec<String> {
    let decisions = loaded.scenario.clone().character_mut(who).unwrap().decide().unwrap();
    let mut actions: Vec<_> =
        decisions.iter().map(|decision| decision.action.to_string()).collect();
    actions.sort();
    actions
}

fn assert_stable(files: &ToolkitFiles) {
    let again = read_back(files).to_toolkit();
    assert_eq!((&again.scenario, &again.storage), (&files.scenario, &files.storage));
}

#[test]
fn no_condition_has_two_plain_sides() {
    let conditions = [
        "SELF = Uma",
        "Uma != SELF",
        "SELF = SELF",
        "SELF != SELF",
        "SELF > 1",
        "1 < 2",
        "Tea = Ale",
        "Tea != True",
        "SELF != True",
        "True != False",
    ];
    let decisions: Vec<_> = (conditions.iter().enumerate())
        .map(|(at, condition)| json!({ "action": format!("Do({at})"), "conditions": [condition] }))
        .collect();
    let only_uma = ["SELF = Uma"];
    let influence = json!({ "mode": "*", "value": 1, "conditions": only_uma });
    let original = native(json!({
        "characters": [
            { "name": "Uma", "beliefs": ["OwnName(Me) = Secret"] },
            { "name": "Vic", "rules": ["all"] },
        ],
        "rules": [
            {
                "name": "all", "decisions": decisions,
                "appraisal": [{ "event": "*", "conditions": only_uma, "variables": [{ "like": 1 }] }],
                "importance": [{ "target": "[t]", "value": 5, "conditions": only_uma }],
                "exchanges": [{ "name": "Chat", "target": "[t]", "steps": ["Ask"], "conditions": only_uma, "influences": [influence] }],
            },
            { "name": "own", "decisions": [{ "action": "Hum" }] },
        ],
    }));
    let files = original.to_toolkit();
    let there = as_the_toolkit_sees(&files);
    for (_, condition) in there.scenario.definition().conditions() {
        assert!(condition.sides().iter().any(|side| side.name().is_composed()), "{condition}");
    }
    let back = read_back(&files);
    for who in ["Uma", "Vic"] {
        assert_eq!(actions(&there, who), actions(&original, who));
        assert_eq!(actions(&back, who), actions(&original, who));
        assert_eq!(reply(&back, "beliefs", who), reply(&original, "beliefs", who));
    }
    assert_stable(&files);
    // Saved again by the toolkit, it needs no second marker.
    assert_eq!(there.to_toolkit().storage, files.storage);
}

#[test]
fn asking_for_any_value_is_written_without_a_wildcard() {
    let decisions = json!([
        { "action": "Unlock", "conditions": ["Has(Key) = *"] },
        { "action": "Read", "conditions": ["* = Has(Map)"] },
    ]);
    let original = native(json!({
        "characters": [{ "name": "Uma", "beliefs": ["Has(Key) = NoValue"] }],
        "rules": [{ "name": "all", "decisions": decisions }],
    }));
    let files = original.to_toolkit();
    assert!(!files.storage.contains('*') && files.warnings.is_empty());
    assert_eq!(actions(&as_the_toolkit_sees(&files), "Uma"), ["Unlock"]);
    assert_eq!(read_back(&files).document.rules[0].decisions[0].conditions, ["Has(Key) = *"]);
    assert_stable(&files);
}

#[test]
fn each_emotion_has_a_target_and_a_memory_as_its_cause() {
    let shove = "Event(Action-End, Vic, Shove, Uma)";
    let original = native(json!({ "characters": [{
        "name": "Uma",
        "memories": [{ "event": shove, "id": 4 }],
        "emotions": [
            { "type": "Anger", "intensity": 5, "target": "Vic", "cause": shove },
            { "type": "Hate", "intensity": 4, "target": "Vic", "cause": "Event(Action-End, Vic, Sneer, Uma)" },
            { "type": "Joy", "intensity": 3 },
            { "type": "Distress", "intensity": 2 },
        ],
    }] }));
    let files = original.to_toolkit();
    let uma = &scenario_root(&files)["Characters"][0];
    let column = |list: &Value, key: &str| -> Value {
        list.as_array().unwrap().iter().map(|item| item[key].clone()).collect()
    };
    let pool = &uma["EmotionalState"]["EmotionalPool"];
    assert_eq!(column(pool, "CauseId"), json!([4, 5, 6, 7]));
    assert_eq!(column(&uma["AutobiographicMemory"]["records"], "Id"), json!([4, 5, 6, 7]));
    assert_eq!(column(pool, "Target"), json!(["Vic", "Vic", null, null]));
    assert!(files.warnings.to_string().contains("without a memory of their cause"));
    for op in ["state", "memories"] {
        assert_eq!(reply(&read_back(&files), op, "Uma"), reply(&original, op, "Uma"));
    }
    assert_stable(&files);
}

#[test]
fn every_name_starts_as_the_toolkit_requires() {
    let original = native(json!({
        "name": "Été",
        "characters": [{
            "name": "Éva",
            "beliefs": ["Âge(Éva) = 30", "_É(Zoë) = 0x", { "belief": "Is(Day)", "value": "Ça", "perspective": "Ödön" }],
            "goals": [{ "name": "Überleben", "significance": 1, "likelihood": 1 }],
        }],
        "rules": [{ "name": "all", "decisions": [{ "action": "Écrire([1])", "conditions": ["Âge(SELF) = [1]", "[1] > .5"] }] }],
        "world": [{ "event": "Event(Action-End, [à], Écrire(*), *)", "effects": [{ "belief": "Écrit([à])", "value": true }] }],
        "dialogue": [{ "from": "Start", "to": "Über", "text": "Écoute: [[Âge(Éva)]]." }],
    }));
    let files = original.to_toolkit();
    let written = format!("{}{}", files.scenario, files.storage);
    for expected in [
        "\"Été\"",
        "\"__Éva\"",
        "\"__Âge(__Éva)\"",
        "\"_É(Zoë)\": \"__0x, 1\"",
        "SELF(__Ödön)",
        "__Ça, 1",
        "__Überleben",
        "__Écrire([__1])",
        "[__1] > 0.5",
        "__Écrit([__à])",
        "\"__Über\"",
        "\"Écoute: [[__Âge(__Éva)]].\"",
    ] {
        assert!(written.contains(expected), "{expected}: {written}");
    }
    assert!(files.warnings.iter().all(|warning| warning.location.is_some()));
    assert!(files.warnings.to_string().contains("it is written as `__Éva`"));
    assert_eq!(actions(&as_the_toolkit_sees(&files), "__Éva"), ["__Écrire(30)"]);
    let back = read_back(&files);
    for op in ["state", "beliefs", "decide"] {
        assert_eq!(reply(&back, op, "Éva"), reply(&original, op, "Éva"));
    }
    assert_stable(&files);
}

#[test]
fn a_rule_that_is_dead_there_is_reported_and_if_possible_mended() {
    let rule = |event: &str, conditions: &[&str]| json!({ "event": event, "conditions": conditions, "variables": [{ "desirability": -3 }] });
    let original = native(json!({
        "characters": [{ "name": "Uma" }],
        "rules": [{ "name": "all", "appraisal": [
            rule("Event(Action-End, [any], Say(*, Rude), SELF)", &[]),
            rule("Event(Action-End, [s], Push, Uma)", &[]),
            rule("Event(Action-End, *, Trip, [t])", &["[t] = SELF"]),
            rule("Event(Action-End, [s], Pinch, SELF)", &[]),
        ] }],
    }));
    let files = original.to_toolkit();
    let places: Vec<_> =
        files.warnings.iter().map(|warning| warning.diagnostic.place.as_str()).collect();
    let expected =
        ["0/event", "1/event", "2/conditions/0"].map(|at| format!("/rules/0/appraisal/{at}"));
    assert_eq!(places, expected);
    assert!(files.storage.contains("Event(Action-End, [any], Say([any2], Rude), SELF)"));
    let mut back = read_back(&files);
    assert_eq!(back.to_toolkit().warnings.len(), 2);
    back.scenario.perceive("Event(Action-End, Vic, Say(Bah, Rude), Uma)").unwrap();
    assert!(back.scenario.character("Uma").unwrap().mood() < 0.0);
}

#[test]
fn what_the_toolkit_cannot_load_is_reported() {
    let deep = json!({ "belief": "Is(Day)", "value": true, "perspective": "A(B(C))" });
    let original = native(json!({
        "characters": [{ "name": "Uma", "beliefs": [deep, "Name(Cat) = A𠮷"] }],
        "rules": [{ "name": "all", "decisions": [{ "action": "Hum", "conditions": ["Is(Day) = Is(Day)", "Is(Day) > *"] }] }],
    }));
    let warnings = original.to_toolkit().warnings.to_string();
    for what in
        ["two minds deep", "every letter of `A𠮷`", "two equal sides", "comparison with `*`"]
    {
        assert!(warnings.contains(what), "{what}: {warnings}");
    }
}

#[test]
fn extras_and_what_kinds_give_are_exported() {
    let script = "kind Guard\n  mood 3\n  needs\ncharacter Ann is Guard\ncast 2 as Guard\n";
    let files = Loader::new().read([("a.fatima", script)]).unwrap().to_toolkit();
    let cast = read_back(&files).document.characters;
    assert_eq!(cast.iter().map(|character| character.mood).collect::<Vec<_>>(), [3.0; 3]);
    assert!(files.warnings.to_string().contains("the C# toolkit has no needs"));
}

#[test]
fn a_document_that_was_changed_after_loading_is_written_as_it_now_is() {
    let mut loaded = native(json!({ "characters": [{ "name": "Ann" }] }));
    let other = native(json!({ "characters": [{ "name": "Bo" }] }));
    loaded.document.characters.extend(other.document.characters);
    assert!(read_back(&loaded.to_toolkit()).scenario.character("Bo").is_ok());

    loaded.document.characters[1].mood = 40.0;
    let files = loaded.to_toolkit();
    assert_eq!((files.scenario.as_str(), files.storage.as_str()), ("", ""));
    assert_eq!(files.warnings[0].diagnostic.code, "bad-value");
}

#[test]
fn a_document_of_a_newer_version_is_not_built() {
    let mut document = native(json!({})).document;
    document.fatima = 3;
    let problems = Loader::new().build(document).unwrap_err();
    assert_eq!(problems[0].diagnostic.code, "unknown-version");
}

#[test]
fn a_clock_and_actions_that_take_time_are_left_out_with_a_warning() {
    let script = "clock starts at 5\naction Bake takes 2 hours\ncharacter Ann\n  do Bake\n";
    let files = Loader::new().read([("inn.fatima", script)]).unwrap().to_toolkit();
    let warnings = files.warnings.to_string();
    assert!(warnings.contains("has no time of day"), "{warnings}");
    assert!(warnings.contains("has no actions that take time"), "{warnings}");
}
