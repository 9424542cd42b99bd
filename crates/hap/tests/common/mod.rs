//! An agent that keeps its beliefs, its generator and its clock between cycles.
#![allow(dead_code, unreachable_pub)]

use std::any::Any;

use fatima_hap::{Behaviours, CycleError, Happening, Library, Outcome, Plan, Step, Tree};
use fatima_knowledge_base::{KnowledgeBase, Registry, Rng, Solver};
use fatima_wfn::Time;

pub type Checked<T = ()> = Result<T, Box<dyn std::error::Error>>;

#[derive(Clone)]
pub struct Agent {
    pub beliefs: KnowledgeBase,
    pub tree: Tree,
    pub rng: Rng,
    pub now: u64,
}

impl Agent {
    pub fn new(behaviours: Behaviours) -> Agent {
        let mut registry = Registry::default();
        fatima_hap::register(&mut registry).unwrap();
        let beliefs = KnowledgeBase::with_registry("Sam", registry.clone()).unwrap();
        let tree = Tree::new(&Library::new(&registry, behaviours).unwrap(), beliefs.owner());
        Agent { beliefs, tree: tree.unwrap(), rng: Rng::default(), now: 0 }
    }

    pub fn after(goal: &str, behaviours: Behaviours) -> Agent {
        let mut agent = Agent::new(behaviours);
        agent.tree.adopt(goal, None).unwrap();
        agent
    }

    pub fn tell(&mut self, belief: &str, value: &str) -> &mut Agent {
        self.beliefs.tell(belief, value).unwrap();
        self
    }

    pub fn try_cycle(&mut self) -> Result<Vec<Happening>, CycleError> {
        let before = self.tree.clone();
        let mind = [&before as &dyn Any];
        let mut solver = Solver::with_mind(&self.beliefs, &mind, self.rng.clone());
        let happenings = self.tree.cycle(&mut solver, Time::ticks(self.now));
        let effects = solver.finish();
        for belief in effects.beliefs {
            self.beliefs.store(belief).unwrap();
        }
        (self.rng, self.now) = (effects.rng, self.now + 1);
        happenings
    }

    /// What happened, in words, but for the choices of plans.
    pub fn cycle(&mut self) -> Vec<String> {
        let happenings = self.try_cycle().unwrap().into_iter();
        happenings
            .filter(|h| !matches!(h, Happening::Chose { .. }))
            .map(|h| h.to_string())
            .collect()
    }

    pub fn doing(&self) -> Vec<String> {
        self.tree.actions().map(|action| action.to_string()).collect()
    }

    pub fn end(&mut self, action: &str, outcome: Outcome) -> &mut Agent {
        let found = self.tree.actions().find(|one| one.to_string() == action);
        assert!(self.tree.report(found.expect(action).id, outcome));
        self
    }
}

/// A plan whose steps are these actions.
pub fn acting(name: &str, goal: &str, actions: &[&str]) -> Plan {
    let steps = actions.iter().map(|action| Step::act(*action).unwrap());
    steps.fold(Plan::new(name, goal).unwrap(), Plan::step)
}

pub fn plans(plans: impl IntoIterator<Item = Plan>) -> Behaviours {
    plans.into_iter().fold(Behaviours::default(), Behaviours::plan)
}
