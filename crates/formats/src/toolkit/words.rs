//! The words of a name or condition that is still text: its symbols, numbers and variables' names.

fn is_separator(c: char) -> bool {
    c.is_whitespace() || "()[],*#=!<>".contains(c)
}

/// Each word of a text.
pub(super) fn split(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_separator).filter(|word| !word.is_empty())
}

/// A copy of a text in which `replacement` has had the chance to replace each word. It is given
/// the word, and whether that is the name of a variable.
pub(super) fn replace(
    text: &str,
    mut replacement: impl FnMut(&str, bool) -> Option<String>,
) -> String {
    let mut replaced = String::with_capacity(text.len());
    for piece in text.split_inclusive(is_separator) {
        let word = piece.trim_end_matches(is_separator);
        let is_variable = replaced.trim_end().ends_with('[');
        let new = if word.is_empty() { None } else { replacement(word, is_variable) };
        replaced.push_str(new.as_deref().unwrap_or(word));
        replaced.push_str(&piece[word.len()..]);
    }
    replaced
}

/// A copy of a text with `new` in place of the word `old`, in any letter case.
pub(super) fn swap(text: &str, old: &str, new: &str) -> String {
    let old = old.to_lowercase();
    replace(text, |word, is_variable| {
        (!is_variable && word.to_lowercase() == old).then(|| new.to_owned())
    })
}
