//! Takes a puzzle step by step.

use std::ops::{ControlFlow, RangeInclusive};

use super::chains::Chains;
use super::changes::Changes;
use super::grid::{Candidate, Grid, Nine, cell_name, cells_in};
use super::order::{ORDER, Search};
use super::step::{Effect, Notes, Reason, Step};
use super::{Level, Rating, Technique};
use crate::board::{CELLS, Puzzle, Solution};
use crate::cancel::{Cancel, Cancelled};

/// How hard a puzzle is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Difficulty {
    /// The hardest step. It is 0 for a full board.
    pub rating: Rating,
    /// The hardest step up to the first placement.
    pub pearl: Rating,
    /// The first step.
    pub diamond: Rating,
    /// That of the first step with the rating, if that step was found.
    pub technique: Option<Technique>,
    /// The steps that were taken.
    pub steps: u32,
    /// Whether it stopped early, so that `rating` is a lower bound. So is `pearl` or `diamond`, if it
    /// had not come that far.
    pub capped: bool,
}

impl Difficulty {
    /// Whether the rating is known to be one of these. A lower bound is within only a range that
    /// has no end.
    pub(crate) fn is_within(&self, ratings: &RangeInclusive<Rating>) -> bool {
        ratings.contains(&self.rating) && (!self.capped || *ratings.end() == Rating::MAX)
    }

    /// The level, unless a lower bound leaves it open.
    pub fn level(&self) -> Option<Level> {
        Some(self.rating.level()).filter(|&level| !self.capped || level == Level::Extreme)
    }
}

/// One step of a solution, with its reason.
#[derive(Clone)]
pub struct ExplainedStep {
    /// The board before the step.
    pub board: Puzzle,
    /// Each cell's candidates before the step. A filled cell has none.
    pub candidates: [Nine; CELLS],
    pub technique: Technique,
    pub rating: Rating,
    pub placement: Option<Candidate>,
    /// In row order. A placement's own consequences are not listed.
    pub eliminations: Vec<Candidate>,
    /// The cells of the pattern, in row order.
    pub cells: Vec<usize>,
    pub text: String,
}

/// Rates puzzles that have one solution. It keeps its working memory from one to the next.
#[derive(Default)]
pub struct Rater {
    chains: Chains,
    /// For each search, what has changed since it last found nothing.
    unsearched: [Changes; ORDER.len()],
}

enum Next {
    Step(Step),
    /// No step is within the limit. The next has at least this rating.
    Beyond(Rating, Option<Technique>),
}

impl Rater {
    /// Stops at the first step that is harder than `limit`, which may be [`Rating::MAX`].
    pub fn rate(
        &mut self,
        puzzle: &Puzzle,
        solution: &Solution,
        limit: Rating,
        cancel: &Cancel,
    ) -> Result<Difficulty, Cancelled> {
        let mut grid = Grid::new(&puzzle.0, &solution.0);
        let (none, empty_at_first) = (Rating::NONE, grid.empty);
        let mut found = Difficulty {
            rating: none,
            pearl: none,
            diamond: none,
            technique: None,
            steps: 0,
            capped: false,
        };
        while grid.empty != 0 && !found.capped {
            let next = self.next(&mut grid, limit, &mut Notes::default(), cancel)?;
            let (rating, technique) = match &next {
                Next::Step(step) => (step.rating, Some(step.technique)),
                Next::Beyond(rating, technique) => (*rating, *technique),
            };
            if rating > found.rating {
                (found.rating, found.technique) = (rating, technique);
            }
            if grid.empty == empty_at_first {
                found.pearl = found.rating;
            }
            if found.steps == 0 {
                found.diamond = rating;
            }
            match next {
                Next::Step(step) => {
                    step.effect.apply(&mut grid);
                    found.steps += 1;
                }
                Next::Beyond(..) => found.capped = true,
            }
        }
        Ok(found)
    }

    /// Hands `take` each step until the board is full, or it has had enough.
    ///
    /// The first guess fixes the puzzle's rating. What follows it says nothing about the puzzle, so
    /// a step that would rate higher is replaced by another guess.
    pub fn explain(
        &mut self,
        puzzle: &Puzzle,
        solution: &Solution,
        cancel: &Cancel,
        take: &mut dyn FnMut(ExplainedStep) -> Result<ControlFlow<()>, Cancelled>,
    ) -> Result<(), Cancelled> {
        let mut grid = Grid::new(&puzzle.0, &solution.0);
        let (mut notes, mut hardest, mut limit) = (Notes::wanted(), Rating::NONE, Rating::MAX);
        while grid.empty != 0 {
            let step = match self.next(&mut grid, limit, &mut notes, cancel)? {
                Next::Step(step) => step,
                Next::Beyond(..) => {
                    limit = hardest.max(Rating::NESTED);
                    guess(&grid, limit, &mut notes)
                }
            };
            hardest = hardest.max(step.rating);
            if take(ExplainedStep::new(&grid, &step, notes.take()))?.is_break() {
                break;
            }
            step.effect.apply(&mut grid);
        }
        Ok(())
    }

    #[inline]
    fn next(
        &mut self,
        grid: &mut Grid,
        limit: Rating,
        notes: &mut Notes,
        cancel: &Cancel,
    ) -> Result<Next, Cancelled> {
        let changes = std::mem::take(&mut grid.changes);
        for unsearched in &mut self.unsearched {
            *unsearched |= changes;
        }
        for (&(least, search), unsearched) in ORDER.iter().zip(&mut self.unsearched) {
            if least > limit {
                return Ok(Next::Beyond(least, None));
            }
            let found = match search {
                Search::Pattern(find) => find(grid, notes),
                Search::Local(find) => find(grid, *unsearched, notes),
                Search::Chains(family) => {
                    self.chains.find(family, grid, *unsearched, notes, cancel)?
                }
            };
            match found {
                Some(step) if step.rating > limit => {
                    return Ok(Next::Beyond(step.rating, Some(step.technique)));
                }
                Some(step) => return Ok(Next::Step(step)),
                None => *unsearched = Changes::default(),
            }
        }
        Ok(Next::Beyond(Rating::NESTED, Some(Technique::Guess)))
    }
}

/// Reveals the first cell with the fewest candidates.
fn guess(grid: &Grid, rating: Rating, notes: &mut Notes) -> Step {
    let cell = cells_in(grid.empty).min_by_key(|&cell| grid.digits[cell].count_ones());
    let cell = cell.expect("the board is not full");
    let digit = grid.solution[cell];
    notes.write(|| Reason {
        cells: 1 << cell,
        text: format!("No technique helps here. The solution has {digit} in {}.", cell_name(cell)),
    });
    let effect = Effect::Place(Candidate::new(cell, usize::from(digit - 1)));
    Step { technique: Technique::Guess, rating, effect }
}

impl ExplainedStep {
    fn new(grid: &Grid, step: &Step, Reason { cells, text }: Reason) -> Self {
        let (mut placement, mut eliminations) = (None, Vec::new());
        match &step.effect {
            Effect::Place(candidate) => placement = Some(*candidate),
            Effect::Eliminate(by_digit) => {
                for (digit, &cells) in by_digit.iter().enumerate() {
                    eliminations.extend(cells_in(cells).map(|cell| Candidate::new(cell, digit)));
                }
                eliminations.sort_unstable();
            }
        }
        let (board, cells) = (Puzzle(grid.cells), cells_in(cells).collect());
        let Step { technique, rating, .. } = *step;
        Self {
            board,
            candidates: grid.digits,
            technique,
            rating,
            placement,
            eliminations,
            cells,
            text,
        }
    }
}
