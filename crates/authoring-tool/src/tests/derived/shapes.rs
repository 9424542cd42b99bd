//! JSON Schemas of Rust types, read into the few shapes that each language's writer knows.

use indexmap::IndexMap;
use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use serde_json::Value;

/// The first line of each derived file.
pub(super) const MARK: &str =
    "Derived from the Rust types. Do not edit: `UPDATE_DOCS=1 cargo test` rewrites it.";

/// What a JSON value can be.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Shape {
    Any,
    Null,
    Boolean,
    Integer,
    Number,
    Text,
    /// A name, or `-` for none. The protocol says so by ending a field's doc with ", or `-`."
    NameOrDash,
    /// Exactly this string.
    Word(String),
    List(Box<Shape>),
    /// A list with exactly this many items.
    Array(Box<Shape>, usize),
    Map(Box<Shape>),
    Record(Vec<Field>),
    Union(Vec<Shape>),
    /// One of the [`Types`].
    Named(String),
    /// A TypeScript type that the page has from elsewhere.
    Imported(String),
}

/// One member of a record.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Field {
    pub(super) key: String,
    pub(super) doc: String,
    pub(super) shape: Shape,
    /// Whether the key is always there.
    pub(super) is_required: bool,
}

/// A type that has a name.
#[derive(Clone, Debug)]
pub(super) struct Definition {
    pub(super) doc: String,
    pub(super) shape: Shape,
}

/// Types by name, each after those that it uses.
pub(super) struct Types(pub(super) IndexMap<String, Definition>);

impl Types {
    /// Every named type in the JSON that `T` is written as. Give a tuple for several.
    pub(super) fn of<T: JsonSchema>() -> Types {
        Types::with::<T>(SchemaSettings::draft2020_12().for_serialize())
    }

    /// Every named type in the JSON that `T` is read from. Give a tuple, even for one.
    pub(super) fn read_as<T: JsonSchema>() -> Types {
        Types::with::<T>(SchemaSettings::draft2020_12().for_deserialize())
    }

    fn with<T: JsonSchema>(settings: SchemaSettings) -> Types {
        let root = settings.into_generator().into_root_schema_for::<T>().to_value();
        let schemas = &root["$defs"];
        let mut names: Vec<&String> = schemas.as_object().unwrap().keys().collect();
        names.sort();
        let mut types = Types(IndexMap::new());
        for name in names {
            types.add(name, schemas);
        }
        types
    }

    fn add(&mut self, name: &str, schemas: &Value) {
        if self.0.contains_key(name) {
            return;
        }
        let mut shape = read(&schemas[name]);
        shape.visit_names(&mut |used| self.add(used, schemas));
        self.0.insert(name.to_owned(), Definition { doc: doc(&schemas[name]), shape });
    }

    /// Gives a type another name, wherever it is used.
    pub(super) fn rename(&mut self, old: &str, new: &str) {
        let (at, _, definition) = self.0.shift_remove_full(old).unwrap();
        self.0.shift_insert(at, new.to_owned(), definition);
        for definition in self.0.values_mut() {
            definition.shape.visit_names(&mut |used| {
                if used == old {
                    *used = new.to_owned();
                }
            });
        }
    }

    /// Adds a type that is the same as another.
    pub(super) fn copy(&mut self, original: &str, name: &str) {
        self.0.insert(name.to_owned(), self.0[original].clone());
    }

    /// Replaces a type's doc.
    pub(super) fn describe(&mut self, name: &str, doc: &str) {
        self.0[name].doc = doc.to_owned();
    }

    /// Marks fields as always there, for a front that always asks for them.
    pub(super) fn require(&mut self, name: &str, keys: &[&str]) {
        for key in keys {
            let field = self.fields_mut(name).iter_mut().find(|field| field.key == *key);
            field.unwrap().is_required = true;
        }
    }

    /// Leaves out fields that a front is never given.
    pub(super) fn omit(&mut self, name: &str, keys: &[&str]) {
        self.fields_mut(name).retain(|field| !keys.contains(&field.key.as_str()));
    }

