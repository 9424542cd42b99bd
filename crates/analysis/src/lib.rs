#![doc = include_str!("../README.md")]

mod explore;
mod story_test;

pub use explore::{Chance, EndingReport, Explorer, LineReport, Model, Outcome, Report};
pub use story_test::{Recorder, Replay, StoryTest};
mod check;

pub use check::check;
