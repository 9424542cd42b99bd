//! Passing time: delayed effects, and timeouts.

use std::collections::BTreeMap;
use std::sync::Arc;

use fatima_knowledge_base::{Place, Verdict};
use fatima_wfn::{Event, Name, Time, symbol};
use fatima_world_model::Effect;

use crate::Error;
use crate::record::Origin;
use crate::stage::{EffectSubject, Stage};
use crate::town::{Errand, Errands};

/// How many delayed effects may be waiting at once.
pub(crate) const MOST_PENDING: usize = 10_000;
/// In one call, timeouts are followed one by one this many times; then time jumps to the end.
const MOST_STOPS: usize = 1000;

/// The value that a timeout is watching, and since when.
pub(crate) type Watch = Option<(Name, Time)>;

/// When an effect is due, and its number among all that were caused.
type Key = (Time, u64);

#[derive(Clone, Debug, Default)]
pub(crate) struct Timers {
    /// A copy of the scenario shares these until one of the two changes them.
    pending: Arc<BTreeMap<Key, Pending>>,
    caused: u64,
    /// One for each of the world's timeouts.
    pub(crate) watches: Vec<Watch>,
    /// How to take back what the present call has done, in order.
    changes: Vec<Change>,
}

#[derive(Clone, Debug)]
enum Change {
    Scheduled(Key),
    Fired(Key, Pending),
    Watched(usize, Watch),
}

impl Timers {
    pub(crate) fn new(timeouts: usize) -> Timers {
        Timers { watches: vec![None; timeouts], ..Timers::default() }
    }

    /// The delayed effects: soonest first, and among equals in the order they were caused.
    pub(crate) fn pending(&self) -> impl DoubleEndedIterator<Item = &Pending> {
        self.pending.values()
    }

    pub(crate) fn schedule(&mut self, waiting: Pending) {
        self.caused += 1;
        let key = (waiting.due, self.caused);
        Arc::make_mut(&mut self.pending).insert(key, waiting);
        self.changes.push(Change::Scheduled(key));
    }

    #[inline]
    fn next_due(&self) -> Option<Time> {
        self.pending.first_key_value().map(|((due, _), _)| *due)
    }

    /// Takes out the first effect, if it is due.
    #[inline]
    fn take_due(&mut self, now: Time) -> Option<Pending> {
        self.next_due().filter(|due| *due <= now)?;
        let (key, due) = Arc::make_mut(&mut self.pending).pop_first()?;
        self.changes.push(Change::Fired(key, due.clone()));
        Some(due)
    }

    fn set_watch(&mut self, timeout: usize, watch: Watch) {
        let before = std::mem::replace(&mut self.watches[timeout], watch);
        self.changes.push(Change::Watched(timeout, before));
    }

    /// Keeps what the present call has done.
    #[inline]
    pub(crate) fn keep(&mut self) {
        self.changes.clear();
    }

