//! What a job has at hand while it works on one chunk.

use super::Failure;
use crate::input::Row;
use crate::output::{Column, EncodedChunk, OutputPlan, RowEncoder};
use crate::rows::Value;
use crate::sync::cancel::{Cancel, Cancelled};
use crate::sync::in_order::InOrder;
use crate::{Outcome, Status};

pub struct ChunkContext<'a> {
    pub plan: &'a OutputPlan,
    pub cancel: &'a Cancel,
    /// How many chunks came before this one.
    pub turn: u64,
    pub sheet: RowEncoder<'a>,
    pub hand_in: &'a dyn Fn(RowEncoder) -> Result<(), Failure>,
}

/// Rows for the writer, with what it should tell the observer once they are written.
#[derive(Default)]
pub struct ChunkOutput {
    pub piece: Option<EncodedChunk>,
    pub rows_read: u64,
    pub warnings: crate::message::warnings::Warnings,
}

impl ChunkContext<'_> {
    /// Writes one row, whose cells `value` gives.
    #[inline(always)]
    pub fn write<'v>(&mut self, value: impl Fn(Column) -> Value<'v>) -> Result<(), Failure> {
        if self.sheet.is_full() {
            self.start_new_sheet()?;
        }
        self.sheet.push(value);
        Ok(())
    }

    /// Uses shared state after all earlier chunks have, and before any later one does.
    pub fn in_order<T, R>(
        &self,
        state: &InOrder<T>,
        visit: impl FnOnce(&mut T) -> R,
    ) -> Result<R, Cancelled> {
        state.pass(self.turn, self.cancel, visit)
    }

    #[cold]
    fn start_new_sheet(&mut self) -> Result<(), Failure> {
        (self.hand_in)(std::mem::replace(&mut self.sheet, RowEncoder::new(self.plan)))
    }
}

/// A row's value in the columns that mean the same for every command.
#[inline(always)]
pub fn describe<'a>(row: Row<'a>, outcome: Option<&'a Outcome>, column: Column) -> Value<'a> {
    match column {
        Column::Puzzle => row.text(),
        Column::Solution => outcome.and_then(Outcome::solution).into(),
        Column::Status => match outcome {
            Some(outcome) => Value::Word(outcome.status().name()),
            None => Value::Word(Status::Malformed.name()),
        },
        _ => describe_further(row, outcome, column),
    }
}

fn describe_further<'a>(row: Row<'a>, outcome: Option<&'a Outcome>, column: Column) -> Value<'a> {
    match column {
        Column::File => Value::Text(row.file().into()),
        Column::Line => row.line().into(),
        Column::Clues => row.puzzle().ok().map(|puzzle| puzzle.clue_count() as u64).into(),
        Column::Guesses => outcome.map(Outcome::guesses).into(),
        Column::LatencyNs => outcome.map(Outcome::latency_ns).into(),
        Column::Error => match (row.puzzle(), outcome.map(Outcome::status)) {
            (Err(damage), _) => {
                crate::message::Remediable::message(damage).worded(crate::cli::as_flag).into()
            }
            (Ok(puzzle), Some(Status::Invalid)) => {
                puzzle.clash().map(|clash| clash.to_string()).into()
            }
            _ => Value::Null,
        },
        Column::Kept(slot) => row.field(slot),
        _ => Value::Null,
    }
}
