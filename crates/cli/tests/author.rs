//! `fatima author`, as a process. The page itself is tested in Chromium.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Command, Stdio};

struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

fn author(folder: &Path, files: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_fatima"));
    command.args(["author", "--no-open", "--port", "0"]).args(files).current_dir(folder);
    command.env("NO_COLOR", "1").stderr(Stdio::piped());
    command
}

fn request(address: &str, head: &str, body: &str) -> String {
    let (mut stream, mut reply) = (TcpStream::connect(address).unwrap(), String::new());
    let length = body.len();
    let text = format!("{head}\r\nContent-Length: {length}\r\nConnection: close\r\n\r\n{body}");
    stream.write_all(text.as_bytes()).unwrap();
    stream.read_to_string(&mut reply).unwrap();
    reply
}

#[test]
fn it_serves_only_its_own_page_or_says_what_to_install() {
    let folder = tempfile::tempdir().unwrap();
    let mut running = Running(author(folder.path(), &[]).spawn().unwrap());
    let mut said = BufReader::new(running.0.stderr.take().unwrap()).lines().map(Result::unwrap);
    let first = said.next().unwrap();
    let Some(address) = first.strip_prefix("the authoring tool is at http://") else {
        assert!(said.any(|line| line.starts_with("Install Node.js")), "{first}");
        return assert_eq!(running.0.wait().unwrap().code(), Some(1));
    };
    assert!(address.starts_with("127.0.0.1:"));

    let page = request(address, &format!("GET / HTTP/1.1\r\nHost: {address}"), "");
    assert!(page.contains("/page.js") && page.contains("default-src 'self'"), "{page}");
    for (host, origin, status) in [
        (address, address, "200"),
        (address, "elsewhere.example", "403"),
        ("elsewhere.example", "elsewhere.example", "403"),
    ] {
        let head = format!("POST /api HTTP/1.1\r\nHost: {host}\r\nOrigin: http://{origin}");
        let reply = request(address, &head, r#"{"op": "status"}"#);
        assert!(reply.starts_with(&format!("HTTP/1.1 {status}")), "{head}: {reply}");
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn a_file_that_is_not_a_scenario_is_refused_with_its_place() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("bad.json"), "{\n\"fatima\": 1,\n\"cast\": []\n}").unwrap();
    let ran = author(folder.path(), &["bad.json"]).output().unwrap();
    assert_eq!(ran.status.code(), Some(1));
    assert!(String::from_utf8(ran.stderr).unwrap().contains("bad.json:3"));
}
