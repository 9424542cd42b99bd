//! Passing time: delayed effects, and timeouts.

use fatima_wfn::{Event, Name, Time, symbol};
use fatima_world_model::Effect;

use crate::Error;
use crate::stage::Stage;

/// How many delayed effects may be waiting at once.
pub(crate) const MOST_PENDING: usize = 10_000;
/// In one call, timeouts are followed one by one this many times; then time jumps to the end.
const MOST_STOPS: usize = 1000;

#[derive(Clone, Debug, Default)]
pub(crate) struct Timers {
    /// Soonest first, and among equals in the order they were caused.
    pub(crate) pending: Vec<Pending>,
    /// For each of the world's timeouts, the value being watched and since when.
    pub(crate) watches: Vec<Option<(Name, Time)>>,
}

#[derive(Clone, Debug)]
pub(crate) struct Pending {
    pub(crate) due: Time,
    pub(crate) actor: Name,
    pub(crate) effect: Effect,
}

fn later(time: Time, span: Time) -> Result<Time, Error> {
    let message = || fatima_rpc::Error::EndOfTime.to_string();
    time.checked_add(span).ok_or_else(|| Error::refused(message(), "use fewer ticks"))
}

impl Stage<'_> {
    pub(crate) fn schedule(&mut self, actor: &Name, effect: &Effect) -> Result<(), Error> {
        let (due, pending) =
            (later(self.progress.now, effect.delay)?, &mut self.progress.timers.pending);
        if pending.len() >= MOST_PENDING {
            let message = format!("more than {MOST_PENDING} delayed effects are waiting");
            return Err(Error::refused(message, "let time pass, or shorten the delays"));
        }
        let entry = Pending { due, actor: actor.clone(), effect: effect.clone().after(0) };
        pending.insert(pending.partition_point(|other| other.due <= due), entry);
        Ok(())
    }

    #[inline]
    pub(crate) fn reset_timeouts(&mut self, event: &Event) {
        for (timeout, watch) in
            self.fixed.world.timeouts().iter().zip(&mut self.progress.timers.watches)
        {
            if let Some((_, since)) = watch.as_mut().filter(|w| timeout.is_reset_by(event, &w.0)) {
                *since = self.progress.now;
            }
        }
    }

    /// Moves every clock, and stops on the way wherever a timer falls due.
    pub(crate) fn advance(&mut self, span: Time) -> Result<(), Error> {
        let (end, mut stops) = (later(self.progress.now, span)?, 0);
        loop {
            self.watch_beliefs();
            let delayed = self.progress.timers.pending.first().map(|next| next.due);
            let timeouts = (0..self.progress.timers.watches.len()).filter_map(|at| self.due(at));
            let timeouts = timeouts.filter(|_| stops < MOST_STOPS);
            let stop = timeouts.chain(delayed).fold(end, Time::min);
            let step = stop.since(self.progress.now);
            (0..self.cast.len()).try_for_each(|at| self.age(at, step))?;
            // Past the limit, a stop for a delayed effect must not set off a timeout that causes more.
            self.advance_world(step, stops < MOST_STOPS || stop == end)?;
            stops += 1;
            if self.progress.now == end {
                return Ok(());
            }
        }
    }

    /// Moves the world's own clock, and fires what is then due.
    pub(crate) fn advance_world(&mut self, span: Time, with_timeouts: bool) -> Result<(), Error> {
        self.watch_beliefs();
        let now = later(self.progress.now, span)?;
        self.progress.now = now;
        let pending = &mut self.progress.timers.pending;
        if pending.first().is_some_and(|next| next.due <= now) {
            let due: Vec<Pending> =
                pending.drain(..pending.partition_point(|p| p.due <= now)).collect();
            due.iter().try_for_each(|next| self.cause(&next.actor, &next.effect))?;
        }
        for at in 0..self.progress.timers.watches.len() {
            self.watch_belief(at);
            if with_timeouts && self.due(at).is_some_and(|due| due <= now) {
                self.fire(at)?;
            }
        }
        Ok(())
    }

    fn due(&self, timeout: usize) -> Option<Time> {
        let (_, since) = self.progress.timers.watches[timeout].as_ref()?;
        since.checked_add(self.fixed.world.timeouts()[timeout].after())
    }

    #[inline]
    fn watch_beliefs(&mut self) {
        let count = self.fixed.world.timeouts().len();
        if count > 0 {
            self.progress.timers.watches.resize(count, None);
            (0..count).for_each(|at| self.watch_belief(at));
        }
    }

    /// Starts the wait again if the belief has changed. The world has no beliefs of its own, so
    /// it takes those of the first character in the scene who has this one.
    fn watch_belief(&mut self, at: usize) {
        let belief = self.fixed.world.timeouts()[at].belief();
        let value = self
            .cast
            .present()
            .find_map(|at| self.cast.characters[at].state().beliefs.own_value(belief));
        let watch = &mut self.progress.timers.watches[at];
        if watch.as_ref().map(|watch| &watch.0) != value.as_ref() {
            *watch = value.map(|value| (value, self.progress.now));
        }
    }

    fn fire(&mut self, at: usize) -> Result<(), Error> {
        let Some((holder, since)) = &mut self.progress.timers.watches[at] else { return Ok(()) };
        *since = self.progress.now;
        let names = self.cast.present().map(|at| self.cast.characters[at].name());
        let others: Vec<&Name> = names.filter(|name| *name != holder).collect();
        let other = others.get(self.progress.rng.below(others.len() as u64) as usize).copied();
        let effects = self.fixed.world.timeouts()[at].fire(holder, other)?;
        effects.iter().try_for_each(|effect| self.cause(&symbol!("World"), effect))
    }
}
