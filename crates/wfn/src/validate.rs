//! The checks of authored values and patterns that every crate makes alike.

use std::fmt::Display;
use std::ops::RangeInclusive;

use crate::{IntoName, Name, NameError, excerpt};

/// `value`, if it lies in `range`; else an error that names it.
pub fn checked(
    what: impl Display,
    value: f64,
    range: RangeInclusive<f64>,
) -> Result<f64, NameError> {
    if range.contains(&value) {
        return Ok(value + 0.0);
    }
    let show = |n: f64| if n.abs() < 1e9 { n.to_string() } else { format!("{n:e}") };
    let hint = format!("use a number from {} to {}", show(*range.start()), show(*range.end()));
    Err(NameError::new(format!("{what} cannot be {}", show(value)), hint))
}

/// A number in `range`, or a variable that will stand for one.
pub fn quantity(
    what: &str,
    value: impl IntoName,
    range: RangeInclusive<f64>,
) -> Result<Name, NameError> {
    let value = value.into_name()?;
    match value.as_number() {
        Some(number) => checked(what, number, range).map(|_| value),
        None if value.is_variable() => Ok(value),
        None => Err(NameError::new(
            format!("{what} cannot be `{}`", excerpt(&value)),
            "write a number, or a variable that a condition binds to one",
        )),
    }
}

/// Whether a name stands for others. Who `SELF` is depends on who uses the rule.
pub fn is_open(name: &Name) -> bool {
    name.is_variable() || name.is_wildcard() || name.is_self()
}

/// Whether some name fits both. A variable may take a different value each time it appears.
pub fn overlap(a: &Name, b: &Name) -> bool {
    match (a.parts(), b.parts()) {
        _ if is_open(a) || is_open(b) => true,
        ([], _) | (_, []) => a == b,
        (a, b) => a.len() == b.len() && a.iter().zip(b).all(|(a, b)| overlap(a, b)),
    }
}
