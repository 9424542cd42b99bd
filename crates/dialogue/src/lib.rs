#![doc = include_str!("../README.md")]

mod dialogue;
mod graph;
mod line;
mod said;

pub use dialogue::{Dialogue, register, speech_fields};
pub use graph::Validation;
pub use line::{Line, utterance_id};
#[doc(hidden)]
pub use said::{Said, SaidUndo};
