//! The only changes that are made to the order of a rule's conditions: a table waits for the
//! condition after it, if that makes the table cheaper or needless. The rows are the same.
//!
//! Authors often write `ValidDialogue([cs], ...) = True` before `DialogueState([x]) = [cs]`, which
//! lists every line of the script only to keep a few. Or they write it before `Mood(SELF) > 0`, which
//! is the same for every line, and for every rule that asks it.

use fatima_wfn::{Hasher, Name};
use indexmap::IndexMap;

use crate::{Condition, Operand, Operator, Purity, Registry};

/// Whether `next` should run before `first`, given the variables that come before both.
pub(super) fn should_swap(
    first: &Condition,
    next: &Condition,
    seen: &IndexMap<Name, usize, Hasher>,
    registry: &Registry,
) -> bool {
    let Some((table, truth)) = plain(first, registry) else { return false };
    let is_table = registry.signature_of(table).is_some_and(|meta| meta.purity() == Purity::Table);
    let key = &table.args()[0];
    let binds_key = plain(next, registry).is_some_and(|(belief, value)| {
        registry.signature_of(belief).is_none()
            && key.is_variable()
            && !seen.contains_key(key)
            && value == key
    });
    is_table && *truth == Name::TRUE && (binds_key || is_simple_test(next, registry))
}

/// Whether a condition has no variable, and runs no other rules.
fn is_simple_test(condition: &Condition, registry: &Registry) -> bool {
    condition.names().all(|side| {
        let mut metas = side.subnames().filter_map(|part| registry.signature_of(part));
        side.is_ground() && metas.all(|meta| meta.purity() == Purity::Pure)
    })
}

/// The two sides of `Composed(...) = simple`, if no meta-belief is nested in it.
fn plain<'c>(condition: &'c Condition, registry: &Registry) -> Option<(&'c Name, &'c Name)> {
    let [Operand::Name(left), Operand::Name(right)] = condition.sides() else { return None };
    let (composed, simple) = if left.is_composed() { (left, right) } else { (right, left) };
    let is_plain = condition.operator() == Operator::Equal
        && composed.is_composed()
        && !simple.is_composed()
        && composed.subnames().skip(1).all(|part| registry.signature_of(part).is_none());
    is_plain.then_some((composed, simple))
}
