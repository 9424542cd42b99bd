//! The patient: an emotional memory and an emotional state, and what a session does to them.

use fatima::emotional_appraisal::EmotionalState;
use fatima::memory::{
    Action, Affect, Aspect, EmotionalMemory, Feelings, Profile, Situation, States, Trace,
};
use fatima::{EmotionType, Name, Time};

use crate::Outcome;
use crate::study::{Incident, Study, Treatment};

/// The ticks between sessions, in which the mood settles.
const REST: u64 = 100;

pub(crate) struct Patient {
    pub(crate) memory: EmotionalMemory,
    pub(crate) emotions: EmotionalState,
    feared: Name,
}

/// What was felt in one trial.
pub(crate) struct Trial {
    pub(crate) exposure: Feelings,
    pub(crate) reinforcement: Feelings,
}

/// One session of a treatment.
pub(crate) struct Session {
    pub(crate) stage: usize,
    pub(crate) reinforcement: String,
    /// The means over its trials.
    pub(crate) fear: f64,
    pub(crate) relief: f64,
    /// The attitude to what is feared, after consolidation.
    pub(crate) attitude: f64,
}

impl Incident {
    fn read(&self) -> Outcome<(Action, States)> {
        let [actor, what, patient] = self.action.each_ref().map(String::as_str);
        let action =
            Action::new(actor, what, patient)?.tagged(self.tags.iter().map(String::as_str))?;
        Ok((action, States::new(self.states.iter().map(|(name, by)| (name.as_str(), *by)))?))
    }
}

impl Patient {
    pub(crate) fn new(study: &Study, has_false_belief: bool, seed: u64) -> Outcome<Patient> {
        let (mut profile, mut emotions) = (Profile::default(), EmotionalState::default());
        for (setting, &value) in &study.settings {
            profile.set(setting.parse()?, value)?;
        }
        for (which, &value) in &study.personality {
            profile.set_personality(which.parse()?, value)?;
        }
        for (aspect, values) in
            [(Aspect::Valence, &study.valences), (Aspect::Praise, &study.praise)]
        {
            for (of, &value) in values {
                profile.set_value(aspect, of.as_str(), value)?;
            }
        }
        for (thing, &liking) in &study.attitudes {
            emotions.attitudes_mut().set(thing.parse()?, liking)?;
        }
        let mut memory = EmotionalMemory::new(study.patient.as_str(), profile)?;
        memory.set_seed(seed);

        let belief = &study.false_belief;
        let (harm, harmed) = study.reinforcement(&belief.outcome)?.read()?;
        let pain = Situation::new(
            harmed,
            [(EmotionType::Distress, belief.distress)].into_iter().collect(),
        );
        for exposure in study.exposures.iter().filter(|_| has_false_belief) {
            let (action, exposed) = exposure.read()?;
            let trace = Trace::new(States::default()).then(action, exposed);
            memory.implant(&trace.then(harm.clone(), pain.clone()), belief.times);
        }
        Ok(Patient { memory, emotions, feared: study.feared.parse()? })
    }

    pub(crate) fn attitude(&self) -> f64 {
        self.emotions.attitudes().get(&self.feared)
    }

    fn wait(&mut self, ticks: u64) {
        self.memory.advance_to(Time::ticks(self.memory.now().tick() + ticks), &mut self.emotions);
    }

    pub(crate) fn trial(
        &mut self,
        exposure: &Incident,
        reinforcement: &Incident,
    ) -> Outcome<Trial> {
        let (action, states) = exposure.read()?;
        self.memory.experience(action, states, &mut self.emotions);
        let exposure = self.memory.present().feelings;
        self.wait(1);

        // A reinforcement ends the trial, so there is nothing further to anticipate.
        let (action, states) = reinforcement.read()?;
        let feelings = self.memory.appraise(Some(&action), &states, &mut self.emotions);
        self.memory.witness(action, Situation::new(states, feelings), &mut self.emotions);
        self.wait(1);
        Ok(Trial { exposure, reinforcement: self.memory.present().feelings })
    }

    pub(crate) fn end_session(&mut self) {
        self.memory.consolidate(&mut self.emotions);
        self.wait(REST);
    }

    pub(crate) fn undergo(
        &mut self,
        study: &Study,
        treatment: &Treatment,
    ) -> Outcome<Vec<Session>> {
        let mut sessions = Vec::new();
        for stage in study.stages() {
            let label = treatment.reinforcements.get(stage).or(treatment.reinforcements.last());
            let reinforcement = study.reinforcement(label.map_or("", String::as_str))?;
            let (mut fear, mut relief) = (0.0, 0.0);
            for _ in 0..study.trials {
                let trial = self.trial(&study.exposures[stage], reinforcement)?;
                fear += trial.exposure.get(Affect::Fear) / f64::from(study.trials);
                relief += trial.reinforcement.get(Affect::Relief) / f64::from(study.trials);
            }
            self.end_session();
            let (reinforcement, attitude) = (reinforcement.label.clone(), self.attitude());
            sessions.push(Session { stage, reinforcement, fear, relief, attitude });
        }
        Ok(sessions)
    }
}
