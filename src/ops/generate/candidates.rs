//! The puzzles that one task makes, and which of them meet the request.

use std::ops::{Range, RangeInclusive};

use super::request::Request;
use super::{classic, general};
use crate::board::{BoardList, Shape};
use crate::cancel::{Cancel, Cancelled};
use crate::rating::{Difficulty, Rater, Rating};
use crate::solver::{Outcome, Solver, Status};

pub struct Candidates {
    pub puzzles: BoardList,
    /// Those that are still wanted.
    pub found: Vec<Candidate>,
}

pub struct Candidate {
    pub number: u64,
    /// Among the `puzzles`.
    pub index: usize,
    pub outcome: Outcome,
    pub difficulty: Option<Difficulty>,
}

impl Candidates {
    /// Makes those with these numbers, and keeps the ones that meet the request, ratings aside.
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
        let (mut puzzles, mut fitting) = (BoardList::new(all.kind()), Vec::new());
        for (number, puzzle) in numbers.zip(all.iter()) {
            if request.clues.contains(&puzzle.clue_count()) {
                puzzles.push(puzzle);
                fitting.push(number);
            }
        }
        let mut outcomes = Vec::new();
        solver.solve_boards(&puzzles, &mut outcomes, cancel)?;
        let mut found = Vec::with_capacity(fitting.len());
        for (index, (number, outcome)) in fitting.into_iter().zip(outcomes).enumerate() {
            assert_eq!(outcome.status(), Status::Unique, "every removal was proved");
            if outcome.guesses() >= request.min_guesses {
                found.push(Candidate { number, index, outcome, difficulty: None });
            }
        }
        Ok(Self { puzzles, found })
    }

    /// Rates each only as far as it takes to tell whether it has one of these ratings.
    pub fn keep_rated(
        &mut self,
        ratings: &RangeInclusive<Rating>,
        cancel: &Cancel,
    ) -> Result<(), Cancelled> {
        let mut rater = Rater::default();
        for Candidate { index, outcome, difficulty, .. } in &mut self.found {
            let puzzle = &self.puzzles.puzzles()[*index];
            let solution = outcome.only_solution().expect("a candidate has one solution");
            *difficulty = Some(rater.rate(puzzle, solution, *ratings.end(), cancel)?);
        }
        self.found.retain(|candidate| candidate.difficulty.is_some_and(|it| it.is_within(ratings)));
        Ok(())
    }
}
