//! Which rows pass. Each test is made only on the rows that the cheaper ones have left.

use std::ops::RangeInclusive;

use super::compare::{Condition, keys};
use crate::ops::difficulty_filter::DifficultyFilter;
use crate::ops::error::{OperationError, check_clues, check_rateable};
use crate::ops::task::Task;
use crate::rating::Difficulty;
use crate::rows::{Row, Rows};
use crate::solver::{Outcome, Status};

/// An empty list, like `None`, lets every row pass.
#[derive(Clone, Debug, Default)]
pub struct Filter {
    pub statuses: Vec<Status>,
    pub clues: Option<RangeInclusive<usize>>,
    pub difficulty: DifficultyFilter,
    pub minimal: bool,
    /// Each has its own index among the compared columns, and the keys of a sort follow them.
    pub conditions: Vec<Condition>,
}

impl Filter {
    /// Those that a row can have here, where every search is complete.
    #[cfg(feature = "cli")]
    pub const STATUSES: [Status; 5] =
        [Status::Unique, Status::Multiple, Status::Unsolvable, Status::Invalid, Status::Malformed];

    fn needs_solving(&self) -> bool {
        self.statuses.iter().any(|&status| status != Status::Malformed) || self.needs_ratings()
    }

    pub(super) fn needs_ratings(&self) -> bool {
        self.difficulty.limit().is_some()
    }

    /// Drops those of the `chosen` rows that fail.
    pub(super) fn apply(
        &self,
        rows: &Rows,
        chosen: &mut Vec<Row>,
        task: &mut Task,
    ) -> Result<(), OperationError> {
        if self.needs_ratings() {
            check_rateable(rows)?;
        }
        if self.needs_solving() {
            task.solve(rows)?;
        }
        if let Some(clues) = &self.clues {
            chosen.retain(|row| row.board().is_ok_and(|it| clues.contains(&it.clue_count())));
        }
        if !self.statuses.is_empty() {
            let status = |row: &Row| match row.board() {
                Ok(_) => row.pick(task.facts.outcomes()).map(Outcome::status),
                Err(_) => Some(Status::Malformed),
            };
            chosen.retain(|row| status(row).is_some_and(|it| self.statuses.contains(&it)));
        }
        self.apply_conditions(true, rows, chosen, task)?;
        if self.minimal {
            check_clues(rows, "`minimal` is")?;
            let unfinished = task.facts.find_minimal(
                task.solver,
                rows.boards(),
                &boards_of(chosen),
                task.cancel,
            )?;
            task.lose_minimal(rows, &unfinished);
            let minimal = &task.facts.minimal;
            chosen.retain(|row| row.board_index().and_then(|it| minimal.get(it)) == Some(&true));
        }
        if let Some(limit) = self.difficulty.limit() {
            task.rate(rows, &boards_of(chosen), limit)?;
            chosen.retain(|row| difficulty(row, task).is_some_and(|it| self.difficulty.admits(it)));
        }
        self.apply_conditions(false, rows, chosen, task)
    }

    /// Those on the input's columns cost next to nothing, and those on ours may cost much.
    fn apply_conditions(
        &self,
        on_input: bool,
        rows: &Rows,
        chosen: &mut Vec<Row>,
        task: &mut Task,
    ) -> Result<(), OperationError> {
        for (index, condition) in self.conditions.iter().enumerate() {
            if matches!(rows.operands.compared.get(index), Some(Some(_))) == on_input {
                let keys = keys((index, &condition.column), rows, chosen, task)?;
                condition.check_value(on_input, &keys)?;
                let mut keys = keys.into_iter();
                chosen.retain(|_| keys.next().is_some_and(|key| condition.admits(&key)));
            }
        }
        Ok(())
    }
}

fn boards_of(rows: &[Row]) -> Vec<usize> {
    rows.iter().filter_map(Row::board_index).collect()
}

fn difficulty(row: &Row, task: &Task) -> Option<Difficulty> {
    task.facts.difficulties.get(row.board_index()?).copied()
}
