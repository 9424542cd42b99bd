//! MAGE's goals in a character. The needs crate weighs them, and Hap plans for them and says which
//! are feasible.

mod deliberation;
mod intentions;
mod remedy;
mod urgency;

pub(crate) use intentions::Intentions;
pub(crate) use remedy::GoalSettings;
pub use remedy::Remedy;
