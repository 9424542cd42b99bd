//! A long random life, which uses everything that a memory can do.

use fatima_emotional_appraisal::{EmotionType, EmotionalState, Mood};
use fatima_knowledge_base::Rng;
use fatima_memory::{Action, EmotionalMemory, Feelings, Outlook, Profile, Query, Setting, States};
use fatima_wfn::{Event, EventKind, Time};

use crate::digest::Digest;

const STEPS: usize = 3000;
const PEOPLE: &[&str] = &["Ann", "Ann", "Bo", "BO", "-", "Cy", "Straße", "Di"];
const DEEDS: &[&str] =
    &["Walk", "Eat(Stew)", "Shove", "eat(stew)", "Sleep", "Eat(Pie)", "Speak(A, 1.5)", "Sip"];
const KINDS: &[EmotionType] = {
    use EmotionType::*;
    &[Joy, Distress, Anger, Admiration, Fear, Remorse]
};

/// How varied a life is, and the settings of its memory.
pub(crate) struct World {
    pub(crate) people: usize,
    pub(crate) senses: u64,
    pub(crate) settings: &'static [(Setting, f64)],
}

/// A graph that stays small, one that grows large, and one that keeps overflowing and fading.
pub(crate) const WORLDS: [World; 3] = [
    World { people: 2, senses: 0, settings: &[] },
    World { people: 8, senses: 2, settings: &[(Setting::RecallSimilarity, 0.4)] },
    World {
        people: 4,
        senses: 3,
        settings: &[
            (Setting::GraphCapacity, 36.0),
            (Setting::EpisodeCapacity, 6.0),
            (Setting::ShortTermCapacity, 5.0),
            (Setting::MutationRate, 0.3),
            (Setting::LongTermHalfLife, 150.0),
            (Setting::BlankActivation, -1.5),
            (Setting::ForgetActivation, -2.2),
            (Setting::Horizon, 3.0),
            (Setting::DriftLimit, 0.4),
        ],
    },
];

struct Life<'w> {
    world: &'w World,
    rng: Rng,
    memory: EmotionalMemory,
    emotions: EmotionalState,
    digest: Digest,
}

impl World {
    /// The digest of a life. Every so often, `interrupt` may replace the memory.
    pub(crate) fn live(&self, mut interrupt: impl FnMut(&mut EmotionalMemory)) -> u64 {
        let mut profile = Profile::default();
        for &(setting, value) in self.settings {
            profile.set(setting, value).unwrap();
        }
        profile.consolidate_on("Event(Action-End, SELF, Sleep, *)").unwrap();
        profile.classify("Eat(*)", ["Food"], ["Greedy"]).unwrap();
        profile.classify("Sip", ["Food"], [""; 0]).unwrap();
        profile.set_appraises(self.senses == 3);
        let mut life = Life {
            world: self,
            rng: Rng::resume(self.senses, 0),
            memory: EmotionalMemory::new("Ann", profile).unwrap(),
            emotions: EmotionalState::default(),
            digest: Digest::default(),
        };
        for step in 0..STEPS {
            life.memory.set_seed(7);
            let earlier = (step % 3 == 0).then(|| life.memory.clone());
            life.step();
            life.digest.present(&life.memory, &life.emotions);
            if step % 50 == 0 {
                life.digest.stores(&life.memory, &life.emotions);
                earlier.inspect(|earlier| life.digest.stores(earlier, &life.emotions));
                interrupt(&mut life.memory);
            }
        }
        life.digest.0
    }
}

impl Life<'_> {
    fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.rng.below(options.len() as u64) as usize]
    }

    fn event(&mut self, kind: EventKind) -> Event {
        let people = &PEOPLE[..self.world.people];
        let is_change = kind == EventKind::PropertyChange;
        let what = if is_change { "Has(Pie)" } else { self.pick(DEEDS) };
        Event::new(kind, self.pick(&people[..people.len().min(4)]), what, self.pick(people))
            .unwrap()
    }

    fn states(&mut self) -> States {
        let senses = (0..self.world.senses).map(|sense| format!("Near(Thing{sense})"));
        States::new(senses.map(|sense| (sense, self.pick(&[0.0, 0.0, 0.5, 1.0, 1.0])))).unwrap()
    }

    fn feelings(&mut self) -> Feelings {
        let count = self.pick(&[0, 0, 0, 1, 1, 3]);
        (0..count).map(|_| (self.pick(KINDS), self.rng.below(80) as f64 / 10.0)).collect()
    }

    fn step(&mut self) {
        match self.rng.below(100) {
            0..45 => self.perceive(EventKind::ActionEnd),
            45..50 => self.perceive(EventKind::ActionStart),
            50..57 => self.perceive(EventKind::PropertyChange),
            57..60 => {
                let action = self.action().with_certainty(0.7).unwrap();
                let states = self.states();
                self.memory.experience(action, states, &mut self.emotions);
            }
            60..85 => {
                let is_long = self.rng.below(150) == 0;
                let span = if is_long { 900.0 } else { self.pick(&[0.25, 1.0, 5.0, 30.0]) };
                let later = self.memory.now().checked_add(Time::from_f64(span).unwrap());
                self.memory.advance_to(later.unwrap(), &mut self.emotions);
            }
            85..87 => self.memory.consolidate(&mut self.emotions),
            87..93 => self.relive(),
            93 if self.rng.below(6) == 0 => self.memory.combine(0.6),
            _ => self.recall(),
        }
    }

    fn action(&mut self) -> Action {
        Action::from(&self.event(EventKind::ActionEnd))
    }

    fn perceive(&mut self, kind: EventKind) {
        let event = self.event(kind);
        let states = self.states();
        let felt = self.feelings();
        self.memory.perceive(&event, &states, felt, &mut self.emotions).unwrap();
    }

    fn relive(&mut self) {
        let ids: Vec<u64> = self.memory.episodes().map(|episode| episode.id()).collect();
        if ids.is_empty() {
            return;
        }
        let id = self.pick(&ids);
        let outlook = self.pick(&[Outlook::Faithful, Outlook::Rosy]);
        let trace = self.memory.reconstruct(id, outlook).unwrap();
        self.digest.trace(&trace);
        match self.rng.below(3) {
            0 => self.memory.reappraise(id, self.emotions.attitudes()).unwrap(),
            1 => self.memory.implant(&trace, 2),
            _ => {}
        }
    }

    fn recall(&mut self) {
        let mood = Mood::new(self.pick(&[-6.0, 0.0, 3.0])).unwrap();
        let action = self.action();
        let present = self.memory.present().states.clone();
        let query = Query::default().in_mood(mood).at_least(0.3);
        for query in [query.clone().states(present.clone()), query.action(action.clone())] {
            for found in self.memory.recall(&query) {
                self.digest.text(found.store);
                self.digest.number(found.score);
                self.digest.trace(&found.trace);
            }
        }
        self.digest.prospect(&self.memory.expect(&present, &action, mood));
        if let Some((best, prospect)) = self.memory.best_action(&present, mood) {
            self.digest.action(&best);
            self.digest.prospect(&prospect);
        }
    }
}
