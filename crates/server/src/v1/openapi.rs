//! The OpenAPI document, from the table of routes and the types that it names.

use schemars::SchemaGenerator;
use schemars::generate::SchemaSettings;
use serde_json::{Map, Value, json};

use super::{Handler, Route, Takes};
use crate::fault::Fault;

pub(super) fn document(routes: &[Route]) -> Value {
    let settings = SchemaSettings::draft2020_12();
    let mut types =
        settings.with(|it| it.definitions_path = "/components/schemas".into()).into_generator();
    let mut paths = json!({});
    for route in routes {
        paths[route.path][route.method.as_str().to_lowercase()] = operation(route, &mut types);
    }
    json!({
        "openapi": "3.1.0",
        "info": { "title": "fatima", "version": env!("CARGO_PKG_VERSION"), "description": env!("CARGO_PKG_DESCRIPTION") },
        "paths": paths,
        "security": [{}, { "bearer": [] }, { "key": [] }],
        "components": {
            "securitySchemes": {
                "bearer": { "type": "http", "scheme": "bearer" },
                "key": { "type": "apiKey", "in": "header", "name": "key" },
            },
            "schemas": types.take_definitions(true),
        },
    })
}

fn content(kind: &str, schema: impl Into<Value>) -> Value {
    json!({ kind: { "schema": schema.into() } })
}

fn operation(route: &Route, types: &mut SchemaGenerator) -> Value {
    const JSON: &str = "application/json";
    let is_stream = matches!(route.handler, Handler::Stream);
    let gives = content(if is_stream { "text/event-stream" } else { JSON }, (route.gives)(types));
    let fails = content(JSON, types.subschema_for::<Fault>());
    let mut operation = json!({
        "operationId": route.name,
        "summary": route.summary,
        "parameters": parameters(route, types),
        "responses": {
            route.status.as_str(): { "description": route.status.canonical_reason(), "content": gives },
            "default": { "description": "The request failed, and changed nothing", "content": fails },
        },
    });
    let body = match route.takes {
        Takes::Nothing => return operation,
        Takes::Json(shape) | Takes::OptionalJson(shape) => content(JSON, shape(types)),
        Takes::Key => {
            content("text/plain", json!({ "type": "string", "description": "The new key" }))
        }
        Takes::Files(shape) => {
            let native = json!({ "type": "object", "description": "A native scenario, as `fatima schema` describes it" });
            let files =
                json!({ "type": "array", "items": { "type": "string", "format": "binary" } });
            json!({
                JSON: { "schema": { "anyOf": [shape(types), native] } },
                "multipart/form-data": { "schema": { "type": "object", "properties": { "file": files } } },
            })
        }
    };
    let is_required = !matches!(route.takes, Takes::OptionalJson(_));
    operation["requestBody"] = json!({ "required": is_required, "content": body });
    operation
}

fn parameters(route: &Route, types: &mut SchemaGenerator) -> Vec<Value> {
    let text = json!({ "type": "string" });
    let steps = route.path.split('/').filter_map(|step| step.strip_prefix('{')?.strip_suffix('}'));
    let mut all: Vec<Value> = steps
        .map(|name| json!({ "name": name, "in": "path", "required": true, "schema": text }))
        .collect();
    let query = route.query.map(|shape| shape(types).to_value()).unwrap_or_default();
    for (name, schema) in query["properties"].as_object().unwrap_or(&Map::new()) {
        all.push(json!({ "name": name, "in": "query", "schema": schema }));
    }
    let headers = [
        (!route.method.is_safe(), "Idempotency-Key", "A repeat with the same one is applied once"),
        (
            matches!(route.takes, Takes::Files(_)),
            "Scenario-Key",
            "The scenario's key, if not the caller's own",
        ),
        (
            matches!(route.handler, Handler::Stream),
            "Last-Event-ID",
            "As `after`, which it overrides",
        ),
    ];
    for (_, name, description) in headers.into_iter().filter(|header| header.0) {
        all.push(
            json!({ "name": name, "in": "header", "description": description, "schema": text }),
        );
    }
    all
}
