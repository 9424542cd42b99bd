#![doc = include_str!("../README.md")]

mod apply;
mod appraise;
mod em;
mod feature;
mod features;
mod lint;
mod meta;
mod news;
mod rule;
#[cfg(feature = "serde")]
pub mod saved;
mod sensibility;
mod state;
mod subtype;
mod tree;

pub use appraise::{Occasion, Stirrings};
pub use em::Em;
pub use feature::{FeatureRule, FeatureSource, Style};
pub use features::Feature;
pub use meta::register;
pub use news::{GoalEvent, GoalNews};
pub use rule::{EmotionRule, Presence, Standard, Trigger};
pub use sensibility::{Constant, Sensibility};
pub use state::EmState;
pub use subtype::{Combine, Subtype};
pub use tree::Branch;

use std::ops::RangeInclusive;

use fatima_wfn::{IntoName, Name, NameError, excerpt, unify};

/// The greatest intensity.
const MOST: f64 = 10.0;

/// `value`, if it lies in `range`; else an error that names the setting.
fn checked(what: &str, value: f64, range: RangeInclusive<f64>) -> Result<f64, NameError> {
    if range.contains(&value) {
        return Ok(value);
    }
    let hint = format!("use a number from {} to {}", range.start(), range.end());
    Err(NameError::new(format!("{what} cannot be {value}"), hint))
}

/// A number in `range`, or a variable that will stand for one.
fn quantity(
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

/// A name that stands for one thing.
fn definite(what: &str, name: impl IntoName) -> Result<Name, NameError> {
    let name = name.into_name()?;
    if name.is_ground() && !name.is_nil() {
        return Ok(name);
    }
    let message = format!("`{}` cannot be {what}", excerpt(&name));
    Err(NameError::new(message, "use a name with no variable or `*` in it"))
}

/// Whether a ground name matches a pattern, in which `SELF` is `me`.
fn matches(pattern: &Name, name: &Name, me: &Name) -> bool {
    pattern.with_self(me).is_ok_and(|pattern| unify(&pattern, name).is_ok())
}

/// The Rust in the manual is compiled and run with the doc tests.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/em.md")]
struct Manual;
