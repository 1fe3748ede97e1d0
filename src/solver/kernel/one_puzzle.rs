//! Solves one puzzle from start to end, in the layout of [`single`](super::single).

use std::time::Instant;

use super::search::KernelSearch;
use super::single::finish;
use super::smallest;
use super::state::State;
use crate::board::{PencilMarks, Puzzle};
use crate::cancel::{Cancel, Cancelled};
use crate::solver::outcome::{Goal, Listener, Outcome};
use crate::solver::vector::Backend;

/// Solves `puzzle` into `outcome`. A `listener` gets every solution that the search meets.
pub fn solve_one<B: Backend>(
    cpu: B,
    puzzle: &Puzzle,
    marks: Option<&PencilMarks>,
    outcome: &mut Outcome,
    goal: &Goal,
    cancel: &Cancel,
    mut listener: Option<Listener>,
) -> Result<(), Cancelled> {
    let started = Instant::now();
    let mut search = KernelSearch::default();
    // Scores know nothing of pencil marks, and would double their guesses.
    if marks.is_none() {
        search.restart(puzzle, goal);
    }
    let state = cpu.run(
        #[inline(always)]
        || State::new(puzzle),
    );
    finish(cpu, state, marks, &mut search, goal, cancel, &mut |solved, number| {
        let cells = || {
            cpu.run(
                #[inline(always)]
                || solved.cells(),
            )
        };
        if number == 1 {
            *outcome.cells_mut() = cells();
        }
        if let Some(listener) = &mut listener {
            listener(&cells());
        }
    })?;
    outcome.set_verdict(puzzle.view(), search.counts, goal, started.elapsed().as_nanos() as u64);
    if goal.smallest {
        smallest::make_smallest(cpu, puzzle, marks, outcome, goal, cancel)
    } else {
        Ok(())
    }
}
