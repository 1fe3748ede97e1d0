//! From any solution to the smallest.

use super::search::Search;
use super::single;
use super::state::{State, candidates};
use crate::board::{CELLS, Cells, Puzzle};
use crate::cancel::{Cancel, Cancelled};
use crate::solver::outcome::{Goal, Tally};
use crate::solver::vector::Backend;

/// Lowers `solution` cell by cell in row order, asking for each smaller digit whether any solution
/// has it there. Guessing in row order would do without this step, but has no bound in practice.
#[cold]
pub fn lower<B: Backend>(
    cpu: B,
    puzzle: &Puzzle,
    solution: &mut Cells,
    tally: &mut Tally,
    goal: &Goal,
    cancel: &Cancel,
) -> Result<(), Cancelled> {
    let any_solution = Goal { solutions: 1, ..*goal };
    let mut fixed = State::new(puzzle);
    let mut search = Search::default();
    for cell in (0..CELLS).filter(|&cell| puzzle.0[cell] == 0) {
        let possible = candidates(&fixed.chutes)[cell];
        for digit in (1..solution[cell]).filter(|digit| possible & 1 << (digit - 1) != 0) {
            let mut trial = fixed;
            trial.place(cell, digit);
            search.restart();
            search.tally.guesses = tally.guesses;
            single::finish(cpu, trial, &mut search, &any_solution, cancel, &mut |solved, _| {
                *solution = solved.cells();
            })?;
            *tally = Tally { solutions: tally.solutions, ..search.tally };
            if tally.gave_up {
                return Ok(());
            }
            if search.tally.solutions > 0 {
                break;
            }
        }
        fixed.place(cell, solution[cell]);
    }
    Ok(())
}
