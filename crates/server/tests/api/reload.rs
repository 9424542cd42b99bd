//! A session that takes an edited document.

use serde_json::{Value, json};

use crate::client::Client;
use crate::{YARD, column, follow, play_with_restarts, save, serve, serve_from, wave, waves, yard};

/// A request to reload the yard, with other words for its line and any other edit.
fn reload(words: &str, edit: impl FnOnce(&mut Value)) -> Value {
    let mut document: Value = serde_json::from_str(YARD).unwrap();
    document["dialogue"][0]["text"] = words.into();
    edit(&mut document);
    json!({ "op": "reload", "document": document })
}

/// What Bob would say, once somebody has waved to him.
fn greeting(client: &Client, session: &str) -> Value {
    client.ask(session, json!({ "op": "decide", "who": "Bob" }))["decisions"][0]["utterance"].take()
}

#[test]
fn a_story_goes_on_through_edits_to_its_cast() {
    let recast = reload("Hi.", |document| {
        document["name"] = "Lawn".into();
        document["characters"][0] = json!({ "name": "Cat", "rules": ["manners"] });
        document["characters"][1]["memory_capacity"] = 2.into();
    });
    let script = json!([
        wave(), recast, { "op": "describe" }, { "op": "step" },
        reload("Hey.", |_| {}), wave(), { "op": "decide", "who": "Bob" },
    ]);
    let replies = play_with_restarts(YARD, &script);
    assert_eq!(replies[2]["characters"], json!(["Bob", "Cat"]));
    assert_eq!(replies[6]["decisions"][0]["utterance"], "Hey.");
}

#[test]
fn an_edit_belongs_to_its_session_and_to_later_forks() {
    let folder = tempfile::tempdir().unwrap();
    let (server, edited) = yard(|settings| settings.data = Some(folder.path().into()));
    let fork = |client: &Client| client.send("POST", &format!("{edited}/fork"), "").session();
    server.ask(&edited, wave());
    let earlier = fork(&server);
    let mut changes = follow(&server, &format!("{edited}/events")).skip(1);
    server.ask(&edited, reload("Hi.", |_| {}));
    assert_eq!(changes.next().unwrap().1["replaced"], true);
    let later = fork(&server);
    drop(server);

    let server = serve_from(folder.path());
    let latest = fork(&server);
    let fresh = server.start("yard");
    server.ask(&fresh, wave());
    drop(server);

    let server = serve_from(folder.path());
    for (session, words) in [
        (&earlier, "Hello."),
        (&fresh, "Hello."),
        (&edited, "Hi."),
        (&later, "Hi."),
        (&latest, "Hi."),
    ] {
        assert_eq!(greeting(&server, session), words);
        assert_eq!(waves(&server, session), "1");
        server.send("DELETE", session, "").ok();
    }
    drop(server);
    assert_eq!(column::<u64>(folder.path(), "SELECT count(*) FROM documents"), [0]);
}

#[test]
fn an_edit_is_checked_as_an_upload_is_and_a_bad_one_changes_nothing() {
    let (server, session) = yard(|_| {});
    let requests = format!("{session}/requests");
    server.ask(&session, wave());
    let before = save(&server, &session);

    let broken = reload("Hi.", |document| document["characters"][0]["rules"] = json!(["none"]));
    let error = server.post(&requests, &broken).fails(422, "bad-scenario");
    assert_eq!(error["diagnostics"][0]["severity"], "error");
    server.post(&requests, &json!({ "op": "reload", "document": 7 })).fails(422, "bad-scenario");
    let crowd: Value = (0..1001).map(|n| json!({ "name": format!("Extra{n}") })).collect();
    let crowded = reload("Hi.", |document| document["characters"] = crowd);
    server.post(&requests, &crowded).fails(422, "limit");
    let half = json!({ "requests": [reload("Hi.", |_| {}), { "op": "leave", "who": "Zed" }] });
    server.post(&format!("{session}/batch"), &half).fails(422, "refused");

    assert_eq!(save(&server, &session), before);
    assert_eq!(greeting(&server, &session), "Hello.");
    assert_eq!(server.get(&session)["revision"], 1);
}

#[test]
fn an_edit_is_played_in_the_language_of_the_upload() {
    let folder = tempfile::tempdir().unwrap();
    let server = serve(|settings| settings.data = Some(folder.path().into()));
    server.send("POST", "/v1/scenarios?language=pt", YARD).ok();
    let session = server.start("yard");
    server.ask(&session, wave());
    let translate =
        |document: &mut Value| document["dialogue"][0]["translations"] = json!({ "pt": "Oi." });
    server.ask(&session, reload("Hi.", translate));
    assert_eq!(greeting(&server, &session), "Oi.");
    drop(server);
    assert_eq!(greeting(&serve_from(folder.path()), &session), "Oi.");
}
