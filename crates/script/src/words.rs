//! Between words as a script has them and words as a document has them.

use std::borrow::Cow;
use std::fmt::Write;

use fatima_wfn::quoting::{quoted_length, read_escape};

use crate::lex::{curly_length, tag_length, tags_start};

/// Whether some words are those of a line in a scene. There `\[` and `\\` stay as they are, since
/// the engine must still tell `\[[` from a blank.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Escapes {
    /// The document has no escapes.
    AllResolved,
    /// The document has `\[` and `\\`.
    BlanksKept,
}

/// The words that some typed ones stand for.
pub fn read(typed: &str, escapes: Escapes) -> String {
    let mut words = String::with_capacity(typed.len());
    let mut rest = typed;
    while let Some((before, after)) = rest.split_once('\\') {
        let (escaped, left) = read_escape(after);
        let is_kept = escapes == Escapes::BlanksKept
            && left.len() < after.len()
            && matches!(escaped, '[' | '\\');
        words += before;
        words.extend(is_kept.then_some('\\'));
        words.push(escaped);
        rest = left;
    }
    words + rest
}

/// Words as they must be typed to be [read](read) as these, with nothing at their end taken for a tag.
pub fn write(words: &str, escapes: Escapes) -> String {
    let mut typed = String::with_capacity(words.len());
    let mut chars = words.char_indices().peekable();
    while let Some((offset, c)) = chars.next() {
        let rest = &words[offset + c.len_utf8()..];
        let is_at_edge = offset == 0 || rest.is_empty();
        match c {
            '\\' if escapes == Escapes::BlanksKept && rest.starts_with(['[', '\\']) => {
                typed.push(c);
                typed.extend(chars.next().map(|(_, escaped)| escaped));
            }
            '\\' if !rest.starts_with(char::is_alphanumeric) || rest.starts_with(['n', 'u']) => {
                typed += "\\\\"
            }
            '\n' => typed += "\\n",
            _ if c.is_control() || c.is_whitespace() && is_at_edge => {
                // Writing to a string cannot fail.
                let _ = write!(typed, "\\u{{{:x}}}", u32::from(c));
            }
            _ => typed.push(c),
        }
    }
    // Escaping the last of several would-be tags makes text of them all.
    let mut last = tags_start(&typed);
    while let Some(length) = tag_length(&typed[last..]) {
        let after = typed[last + length..].trim_start();
        if after.is_empty() {
            typed.insert(last, '\\');
            break;
        }
        last = typed.len() - after.len();
    }
    typed
}

/// Whether a text, with its `#`, `~` or `@`, reads as one tag.
pub fn is_tag(text: &str) -> bool {
    tag_length(text) == Some(text.len())
}

/// Names and conditions with straight quotes in place of each pair of curly ones. No character is
/// added or taken away, so columns stay as they were.
pub fn straighten(text: &str) -> Cow<'_, str> {
    const CURLY: [char; 3] = ['“', '”', '„'];
    if !text.contains(CURLY) {
        return Cow::Borrowed(text);
    }
    let mut straight = String::new();
    let mut rest = text;
    while let Some(start) = rest.find(|c| c == '"' || CURLY.contains(&c)) {
        straight += &rest[..start];
        rest = &rest[start..];
        let is_straight = rest.starts_with('"');
        let Some(length) = (if is_straight { quoted_length(rest) } else { curly_length(rest) })
        else {
            break;
        };
        let mut inside = rest[..length].chars();
        inside.next();
        inside.next_back();
        straight.extend(["\"", inside.as_str(), "\""]);
        rest = &rest[length..];
    }
    Cow::Owned(straight + rest)
}
