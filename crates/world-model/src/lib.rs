#![doc = include_str!("../README.md")]

mod effect;
mod model;
mod rule;
mod timeout;

pub use effect::Effect;
pub use model::{Effects, WorldModel};
pub use rule::EffectRule;
pub use timeout::Timeout;
