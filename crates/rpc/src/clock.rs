//! The story's clock: which day and hour a tick is.

use std::fmt;

use fatima_knowledge_base::{Call, Registry, Signature};
use fatima_needs::Span;
use fatima_wfn::{Name, NameError, NameErrorKind, Time, symbol};

use crate::journal::Change;
use crate::{Character, Transaction};

const MINUTES_IN_DAY: u64 = 24 * 60;

/// How long a tick lasts, and the time of day at which a story starts.
///
/// ```
/// use fatima_rpc::Clock;
/// use fatima_wfn::Time;
///
/// let clock = Clock::default().starting_at(22.0)?.with_minutes_per_tick(15.0)?;
/// assert_eq!(clock.date(Time::ticks(9)).to_string(), "day 2, 00:15");
/// # Ok::<(), fatima_rpc::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clock {
    pub(crate) start: Span,
    pub(crate) tick: Span,
}

/// A moment of a story, to the minute. It prints as `day 3, 07:45`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Date {
    /// The minutes since the midnight before the story began.
    minutes: u64,
}

/// A story starts at 8:00, and a tick is a minute.
impl Default for Clock {
    fn default() -> Clock {
        Clock { start: Span::hours(8), tick: Span::minutes(1) }
    }
}

impl Clock {
    /// This clock, but starting at an hour of the first day, such as 7.5 for 07:30.
    ///
    /// # Errors
    /// [`OutOfRange`](fatima_wfn::NameErrorKind::OutOfRange) unless `hour` is from 0 to 24.
    pub fn starting_at(self, hour: f64) -> Result<Clock, NameError> {
        let refused = || {
            NameError::new(format!("the hour cannot be {hour}"), "use 0 to 24")
                .of_kind(NameErrorKind::OutOfRange)
        };
        // Midnight is the start of the first day, whether it is given as 0 or as 24.
        let start = Span::from_hours(hour % 24.0).filter(|_| (0.0..=24.0).contains(&hour));
        Ok(Clock { start: start.ok_or_else(refused)?, ..self })
    }

    /// This clock, but with a tick that lasts so many minutes.
    ///
    /// # Errors
    /// [`OutOfRange`](fatima_wfn::NameErrorKind::OutOfRange) unless `minutes` is a length of time
    /// above 0.
    pub fn with_minutes_per_tick(self, minutes: f64) -> Result<Clock, NameError> {
        let refused = || {
            NameError::new(format!("a tick cannot last {minutes} minutes"), "use more than 0")
                .of_kind(NameErrorKind::OutOfRange)
        };
        let tick = Span::from_minutes(minutes).filter(|tick| *tick > Span::ZERO);
        Ok(Clock { tick: tick.ok_or_else(refused)?, ..self })
    }

    /// The time of day at tick 0.
    pub fn start(&self) -> Span {
        self.start
    }

    /// How long a tick lasts.
    pub fn tick(&self) -> Span {
        self.tick
    }

    /// How many ticks make a length of time, unless there are too many to count.
    pub fn ticks_in(&self, span: Span) -> Option<Time> {
        span.in_ticks(self.tick)
    }

    /// What the clock shows at a tick.
    pub fn date(&self, time: Time) -> Date {
        let hours = (self.start + self.tick.times(time)).as_hours();
        // Rounding to a millisecond hides that a third of a minute has no exact form.
        Date { minutes: (hours * 3_600_000.0).round() as u64 / 60_000 }
    }
}

impl Date {
    /// The day, from 1.
    pub fn day(self) -> u64 {
        self.minutes / MINUTES_IN_DAY + 1
    }

    /// The hour, from 0 to 23.
    pub fn hour(self) -> u64 {
        self.minutes % MINUTES_IN_DAY / 60
    }

    /// The minute, from 0 to 59.
    pub fn minute(self) -> u64 {
        self.minutes % 60
    }

    /// Whether the time of day is from one hour up to another, which may be past midnight.
    fn is_between(self, from: f64, to: f64) -> bool {
        let hour = (self.minutes % MINUTES_IN_DAY) as f64 / 60.0;
        if from <= to { from <= hour && hour < to } else { from <= hour || hour < to }
    }
}

impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "day {}, {:02}:{:02}", self.day(), self.hour(), self.minute())
    }
}

impl Character {
    /// The time in its story. That differs from its own clock if it has been paused.
    pub(crate) fn story_time(&self) -> Time {
        let Some(&(own, story)) = self.state.clocks_matched.as_deref() else {
            return self.state.now;
        };
        story.checked_add(self.state.now.since(own)).unwrap_or(story)
    }

    /// Says what time it is in its story. Its own clock stays as it is, so nothing fades, but its
    /// body's day follows the story's.
    #[doc(hidden)]
    pub fn set_story_time(&mut self, story: Time) {
        if story == self.story_time() {
            return;
        }
        let state = self.state_mut();
        state.clocks_matched = Some(Box::new((state.now, story)));
        if let Some(body) = state.faculties.as_mut().and_then(|own| own.body.as_mut()) {
            let clock = body.profile.clock();
            body.needs.set_time_of_day(clock.start + clock.tick.times(story));
        }
    }
}

impl Transaction<'_> {
    /// Does [`Character::set_story_time`] so that it can be taken back.
    #[doc(hidden)]
    pub fn set_story_time(&mut self, story: Time) {
        if story != self.me.story_time() {
            self.keep_copy(|faculties| &mut faculties.body);
            self.note(Change::MatchedClocks(self.me.state.clocks_matched.clone()));
            self.me.set_story_time(story);
        }
    }
}

/// Adds the meta-beliefs that read a clock, unless the registry has them.
///
/// # Errors
/// If the name `Clock` or `BetweenHours` is taken.
pub fn register_clock(registry: &mut Registry, clock: Clock) -> Result<(), NameError> {
    if registry.attached::<Clock>().next().is_some() {
        return Ok(());
    }
    registry.attach(clock);
    let today = move |call: &Call<'_, '_>| {
        clock.date(call.part::<Character>().map_or(call.now(), Character::story_time))
    };
    let reading = Signature::new("Clock")
        .pattern("part")
        .with_doc("The story's `Day` from 1, its `Hour` from 0 to 23, or its `Minute`.");
    registry.add(reading.answered_by(move |call| {
        let date = today(call);
        call.answer_for([(0, &symbol!("Day"))], Name::from(date.day()))?;
        call.answer_for([(0, &symbol!("Hour"))], Name::from(date.hour()))?;
        call.answer_for([(0, &symbol!("Minute"))], Name::from(date.minute())).map(drop)
    }))?;
    let between = Signature::new("BetweenHours").value("from").value("to").with_doc(
        "`True` from one hour of the day up to another, which may be past midnight; else `False`.",
    );
    registry.add(between.answered_by(move |call| {
        let Some((from, to)) = call.number(0).zip(call.number(1)) else { return Ok(()) };
        call.answer(today(call).is_between(from, to))
    }))
}
