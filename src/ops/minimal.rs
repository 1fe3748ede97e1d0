//! Takes clues from puzzles for as long as each keeps its one solution.
//!
//! A *trial* solves a puzzle without some of its clues. A clue that is needed once stays needed as
//! others go, so one trial for each leaves a minimal puzzle.

use std::sync::Arc;

use rand::seq::SliceRandom;

use super::seed::Seed;
use crate::board::{BoardKind, BoardList, BoardView, RuleSet, Shape};
use crate::cancel::{Cancel, Cancelled};
use crate::solver::{Solver, Status};

/// A puzzle with one solution, from which clues are being removed.
pub struct Reduction<'a> {
    pub cells: Vec<u8>,
    pub rules: Option<Arc<RuleSet>>,
    /// The groups of cells that have had no trial. Each holds only clues or only blanks.
    groups: std::slice::Iter<'a, &'a [usize]>,
    on_trial: &'a [usize],
    most_to_remove: usize,
    removed: usize,
    /// Whether some clue has stayed only because its trial ran out of guesses.
    gave_up: bool,
}

impl<'a> Reduction<'a> {
    /// It will try to remove the `groups` in their order.
    pub fn new(puzzle: BoardView, groups: &'a [&'a [usize]], most_to_remove: usize) -> Self {
        let (cells, rules, groups) = (puzzle.cells.to_vec(), puzzle.rules.cloned(), groups.iter());
        Self { cells, rules, groups, on_trial: &[], most_to_remove, removed: 0, gave_up: false }
    }

    /// Makes `trial` the puzzle without the next group that might go, if there is one.
    fn next_trial(&mut self, trial: &mut [u8]) -> bool {
        let spare = self.most_to_remove - self.removed;
        let might_go = |group: &&&[usize]| self.cells[group[0]] != 0 && group.len() <= spare;
        let Some(group) = self.groups.find(might_go) else { return false };
        self.on_trial = group;
        trial.copy_from_slice(&self.cells);
        blank(trial, group);
        true
    }

    fn take_verdict(&mut self, status: Status) {
        self.gave_up |= status == Status::GaveUp;
        if status == Status::Unique {
            blank(&mut self.cells, self.on_trial);
            self.removed += self.on_trial.len();
        }
    }
}

fn blank(cells: &mut [u8], group: &[usize]) {
    for &cell in group {
        cells[cell] = 0;
    }
}

/// Takes each reduction to its end, or until it `is_settled`. All go in step, to fill the lanes.
pub fn reduce<'a: 'b, 'b>(
    solver: Solver,
    shape: Shape,
    mut active: Vec<&'b mut Reduction<'a>>,
    is_settled: fn(&Reduction) -> bool,
    cancel: &Cancel,
) -> Result<(), Cancelled> {
    let (mut trial, mut trials) = (vec![0; shape.cells()], BoardList::default());
    let mut outcomes = Vec::new();
    while !active.is_empty() {
        trials.reset(BoardKind::of(shape));
        active.retain_mut(|reduction| {
            let goes_on = !is_settled(reduction) && reduction.next_trial(&mut trial);
            if goes_on {
                trials.push(BoardView {
                    rules: reduction.rules.as_ref(),
                    ..BoardView::new(shape, &trial)
                });
            }
            goes_on
        });
        solver.solve_boards(&trials, &mut outcomes, cancel)?;
        for (reduction, outcome) in active.iter_mut().zip(&outcomes) {
            reduction.take_verdict(outcome.status());
        }
    }
    Ok(())
}

/// Whether each of these puzzles with one solution needs all of its clues for that.
///
/// `None` if the solver's budget ran out.
pub fn are_minimal(
    solver: Solver,
    puzzles: &BoardList,
    cancel: &Cancel,
) -> Result<Vec<Option<bool>>, Cancelled> {
    reduce_singly(solver, puzzles, |it| it.gave_up || it.removed > 0, |it| it.removed == 0, cancel)
}

/// For each puzzle, the cells of a minimal one with the same solution and some of the same clues.
///
/// `None` as in [`are_minimal`].
pub fn minimized(
    solver: Solver,
    puzzles: &BoardList,
    cancel: &Cancel,
) -> Result<Vec<Option<Vec<u8>>>, Cancelled> {
    reduce_singly(solver, puzzles, |it| it.gave_up, |it| it.cells, cancel)
}

/// Tries the clues one by one, and gives a `result` for each puzzle whose trials all ended.
fn reduce_singly<T>(
    solver: Solver,
    puzzles: &BoardList,
    is_settled: fn(&Reduction) -> bool,
    result: fn(Reduction) -> T,
    cancel: &Cancel,
) -> Result<Vec<Option<T>>, Cancelled> {
    let shape = puzzles.kind().shape;
    // A fixed order. That of the rows would empty the top of the board, and crowd the bottom.
    let mut cells = Vec::from_iter(0..shape.cells());
    cells.shuffle(&mut Seed(0).rng(0));
    let groups = Vec::from_iter(cells.chunks(1));
    let start = |puzzle: BoardView| Reduction::new(puzzle, &groups, usize::MAX);
    let mut reductions = Vec::from_iter(puzzles.iter().map(start));
    reduce(solver, shape, reductions.iter_mut().collect(), is_settled, cancel)?;
    Ok(reductions.into_iter().map(|it| (!it.gave_up).then(|| result(it))).collect())
}
