#![doc = include_str!("../README.md")]

mod effect;
mod model;
mod timeout;

pub use effect::{Effect, EffectRule};
pub use model::{Effects, WorldModel};
pub use timeout::Timeout;
