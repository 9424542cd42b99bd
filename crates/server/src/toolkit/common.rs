//! How the toolkit's routes read bodies and word replies.

use serde_json::{Map, Value};

use crate::answer::Answer;
use crate::api_error::{ApiError, Code, Result};
use crate::call::Call;

pub(super) fn no_route() -> ApiError {
    ApiError::new(Code::NotFound, "there is no such route")
}

pub(super) fn wrong_method(call: &Call) -> ApiError {
    ApiError::new(Code::WrongMethod, format!("this route does not take {}", call.head.method))
}

/// A reply that is one JSON string.
pub(super) fn say(text: impl AsRef<str>) -> Result<Answer> {
    Answer::ok(&text.as_ref())
}

/// A field, in any case. One that is null counts as left out.
pub(super) fn field<'o>(object: &'o Map<String, Value>, name: &str) -> Option<&'o Value> {
    let found = object.iter().find(|(key, _)| key.eq_ignore_ascii_case(name));
    found.map(|(_, value)| value).filter(|value| !value.is_null())
}

/// A string's text, or any other value's JSON.
pub(super) fn text(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}
