//! Why a name, a condition or an event could not be read or built.

use std::fmt;

use crate::Name;

/// A fault in a name, with its place when the name came from text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NameError(Box<Detail>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Detail {
    message: String,
    hint: String,
    /// The text around the fault, and the fault's column in the whole text.
    place: Option<(String, usize)>,
}

impl NameError {
    /// What is wrong, and what to do about it.
    pub fn new(message: impl Into<String>, hint: impl Into<String>) -> NameError {
        NameError(Box::new(Detail { message: message.into(), hint: hint.into(), place: None }))
    }

    /// Places the fault at a 1-based column of `text`, counted in characters.
    pub fn at(mut self, text: &str, column: usize) -> NameError {
        let skipped = column.saturating_sub(EXCERPT / 2 + 1);
        let rest: String = text.chars().skip(skipped).take(EXCERPT + 1).collect();
        let lead = if skipped > 0 { "…" } else { "" };
        self.0.place = Some((format!("{lead}{}", excerpt(rest)), column));
        self
    }

    /// Adds a sentence to the hint.
    #[doc(hidden)]
    pub fn with_more_hint(mut self, more: &str) -> NameError {
        self.0.hint += &format!("; {more}");
        self
    }

    /// What is wrong.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// What is wrong and where, without the hint.
    pub fn summary(&self) -> String {
        match &self.0.place {
            Some((text, column)) => format!("{} at column {column} of `{text}`", self.0.message),
            None => self.0.message.clone(),
        }
    }

    /// What to do about it.
    pub fn hint(&self) -> &str {
        &self.0.hint
    }

    /// The 1-based column of the fault, counted in characters.
    pub fn column(&self) -> Option<usize> {
        self.0.place.as_ref().map(|place| place.1)
    }

    pub(crate) fn too_deep() -> NameError {
        let message = format!("the name nests more than {} deep", Name::MAX_DEPTH);
        NameError::new(message, "split it into several beliefs")
    }

    pub(crate) fn too_large() -> NameError {
        let message = format!("the name has more than {} parts", Name::MAX_PARTS);
        NameError::new(message, "split it into several beliefs")
    }

    pub(crate) fn bad_head(head: &Name) -> NameError {
        NameError::new(
            format!("`{}` cannot start a composed name here", excerpt(head)),
            "write a symbol and at least one argument, as in `Has(Apple)`",
        )
    }
}

impl fmt::Display for NameError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}; {}", self.summary(), self.0.hint)
    }
}

impl std::error::Error for NameError {}

const EXCERPT: usize = 120;

/// The start of a text, short enough to quote in a message, with control characters as spaces.
#[doc(hidden)]
pub fn excerpt(text: impl fmt::Display) -> String {
    let text = text.to_string();
    let mut chars = text.chars().map(|c| if c.is_control() { ' ' } else { c });
    let mut short: String = chars.by_ref().take(EXCERPT).collect();
    short.extend(chars.next().map(|_| '…'));
    short
}
