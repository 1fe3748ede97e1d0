//! Makes a full board under a variant's rules, and those rules with it.

use std::sync::Arc;

use rand::Rng;
use rand::seq::{SliceRandom, index};

use super::cages::with_random_cages;
use super::regions::random_regions;
use super::request::Request;
use crate::board::{Board, BoardView, RuleSet, Variant};
use crate::cancel::{Cancel, Cancelled};
use crate::solver::Solver;

/// With so many trades for each cell, the regions of a 9x9 board look like those in print.
const TRADES_A_CELL: usize = 2;

pub fn full_board(
    request: &Request,
    solver: Solver,
    rng: &mut impl Rng,
    cancel: &Cancel,
) -> Result<Board, Cancelled> {
    let full = without_cages(request, solver, rng, cancel)?;
    if !request.variants.contains(&Variant::Killer) {
        return Ok(full);
    }
    let solver = solver.max_guesses(request.guesses_in_a_trial());
    let rules = Arc::new(with_random_cages(full.view(), solver, rng, cancel)?);
    Ok(BoardView { rules: Some(&rules), ..full.view() }.to_board())
}

/// Puts each digit in one random cell, and solves that. Many regions have no solution at all, and
/// wilder ones more often, so after each failure it draws tamer ones.
fn without_cages(
    request: &Request,
    solver: Solver,
    rng: &mut impl Rng,
    cancel: &Cancel,
) -> Result<Board, Cancelled> {
    let (shape, [diagonal, windoku, jigsaw, _]) =
        (request.shape, Variant::ALL.map(|it| request.variants.contains(&it)));
    let mut trades = TRADES_A_CELL * shape.cells();
    let solver = solver.for_trials().max_guesses(Some(10 * shape.cells() as u64));
    loop {
        let regions = if jigsaw { random_regions(shape, trades, rng) } else { Vec::new() };
        let rules = Arc::new(RuleSet { diagonal, windoku, regions, ..RuleSet::default() });
        let mut cells = vec![0; shape.cells()];
        for (digit, cell) in (1..).zip(index::sample(rng, shape.cells(), shape.size())) {
            cells[cell] = digit;
        }
        let start = BoardView { rules: Some(&rules), ..BoardView::new(shape, &cells) };
        if let Some(digits) = solver.list(start, cancel, &mut |_| {})?.solution_digits() {
            // The solver tries low digits first, which other labels hide.
            let mut labels = Vec::from_iter(1..=shape.size() as u8);
            labels.shuffle(rng);
            let full = Vec::from_iter(digits.iter().map(|&digit| labels[usize::from(digit) - 1]));
            return Ok(start.with_cells(&full).to_board());
        }
        trades = (trades * 9 / 10).max(2 * shape.size());
    }
}
