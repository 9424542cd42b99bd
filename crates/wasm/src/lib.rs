//! The WebAssembly module under the npm package. An instance of it holds one scenario, so JavaScript's
//! garbage collector frees both together.
//!
//! Each function reads JSON from one buffer, leaves JSON there, and returns its length.
#![cfg(target_family = "wasm")]

mod buffer;
mod meta_belief;
mod options;
#[cfg(feature = "tools")]
mod tools;

use std::cell::RefCell;

use fatima::Scenario;
use fatima::formats::{Loaded, Problem};
use fatima::scenario::protocol::Reply;
use serde::Serialize;

use crate::options::Options;

thread_local! {
    static SCENARIO: RefCell<Option<Scenario>> = const { RefCell::new(None) };
}

/// What a scenario says of itself as it opens.
#[derive(Serialize)]
struct Opened<'l> {
    ok: bool,
    title: &'l str,
    description: &'l str,
    player: Option<String>,
    warnings: &'l [Problem],
}

/// Opens the scenario that some [`Options`] describe.
#[unsafe(no_mangle)]
extern "C" fn fatima_open() -> usize {
    let opened = Options::read(&buffer::take()).and_then(|options| options.open());
    let Loaded { scenario, document, warnings, .. } = match opened {
        Ok(loaded) => loaded,
        Err(error) => return buffer::put(Reply::failure(error).into_bytes()),
    };
    let player = scenario.definition().player.as_ref().map(ToString::to_string);
    SCENARIO.set(Some(scenario));
    buffer::put_json(&Opened {
        ok: true,
        title: &document.name,
        description: &document.description,
        player,
        warnings: &warnings,
    })
}

/// Answers one request of the session protocol.
#[unsafe(no_mangle)]
extern "C" fn fatima_request() -> usize {
    let request = buffer::take();
    // The scenario is out of its place while it answers, so a meta-belief cannot reach it.
    let Some(mut scenario) = SCENARIO.take() else {
        let busy = "the scenario is answering a request; do not use it from its own meta-beliefs";
        return buffer::put(Reply::failure(busy).into_bytes());
    };
    let reply = scenario.handle_json(&String::from_utf8_lossy(&request));
    SCENARIO.set(Some(scenario));
    buffer::put(reply.into_bytes())
}
