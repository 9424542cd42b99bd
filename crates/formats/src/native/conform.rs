//! Holds a file to the published schema, and reports every departure with its position.
//!
//! serde stops at the first error and knows no lines, so this walk goes first. It hands serde a
//! value without the faulty parts, so that the errors in the names of the rest are found too.

use fatima_knowledge_base::Place;
use fatima_wfn::excerpt;
use serde_json::{Map, Value};

use crate::json::{Node, suggest};
use crate::problems::Findings;

pub(super) struct Walker<'w> {
    pub(super) schema: &'w Value,
    pub(super) findings: &'w mut Findings,
}

fn list<'s>(schema: &'s Value, key: &str) -> &'s [Value] {
    schema[key].as_array().map_or(&[], Vec::as_slice)
}

/// The first type that a schema allows; any after it are `null` or other spellings of a name.
fn main_type(schema: &Value) -> &str {
    schema["type"].as_str().or(schema["type"][0].as_str()).unwrap_or_default()
}

impl<'w> Walker<'w> {
    /// Follows references and, among alternatives, takes the one of the node's shape.
    fn resolve(&self, schema: &'w Value, node: Node<'_>) -> &'w Value {
        if let Some(target) =
            schema["$ref"].as_str().and_then(|path| self.schema.pointer(&path[1..]))
        {
            return self.resolve(target, node);
        }
        let options = list(schema, "anyOf").iter().chain(list(schema, "allOf"));
        let options = options
            .filter(|option| main_type(option) != "null")
            .map(|option| self.resolve(option, node));
        options
            .min_by_key(|option| (main_type(option) == "object") != node.is_object())
            .unwrap_or(schema)
    }

    pub(super) fn value(&mut self, node: Node<'_>, schema: &'w Value, at: &Place) -> Option<Value> {
        self.findings.mark(at, node.span());
        let schema = self.resolve(schema, node);
        let (value, expected) = match main_type(schema) {
            "object" if node.is_object() => return self.object(node, schema, at),
            "object" => (None, "an object"),
            "array" if node.is_array() => return Some(self.array(node, &schema["items"], at)),
            "array" => (None, "a list"),
            "number" => (node.number().map(Value::from), "a number"),
            "integer" => integer(node, schema),
            "boolean" => (
                node.text()
                    .and_then(|text| text.trim().to_lowercase().parse().ok())
                    .map(Value::Bool),
                "true or false",
            ),
            "string" => (node.text().map(Value::from), "text"),
            _ => return self.word(node, list(schema, "oneOf")),
        };
        value.or_else(|| {
            node.expected(expected, self.findings);
            None
        })
    }

    fn array(&mut self, node: Node<'_>, schema: &'w Value, at: &Place) -> Value {
        let mut items = Vec::new();
        for item in node.items() {
            items.extend(self.value(item, schema, &at.at(items.len())));
        }
        Value::Array(items)
    }

    fn object(&mut self, node: Node<'_>, schema: &'w Value, at: &Place) -> Option<Value> {
        let (mut object, mut is_whole) = (Map::new(), true);
        let mut missing: Vec<&str> =
            list(schema, "required").iter().filter_map(Value::as_str).collect();
        for member in
            node.distinct_members(self.findings).into_iter().filter(|member| !member.node.is_null())
        {
            let (key, schema) = match schema["properties"].as_object() {
                None => (member.key.trim(), &schema["additionalProperties"]),
                Some(known) => match known.iter().find(|(key, _)| member.is(key)) {
                    Some((key, schema)) => (key.as_str(), schema),
                    None => {
                        let hint = suggest(member.key, known.keys().map(String::as_str));
                        // A misspelt key is one mistake, not also a missing key.
                        let before = missing.len();
                        missing.retain(|key| hint != format!("did you mean `{key}`?"));
                        is_whole &= missing.len() == before;
                        let message = format!("unknown key `{}`", excerpt(member.key));
                        self.findings.error("unknown-key", member.key_span, message, &hint);
                        continue;
                    }
                },
            };
            let is_required = missing.contains(&key);
            missing.retain(|other| *other != key);
            match self.value(member.node, schema, &at.at(key)) {
                Some(value) => drop(object.insert(key.to_owned(), value)),
                None => is_whole &= !is_required,
            }
        }
        for key in &missing {
            let about = schema["properties"][key]["description"].as_str().unwrap_or_default();
            self.findings.error(
                "missing-key",
                node.span(),
                format!("`{key}` is missing here"),
                &format!("add it. {about}"),
            );
        }
        (is_whole && missing.is_empty()).then_some(Value::Object(object))
    }

    fn word(&mut self, node: Node<'_>, options: &[Value]) -> Option<Value> {
        let (text, words) = (
            node.text().unwrap_or_default(),
            options.iter().filter_map(|option| option["const"].as_str()),
        );
        words.clone().find(|word| word.eq_ignore_ascii_case(text.trim())).map(Value::from).or_else(
            || {
                let message = format!("`{}` is not one of the choices here", excerpt(text));
                self.findings.error("bad-value", node.span(), message, &suggest(text, words));
                None
            },
        )
    }
}

fn integer(node: Node<'_>, schema: &Value) -> (Option<Value>, &'static str) {
    let number = node.integer();
    match schema["format"].as_str() {
        Some("int32") => (
            number.and_then(|n| i32::try_from(n).ok()).map(Value::from),
            "a whole number within ±2 billion",
        ),
        Some("uint32") => (
            number.and_then(|n| u32::try_from(n).ok()).map(Value::from),
            "a whole number from 0 to 4 billion",
        ),
        _ => (
            number.and_then(|n| u64::try_from(n).ok()).map(Value::from),
            "a whole number, 0 or more",
        ),
    }
}
