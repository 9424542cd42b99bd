//! Lists in messages, which never pass a part off as the whole.

use std::fmt::Display;

/// The first `most` items with commas between them, and how many more there are.
pub fn listing(items: impl IntoIterator<Item = impl Display>, most: usize) -> String {
    let mut items = items.into_iter();
    let first: Vec<String> = items.by_ref().take(most).map(|item| item.to_string()).collect();
    match items.count() {
        0 => first.join(", "),
        more => format!("{} and {more} more", first.join(", ")),
    }
}
