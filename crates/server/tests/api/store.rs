use std::path::Path;
use std::time::Duration;

use fatima_formats::Loader;
use rusqlite::Connection;
use serde_json::{Value, json};

use crate::{Running, YARD, bind, save, serve, wave, waves, yard};

fn serve_from(folder: &Path) -> Running {
    serve(|settings| settings.data = Some(folder.into()))
}

fn database(folder: &Path) -> Connection {
    Connection::open(folder.join("fatima.sqlite")).unwrap()
}

#[test]
fn a_session_that_is_restarted_at_every_step_goes_as_one_that_never_is() {
    let folder = tempfile::tempdir().unwrap();
    let session = yard(|settings| settings.data = Some(folder.path().into())).1;
    let mut twin = Loader::new().read([("yard", YARD)]).unwrap().scenario;
    let mut other = twin.clone();
    other.act("Bob", "Wave", "Ann").unwrap();
    let mut odd = serde_json::to_value(other.save()).unwrap();
    odd["characters"][0]["record"][2]["id"] = (u64::MAX - 20).into();
    let script = json!([
        wave(), { "op": "tick", "n": 0.25 }, wave(), wave(), wave(),
        { "op": "query", "who": "Bob", "conditions": ["Random(1, 9) = [n]", "Tell(Die(Face), [n]) = [t]"] },
        { "op": "act", "who": "Bob", "action": "Light" }, { "op": "join", "who": "Cat", "like": "Bob" },
        { "op": "step" }, { "op": "leave", "who": "Cat" }, { "op": "tick", "n": 5 }, wave(), { "op": "tick", "n": 75 }, wave(),
        { "op": "join", "who": "Cat" }, wave(), { "op": "load", "snapshot": other.save() }, wave(),
        { "op": "load", "snapshot": odd }, wave(), wave(), wave(), wave(), { "op": "decide", "who": "Bob" },
    ]);
    for request in script.as_array().unwrap() {
        let server = serve_from(folder.path());
        assert_eq!(
            save(&server, &session),
            serde_json::to_value(twin.save()).unwrap(),
            "before {request}"
        );
        let expected: Value =
            serde_json::from_str(&twin.handle_json(&request.to_string())).unwrap();
        assert_eq!(server.ask(&session, request.clone()), expected);
    }
}

#[test]
fn an_idle_session_leaves_memory_and_comes_back() {
    let (server, session) = yard(|settings| settings.idle = Duration::from_millis(10));
    server.ask(&session, wave());
    let has_left = || {
        std::thread::sleep(Duration::from_millis(10));
        server.get(&session)["in_memory"] == false
    };
    assert!((0..3000).any(|_| has_left()));
    assert_eq!(waves(&server, &session), "1");
}

#[test]
fn a_long_session_forgets_its_oldest_events_and_stores_only_the_new() {
    let folder = tempfile::tempdir().unwrap();
    let (server, session) = yard(|settings| settings.data = Some(folder.path().into()));
    for _ in 0..4 {
        server.post(&format!("{session}/batch"), &json!({ "requests": vec![wave(); 1000] })).ok();
    }
    let log = || folder.path().join("fatima.sqlite-wal").metadata().unwrap().len();
    let before = log();
    server.ask(&session, wave());
    assert!((1..64 << 10).contains(&(log() - before)), "{} bytes", log() - before);
    drop(server);
    let memories =
        serve_from(folder.path()).ask(&session, json!({ "op": "memories", "who": "Bob" }));
    let memories = memories["memories"].as_array().unwrap();
    assert_eq!((memories.len(), &memories[0]["id"]), (10_000, &json!(2004)));
}

