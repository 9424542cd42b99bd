//! JSON laid out for people: a line of dialogue, an effect or a belief takes one line, so that a
//! change to one is a change of one line.

use serde::Serialize;
use serde_json::Value;

/// A list of plain values stays on one line up to this many characters.
const SHORT: usize = 60;

pub(crate) fn pretty(value: &impl Serialize) -> String {
    let mut text = String::new();
    write(&serde_json::to_value(value).unwrap_or_default(), 0, &mut text);
    text + "\n"
}

fn is_plain(value: &Value) -> bool {
    !value.is_array() && !value.is_object()
}

fn fits_one_line(value: &Value, depth: usize) -> bool {
    match value {
        // Conditions and beliefs get a line each, however short they are.
        Value::Array(items) => {
            let is_word = |item: &Value| {
                is_plain(item) && !item.as_str().is_some_and(|text| text.contains(['=', '<', '>']))
            };
            items.iter().all(is_word) && value.to_string().len() <= SHORT
        }
        Value::Object(members) => depth > 0 && members.values().all(is_plain),
        _ => true,
    }
}

fn write(value: &Value, depth: usize, text: &mut String) {
    let (open, close, children): (_, _, Vec<(Option<&String>, &Value)>) = match value {
        Value::Array(items) => ('[', ']', items.iter().map(|item| (None, item)).collect()),
        Value::Object(members) => {
            ('{', '}', members.iter().map(|(key, value)| (Some(key), value)).collect())
        }
        Value::Number(number) => return *text += number.to_string().trim_end_matches(".0"),
        plain => return *text += &plain.to_string(),
    };
    let inline = fits_one_line(value, depth);
    let margin = |depth: usize| match (inline, open) {
        (true, '[') => String::new(),
        (true, _) => " ".to_owned(),
        (false, _) => format!("\n{}", "  ".repeat(depth)),
    };
    text.push(open);
    for (at, (key, child)) in children.iter().enumerate() {
        match (at, inline) {
            (0, _) => *text += &margin(depth + 1),
            (_, true) => *text += ", ",
            (_, false) => *text += &format!(",{}", margin(depth + 1)),
        }
        if let Some(key) = key {
            *text += &format!("{}: ", Value::from(key.as_str()));
        }
        write(child, depth + 1, text);
    }
    if !children.is_empty() {
        *text += &margin(depth);
    }
    text.push(close);
}
