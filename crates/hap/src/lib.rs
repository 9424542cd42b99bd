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
mod trial;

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
#[doc(hidden)]
pub use trial::Beginning;

use std::ops::RangeInclusive;

use fatima_wfn::validate::{checked, overlap, quantity};
use fatima_wfn::{IntoName, Name, NameError, excerpt, unify};

/// The range of priorities and specificities, which leaves room to add them.
const RANKS: RangeInclusive<f64> = -1e15..=1e15;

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

/// The Rust in the manual is compiled and run with the doc tests.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/hap.md")]
struct Manual;
