#![doc = include_str!("../README.md")]

mod behaviours;
mod cycle;
mod explain;
mod goal;
mod happening;
mod library;
mod lint;
mod meta;
mod outline;
mod plan;
#[cfg(feature = "serde")]
pub mod saved;
mod state;
mod step;
mod tree;

pub use behaviours::{Behaviours, Conflict, Demon, Sensor};
pub use cycle::CycleError;
pub use explain::{Choice, Verdict};
pub use goal::{Estimate, GoalRule, Importance};
pub use happening::{Action, ActionId, Fault, GoalChange, GoalReport, Happening, Outcome};
pub use library::Library;
pub use meta::register;
pub use outline::{Entry, EntryKind};
pub use plan::{Attribution, Order, Plan};
pub use step::{Persistence, Step, StepKind};
pub use tree::Tree;

use std::ops::RangeInclusive;

use fatima_wfn::{IntoName, Name, NameError, excerpt, unify};

/// `value`, if it lies in `range`; else an error that names the setting.
fn checked(what: &str, value: f64, range: RangeInclusive<f64>) -> Result<f64, NameError> {
    if range.contains(&value) {
        return Ok(value + 0.0);
    }
    let hint = format!("use a number from {} to {}", range.start(), range.end());
    Err(NameError::new(format!("{what} cannot be {value}"), hint))
}

/// The range of priorities and specificities, which leaves room to add them.
const RANKS: RangeInclusive<f64> = -1e15..=1e15;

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

/// A name that can be a goal, or a pattern of goals. Its head is what plans are indexed by.
fn goal_name(goal: impl IntoName) -> Result<Name, NameError> {
    let goal = goal.into_name()?;
    let head = goal.head();
    if head.as_symbol().is_some() && !head.is_nil() && !head.is_self() && !head.is_wildcard() {
        return Ok(goal);
    }
    let message = format!("`{}` cannot be a goal", excerpt(&goal));
    Err(NameError::new(message, "a goal is a name such as `Rest` or `Serve([guest])`"))
}

/// Whether a ground name matches a pattern, in which `SELF` is the owner.
fn matches(pattern: &Name, name: &Name, owner: &Name) -> bool {
    match (pattern.has_self(), pattern.has_variable()) {
        (true, _) => pattern.with_self(owner).is_ok_and(|pattern| unify(&pattern, name).is_ok()),
        (false, true) => unify(pattern, name).is_ok(),
        (false, false) => pattern.covers(name),
    }
}

/// Whether two patterns from different scopes might match the same name.
fn overlap(a: &Name, b: &Name) -> bool {
    let is_open = |name: &Name| name.is_variable() || name.is_wildcard() || name.is_self();
    match (a.parts(), b.parts()) {
        _ if is_open(a) || is_open(b) => true,
        ([], _) | (_, []) => a == b,
        (a, b) => a.len() == b.len() && a.iter().zip(b).all(|(a, b)| overlap(a, b)),
    }
}

/// The Rust in the manual is compiled and run with the doc tests.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/hap.md")]
struct Manual;
