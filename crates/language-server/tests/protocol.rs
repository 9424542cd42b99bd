//! The server, as an editor meets it.

use std::path::Path;

use lsp_server::Message;
use serde_json::{Value, json};

/// What an editor sends in one session.
struct Editor {
    folder: tempfile::TempDir,
    sent: Vec<u8>,
    requests: usize,
}

/// All that the server said.
struct Replies(Vec<Value>);

impl Editor {
    fn with(files: &[(&str, &str)]) -> Editor {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in files {
            let path = folder.path().join("my tale").join(name);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, text).unwrap();
        }
        let mut editor = Editor { folder, sent: Vec::new(), requests: 0 };
        editor.request("initialize", json!({ "capabilities": {} }));
        editor
    }

    fn uri(&self, name: &str) -> String {
        let folder = self.folder.path().to_str().unwrap().replace('\\', "/");
        format!("file:///{}/my%20tale/{name}", folder.trim_start_matches('/'))
    }

    fn frame(&mut self, body: &[u8]) {
        self.sent.extend(format!("Content-Length: {}\r\n\r\n", body.len()).bytes());
        self.sent.extend(body);
    }

    fn notify(&mut self, method: &str, params: Value) {
        self.frame(
            json!({ "jsonrpc": "2.0", "method": method, "params": params }).to_string().as_bytes(),
        );
    }

    fn request(&mut self, method: &str, params: Value) -> usize {
        self.requests += 1;
        let request =
            json!({ "jsonrpc": "2.0", "id": self.requests, "method": method, "params": params });
        self.frame(request.to_string().as_bytes());
        self.requests
    }

    fn open(&mut self, name: &str, text: &str) {
        let document = json!({ "uri": self.uri(name), "version": 1, "text": text });
        self.notify("textDocument/didOpen", json!({ "textDocument": document }));
    }

    fn ask(
        &mut self,
        method: &str,
        name: &str,
        (line, character): (u32, u32),
        mut params: Value,
    ) -> usize {
        params["textDocument"] = json!({ "uri": self.uri(name) });
        params["position"] = json!({ "line": line, "character": character });
        self.request(&format!("textDocument/{method}"), params)
    }

    fn finish(&mut self) -> Replies {
        self.request("shutdown", Value::Null);
        self.notify("exit", Value::Null);
        let mut output = Vec::new();
        assert!(fatima_language_server::serve(&self.sent[..], &mut output).unwrap());
        let mut rest = &output[..];
        Replies(
            std::iter::from_fn(|| Message::read(&mut rest).unwrap())
                .map(|message| json!(message))
                .collect(),
        )
    }
}

impl Replies {
    fn to(&self, request: usize) -> &Value {
        self.0.iter().find(|reply| reply["id"] == request).unwrap()
    }

    /// The latest diagnostics of a file.
    fn diagnostics(&self, name: &str) -> &[Value] {
        let is_its = |reply: &&Value| {
            reply["params"]["uri"].as_str().is_some_and(|uri| Path::new(uri).ends_with(name))
        };
        self.0.iter().rfind(is_its).unwrap()["params"]["diagnostics"].as_array().unwrap()
    }
}

fn range(line: u32, start: u32, end: u32) -> Value {
    json!({ "start": { "line": line, "character": start }, "end": { "line": line, "character": end } })
}

const MAIN: (&str, &str) =
    ("main.fatima", "include parts/door.fatima\ncharacter Ann\n  Age(Ann) = 9\n");
const DOOR: (&str, &str) = ("parts/door.fatima", "scene Door\n  Ann: 😀😀 [[Age(Ann)]]\n");

#[test]
fn an_included_file_is_read_as_part_of_its_main_one() {
    let mut editor = Editor::with(&[MAIN, DOOR, ("main.stories/a.story", "Ann feels Joy\n")]);
    editor.open(DOOR.0, DOOR.1);
    let definition = editor.ask("definition", DOOR.0, (1, 3), json!({}));
    let rename = editor.ask("rename", DOOR.0, (1, 3), json!({ "newName": "Bea" }));
    let main =
        editor.request("fatima/mainFile", json!({ "textDocument": { "uri": editor.uri(DOOR.0) } }));
    let replies = editor.finish();
    assert_eq!(replies.diagnostics(DOOR.0), [Value::Null; 0]);
    assert_eq!(replies.to(definition)["result"][0]["range"], range(1, 10, 13));
    assert!(replies.to(main)["result"].as_str().unwrap().ends_with("/my%20tale/main.fatima"));
    let changes = replies.to(rename)["result"]["changes"].as_object().unwrap();
    assert_eq!(changes.len(), 3);
    assert_eq!(
        changes[&editor.uri(DOOR.0)][1],
        json!({ "range": range(1, 18, 21), "newText": "Bea" })
    );
}

