//! A study, from its link to its log.

use serde_json::{Value, json};

use crate::client::Client;
use crate::{gate, serve, serve_from};

fn plan() -> Value {
    json!({
        "cap": 6,
        "conditions": [
            { "name": "wary", "beliefs": { "Guard": { "Trust(You)": -5 } } },
            { "name": "variant", "scenario": "Other" },
        ],
        "beliefs": ["Trust(You)"],
        "score": { "who": "Guard", "belief": "Trust(You)" },
        "debrief": "It was about trust.",
    })
}

/// The owner, and the path of a new study.
fn begin(server: &Client, plan: &Value) -> (Client, String) {
    gate(server, "other");
    let owner = gate(server, "gate");
    let made = owner.post("/v1/scenarios/gate/studies", plan).ok();
    (owner, format!("/v1/studies/{}", made["id"].as_str().unwrap()))
}

/// Joins, says one thing, and plays to the end. Gives the token and the path of the session.
fn take_part(server: &Client, study: &str, label: &str, sentence: &str) -> (String, String) {
    let joined = server.post(&format!("{study}/participants"), &json!({ "label": label })).ok();
    let token = joined["token"].as_str().unwrap();
    let session = format!("/v1/sessions/{}", joined["session"].as_str().unwrap());
    let player = server.with("key", token);
    player.ask(&session, json!({ "op": "step" }));
    let hear = json!({ "op": "hear", "who": "You", "text": sentence, "choose": true });
    for _ in 0..2 {
        player.with("idempotency-key", "said").ask(&session, hear.clone());
    }
    assert!((0..5).any(|_| player.ask(&session, json!({ "op": "step" }))["ended"] == true));
    (token.to_owned(), session)
}

