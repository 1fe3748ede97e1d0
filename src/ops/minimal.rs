use crate::board::{CELLS, Puzzle};
use crate::solver::{Algorithm, Solver, Status};
use crate::sync::cancel::{Cancel, Cancelled};

/// Whether each puzzle needs all of its clues to have only one solution.
///
/// `None` if it does not have exactly one, or if the solver's budget ran out.
pub fn are_minimal(
    solver: Solver,
    puzzles: &[Puzzle],
    cancel: &Cancel,
) -> Result<Vec<Option<bool>>, Cancelled> {
    let solver = solver.algorithm(Algorithm::Auto).first(false).smallest(false);
    let mut outcomes = Vec::new();
    solver.solve_into(puzzles, &mut outcomes, cancel)?;
    let mut verdicts: Vec<_> =
        outcomes.iter().map(|it| (it.status() == Status::Unique).then_some(true)).collect();

    // Each round takes a different clue from every puzzle that is still minimal, to fill the lanes.
    let mut open: Vec<(usize, usize)> = (0..puzzles.len()).map(|index| (index, 0)).collect();
    let mut variants = Vec::new();
    while !open.is_empty() {
        variants.clear();
        open.retain_mut(|(index, next_cell)| {
            let mut variant = puzzles[*index];
            let clue = (*next_cell..CELLS).find(|&cell| variant.0[cell] != 0);
            let Some(cell) = clue.filter(|_| verdicts[*index] == Some(true)) else { return false };
            (variant.0[cell], *next_cell) = (0, cell + 1);
            variants.push(variant);
            true
        });
        solver.solve_into(&variants, &mut outcomes, cancel)?;
        for (&(index, _), outcome) in open.iter().zip(&outcomes) {
            verdicts[index] =
                (outcome.status() != Status::GaveUp).then_some(outcome.status() != Status::Unique);
        }
    }
    Ok(verdicts)
}
