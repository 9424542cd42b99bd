#![doc = include_str!("../README.md")]

mod decide;
mod explain;
mod ranking;
mod rule;

pub use decide::{Decision, DecisionRules, best};
pub use explain::{RowReport, RuleReport, Standing};
#[doc(hidden)]
pub use ranking::rank;
pub use rule::DecisionRule;
