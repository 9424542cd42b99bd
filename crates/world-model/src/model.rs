//! Finding the one rule that applies to an action.

use std::cmp::Reverse;

use fatima_wfn::index::PatternIndex;
use fatima_wfn::{Event, NameError, Substitution, unify};
use smallvec::SmallVec;

use crate::{Effect, EffectRule, Timeout};

/// Effects with no variables left, in the order in which they happen.
pub type Effects = SmallVec<[Effect; 4]>;

/// The rules of a world. It holds no state.
#[derive(Clone, Debug, Default)]
pub struct WorldModel {
    rules: Vec<EffectRule>,
    /// Positions of the rules, best first. The index holds positions in this list.
    ranked: Vec<usize>,
    by_event: PatternIndex,
    timeouts: Vec<Timeout>,
}

impl WorldModel {
    /// Indexes rules and timeouts.
    pub fn new(
        rules: impl IntoIterator<Item = EffectRule>,
        timeouts: impl IntoIterator<Item = Timeout>,
    ) -> WorldModel {
        let rules: Vec<EffectRule> = rules.into_iter().collect();
        let mut ranked: Vec<usize> = (0..rules.len()).collect();
        ranked.sort_by_cached_key(|&at| {
            let parts = rules[at].event().subnames();
            let constants = parts.filter(|part| !part.is_variable() && !part.is_wildcard()).count();
            Reverse((rules[at].priority(), constants))
        });
        let mut by_event = PatternIndex::default();
        (0..).zip(&ranked).for_each(|(rank, &at)| by_event.insert(rules[at].event().args(), rank));
        WorldModel { rules, ranked, by_event, timeouts: timeouts.into_iter().collect() }
    }

    /// The rules, as they were written.
    pub fn rules(&self) -> &[EffectRule] {
        &self.rules
    }

    /// The timeouts.
    pub fn timeouts(&self) -> &[Timeout] {
        &self.timeouts
    }

    /// The position of the matching rule with the highest priority; of equals, the one with most
    /// constants, then the first.
    pub fn rule_for(&self, event: &Event) -> Option<usize> {
        self.best_match(event).map(|found| found.0)
    }

    /// The effects of that rule. An effect with a variable that the event does not bind is left out.
    pub fn effects_of(&self, event: &Event) -> Result<Effects, NameError> {
        let mut effects = Effects::new();
        self.each_effect(event, |effect| {
            effects.push(effect);
            Ok::<(), NameError>(())
        })?;
        Ok(effects)
    }

    /// Gives `apply` each of those effects in turn, with no list in between.
    #[inline]
    pub fn each_effect<E: From<NameError>>(
        &self,
        event: &Event,
        mut apply: impl FnMut(Effect) -> Result<(), E>,
    ) -> Result<(), E> {
        let Some((at, values)) = &self.best_match(event) else { return Ok(()) };
        for effect in self.rules[*at].effects() {
            effect.instance(|name| values.apply(name))?.map_or(Ok(()), &mut apply)?;
        }
        Ok(())
    }

    #[inline]
    fn best_match(&self, event: &Event) -> Option<(usize, Substitution)> {
        self.by_event.candidates(event.fields()).into_iter().find_map(|rank| {
            let at = self.ranked[rank as usize];
            Some((at, unify(self.rules[at].event(), event.name()).ok()?))
        })
    }
}
