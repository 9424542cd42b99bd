//! The patient: a character from a scenario file, and what a session does to him.

use fatima::emotional_appraisal::Emotion;
use fatima::memory::EmotionalMemory;
use fatima::rpc::News;
use fatima::{Character, EmotionType, Event, Loader, Name, Time};
use serde_json::Value;

use crate::Outcome;
use crate::study::{Incident, Study, Treatment};

#[derive(Clone)]
pub(crate) struct Patient {
    character: Character,
    feared: Name,
}

/// What was felt in one trial.
pub(crate) struct Trial {
    pub(crate) exposure: Vec<Emotion>,
    pub(crate) reinforcement: Vec<Emotion>,
}

/// One session of a treatment.
pub(crate) struct Session {
    pub(crate) stage: usize,
    pub(crate) reinforcement: String,
    /// The mean fear at its exposures.
    pub(crate) fear: f64,
    /// The mean relief after them.
    pub(crate) relief: f64,
    /// The attitude to what is feared, at its end.
    pub(crate) attitude: f64,
    /// How far it raised that attitude.
    pub(crate) gain: f64,
}

/// The sum of the emotions of one type.
fn total(emotions: &[Emotion], kind: EmotionType) -> f64 {
    let alike = emotions.iter().filter(|emotion| emotion.kind() == kind);
    alike.fold(0.0, |sum, emotion| sum + emotion.peak())
}

impl Patient {
    /// The study's patient, as a scenario has him. His false belief is the `past` of his memory.
    pub(crate) fn new(
        study: &Study,
        scenario: &Value,
        has_false_belief: bool,
        seed: u64,
    ) -> Outcome<Patient> {
        let mut scenario = scenario.clone();
        if !has_false_belief {
            let cast = scenario.get_mut("characters").and_then(Value::as_array_mut);
            for character in cast.into_iter().flatten() {
                if let Some(past) = character.pointer_mut("/emotional_memory/past") {
                    *past = Value::Array(Vec::new());
                }
            }
        }
        let loaded = Loader::new().seed(seed).read([("scenario.json", format!("{scenario:#}"))])?;
        let character = loaded.scenario.character(study.patient.as_str())?.clone();
        Ok(Patient { character, feared: study.feared.parse()? })
    }

    pub(crate) fn memory(&self) -> Outcome<&EmotionalMemory> {
        Ok(self.character.emotional_memory().ok_or("the patient needs `emotional_memory`")?)
    }

    /// Each attitude that he has, other than to what he fears.
    pub(crate) fn other_attitudes(&self) -> impl Iterator<Item = (&Name, f64)> {
        let all = self.character.state().emotions.attitudes().iter();
        all.filter(|(thing, _)| **thing != self.feared)
    }

    pub(crate) fn attitude_to(&self, thing: &Name) -> f64 {
        self.character.state().emotions.attitudes().get(thing)
    }

    /// His attitude to what he fears.
    pub(crate) fn attitude(&self) -> f64 {
        self.attitude_to(&self.feared)
    }

    /// Has him perceive an incident's event, if it has one, and then lets time pass. Gives what he
    /// feels in that time.
    fn go_through(&mut self, incident: &Incident, ticks: u64) -> Outcome<Vec<Emotion>> {
        let event: Option<Event> = incident.event.as_deref().map(str::parse).transpose()?;
        let (_, news) = self.character.report(|patient| {
            if let Some(event) = &event {
                patient.perceive(event)?;
            }
            patient.advance(Time::ticks(ticks))
        })?;
        let felt = news.into_iter().filter_map(|news| match news {
            News::Felt(emotion) => Some(emotion),
            _ => None,
        });
        Ok(felt.collect())
    }

    pub(crate) fn trial(
        &mut self,
        study: &Study,
        exposure: &Incident,
        reinforcement: &Incident,
    ) -> Outcome<Trial> {
        Ok(Trial {
            exposure: self.go_through(exposure, study.ticks_after.exposure)?,
            reinforcement: self.go_through(reinforcement, study.ticks_after.trial)?,
        })
    }

    pub(crate) fn end_session(&mut self, study: &Study) -> Outcome<()> {
        self.character.consolidate()?;
        Ok(self.character.tick(study.ticks_after.session)?)
    }

    pub(crate) fn undergo(
        &mut self,
        study: &Study,
        treatment: &Treatment,
    ) -> Outcome<Vec<Session>> {
        let trials = f64::from(study.trials);
        let mut sessions = Vec::new();
        for stage in study.stages() {
            let label = treatment.reinforcements.get(stage).or(treatment.reinforcements.last());
            let reinforcement = study.reinforcement(label.map_or("", String::as_str))?;
            let before = self.attitude();
            let mut fear = 0.0;
            let mut relief = 0.0;
            for _ in 0..study.trials {
                let trial = self.trial(study, &study.exposures[stage], reinforcement)?;
                fear += total(&trial.exposure, EmotionType::Fear) / trials;
                relief += total(&trial.reinforcement, EmotionType::Relief) / trials;
            }
            self.end_session(study)?;
            sessions.push(Session {
                stage,
                reinforcement: reinforcement.label.clone(),
                fear,
                relief,
                attitude: self.attitude(),
                gain: self.attitude() - before,
            });
        }
        Ok(sessions)
    }
}
