//! The settings of a town.

use super::{Text, record};

record! {
    /// The share of a teller's certainty that a hearer takes on, each from 0 to 1.
    Trust {
        /// At a liking of -1 for the teller. Default: 0.2.
        optional enemy: Option<f64>,
        /// At a liking of 0. Default: 0.7.
        optional stranger: Option<f64>,
        /// At a liking of 1. Default: 0.95.
        optional friend: Option<f64>,
    }

    /// The story's clock, which needs share.
    Clock {
        /// The hour of the day at which the story starts, from 0 to 24. Default: 8.
        optional hour: Option<f64>,
        /// How long a tick lasts. Default: 1.
        optional minutes_per_tick: Option<f64>,
    }

    /// How long an action takes. Give one of `ticks`, `minutes` and `hours`.
    Timing {
        /// A pattern of actions, such as `Go(*)`. Of the timings that fit, the last counts.
        required action: Text,
        /// Its length in ticks.
        optional ticks: Option<f64>,
        /// Its length in minutes of the story's clock.
        optional minutes: Option<f64>,
        /// Its length in hours of the story's clock.
        optional hours: Option<f64>,
        /// Whether it goes on even when a decision outranks it.
        optional uninterruptible: bool,
        /// Whether the actor sleeps through it, and so witnesses and decides nothing.
        optional asleep: bool,
    }

    /// Many characters of one kind, with names, places and traits that are drawn at random.
    Extras {
        /// How many.
        required count: u32,
        /// Their kind. They have only the rule sets that their kinds name.
        required kind: Text,
        /// The names of the first of them. The others' are made up.
        optional names: Vec<Text>,
        /// The places in one of which each starts. Default: the kind's.
        optional at: Vec<Text>,
        /// How far, from 0 to 1, each of the Big Five may be from the kind's, either way.
        optional variety: f64,
        /// Beliefs for which each gets one of several values.
        optional draws: Vec<Draw>,
        /// Another number gives other people. The story's seed does not, so that saves fit any play.
        optional seed: u32,
    }

    /// A belief whose value is drawn at random.
    Draw {
        /// A composed name, such as `Home(SELF)`.
        required belief: Text,
        /// Its values, all as likely. One that is listed twice is twice as likely.
        required values: Vec<Text>,
    }

    /// How a chronicle says an event, or a belief that is `True`.
    Phrase {
        /// A pattern of events, or one of beliefs such as `Stole([thief], [victim])`.
        required about: Text,
        /// The words, in which the pattern's variables stand for their values.
        required words: String,
    }

    /// Events for a chronicle to look for, in which a variable has the same value throughout.
    Pattern {
        /// What the chronicle calls it.
        required name: String,
        /// The pattern of the first event.
        required first: Text,
        /// The patterns of the events that follow, in order.
        optional then: Vec<Text>,
        /// The most days from the first event to the last. Default: no limit.
        optional days: Option<f64>,
        /// The words, in which variables stand for their values. Default: a list of the events.
        optional words: String,
    }
}
