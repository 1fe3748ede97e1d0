//! `Canonical`: the column `canonical`, as an operation of the library.

use std::sync::Arc;

use super::error::OperationError;
use super::operation::{OneResultEach, Operation, Repeatable, Start, run_one};
use super::result_row::ResultRow;
use super::task::Task;
use super::work::{Description, RowCost, Work};
use crate::board::{AnyBoard, Puzzle};
use crate::rows::Rows;

/// Gives each puzzle its [canonical form](Puzzle::canonical). A [`Stream`](crate::Stream) writes
/// its blanks as `0`, as the command does, and a [`Puzzle`] prints them as `.`.
///
/// ```
/// use ninefold::{Batch, Canonical, Puzzle};
///
/// let one_clue: Puzzle = format!("7{}", ".".repeat(80)).parse()?;
/// let forms = Batch::new(&[one_clue]).run(&Canonical::new())?.rows;
/// assert_eq!(forms[0].to_string(), format!("{}1", ".".repeat(80)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Canonical;

impl Canonical {
    /// The operation, which has no options.
    pub fn new() -> Self {
        Self
    }
}

impl Puzzle {
    /// The smallest form of this board over all symmetries and relabellings. Equivalent boards have
    /// the same one.
    pub fn canonical(&self) -> Self {
        run_one(&Canonical, self, None).remove(0)
    }
}

impl OneResultEach for Canonical {}

impl<B: AnyBoard> Operation<B> for Canonical {
    type Output = B;

    fn collect(row: &ResultRow, results: &mut Vec<B>) {
        let form = row.board.and_then(|board| row.facts.canonical.get(board));
        results.extend(form.map(|form| B::from_view(form.view())));
    }
}

impl Start for Canonical {
    fn start(&self) -> Arc<dyn Work> {
        Arc::new(Self)
    }
}

impl Work for Canonical {
    fn describe(&self) -> Description {
        Description {
            default_columns: &["puzzle", "canonical"],
            board: "canonical",
            draws_verdicts: false,
            cost: RowCost::CANONICAL,
            is_row_by_row: true,
            ..Description::new("canonical", "Named the classes of")
        }
    }

    fn operation(&self) -> Option<Arc<dyn Repeatable>> {
        Some(Arc::new(*self))
    }

    fn process(&self, rows: &Rows, task: &mut Task) -> Result<(), OperationError> {
        task.emit_each(rows)
    }
}
