//! The solver for boards of any shape.
//!
//! [`singles`] takes a vector of puzzles at a time, and finishes most. Each of the others becomes an
//! exact [`cover`] of its open candidates, and gets a [`search`] that learns a clause from every
//! conflict, as SAT solvers do. Unlike theirs, its rules are bit masks, and not clauses too. The
//! smallest boards get a [`plain`] search instead.
//!
//! A board with rules of its own gets the [`variant`] search. If it has no cages and takes many
//! guesses, it goes on in the search that learns.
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
mod variant;

use std::time::Instant;

use self::geometry::Geometry;
use self::plain::PlainSearch;
use self::search::LearningSearch;
use self::singles::{Progress, Singles};
use self::variant::VariantSearch;
use super::isa::Cpu;
use super::outcome::{Goal, Listener, Outcome, SearchCounts, skipping_known};
use crate::board::{BoardList, BoardView, Digits, RuleSet, Shape};
use crate::cancel::{Cancel, Cancelled};

/// The guesses after which a variant without cages goes on in the search that learns.
const MAX_VARIANT_GUESSES: u64 = 300;

pub(super) struct General<'a> {
    geometry: Geometry,
    singles: Box<dyn Singles>,
    plain: Option<PlainSearch>,
    search: LearningSearch,
    variant: VariantSearch,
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
        Self {
            geometry,
            singles,
            plain,
            search,
            variant: VariantSearch::default(),
            goal,
            cancel,
            candidates,
        }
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

    /// Solves a board that the lanes cannot take, or that another solver has given up. It adds to the
    /// outcome's guesses and time.
    pub fn take_over(
        &mut self,
        board: BoardView,
        outcome: &mut Outcome,
        listener: Listener,
    ) -> Result<(), Cancelled> {
        let (mut clock, goal) = (Instant::now(), self.goal);
        let mut counts = SearchCounts { solutions: 0, ..outcome.counts() };
        let first = outcome.digits_mut(board.cells.len());
        self.solve_candidates(board, &candidates_of(board), &goal, &mut counts, first, listener)?;
        outcome.set_verdict(board, counts, &goal, outcome.latency_ns() + lap(&mut clock));
        if goal.smallest { self.make_smallest(board, outcome) } else { Ok(()) }
    }

    /// Like [`Self::solve_lane`], for these candidates under the rules of `board`.
    fn solve_candidates(
        &mut self,
        board: BoardView,
        cells: &[Digits],
        goal: &Goal,
        counts: &mut SearchCounts,
        first: &mut [u8],
        listener: Listener,
    ) -> Result<(), Cancelled> {
        if let Some(rules) = board.rules {
            return self.solve_variant(rules, cells, goal, counts, &mut keeping(first, listener));
        }
        self.singles.propagate_candidates(cells);
        self.solve_lane(0, goal, counts, first, listener).map(drop)
    }

    fn solve_variant(
        &mut self,
        rules: &RuleSet,
        cells: &[Digits],
        goal: &Goal,
        counts: &mut SearchCounts,
        found: Listener,
    ) -> Result<(), Cancelled> {
        let Self { geometry: Geometry { shape, .. }, search, variant, cancel, candidates, .. } =
            self;
        let Some(at_rest) = variant.start(*shape, rules, cells) else { return Ok(()) };
        if !rules.sums.is_empty() {
            return variant.run(rules, goal, counts, cancel, found);
        }
        candidates.iter_mut().zip(at_rest).for_each(|(to, &from)| *to = from.into());
        let (patience, mut known) = (counts.guesses + MAX_VARIANT_GUESSES, Vec::new());
        variant.run(rules, &Goal { patience, ..*goal }, counts, cancel, &mut |solution| {
            solution.clone_into(&mut known);
            found(solution);
        })?;
        if !counts.gave_up || counts.guesses >= goal.max_guesses {
            return Ok(());
        }
        *counts = SearchCounts { guesses: counts.guesses, ..SearchCounts::default() };
        let geometry = Geometry::of_variant(*shape, rules);
        search.run(
            &geometry,
            candidates,
            goal,
            counts,
            cancel,
            &mut skipping_known(&known, goal, found),
        )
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
        let mut found = keeping(first, listener);
        match plain {
            Some(plain) => plain.run(candidates, goal, counts, cancel, found),
            None => search.run(geometry, candidates, goal, counts, cancel, &mut found),
        }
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
                let mut trial = SearchCounts { solutions: 0, ..counts };
                self.solve_candidates(
                    board,
                    &fixed,
                    &first_only,
                    &mut trial,
                    &mut smaller,
                    &mut |_| {},
                )?;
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

/// A listener that also leaves the first solution in `first`.
fn keeping(first: &mut [u8], listener: Listener) -> impl FnMut(&[u8]) {
    let mut first = Some(first);
    move |solution| {
        if let Some(first) = first.take() {
            first.copy_from_slice(solution);
        }
        listener(solution);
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
