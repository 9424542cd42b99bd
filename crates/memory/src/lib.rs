#![doc = include_str!("../README.md")]

mod index;
mod meta;
mod record;

pub use meta::register;
pub use record::{Memory, Record, RecordUndo};
