//! The search on games whose best move is known.

use fatima_knowledge_base::{
    KnowledgeBase, Limits, Registry, Rng, Signature, SolveError, SolveErrorKind, Solver,
};
use fatima_mcts::{Model, Search, Trial};

/// One bet: `false` pays 3 for sure, and `true` pays `prize` one time in four.
#[derive(Clone)]
struct Bet {
    prize: f64,
    won: Option<f64>,
}

impl Model for Bet {
    type Action = bool;

    fn actions(&mut self, _: &mut Trial) -> Result<Vec<bool>, SolveError> {
        Ok(if self.won.is_none() { vec![false, true] } else { Vec::new() })
    }

    fn act(&mut self, &gamble: &bool, trial: &mut Trial) -> Result<(), SolveError> {
        let luck = if trial.random_below(4) == 0 { self.prize } else { 0.0 };
        self.won = Some(if gamble { luck } else { 3.0 });
        Ok(())
    }

    fn value(&self) -> f64 {
        self.won.unwrap_or(0.0)
    }
}

/// Each 0 pays 1, but only 2, 1, 2, 1 opens the safe, so random play misleads.
#[derive(Clone)]
struct Safe(Vec<u8>);

impl Model for Safe {
    type Action = u8;

    fn actions(&mut self, _: &mut Trial) -> Result<Vec<u8>, SolveError> {
        Ok(vec![0, 1, 2])
    }

    fn act(&mut self, digit: &u8, _: &mut Trial) -> Result<(), SolveError> {
        self.0.push(*digit);
        Ok(())
    }

    fn value(&self) -> f64 {
        let zeros = self.0.iter().filter(|&&digit| digit == 0).count();
        if self.0 == [2, 1, 2, 1] { 12.0 } else { zeros as f64 }
    }
}

fn best<M: Model>(model: &M, iterations: u32, depth: u32, seed: u64) -> Option<M::Action> {
    Search::new(iterations, depth).unwrap().run(model, &mut Rng::resume(seed, 0)).unwrap()
}

#[test]
fn it_weighs_chance_by_its_expected_value() {
    for seed in 0..10 {
        assert_eq!(best(&Bet { prize: 6.0, won: None }, 1000, 3, seed), Some(false));
        assert_eq!(best(&Bet { prize: 24.0, won: None }, 1000, 3, seed), Some(true));
    }
}

#[test]
fn it_finds_a_plan_that_lies_within_its_depth() {
    for seed in 0..10 {
        assert_eq!(best(&Safe(vec![2]), 2000, 3, seed), Some(1));
        assert_eq!(best(&Safe(vec![2]), 2000, 2, seed), Some(0));
    }
}

#[test]
fn the_seed_decides_what_the_budget_cannot() {
    let picks = || (0..20).map(|seed| best(&Safe(Vec::new()), 1, 4, seed)).collect::<Vec<_>>();
    assert_eq!(picks(), picks());
    assert!(picks().iter().any(|pick| *pick != picks()[0]));
}

#[test]
fn a_finished_game_has_no_best_action() {
    assert_eq!(best(&Bet { prize: 1.0, won: Some(1.0) }, 10, 3, 0), None);
}

#[test]
fn bad_settings_and_values_are_refused_by_name() {
    for bad in [0.0, -1.0, 2.5, 1e7, f64::NAN, f64::INFINITY] {
        assert!(Search::new(bad, 1).unwrap_err().to_string().contains("iterations"));
        assert!(Search::new(1, bad).unwrap_err().to_string().contains("depth"));
    }
    let broken = Bet { prize: f64::NAN, won: None };
    let error = Search::new(100, 1).unwrap().run(&broken, &mut Rng::default()).unwrap_err();
    assert!(error.to_string().contains("the value NaN"));
}

#[test]
fn a_meta_belief_draws_once_and_counts_its_work() {
    let bet =
        Search::new(1000, 1).unwrap().meta_belief(Signature::new("Bet").value("prize"), |call| {
            Ok(call.number(0).map(|prize| Bet { prize, won: None }))
        });
    let mut registry = Registry::default();
    registry.add(bet).unwrap();
    let sam = KnowledgeBase::with_registry("Sam", registry).unwrap();
    let mut solver = Solver::new(&sam);
    assert_eq!(solver.ask("Bet(Nothing)"), Ok(None));
    assert_eq!(solver.ask("Bet(24)"), Ok(Some(true.into())));
    assert_eq!(solver.finish().rng.position(), (0, 1));

    let (mut solver, mut limits) = (Solver::new(&sam), Limits::default());
    limits.steps = 500;
    solver.set_limits(limits);
    assert_eq!(*solver.ask("Bet(24)").unwrap_err().kind(), SolveErrorKind::TooMuchWork(500));
}