#[test]
fn a_full_store_gives_an_error_and_loses_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let (server, session) = yard(|settings| {
        (settings.data, settings.max_store) = (Some(folder.path().into()), Some(128 << 10))
    });
    let batch =
        || server.post(&format!("{session}/batch"), &json!({ "requests": vec![wave(); 20] }));
    let stored = (0..1000).take_while(|_| batch().status == 200).count();
    batch().fails(507, "store-full");
    assert!(stored > 0);
    assert_eq!(waves(&server, &session), (20 * stored).to_string());
    drop(server);
    let server = serve_from(folder.path());
    server.ask(&session, wave());
    assert_eq!(waves(&server, &session), (20 * stored + 1).to_string());
}

#[test]
fn keys_survive_a_restart_as_hashes() {
    let folder = tempfile::tempdir().unwrap();
    let start = |key: &str| {
        serve(|settings| {
            (settings.data, settings.admin_key) = (Some(folder.path().into()), Some(key.into()))
        })
    };
    let opens = |server: &Running, key| {
        server.with("key", key).send("GET", "/v1/scenarios/yard", "").status == 200
    };
    let server = start("secret-1");
    let admin = server.with("key", "secret-1").with("idempotency-key", "1");
    admin.with("scenario-key", "secret-2").send("POST", "/v1/scenarios", YARD).ok();
    admin.send("PUT", "/v1/admin-key", "secret-3").ok();
    for file in folder.path().read_dir().unwrap() {
        assert!(
            !String::from_utf8_lossy(&std::fs::read(file.unwrap().path()).unwrap())
                .contains("secret")
        );
    }
    drop(server);
    let keys = ["secret-1", "secret-2", "secret-3", "secret-4"];
    let server = start("secret-1");
    assert_eq!(keys.map(|key| opens(&server, key)), [false, true, true, false]);
    drop(server);
    let server = start("secret-4");
    assert_eq!(keys.map(|key| opens(&server, key)), [false, true, false, true]);
}

#[test]
fn a_store_that_is_taken_newer_or_foreign_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let refusal =
        || bind(|settings| settings.data = Some(folder.path().into())).unwrap_err().to_string();
    drop(serve_from(folder.path()));
    let first = serve_from(folder.path());
    assert!(refusal().contains("another process is using it"));
    drop(first);
    database(folder.path()).execute_batch("PRAGMA user_version = 99").unwrap();
    assert!(refusal().contains("it is in version 99"));
    database(folder.path()).execute_batch("PRAGMA application_id = 0").unwrap();
    assert!(refusal().contains("not fatima's"));
}

/// The fixture is never rewritten: every later release must open it, whole.
#[test]
fn version_1_opens() {
    let folder = tempfile::tempdir().unwrap();
    database(folder.path()).execute_batch(include_str!("../fixtures/store-v1.sql")).unwrap();
    let server = serve_from(folder.path());
    server.with("key", "root").get("/v1/scenarios/yard");
    let owner = server.with("key", "gate");
    assert_eq!(owner.get("/scenarios/yard/instances/1/tick"), 2);
    let listed = owner.get("/v1/scenarios/yard/sessions")["sessions"][0].take();
    let session = format!("/v1/sessions/{}", listed["id"].as_str().unwrap());
    let repeat =
        owner.with("idempotency-key", "first").post(&format!("{session}/requests"), &wave());
    assert!(repeat.head.contains("idempotent-replayed"));
    assert_eq!((&listed["revision"], waves(&owner, &session)), (&json!(3), json!("1")));
    let memories =
        owner.ask(&session, json!({ "op": "memories", "who": "Bob" }))["memories"].take();
    assert_eq!(
        memories[0],
        json!({ "id": 1, "event": "Event(Action-End, Ann, Wave, Bob)", "tick": 1, "emotions": ["Joy"] })
    );
    assert_eq!(memories.as_array().unwrap().len(), 4);
    assert_eq!(
        owner.ask(&session, json!({ "op": "state", "who": "Bob" }))["emotions"][0]["type"],
        "Joy"
    );
    owner.ask(&session, json!({ "op": "tick", "n": 3 }));
    assert_eq!(
        owner.ask(&session, json!({ "op": "ask", "who": "Ann", "belief": "State(Fire)" }))["value"],
        "Out"
    );
}
