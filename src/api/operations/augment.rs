use super::sealed::{Operation, Sealed};
use crate::api::batch::run_one;
use crate::board::AnyBoard;
use crate::board::Puzzle;
use crate::ops::augment::{self, EquivalentCopy};
use crate::ops::{ResultRow, Seed};

/// Makes random equivalent copies of puzzles, and gives their answers the same transforms.
///
/// In a batch, row `i` becomes the results from `i * copies` on, or from `i * (copies + 1)` with
/// [`Self::include_original`].
///
/// ```
/// use ninefold::{Augment, Puzzle};
///
/// let puzzle: Puzzle = "..3.2.6..9..3.5..1..18.64....81.29..7.......8..67.82....26.95..8..2.3..9..5.1.3..".parse()?;
/// let copies = Augment::new(3).seed(1).one(&puzzle, None);
/// assert!(copies.iter().all(|copy| copy.puzzle.canonical() == puzzle.canonical()));
///
/// let all = Augment::new(3).seed(1).include_original(true).one(&puzzle, None);
/// assert_eq!((all[0].puzzle, &all[1..]), (puzzle, &copies[..]));
/// # Ok::<(), ninefold::ParsePuzzleError>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Augment {
    copies: u64,
    includes_original: bool,
    seed: Option<u64>,
}

/// One copy that [`Augment`] made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Augmented<B = Puzzle> {
    /// The transformed puzzle.
    pub puzzle: B,
    /// The transformed answer, if one was given.
    pub answer: Option<B>,
}

impl Augment {
    /// Makes this many copies of each row, with a fresh seed for each run.
    pub fn new(copies: u64) -> Self {
        Self { copies, includes_original: false, seed: None }
    }

    /// Fixes the copies, for any number of threads.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// Puts each row's own puzzle and answer before its copies, which stay the same.
    pub fn include_original(self, include: bool) -> Self {
        Self { includes_original: include, ..self }
    }

    /// The copies of one puzzle, which are those of the first row of a batch.
    pub fn one(&self, puzzle: &Puzzle, answer: Option<&Puzzle>) -> Vec<Augmented> {
        run_one(self, puzzle, answer)
    }
}

impl<B: AnyBoard> Operation<B> for Augment {
    type Output = Augmented<B>;
}

impl<B: AnyBoard> Sealed<B, Augmented<B>> for Augment {
    type Inner = augment::Augment;

    fn start(&self) -> augment::Augment {
        augment::Augment::new(self.copies, Seed::or_fresh(self.seed), 0)
            .include_original(self.includes_original)
    }

    fn collect(row: ResultRow<EquivalentCopy>, results: &mut Vec<Augmented<B>>) {
        let answer = row.own.answer().map(B::from_view);
        results.extend(row.own.puzzle().map(|it| Augmented { puzzle: B::from_view(it), answer }));
    }
}
