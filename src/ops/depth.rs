//! `Depth`: the column `depth`, as an operation of the library.

use std::sync::Arc;

use super::error::OperationError;
use super::operation::{OneResultEach, Operation, Repeatable, Start, run_one};
use super::result_row::ResultRow;
use super::task::Task;
use super::work::{Description, RowCost, Work};
use crate::board::{AnyBoard, Puzzle};
use crate::rows::Rows;

/// Gives each puzzle with one solution its depth of trial and error, as Denis Berthier defines it.
/// It is 0 if singles solve the puzzle, and 3 for the hardest known.
///
/// ```
/// use ninefold::{Depth, Puzzle};
///
/// let hard: Puzzle = "1....7.9..3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3..".parse()?;
/// assert_eq!(Depth::new().one(&hard), Some(2));
/// # Ok::<(), ninefold::ParsePuzzleError>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Depth;

impl Depth {
    /// The operation, which has no options.
    pub fn new() -> Self {
        Self
    }

    /// The depth of one puzzle.
    pub fn one(&self, puzzle: &Puzzle) -> Option<u8> {
        run_one(self, puzzle, None).remove(0)
    }
}

impl OneResultEach for Depth {}

impl<B: AnyBoard> Operation<B> for Depth {
    type Output = Option<u8>;

    fn collect(row: &ResultRow, results: &mut Vec<Option<u8>>) {
        results.push(row.board.and_then(|board| row.facts.depths.get(board)).copied());
    }
}

impl Start for Depth {
    fn start(&self) -> Arc<dyn Work> {
        Arc::new(Self)
    }
}

impl Work for Depth {
    fn describe(&self) -> Description {
        Description {
            default_columns: &["puzzle", "depth", "status"],
            cost: RowCost::LEVEL,
            ..Description::new("depth", "Found the depths of")
        }
    }

    fn operation(&self) -> Option<Arc<dyn Repeatable>> {
        Some(Arc::new(*self))
    }

    fn process(&self, rows: &Rows, task: &mut Task) -> Result<(), OperationError> {
        task.emit_each(rows)
    }
}
