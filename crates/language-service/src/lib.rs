#![doc = include_str!("../README.md")]

mod builtin;
mod colours;
mod complete;
mod file;
mod findings;
mod hover;
mod mention;
mod outline;
mod references;
mod rename;
mod scan;
mod service;
mod slots;
mod story;
mod story_test;

pub use complete::{Completion, Completions};
pub use fatima_knowledge_base::Severity;
pub use findings::Finding;
pub use mention::Sort;
pub use outline::Heading;
pub use service::{Edit, Service, Span};
