//! The puzzles that one task makes, and which of them meet the request.

use std::ops::Range;

use super::request::Request;
use super::{classic, general};
use crate::board::BoardList;
use crate::cancel::{Cancel, Cancelled};
use crate::ops::facts::Facts;
use crate::solver::{Solver, Status};

pub struct Candidates {
    pub puzzles: BoardList,
    pub facts: Facts,
    /// Those that meet the request.
    pub found: Vec<Fitting>,
}

pub struct Fitting {
    /// Among all candidates of the run.
    pub number: u64,
    /// Among the `puzzles`.
    pub board: usize,
}

impl Candidates {
    /// Tests `all`, the first of which has the number `first`.
    pub fn test(
        request: &Request,
        solver: Solver,
        all: &BoardList,
        first: u64,
        cancel: &Cancel,
    ) -> Result<Self, Cancelled> {
        let (mut puzzles, mut found) = (BoardList::new(all.kind()), Vec::new());
        for (number, puzzle) in (first..).zip(all.iter()) {
            if request.clues.contains(&puzzle.clue_count()) {
                found.push(Fitting { number, board: puzzles.len() });
                puzzles.push(puzzle);
            }
        }
        let mut facts = Facts::default();
        facts.solve(solver, &puzzles, None, cancel)?;
        found.retain(|candidate| {
            let outcome = &facts.outcomes()[candidate.board];
            assert_eq!(outcome.status(), Status::Unique, "every removal was proved");
            outcome.guesses() >= request.min_guesses
        });
        let boards = |found: &[Fitting]| Vec::from_iter(found.iter().map(|it| it.board));
        if let Some(depth) = request.depth {
            facts.find_depths(&puzzles, &boards(&found), depth, cancel)?;
            found.retain(|it| facts.depths.get(it.board) == Some(&depth));
        }
        if let Some(limit) = request.difficulty.limit() {
            facts.rate(&puzzles, &boards(&found), limit, false, cancel)?;
            let difficulty = |it: &Fitting| facts.difficulties.get(it.board).copied();
            found.retain(|it| difficulty(it).is_some_and(|found| request.difficulty.admits(found)));
        }
        Ok(Self { puzzles, facts, found })
    }
}

/// The puzzles with these numbers, each of which depends on the seed and its number alone.
pub fn random_puzzles(
    request: &Request,
    solver: Solver,
    numbers: Range<u64>,
    cancel: &Cancel,
) -> Result<BoardList, Cancelled> {
    let seed = request.seed_of_candidates();
    let mut rngs = Vec::from_iter(numbers.map(|number| seed.rng(number)));
    match request.is_classic() {
        true => classic::puzzles(request, solver, &mut rngs, cancel),
        false => general::puzzles(request, solver, &mut rngs, cancel),
    }
}
