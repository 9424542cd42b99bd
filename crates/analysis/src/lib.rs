#![doc = include_str!("../README.md")]

mod chronicle;
mod explore;
mod story_test;

pub use chronicle::{Chronicle, Entry, EntryKind, Simulation};
pub use explore::{Chance, EndingReport, Explorer, LineReport, Model, Outcome, Report};
pub use story_test::{Recorder, Replay, StoryTest};
mod check;

pub use check::check;
#[doc(hidden)]
pub use {
    check::{Review, review},
    explore::Watch,
    story_test::Direction,
};

mod forecast;
mod why_not;

pub use forecast::{Forecast, forecast, variables_for};
pub use why_not::{Reason, RulePlaces, why_not};
