//! The native format: a [`Document`] as one JSON file.

mod conform;
mod pretty;

use std::sync::LazyLock;

use fatima_knowledge_base::Place;
use pretty::pretty;
use serde_json::Value;

use crate::Document;
use crate::document::{NEWEST_VERSION, VERSION};
use crate::json::Node;
use crate::problems::Findings;

static SCHEMA: LazyLock<Value> = LazyLock::new(|| {
    let generator = schemars::generate::SchemaSettings::draft07().into_generator();
    let mut schema = generator.into_root_schema_for::<Document>().to_value();
    schema["title"] = "fatima scenario".into();
    unwrap_descriptions(&mut schema);
    schema
});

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

    /// The native file: defaults left out, keys in a fixed order, one short item to a line.
    pub fn to_json(&self) -> String {
        pretty(self)
    }
}

pub(crate) fn read(root: Node<'_>, findings: &mut Findings) -> Option<Document> {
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
        && let Some(number) = version
            .integer()
            .filter(|&number| !(VERSION.into()..=NEWEST_VERSION.into()).contains(&number))
    {
        let message = format!(
            "this file is in version {number} of the format, and this fatima reads versions {VERSION} and {NEWEST_VERSION}"
        );
        let hint =
            if number > VERSION.into() { "use a newer fatima" } else { "write `\"fatima\": 2`" };
        findings.error("unknown-version", version.span(), message, hint);
        return None;
    }
    let value =
        conform::Walker { schema: &SCHEMA, findings }.value(root, &SCHEMA, &Place::default())?;
    let document = serde_json::from_value(value);
    document
        .map_err(|error| {
            findings.error("wrong-type", root.span(), error.to_string(), "see the format reference")
        })
        .ok()
}
