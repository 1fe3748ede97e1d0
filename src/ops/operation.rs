//! An operation as the library's users see it.

use std::sync::Arc;

use super::facts::Facts;
use super::result_row::ResultRow;
use super::task::{Demand, ResultSink, Task};
use super::work::Work;
use crate::board::{AnyBoard, Puzzle};
use crate::cancel::{Cancel, Cancelled};
use crate::jobs::Jobs;
use crate::message::as_method;
use crate::rating::Rating;
use crate::rows::Remarks;
use crate::rows::Rows;

/// What a [`Batch`](crate::Batch) or a [`Stream`](crate::Stream) can run on puzzles:
/// [`Solver`](crate::Solver), [`Check`](crate::Check), [`Count`](crate::Count),
/// [`Rate`](crate::Rate), [`Explain`](crate::Explain), [`Minimize`](crate::Minimize),
/// [`Augment`](crate::Augment), [`Dedupe`](crate::Dedupe), [`Canonical`](crate::Canonical),
/// [`Select`](crate::Select) and [`Stats`](crate::Stats). No other type can implement it.
///
/// Each is also an `Operation<Board>`, whose results hold a [`Board`](crate::Board) wherever these
/// hold a [`Puzzle`] or a [`Solution`](crate::Solution).
pub trait Operation<B: AnyBoard = Puzzle>: Start {
    /// Its result for one row.
    type Output: Send;

    /// Adds a row of a batch, in which every row is readable.
    #[doc(hidden)]
    fn collect(row: &ResultRow, results: &mut Vec<Self::Output>);
}

/// It is not exported, which keeps other crates from implementing [`Operation`].
pub trait Start {
    /// The state of a new run.
    fn start(&self) -> Arc<dyn Work>;
}

/// An operation whose seed is settled, so that it does the same whenever it is started. As text, it has
/// all the options on which its results depend.
pub trait Repeatable: Start + std::fmt::Debug + Send + Sync {}

impl<T: Start + std::fmt::Debug + Send + Sync> Repeatable for T {}

#[diagnostic::on_unimplemented(
    message = "`{Self}` does not give exactly one result for a board",
    note = "run it on `Batch::boards(&[board])`"
)]
pub trait OneResultEach {}

/// Runs `operation` on one puzzle. That takes no threads and no report, and so no runner.
pub(super) fn run_one<O: Operation>(
    operation: &O,
    puzzle: &Puzzle,
    answer: Option<&Puzzle>,
) -> Vec<O::Output> {
    struct Collector<O: Operation>(Vec<O::Output>);

    impl<O: Operation> ResultSink for Collector<O> {
        fn push(&mut self, row: &ResultRow) -> Result<(), Cancelled> {
            O::collect(row, &mut self.0);
            Ok(())
        }
    }

    let (mut rows, mut collector) = (Rows::default(), Collector::<O>(Vec::new()));
    rows.push_board(1, puzzle.view());
    if let Some(answer) = answer {
        rows.push_answer_board(Ok(answer.view()));
    }
    let work = operation.start();
    let description = work.describe();
    let facts = description.facts_in(description.default_columns);
    let mut task = Task {
        number: 0,
        cancel: &Cancel::default(),
        helpers: &Jobs::default(),
        demand: Demand::new(facts, as_method),
        solver: description.solver,
        facts: &mut Facts::default(),
        remarks: Remarks::default(),
        max_rating: Rating::MAX,
        ends_after: None,
        sink: &mut collector,
    };
    work.process(&rows, &mut task).expect("one 9x9 puzzle meets no limit");
    collector.0
}
