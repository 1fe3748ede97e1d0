//! Makes 9x9 puzzles by taking clues from full boards, many in step so that the lanes stay full.
//!
//! It removes the same clues as [`crate::ops::minimal`] would, but swaps and rivals spare most of
//! the search.

use rand::seq::SliceRandom;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::request::Request;
use super::rivals::{ClueIndex, Rivals};
use super::swaps::{SwapSet, swaps};
use crate::board::{BoardKind, BoardList, Puzzle, Shape, Transform};
use crate::cancel::{Cancel, Cancelled};
use crate::solver::{Outcome, Solver, Status};

/// A full board from which clues are being removed.
struct FastReduction<'a> {
    full: Puzzle,
    puzzle: Puzzle,
    index: ClueIndex,
    /// How many more clues may go.
    spare_clues: usize,
    orbits: &'a [Vec<usize>],
    /// They are taken from the last.
    steps: Vec<Removal>,
    /// The swaps that have a clue for good.
    kept_swaps: SwapSet,
    /// An orbit's clues go one by one, and all come back if one is needed.
    on_trial: &'a [usize],
    swaps_on_trial: SwapSet,
    removed: usize,
    /// The untested rivals of the clue that went last.
    rivals: Rivals,
}

/// An attempt to remove one orbit.
struct Removal {
    orbit: u8,
    swaps: SwapSet,
    /// The swaps that no later orbit is part of. Each needs a clue, which settles many steps
    /// without the solver.
    last_swaps: SwapSet,
}

/// Makes a puzzle with one solution from each source of random numbers.
pub fn puzzles(
    request: &Request,
    solver: Solver,
    rngs: &mut [Xoshiro256PlusPlus],
    cancel: &Cancel,
) -> Result<BoardList, Cancelled> {
    let (orbits, mut outcomes) = (request.symmetry.orbits(Shape::CLASSIC), Vec::new());
    let starts: Vec<Puzzle> = rngs.iter_mut().map(diagonal_boxes).collect();
    solver.for_trials().solve_into(&starts, &mut outcomes, cancel)?;
    let start = |(rng, outcome)| FastReduction::new(request, &orbits, outcome, rng);
    let mut reductions: Vec<FastReduction> = rngs.iter_mut().zip(&outcomes).map(start).collect();
    reduce(solver, &mut reductions, cancel)?;

    let mut puzzles = BoardList::new(BoardKind::CLASSIC);
    for reduction in &reductions {
        puzzles.push(reduction.puzzle.view());
    }
    Ok(puzzles)
}

