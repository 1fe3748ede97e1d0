//! Makes puzzles of any shape by taking clues from full boards.

use rand::RngExt;
use rand::seq::SliceRandom;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::request::Request;
use super::variants;
use crate::board::{Board, BoardKind, BoardList, BoardView, GeneralTransform, Shape, Variant};
use crate::cancel::{Cancel, Cancelled};
use crate::ops::minimal::{Reduction, reduce};
use crate::solver::Solver;

/// Makes a puzzle with one solution from each source of random numbers.
pub fn puzzles(
    request: &Request,
    solver: Solver,
    rngs: &mut [Xoshiro256PlusPlus],
    cancel: &Cancel,
) -> Result<BoardList, Cancelled> {
    let (shape, orbits) = (request.shape, request.symmetry.orbits(request.shape));
    let variant = |rng: &mut Xoshiro256PlusPlus| variants::full_board(request, solver, rng, cancel);
    let full_boards = match request.variants.is_empty() {
        true => full_boards(shape, solver, rngs, cancel)?,
        false => rngs.iter_mut().map(variant).collect::<Result<_, _>>()?,
    };
    let orders = Vec::from_iter(rngs.iter_mut().map(|rng| {
        let mut order = Vec::from_iter(orbits.iter().map(Vec::as_slice));
        order.shuffle(rng);
        order
    }));
    let mut reductions = Vec::new();
    for ((full, order), rng) in full_boards.iter().zip(&orders).zip(rngs) {
        let most = request.most_to_remove(rng);
        let mut reduction = Reduction::new(full.view(), order, most);
        if request.variants.contains(&Variant::Killer) && most == shape.cells() {
            // Its cages have been proved to be enough.
            reduction.cells.fill(0);
        }
        reductions.push(reduction);
    }
    let solver = solver.max_guesses(request.guesses_in_a_trial());
    reduce(solver, shape, reductions.iter_mut().collect(), |_| false, cancel)?;

    let mut puzzles = BoardList::new(BoardKind::of(shape));
    for reduction in &reductions {
        let rules = reduction.rules.as_ref();
        puzzles.push(BoardView { rules, ..BoardView::new(shape, &reduction.cells) });
    }
    Ok(puzzles)
}

/// Solves scattered clues. Those that have no solution, or take long, are drawn again.
fn full_boards(
    shape: Shape,
    solver: Solver,
    rngs: &mut [Xoshiro256PlusPlus],
    cancel: &Cancel,
) -> Result<Vec<Board>, Cancelled> {
    let mut boards = vec![BoardView::new(shape, &vec![0; shape.cells()]).to_board(); rngs.len()];
    let mut unfilled = Vec::from_iter(boards.iter_mut().zip(rngs));
    let (mut starts, mut outcomes, mut budget) = (BoardList::default(), Vec::new(), 0);
    while !unfilled.is_empty() {
        starts.reset(BoardKind::of(shape));
        for (_, rng) in &mut unfilled {
            starts.push(BoardView::new(shape, &scattered_clues(shape, rng)));
        }
        budget += 10 * shape.cells() as u64;
        solver.for_trials().max_guesses(Some(budget)).solve_boards(
            &starts,
            &mut outcomes,
            cancel,
        )?;
        let mut solutions = outcomes.iter().map(|outcome| outcome.solution_digits());
        unfilled.retain_mut(|(board, rng)| {
            let Some(full) = solutions.next().flatten() else { return true };
            // The solver fills the other cells in its own way, which a transform hides.
            GeneralTransform::random(shape, rng).apply(full, &mut board.cells);
            false
        });
    }
    Ok(boards)
}

/// Fills about a fifth of the cells, without a clash. Many more would often leave no solution.
fn scattered_clues(shape: Shape, rng: &mut Xoshiro256PlusPlus) -> Vec<u8> {
    let (mut cells, mut in_house) = (vec![0; shape.cells()], [0_u32; 3 * Shape::MAX_SIZE]);
    for _ in 0..shape.cells() / 4 {
        let cell = rng.random_range(0..shape.cells());
        let (digit, houses) = (rng.random_range(1..=shape.size() as u8), shape.houses_of(cell));
        if cells[cell] == 0 && houses.iter().all(|&house| in_house[house] >> digit & 1 == 0) {
            cells[cell] = digit;
            for house in houses {
                in_house[house] |= 1 << digit;
            }
        }
    }
    cells
}
