//! One task of an operation, as every runner runs it.

use std::sync::Mutex;

use super::error::OperationError;
use super::operation::{Context, Operation, TaskInput};
use crate::cancel::{Cancel, Cancelled};
use crate::lock::lock;
use crate::message::warnings::Warnings;
use crate::report::Stats;
use crate::rows::Row;
use crate::solver::Outcome;

/// What one thread keeps from task to task.
pub struct Workspace<O: Operation> {
    scratch: Mutex<(O::Input, Vec<Outcome>)>,
    /// Locked only briefly, so that a summary can be had in the middle of a long search.
    pub stats: Mutex<Stats>,
}

impl<O: Operation> Default for Workspace<O> {
    fn default() -> Self {
        Self { scratch: Mutex::default(), stats: Mutex::default() }
    }
}

/// Which task of which run.
pub struct Task<'a, O> {
    pub operation: &'a O,
    pub number: u64,
    pub cancel: &'a Cancel,
    /// The names of the columns that will be looked at.
    pub columns: &'a [&'static str],
}

pub struct TaskResult {
    /// The rows that it read or made.
    pub rows: u64,
    pub warnings: Warnings,
    /// Whether the operation wants no more input.
    pub is_last: bool,
    pub result: Result<(), OperationError>,
}

impl<O: Operation> Workspace<O> {
    /// Runs `task` on the input that `load` puts in place, and counts its rows. Both `load` and
    /// `emit` get `state`.
    #[inline(always)]
    pub fn run<S>(
        &self,
        task: Task<O>,
        state: &mut S,
        load: impl FnOnce(&mut S, &mut O::Input),
        mut emit: impl FnMut(&mut S, Option<Row>, Option<&Outcome>, &O::Own) -> Result<(), Cancelled>,
    ) -> TaskResult {
        let (input, outcomes) = &mut *lock(&self.scratch);
        load(state, input);
        let (mut warnings, before) = (input.take_warnings(), lock(&self.stats).rows);
        let Task { operation, number, cancel, columns } = task;
        let mut context = Context {
            task: number,
            cancel,
            outcomes,
            warnings: &mut warnings,
            ends_after: None,
            columns,
            stats: &self.stats,
        };
        let result = operation.process(
            input,
            &mut context,
            #[inline(always)]
            |row: Option<Row>, outcome: Option<&Outcome>, own: &O::Own| {
                emit(state, row, outcome, own)
            },
        );
        let ends_after = context.ends_after;
        if let Some(rows) = ends_after {
            input.truncate(rows, outcomes);
        }
        let stats = &mut *lock(&self.stats);
        if result.is_ok() {
            input.record(number, outcomes, stats);
        }
        TaskResult { rows: stats.rows - before, warnings, is_last: ends_after.is_some(), result }
    }
}
