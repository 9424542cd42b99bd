#![doc = include_str!("../README.md")]

mod beliefs;
mod compile;
mod condition;
mod diagnostic;
mod error;
mod lint;
mod meta;
mod meter;
mod reads;
mod rng;
mod solve;

pub use beliefs::{Belief, BeliefUndo, Certainty, KnowledgeBase, Perspective};
pub use compile::{Query, QuerySet, Template};
pub use condition::{Condition, Conditions, Operand, Operator, Quantifier};
#[doc(hidden)]
pub use condition::{Infix, parse_expression};
pub use diagnostic::{Diagnostic, Place, Severity, nearest, rule_label};
pub use error::{Limits, SolveError, SolveErrorKind};
pub use fatima_wfn::{IntoName, Name, NameError};
pub use lint::Lint;
pub use meta::{
    Agents, Call, MetaBelief, Mind, NamedCondition, Param, Purity, Registry, Signature,
};
pub use meter::Meter;
#[doc(hidden)]
pub use reads::Reads;
pub use rng::{Oracle, Rng};
pub use solve::attempt::Verdict;
#[doc(hidden)]
pub use solve::attempt::{Attempt, Moment, RuleId, Written};
pub use solve::{Effects, Failure, Row, Rows, Solution, Solver, Trace};

/// Which account of FAtiMA to follow where the paper and the C# toolkit differ.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Semantics {
    /// As the paper describes.
    #[default]
    Paper,
    /// As the C# toolkit behaves, less its faults.
    Toolkit,
}
