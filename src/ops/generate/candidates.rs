//! The puzzles that one task makes, and which of them meet the request.

use std::ops::Range;

use super::request::Request;
use super::{classic, general};
use crate::board::{BoardList, Shape};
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
    /// Makes those with these numbers.
    pub fn new(
        request: &Request,
        solver: Solver,
        numbers: Range<u64>,
        cancel: &Cancel,
    ) -> Result<Self, Cancelled> {
        let seed = request.seed_of_candidates();
        let mut rngs = Vec::from_iter(numbers.clone().map(|number| seed.rng(number)));
        let all = match request.shape {
            Shape::CLASSIC => classic::puzzles(request, solver, &mut rngs, cancel)?,
            _ => general::puzzles(request, solver, &mut rngs, cancel)?,
        };
        let (mut puzzles, mut found) = (BoardList::new(all.kind()), Vec::new());
        for (number, puzzle) in numbers.zip(all.iter()) {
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
        if let Some(ratings) = &request.ratings {
            // Each is rated only as far as it takes to tell whether it is in the range.
            let boards = Vec::from_iter(found.iter().map(|candidate| candidate.board));
            facts.rate(&puzzles, &boards, *ratings.end(), false, cancel)?;
            let difficulty = |candidate: &Fitting| facts.difficulties.get(candidate.board);
            found.retain(|it| difficulty(it).is_some_and(|found| found.is_within(ratings)));
        }
        Ok(Self { puzzles, facts, found })
    }
}
