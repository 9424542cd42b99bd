//! How long actions take.

use fatima_knowledge_base::{Diagnostic, Place};
use fatima_needs::Span;
use fatima_rpc::Clock;
use fatima_wfn::{IntoName, Name, NameError, Time, excerpt, symbol};

use crate::Definition;

/// "An action like this takes so long." Of the timings that fit an action, the last counts.
///
/// ```
/// use fatima_needs::Span;
/// use fatima_scenario::{Definition, Timing};
///
/// let mut definition = Definition::default();
/// definition.timings.push(Timing::lasting("Go(*)", Span::minutes(10))?.uninterruptible());
/// definition.timings.push(Timing::lasting("Sleep", Span::hours(8))?.asleep());
/// # Ok::<(), fatima_wfn::NameError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Timing {
    action: Name,
    length: Length,
    may_be_interrupted: bool,
    is_sleep: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Length {
    Ticks(Time),
    OnClock(Span),
}

impl Timing {
    /// The actions that fit a pattern, such as `Go(*)`, take this long on the story's clock. Fails
    /// for a pattern that names no action, and for a line of dialogue, which always takes one round.
    pub fn lasting(action: impl IntoName, span: Span) -> Result<Timing, NameError> {
        Timing::new(action.into_name()?, Length::OnClock(span))
    }

    /// As [`lasting`](Self::lasting), for a number of ticks.
    pub fn in_ticks(action: impl IntoName, ticks: impl Into<Time>) -> Result<Timing, NameError> {
        Timing::new(action.into_name()?, Length::Ticks(ticks.into()))
    }

    fn new(action: Name, length: Length) -> Result<Timing, NameError> {
        let head = action.head();
        if head.as_symbol().is_none() || !head.is_ground() || head.is_nil() {
            let message = format!("`{}` names no action", excerpt(&action));
            return Err(NameError::new(message, "write one such as `Bake` or `Go(*)`"));
        }
        if *head == symbol!("Speak") {
            let message = "a line of dialogue cannot take time";
            return Err(NameError::new(message, "each is said in one round"));
        }
        let is_open = |part: &Name| part.is_variable() || part.is_self();
        let action = action.replace(&|part| is_open(part).then_some(Name::WILDCARD))?;
        Ok(Timing { action, length, may_be_interrupted: true, is_sleep: false })
    }

    /// No decision interrupts these actions. The game can still cancel them.
    pub fn uninterruptible(self) -> Timing {
        Timing { may_be_interrupted: false, ..self }
    }

    /// The actor sleeps through these actions: it witnesses and decides nothing until one ends, or
    /// until something is done to it.
    pub fn asleep(self) -> Timing {
        Timing { is_sleep: true, may_be_interrupted: false, ..self }
    }

    /// The pattern of its actions.
    pub fn action(&self) -> &Name {
        &self.action
    }

    pub(super) fn may_be_interrupted(&self) -> bool {
        self.may_be_interrupted
    }

    pub(super) fn is_sleep(&self) -> bool {
        self.is_sleep
    }

    /// The ticks that its actions take. One that is too long to count never ends.
    pub(super) fn ticks(&self, clock: &Clock) -> Time {
        match self.length {
            Length::Ticks(ticks) => ticks,
            Length::OnClock(span) => clock.ticks_in(span).unwrap_or(Time::ticks(u64::MAX)),
        }
    }
}

impl Definition {
    /// Its clock or, if it was given none, that of its first character with needs, or else the default.
    pub fn story_clock(&self) -> Clock {
        let of_needs = || self.roles.iter().find_map(|role| Some(role.needs.as_ref()?.clock()));
        self.clock.or_else(of_needs).unwrap_or_default()
    }

    /// Whether any of its conditions asks what time it is.
    pub(crate) fn reads_clock(&self) -> bool {
        let asks = |part: &Name| [symbol!("Clock"), symbol!("BetweenHours")].contains(part.head());
        self.is_town() && self.looked_up().into_iter().any(|(_, name)| name.subnames().any(asks))
    }

    /// An error for each role whose needs keep another time than the story does.
    pub(crate) fn clock_errors(&self) -> Vec<Diagnostic> {
        let mut errors = Vec::new();
        for (position, role) in self.roles.iter().enumerate() {
            let own = role.needs.as_ref().map(|needs| needs.clock());
            if own.zip(self.clock).is_some_and(|(own, story)| own != story) {
                let place = Place::new("characters").at(position).at("needs");
                let message = "these needs keep another time than the story's clock";
                let error = Diagnostic::error("two-clocks", place, message);
                errors.push(error.with_hint("leave out their `hour` and `minutes per tick`"));
            }
        }
        errors
    }
}
