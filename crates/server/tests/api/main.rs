//! The server as its clients see it, over loopback.

mod client;
mod safety;
mod sessions;
mod store;
mod toolkit;
mod uploads;

use std::thread::JoinHandle;

use client::Client;
use fatima_server::{Server, Settings};
use serde_json::{Value, json};
use tokio::sync::oneshot;

const YARD: &str = include_str!("../fixtures/yard.json");

/// A server that stops when this is dropped.
struct Running {
    client: Client,
    stop: Option<(oneshot::Sender<()>, JoinHandle<()>)>,
}

fn bind(adjust: impl FnOnce(&mut Settings)) -> Result<Server, fatima_server::Error> {
    let mut settings = Settings::default();
    settings.address.set_port(0);
    adjust(&mut settings);
    Server::bind(settings)
}

fn serve(adjust: impl FnOnce(&mut Settings)) -> Running {
    let (server, (stop, stopped)) = (bind(adjust).unwrap(), oneshot::channel());
    let client = Client::new(server.address());
    let thread = std::thread::spawn(|| server.run(async { drop(stopped.await) }).unwrap());
    Running { client, stop: Some((stop, thread)) }
}

/// A server with the yard, and the path of one session of it.
fn yard(adjust: impl FnOnce(&mut Settings)) -> (Running, String) {
    let server = serve(adjust);
    server.send("POST", "/v1/scenarios", YARD).ok();
    let session = server.start("yard");
    (server, session)
}

fn wave() -> Value {
    json!({ "op": "act", "who": "Ann", "action": "Wave", "target": "Bob" })
}

fn waves(client: &Client, session: &str) -> Value {
    client.ask(session, json!({ "op": "ask", "who": "Bob", "belief": "Waves(Seen)" }))["value"]
        .take()
}

fn save(client: &Client, session: &str) -> Value {
    client.ask(session, json!({ "op": "save" }))["snapshot"].take()
}

impl std::ops::Deref for Running {
    type Target = Client;

    fn deref(&self) -> &Client {
        &self.client
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let (stop, thread) = self.stop.take().unwrap();
        drop(stop);
        assert!(thread.join().is_ok() || std::thread::panicking());
    }
}
