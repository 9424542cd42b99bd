//! Which of a line's translations serves a language.

use indexmap::IndexMap;

/// The words in a language, or else in the nearest wider one: `zh-Hans-CN` falls back on `zh-Hans`,
/// and then on `zh`. Letter case does not matter, and `_` is the same as `-`.
pub(crate) fn translation_for<'t>(
    translations: &'t IndexMap<String, String>,
    language: &str,
) -> Option<&'t str> {
    let mut wanted = language;
    loop {
        let found =
            translations.iter().find(|(tag, text)| is_same_tag(tag, wanted) && !text.is_empty());
        if let Some((_, text)) = found {
            return Some(text);
        }
        wanted = wanted.rsplit_once(SEPARATORS)?.0;
    }
}

const SEPARATORS: [char; 2] = ['-', '_'];

fn is_same_tag(one: &str, other: &str) -> bool {
    let mut pairs = one.split(SEPARATORS).zip(other.split(SEPARATORS));
    one.len() == other.len() && pairs.all(|(one, other)| one.eq_ignore_ascii_case(other))
}