fn rows(owner: &Client, study: &str) -> Vec<Value> {
    let log = owner.download(&format!("{study}/log?format=jsonl"));
    log.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn conditions_are_even_and_every_turn_is_logged_once_and_outlives_a_restart() {
    let folder = tempfile::tempdir().unwrap();
    let server = serve_from(folder.path());
    let (_, study) = begin(&server, &plan());
    let played: Vec<_> = (0..5).map(|_| take_part(&server, &study, "P", "I am Mia")).collect();
    take_part(&server, &study, "Rude", "out of my way");
    server.post(&format!("{study}/participants"), &json!({})).fails(429, "too-many");
    drop(server);

    let server = serve_from(folder.path());
    let owner = server.with("key", "owner");
    let people = owner.get(&format!("{study}/participants"))["participants"].take();
    for pair in people.as_array().unwrap().chunks(2) {
        assert_ne!(pair[0]["condition"], pair[1]["condition"]);
        assert_eq!(pair[0]["score"], if pair[0]["condition"] == "wary" { -3 } else { 2 });
    }
    let rows = rows(&owner, &study);
    let said = rows.iter().filter(|row| row["request"] == "hear" && row["character"] == "Guard");
    let said: Vec<&Value> = said.collect();
    assert_eq!(said.len(), 6);
    assert_eq!(
        (&said[0]["typed"], &said[0]["choice_text"]),
        (&json!("I am Mia"), &json!("I am Mia."))
    );
    assert_eq!(said[0]["belief:Trust(You)"], people[0]["score"]);
    assert_eq!((&said[0]["Anger"], &said[5]["choice"]), (&json!(0.0), &json!(1)));
    assert!(said[5]["Anger"].as_f64() > Some(3.0) && said[5]["mood"].as_f64() < Some(0.0));

    let (token, session) = &played[0];
    let player = server.with("key", token);
    let standing = player.get(&format!("{study}/me"));
    let ending = json!({ "score": people[0]["score"], "debrief": "It was about trust.", "code": people[0]["code"] });
    assert_eq!(
        (&standing["ending"], &standing["turns"][1]["typed"]),
        (&ending, &json!("I am Mia"))
    );
    assert!(!standing.to_string().contains(people[0]["condition"].as_str().unwrap()));
    player.post(&format!("{session}/requests"), &json!({ "op": "step" })).fails(409, "conflict");
    for part in ["", "/participants", "/log"] {
        server.send("GET", &format!("{study}{part}"), "").fails(401, "key-needed");
    }
}

#[test]
fn typed_text_stays_text_in_the_csv() {
    let server = serve(|_| {});
    let (owner, study) = begin(&server, &json!({ "cap": 1 }));
    take_part(&server, &study, "@SUM(1);\"x\"", "=1+1,\nI am Zoë");
    let csv = owner.download(&format!("{study}/log"));
    let mut reader = csv::Reader::from_reader(csv.as_bytes());
    let typed = reader.headers().unwrap().iter().position(|name| name == "typed").unwrap();
    let row = reader.records().map(Result::unwrap).find(|row| !row[typed].is_empty()).unwrap();
    assert_eq!((&row[1], &row[typed]), ("'@SUM(1);\"x\"", "'=1+1,\nI am Zoë"));
    assert!(rows(&owner, &study).iter().any(|row| row["typed"] == "=1+1,\nI am Zoë"));
}

#[test]
fn a_deleted_participant_leaves_no_byte_behind() {
    let folder = tempfile::tempdir().unwrap();
    let server = serve_from(folder.path());
    let (owner, study) = begin(&server, &plan());
    let (token, _) = take_part(&server, &study, "Label-Quux", "I am Xerxes");
    take_part(&server, &study, "Label-Other", "I am Yolanda");
    let is_stored = |text: &str| {
        let files = ["fatima.sqlite", "fatima.sqlite-wal"].map(|it| folder.path().join(it));
        files.iter().flat_map(std::fs::read).any(|it| String::from_utf8_lossy(&it).contains(text))
    };
    let traces = ["Label-Quux", "Xerxes", "Yolanda"];
    assert_eq!(traces.map(is_stored), [true; 3]);
    owner.send("DELETE", &format!("{study}/participants/001"), "").fails(404, "not-found");
    owner.send("DELETE", &format!("{study}/participants/1"), "").ok();
    assert_eq!(traces.map(is_stored), [false, false, true]);
    server.with("key", &token).send("GET", &format!("{study}/me"), "").fails(403, "wrong-key");
    take_part(&server, &study, "Third", "I am Zed");
    let mut numbers: Vec<Value> =
        rows(&owner, &study).iter().map(|it| it["participant"].clone()).collect();
    numbers.dedup();
    assert_eq!(numbers, [2, 3]);

    for scenario in ["gate", "other"] {
        owner.send("DELETE", &format!("/v1/scenarios/{scenario}"), "").fails(409, "conflict");
        assert_eq!(owner.send("RESET", &format!("/scenarios/{scenario}"), "").status, 409);
    }
    owner.send("DELETE", &study, "").ok();
    assert!(!is_stored("Yolanda"));
    owner.send("DELETE", "/v1/scenarios/other", "").ok();
}

#[test]
fn a_link_has_a_rate_and_can_need_a_label() {
    let server = serve(|_| {});
    let (_, study) = begin(&server, &json!({ "cap": 9, "per_minute": 1, "ask_label": "Id?" }));
    let join = |body| server.post(&format!("{study}/participants"), &body);
    assert_eq!(server.get(&format!("{study}/welcome"))["ask_label"], "Id?");
    join(json!({ "label": " " })).fails(400, "malformed");
    join(json!({ "label": "A" })).ok();
    join(json!({ "label": "B" })).fails(429, "too-many");
}

#[test]
fn a_plan_that_could_not_be_played_is_refused_at_once() {
    let server = serve(|_| {});
    let owner = gate(&server, "gate");
    server.with("key", "stranger").send("POST", "/v1/scenarios?name=theirs", crate::YARD).ok();
    server.send("POST", "/v1/scenarios?name=keyless", crate::YARD).ok();
    let condition = |it| json!({ "cap": 1, "conditions": [it] });
    for (plan, status, said) in [
        (json!({}), 400, "`cap`"),
        (json!({ "cap": 1, "debreif": "" }), 400, "debreif"),
        (json!({ "cap": 1, "conditions": [{ "name": "a" }, { "name": "a" }] }), 400, "twice"),
        (json!({ "cap": 1, "score": { "who": "Gaurd", "belief": "A(B)" } }), 422, "Gaurd"),
        (json!({ "cap": 1, "beliefs": ["Trust("] }), 422, "Trust("),
        (
            condition(json!({ "name": "a", "beliefs": { "Ann": { "A(B)": 1 } } })),
            422,
            "condition `a`",
        ),
        (condition(json!({ "name": "a", "scenario": "theirs" })), 403, "key"),
        (condition(json!({ "name": "a", "scenario": "keyless" })), 409, "no key"),
    ] {
        let reply = owner.post("/v1/scenarios/gate/studies", &plan);
        assert!(
            reply.status == status && reply.json.to_string().contains(said),
            "{plan}: {reply:?}"
        );
    }
    assert_eq!(owner.get("/v1/scenarios/gate/studies"), json!({ "studies": [] }));
}

#[test]
fn a_plan_with_a_misspelt_belief_is_refused() {
    let server = serve(|_| {});
    let owner = crate::gate(&server, "gate");
    let create = |plan| owner.post("/v1/scenarios/gate/studies", &plan);
    let condition = json!({ "name": "warm", "beliefs": { "Guard": { "Trusd(You)": 5 } } });
    for plan in [
        json!({ "cap": 1, "beliefs": ["Trusd(You)"] }),
        json!({ "cap": 1, "score": { "who": "Guard", "belief": "Trusd(You)" } }),
        json!({ "cap": 1, "conditions": [condition] }),
    ] {
        assert_eq!(create(plan).fails(422, "refused")["hint"], "did you mean `Trust`?");
    }
    let refusal = create(json!({ "cap": 1, "beliefs": ["Trust(Gaurd)"] })).fails(422, "refused");
    assert_eq!(refusal["hint"], "did you mean `Guard`?");
    let beliefs = ["trust(self)", "Trust(7)", "EmotionIntensity(SELF, Gloating)"];
    create(json!({ "cap": 1, "beliefs": beliefs })).ok();
}

#[test]
fn a_text_that_is_believed_is_logged_as_it_was() {
    let server = serve(|_| {});
    let told = json!({ "Guard": { "Trust(SELF)": r#""a \"fair\" deal""# } });
    let conditions = json!([{ "name": "told", "beliefs": told }]);
    let plan = json!({ "cap": 1, "conditions": conditions, "beliefs": ["Trust(SELF)"] });
    let (owner, study) = begin(&server, &plan);
    take_part(&server, &study, "P", "I am Mia");
    let rows = rows(&owner, &study);
    let guard = rows.iter().find(|row| row["character"] == "Guard").unwrap();
    assert_eq!(guard["belief:Trust(SELF)"], r#"a "fair" deal"#);
}

#[test]
fn a_token_of_one_study_does_not_open_another() {
    let server = serve(|_| {});
    let (owner, study) = begin(&server, &json!({ "cap": 1 }));
    let other = owner.post("/v1/scenarios/gate/studies", &json!({ "cap": 1 })).ok()["id"].take();
    let token = server.send("POST", &format!("{study}/participants"), "").ok()["token"].take();
    let holder = server.with("key", token.as_str().unwrap());
    holder.get(&format!("{study}/me"));
    let elsewhere = format!("/v1/studies/{}/me", other.as_str().unwrap());
    holder.send("GET", &elsewhere, "").fails(403, "wrong-key");
}
