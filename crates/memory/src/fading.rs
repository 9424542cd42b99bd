//! What time does to any memory: it fades, and now and then it is distorted.

use fatima_knowledge_base::Rng;
use fatima_wfn::Time;

use crate::{Profile, Setting, Situation};

/// The most by which a mutation moves an intensity, and the share by which it moves feelings.
const DISTORTION: f64 = 0.2;

/// How many times longer than a neutral one a memory of this saliency lasts.
pub(crate) fn endurance(saliency: f64, profile: &Profile) -> f64 {
    1.0 + profile.get(Setting::SaliencyBonus) * saliency
}

/// One round of upkeep.
pub(crate) struct Fading<'p> {
    pub(crate) profile: &'p Profile,
    pub(crate) now: Time,
    ticks: f64,
    rng: Rng,
}

impl<'p> Fading<'p> {
    /// The generator depends only on the seed and the time, so there is none to save.
    pub(crate) fn new(profile: &'p Profile, seed: u64, now: Time, ticks: u64) -> Fading<'p> {
        let rng = Rng::resume(seed.rotate_left(32) ^ now.tick(), 0);
        Fading { profile, now, ticks: ticks as f64, rng }
    }

    fn uniform(&mut self) -> f64 {
        const STEPS: u64 = 1 << 53;
        self.rng.below(STEPS) as f64 / STEPS as f64
    }

    /// The share of a long-term memory that is left.
    pub(crate) fn kept(&self, saliency: f64) -> f64 {
        let half_life = self.profile.get(Setting::LongTermHalfLife);
        libm::exp2(-self.ticks / (half_life * endurance(saliency, self.profile)))
    }

    /// Fades and perhaps distorts a long-term situation, and says whether its states changed.
    pub(crate) fn wear(&mut self, situation: &mut Situation) -> bool {
        let kept = self.kept(situation.feelings.saliency());
        situation.confidence *= kept;
        situation.feelings.scale(kept);
        self.mutate(situation)
    }

    /// Perhaps distorts a situation, and says whether it did.
    pub(crate) fn mutate(&mut self, situation: &mut Situation) -> bool {
        let rate = self.profile.get(Setting::MutationRate);
        let spared = 1.0 - rate / endurance(situation.feelings.saliency(), self.profile);
        if self.uniform() < libm::pow(spared, self.ticks / self.profile.get(Setting::UpkeepPeriod))
        {
            return false;
        }
        let position = self.rng.below(situation.states.iter().len() as u64) as usize;
        let [of_state, of_feelings] = [(); 2].map(|()| (2.0 * self.uniform() - 1.0) * DISTORTION);
        situation.states = situation.states.distorted(position, of_state);
        situation.feelings.scale(1.0 + of_feelings);
        true
    }
}
