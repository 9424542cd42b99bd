//! Nothing is lost, and nothing else is touched.

use std::fs;

use fatima::Loader;
use serde_json::json;

use super::{Author, quarrel};
use crate::fault::Code;
use crate::{Error, Tool};

#[test]
fn a_scenario_with_errors_is_saved_and_reopened() {
    let mut author = Author::with(&[], &["new.json"]);
    let rules = json!([{ "name": "", "decisions": [{ "action": "Wave(", "conditions": [""] }] }]);
    let checked = author.edit(|it| it["rules"] = rules.clone());
    let found = checked["review"]["diagnostics"].as_array().unwrap();
    let places: Vec<_> = found.iter().map(|it| it["place"].as_str().unwrap()).collect();
    assert!(places.contains(&"/rules/0/decisions/0/action"), "{places:?}");
    assert!(places.contains(&"/rules/0/decisions/0/conditions/0"), "{places:?}");

    author.save(None, false).unwrap();
    author.restart(&["new.json"]);
    assert_eq!(author.document()["rules"], rules);
    assert_eq!(author.listing(""), ["new.json"]);
}

#[test]
fn a_file_that_the_document_could_not_hold_is_refused() {
    let author = Author::with(&[], &[]);
    for text in [
        r#"{"fatima": 3}"#,
        r#"{"fatima": 1, "charcters": []}"#,
        r#"{"fatima": 1, "characters": [{"name": "A", "attitudes": {"B": 1, "B": 0}}]}"#,
        "{",
    ] {
        fs::write(author.path("bad.json"), text).unwrap();
        assert!(
            matches!(Tool::open(author.path(""), ["bad.json"]), Err(Error::Files(_))),
            "{text}"
        );
    }
}

#[test]
fn unsaved_work_survives_a_crash_and_still_notices_a_change_on_disk() {
    let mut author = Author::of_quarrel();
    author.edit(|it| it["name"] = "Mine".into());
    fs::write(author.path("a.json"), r#"{"fatima": 1, "name": "Theirs"}"#).unwrap();
    author.restart(&["a.json"]);

    assert_eq!(author.document()["name"], "Mine");
    assert_eq!(author.status()["changed_on_disk"], true);
    assert_eq!(author.save(None, false).unwrap_err().code, Code::Overwrite);
    assert_eq!(author.save(Some("./a"), false).unwrap_err().code, Code::Overwrite);
    assert!(author.read("a.json").contains("Theirs"));

    author.save(None, true).unwrap();
    assert!(author.read("a.json").contains("Mine"));
    assert_eq!(author.listing(""), ["a.json"]);
}

#[test]
fn a_draft_of_version_1_is_read_and_a_newer_one_is_set_aside() {
    let mut author = Author::with(&[], &[]);
    author.edit(|it| it["name"] = "x".into());
    let draft = author.path(&author.listing("")[0]);
    let text = r#"{"fatima_draft":1,"seen":"","document":{"fatima":1,"name":"Kept"}}"#;
    fs::write(&draft, text).unwrap();
    author.restart(&[]);
    assert_eq!(author.document()["name"], "Kept");

    fs::write(&draft, text.replacen('1', "2", 1)).unwrap();
    author.restart(&[]);
    author.edit(|it| it["name"] = "New".into());
    assert!(author.listing("").iter().any(|name| author.read(name).contains("Kept")));
}

#[test]
fn a_tab_that_is_behind_cannot_overwrite_another() {
    let author = Author::of_quarrel();
    let old = author.status();
    author.edit(|it| it["name"] = "First".into());
    let late = json!({ "op": "edit", "id": old["id"], "revision": old["revision"], "document": quarrel() });
    assert_eq!(author.ask(late).unwrap_err().code, Code::Behind);
    assert_eq!(author.document()["name"], "First");
}

#[test]
fn toolkit_files_are_listed_together_and_never_written() {
    let files = Loader::new().read([("a.json", quarrel().to_string())]).unwrap().to_toolkit();
    let texts = [("scenario.json", &*files.scenario), ("storage.json", &*files.storage)];
    let author = Author::with(&texts, &["storage.json", "scenario.json"]);
    let listed = author.ask(json!({ "op": "scenarios" })).unwrap();
    assert_eq!(listed[0]["files"], json!(["scenario.json", "storage.json"]));

    author.edit(|it| it["name"] = "Edited".into());
    for name in [None, Some("scenario.json"), Some("storage")] {
        assert_eq!(author.save(name, true).unwrap_err().code, Code::Refused);
    }
    author.save(Some("mine"), false).unwrap();
    texts.iter().for_each(|(name, text)| assert_eq!(author.read(name), *text));
    assert_eq!(author.listing(""), ["mine.json", "scenario.json", "storage.json"]);
}

#[test]
fn the_page_cannot_name_a_file_outside_the_folder() {
    let author = Author::with(&[("../other.json", r#"{"fatima": 1}"#)], &[]);
    let absolute = author.root.path().join("other.json").display().to_string();
    let mut names = vec!["../other.json", "new/../../other.json", &absolute];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(author.root.path(), author.path("link")).unwrap();
        names.extend(["link/other.json", "link/new/deep.json"]);
    }
    for name in names {
        assert!(
            author.save(Some(name), true).unwrap_err().message.contains("not inside"),
            "{name}"
        );
        assert!(author.ask(json!({ "op": "open", "files": [name] })).is_err(), "{name}");
    }
    assert_eq!(author.listing(".."), ["other.json", "work"]);
    assert_eq!(author.ask(json!({ "op": "scenarios" })).unwrap(), json!([]));
}

#[test]
fn a_given_file_outside_the_folder_is_saved_and_nothing_is_put_beside_it() {
    let author = Author::with(&[("../far.json", &quarrel().to_string())], &["../far.json"]);
    author.edit(|it| it["name"] = "Far".into());
    author.ask(json!({ "op": "start", "set_up": { "seed": 0 } })).unwrap();
    author.ask(json!({ "op": "keep_test", "name": "one" })).unwrap();
    author.save(None, false).unwrap();
    assert!(author.read("../far.json").contains("Far"));
    assert_eq!(author.listing(".."), ["far.json", "work"]);
    assert_eq!(author.listing("far.stories"), ["one.story"]);
}

#[test]
fn a_sheet_goes_out_and_comes_back() {
    let author = Author::of_quarrel();
    for kind in ["xlsx", "csv"] {
        let back = author.tool.import("lines", &author.tool.export(kind).unwrap()).unwrap();
        assert_eq!(json!(back)["lines"][2]["translations"]["pt"], "Bem-vindo.");
    }
    let empty = b"Current State,Next State,Meaning,Style,Utterance\n";
    assert!(author.tool.import("empty.csv", empty).unwrap_err().message.contains("no lines"));
}
