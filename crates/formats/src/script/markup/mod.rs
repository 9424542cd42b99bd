//! Which part of the format each stretch of a file is, however unfinished the file. Editors build on
//! this, and it checks nothing.

mod json;
mod statements;

use std::borrow::Cow;
use std::ops::Range;

use serde_json::Value;

use super::grammar;
use super::shape::Shape;
use crate::native::SCHEMA;

/// The records, fields and keywords of one text. All ranges are of its bytes.
#[derive(Clone, Debug, Default)]
pub struct Markup {
    /// Each comes after the one that holds it. The first is the document.
    pub items: Vec<Item>,
    /// The values, in the order in which they stand.
    pub fields: Vec<Field>,
    /// The words of a script's forms, or the keys of JSON.
    pub keywords: Vec<Keyword>,
    /// What stands where a keyword or a key should, and is none.
    pub strays: Vec<Stray>,
}

/// One record of the document, such as a character or a rule.
#[derive(Clone, Debug)]
pub struct Item {
    /// The record's name in the schema.
    pub record: &'static str,
    /// The field that holds it, such as `kinds`.
    pub list: &'static str,
    /// The position of the item that holds it.
    pub parent: Option<usize>,
    /// All of it.
    pub range: Range<usize>,
}

/// One value, or one key of a table.
#[derive(Clone, Debug)]
pub struct Field {
    /// The position of the item that it is in.
    pub item: usize,
    /// The record that has the field. The parts of an event in words are those of `Event`.
    pub record: &'static str,
    /// The field's name.
    pub name: &'static str,
    /// Whether it is a key in that field's table.
    pub is_key: bool,
    /// The text, with JSON's escapes resolved.
    pub text: String,
    /// Where it stands, without JSON's quotes.
    pub range: Range<usize>,
    /// If it had escapes: where each byte of the text, and then its end, stands in the file.
    offsets: Option<Vec<usize>>,
}

/// A word of a form, or a key.
#[derive(Clone, Debug)]
pub struct Keyword {
    /// Where it stands.
    pub range: Range<usize>,
    /// The record that it opens or belongs to.
    pub record: &'static str,
    /// The field that it gives, or nothing if it opens the record.
    pub field: &'static str,
}

/// A word where a keyword or a key should be.
#[derive(Clone, Debug)]
pub struct Stray {
    /// Where it stands.
    pub range: Range<usize>,
    /// The position of the item that it is in.
    pub item: usize,
    /// Whether it follows something else on a line of a script.
    pub is_inline: bool,
}

impl Markup {
    /// Marks up a script, or any of its statements that are not indented.
    pub fn of_script(text: &str) -> Markup {
        statements::mark(text)
    }

    /// Marks up a native file, or a file of translations.
    pub fn of_json(text: &str) -> Markup {
        json::mark(text)
    }

    /// Nothing but the document, which is so long.
    pub fn empty(length: usize) -> Markup {
        let document = Item { record: "Document", list: "", parent: None, range: 0..length };
        Markup { items: vec![document], ..Markup::default() }
    }

    fn open(
        &mut self,
        record: &'static str,
        list: &'static str,
        parent: usize,
        range: Range<usize>,
    ) -> usize {
        self.items.push(Item { record, list, parent: Some(parent), range });
        self.items.len() - 1
    }
}

impl Field {
    /// A value that stands in a text just as it reads.
    pub fn new(
        item: usize,
        record: &'static str,
        name: &'static str,
        source: &str,
        range: Range<usize>,
    ) -> Field {
        Field {
            item,
            record,
            name,
            is_key: false,
            text: source[range.clone()].to_owned(),
            range,
            offsets: None,
        }
    }

    /// Where in the file some bytes of the text stand.
    pub fn locate(&self, bytes: Range<usize>) -> Range<usize> {
        match &self.offsets {
            Some(offsets) => offsets[bytes.start]..offsets[bytes.end],
            None => self.range.start + bytes.start..self.range.start + bytes.end,
        }
    }

    /// Whether the format has a name in this field.
    pub fn holds_name(&self) -> bool {
        self.shape() == Some(&Shape::Name)
    }

    /// The words among which this field is a choice, if it is one.
    pub fn choices(&self) -> &'static [String] {
        if let Some(Shape::Choice(words)) = self.shape() { words } else { &[] }
    }

    fn shape(&self) -> Option<&'static Shape> {
        match grammar::find_record(self.record)?.fields.get(self.name)? {
            Shape::List(inner) | Shape::Map(inner) => Some(inner),
            shape => Some(shape),
        }
    }
}

/// What the format says of a field or, given no field, of a record.
pub fn describe(record: &str, field: &str) -> Option<&'static str> {
    let schema: &'static Value = &SCHEMA;
    let record = if record == "Document" { schema } else { &schema["definitions"][record] };
    let described = if field.is_empty() { record } else { &record["properties"][field] };
    described["description"].as_str()
}

/// The keys of a record in JSON, each with its description.
pub fn keys(record: &str) -> Vec<(Cow<'static, str>, Cow<'static, str>)> {
    let fields = grammar::find_record(record).into_iter().flat_map(|found| found.fields.keys());
    fields
        .map(|key| (key.as_str().into(), describe(record, key).unwrap_or_default().into()))
        .collect()
}

/// The words that can begin a statement in a record, each with how that statement is written.
pub fn keywords(record: &str, is_inline: bool) -> Vec<(Cow<'static, str>, Cow<'static, str>)> {
    let records = statements::records_in(record);
    let forms = records.iter().flat_map(|record| &record.forms);
    let usable = forms.filter(|form| !is_inline || form.may_be_inline);
    let worded = usable.map(|form| (form.keywords().collect::<Vec<&str>>().join(" "), form));
    let worded = worded.filter(|(words, _)| words.starts_with(char::is_alphabetic));
    worded.map(|(words, form)| (words.into(), super::hints::usage(form).into())).collect()
}

/// JSON as this crate lays it out, unless it is not JSON.
pub fn format_json(text: &str) -> Option<String> {
    serde_json::from_str::<Value>(text).ok().map(|value| crate::native::pretty(&value))
}

/// Whether a file is a script.
pub fn is_script(name: &str, text: &str) -> bool {
    super::is_script(name, text)
}

/// The file, among some names, that an `include` in the file `from` means; or else what it would be
/// called, without any leading slash.
pub fn included(from: &str, path: &str, names: &[&str]) -> String {
    let files: Vec<(&str, &[u8])> = names.iter().map(|name| (*name, &[][..])).collect();
    crate::folder::Folder::Memory(&files).resolve(from, &super::slots::unquoted_path(path))
}

/// The half of a translation's mark that stands for some words.
pub fn digest(words: &str) -> String {
    crate::document::digest(words)
}