    /// Takes back what the present call has done.
    #[cold]
    pub(crate) fn roll_back(&mut self) {
        for change in self.changes.drain(..).rev() {
            match change {
                Change::Scheduled(key) => drop(Arc::make_mut(&mut self.pending).remove(&key)),
                Change::Fired(key, due) => drop(Arc::make_mut(&mut self.pending).insert(key, due)),
                Change::Watched(timeout, watch) => self.watches[timeout] = watch,
            }
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Pending {
    pub(crate) due: Time,
    pub(crate) actor: Name,
    pub(crate) effect: Effect,
    /// The handles of those who witnessed its cause, if it is only for them.
    pub(crate) witnesses: Option<Vec<Name>>,
    /// Where it comes from, if that was recorded.
    pub(crate) origin: Origin,
}

fn later(time: Time, span: Time) -> Result<Time, Error> {
    let message = || fatima_rpc::Error::EndOfTime.to_string();
    time.checked_add(span).ok_or_else(|| Error::refused(message(), "use fewer ticks"))
}

impl Stage<'_> {
    pub(crate) fn schedule(
        &mut self,
        actor: &Name,
        effect: &Effect,
        witnesses: Option<&[usize]>,
    ) -> Result<(), Error> {
        let due = later(self.progress.now, effect.delay)?;
        if self.timers.pending.len() >= MOST_PENDING {
            let message = format!("more than {MOST_PENDING} delayed effects are waiting");
            return Err(Error::refused(message, "let time pass, or shorten the delays"));
        }
        let handles = |all: &[usize]| all.iter().map(|&at| self.cast.handle(at).clone()).collect();
        self.timers.schedule(Pending {
            witnesses: witnesses.map(handles),
            origin: self.origin(),
            due,
            actor: actor.clone(),
            effect: effect.clone().after(0),
        });
        Ok(())
    }

    #[inline]
    pub(crate) fn reset_timeouts(&mut self, event: &Event) {
        for (at, timeout) in self.fixed.world.timeouts().iter().enumerate() {
            if let Some(&Errands { actor, .. }) = self.errands.as_ref() {
                self.put_off(actor, Errand::ResetTimeouts(event.clone()));
                return;
            }
            if let Some((holder, _)) = &self.timers.watches[at]
                && timeout.is_reset_by(event, holder)
            {
                self.timers.set_watch(at, Some((holder.clone(), self.progress.now)));
            }
        }
    }

    /// Moves every clock, and stops on the way wherever a timer falls due.
    pub(crate) fn advance(&mut self, span: Time) -> Result<(), Error> {
        let (end, mut stops) = (later(self.progress.now, span)?, 0);
        loop {
            self.watch_beliefs();
            let delayed = self.timers.next_due();
            let timeouts = (0..self.timers.watches.len()).filter_map(|at| self.due(at));
            let timeouts = timeouts.filter(|_| stops < MOST_STOPS);
            let ends = self.situation().next_end();
            let stop = timeouts.chain(delayed).chain(ends).fold(end, Time::min);
            let step = stop.since(self.progress.now);
            for at in 0..self.cast.len() {
                self.age(at, step)?;
            }
            // Past the limit, a stop for a delayed effect must not set off a timeout that causes more.
            self.advance_world(step, stops < MOST_STOPS || stop == end)?;
            stops += 1;
            if self.progress.now == end {
                return Ok(());
            }
        }
    }

    /// Moves the world's own clock, and ends and fires what is then due.
    pub(crate) fn advance_world(&mut self, span: Time, with_timeouts: bool) -> Result<(), Error> {
        self.move_clock(span)?;
        self.end_due_actions()?;
        self.fire_timers(with_timeouts)
    }

    #[inline]
    pub(crate) fn move_clock(&mut self, span: Time) -> Result<(), Error> {
        self.watch_beliefs();
        self.progress.now = later(self.progress.now, span)?;
        Ok(())
    }

    #[inline]
    pub(crate) fn fire_timers(&mut self, with_timeouts: bool) -> Result<(), Error> {
        let now = self.progress.now;
        while let Some(due) = self.timers.take_due(now) {
            let witnesses = due.witnesses.map(|handles| self.cast.positions_of(&handles));
            let subject = EffectSubject::AsTheSemanticsSay;
            self.set_origin(due.origin);
            self.cause(&due.actor, &due.effect, subject, witnesses.as_deref())?;
        }
        for at in 0..self.timers.watches.len() {
            self.watch_belief(at);
            if with_timeouts && self.due(at).is_some_and(|due| due <= now) {
                self.fire(at)?;
            }
        }
        Ok(())
    }

    fn due(&self, timeout: usize) -> Option<Time> {
        let (_, since) = self.timers.watches[timeout].as_ref()?;
        since.checked_add(self.fixed.world.timeouts()[timeout].after())
    }

    #[inline]
    fn watch_beliefs(&mut self) {
        (0..self.timers.watches.len()).for_each(|at| self.watch_belief(at));
    }

    /// Starts the wait again if the belief has changed. The world has no beliefs of its own, so
    /// it takes those of the first character in the scene who has this one.
    fn watch_belief(&mut self, at: usize) {
        let belief = self.fixed.world.timeouts()[at].belief();
        let value = self
            .cast
            .present()
            .find_map(|at| self.cast.characters[at].state().beliefs.own_value(belief));
        if self.timers.watches[at].as_ref().map(|(holder, _)| holder) != value.as_ref() {
            self.timers.set_watch(at, value.map(|value| (value, self.progress.now)));
        }
    }

    fn fire(&mut self, at: usize) -> Result<(), Error> {
        let Some((holder, _)) = &self.timers.watches[at].clone() else { return Ok(()) };
        self.timers.set_watch(at, Some((holder.clone(), self.progress.now)));
        let names = self.cast.present().map(|at| self.cast.characters[at].name());
        let others: Vec<&Name> = names.filter(|name| *name != holder).collect();
        let other = others.get(self.progress.rng.below(others.len() as u64) as usize).copied();
        let effects = self.fixed.world.timeouts()[at].fire(holder, other)?;
        if self.is_recording() {
            let label = format!("timeout {}", self.fixed.world.timeouts()[at].belief());
            let trial = self.trial(&symbol!("World"), Place::new("timeouts").at(at), label);
            self.note_origin(
                trial.with(Verdict::Applied, format!("runs out, with the value {holder}")),
            );
        }
        let subject = EffectSubject::AsTheSemanticsSay;
        effects.iter().try_for_each(|effect| self.cause(&symbol!("World"), effect, subject, None))
    }
}
