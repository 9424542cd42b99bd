#![doc = include_str!("../README.md")]

mod cast;
mod crowd;
mod definition;
mod error;
mod happening;
mod printed;
mod protocol;
mod scenario;
mod snapshot;
mod stage;
mod story;
mod timers;
mod tok;
mod turn;

pub use crowd::{Crowd, Witnesses};
pub use definition::{Definition, NamedRules, Role};
pub use error::Error;
pub use happening::{Deed, Happening};
pub use protocol::{Reach, Reply, Request};
pub use scenario::Scenario;
pub use snapshot::Snapshot;
pub use story::{Ending, Next, Story};
pub use turn::Choice;
