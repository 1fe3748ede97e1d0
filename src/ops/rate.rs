//! `rate`: how hard each puzzle is for a person.

use std::sync::{Arc, Mutex};

use super::difficulty_counts::DifficultyCounts;
use super::error::OperationError;
use super::fact_columns::rating_caption;
use super::facts::Fact;
use super::operation::{OneResultEach, Operation, Repeatable, Start, run_one};
use super::result_row::ResultRow;
use super::task::Task;
use super::work::{Description, RowCost, Work};
use crate::board::{AnyBoard, Puzzle};
use crate::lock::lock;
use crate::rating::{Difficulty, Rating};
use crate::report::Findings;
use crate::rows::Rows;
use crate::solver::Status;

/// Rates how hard puzzles are for a person, on Sudoku Explainer's scale.
///
/// ```
/// use ninefold::{Level, Puzzle, Rate};
///
/// let puzzle: Puzzle = "..3.2.6..9..3.5..1..18.64....81.29..7.......8..67.82....26.95..8..2.3..9..5.1.3..".parse()?;
/// let difficulty = Rate::new().one(&puzzle).difficulty.unwrap();
/// assert_eq!((difficulty.rating.to_string(), difficulty.level()), ("1.2".into(), Some(Level::Easy)));
/// # Ok::<(), ninefold::ParsePuzzleError>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct Rate {
    pub(crate) max_rating: Option<Rating>,
}

/// What [`Rate`] found for one puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rated {
    /// The verdict.
    pub status: Status,
    /// Only a [`Status::Unique`] puzzle has one.
    pub difficulty: Option<Difficulty>,
}

impl Rate {
    /// Rates each puzzle in full.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops at the first harder step, with a rating that is [`Difficulty::capped`].
    pub fn max_rating(self, rating: Rating) -> Self {
        Self { max_rating: Some(rating) }
    }

    /// Rates one puzzle.
    pub fn one(&self, puzzle: &Puzzle) -> Rated {
        run_one(self, puzzle, None).remove(0)
    }
}

impl OneResultEach for Rate {}

impl<B: AnyBoard> Operation<B> for Rate {
    type Output = Rated;

    fn collect(row: &ResultRow, results: &mut Vec<Rated>) {
        results.push(Rated { status: row.status(), difficulty: row.difficulty() });
    }
}

impl Start for Rate {
    fn start(&self) -> Arc<dyn Work> {
        let limit = self.max_rating.unwrap_or(Rating::MAX);
        Arc::new(RateWork { limit, counts: Mutex::default() })
    }
}

struct RateWork {
    limit: Rating,
    counts: Mutex<DifficultyCounts>,
}

impl Work for RateWork {
    fn describe(&self) -> Description {
        Description {
            default_columns: match self.limit {
                Rating::MAX => &["puzzle", "rating", "level", "technique", "status"],
                // Under a limit, many a rating is only a bound.
                _ => &["puzzle", "rating", "level", "technique", "status", "capped"],
            },
            decoration: rating_caption,
            cost: RowCost::RATING,
            is_row_by_row: true,
            ..Description::new("rate", "Rated")
        }
    }

    fn process(&self, rows: &Rows, task: &mut Task) -> Result<(), OperationError> {
        task.max_rating = self.limit;
        // With only `depth` or `level` among the columns, the rest of a rating is not worth its time.
        let wanted = task.demand.facts;
        let limit = match wanted {
            _ if wanted.has(Fact::Difficulty) => Some(Rating::MAX),
            _ if wanted.has(Fact::Level) => Some(Rating::FOR_LEVELS),
            _ if wanted.has(Fact::Depth) => None,
            _ => Some(Rating::MAX),
        };
        if let Some(limit) = limit {
            task.rate(rows, &rows.boards().indices(), limit.min(self.limit))?;
            lock(&self.counts).add(task.facts, self.limit);
        }
        task.emit_each(rows)
    }

    fn operation(&self) -> Option<Arc<dyn Repeatable>> {
        Some(Arc::new(Rate::new().max_rating(self.limit)))
    }

    fn findings(&self) -> Findings {
        lock(&self.counts).findings()
    }
}
