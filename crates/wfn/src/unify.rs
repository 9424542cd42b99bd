//! Substitutions and two-way unification.

use hashbrown::HashTable;
use smallvec::SmallVec;

use crate::{Name, NameError};

/// Up to this many bindings, a scan beats a hash table.
const SCANNED: usize = 8;

/// Values for variables. No value holds a variable that the substitution binds.
#[derive(Clone, Debug, Default)]
pub struct Substitution {
    bindings: SmallVec<[(Name, Name); 6]>,
    positions: HashTable<usize>,
    /// Whether some value holds a variable, and so may need rewriting.
    open: bool,
}

/// Why two names have no unifier.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum UnifyError {
    /// No values make them equal.
    #[error("the names do not unify")]
    Mismatch,
    /// The values that would make them equal are beyond a name's limits.
    #[error(transparent)]
    Limit(#[from] NameError),
}

/// The most general values that make `a` and `b` equal. `*` matches anything and binds nothing.
#[inline]
pub fn unify(a: &Name, b: &Name) -> Result<Substitution, UnifyError> {
    let mut found = Substitution::default();
    found.unify(a, b, 0)?;
    Ok(found)
}

impl Substitution {
    /// The value of a variable.
    #[inline]
    pub fn get(&self, variable: &Name) -> Option<&Name> {
        let binding = if self.bindings.len() <= SCANNED {
            self.bindings.iter().find(|binding| binding.0 == *variable)
        } else {
            let is_it = |&at: &usize| self.bindings[at].0 == *variable;
            self.positions.find(variable.fingerprint(), is_it).map(|&at| &self.bindings[at])
        };
        binding.map(|binding| &binding.1)
    }

    /// Each variable and its value, in the order they were bound.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&Name, &Name)> {
        self.bindings.iter().map(|(variable, value)| (variable, value))
    }

    /// `name` with each bound variable replaced by its value.
    pub fn apply(&self, name: &Name) -> Result<Name, NameError> {
        match name.has_variable() {
            false => Ok(name.clone()),
            true if name.is_variable() => Ok(self.get(name).unwrap_or(name).clone()),
            true => name.replace(&|part| {
                if part.has_variable() { self.get(part).cloned() } else { Some(part.clone()) }
            }),
        }
    }

    fn unify(&mut self, a: &Name, b: &Name, depth: usize) -> Result<(), UnifyError> {
        if a.is_variable() || b.is_variable() {
            return self.unify_variable(a, b, depth);
        }
        let (left, right) = (a.parts(), b.parts());
        if left.is_empty() || left.len() != right.len() || a.is_ground() && b.is_ground() {
            let agree = a == b || a.is_wildcard() || b.is_wildcard();
            return if agree { Ok(()) } else { Err(UnifyError::Mismatch) };
        }
        if depth >= Name::MAX_DEPTH {
            return Err(NameError::too_deep().into());
        }
        for (a, b) in left.iter().zip(right) {
            if a != b {
                self.unify(a, b, depth + 1)?;
            }
        }
        Ok(())
    }

    fn unify_variable(&mut self, a: &Name, b: &Name, depth: usize) -> Result<(), UnifyError> {
        let (variable, other) = if a.is_variable() { (a, b) } else { (b, a) };
        if let Some(value) = self.get(variable).cloned() {
            return self.unify(&value, other, depth);
        }
        let value = if other.has_variable() { self.apply(other)? } else { other.clone() };
        if value.is_wildcard() || value == *variable {
            return Ok(());
        }
        if value.has_variable() && value.variables().any(|inner| inner == variable) {
            return Err(UnifyError::Mismatch);
        }
        Ok(self.bind(variable, value)?)
    }

    fn bind(&mut self, variable: &Name, value: Name) -> Result<(), NameError> {
        if self.open {
            for (_, old) in self.bindings.iter_mut().filter(|(_, old)| old.has_variable()) {
                *old = old.replace(&|part| (part == variable).then(|| value.clone()))?;
            }
        }
        self.open |= value.has_variable();
        self.bindings.push((variable.clone(), value));
        if self.bindings.len() > SCANNED {
            let hash = |&at: &usize| self.bindings[at].0.fingerprint();
            for at in self.positions.len()..self.bindings.len() {
                self.positions.insert_unique(hash(&at), at, hash);
            }
        }
        Ok(())
    }
}
