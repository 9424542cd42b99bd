#![doc = include_str!("../README.md")]

mod format;
mod indent;
mod lex;
mod parse;
mod tree;
#[doc(hidden)]
pub mod words;

pub use tree::{Mistake, Script};
#[doc(hidden)]
pub use tree::{Part, Statement, SyntaxKind};
