//! Denis Berthier's depth of trial and error.
//!
//! At depth 0 only singles are placed. At depth n, a candidate also goes if placing it leads to a
//! contradiction at depth n − 1. A puzzle's depth is the least that solves it. The order of the trials
//! changes only the time that they take.

use super::grid::{CellDigit, Grid, count};
use super::position::{Contradiction, Position, is_single};
use crate::board::{BoardView, CELLS, Cells, Solution};
use crate::cancel::{Cancel, Cancelled};

/// The depth of a puzzle with one solution, or `most + 1` if it is more than `most`.
pub fn depth(
    puzzle: BoardView,
    solution: &Solution,
    most: u8,
    cancel: &Cancel,
) -> Result<u8, Cancelled> {
    let mut position = Position::of(&Grid::new(puzzle, &solution.0));
    let mut result = position.settle();
    let mut depth = 0;
    while !position.is_solved() && result.is_ok() {
        depth += 1;
        if depth > most {
            break;
        }
        result = reduce(&mut position, depth, Some(&solution.0), cancel);
        cancel.check()?;
    }
    Ok(depth)
}

/// How much trial and error a puzzle with one solution resists. It is far quicker to find than a
/// rating, and rises with it by small steps, so a search for hard puzzles can climb it.
///
/// Each round removes all the candidates that fail a trial with singles, and the measure adds up
/// those that were open in each round. A puzzle that such rounds do not solve is above all that they do.
pub fn resistance(puzzle: BoardView, solution: &Solution) -> u32 {
    const UNSOLVED: u32 = 1 << 20;

    let (mut position, mut sum) = (Position::of(&Grid::new(puzzle, &solution.0)), 0);
    let mut result = position.settle();
    while !position.is_solved() && result.is_ok() {
        let open = Vec::from_iter(false_candidates(&position, Some(&solution.0)));
        let fails = |it: &CellDigit| position.clone().assume(*it).is_err();
        let failed = Vec::from_iter(open.iter().copied().filter(fails));
        if failed.is_empty() {
            return UNSOLVED + open.len() as u32;
        }
        sum += open.len() as u32;
        result = position.deny(failed);
    }
    sum
}

/// Removes all that trials of this `depth` can. A trial of a digit in the `solution` could not fail,
/// so none is made.
fn reduce(
    position: &mut Position,
    depth: u8,
    solution: Option<&Cells>,
    cancel: &Cancel,
) -> Result<(), Contradiction> {
    if depth == 1 {
        return reduce_by_singles(position, solution);
    }
    loop {
        let mut has_changed = false;
        for candidate in most_telling_first(position, solution) {
            if !position.is_open(candidate) || cancel.check().is_err() {
                continue;
            }
            let mut trial = position.clone();
            let at_each_depth = |trial: &mut Position| {
                (1..depth).try_for_each(|lower| reduce(trial, lower, None, cancel))
            };
            if trial.assume(candidate).and_then(|()| at_each_depth(&mut trial)).is_err() {
                position.deny([candidate])?;
                has_changed = true;
            }
        }
        if !has_changed {
            return Ok(());
        }
    }
}

/// The same at depth 1, where nearly all the time goes.
fn reduce_by_singles(
    position: &mut Position,
    solution: Option<&Cells>,
) -> Result<(), Contradiction> {
    let true_digits = std::array::from_fn(|cell| solution.map_or(0, |it| 1 << (it[cell] - 1)));
    // A digit that a trial has placed without a contradiction would meet none in its own.
    let mut are_safe: [u16; CELLS] = true_digits;
    let (mut cell, mut cells_left) = (0, CELLS);
    while cells_left > 0 {
        let untried = position.seats[cell] & !are_safe[cell];
        if untried == 0 || is_single(position.seats[cell]) {
            (cell, cells_left) = ((cell + 1) % CELLS, cells_left - 1);
            continue;
        }
        let (candidate, mut trial) =
            (CellDigit::new(cell, untried.trailing_zeros() as usize), position.clone());
        if trial.assume(candidate).is_ok() {
            for (safe, &digits) in are_safe.iter_mut().zip(&trial.seats) {
                *safe |= if digits & digits.wrapping_sub(1) == 0 { digits } else { 0 };
            }
        } else {
            position.deny([candidate])?;
            (are_safe, cells_left) = (true_digits, CELLS);
        }
    }
    Ok(())
}

fn false_candidates(
    position: &Position,
    solution: Option<&Cells>,
) -> impl Iterator<Item = CellDigit> {
    let is_false = move |it: &CellDigit| {
        solution.is_none_or(|digits| digits[usize::from(it.cell)] != it.digit + 1)
    };
    position.open_candidates().filter(is_false)
}

/// A trial that leaves few candidates is likely to fail soon, and to make the others fail sooner.
fn most_telling_first(position: &Position, solution: Option<&Cells>) -> Vec<CellDigit> {
    let mut candidates = Vec::from_iter(false_candidates(position, solution));
    candidates.sort_by_cached_key(|&candidate| {
        let mut trial = position.clone();
        trial
            .assume(candidate)
            .map_or(0, |()| trial.seats[..CELLS].iter().map(|&it| count(it)).sum())
    });
    candidates
}
