//! The parts of a running scenario beside its cast. They hold data and take changes back, and know
//! nothing of the stage that plays on them.

mod conversations;
mod errands;
mod fixed;
mod progress;
mod record;
mod situation;
mod timers;
mod turn;

pub(crate) use conversations::{Conversation, Conversations, Pick, SpokenLine, Values};
pub(crate) use errands::{Errand, Errands};
pub(crate) use fixed::Fixed;
pub(crate) use progress::Progress;
pub(crate) use record::{Call, Glimpse, Origin, Purpose, Record};
pub(crate) use situation::Situation;
pub(crate) use timers::{Pending, Timers};
pub(crate) use turn::Turn;
