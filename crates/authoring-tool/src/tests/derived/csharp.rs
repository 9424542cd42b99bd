//! Writes types as C# classes that read themselves from a reply, without reflection.
//!
//! A choice of words stays a string, so that a wrapper can read a newer library's replies.

use super::shapes::{Field, MARK, Shape, Types};

/// The class that these others extend, and whose properties they do not repeat.
const BASE: &str = "Act";
const SUBCLASSES: [&str; 3] = ["Decision", "Deed", "Locked"];

/// A C# type, and an expression that reads it.
struct Reading {
    type_name: String,
    expression: String,
}

pub(super) fn write(types: &Types) -> String {
    let records = types.0.iter().filter_map(|(name, definition)| match &definition.shape {
        Shape::Record(fields) => Some(class(name, &definition.doc, fields, types)),
        _ => None,
    });
    let classes = records.collect::<Vec<_>>().join("\n");
    let usings = "#nullable enable\nusing System.Collections.Generic;";
    format!("// {MARK}\n{usings}\n\nnamespace Fatima\n{{\n{classes}}}\n")
}

fn class(name: &str, doc: &str, fields: &[Field], types: &Types) -> String {
    let is_subclass = SUBCLASSES.contains(&name);
    let is_inherited = |field: &Field| match &types.0[BASE].shape {
        Shape::Record(base) if is_subclass => {
            // `Act` has `Style` by hand, in Replies.cs.
            field.key == "style" || base.iter().any(|own| own.key == field.key)
        }
        _ => false,
    };
    let mut assignments = String::new();
    let mut properties = String::new();
    for field in fields.iter().filter(|field| !is_inherited(field)) {
        let property = property_name(name, &field.key);
        let Reading { type_name, expression } = read_field(field, types);
        assignments += &format!("            {property} = {expression};\n");
        properties += &format!("\n        {}\n", summary(&field_doc(field, types)));
        properties += &format!("        public {type_name} {property} {{ get; }}\n");
    }
    let sealed = if name == BASE { "" } else { "sealed " };
    let extends = if is_subclass { format!(" : {BASE}") } else { String::new() };
    let base_call = if is_subclass { " : base(json)" } else { "" };
    let has_additions = [BASE, "CharacterState"].contains(&name);
    let source = if has_additions { "            source = json;\n" } else { "" };
    let summary = summary(doc);
    format!(
        "    {summary}
    public {sealed}partial class {name}{extends}
    {{
        internal {name}(Json json){base_call}
        {{
{source}{assignments}        }}
{properties}    }}
"
    )
}

fn property_name(class: &str, key: &str) -> String {
    if (class, key) == ("Deed", "line") {
        return "LineId".into();
    }
    key.split('_').map(|word| word[..1].to_uppercase() + &word[1..]).collect()
}

/// A field's doc, and the words that it can be if they are few.
fn field_doc(field: &Field, types: &Types) -> String {
    let Shape::Named(name) = &field.shape else { return field.doc.clone() };
    let Shape::Union(options) = &types.0[name].shape else { return field.doc.clone() };
    let words = options.iter().filter_map(|option| match option {
        Shape::Word(word) => Some(format!("`{word}`")),
        _ => None,
    });
    format!("{} One of {}.", field.doc, words.collect::<Vec<_>>().join(", "))
}

fn summary(doc: &str) -> String {
    let escaped = doc.replace('&', "&amp;").replace('<', "&lt;");
    let parts = escaped.split('`').enumerate().map(|(at, part)| match at % 2 {
        0 => part.to_owned(),
        _ => format!("<c>{part}</c>"),
    });
    format!("/// <summary>{}</summary>", parts.collect::<String>())
}

fn read_field(field: &Field, types: &Types) -> Reading {
    let json = format!("json[{:?}]", field.key);
    let shape = field.shape.without_null();
    let Reading { type_name, expression } = read(&shape, &json, types);
    let may_be_missing = !field.is_required || shape != field.shape;
    // A list or a map that is missing reads as empty.
    if !may_be_missing || matches!(shape, Shape::List(_) | Shape::Map(_)) {
        return Reading { type_name, expression };
    }
    let type_name = format!("{type_name}?");
    let expression = match expression.strip_suffix('!') {
        Some(nullable) => nullable.to_owned(),
        None => format!("{json}.IsNull ? ({type_name})null : {expression}"),
    };
    Reading { type_name, expression }
}

fn read(shape: &Shape, json: &str, types: &Types) -> Reading {
    let (type_name, expression) = match shape {
        Shape::Any => ("Json".into(), json.to_owned()),
        Shape::Boolean => ("bool".into(), format!("{json}.Truth == true")),
        Shape::Integer => ("long".into(), format!("(long)({json}.Number ?? 0)")),
        Shape::Number => ("double".into(), format!("{json}.Number ?? 0")),
        Shape::Text => ("string".into(), format!("{json}.Text!")),
        Shape::NameOrDash => ("Value".into(), format!("{json}.Text")),
        Shape::Union(options) if options.iter().all(|option| matches!(option, Shape::Word(_))) => {
            return read(&Shape::Text, json, types);
        }
        Shape::List(item) => {
            let Reading { type_name, expression } = read(item, "item", types);
            (format!("IReadOnlyList<{type_name}>"), format!("{json}.Map(item => {expression})"))
        }
        Shape::Map(member) => {
            let Reading { type_name, expression } = read(member, "member", types);
            let expression = format!("{json}.MapMembers(member => {expression})");
            (format!("IReadOnlyDictionary<string, {type_name}>"), expression)
        }
        Shape::Named(name) => match &types.0[name].shape {
            Shape::Record(_) => (name.clone(), format!("new {name}({json})")),
            other => return read(other, json, types),
        },
        _ => panic!("C# has no type for {shape:?}"),
    };
    Reading { type_name, expression }
}
