#![doc = include_str!("../README.md")]

mod decide;
mod explain;
mod rule;

pub use decide::{Decision, DecisionRules, best};
pub use explain::{RowReport, RuleReport, Standing};
pub use rule::DecisionRule;
