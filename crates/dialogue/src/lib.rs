#![doc = include_str!("../README.md")]

mod blanks;
mod dialogue;
mod graph;
mod line;
mod said;
mod style;

#[doc(hidden)]
pub use blanks::with_roles_as_variables;
pub use dialogue::{Dialogue, register, speech_fields};
pub use graph::Validation;
pub use line::{Line, utterance_id};
#[doc(hidden)]
pub use said::{Said, SaidUndo};
pub use style::StyleRule;
