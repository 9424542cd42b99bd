//! An agent whose mood leaves its emotions alone, so that intensities are Em's own figures.
#![allow(dead_code, unreachable_pub)]

use std::any::Any;

use fatima_em::{Em, EmState, GoalEvent, GoalNews, Occasion, Sensibility};
use fatima_emotional_appraisal::{EmotionalState, Setting, Short, Temperament};
use fatima_knowledge_base::{KnowledgeBase, Registry, Rng, Solver};
use fatima_wfn::Time;

pub type Checked<T = ()> = Result<T, Box<dyn std::error::Error>>;

#[derive(Clone)]
pub struct Agent {
    pub beliefs: KnowledgeBase,
    pub em: Em,
    pub own: EmState,
    pub feelings: EmotionalState,
    pub now: Time,
}

pub fn registry() -> Registry {
    let mut registry = Registry::default();
    fatima_em::register(&mut registry).unwrap();
    registry
}

/// News of a goal whose success is worth 6 and whose failure 8.
pub fn news(goal: &str, event: GoalEvent, before: f64) -> GoalNews {
    GoalNews::new(goal, event)
        .unwrap()
        .with_importance(6.0, 8.0)
        .unwrap()
        .with_likelihood(before)
        .unwrap()
}

impl Agent {
    pub fn new(source: Sensibility) -> Agent {
        let mut temperament = Temperament::default();
        temperament.set(Setting::MoodOnEmotion, 0.0).unwrap();
        let beliefs = KnowledgeBase::with_registry("Sam", registry()).unwrap();
        let (em, feelings) =
            (Em::new(beliefs.registry(), source).unwrap(), EmotionalState::new(temperament));
        Agent { beliefs, em, own: EmState::default(), feelings, now: Time::ZERO }
    }

    pub fn think<T>(&self, work: impl FnOnce(&mut Solver) -> T) -> T {
        let mind = [&self.em as &dyn Any, &self.own, &self.feelings, &self.now];
        work(&mut Solver::with_mind(&self.beliefs, &mind, Rng::default()))
    }

    pub fn ask(&self, name: &str) -> String {
        let value = self.think(|solver| solver.ask(name)).unwrap();
        value.map_or("nothing".into(), |v| {
            v.as_number().map_or(v.to_string(), |n| Short(n).to_string())
        })
    }

    /// The new emotions, as `Anger 4 Bo`.
    pub fn meet(&mut self, occasion: Occasion) -> Vec<String> {
        let stirrings = self.think(|solver| self.em.appraise(solver, occasion)).unwrap();
        let felt = self.em.apply(stirrings, &mut self.own, &mut self.feelings, self.now);
        let each = felt.iter().map(|one| {
            let name = one.subtype().cloned().unwrap_or(one.kind().name());
            format!("{name} {} {}", Short(one.peak()), one.target()).replace(" -", "")
        });
        each.collect()
    }

    pub fn hear(&mut self, news: GoalNews) -> Vec<String> {
        self.meet(Occasion::Goal(&news))
    }

    pub fn see(&mut self, subject: &str, action: &str) -> Vec<String> {
        self.meet(Occasion::Event(&fatima_wfn::Event::action(subject, action, "Sam").unwrap()))
    }

    pub fn wait(&mut self, ticks: u64) -> &mut Agent {
        self.now = Time::ticks(self.now.tick() + ticks);
        self
    }
}
