#![doc = include_str!("../README.md")]

mod model;
mod search;
mod tree;

pub use model::{Model, Trial};
pub use search::Search;
