//! The native format: a [`Document`] as one JSON file.

mod conform;
mod pretty;

use std::sync::LazyLock;

use fatima_knowledge_base::{Diagnostic, Place};
pub(crate) use pretty::pretty;
use serde_json::Value;

use crate::Document;
use crate::document::{NEWEST_VERSION, VERSION};
use crate::json::Node;
use crate::problems::{Findings, Span};

pub(crate) static SCHEMA: LazyLock<Value> = LazyLock::new(|| {
    let mut schema = schema_of::<Document>();
    schema["title"] = "fatima scenario".into();
    schema
});

pub(crate) fn schema_of<T: schemars::JsonSchema>() -> Value {
    let generator = schemars::generate::SchemaSettings::draft07().into_generator();
    let mut schema = generator.into_root_schema_for::<T>().to_value();
    unwrap_descriptions(&mut schema);
    schema
}

/// The parts of some JSON that fit a schema, with an error for each that does not.
pub(crate) fn conform(
    root: Node<'_>,
    schema: &Value,
    place: &Place,
    findings: &mut Findings,
) -> Option<Value> {
    conform::Walker { schema, findings }.value(root, schema, place)
}

/// Descriptions come from doc comments, whose line breaks an editor's tooltip would keep.
fn unwrap_descriptions(schema: &mut Value) {
    match schema {
        Value::String(text) => *text = text.replace('\n', " "),
        Value::Array(items) => items.iter_mut().for_each(unwrap_descriptions),
        Value::Object(members) => members.values_mut().for_each(unwrap_descriptions),
        _ => {}
    }
}

impl Document {
    /// The JSON Schema of the native format, with a description of every field.
    pub fn json_schema() -> String {
        format!("{:#}\n", *SCHEMA)
    }

    /// The document as the text of a native file. Defaults are left out, keys come in a fixed order,
    /// and each short item has a line of its own, so that a small change makes a small diff.
    pub fn to_json(&self) -> String {
        pretty(self)
    }
}

/// The document that a native file holds, as JSON that fits the schema.
pub(crate) fn read(root: Node<'_>, findings: &mut Findings) -> Option<Value> {
    if let Some(version) = root.get("fatima_save") {
        let hint = "give the scenario, and this file after `--resume`";
        findings.error(
            "wrong-files",
            version.span(),
            "this is a saved story, not a scenario".to_owned(),
            hint,
        );
        return None;
    }
    if let Some(version) = root.get("fatima")
        && let Some(number) = version.integer()
        && !is_known_version(number, version.span(), findings)
    {
        return None;
    }
    conform(root, &SCHEMA, &Place::default(), findings)
}

/// Whether this fatima reads a version of the format. If not, that is reported.
pub(crate) fn is_known_version(number: i128, span: Span, findings: &mut Findings) -> bool {
    let is_known = (VERSION.into()..=NEWEST_VERSION.into()).contains(&number);
    if !is_known {
        findings.report(unknown_version(number), Some(span));
    }
    is_known
}

pub(crate) fn unknown_version(number: i128) -> Diagnostic {
    let message = format!(
        "this file is in version {number} of the format, and this fatima reads versions {VERSION} and {NEWEST_VERSION}"
    );
    let hint = if number > VERSION.into() { "use a newer fatima" } else { "write `\"fatima\": 2`" };
    Diagnostic::error("unknown-version", Place::default(), message).with_hint(hint)
}
