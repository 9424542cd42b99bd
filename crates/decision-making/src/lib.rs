#![doc = include_str!("../README.md")]

mod decide;
mod rule;

pub use decide::{Decision, DecisionRules, best};
pub use rule::DecisionRule;
