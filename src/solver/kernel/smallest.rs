//! From any solution to the smallest.

use std::time::Instant;

use super::context::Context;
use super::search::KernelSearch;
use super::single;
use super::state::{State, candidates};
use crate::board::{CELLS, Cells, PencilMarks, Puzzle};
use crate::cancel::Cancelled;
use crate::solver::outcome::{Goal, Outcome, SearchCounts};
use crate::solver::vector::Backend;

/// About twice the guesses that fill an empty board.
const FIRST_BUDGET: u64 = 128;

/// Replaces an outcome's solution with the smallest, and adds what that took.
#[cold]
pub fn make_smallest<B: Backend>(
    cpu: B,
    puzzle: &Puzzle,
    marks: Option<&PencilMarks>,
    outcome: &mut Outcome,
    context: &Context,
) -> Result<(), Cancelled> {
    if outcome.may_have_others() {
        let started = Instant::now();
        let mut counts = outcome.counts();
        make_cells_smallest(cpu, puzzle, marks, outcome.cells_mut(), &mut counts, context)?;
        outcome.set_verdict(
            puzzle.view(),
            counts,
            &context.goal,
            outcome.latency_ns() + started.elapsed().as_nanos() as u64,
        );
    }
    Ok(())
}

/// Goes cell by cell in row order, asking for each smaller digit whether any solution has it there.
/// Guessing in row order would do without this step, but has no bound in practice.
fn make_cells_smallest<B: Backend>(
    cpu: B,
    puzzle: &Puzzle,
    marks: Option<&PencilMarks>,
    solution: &mut Cells,
    counts: &mut SearchCounts,
    context: &Context,
) -> Result<(), Cancelled> {
    let mut fixed = State::new(puzzle);
    for cell in (0..CELLS).filter(|&cell| puzzle.0[cell] == 0) {
        let possible = candidates(&fixed.chutes)[cell];
        for digit in (1..solution[cell]).filter(|digit| possible & 1 << (digit - 1) != 0) {
            let mut trial = fixed;
            trial.place(cell, digit);
            match any_solution(cpu, trial, marks, cell, counts, context)? {
                Some(smaller) => *solution = smaller,
                None if counts.gave_up => return Ok(()),
                None => continue,
            }
            break;
        }
        fixed.place(cell, solution[cell]);
    }
    Ok(())
}

/// Finds a solution of `trial`, in which `cell` has just been given a digit.
///
/// Often one chute holds a contradiction, which a search that starts in another takes very long to
/// find. So searches start in each chute by turns, from the cell's band on, with a budget that
/// doubles every six attempts.
fn any_solution<B: Backend>(
    cpu: B,
    trial: State,
    marks: Option<&PencilMarks>,
    cell: usize,
    counts: &mut SearchCounts,
    context: &Context,
) -> Result<Option<Cells>, Cancelled> {
    let (goal, mut found, mut attempt) = (context.goal, None, 0);
    loop {
        let max_guesses = goal.max_guesses.min(counts.guesses + (FIRST_BUDGET << (attempt / 6)));
        let mut search = KernelSearch::default();
        (search.first_chute, search.counts.guesses) =
            (Some((cell / 27 + attempt) % 6), counts.guesses);
        let first_only = Goal { solutions: 1, max_guesses, smallest: false, ..goal };
        let context = Context { goal: first_only, ..*context };
        single::finish(cpu, trial, marks, &mut search, &context, &mut |solved, _| {
            found = Some(solved.cells())
        })?;
        counts.guesses = search.counts.guesses;
        let is_last_attempt = max_guesses == goal.max_guesses || max_guesses >= goal.patience;
        if is_last_attempt || !search.counts.gave_up {
            counts.gave_up = search.counts.gave_up;
            return Ok(found);
        }
        attempt += 1;
    }
}
