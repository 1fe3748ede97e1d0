//! What rows are grouped by: an input column or, where there is none of that name, a figure of ours.

use super::error::{OperationError, check_rateable};
use super::facts::Facts;
use super::task::Task;
use crate::message::text::excerpt;
use crate::rating::Rating;
use crate::rows::{Row, Rows};

/// Limits that keep memory flat, whichever column is chosen.
const MOST_GROUPS: usize = 10_000;
const LONGEST_NAME: usize = 1000;

#[derive(Clone, Debug)]
pub struct GroupBy(pub String);

impl GroupBy {
    /// Whether rows can be grouped by it even if their input has no such column.
    pub fn is_computable(&self) -> bool {
        matches!(self.0.as_str(), "clues" | "level" | "depth")
    }

    /// Whether finding a row's group may be slow, if its input has no such column.
    pub fn may_be_slow(&self) -> bool {
        matches!(self.0.as_str(), "level" | "depth")
    }

    /// Works out what [`Self::group_of`] needs for the `chosen` boards.
    pub fn prepare(
        &self,
        rows: &Rows,
        chosen: &[usize],
        task: &mut Task,
    ) -> Result<(), OperationError> {
        match self.0.as_str() {
            _ if rows.operands.group.is_some() => Ok(()),
            "level" => {
                check_rateable(rows)?;
                task.solve(rows)?;
                Ok(task.facts.rate(
                    rows.boards(),
                    chosen,
                    Rating::FOR_LEVELS,
                    false,
                    task.cancel,
                )?)
            }
            "depth" => task.find_depths(rows, chosen),
            _ => Ok(()),
        }
    }

    /// It is empty for a row without a value, such as the level of a puzzle with two solutions.
    pub fn group_of(&self, row: Row, facts: &Facts) -> String {
        let level = || facts.difficulties.get(row.board_index()?)?.level();
        let name = match (row.group(), self.0.as_str()) {
            (Some(value), _) => Some(excerpt(&value.into_text(), LONGEST_NAME)),
            (None, "clues") => row.board().ok().map(|board| board.clue_count().to_string()),
            (None, "depth") => {
                row.board_index().and_then(|it| facts.depths.get(it)).map(u8::to_string)
            }
            (None, _) => level().map(|level| level.name().into()),
        };
        name.unwrap_or_default()
    }

    pub fn check_count(groups: usize) -> Result<(), OperationError> {
        if groups > MOST_GROUPS { Err(OperationError::TooManyGroups(MOST_GROUPS)) } else { Ok(()) }
    }
}
