//! Puzzles that have left their lanes to wait for a guess.
//!
//! Only a few lanes come to rest in each round, and scoring costs as much for one lane as for all.
//! So a resting puzzle gives its lane to another, until there are enough to score together.

use super::job::{JobNumber, LaneJobs};
use super::score::{self, NO_SCORES};
use super::state::State;
use super::{boxes, transpose};
use crate::solver::vector::{Backend, LaneVector, MAX_LANES};

/// The most rounds that a puzzle waits for company. The wait is part of its latency.
const MAX_ROUNDS: u32 = 5;

/// Up to this many puzzles are scored sooner one by one.
const FEW: usize = 4;

pub struct Parked {
    states: [State; MAX_LANES],
    jobs: [JobNumber; MAX_LANES],
    waiting: usize,
    rounds_waited: u32,
}

impl Parked {
    pub fn new() -> Self {
        Self {
            states: [State::OPEN; MAX_LANES],
            jobs: [JobNumber::default(); MAX_LANES],
            waiting: 0,
            rounds_waited: 0,
        }
    }

    #[inline(always)]
    pub fn add<B: Backend>(&mut self, cpu: B, state: &State, job: JobNumber, jobs: &mut LaneJobs) {
        self.states[self.waiting] = *state;
        self.jobs[self.waiting] = job;
        self.waiting += 1;
        if self.waiting == B::Lanes::LANES {
            self.guess(cpu, jobs);
        }
    }

    /// With `no_other_work` for the free lanes, nothing is gained by waiting.
    #[inline(always)]
    pub fn end_round<B: Backend>(&mut self, cpu: B, no_other_work: bool, jobs: &mut LaneJobs) {
        self.rounds_waited += u32::from(self.waiting != 0);
        if self.rounds_waited > MAX_ROUNDS || no_other_work && self.waiting != 0 {
            self.guess(cpu, jobs);
        }
    }

    /// Makes each waiting puzzle's guess, after which its job is ready for a lane.
    #[inline(never)]
    fn guess<B: Backend>(&mut self, cpu: B, jobs: &mut LaneJobs) {
        cpu.run(
            #[inline(always)]
            || {
                let waiting = &self.states[..self.waiting];
                let mut scores = [NO_SCORES; MAX_LANES];
                if waiting.len() <= FEW {
                    for (scores, state) in scores.iter_mut().zip(waiting) {
                        *scores = score::of_boxes(boxes::triads::<B::Boxes>(cpu.into(), state));
                    }
                } else {
                    let mut chutes = [[B::Lanes::from_blocks(cpu, |_| [0; 8]); 6]; 6];
                    transpose::load(cpu, &self.states, &mut chutes);
                    transpose::scatter(
                        score::of_lanes(&chutes),
                        #[inline(always)]
                        |lane, block| scores[lane] = block,
                    );
                }
                for ((state, &scores), &job) in waiting.iter().zip(&scores).zip(&self.jobs) {
                    jobs[job].search.guess_later(state, scores);
                    jobs.mark_ready(job);
                }
            },
        );
        (self.waiting, self.rounds_waited) = (0, 0);
    }
}