fn reduce(
    solver: Solver,
    reductions: &mut [FastReduction],
    cancel: &Cancel,
) -> Result<(), Cancelled> {
    let (mut trials, mut outcomes) = (Vec::with_capacity(reductions.len()), Vec::new());
    let mut active: Vec<&mut FastReduction> = reductions.iter_mut().collect();
    while !active.is_empty() {
        trials.clear();
        active.retain_mut(|reduction| reduction.add_trial(&mut trials));
        solver.for_trials().solve_into(&trials, &mut outcomes, cancel)?;
        for (reduction, outcome) in active.iter_mut().zip(&outcomes) {
            if outcome.status() != Status::Unsolvable {
                reduction.put_back();
            }
        }
    }
    Ok(())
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

impl<'a> FastReduction<'a> {
    fn new(
        request: &Request,
        orbits: &'a [Vec<usize>],
        filled: &Outcome,
        rng: &mut Xoshiro256PlusPlus,
    ) -> Self {
        let full = Puzzle(filled.solution().expect("diagonal boxes always have a solution").0);
        // The solver fills the other boxes in its own way, which a transform hides.
        let full = Transform::random(rng).apply(&full);
        let mut steps = Vec::from_iter((0..orbits.len() as u8).map(|orbit| Removal {
            orbit,
            swaps: 0,
            last_swaps: 0,
        }));
        steps.shuffle(rng);
        let (swaps_of_cell, mut later) = (swaps(&full.0), 0);
        for step in &mut steps {
            let cells = orbits[usize::from(step.orbit)].iter();
            step.swaps = cells.fold(0, |swaps, &cell| swaps | swaps_of_cell[cell]);
            step.last_swaps = step.swaps & !later;
            later |= step.swaps;
        }
        Self {
            full,
            puzzle: full,
            index: ClueIndex::FULL,
            spare_clues: request.most_to_remove(rng),
            orbits,
            steps,
            kept_swaps: 0,
            on_trial: &[],
            swaps_on_trial: 0,
            removed: 0,
            rivals: Rivals::default(),
        }
    }

    /// Adds a board that must have no solution if the removal is to stand, unless it is finished.
    fn add_trial(&mut self, trials: &mut Vec<Puzzle>) -> bool {
        while self.rivals.is_empty() {
            if self.removed == self.on_trial.len() && !self.start_orbit() {
                return false;
            }
            let cell = self.on_trial[self.removed];
            self.removed += 1;
            self.toggle(cell);
            self.rivals = self.index.rivals(cell, self.full.0[cell]);
        }
        trials.push(self.puzzle);
        self.rivals.place_next(&mut trials.last_mut().expect("just pushed").0);
        true
    }

    /// Lets the last removal stand, and puts on trial the next orbit that might go.
    fn start_orbit(&mut self) -> bool {
        self.spare_clues -= std::mem::take(&mut self.removed);
        while let Some(step) = self.steps.pop() {
            let orbit = &self.orbits[usize::from(step.orbit)];
            if step.last_swaps & !self.kept_swaps == 0 && orbit.len() <= self.spare_clues {
                (self.on_trial, self.swaps_on_trial) = (orbit, step.swaps);
                return true;
            }
            self.kept_swaps |= step.swaps;
        }
        false
    }

    /// Puts back the orbit on trial, since a rival has a solution.
    fn put_back(&mut self) {
        for &cell in &self.on_trial[..self.removed] {
            self.toggle(cell);
        }
        self.kept_swaps |= self.swaps_on_trial;
        (self.on_trial, self.removed, self.rivals) = (&[], 0, Rivals::default());
    }

    fn toggle(&mut self, cell: usize) {
        self.puzzle.0[cell] ^= self.full.0[cell];
        self.index.toggle(cell, self.full.0[cell]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ops::generate::Symmetry;
    use crate::ops::{Seed, minimal};

    #[test]
    fn it_removes_the_same_clues_as_the_general_reduction() {
        let (solver, cancel) = (Solver::new(), &Cancel::default());
        let symmetries = [Symmetry::None, Symmetry::Rotate90, Symmetry::Diagonal];
        for (number, symmetry) in (0..12).zip(symmetries.into_iter().cycle()) {
            let clues = if number % 2 == 0 { Request::ANY_CLUES } else { 30..=40 };
            let request = Request { clues, symmetry, ..Request::new(1, Seed(1)) };
            let (orbits, rng) = (symmetry.orbits(Shape::CLASSIC), &mut request.seed.rng(number));
            let filled = solver.solve(&diagonal_boxes(rng));
            let mut fast = [FastReduction::new(&request, &orbits, &filled, rng)];

            let FastReduction { full, steps, spare_clues, .. } = &fast[0];
            let order =
                Vec::from_iter(steps.iter().rev().map(|it| &*orbits[usize::from(it.orbit)]));
            let mut plain =
                minimal::Reduction::new(crate::Puzzle(full.0).view(), &order, *spare_clues);
            minimal::reduce(solver, Shape::CLASSIC, vec![&mut plain], |_| false, cancel).unwrap();
            reduce(solver, &mut fast, cancel).unwrap();
            assert_eq!(plain.cells, fast[0].puzzle.0);
        }
    }
}
