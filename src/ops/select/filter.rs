//! Which rows pass. Each test is made only on the rows that the cheaper ones have left.

use std::ops::RangeInclusive;

use super::Choice;
use crate::board::BoardList;
use crate::cancel::Cancelled;
use crate::message::message;
use crate::ops::minimal::are_minimal;
use crate::ops::operation::Context;
use crate::ops::rate;
use crate::rating::{Difficulty, Level, Rater, Rating};
use crate::rows::{Row, Rows, at_line};
use crate::solver::{Outcome, Solver, Status};

/// An empty list, like `None`, lets every row pass.
#[derive(Clone, Debug, Default)]
pub struct Filter {
    pub statuses: Vec<Status>,
    pub clues: Option<RangeInclusive<usize>>,
    pub ratings: Option<RangeInclusive<Rating>>,
    pub levels: Vec<Level>,
    pub minimal: bool,
}

impl Filter {
    /// Those that a row can have here, where every search is complete.
    #[cfg(feature = "cli")]
    pub const STATUSES: [Status; 5] =
        [Status::Unique, Status::Multiple, Status::Unsolvable, Status::Invalid, Status::Malformed];

    pub(super) fn needs_solving(&self) -> bool {
        self.statuses.iter().any(|&status| status != Status::Malformed) || self.needs_ratings()
    }

    pub(super) fn needs_ratings(&self) -> bool {
        self.ratings.is_some() || !self.levels.is_empty()
    }

    /// Drops the choices that fail. The others get a difficulty if a test needs it.
    pub(super) fn apply(
        &self,
        rows: &Rows,
        choices: &mut Vec<Choice>,
        context: &mut Context,
    ) -> Result<(), Cancelled> {
        if let Some(clues) = &self.clues {
            let has_clues = |row: Row| row.board().is_ok_and(|it| clues.contains(&it.clue_count()));
            choices.retain(|choice| has_clues(rows.row(choice.index)));
        }
        if !self.statuses.is_empty() {
            let status = |row: Row| match row.board() {
                Ok(_) => row.pick(context.outcomes).map(Outcome::status),
                Err(_) => Some(Status::Malformed),
            };
            choices.retain(|it| {
                status(rows.row(it.index)).is_some_and(|it| self.statuses.contains(&it))
            });
        }
        if self.minimal {
            let mut puzzles = BoardList::new(rows.boards().kind());
            choices.retain(|choice| rows.row(choice.index).board().is_ok());
            for board in choices.iter().flat_map(|choice| rows.row(choice.index).board()) {
                puzzles.push(board);
            }
            let mut verdicts = are_minimal(Solver::new(), &puzzles, context.cancel)?.into_iter();
            choices.retain(|_| verdicts.next() == Some(Some(true)));
        }
        if self.needs_ratings() {
            self.rate(rows, choices, context)?;
            choices.retain(|choice| choice.difficulty.is_some_and(|found| self.admits(found)));
        }
        Ok(())
    }

    /// Gives a difficulty to each choice that has none yet.
    pub(super) fn rate(
        &self,
        rows: &Rows,
        choices: &mut [Choice],
        context: &mut Context,
    ) -> Result<(), Cancelled> {
        let ratings = self.ratings.clone().unwrap_or(Rating::NONE..=Rating::MAX);
        let of_levels = self.levels.iter().map(|level| *level.ratings().end()).max();
        let limit = of_levels.unwrap_or(Rating::MAX).min(*ratings.end());
        let mut rater = Rater::default();
        for choice in choices.iter_mut().filter(|choice| choice.difficulty.is_none()) {
            let row = rows.row(choice.index);
            let (Ok(puzzle), Some(outcome)) = (row.puzzle(), row.pick_mut(context.outcomes)) else {
                continue;
            };
            choice.difficulty =
                rate::difficulty(&mut rater, puzzle, outcome, limit, context.cancel)?;
            let is_open =
                |it: &Difficulty| it.capped && it.rating <= limit && !it.is_within(&ratings);
            if let Some(found) = choice.difficulty.filter(is_open) {
                context.warnings.add_once("ratings that are only bounds", || {
                    let text = format!(
                        "its rating is only known to be at least {}, so it is left out, as are all like it",
                        found.rating
                    );
                    at_line(row.file(), row.line(), message![text])
                });
            }
        }
        Ok(())
    }

    fn admits(&self, found: Difficulty) -> bool {
        self.ratings.as_ref().is_none_or(|ratings| found.is_within(ratings))
            && (self.levels.is_empty() || found.level().is_some_and(|it| self.levels.contains(&it)))
    }
}
