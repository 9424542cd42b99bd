//! What each field of a document holds, as its schema says.

use indexmap::IndexMap;
use serde_json::Value;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Shape {
    /// A name, as the engine reads it.
    Name,
    /// Any text. In a script it is one word, or is in quotes.
    Text,
    Number,
    /// A whole number from the first to the second.
    Integer(i128, i128),
    Flag,
    /// One of these words.
    Choice(Vec<String>),
    List(Box<Shape>),
    Map(Box<Shape>),
    /// The record with this name.
    Record(String),
    /// Any JSON.
    Data,
}

impl Shape {
    pub(super) fn of(schema: &Value, root: &Value) -> Shape {
        if let Some(name) = schema["$ref"].as_str().and_then(|path| path.rsplit('/').next()) {
            let target = &root["definitions"][name];
            return match target.get("properties") {
                Some(_) => Shape::Record(name.to_owned()),
                None => Shape::of(target, root),
            };
        }
        // Of the two ways to write a belief, the later holds all that the first does.
        let mut options =
            ["anyOf", "allOf"].iter().filter_map(|key| schema[key].as_array()).flatten();
        if let Some(option) = options.rfind(|option| option["type"] != "null") {
            return Shape::of(option, root);
        }
        if let Some(words) = schema["oneOf"].as_array() {
            return Shape::Choice(
                words.iter().filter_map(|word| word["const"].as_str()).map(str::to_owned).collect(),
            );
        }
        let inner = |key: &str| Box::new(Shape::of(&schema[key], root));
        match schema["type"].as_str().or(schema["type"][0].as_str()).unwrap_or_default() {
            "string" if schema["type"][1] == "number" => Shape::Name,
            "string" => Shape::Text,
            "number" => Shape::Number,
            "boolean" => Shape::Flag,
            "array" => Shape::List(inner("items")),
            "object" => Shape::Map(inner("additionalProperties")),
            "integer" => match schema["format"].as_str() {
                Some("int32") => Shape::Integer(i32::MIN.into(), i32::MAX.into()),
                Some("uint32") => Shape::Integer(0, u32::MAX.into()),
                _ => Shape::Integer(0, u64::MAX.into()),
            },
            _ => Shape::Data,
        }
    }

    /// The fields of a record's schema.
    pub(super) fn of_fields(record: &Value, root: &Value) -> IndexMap<String, Shape> {
        let fields = record["properties"].as_object().into_iter().flatten();
        fields.map(|(key, schema)| (key.clone(), Shape::of(schema, root))).collect()
    }

    /// The record that it is, or is a list of.
    pub(super) fn record(&self) -> Option<&str> {
        match self {
            Shape::Record(name) => Some(name),
            Shape::List(item) => item.record(),
            _ => None,
        }
    }

    /// What takes the place of a value that is required, and is missing or faulty.
    pub(super) fn stand_in(&self) -> Value {
        match self {
            Shape::Name | Shape::Text => "".into(),
            Shape::Number | Shape::Integer(..) => 1.into(),
            Shape::Flag => false.into(),
            Shape::Choice(words) => words.first().cloned().into(),
            Shape::List(_) => Value::Array(Vec::new()),
            Shape::Map(_) | Shape::Record(_) | Shape::Data => Value::Object(serde_json::Map::new()),
        }
    }
}
