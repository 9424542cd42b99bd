#![doc = include_str!("../README.md")]

mod exchange;
mod meta;
mod progress;
mod volition;

pub use exchange::{InfluenceRule, SocialExchange};
pub use meta::register;
pub use progress::{ExchangeProgress, ExchangeUndo, LastStep};
pub use volition::SocialExchanges;