#[test]
fn an_unsaved_buffer_counts_until_it_is_closed() {
    for (is_closed, errors) in [(false, 1), (true, 0)] {
        let mut editor = Editor::with(&[MAIN, DOOR]);
        editor.open(DOOR.0, DOOR.1);
        editor.open(MAIN.0, &MAIN.1.replace("character Ann", "character Bea"));
        if is_closed {
            editor.notify(
                "textDocument/didClose",
                json!({ "textDocument": { "uri": editor.uri(MAIN.0) } }),
            );
        }
        let replies = editor.finish();
        assert_eq!(
            replies.diagnostics(DOOR.0).iter().filter(|found| found["severity"] == 1).count(),
            errors
        );
    }
}

#[test]
fn edits_fixes_and_colours_count_an_emoji_as_two_columns() {
    let mut editor = Editor::with(&[MAIN, DOOR]);
    editor.open(DOOR.0, &DOOR.1.replace('\n', "\r\n"));
    let change = json!({ "range": range(1, 14, 17), "text": "Agee" });
    let document = json!({ "uri": editor.uri(DOOR.0), "version": 2 });
    editor.notify(
        "textDocument/didChange",
        json!({ "textDocument": document, "contentChanges": [change] }),
    );
    let context = json!({ "diagnostics": [{ "message": "did you mean" }] });
    let fixes = editor.ask(
        "codeAction",
        DOOR.0,
        (0, 0),
        json!({ "range": range(1, 0, 0), "context": context }),
    );
    let completion = editor.ask("completion", DOOR.0, (1, 16), json!({}));
    let colours = editor.ask("semanticTokens/full", DOOR.0, (0, 0), json!({}));
    let replies = editor.finish();
    let edit = json!({ "range": range(1, 14, 18), "newText": "Age" });
    assert_eq!(replies.to(fixes)["result"][0]["edit"]["changes"][editor.uri(DOOR.0)][0], edit);
    assert_eq!(replies.to(completion)["result"]["items"][0]["textEdit"], edit);
    let tokens = replies.to(colours)["result"]["data"].as_array().unwrap();
    assert_eq!(tokens[tokens.len() - 10..], [0, 12, 4, 5, 0, 0, 5, 3, 1, 0]);
}

#[test]
fn a_malformed_message_does_not_end_it() {
    let mut editor = Editor::with(&[MAIN, DOOR]);
    editor.open(DOOR.0, DOOR.1);
    for body in [&b"{"[..], b"[]", b"\xff\xfe", b"", br#"{"method": 3}"#] {
        editor.frame(body);
    }
    editor.sent.extend(b"Content-Length: many\r\n\r\n{}Content-Length: 99999999999\r\n\r\nnoise\n");
    editor.sent.extend(b"Content-Length: 3\r\n\r\n{\"too\": \"long\"}");
    editor.notify("textDocument/didChange", json!({ "textDocument": 1 }));
    let unknown = editor.request("no/such", json!({}));
    let misshapen = editor.request("textDocument/hover", json!({ "position": -1 }));
    let beyond = editor.ask("hover", DOOR.0, (900, 900), json!({}));
    let taken = editor.ask("rename", DOOR.0, (1, 3), json!({ "newName": "two words" }));
    let hover = editor.ask("hover", DOOR.0, (1, 3), json!({}));
    let replies = editor.finish();
    assert_eq!(replies.to(unknown)["error"]["code"], -32601);
    assert_eq!(replies.to(misshapen)["error"]["code"], -32602);
    assert_eq!(replies.to(beyond)["result"], Value::Null);
    assert!(replies.to(taken)["error"]["message"].as_str().unwrap().contains("is not a name"));
    assert!(
        replies.to(hover)["result"]["contents"]["value"]
            .as_str()
            .unwrap()
            .starts_with("The character `Ann`")
    );
    assert_eq!(replies.0.iter().filter(|reply| reply["method"] == "window/logMessage").count(), 7);
}

#[test]
fn json_that_is_no_story_is_left_alone() {
    let mut editor = Editor::with(&[]);
    editor.open("package.json", r#"{"dependencies": {"fatima": "1"}}"#);
    editor.open("a.json", r#"{"fatima": 2, "charcters": []}"#);
    let replies = editor.finish();
    assert_eq!(replies.diagnostics("a.json")[0]["range"], range(0, 14, 25));
    assert!(!json!(replies.0).to_string().contains("package.json"));
}
