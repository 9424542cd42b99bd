//! Names whose variables have become slots in a row. An unbound slot holds `*`.

use fatima_wfn::index::combine;
use fatima_wfn::{Name, NameError};
use smallvec::SmallVec;

static UNBOUND: Name = Name::WILDCARD;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Term {
    /// A name with no variable and no `SELF`. It may hold wildcards.
    Constant(Name),
    /// `SELF`
    Me,
    Slot(usize),
    /// The head, then the arguments.
    Composed(Box<[Term]>),
}

/// The slots bound so far in the rows being worked on, so that they can be unbound again.
#[derive(Debug, Default)]
pub(crate) struct Trail(SmallVec<[u32; 16]>);

impl Trail {
    #[inline]
    pub(crate) fn mark(&self) -> usize {
        self.0.len()
    }

    #[inline]
    pub(crate) fn set(&mut self, row: &mut [Name], slot: usize, value: Name) {
        row[slot] = value;
        self.0.push(slot as u32);
    }

    /// Binds whatever `other` has bound and `row` has not.
    pub(crate) fn adopt(&mut self, row: &mut [Name], other: &[Name]) {
        for (slot, value) in other.iter().enumerate().take(row.len()) {
            if row[slot].is_wildcard() && !value.is_wildcard() {
                self.set(row, slot, value.clone());
            }
        }
    }

    #[inline]
    pub(crate) fn undo(&mut self, mark: usize, row: &mut [Name]) {
        while self.0.len() > mark
            && let Some(slot) = self.0.pop()
        {
            row[slot as usize] = Name::WILDCARD;
        }
    }

    /// Keeps what was bound since `mark`.
    #[inline]
    pub(crate) fn keep(&mut self, mark: usize) {
        self.0.truncate(mark);
    }
}

impl Term {
    /// Compiles `name`, with `special` giving the term for any part that is not to be taken as is.
    pub(crate) fn new(name: &Name, special: &mut impl FnMut(&Name) -> Option<Term>) -> Term {
        special(name).unwrap_or_else(|| Term::from_inside(name, special))
    }

    /// As [`Term::new`], but `special` is asked only about the arguments.
    pub(crate) fn from_inside(
        name: &Name,
        special: &mut impl FnMut(&Name) -> Option<Term>,
    ) -> Term {
        if name.is_self() {
            return Term::Me;
        }
        let args: Vec<Term> = name.args().iter().map(|arg| Term::new(arg, special)).collect();
        if args.iter().all(|arg| matches!(arg, Term::Constant(_))) {
            return Term::Constant(name.clone());
        }
        Term::Composed(std::iter::once(Term::Constant(name.head().clone())).chain(args).collect())
    }

    /// Compiles `name` with no composed constant in it.
    pub(crate) fn spelled_out(name: &Name, slot: &impl Fn(&Name) -> usize) -> Term {
        match name.parts() {
            [] if name.is_variable() => Term::Slot(slot(name)),
            [] if name.is_self() => Term::Me,
            [] => Term::Constant(name.clone()),
            parts => {
                Term::Composed(parts.iter().map(|part| Term::spelled_out(part, slot)).collect())
            }
        }
    }

    /// The head of a composed term.
    #[inline]
    pub(crate) fn head(&self) -> Option<&Name> {
        match self {
            Term::Constant(name) => name.parts().first(),
            Term::Composed(parts) => parts.first()?.leaf(&[], &UNBOUND),
            _ => None,
        }
    }

