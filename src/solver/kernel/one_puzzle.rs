//! Solves one puzzle from start to end, in the layout of [`single`](super::single).

use std::time::Instant;

use super::context::Context;
use super::search::KernelSearch;
use super::single::finish;
use super::smallest;
use super::state::State;
use crate::board::{PencilMarks, Puzzle};
use crate::cancel::Cancelled;
use crate::solver::outcome::{Listener, Outcome};
use crate::solver::vector::Backend;

/// Solves `puzzle` into `outcome`. A `listener` gets every solution that the search meets.
pub fn solve_one<B: Backend>(
    cpu: B,
    puzzle: &Puzzle,
    marks: Option<&PencilMarks>,
    outcome: &mut Outcome,
    context: &Context,
    mut listener: Option<Listener>,
) -> Result<(), Cancelled> {
    let (goal, started) = (&context.goal, Instant::now());
    let mut search = KernelSearch::default();
    search.plan(puzzle, marks, goal);
    let state = cpu.run(
        #[inline(always)]
        || State::new(puzzle),
    );
    finish(cpu, state, marks, &mut search, context, &mut |solved, number| {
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
        smallest::make_smallest(cpu, puzzle, marks, outcome, context)
    } else {
        Ok(())
    }
}
