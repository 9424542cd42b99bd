//! Running `or` and `not` on one row. Each is the only step of its condition.

use super::{Doubt, Frame, Solver, Table};
use crate::SolveError;
use crate::compile::Compiled;

impl Solver<'_> {
    #[inline(never)]
    pub(super) fn any_of(
        &mut self,
        alternatives: &[Box<[Compiled]>],
        frame: &mut Frame,
        doubt: &Doubt,
    ) -> Result<(), SolveError> {
        for conditions in alternatives {
            let rows = self.rows_of(conditions, frame, doubt)?;
            for (row, doubt) in (0..rows.len()).map(|at| rows.row(at)) {
                self.emit(row, &[], doubt.clone(), frame.out)?;
            }
        }
        Ok(())
    }

    #[inline(never)]
    pub(super) fn none_of(
        &mut self,
        conditions: &[Compiled],
        frame: &mut Frame,
        doubt: &Doubt,
    ) -> Result<(), SolveError> {
        if self.rows_of(conditions, frame, doubt)?.is_empty() {
            self.emit(frame.row, &[], doubt.clone(), frame.out)?;
        }
        Ok(())
    }

    /// What some conditions make of the frame's row.
    fn rows_of(
        &mut self,
        conditions: &[Compiled],
        frame: &Frame,
        doubt: &Doubt,
    ) -> Result<Table, SolveError> {
        let mut rows = Table::new(frame.row.len());
        rows.push(frame.row, &[], doubt.clone());
        for condition in conditions {
            let mut next = Table::new(rows.width());
            self.apply(condition, frame.view, &mut rows, &mut next)?;
            rows = next;
        }
        Ok(rows)
    }
}
