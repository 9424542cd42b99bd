//! Authors' words, made safe to write and short enough to draw.

use fatima_dialogue::Line;
use fatima_wfn::Name;
use unicode_width::UnicodeWidthStr;

/// Makes text safe in XML or HTML, as content or as a quoted attribute. Characters that XML
/// forbids become `�`.
pub fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '&' => escaped += "&amp;",
            '<' => escaped += "&lt;",
            '>' => escaped += "&gt;",
            '"' => escaped += "&quot;",
            '\'' => escaped += "&#39;",
            c => escaped.push(printable(c)),
        }
    }
    escaped
}

pub(super) fn printable(c: char) -> char {
    match c {
        '\t' | '\n' | '\r' => c,
        '\0'..='\x1f' | '\u{fffe}' | '\u{ffff}' => char::REPLACEMENT_CHARACTER,
        c => c,
    }
}

/// A generous guess, since the viewer chooses the font.
pub(super) fn width(text: &str, font_size: f64) -> f64 {
    let broad = text.chars().filter(|&c| c.is_uppercase() || "mwжмшщюы".contains(c)).count();
    let broadest = text.matches(['M', 'W']).count();
    (0.56 * text.width() as f64 + 0.22 * (broad + broadest) as f64) * font_size
}

/// At most `limit` characters on one line, cut between words where possible.
pub(super) fn shorten(text: &str, limit: usize) -> String {
    let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
    let Some((end, _)) = text.char_indices().nth(limit) else { return text };
    let end = text[..end].rfind(' ').filter(|&space| space > end / 2).unwrap_or(end);
    format!("{}…", text[..end].trim_end_matches([',', '.']))
}

/// What is written on the arrow that these lines share.
pub(super) fn label(lines: &[&Line]) -> String {
    let [line] = lines else { return format!("{} lines", lines.len()) };
    let tag = [line.style(), line.meaning()].into_iter().find(|&tag| *tag != Name::NIL);
    shorten(&tag.map_or_else(|| line.utterance().to_owned(), Name::to_string), 20)
}
