//! The API under `/v1`. One table gives both the router and the OpenAPI document.

mod events;
mod openapi;
mod scenarios;
mod sessions;

use std::borrow::Cow;
use std::sync::Arc;

use axum::Router;
use axum::extract::{Request, State};
use axum::http::{Method, StatusCode};
use axum::response::IntoResponse;
use axum::routing::{MethodFilter, on};
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::Serialize;

use crate::call::{Answer, Call};
use crate::fault::{Code, Fault, Outcome};
use crate::hub::{Hub, Message};
use crate::upload::Upload;

type Shape = fn(&mut SchemaGenerator) -> Schema;

fn shape<T: JsonSchema>() -> Shape {
    SchemaGenerator::subschema_for::<T>
}

#[derive(Clone, Copy)]
enum Handler {
    /// Needs no key, no body and no lock.
    Open(fn(&Hub) -> Outcome),
    Call(fn(&Hub, &Call) -> Outcome),
    Stream,
}

enum Takes {
    Nothing,
    Json(Shape),
    OptionalJson(Shape),
    Files(Shape),
    Key,
}

struct Route {
    method: Method,
    path: &'static str,
    name: &'static str,
    summary: &'static str,
    handler: Handler,
    query: Option<Shape>,
    takes: Takes,
    status: StatusCode,
    gives: Shape,
}

impl Route {
    fn new<Reply: JsonSchema>(
        method: Method,
        path: &'static str,
        name: &'static str,
        summary: &'static str,
        handler: Handler,
    ) -> Route {
        let (query, takes, status) = (None, Takes::Nothing, StatusCode::OK);
        Route {
            method,
            path,
            name,
            summary,
            handler,
            query,
            takes,
            status,
            gives: shape::<Reply>(),
        }
    }

    fn query<T: JsonSchema>(self) -> Route {
        Route { query: Some(T::json_schema), ..self }
    }

    fn takes(self, takes: Takes) -> Route {
        Route { takes, ..self }
    }

    fn creates(self) -> Route {
        Route { status: StatusCode::CREATED, ..self }
    }
}

#[rustfmt::skip]
fn routes() -> Vec<Route> {
    use Handler::{Call, Open, Stream};
    use Takes::{Files, Json, Key, OptionalJson};
    use fatima_scenario::{Reply, Request};
    use scenarios::{Described, Options, Scenarios, Uploaded};
    use sessions::{Batch, Beginning, Filter, Replies, Session, Sessions};
    const GET: Method = Method::GET;
    const POST: Method = Method::POST;
    const PUT: Method = Method::PUT;
    const DELETE: Method = Method::DELETE;
    vec![
        Route::new::<Health>(GET, "/v1/health", "health",
            "Says that the server is up", Open(health)),
        Route::new::<serde_json::Value>(GET, "/v1/openapi.json", "openApi",
            "This document", Open(|_| Answer::ok(&openapi::document(&routes())))),
        Route::new::<Done>(PUT, "/v1/admin-key", "setAdminKey",
            "Changes the admin key", Call(|hub, call| hub.change_admin_key(call, done()?)))
            .takes(Key),
        Route::new::<Scenarios>(GET, "/v1/scenarios", "listScenarios",
            "Lists the scenarios that the caller may open", Call(scenarios::list)),
        Route::new::<Uploaded>(POST, "/v1/scenarios", "uploadScenario",
            "Adds a scenario, in any format", Call(scenarios::upload))
            .query::<Options>().takes(Files(shape::<Upload>())).creates(),
        Route::new::<Described>(GET, "/v1/scenarios/{scenario}", "getScenario",
            "Describes a scenario", Call(scenarios::describe)),
        Route::new::<Done>(DELETE, "/v1/scenarios/{scenario}", "deleteScenario",
            "Deletes a scenario and its sessions",
            Call(|hub, call| hub.delete_scenario(call, &subject(call), done()?))),
        Route::new::<Done>(PUT, "/v1/scenarios/{scenario}/key", "setScenarioKey",
            "Sets a scenario's key", Call(|hub, call| hub.set_key(call, &subject(call), done()?)))
            .takes(Key),
        Route::new::<Sessions>(GET, "/v1/scenarios/{scenario}/sessions", "listSessions",
            "Lists a scenario's sessions, oldest first", Call(sessions::list))
            .query::<Filter>(),
        Route::new::<Session>(POST, "/v1/scenarios/{scenario}/sessions", "createSession",
            "Starts a session", Call(sessions::create))
            .takes(OptionalJson(shape::<Beginning>())).creates(),
        Route::new::<Session>(GET, "/v1/sessions/{session}", "getSession",
            "Describes a session", Call(sessions::describe)),
        Route::new::<Done>(DELETE, "/v1/sessions/{session}", "deleteSession",
            "Deletes a session", Call(sessions::delete)),
        Route::new::<Session>(POST, "/v1/sessions/{session}/fork", "forkSession",
            "Starts a session that is a copy of this one", Call(sessions::fork))
            .takes(OptionalJson(shape::<Beginning>())).creates(),
        Route::new::<Reply>(POST, "/v1/sessions/{session}/requests", "sendRequest",
            "Answers one request of the session protocol", Call(sessions::request))
            .takes(Json(shape::<Request>())),
        Route::new::<Replies>(POST, "/v1/sessions/{session}/batch", "sendBatch",
            "Answers several requests, and applies all of them or none", Call(sessions::batch))
            .takes(Json(shape::<Batch>())),
        Route::new::<Message>(GET, "/v1/sessions/{session}/events", "followSession",
            "Streams a session's changes as server-sent events", Stream)
            .query::<events::Since>(),
    ]
}

pub(crate) fn router() -> Router<Arc<Hub>> {
    let add = |router: Router<_>, Route { method, path, handler, .. }| {
        let serve = async move |State(hub): State<Arc<Hub>>, request: Request| match handler {
            Handler::Open(answer) => answer(&hub).into_response(),
            Handler::Call(answer) => Call::serve(&hub, request, answer).await.into_response(),
            Handler::Stream => events::follow(&hub, request).await.into_response(),
        };
        router.route(path, on(MethodFilter::try_from(method).unwrap_or(MethodFilter::GET), serve))
    };
    let wrong_method = async |method: Method| {
        Fault::new(Code::WrongMethod, format!("this route does not take {method}")).hint(ROUTES)
    };
    routes().into_iter().fold(Router::new(), add).method_not_allowed_fallback(wrong_method)
}

pub(crate) const ROUTES: &str = "/v1/openapi.json lists the routes";

/// The scenario or session that a path names, which is always its third step.
fn subject(call: &Call) -> Cow<'_, str> {
    call.steps().nth(2).unwrap_or_default()
}

#[derive(Serialize, JsonSchema)]
struct Done {
    ok: bool,
}

fn done() -> Outcome {
    Answer::ok(&Done { ok: true })
}

#[derive(Serialize, JsonSchema)]
struct Health {
    ok: bool,
    /// The release of fatima.
    version: &'static str,
    /// False if everything is in memory, and is lost when the server stops.
    durable: bool,
}

fn health(hub: &Hub) -> Outcome {
    Answer::ok(&Health {
        ok: true,
        version: env!("CARGO_PKG_VERSION"),
        durable: hub.policy.is_durable,
    })
}
