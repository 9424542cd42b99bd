//! The compiled, indexed solver against the plain one, on generated beliefs and rules.

mod slow;

use std::collections::BTreeSet;

use fatima_knowledge_base::{
    Belief, Conditions, KnowledgeBase, Name, Purity, Quantifier, Query, QuerySet, Registry,
    Signature, Solution, Solver,
};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use slow::{Slow, name};

const THINGS: &[&str] = &["a", "b", "Sam", "1", "2"];
const VALUES: &[&str] = &["a", "b", "SELF", "Sam", "True", "False", "1", "2", "-"];
const TERMS: &[&str] = &["[x]", "[x]", "[y]", "[y]", "[z]", "a", "b", "SELF", "1", "*"];
const SIDES: &[&str] = &["[x]", "[y]", "[z]", "[x]", "a", "b", "SELF", "True", "2", "*", "#[x]"];
const TABLE: &[&str] =
    &["Table(a, b)", "Table(b, 1)", "Table(b, 1)", "Table(Sam, a)", "Table(1, a)"];

fn stored(terms: &'static [&'static str]) -> impl Strategy<Value = String> {
    (0..4, select(terms), select(terms)).prop_map(|(shape, a, b)| match shape {
        0 => format!("P({a})"),
        1 => format!("Q({a})"),
        2 => format!("R({a}, {b})"),
        _ => format!("R(F({a}), {b})"),
    })
}

fn beliefs() -> impl Strategy<Value = Vec<Belief>> {
    let perspectives = select(&["SELF", "SELF", "SELF", "John", "*"][..]);
    let one = (stored(THINGS), select(VALUES), select(&[1.0, 1.0, 0.5][..]), perspectives);
    let one = one.prop_map(|(belief, value, certainty, perspective)| {
        let belief = Belief::new(belief, value).unwrap().with_certainty(certainty).unwrap();
        belief.in_perspective(perspective.parse().unwrap())
    });
    vec(one, 0..150)
}

fn condition() -> impl Strategy<Value = String> {
    let composed = || {
        (0..12, stored(TERMS), select(TERMS)).prop_map(|(shape, belief, term)| match shape {
            0 => format!("ToM(John, {belief})"),
            1 => format!("Exists({belief})"),
            2 => format!("Ask({belief})"),
            3 => format!("CountSubs({belief})"),
            4 => format!("Math({belief}, Plus, {term})"),
            _ => belief,
        })
    };
    let simple = || select(SIDES).prop_map(String::from);
    let operator = select(&["=", "=", "=", "=", "!=", "<", ">="][..]);
    let sides = prop_oneof![
        6 => (composed(), simple()),
        1 => (simple(), composed()),
        1 => (composed(), composed()),
        1 => (simple(), simple()),
    ];
    prop_oneof![
        6 => (sides, operator).prop_map(|((a, b), operator)| format!("{a} {operator} {b}")),
        1 => Just("Table([x], [y]) = True".to_owned()),
        1 => stored(TERMS).prop_map(|belief| format!("{belief} = [x]")),
        2 => select(SIDES).prop_map(|value| format!("Q([x]) = {value}")),
    ]
}

/// Rules that often begin alike, so that there is work to share.
fn rules() -> impl Strategy<Value = Vec<Conditions>> {
    let rule = (0..3usize, vec(condition(), 0..3), prop::bool::weighted(0.1));
    (vec(condition(), 2), vec(rule, 1..8)).prop_map(|(common, rules)| {
        let build = |(shared, own, universal): (usize, Vec<String>, bool)| {
            let quantifier =
                if universal { Quantifier::Universal } else { Quantifier::Existential };
            Conditions::parse(common[..shared].iter().chain(&own)).unwrap().quantified(quantifier)
        };
        rules.into_iter().map(build).collect()
    })
}

fn knowledge(beliefs: &[Belief]) -> KnowledgeBase {
    let table = Signature::new("Table").pattern("a").pattern("b").with_purity(Purity::Table);
    let mut registry = Registry::default();
    let answer = table.answered_by(|call| {
        let mut lines = TABLE.iter().map(|line| name(line));
        lines.try_for_each(|line| call.answer_for(line.args().iter().enumerate(), true).map(drop))
    });
    registry.add(answer).unwrap();
    let mut sam = KnowledgeBase::with_registry("Sam", registry).unwrap();
    for belief in beliefs {
        sam.store(belief.clone()).unwrap();
    }
    sam
}

