//! `generate`: new puzzles with one solution.
//!
//! Candidates are numbered, and each depends on the seed and its number alone. The output is the
//! first that meet the request, so a longer run starts with a shorter one. In a [`search`], a candidate
//! depends on the earlier ones too.

mod cages;
mod candidates;
mod classic;
mod general;
#[cfg(feature = "cli")]
mod given;
mod neighbours;
mod regions;
mod request;
mod rivals;
mod search;
mod swaps;
mod symmetry;
mod variants;
mod work;

use std::marker::PhantomData;
use std::ops::RangeInclusive;
use std::sync::Arc;

#[cfg(feature = "cli")]
pub use given::GivenPuzzles;
pub use request::Request;
pub use symmetry::Symmetry;
use work::GenerateWork;

use super::error::OperationError;
use super::result_row::ResultRow;
use super::seed::Seed;
use super::work::Work;
use crate::board::{AnyBoard, Board, Puzzle, Shape, Variant};
use crate::rating::{Level, Rating, Technique};
use crate::solver::{Isa, Outcome, Solver, UnsupportedIsa};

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
    pub(crate) request: Request,
    pub(crate) seed: Option<u64>,
    solver: Solver,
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
        Self {
            request: Request::new(0, Seed(0)),
            seed: None,
            solver: Solver::new(),
            makes: PhantomData,
        }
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
        let Self { request, seed, solver, .. } = self;
        Generate { request: Request { shape, ..request }, seed, solver, makes: PhantomData }
    }

    /// Makes puzzles that are of all these kinds, up to 16x16. [`Board::rules`] gives their regions and
    /// cages. Unless [`Self::clues`] or [`Self::min_guesses`] asks for more, they can be solved without
    /// a guess, and killers have no clues.
    ///
    /// ```
    /// use ninefold::{Generate, Variant};
    ///
    /// let made = Generate::new().variants([Variant::Killer]).one()?;
    /// assert!(made.solution.solves(&made.puzzle) && made.puzzle.clue_count() == 0);
    /// assert_eq!(made.puzzle.rules().cages.len(), 81);
    /// # Ok::<(), ninefold::Error>(())
    /// ```
    pub fn variants(mut self, variants: impl IntoIterator<Item = Variant>) -> Generate<Board> {
        self.request.variants = variants.into_iter().collect();
        let shape = self.request.shape;
        self.shape(shape)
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
        self.levels([level])
    }

    /// Keeps only puzzles of one of these levels. It replaces [`Self::rating`].
    pub fn levels(mut self, levels: impl IntoIterator<Item = Level>) -> Self {
        let difficulty = &mut self.request.difficulty;
        (difficulty.ratings, difficulty.levels) = (None, levels.into_iter().collect());
        self
    }

    /// Keeps only puzzles with one of these ratings. It replaces any levels.
    pub fn rating(mut self, ratings: RangeInclusive<Rating>) -> Self {
        let difficulty = &mut self.request.difficulty;
        (difficulty.ratings, difficulty.levels) = (Some(ratings), Vec::new());
        self
    }

    /// Keeps only puzzles whose hardest step uses one of these techniques.
    pub fn techniques(mut self, techniques: impl IntoIterator<Item = Technique>) -> Self {
        self.request.difficulty.techniques = techniques.into_iter().collect();
        self
    }

    /// Keeps only puzzles of this [depth](crate::Depth).
    pub fn depth(mut self, depth: u8) -> Self {
        self.request.depth = Some(depth);
        self
    }

    /// Makes puzzles by changing a few clues at a time, starting from these. No two are equivalent,
    /// and none is equivalent to one of these, but they are close relatives.
    pub fn near(mut self, puzzles: &[Puzzle]) -> Self {
        self.request.near = Some(puzzles.into());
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

    /// Chooses the instruction set, if this CPU has it. The puzzles are the same with any.
    pub fn isa(self, isa: Isa) -> Result<Self, UnsupportedIsa> {
        Ok(Self { solver: self.solver.isa(isa)?, ..self })
    }

    /// The state of a run that makes `count` puzzles.
    pub(crate) fn start(&self, count: u64) -> Result<Arc<dyn Work>, OperationError> {
        let request = Request { count, seed: Seed::or_fresh(self.seed), ..self.request.clone() };
        Ok(Arc::new(GenerateWork::new(request, self.solver)?))
    }

    pub(crate) fn collect(row: &ResultRow, results: &mut Vec<Generated<B>>) {
        let puzzle = row.input.and_then(|input| input.board().ok());
        let both = puzzle.zip(row.outcome().and_then(Outcome::solution_digits));
        let (puzzle, solution) = both.expect("a new puzzle has a solution");
        results.push(Generated { puzzle: B::from_view(puzzle), solution: row.to_board(solution) });
    }
}
