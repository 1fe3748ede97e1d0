//! Reads the puzzles near which `generate` is to search.

use std::sync::Arc;

use crate::board::Puzzle;
use crate::ops::error::{OperationError, check_classic};
use crate::ops::in_order::InOrder;
use crate::ops::task::Task;
use crate::ops::work::{Description, Work};
use crate::rows::Rows;

#[derive(Default)]
pub struct GivenPuzzles(InOrder<Vec<Puzzle>>);

impl GivenPuzzles {
    pub fn take(&self) -> Arc<[Puzzle]> {
        self.0.peek(std::mem::take).into()
    }
}

impl Work for GivenPuzzles {
    fn describe(&self) -> Description {
        Description { draws_verdicts: false, ..Description::new("generate", "Read") }
    }

    fn process(&self, rows: &Rows, task: &mut Task) -> Result<(), OperationError> {
        check_classic(rows, "a search near puzzles is")?;
        task.in_order(&self.0, |all| all.extend_from_slice(rows.boards().puzzles()))?;
        if task.demand.every_row { task.emit_each(rows) } else { Ok(()) }
    }
}
