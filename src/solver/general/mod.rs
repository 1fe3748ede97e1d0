//! The solver for boards of any shape.
//!
//! [`singles`] takes a vector of puzzles at a time, and finishes most. Each of the others becomes an
//! exact [`cover`] of its open candidates, and gets a [`search`] that learns a clause from every
//! conflict, as SAT solvers do. Unlike theirs, its rules are bit masks, and not clauses too. The
//! smallest boards get a [`plain`] search instead.
//!
//! No step looks at the clock or at other puzzles, so a puzzle's course depends on itself alone.

mod clauses;
mod cover;
mod geometry;
mod learn;
mod matching;
mod order;
mod plain;
mod position;
mod search;
mod sets;
mod singles;
#[cfg(test)]
mod tests;
mod trail;
mod transpose;

use std::time::Instant;

use self::geometry::Geometry;
use self::plain::PlainSearch;
use self::search::LearningSearch;
use self::singles::{Progress, Singles};
use super::isa::Cpu;
use super::outcome::{Goal, Listener, Outcome, SearchCounts};
use crate::board::{BoardList, BoardView, Digits, Shape};
use crate::cancel::{Cancel, Cancelled};

/// Up to this size, a search soon finds what [`matching`] would.
const SMALL_SIZE: usize = 8;

pub(super) struct General<'a> {
    geometry: Geometry,
    singles: Box<dyn Singles>,
    plain: Option<PlainSearch>,
    search: LearningSearch,
    goal: Goal,
    cancel: &'a Cancel,
    /// Those of the puzzle in hand.
    candidates: Vec<Digits>,
}

impl<'a> General<'a> {
    pub fn new(shape: Shape, cpu: Cpu, goal: Goal, cancel: &'a Cancel) -> Self {
        let geometry = Geometry::new(shape);
        let (singles, plain) = (singles::new(&geometry, cpu), PlainSearch::new(&geometry));
        let (search, candidates) = (LearningSearch::default(), vec![0; shape.cells()]);
        Self { geometry, singles, plain, search, goal, cancel, candidates }
    }

    /// Solves each of `boards` into its outcome, with at most `most_lanes` at a time.
    pub fn solve_all(
        &mut self,
        boards: &BoardList,
        outcomes: &mut [Outcome],
        most_lanes: usize,
    ) -> Result<(), Cancelled> {
        let lanes = self.singles.lanes().min(most_lanes);
        let mut clues = Vec::with_capacity(lanes);
        for (first, outcomes) in (0..).step_by(lanes).zip(outcomes.chunks_mut(lanes)) {
            self.cancel.check()?;
            clues.clear();
            clues.extend((first..first + outcomes.len()).map(|index| boards.get(index).cells));
            let mut clock = Instant::now();
            self.singles.propagate_clues(&clues);
            let shared_ns = lap(&mut clock);
            for (lane, outcome) in outcomes.iter_mut().enumerate() {
                self.finish(
                    lane,
                    boards.get(first + lane),
                    outcome,
                    shared_ns,
                    &mut clock,
                    &mut |_| {},
                )?;
            }
            if self.goal.smallest {
                for (lane, outcome) in outcomes.iter_mut().enumerate() {
                    self.make_smallest(boards.get(first + lane), outcome)?;
                }
            }
        }
        Ok(())
    }

    pub fn list(
        &mut self,
        board: BoardView,
        outcome: &mut Outcome,
        listener: Listener,
    ) -> Result<(), Cancelled> {
        let mut clock = Instant::now();
        self.singles.propagate_clues(&[board.cells]);
        self.finish(0, board, outcome, lap(&mut clock), &mut clock, listener)
    }

    /// Starts again on a board that another solver has given up, and adds to its guesses and time.
    pub fn take_over(
        &mut self,
        board: BoardView,
        outcome: &mut Outcome,
        listener: Listener,
    ) -> Result<(), Cancelled> {
        let (mut clock, goal) = (Instant::now(), self.goal);
        let mut counts = SearchCounts { solutions: 0, ..outcome.counts() };
        self.singles.propagate_candidates(&candidates_of(board));
        self.solve_lane(0, &goal, &mut counts, outcome.digits_mut(board.cells.len()), listener)?;
        outcome.set_verdict(board, counts, &goal, outcome.latency_ns() + lap(&mut clock));
        if goal.smallest { self.make_smallest(board, outcome) } else { Ok(()) }
    }

