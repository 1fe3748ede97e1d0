//! Makes puzzles by taking clues from full boards, many in step so that the lanes stay full.

use std::ops::Range;

use rand::RngExt;
use rand::seq::SliceRandom;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::request::Request;
use super::swaps::{CellSet, swaps};
use crate::board::{CELLS, Puzzle, Transform};
use crate::solver::{Outcome, Solver, Status};
use crate::sync::cancel::{Cancel, Cancelled};

/// Minimal puzzles with more clues than this are too rare to be found by chance.
pub const MOST_CLUES_IF_MINIMAL: usize = 28;

pub struct Candidate {
    pub number: u64,
    pub puzzle: Puzzle,
    pub outcome: Outcome,
}

/// A full board from which clues are being removed.
struct Reduction {
    puzzle: Puzzle,
    clues: CellSet,
    /// It stops at this many clues.
    floor: usize,
    /// Each of these needs a clue. That settles many trials without the solver.
    swaps: Vec<CellSet>,
    /// The orbits that have not been tried, from the last.
    untried: Vec<CellSet>,
    /// How many of them to try at once. That changes no result, and the first rarely fail.
    stride: usize,
}

/// Makes the candidates with these numbers, and keeps those that meet the request.
pub fn candidates(
    request: &Request,
    solver: Solver,
    numbers: Range<u64>,
    cancel: &Cancel,
) -> Result<Vec<Candidate>, Cancelled> {
    let as_set = |cells: &Vec<usize>| cells.iter().map(|cell| 1 << cell).sum();
    let orbits: Vec<CellSet> = request.symmetry.orbits().iter().map(as_set).collect();
    let mut rngs: Vec<_> = numbers.clone().map(|number| request.seed.rng(number)).collect();
    let mut outcomes = Vec::new();
    let mut trials: Vec<Puzzle> = rngs.iter_mut().map(diagonal_boxes).collect();
    solver.first(true).solve_into(&trials, &mut outcomes, cancel)?;
    let start = |(rng, outcome)| Reduction::new(request, &orbits, outcome, rng);
    let mut reductions: Vec<Reduction> = rngs.iter_mut().zip(&outcomes).map(start).collect();

    let mut active: Vec<&mut Reduction> = reductions.iter_mut().collect();
    while !active.is_empty() {
        trials.clear();
        active.retain_mut(|reduction| reduction.trial().map(|trial| trials.push(trial)).is_some());
        solver.solve_into(&trials, &mut outcomes, cancel)?;
        for (reduction, outcome) in active.iter_mut().zip(&outcomes) {
            reduction.learn(outcome.status() == Status::Unique);
        }
    }

    let fitting = numbers
        .zip(reductions)
        .filter(|(_, reduction)| request.clues.contains(&(reduction.clues.count_ones() as usize)));
    let (numbers, puzzles): (Vec<_>, Vec<_>) =
        fitting.map(|(number, reduction)| (number, reduction.puzzle)).unzip();
    solver.solve_into(&puzzles, &mut outcomes, cancel)?;
    let all = numbers
        .into_iter()
        .zip(puzzles)
        .zip(outcomes)
        .map(|((number, puzzle), outcome)| Candidate { number, puzzle, outcome });
    Ok(all.filter(|candidate| candidate.outcome.guesses() >= request.min_guesses).collect())
}

/// The three boxes on the diagonal share no line, and however they are filled there is a solution.
fn diagonal_boxes(rng: &mut Xoshiro256PlusPlus) -> Puzzle {
    let mut puzzle = Puzzle::EMPTY;
    for corner in [0, 30, 60] {
        let mut digits = [1, 2, 3, 4, 5, 6, 7, 8, 9];
        digits.shuffle(rng);
        for (index, digit) in digits.into_iter().enumerate() {
            puzzle.0[corner + index / 3 * 9 + index % 3] = digit;
        }
    }
    puzzle
}

impl Reduction {
    fn new(
        request: &Request,
        orbits: &[CellSet],
        filled: &Outcome,
        rng: &mut Xoshiro256PlusPlus,
    ) -> Self {
        let full = Puzzle(filled.solution().expect("diagonal boxes always have a solution").0);
        // The solver fills the other boxes in its own way, which a transform hides.
        let full = Transform::random(rng).apply(&full);
        let mut untried = orbits.to_vec();
        untried.shuffle(rng);
        let (fewest, most) = (*request.clues.start(), CELLS.min(*request.clues.end()));
        let floor =
            if fewest > MOST_CLUES_IF_MINIMAL { rng.random_range(fewest..=most) } else { 0 };
        let (clues, stride) = ((1 << CELLS) - 1, orbits.len() * 3 / 10);
        Self { puzzle: full, clues, floor, swaps: swaps(&full.0), untried, stride }
    }

    /// The puzzle without the next orbits, unless it is finished.
    fn trial(&mut self) -> Option<Puzzle> {
        while !self.untried.is_empty() {
            self.stride = self.stride.clamp(1, self.untried.len());
            let left = self.left();
            if left.count_ones() as usize >= self.floor
                && self.swaps.iter().all(|swap| swap & left != 0)
            {
                return Some(self.with_only(left));
            }
            self.learn(false);
        }
        None
    }

    fn learn(&mut self, is_unique: bool) {
        if is_unique {
            (self.puzzle, self.clues) = (self.with_only(self.left()), self.left());
        }
        if is_unique || self.stride == 1 {
            self.untried.truncate(self.untried.len() - self.stride);
        }
        self.stride /= 2;
    }

    fn left(&self) -> CellSet {
        self.untried.iter().rev().take(self.stride).fold(self.clues, |left, orbit| left & !orbit)
    }

    fn with_only(&self, left: CellSet) -> Puzzle {
        let (mut puzzle, mut removed) = (self.puzzle, self.clues & !left);
        while removed != 0 {
            puzzle.0[removed.trailing_zeros() as usize] = 0;
            removed &= removed - 1;
        }
        puzzle
    }
}
