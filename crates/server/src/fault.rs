//! The one shape of an error over HTTP.

use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Code {
    ForeignHost,
    ForeignOrigin,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Fault {
    ok: bool,
    code: Code,
    error: String,
    hint: Option<String>,
}

impl Fault {
    pub(crate) fn new(code: Code, error: &str) -> Fault {
        Fault { ok: false, code, error: error.to_owned(), hint: None }
    }

    pub(crate) fn hint(self, hint: &str) -> Fault {
        Fault { hint: Some(hint.to_owned()), ..self }
    }
}

impl IntoResponse for Fault {
    fn into_response(self) -> Response {
        let body = serde_json::to_string(&self).unwrap_or_default();
        (StatusCode::FORBIDDEN, [(header::CONTENT_TYPE, "application/json")], body).into_response()
    }
}
