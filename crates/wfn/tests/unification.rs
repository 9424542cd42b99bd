//! `unify` agrees with a plain, slow unifier, down to the order and the spelling of its bindings.

use fatima_wfn::{Name, UnifyError, unify};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

const GROUND: &[&str] = &["a", "A", "b", "1", "-", "a_symbol_too_long_to_inline"];
const OPEN: &[&str] = &["a", "1", "[x]", "[X]", "[y]", "[z]", "[a_variable_too_long_to_inline]"];
const WILD: &[&str] = &["a", "A", "*", "[x]", "[y]"];

type Bindings = Vec<(Name, Name)>;

fn name(text: &str) -> Name {
    text.parse().unwrap()
}

fn names(atoms: &'static [&'static str]) -> impl Strategy<Value = Name> {
    select(atoms).prop_map(name).prop_recursive(3, 10, 2, |inner| {
        (select(&["F", "f", "G"][..]), prop::collection::vec(inner, 1..4))
            .prop_map(|(head, args)| Name::compose(name(head), args).unwrap())
    })
}

fn value_of(bindings: &Bindings, variable: &Name) -> Option<Name> {
    bindings.iter().find(|(bound, _)| bound == variable).map(|(_, value)| value.clone())
}

fn applied(bindings: &Bindings, name: &Name) -> Name {
    name.replace(&|part| value_of(bindings, part)).unwrap()
}

fn unify_slowly(bindings: &mut Bindings, a: &Name, b: &Name) -> bool {
    if a == b {
        return true;
    }
    if !a.is_variable() && !b.is_variable() {
        let mut pairs = a.parts().iter().zip(b.parts());
        let have_one_shape = a.is_composed() && a.parts().len() == b.parts().len();
        return a.is_wildcard()
            || b.is_wildcard()
            || have_one_shape && pairs.all(|(a, b)| unify_slowly(bindings, a, b));
    }
    let (variable, other) = if a.is_variable() { (a, b) } else { (b, a) };
    if let Some(value) = value_of(bindings, variable) {
        return unify_slowly(bindings, &value, other);
    }
    let value = applied(bindings, other);
    if value.is_wildcard() || value == *variable {
        return true;
    }
    if value.variables().any(|inner| inner == variable) {
        return false;
    }
    let new = vec![(variable.clone(), value)];
    for (_, old) in bindings.iter_mut() {
        *old = applied(&new, old);
    }
    bindings.extend(new);
    true
}

fn check(a: &Name, b: &Name) {
    for (a, b) in [(a, b), (b, a)] {
        let mut expected = Bindings::new();
        if !unify_slowly(&mut expected, a, b) {
            assert_eq!(unify(a, b).unwrap_err(), UnifyError::Mismatch);
            continue;
        }
        let found = unify(a, b).unwrap();
        assert_eq!(format!("{:?}", Vec::from_iter(found.iter())), format!("{expected:?}"));
        for part in a.subnames().chain(b.subnames()) {
            assert_eq!(found.get(part).cloned(), value_of(&expected, part));
            let instance = found.apply(part).unwrap();
            assert_eq!(instance.to_string(), applied(&expected, part).to_string());
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::with_cases(512)
    })]

    #[test]
    fn on_any_two_names(
        a in prop_oneof![names(OPEN), names(WILD)],
        b in prop_oneof![names(OPEN), names(WILD), names(GROUND)],
    ) {
        check(&a, &b);
    }

    #[test]
    fn on_a_pattern_and_a_name_of_its_shape(
        pattern in prop_oneof![names(OPEN), names(WILD)],
        fillers in prop::collection::vec(prop_oneof![3 => names(GROUND), 1 => names(OPEN)], 1..4),
    ) {
        let fillers = std::cell::RefCell::new(fillers.iter().cycle());
        let fill = |part: &Name| {
            let is_hole = part.is_variable() || part.is_wildcard();
            is_hole.then(|| fillers.borrow_mut().next().unwrap().clone())
        };
        check(&pattern, &pattern.replace(&fill).unwrap());
    }

    #[test]
    fn on_many_variables_of_which_some_recur(
        variables in prop::collection::vec(0..60_usize, 1..80),
        group in 1..30_usize,
        last in prop_oneof![names(GROUND), names(OPEN)],
    ) {
        let row = |cells: Vec<Name>| {
            let groups = cells.chunks(group).map(|cells| Name::compose(name("G"), cells.to_vec()));
            Name::compose(name("Row"), groups.map(Result::unwrap)).unwrap()
        };
        let pattern = variables.iter().map(|number| name(&format!("[v{number}]")));
        let values = variables[1..].iter().map(|number| name(&format!("Item{number}")));
        let pattern = pattern.cycle().skip(1).take(variables.len());
        check(&row(pattern.collect()), &row(values.chain([last]).collect()));
    }
}
