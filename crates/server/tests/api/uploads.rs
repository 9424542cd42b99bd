use serde_json::json;

use crate::{YARD, serve};

#[test]
fn a_native_file_is_uploaded_once() {
    let server = serve(|_| {});
    let reply = server.send("POST", "/v1/scenarios", YARD);
    assert_eq!((reply.status, &reply.json["characters"]), (201, &json!(["Ann", "Bob"])));
    server.send("POST", "/v1/scenarios", YARD).fails(409, "conflict");
    server.send("POST", "/v1/scenarios?name=Back%2FYard", YARD).ok();
    server.send("POST", "/v1/scenarios?name=..", YARD).fails(400, "malformed");
    assert_eq!(server.get("/v1/scenarios/back%2fyard")["title"], "Yard");
    assert_eq!(server.get("/v1/scenarios")["scenarios"], json!(["back/yard", "yard"]));
}

#[test]
fn errors_come_with_their_places() {
    let broken = YARD.replace("Waver(Last) = [who]", "Waver(Last = [who]");
    let files = json!({ "files": { "mine.json": broken } });
    let fault = serve(|_| {}).post("/v1/scenarios", &files).fails(422, "bad-scenario");
    let first = &fault["diagnostics"][0];
    assert_eq!((&first["file"], &first["line"]), (&json!("mine.json"), &json!(13)));
}

#[test]
fn a_form_may_be_repeated_with_another_boundary() {
    let server = serve(|_| {});
    let [scenario, storage] = crate::toolkit::files();
    for boundary in ["one", "another"] {
        let part = |name, text| {
            format!(
                "--{boundary}\r\nContent-Disposition: form-data; name=\"file\"; filename=\"{name}\"\r\n\r\n{text}\r\n"
            )
        };
        let body =
            format!("{}{}--{boundary}--\r\n", part("a.json", &storage), part("b.json", &scenario));
        let form =
            server.with("content-type", &format!("multipart/form-data; boundary={boundary}"));
        assert_eq!(
            form.with("idempotency-key", "up").send("POST", "/v1/scenarios", &body).ok()["name"],
            "yard"
        );
        form.send("POST", "/v1/scenarios", &body[..200]).fails(400, "malformed");
    }
}

#[test]
fn a_split_scenario_reads_its_upload_and_never_the_disk() {
    let wrapped = |class: &str, mut root: serde_json::Value| {
        root["classId"] = 0.into();
        json!({ "root": root, "types": [{ "TypeId": 0, "ClassName": class }] }).to_string()
    };
    let iat = |source: &str| {
        let root = json!({ "ScenarioName": "Split", "CharacterSources": [source] });
        wrapped("IntegratedAuthoringTool.IntegratedAuthoringToolAsset", root)
    };
    let rpc = wrapped(
        "RolePlayCharacter.RolePlayCharacterAsset",
        json!({ "KnowledgeBase": { "Perspective": "Ann" } }),
    );
    let (server, folder) = (serve(|_| {}), tempfile::tempdir().unwrap());
    let (on_disk, beside) = (folder.path().join("ann.rpc"), folder.path().join("a.iat"));
    std::fs::write(&on_disk, &rpc).unwrap();
    let (on_disk, beside) = (on_disk.to_str().unwrap(), beside.to_str().unwrap());
    for (name, source) in
        [("a.iat", on_disk), (beside, "ann.rpc"), ("a.iat", &format!("../../../../..{on_disk}"))]
    {
        let reply = server.post("/v1/scenarios", &json!({ "files": { name: iat(source) } }));
        assert_eq!(reply.fails(422, "bad-scenario")["diagnostics"][0]["code"], "unreadable");
    }
    let files = json!({ "files": { "a.iat": iat("Cast\\ANN.rpc"), "cast/ann.rpc": rpc } });
    assert_eq!(server.post("/v1/scenarios", &files).ok()["characters"], json!(["Ann"]));
}
