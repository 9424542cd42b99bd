//! Marking up JSON that may be half written. A string ends with its line at the latest, commas are
//! not needed, and whatever is still open at the end is closed.

use super::{Field, Keyword, Markup, Stray};
use crate::script::grammar;
use crate::script::shape::Shape;

/// Deeper brackets are passed over. No document that opens has so many.
const MOST_DEPTH: usize = 128;

pub(super) fn mark(source: &str) -> Markup {
    let mut scanner = Scanner { source, at: 0, depth: 0, markup: Markup::empty(source.len()) };
    if scanner.peek() == Some(b'{') {
        scanner.at += 1;
        scanner.members(0);
    }
    scanner.markup
}

struct Scanner<'s> {
    source: &'s str,
    at: usize,
    depth: usize,
    markup: Markup,
}

/// The field that a value is read for.
#[derive(Clone, Copy)]
struct Target {
    item: usize,
    name: &'static str,
    /// `None` for what the format does not know.
    shape: Option<&'static Shape>,
}

impl Scanner<'_> {
    /// The next byte that matters.
    fn peek(&mut self) -> Option<u8> {
        let rest =
            self.source[self.at..].trim_start_matches(|c: char| c.is_whitespace() || c == ',');
        self.at = self.source.len() - rest.len();
        rest.bytes().next()
    }

    /// The key of the next member, and whether a value follows it. `None` at the end of the object.
    fn key(&mut self, target: Target) -> Option<(Field, bool)> {
        loop {
            match self.peek()? {
                b'"' => break,
                b']' => return None,
                b'}' => {
                    self.at += 1;
                    return None;
                }
                _ => self.value(Target { shape: None, ..target }),
            }
        }
        let key = self.string(target);
        let has_value = self.peek() == Some(b':');
        self.at += usize::from(has_value);
        Some((key, has_value))
    }

    fn members(&mut self, item: usize) {
        let record = grammar::record(self.markup.items[item].record);
        while let Some((key, has_value)) = self.key(Target { item, name: "", shape: None }) {
            // A file of translations has lines much like those of the dialogue.
            let is_lines = item == 0 && key.text == "lines";
            let wanted = if is_lines { "dialogue" } else { key.text.trim() };
            let found = record.fields.iter().find(|(name, _)| name.eq_ignore_ascii_case(wanted));
            match found {
                Some((field, _)) => self.markup.keywords.push(Keyword {
                    range: key.range,
                    record: &record.name,
                    field,
                }),
                None => self.markup.strays.push(Stray { range: key.range, item, is_inline: false }),
            }
            if has_value {
                let name = found.map_or("", |(name, _)| name);
                self.value(Target { item, name, shape: found.map(|(_, shape)| shape) });
            }
        }
    }

    fn entries(&mut self, target: Target) {
        while let Some((key, has_value)) = self.key(target) {
            self.markup.fields.extend(target.shape.map(|_| Field { is_key: true, ..key }));
            if has_value {
                self.value(target);
            }
        }
    }

    fn value(&mut self, target: Target) {
        let Some(first) = self.peek() else { return };
        let start = self.at;
        match (first, target.shape) {
            (b'}' | b']', _) => {}
            (b'{' | b'[', _) if self.depth < MOST_DEPTH => {
                self.at += 1;
                self.depth += 1;
                self.contents(first, start, target);
                self.depth -= 1;
            }
            // A belief in short, as in `Has(Key) = True`.
            (b'"', Some(Shape::Record(record))) => {
                let text = self.string(target);
                let item = self.markup.open(record, target.name, target.item, text.range.clone());
                self.markup.fields.push(Field { item, record, name: "", ..text });
            }
            (b'"', shape) => {
                let text = self.string(target);
                self.markup.fields.extend(shape.map(|_| text));
            }
            (_, shape) => {
                let is_end = |c: char| c.is_whitespace() || "{}[],\"".contains(c);
                let ends = self.source[start..].char_indices().skip(1).find(|(_, c)| is_end(*c));
                self.at = ends.map_or(self.source.len(), |(length, _)| start + length);
                let record = self.markup.items[target.item].record;
                let bare =
                    Field::new(target.item, record, target.name, self.source, start..self.at);
                self.markup.fields.extend(shape.filter(|_| bare.text != "null").map(|_| bare));
            }
        }
    }

    /// What follows an opening bracket, which stood at `start`.
    fn contents(&mut self, bracket: u8, start: usize, target: Target) {
        match (bracket, target.shape) {
            (b'{', Some(Shape::Record(record))) => {
                let item = self.markup.open(record, target.name, target.item, start..start);
                self.members(item);
                self.markup.items[item].range.end = self.at;
            }
            (b'{', Some(Shape::Map(inner))) => {
                self.entries(Target { shape: Some(inner), ..target })
            }
            (b'{', _) => self.entries(Target { shape: None, ..target }),
            (_, shape) => {
                let shape =
                    if let Some(Shape::List(inner)) = shape { Some(&**inner) } else { None };
                while self.peek().is_some_and(|next| !matches!(next, b']' | b'}')) {
                    self.value(Target { shape, ..target });
                }
                self.at += usize::from(self.peek() == Some(b']'));
            }
        }
    }

    /// The string whose opening quote is next.
    fn string(&mut self, target: Target) -> Field {
        let start = self.at + 1;
        let mut is_escaped = false;
        let mut is_end = |c: char| {
            let ends = matches!(c, '\n' | '\r') || c == '"' && !is_escaped;
            is_escaped = c == '\\' && !is_escaped;
            ends
        };
        let rest = &self.source[start..];
        let end = start
            + rest
                .char_indices()
                .find(|(_, c)| is_end(*c))
                .map_or(rest.len(), |(length, _)| length);
        self.at = end + usize::from(self.source[end..].starts_with('"'));
        let record = self.markup.items[target.item].record;
        let field = Field::new(target.item, record, target.name, self.source, start..end);
        if field.text.contains('\\') { unescaped(field) } else { field }
    }
}

/// The field with its escapes resolved. One that is faulty stays as it is.
fn unescaped(field: Field) -> Field {
    let mut text = String::new();
    let mut offsets = Vec::new();
    let mut rest = field.text.as_str();
    while let Some(first) = rest.chars().next() {
        let resolved = |length: usize| {
            let escape = rest.get(..length).filter(|_| first == '\\')?;
            Some((serde_json::from_str::<char>(&format!("\"{escape}\"")).ok()?, length))
        };
        let (character, length) =
            [2, 6, 12].into_iter().find_map(resolved).unwrap_or((first, first.len_utf8()));
        text.push(character);
        offsets.resize(text.len(), field.range.end - rest.len());
        rest = &rest[length..];
    }
    offsets.push(field.range.end);
    Field { text, offsets: Some(offsets), ..field }
}