fn plain(solution: &Solution) -> BTreeSet<String> {
    solution.iter().map(|(variable, value)| format!("[{variable}]={value}")).collect()
}

fn sorted(solutions: &[Solution]) -> Vec<BTreeSet<String>> {
    let mut rows: Vec<_> = solutions.iter().map(plain).collect();
    rows.sort();
    rows
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(2), failure_persistence: None, ..ProptestConfig::with_cases(300)
    })]

    #[test]
    fn the_fast_solver_agrees_with_the_slow_one(beliefs in beliefs(), rules in rules()) {
        let sam = knowledge(&beliefs);
        let slow = Slow { beliefs: sam.iter().collect(), table: TABLE.iter().map(|t| name(t)).collect() };
        // Enough rules about absent beliefs that the set looks them up by head.
        let absent = (0..beliefs.len() % 2 * 60).map(|at| Conditions::parse([format!("Absent{at}(a) = b")]).unwrap());
        let rules: Vec<_> = rules.into_iter().chain(absent).collect();
        let queries: Vec<_> = rules.iter().map(|r| Query::new(sam.registry(), "r", &[], r)).collect();
        let mut shared = vec![Vec::new(); rules.len()];
        Solver::new(&sam).solve_all(&QuerySet::new(queries.iter().enumerate()), |rule, row| {
            shared[rule].push(row.solution(&queries[rule]));
            Ok(())
        }).unwrap();

        for (rule, shared) in rules.iter().zip(shared) {
            let alone = Solver::new(&sam).query(rule).unwrap();
            prop_assert_eq!(&shared, &alone);
            let expected = slow.solve(rule);
            let bindings = |row: &slow::Row| -> BTreeSet<String> {
                row.bound.iter().map(|(variable, value)| format!("{variable}={value}")).collect()
            };
            let mut rows: Vec<_> = expected.iter().map(bindings).collect();
            rows.sort();
            prop_assert_eq!(sorted(&alone), rows, "{:?}", rule);
            // With a wildcard, equally sure twins may rest on different beliefs.
            if !rule.list().iter().any(|condition| condition.to_string().contains('*')) {
                for row in &expected {
                    let twin = alone.iter().find(|found| plain(found) == bindings(row)).unwrap();
                    prop_assert_eq!(twin.certainty(), slow.certainty(row));
                }
            }
        }
    }

    #[test]
    fn buffered_writes_read_like_stored_ones(
        beliefs in beliefs(), told in vec((stored(THINGS), select(VALUES)), 1..6), rules in rules(),
    ) {
        let (before, mut after) = (knowledge(&beliefs), knowledge(&beliefs));
        let mut solver = Solver::new(&before);
        for (belief, value) in &told {
            solver.ask(format!("Tell({belief}, {value})")).unwrap();
            after.tell(belief, *value).unwrap();
        }
        for rule in &rules {
            let stored = Solver::new(&after).query(rule).unwrap();
            prop_assert_eq!(sorted(&solver.query(rule).unwrap()), sorted(&stored));
        }
    }

    #[test]
    fn undoing_restores_values_and_order(first in beliefs(), then in beliefs()) {
        let mut sam = knowledge(&first);
        let everything = Conditions::parse(["R([x], [y]) = a"]).unwrap();
        let look = |sam: &KnowledgeBase| {
            (sam.iter().collect::<Vec<_>>(), Solver::new(sam).query(&everything).unwrap())
        };
        let before = look(&sam);
        let deletions = first.iter().map(|old| {
            Belief::new(&old.name, Name::NIL).unwrap().in_perspective(old.perspective.clone())
        });
        let undos: Vec<_> = deletions.chain(then).map(|belief| sam.store(belief).unwrap()).collect();
        undos.into_iter().rev().for_each(|undo| sam.undo(undo));
        prop_assert_eq!(look(&sam), before);
    }
}
