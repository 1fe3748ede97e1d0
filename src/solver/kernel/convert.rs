//! Puzzles to states and states to solutions, a whole vector at a time.

use super::state::State;
use super::transpose;
use crate::board::{CELLS, Cells, Puzzle};
use crate::solver::outcome::Outcome;
use crate::solver::vector::{Backend, LaneVector, MAX_LANES};

/// The puzzles that have not started. It turns them into states, one for each lane at a time.
pub struct PuzzleQueue<'a> {
    pub puzzles: &'a [Puzzle],
    next: usize,
    ready: [State; MAX_LANES],
}

impl<'a> PuzzleQueue<'a> {
    pub fn new(puzzles: &'a [Puzzle]) -> Self {
        Self { puzzles, next: 0, ready: [State::OPEN; MAX_LANES] }
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.next == self.puzzles.len()
    }

    /// The next puzzle's index and state.
    #[inline(always)]
    pub fn take<B: Backend>(&mut self, cpu: B) -> Option<(usize, &State)> {
        let (index, slot) = (self.next, self.next % B::Lanes::LANES);
        if self.is_empty() {
            return None;
        }
        if slot == 0 {
            self.prepare(cpu);
        }
        self.next += 1;
        Some((index, &self.ready[slot]))
    }

    #[inline(never)]
    fn prepare<B: Backend>(&mut self, cpu: B) {
        let rest = &self.puzzles[self.next..];
        if rest.len() >= B::Lanes::LANES {
            cpu.run(
                #[inline(always)]
                || transpose::encode::<B::Lanes>(cpu, rest, &mut self.ready),
            );
        } else {
            for (state, puzzle) in self.ready.iter_mut().zip(rest) {
                *state = State::new(puzzle);
            }
        }
    }
}

/// Collects solved states, and turns them into digits once there is one for each lane.
pub struct SolutionBuffer<'a> {
    pub outcomes: &'a mut [Outcome],
    solved: [State; MAX_LANES],
    puzzle_indices: [usize; MAX_LANES],
    boards: [Cells; MAX_LANES],
    waiting: usize,
}

impl<'a> SolutionBuffer<'a> {
    pub fn new(outcomes: &'a mut [Outcome]) -> Self {
        let (solved, boards) = ([State::OPEN; MAX_LANES], [[0; CELLS]; MAX_LANES]);
        Self { outcomes, solved, puzzle_indices: [0; MAX_LANES], boards, waiting: 0 }
    }

    /// Keeps a puzzle's first solution.
    #[inline(always)]
    pub fn offer<B: Backend>(&mut self, cpu: B, puzzle: usize, solved: &State, number: u64) {
        if number > 1 {
            return;
        }
        self.solved[self.waiting] = *solved;
        self.puzzle_indices[self.waiting] = puzzle;
        self.waiting += 1;
        if self.waiting == B::Lanes::LANES {
            self.flush(cpu);
        }
    }

    #[inline(never)]
    pub fn flush<B: Backend>(&mut self, cpu: B) {
        cpu.run(
            #[inline(always)]
            || {
                transpose::decode::<B::Lanes>(cpu, &self.solved, &mut self.boards);
                for (&puzzle, board) in self.puzzle_indices[..self.waiting].iter().zip(&self.boards)
                {
                    *self.outcomes[puzzle].cells_mut() = *board;
                }
            },
        );
        self.waiting = 0;
    }
}