    fn fields_mut(&mut self, name: &str) -> &mut Vec<Field> {
        match &mut self.0[name].shape {
            Shape::Record(fields) => fields,
            _ => panic!("{name} is no record"),
        }
    }
}

impl Shape {
    fn visit_names(&mut self, visit: &mut dyn FnMut(&mut String)) {
        match self {
            Shape::Named(name) => visit(name),
            Shape::List(item) | Shape::Array(item, _) | Shape::Map(item) => item.visit_names(visit),
            Shape::Record(fields) => {
                fields.iter_mut().for_each(|field| field.shape.visit_names(visit));
            }
            Shape::Union(options) => {
                options.iter_mut().for_each(|option| option.visit_names(visit));
            }
            _ => {}
        }
    }

    /// What it can be, apart from null.
    pub(super) fn without_null(&self) -> Shape {
        let Shape::Union(options) = self else { return self.clone() };
        union(options.iter().filter(|option| **option != Shape::Null).cloned())
    }
}

fn union(options: impl Iterator<Item = Shape>) -> Shape {
    let mut distinct = Vec::new();
    for option in options {
        let parts = if let Shape::Union(parts) = option { parts } else { vec![option] };
        for part in parts {
            if !distinct.contains(&part) {
                distinct.push(part);
            }
        }
    }
    if distinct.len() == 1 { distinct.remove(0) } else { Shape::Union(distinct) }
}

fn doc(schema: &Value) -> String {
    schema["description"].as_str().unwrap_or_default().replace('\n', " ")
}

fn read(schema: &Value) -> Shape {
    let word = |value: &Value| Shape::Word(value.as_str().unwrap().to_owned());
    if let Some(name) = schema["tsType"].as_str() {
        return Shape::Imported(name.to_owned());
    }
    let options = schema["oneOf"].as_array().or(schema["anyOf"].as_array());
    let is_combined = options.is_some() || schema.get("$ref").is_some();
    let has_own_fields = schema.get("properties").is_some();
    let is_intersection = schema.get("allOf").is_some() || is_combined && has_own_fields;
    assert!(!is_intersection, "no shape for {schema}");

    if let Some(path) = schema["$ref"].as_str() {
        return Shape::Named(path.trim_start_matches("#/$defs/").to_owned());
    }
    if let Some(options) = options {
        return union(options.iter().map(read));
    }
    if let Some(only) = schema.get("const") {
        return word(only);
    }
    if let Some(words) = schema["enum"].as_array() {
        return union(words.iter().map(word));
    }
    match &schema["type"] {
        Value::Null => Shape::Any,
        Value::Array(kinds) => union(kinds.iter().map(|kind| read_as(kind, schema))),
        kind => read_as(kind, schema),
    }
}

fn read_as(kind: &Value, schema: &Value) -> Shape {
    match kind.as_str().unwrap() {
        "null" => Shape::Null,
        "boolean" => Shape::Boolean,
        "integer" => Shape::Integer,
        "number" => Shape::Number,
        "string" if doc(schema).ends_with(", or `-`.") => Shape::NameOrDash,
        "string" => Shape::Text,
        "array" => {
            let item = Box::new(read(&schema["items"]));
            match schema["maxItems"].as_u64() {
                Some(count) if schema["minItems"] == count => Shape::Array(item, count as usize),
                _ => Shape::List(item),
            }
        }
        _ if schema.get("properties").is_some() => Shape::Record(fields(schema)),
        _ => Shape::Map(Box::new(read(&schema["additionalProperties"]))),
    }
}

fn fields(record: &Value) -> Vec<Field> {
    let required = record["required"].as_array().cloned().unwrap_or_default();
    let field = |(key, schema): (&String, &Value)| {
        let is_required = required.iter().any(|name| name == key);
        // An `Option` is written either as null or by leaving its key out, and never both ways.
        let shape = if is_required { read(schema) } else { read(schema).without_null() };
        Field { key: key.clone(), doc: doc(schema), shape, is_required }
    };
    record["properties"].as_object().unwrap().iter().map(field).collect()
}
