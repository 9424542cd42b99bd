//! The one change that is made to the order of a rule's conditions.
//!
//! Authors often write `ValidDialogue([cs], ...) = True` before `DialogueState([x]) = [cs]`, which
//! lists every line of the script only to keep a few. Both conditions are plain relations, so
//! swapping them gives the same rows, in time that does not depend on the size of the script.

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
    let (Some((table, truth)), Some((belief, value))) =
        (plain(first, registry), plain(next, registry))
    else {
        return false;
    };
    let key = &table.args()[0];
    registry.signature_of(table).is_some_and(|meta| meta.purity() == Purity::Table)
        && *truth == Name::TRUE
        && registry.signature_of(belief).is_none()
        && key.is_variable()
        && !seen.contains_key(key)
        && value == key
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
