//! Short-term memory: a ring of the latest actions and what each led to.

use std::collections::VecDeque;

use fatima_wfn::Time;

use crate::fading::{Fading, endurance};
use crate::{Action, Profile, Setting, Situation, States, Trace};

/// An entry that has faded below this is invalid.
const FAINTEST: f64 = 0.1;

/// Situations and actions alternate by construction: `origin`, then each entry's pair.
#[derive(Clone, Debug)]
pub(crate) struct ShortTerm {
    pub(crate) origin: Situation,
    pub(crate) entries: VecDeque<Entry>,
}

#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub(crate) action: Action,
    pub(crate) outcome: Situation,
    pub(crate) time: Time,
    /// How many times it counts in the graph. Repetition raises it.
    pub(crate) weight: u64,
    /// Whether its outcome may still change, because no time has passed and nothing has followed.
    pub(crate) is_open: bool,
    pub(crate) is_consolidated: bool,
}

impl Entry {
    fn strength(&self, profile: &Profile, now: Time) -> f64 {
        let lasts = self.weight as f64 * endurance(self.outcome.feelings.saliency(), profile);
        let half_life = lasts * profile.get(Setting::ShortTermHalfLife);
        libm::exp2(-now.since(self.time).as_f64() / half_life)
    }

    /// What repetition does.
    pub(crate) fn strengthen(&mut self, profile: &Profile) {
        self.weight = self.weight.saturating_add(1);
        self.action.certainty += (1.0 - self.action.certainty) / 2.0;
        self.outcome.feelings.polarise(profile.get(Setting::Polarisation));
    }
}

impl Default for ShortTerm {
    fn default() -> ShortTerm {
        ShortTerm { origin: States::default().into(), entries: VecDeque::new() }
    }
}

impl ShortTerm {
    pub(crate) fn push(&mut self, action: Action, outcome: Situation, time: Time, most: usize) {
        let (weight, is_open, is_consolidated) = (1, true, false);
        self.entries.push_back(Entry { action, outcome, time, weight, is_open, is_consolidated });
        self.trim(most);
    }

    pub(crate) fn trim(&mut self, most: usize) {
        let excess = self.entries.len().saturating_sub(most);
        if let Some(dropped) = self.entries.drain(..excess).next_back() {
            self.origin = dropped.outcome;
        }
    }

    /// The situation before the entry at a position; at the end, the present one.
    pub(crate) fn before(&self, position: usize) -> &Situation {
        position.checked_sub(1).map_or(&self.origin, |earlier| &self.entries[earlier].outcome)
    }

    pub(crate) fn present(&self) -> &Situation {
        self.before(self.entries.len())
    }

    pub(crate) fn present_mut(&mut self) -> &mut Situation {
        self.entries.back_mut().map_or(&mut self.origin, |entry| &mut entry.outcome)
    }

    /// Each unbroken run of wanted entries that are still valid, as it is now remembered, with the
    /// position at which it starts.
    pub(crate) fn runs(
        &self,
        profile: &Profile,
        now: Time,
        is_wanted: impl Fn(usize, &Entry) -> bool,
    ) -> Vec<(usize, Trace)> {
        let mut runs: Vec<(usize, Trace)> = Vec::new();
        for (at, entry) in self.entries.iter().enumerate().filter(|(at, it)| is_wanted(*at, it)) {
            let strength = entry.strength(profile, now);
            if strength < FAINTEST {
                continue;
            }
            let (mut action, mut outcome) = (entry.action.clone(), entry.outcome.clone());
            action.certainty *= strength;
            outcome.confidence *= strength;
            match runs.last_mut().filter(|(start, run)| start + run.steps.len() == at) {
                Some((_, run)) => run.steps.push((action, outcome)),
                None => runs.push((at, Trace::new(self.before(at).clone()).then(action, outcome))),
            }
        }
        runs
    }

    pub(crate) fn upkeep(&mut self, fading: &mut Fading) {
        let is_gone = |entry: &&Entry| entry.strength(fading.profile, fading.now) < FAINTEST;
        self.trim(self.entries.len() - self.entries.iter().take_while(is_gone).count());
        for entry in &mut self.entries {
            fading.mutate(&mut entry.outcome);
        }
    }
}