    /// Goes on from where the singles have left the puzzle in `lane`.
    #[inline(always)]
    fn finish(
        &mut self,
        lane: usize,
        board: BoardView,
        outcome: &mut Outcome,
        singles_ns: u64,
        clock: &mut Instant,
        listener: Listener,
    ) -> Result<(), Cancelled> {
        let (goal, mut counts) = (self.goal, SearchCounts::default());
        let first = outcome.digits_mut(board.cells.len());
        let progress = self.solve_lane(lane, &goal, &mut counts, first, listener)?;
        let search_ns = if progress == Progress::Stuck { lap(clock) } else { 0 };
        outcome.set_verdict(board, counts, &goal, singles_ns + search_ns);
        Ok(())
    }

    /// Leaves the first solution in `first`, and anything there if it finds none. It tells how far
    /// the singles had come.
    #[inline(always)]
    fn solve_lane(
        &mut self,
        lane: usize,
        goal: &Goal,
        counts: &mut SearchCounts,
        first: &mut [u8],
        listener: Listener,
    ) -> Result<Progress, Cancelled> {
        first.copy_from_slice(self.singles.digits(lane));
        let progress = self.singles.progress(lane);
        match progress {
            Progress::Contradiction => {}
            Progress::Solved => {
                counts.solutions = 1;
                listener(first);
            }
            Progress::Stuck => self.search_lane(lane, goal, counts, first, listener)?,
        }
        Ok(progress)
    }

    fn search_lane(
        &mut self,
        lane: usize,
        goal: &Goal,
        counts: &mut SearchCounts,
        first: &mut [u8],
        listener: Listener,
    ) -> Result<(), Cancelled> {
        let Self { geometry, singles, plain, search, cancel, candidates, .. } = self;
        singles.store_candidates(lane, candidates);
        if let Some(plain) = plain {
            return plain.run(candidates, goal, counts, cancel, |number, solution| {
                if number == 1 {
                    first.copy_from_slice(solution);
                }
                listener(solution);
            });
        }
        if geometry.shape.size() > SMALL_SIZE && !matching::fits_every_house(geometry, candidates) {
            return Ok(());
        }
        search.start(geometry, candidates);
        while counts.solutions < goal.solutions && search.next_solution(counts, goal, cancel)? {
            counts.solutions += 1;
            if counts.solutions == 1 {
                search.fill_in(first);
                listener(first);
            } else {
                let later = &mut [0; Shape::MAX_SIZE * Shape::MAX_SIZE][..first.len()];
                later.copy_from_slice(first);
                search.fill_in(later);
                listener(later);
            }
        }
        Ok(())
    }

    /// Replaces an outcome's solution with the smallest. It goes cell by cell in row order, and asks
    /// whether any solution has a smaller digit there.
    #[cold]
    fn make_smallest(&mut self, board: BoardView, outcome: &mut Outcome) -> Result<(), Cancelled> {
        if !outcome.may_have_others() {
            return Ok(());
        }
        let (started, mut counts) = (Instant::now(), outcome.counts());
        let (first_only, mut fixed) = (Goal { solutions: 1, ..self.goal }, candidates_of(board));
        let (solution, mut smaller) = (outcome.digits_mut(fixed.len()), board.cells.to_vec());
        for cell in (0..fixed.len()).filter(|&cell| board.cells[cell] == 0) {
            while !counts.gave_up {
                fixed[cell] &= (1 << (solution[cell] - 1)) - 1;
                self.singles.propagate_candidates(&fixed);
                let mut trial = SearchCounts { solutions: 0, ..counts };
                self.solve_lane(0, &first_only, &mut trial, &mut smaller, &mut |_| {})?;
                counts = SearchCounts { solutions: counts.solutions, ..trial };
                if trial.solutions == 0 {
                    break;
                }
                solution.copy_from_slice(&smaller);
            }
            fixed[cell] = 1 << (solution[cell] - 1);
        }
        let latency_ns = outcome.latency_ns() + started.elapsed().as_nanos() as u64;
        outcome.set_verdict(board, counts, &self.goal, latency_ns);
        Ok(())
    }
}

fn candidates_of(board: BoardView) -> Vec<Digits> {
    let of_clue = |&clue: &u8| if clue == 0 { board.shape.all_digits() } else { 1 << (clue - 1) };
    match board.marks {
        Some(marks) => marks.0.map(Digits::from).into(),
        None => board.cells.iter().map(of_clue).collect(),
    }
}

/// The nanoseconds since `clock`, which starts again. Reading it costs as much as a small board.
fn lap(clock: &mut Instant) -> u64 {
    let started = std::mem::replace(clock, Instant::now());
    (*clock - started).as_nanos() as u64
}
