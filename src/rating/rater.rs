//! Takes a puzzle step by step.

use std::ops::{ControlFlow, RangeInclusive};

use super::chains::Chains;
use super::changes::Changes;
use super::deduction::{Deduction, Effect, Notes, Reason};
use super::grid::{CellDigit, Grid, cell_name, cells_in};
use super::order::{Finder, ORDER};
use super::step::{Candidate, Step};
use super::{Level, Rating, Technique};
use crate::board::{BoardView, PencilMarks, Puzzle, Solution};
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

    /// Whether it has been rated as far as a step above `limit`, or to the end.
    pub(crate) fn reaches(&self, limit: Rating) -> bool {
        !self.capped || self.rating > limit
    }

    /// The level, unless a lower bound leaves it open.
    pub fn level(&self) -> Option<Level> {
        Some(self.rating.level()).filter(|&level| !self.capped || level == Level::Extreme)
    }
}

/// Rates puzzles that have one solution. It keeps its working memory from one to the next.
#[derive(Default)]
pub struct Rater {
    chains: Chains,
    /// For each search, what has changed since it last found nothing.
    unsearched: [Changes; ORDER.len()],
}

enum Next {
    Step(Deduction),
    /// No step is within the limit. The next has at least this rating.
    Beyond(Rating, Option<Technique>),
}

impl Rater {
    /// Stops at the first step that is harder than `limit`, which may be [`Rating::MAX`].
    pub fn rate(
        &mut self,
        puzzle: BoardView,
        solution: &Solution,
        limit: Rating,
        cancel: &Cancel,
    ) -> Result<Difficulty, Cancelled> {
        let mut grid = Grid::new(puzzle, &solution.0);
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

    /// Hands `take` each step, with the candidates before it, until the board is full, or it has had enough.
    pub fn explain(
        &mut self,
        puzzle: BoardView,
        solution: &Solution,
        cancel: &Cancel,
        take: &mut dyn FnMut(Step, PencilMarks) -> Result<ControlFlow<()>, Cancelled>,
    ) -> Result<(), Cancelled> {
        let mut grid = Grid::new(puzzle, &solution.0);
        let mut notes = Notes::wanted();
        while grid.empty != 0 {
            let Next::Step(step) = self.next(&mut grid, Rating::MAX, &mut notes, cancel)? else {
                unreachable!("no step is beyond the highest rating")
            };
            if take(explained(&grid, &step, notes.take()), pencil_marks(&grid))?.is_break() {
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
                Finder::Pattern(find) => find(grid, notes),
                Finder::Local(find) => find(grid, *unsearched, notes),
                Finder::Chains(family) => {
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
        Ok(match limit < Rating::GUESS {
            true => Next::Beyond(Rating::GUESS, Some(Technique::Guess)),
            false => Next::Step(guess(grid, notes)),
        })
    }
}

/// Reveals the first cell with the fewest candidates.
fn guess(grid: &Grid, notes: &mut Notes) -> Deduction {
    let cell = cells_in(grid.empty).min_by_key(|&cell| grid.digits[cell].count_ones());
    let cell = cell.expect("the board is not full");
    let digit = grid.solution[cell];
    notes.write(|| Reason {
        cells: 1 << cell,
        text: format!("No technique helps here. The solution has {digit} in {}.", cell_name(cell)),
    });
    let effect = Effect::Place(CellDigit::new(cell, usize::from(digit - 1)));
    Deduction { technique: Technique::Guess, rating: Rating::GUESS, effect }
}

fn explained(grid: &Grid, step: &Deduction, Reason { cells, text }: Reason) -> Step {
    let (mut placements, mut eliminations) = (Vec::new(), Vec::new());
    match &step.effect {
        Effect::Place(it) => {
            placements.push(Candidate { cell: it.cell.into(), digit: it.digit + 1 })
        }
        Effect::Eliminate(by_digit) => {
            for (digit, &cells) in (1..).zip(by_digit) {
                eliminations.extend(cells_in(cells).map(|cell| Candidate { cell, digit }));
            }
            eliminations.sort_unstable_by_key(|it| (it.cell, it.digit));
        }
    }
    let (board, cells) = (Puzzle(grid.cells), cells_in(cells).collect());
    let Deduction { technique, rating, .. } = *step;
    Step { board, technique, rating, placements, eliminations, cells, text }
}

/// Each cell's candidates, of which a filled one has only its digit.
fn pencil_marks(grid: &Grid) -> PencilMarks {
    PencilMarks(std::array::from_fn(|cell| grid.digits[cell] | 1 << grid.cells[cell] >> 1))
}
