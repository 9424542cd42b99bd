//! Laws of parsing, unification and the indexes, over generated names.

use fatima_wfn::index::{FactIndex, PatternIndex};
use fatima_wfn::{Name, UnifyError, unify};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

const GROUND: &[&str] = &["a", "A", "b", "1", "2.5", "-", "Ünï", "a_symbol_too_long_to_inline"];
const OPEN: &[&str] = &["a", "b", "1", "-", "[x]", "[X]", "[y]", "[z]"];
const SPELLINGS: &[&str] = &["a", "A", "1", "[X]", "Straße", "strasse", "Ünï", "ünï"];
const WILD: &[&str] = &["a", "b", "1", "-", "*", "*", "[x]"];

fn name(text: &str) -> Name {
    text.parse().unwrap()
}

fn names(atoms: &'static [&'static str]) -> impl Strategy<Value = Name> {
    select(atoms).prop_map(name).prop_recursive(3, 10, 2, |inner| {
        (select(&["F", "G"][..]), prop::collection::vec(inner, 1..3))
            .prop_map(|(head, args)| Name::compose(name(head), args).unwrap())
    })
}

fn instance(pattern: &Name, values: &[Name; 3]) -> Name {
    let slot = |part: &Name| ["[x]", "[y]", "[z]"].iter().position(|v| name(v) == *part);
    pattern.replace(&|part| slot(part).map(|at| values[at].clone())).unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::with_cases(512)
    })]

    #[test]
    fn printing_and_reading_agree(a in names(GROUND), number in prop::num::f64::NORMAL) {
        let whole = Name::compose(name("F"), [a, Name::number(number).unwrap()]).unwrap();
        prop_assert_eq!(name(&whole.to_string()), whole);
    }

    #[test]
    fn any_text_is_read_or_placed(text in "[aÉ1.+e(),\\[\\]* -]{0,12}") {
        match text.parse::<Name>() {
            Ok(read) => prop_assert_eq!(name(&read.to_string()), read),
            Err(error) => prop_assert!(error.column().unwrap() <= text.chars().count() + 1),
        }
    }

    #[test]
    fn order_equality_and_hash_agree(a in names(GROUND), b in names(GROUND)) {
        let same = a.to_string().to_lowercase() == b.to_string().to_lowercase();
        prop_assert_eq!(a == b, same);
        prop_assert_eq!(a.cmp(&b).is_eq(), same);
        prop_assert_eq!(a.fingerprint() == b.fingerprint(), same);
        prop_assert_eq!(a.cmp(&b), b.cmp(&a).reverse());
    }

    #[test]
    fn names_are_spelled_alike_if_they_print_alike(a in names(SPELLINGS), b in names(SPELLINGS)) {
        prop_assert_eq!(a.is_spelled_like(&b), a.to_string() == b.to_string());
        prop_assert!(a.is_spelled_like(&name(&a.to_string())));
        let lower = name(&a.to_string().to_lowercase());
        prop_assert_eq!(a.is_spelled_like(&lower), a.to_string() == lower.to_string());
        prop_assert_eq!(a.stable_hash(), lower.stable_hash());
    }

    #[test]
    fn a_unifier_makes_both_sides_equal(a in names(OPEN), b in names(OPEN)) {
        prop_assert_eq!(unify(&a, &b).is_ok(), unify(&b, &a).is_ok());
        if let Ok(found) = unify(&a, &b) {
            let once = found.apply(&a).unwrap();
            prop_assert_eq!(&found.apply(&b).unwrap(), &once);
            prop_assert_eq!(found.apply(&once).unwrap(), once);
        }
    }

    #[test]
    fn a_common_instance_is_always_found(
        a in names(OPEN), values in [names(GROUND), names(GROUND), names(GROUND)],
    ) {
        let partly = instance(&a, &[values[0].clone(), name("[y]"), values[2].clone()]);
        let found = unify(&a, &partly).unwrap();
        // The unifier is most general: the full instance is still an instance of its result.
        prop_assert_eq!(instance(&found.apply(&a).unwrap(), &values), instance(&a, &values));
    }

    #[test]
    fn indexes_miss_no_match(
        facts in prop::collection::vec([names(GROUND), names(GROUND)], 1..30),
        patterns in prop::collection::vec([names(WILD), names(WILD)], 1..30),
    ) {
        let (mut by_fact, mut by_pattern) = (FactIndex::default(), PatternIndex::default());
        (0..).zip(&facts).for_each(|(id, fact)| by_fact.insert(7, fact, id));
        (0..).zip(&patterns).for_each(|(id, pattern)| by_pattern.insert(pattern, id));
        for (f, fact) in (0..).zip(&facts) {
            for (p, pattern) in (0..).zip(&patterns) {
                if pattern[0].covers(&fact[0]) && pattern[1].covers(&fact[1]) {
                    prop_assert!(by_fact.candidates(7, pattern).is_none_or(|ids| ids.contains(&f)));
                    prop_assert!(by_pattern.candidates(fact).contains(&p));
                }
            }
        }
        by_fact.remove(7, &facts[0], 0);
        prop_assert!(!by_fact.candidates(7, &facts[0]).unwrap().contains(&0));
    }
}

#[test]
fn wildcards_bind_nothing_and_nil_is_a_value() {
    assert_eq!(unify(&name("F([x], *)"), &name("F(*, G(a))")).unwrap().iter().len(), 0);
    assert!(unify(&name("F(-)"), &name("F(-)")).is_ok());
    assert!(unify(&name("F(-)"), &name("F(a)")).is_err());
}

#[test]
fn the_occurs_check_sees_through_bindings() {
    let cycle = unify(&name("F([x], [y])"), &name("F(G([y]), G([x]))"));
    assert_eq!(cycle.unwrap_err(), UnifyError::Mismatch);
}

#[test]
fn an_exponential_unifier_is_refused() {
    let list = |item: fn(usize) -> String| (0..60).map(item).collect::<Vec<_>>().join(",");
    let a = name(&format!("F({})", list(|i| format!("[v{}]", i + 1))));
    let b = name(&format!("F({})", list(|i| format!("G([v{i}], [v{i}])"))));
    assert!(matches!(unify(&a, &b), Err(UnifyError::Limit(_))));
}
