//! Writes types as Python's `TypedDict`s.

use super::shapes::{Field, MARK, Shape, Types};

const OPENING: &str = r#""""What calls return: plain dictionaries, a list of which `pandas.DataFrame` takes."""

from typing import Any, Literal, NotRequired, TypedDict
"#;

pub(super) fn write(types: &Types) -> String {
    let mut text = format!("# {MARK}\n# fmt: off\n{OPENING}");
    for (name, definition) in &types.0 {
        let doc = &definition.doc;
        text += &match &definition.shape {
            // A class cannot have a field that is called as a keyword is.
            Shape::Record(fields) if fields.iter().any(|field| field.key == "from") => {
                let entry =
                    |field: &Field| format!("    {:?}: {},\n", field.key, annotation(field));
                let entries: String = fields.iter().map(entry).collect();
                format!("\n\n{name} = TypedDict({name:?}, {{\n{entries}}})\n\"\"\"{doc}\"\"\"\n")
            }
            Shape::Record(fields) => {
                let fields: String = fields.iter().map(field).collect();
                format!("\n\nclass {name}(TypedDict):\n    \"\"\"{doc}\"\"\"\n\n{fields}")
            }
            shape => format!("\n{name} = {}\n\"\"\"{doc}\"\"\"\n", of(shape)),
        };
    }
    text
}

fn field(field: &Field) -> String {
    let doc = field.doc.replace("`-`", "`None`");
    format!("    {}: {}\n    \"\"\"{doc}\"\"\"\n", field.key, annotation(field))
}

fn annotation(Field { key, shape, is_required, .. }: &Field) -> String {
    let mut annotation = of(shape);
    // `play` offers a choice that has no words with `None` for them.
    if key == "utterance" && !is_required {
        annotation += " | None";
    }
    if !is_required {
        annotation = format!("NotRequired[{annotation}]");
    }
    annotation
}

fn of(shape: &Shape) -> String {
    match shape {
        Shape::Any => "Any".into(),
        Shape::Null => "None".into(),
        Shape::Boolean => "bool".into(),
        Shape::Integer => "int".into(),
        Shape::Number => "float".into(),
        Shape::Text => "str".into(),
        Shape::NameOrDash => "str | None".into(),
        Shape::Word(word) => format!("Literal[{word:?}]"),
        Shape::List(item) | Shape::Array(item, _) => format!("list[{}]", of(item)),
        Shape::Map(item) => format!("dict[str, {}]", of(item)),
        Shape::Union(options) => {
            let options: Vec<String> = options.iter().map(of).collect();
            options.join(" | ").replace("] | Literal[", ", ")
        }
        Shape::Named(name) => name.clone(),
        Shape::Record(_) | Shape::Imported(_) => panic!("Python has no type for {shape:?}"),
    }
}
