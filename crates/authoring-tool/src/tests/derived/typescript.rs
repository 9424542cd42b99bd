//! Writes types as TypeScript, for the authoring tool's page and the npm package.

use super::shapes::{Field, MARK, Shape, Types};

/// `imports` are the lines that bring in the types that are not written here.
pub(super) fn write(types: &Types, imports: &str) -> String {
    let mut text = format!("// {MARK}\n{imports}");
    for (name, definition) in &types.0 {
        text += "\n";
        text += &comment(&definition.doc, "");
        text += &match &definition.shape {
            Shape::Record(fields) => format!("export interface {name} {}\n", record(fields, "")),
            Shape::Union(options) if !matches!(options.last(), Some(Shape::Word(_))) => {
                let lines = options.iter().map(|option| format!("\n  | {}", of(option, "    ")));
                format!("export type {name} ={};\n", lines.collect::<String>())
            }
            shape => format!("export type {name} = {};\n", of(shape, "")),
        };
    }
    text
}

fn comment(doc: &str, indent: &str) -> String {
    if doc.is_empty() { String::new() } else { format!("{indent}/** {doc} */\n") }
}

fn record(fields: &[Field], indent: &str) -> String {
    let inner = format!("{indent}  ");
    let mut text = "{\n".to_owned();
    for Field { key, doc, shape, is_required } in fields {
        let mark = if *is_required { "" } else { "?" };
        text += &comment(doc, &inner);
        text += &format!("{inner}{key}{mark}: {};\n", of(shape, &inner));
    }
    text + indent + "}"
}

fn of(shape: &Shape, indent: &str) -> String {
    match shape {
        Shape::Any => "unknown".into(),
        Shape::Null => "null".into(),
        Shape::Boolean => "boolean".into(),
        Shape::Integer | Shape::Number => "number".into(),
        Shape::Text | Shape::NameOrDash => "string".into(),
        Shape::Word(word) => format!("{word:?}"),
        Shape::List(item) if matches!(**item, Shape::Union(_)) => {
            format!("({})[]", of(item, indent))
        }
        Shape::List(item) => format!("{}[]", of(item, indent)),
        Shape::Array(item, count) => format!("[{}]", vec![of(item, indent); *count].join(", ")),
        Shape::Map(item) => format!("Record<string, {}>", of(item, indent)),
        Shape::Record(fields) if fields.iter().all(|field| field.doc.is_empty()) => {
            record(fields, "").split_whitespace().collect::<Vec<_>>().join(" ")
        }
        Shape::Record(fields) => record(fields, indent),
        Shape::Union(options) => {
            options.iter().map(|option| of(option, indent)).collect::<Vec<_>>().join(" | ")
        }
        Shape::Named(name) | Shape::Imported(name) => name.clone(),
    }
}
