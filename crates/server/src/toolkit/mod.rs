//! The routes of the C# toolkit's Web API, with its replies word for word.
//!
//! They are matched here and not by the router, since their paths ignore case.

mod instance;
mod views;

use std::sync::Arc;

use axum::extract::{Request, State};
use axum::response::{IntoResponse, Response};
use fatima_formats::Loader;
use fatima_scenario::Scenario;
use serde_json::{Map, Value};

use crate::call::{Answer, Call};
use crate::fault::{Code, Fault, Outcome};
use crate::hub::{Existing, Hub, Place, Source};
use crate::{upload, v1};

/// Answers whatever `/v1` has no route for. The toolkit's clients expect an error to be a string.
pub(crate) async fn serve(State(hub): State<Arc<Hub>>, request: Request) -> Response {
    let first = request.uri().path().split('/').find(|step| !step.is_empty()).unwrap_or_default();
    if !["scenarios", "adminkey"].iter().any(|known| known.eq_ignore_ascii_case(first)) {
        return no_route().hint(v1::ROUTES).into_response();
    }
    let as_string = |fault: Fault| {
        Answer::new(fault.code.status(), Value::from(fault.to_string()).to_string().into())
    };
    Call::serve(&hub, request, route).await.unwrap_or_else(as_string).into_response()
}

fn no_route() -> Fault {
    Fault::new(Code::NotFound, "there is no such route")
}

fn wrong_method(call: &Call) -> Fault {
    Fault::new(Code::WrongMethod, format!("this route does not take {}", call.head.method))
}

fn say(text: impl AsRef<str>) -> Outcome {
    Answer::ok(&text.as_ref())
}

fn route(hub: &Hub, call: &Call) -> Outcome {
    let steps: Vec<String> = call.steps().map(|step| step.to_lowercase()).collect();
    let steps: Vec<&str> = steps.iter().map(String::as_str).collect();
    match (call.head.method.as_str(), &steps[..]) {
        ("POST", ["adminkey"]) => hub.change_admin_key(call, say("Admin key set.")?),
        ("GET", ["scenarios"]) => {
            let listed = hub.scenarios().into_iter();
            let listed = listed.filter(|entry| !hub.has_admin() || hub.admit(call, entry).is_ok());
            Answer::ok(&listed.map(|entry| entry.name.clone()).collect::<Vec<_>>())
        }
        ("POST", ["scenarios"]) => add_scenario(hub, call),
        ("RESET", ["scenarios"]) => match &hub.policy.first {
            Some((name, _)) => hub.reset_scenario(call, name, say("Scenario reset.")?),
            None => Err(Fault::new(Code::NotFound, "the server was started with no scenario")),
        },
        ("RESET", ["scenarios", name]) => hub.reset_scenario(call, name, say("Scenario reset.")?),
        ("DELETE", ["scenarios", name]) => {
            hub.delete_scenario(call, name, say("Scenario deleted.")?)
        }
        ("GET", ["scenarios", name, "key"]) => show_key(hub, call, name),
        ("POST", ["scenarios", name, "key"]) => hub.set_key(call, name, say("Scenario key set.")?),
        ("GET", ["scenarios", name, "instances"]) => {
            let numbers: Vec<u32> =
                hub.scenario(call, name)?.instances.read().keys().copied().collect();
            Answer::ok(&[&[0], &numbers[..]].concat())
        }
        ("POST", ["scenarios", name, "instances"]) => {
            let entry = hub.scenario(call, name)?;
            let scenario = Scenario::clone(&*hub.original(&entry)?);
            hub.add_session(call, &entry, scenario, Place::Instance, |row| {
                Answer::ok(&row.instance)
            })
        }
        (_, ["scenarios", name, "instances", number, rest @ ..]) => {
            instance::Instance::find(hub, call, name, number)?.route(rest)
        }
        (
            _,
            ["adminkey" | "scenarios"] | ["scenarios", _] | ["scenarios", _, "key" | "instances"],
        ) => Err(wrong_method(call)),
        _ => Err(no_route()),
    }
}

/// A field, in any case. One that is null counts as left out.
fn field<'o>(object: &'o Map<String, Value>, name: &str) -> Option<&'o Value> {
    let found = object.iter().find(|(key, _)| key.eq_ignore_ascii_case(name));
    found.map(|(_, value)| value).filter(|value| !value.is_null())
}

/// A string's text, or any other value's JSON.
fn text(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

fn add_scenario(hub: &Hub, call: &Call) -> Outcome {
    const HINT: &str = r#"an upload looks like {"Scenario": "text", "Assets": "text"}"#;
    // A scenario's own key may replace it. Any other caller is refused before the files are read.
    if !hub.scenarios().iter().any(|entry| hub.admit(call, entry).is_ok()) {
        hub.admit_upload(call)?;
    }
    let body: Map<String, Value> = call.json(HINT)?;
    if field(&body, "Scenario").is_none() {
        return Err(Fault::new(Code::Malformed, "the upload has no `Scenario`").hint(HINT));
    }
    let file = |name: &str| Some((name.to_owned(), text(field(&body, name)?).into()));
    let files = ["Scenario", "Assets"].into_iter().filter_map(file).collect();
    let document = upload::open(&Loader::new(), files)?.document;
    let (name, count) = (&document.name, document.characters.len());
    let answer = say(format!("Scenario named '{name}' created containing '{count}' characters"))?;
    let source = Source { document: document.to_json(), language: None };
    hub.add_scenario(call, name, source, Existing::Replace, answer)
}

/// Only a hash is kept, so the key can be shown only to a caller who has just sent it.
fn show_key(hub: &Hub, call: &Call, name: &str) -> Outcome {
    let Some(hash) = hub.scenario(call, name)?.key() else { return say("") };
    match call.key.as_ref().filter(|key| hash.is_of(key)) {
        Some(key) => say(String::from_utf8_lossy(key.expose())),
        None => {
            Err(Fault::new(Code::Conflict, "keys are stored hashed, so this one cannot be shown")
                .hint("POST a new one to this route"))
        }
    }
}
