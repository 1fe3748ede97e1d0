use std::marker::PhantomData;
use std::ops::RangeInclusive;

use crate::api::batch::{Results, settings};
use crate::api::error::Error;
use crate::batch::{self, Part};
use crate::board::BoardKind;
use crate::board::{AnyBoard, SealedBoard};
use crate::board::{Board, BoardView, Puzzle, Shape};
use crate::ops::generate::{self, Made, Request, Symmetry};
use crate::ops::{Producer, ResultRow, Seed};
use crate::rating::{Level, Rating};
use crate::solver::{Outcome, Solver};

/// Makes puzzles that have one solution. A seed gives the same puzzles as in the command.
///
/// ```
/// use ninefold::{Generate, Symmetry};
///
/// let generate = Generate::new().seed(1).clues(30..=34).symmetry(Symmetry::Rotate180);
/// let made = generate.batch(10, None)?.rows;
/// assert!(made.iter().all(|it| it.solution.solves(&it.puzzle) && it.puzzle.clue_count() >= 30));
/// assert_eq!(generate.one()?, made[0]);
/// # Ok::<(), ninefold::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Generate<B = Puzzle> {
    /// Its count and its seed are set for each run.
    request: Request,
    seed: Option<u64>,
    makes: PhantomData<B>,
}

/// One puzzle that [`Generate`] made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Generated<B: AnyBoard = Puzzle> {
    /// The puzzle.
    pub puzzle: B,
    /// Its only solution.
    pub solution: B::Solution,
}

impl Default for Generate {
    fn default() -> Self {
        Self::new()
    }
}

impl Generate {
    /// Makes minimal 9x9 puzzles of any pattern, with a fresh seed for each run.
    pub fn new() -> Self {
        Self { request: Request::new(0, Seed(0)), seed: None, makes: PhantomData }
    }
}

impl<B: AnyBoard> Generate<B> {
    /// Makes boards of this shape instead. Those above 9x9 may keep a few clues that they do not need.
    ///
    /// ```
    /// use ninefold::{Generate, Shape};
    ///
    /// let made = Generate::new().shape(Shape::of_size(6).unwrap()).one()?;
    /// assert!(made.solution.solves(&made.puzzle) && made.puzzle.digits().len() == 36);
    /// # Ok::<(), ninefold::Error>(())
    /// ```
    pub fn shape(self, shape: Shape) -> Generate<Board> {
        Generate { request: Request { shape, ..self.request }, seed: self.seed, makes: PhantomData }
    }

    /// Fixes the puzzles, for any number of threads. A longer run starts with a shorter one.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// Sets the number of clues. From 29 up, 9x9 puzzles are not minimal.
    pub fn clues(mut self, clues: RangeInclusive<usize>) -> Self {
        self.request.clues = clues;
        self
    }

    /// Sets the symmetry of the pattern of clues.
    pub fn symmetry(mut self, symmetry: Symmetry) -> Self {
        self.request.symmetry = symmetry;
        self
    }

    /// Keeps only puzzles of this level. It replaces [`Self::rating`].
    pub fn level(self, level: Level) -> Self {
        self.rating(level.ratings())
    }

    /// Keeps only puzzles with one of these ratings.
    pub fn rating(mut self, ratings: RangeInclusive<Rating>) -> Self {
        self.request.ratings = Some(ratings);
        self
    }

    /// Keeps only puzzles that take the default solver this many guesses.
    pub fn min_guesses(mut self, guesses: u64) -> Self {
        self.request.min_guesses = guesses;
        self
    }

    /// Gives up when this many candidates in a row fail. The default is 500,000 for 9x9, and fewer
    /// for slower sizes.
    pub fn max_attempts(mut self, attempts: u64) -> Self {
        self.request.max_attempts = Some(attempts.max(1));
        self
    }

    /// Makes one puzzle. For several, [`Self::batch`] is much faster.
    pub fn one(&self) -> Result<Generated<B>, Error> {
        Ok(self.batch(1, Some(1))?.rows.remove(0))
    }

    /// Makes `count` puzzles on `threads` threads, or on every core.
    pub fn batch(
        &self,
        count: usize,
        threads: Option<usize>,
    ) -> Result<Results<Generated<B>>, Error> {
        let operation = self.start(count as u64)?;
        // A rare request takes long even for one puzzle, so the count does not limit the threads.
        let threads =
            batch::threads_for(&operation, BoardKind::of(self.request.shape), usize::MAX, threads)
                .map_err(Error::new)?;
        let parts = std::iter::from_fn(|| operation.wants_more().then(Vec::new));
        let (parts, report) =
            batch::run(&operation, parts, &settings(threads)).map_err(Error::new)?;
        Ok(Results { rows: parts.concat(), report })
    }

    pub(in crate::api) fn start(&self, count: u64) -> Result<generate::Generate, Error> {
        let request = Request { count, seed: Seed::or_fresh(self.seed), ..self.request.clone() };
        generate::Generate::new(request, Solver::new()).map_err(Error::new)
    }
}

impl<B: AnyBoard> Part<generate::Generate> for Vec<Generated<B>> {
    fn load(&mut self, (): &mut ()) {}

    fn push(&mut self, row: ResultRow<Made>) {
        let (puzzle, digits) = (row.own.puzzle(), row.outcome.and_then(Outcome::solution_digits));
        let solution = BoardView::new(puzzle.shape, digits.expect("a new puzzle has a solution"));
        self.push(Generated {
            puzzle: B::from_view(puzzle),
            solution: B::Solution::from_view(solution),
        });
    }
}