    /// What the term stands for, unless that would have to be built.
    #[inline]
    pub(crate) fn leaf<'t>(&'t self, row: &'t [Name], me: &'t Name) -> Option<&'t Name> {
        match self {
            Term::Constant(name) => Some(name),
            Term::Me => Some(me),
            Term::Slot(slot) => row.get(*slot),
            Term::Composed(_) => None,
        }
    }

    /// The name, with `*` for each unbound slot.
    #[inline]
    pub(crate) fn build(&self, row: &[Name], me: &Name) -> Result<Name, NameError> {
        match self {
            Term::Composed(parts) => self.build_composed(parts, row, me),
            _ => Ok(self.leaf(row, me).unwrap_or(&UNBOUND).clone()),
        }
    }

    fn build_composed(&self, parts: &[Term], row: &[Name], me: &Name) -> Result<Name, NameError> {
        // Nearly every name is short and flat, and its parts need no copying on the way.
        let mut leaves = [&UNBOUND; 8];
        let is_flat = parts.len() <= leaves.len()
            && leaves
                .iter_mut()
                .zip(parts)
                .all(|(leaf, part)| part.leaf(row, me).map(|name| *leaf = name).is_some());
        match is_flat {
            true => Name::from_borrowed_parts(leaves[..parts.len()].iter().copied()),
            false => Name::from_parts(&self.build_parts(row, me)?),
        }
    }

    /// The head and arguments of the name, with `*` for each unbound slot.
    pub(crate) fn build_parts(
        &self,
        row: &[Name],
        me: &Name,
    ) -> Result<SmallVec<[Name; 6]>, NameError> {
        let Term::Composed(parts) = self else { return Ok(self.build(row, me)?.parts().into()) };
        let mut built = SmallVec::new();
        for part in parts {
            built.push(part.build(row, me)?);
        }
        Ok(built)
    }

    /// Whether one of the term's slots is unbound.
    #[inline]
    pub(crate) fn is_open(&self, row: &[Name]) -> bool {
        match self {
            Term::Slot(slot) => row.get(*slot).is_none_or(Name::is_wildcard),
            Term::Composed(parts) => parts.iter().any(|part| part.is_open(row)),
            _ => false,
        }
    }

    /// The fingerprint that the built name would have, if it would be ground.
    #[inline]
    pub(crate) fn fingerprint(&self, row: &[Name], me: &Name) -> Option<u64> {
        let of_leaf = |leaf: &Name| (!leaf.has_wildcard()).then(|| leaf.fingerprint());
        let Term::Composed(parts) = self else { return of_leaf(self.leaf(row, me)?) };
        parts.iter().try_fold(0, |hash, part| {
            let part = part.leaf(row, me).map_or_else(|| part.nested_fingerprint(row, me), of_leaf);
            Some(combine(hash, part?))
        })
    }

    #[inline(never)]
    fn nested_fingerprint(&self, row: &[Name], me: &Name) -> Option<u64> {
        self.fingerprint(row, me)
    }

    /// Whether the term, which has no unbound slot, stands for `name`.
    #[inline]
    pub(crate) fn is(&self, name: &Name, row: &[Name], me: &Name) -> bool {
        let Term::Composed(parts) = self else { return self.leaf(row, me) == Some(name) };
        parts.len() == name.parts().len()
            && parts.iter().zip(name.parts()).all(|(part, other)| match part.leaf(row, me) {
                Some(leaf) => leaf == other,
                None => part.nested_is(other, row, me),
            })
    }

    #[inline(never)]
    fn nested_is(&self, name: &Name, row: &[Name], me: &Name) -> bool {
        self.is(name, row, me)
    }

    /// Matches a ground name, binding slots on the way. A failed match may leave some bound.
    #[inline(always)]
    pub(crate) fn bind(&self, name: &Name, row: &mut [Name], me: &Name, trail: &mut Trail) -> bool {
        match self {
            Term::Constant(pattern) => pattern.covers(name),
            Term::Me => name == me,
            Term::Slot(slot) if row[*slot].is_wildcard() => {
                trail.set(row, *slot, name.clone());
                true
            }
            Term::Slot(slot) => row[*slot] == *name,
            Term::Composed(parts) => Term::bind_parts(parts, name.parts(), row, me, trail),
        }
    }

    #[inline(never)]
    fn bind_parts(
        parts: &[Term],
        names: &[Name],
        row: &mut [Name],
        me: &Name,
        trail: &mut Trail,
    ) -> bool {
        parts.len() == names.len()
            && parts.iter().zip(names).all(|(part, name)| part.bind(name, row, me, trail))
    }
}
