//! Running one condition on one row, depth first.

use fatima_wfn::Name;

use super::{Doubt, Solver, Table, View};
use crate::compile::{Source, Step, Term, Test};
use crate::{Call, Limits, SolveError, SolveErrorKind};

/// The row being extended, and the table that gets a copy each time the last step passes.
pub(crate) struct Frame<'f> {
    pub(crate) view: &'f View<'f>,
    pub(crate) row: &'f mut [Name],
    pub(crate) out: &'f mut Table,
    pub(crate) spare: &'f [usize],
}

impl Solver<'_> {
    /// Runs the first step, and the rest for each value that passes its test.
    #[inline]
    pub(crate) fn run(
        &mut self,
        steps: &[Step],
        frame: &mut Frame,
        doubt: &Doubt,
    ) -> Result<(), SolveError> {
        match steps.split_first() {
            Some((step, rest)) => self.step(step, rest, frame, doubt),
            None => self.emit(frame.row, frame.spare, doubt.clone(), frame.out),
        }
    }

    #[inline]
    pub(super) fn emit(
        &mut self,
        row: &[Name],
        spare: &[usize],
        doubt: Doubt,
        out: &mut Table,
    ) -> Result<(), SolveError> {
        if out.len() >= self.limits.rows {
            return Err(SolveErrorKind::TooManyRows(self.limits.rows).into());
        }
        out.push(row, spare, doubt);
        self.spend(out.width() as u64)
    }

    fn step(
        &mut self,
        Step { source, test }: &Step,
        rest: &[Step],
        frame: &mut Frame,
        doubt: &Doubt,
    ) -> Result<(), SolveError> {
        self.spend(1)?;
        if self.depth >= Limits::DEPTH {
            return Err(SolveErrorKind::TooDeep.into());
        }
        self.depth += 1;
        let result = match source {
            Source::Stored(name) => self.look_up(name, test, rest, frame, doubt),
            Source::Meta(registered, args) => {
                let frame = Frame { row: &mut *frame.row, out: &mut *frame.out, ..*frame };
                let meta = registered.position;
                registered.meta.answer(&mut Call {
                    solver: self,
                    meta,
                    frame,
                    doubt,
                    args,
                    test,
                    rest,
                })
            }
            Source::Value(term) => self.compare(term, test, rest, frame, doubt),
            Source::Indirect(term) => self.follow(term, test, rest, frame, doubt),
            Source::Any(alternatives) => self.any_of(alternatives, frame, doubt),
            Source::Not(conditions) => self.none_of(conditions, frame, doubt),
        };
        self.depth -= 1;
        result
    }

    /// Tests a value that was found, and goes on if it passes.
    #[inline]
    pub(crate) fn offer(
        &mut self,
        value: &Name,
        test: &Test,
        rest: &[Step],
        frame: &mut Frame,
        doubt: &Doubt,
    ) -> Result<(), SolveError> {
        match (&test.other, test.other.leaf(frame.row, frame.view.me)) {
            (&Term::Slot(slot), Some(other)) if other.is_wildcard() && test.binds => {
                self.run_with(slot, value.clone(), rest, frame, doubt)
            }
            (_, Some(other)) if test.compares(value, other) => self.run(rest, frame, doubt),
            _ => Ok(()),
        }
    }

    #[inline]
    fn run_with(
        &mut self,
        slot: usize,
        value: Name,
        rest: &[Step],
        frame: &mut Frame,
        doubt: &Doubt,
    ) -> Result<(), SolveError> {
        frame.row[slot] = value;
        let result = self.run(rest, frame, doubt);
        frame.row[slot] = Name::WILDCARD;
        result
    }

    /// A condition with no composed side, in which either side may be the unbound one.
    fn compare(
        &mut self,
        left: &Term,
        test: &Test,
        rest: &[Step],
        frame: &mut Frame,
        doubt: &Doubt,
    ) -> Result<(), SolveError> {
        let value = left.build(frame.row, frame.view.me)?;
        if !value.is_wildcard() {
            return self.offer(&value, test, rest, frame, doubt);
        }
        let other = test.other.build(frame.row, frame.view.me)?;
        match *left {
            Term::Slot(slot) if test.binds && !other.is_wildcard() => {
                self.run_with(slot, other, rest, frame, doubt)
            }
            Term::Constant(_) if test.operator == crate::Operator::Equal => {
                if test.other.is_open(frame.row) { Ok(()) } else { self.run(rest, frame, doubt) }
            }
            _ => Ok(()),
        }
    }

    /// `Ask([p])`, where `[p]` may hold the name of a belief.
    fn follow(
        &mut self,
        term: &Term,
        test: &Test,
        rest: &[Step],
        frame: &mut Frame,
        doubt: &Doubt,
    ) -> Result<(), SolveError> {
        let name = term.build(frame.row, frame.view.me)?;
        let value = if name.is_composed() {
            // Compiling at run time costs about as much as this many look-ups.
            self.spend(32)?;
            self.ask_in(frame.view, &name)?
        } else {
            Some(name).filter(Name::is_ground)
        };
        value.map_or(Ok(()), |value| self.offer(&value, test, rest, frame, doubt))
    }
}
