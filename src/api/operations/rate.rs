use super::sealed::{OneResultEach, Operation, Sealed};
use crate::api::batch::run_one;
use crate::board::AnyBoard;
use crate::board::Puzzle;
use crate::ops::{ResultRow, rate};
use crate::rating::{Difficulty, Rating};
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
    max_rating: Option<Rating>,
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
    /// Rates each puzzle as far as the techniques go.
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
}

impl<B: AnyBoard> Sealed<B, Rated> for Rate {
    type Inner = rate::Rate;

    fn start(&self) -> rate::Rate {
        rate::Rate::new(self.max_rating)
    }

    fn collect(row: ResultRow<Option<Difficulty>>, results: &mut Vec<Rated>) {
        results.push(Rated { status: row.status(), difficulty: *row.own });
    }
}
