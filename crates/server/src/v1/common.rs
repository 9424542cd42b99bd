//! What the routes for scenarios and for sessions share.

use std::borrow::Cow;

use schemars::JsonSchema;
use serde::Serialize;

use crate::answer::Answer;
use crate::api_error::Result;
use crate::call::Call;

/// The scenario or session that a path names, which is always its third step.
pub(super) fn subject(call: &Call) -> Cow<'_, str> {
    call.steps().nth(2).unwrap_or_default()
}

#[derive(Serialize, JsonSchema)]
pub(super) struct Done {
    ok: bool,
}

pub(super) fn done() -> Result<Answer> {
    Answer::ok(&Done { ok: true })
}
