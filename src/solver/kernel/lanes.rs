//! One puzzle in each lane.
//!
//! A *round* transposes the lanes' states into vectors, sweeps them until enough have stopped, and
//! transposes them back. Each lane that stopped then backtracks, guesses, or changes its puzzle.

use std::time::Instant;

use super::context::Context;
use super::convert::{PuzzleQueue, SolutionBuffer};
use super::job::{Job, JobNumber, LaneJobs};
use super::parked::Parked;
use super::search::Next;
use super::state::State;
use super::sweep::{self, Stopped};
use super::{single, smallest, transpose};
use crate::board::Puzzle;
use crate::cancel::Cancelled;
use crate::solver::outcome::{Goal, Outcome};
use crate::solver::vector::{Backend, LaneVector, MAX_LANES};

/// Solves `puzzles[i]` into `outcomes[i]`.
///
/// Given `max_lane_guesses`, [`single`] finishes a puzzle that has taken that many, and the last
/// few of the batch.
pub fn solve_batch<B: Backend>(
    cpu: B,
    puzzles: &[Puzzle],
    outcomes: &mut [Outcome],
    max_lane_guesses: Option<u64>,
    context: &Context,
) -> Result<(), Cancelled> {
    let mut solver = LaneSolver {
        cpu,
        context,
        goal: context.goal,
        max_lane_guesses,
        states: [State::OPEN; MAX_LANES],
        jobs: LaneJobs::new(),
        lane_jobs: [JobNumber::default(); MAX_LANES],
        parked: Parked::new(),
        busy: 0,
        queue: PuzzleQueue::new(puzzles),
        solutions: SolutionBuffer::new(outcomes),
        started: Instant::now(),
    };
    cpu.run(
        #[inline(always)]
        || solver.run(),
    )?;
    if context.goal.smallest {
        // This comes last, so that no lane waits for it.
        for (puzzle, outcome) in puzzles.iter().zip(outcomes) {
            smallest::make_smallest(cpu, puzzle, None, outcome, context)?;
        }
    }
    Ok(())
}

struct LaneSolver<'a, B> {
    cpu: B,
    context: &'a Context<'a>,
    goal: Goal,
    max_lane_guesses: Option<u64>,
    states: [State; MAX_LANES],
    jobs: LaneJobs,
    lane_jobs: [JobNumber; MAX_LANES],
    parked: Parked,
    /// One bit for each lane that holds a puzzle.
    busy: u32,
    queue: PuzzleQueue<'a>,
    solutions: SolutionBuffer<'a>,
    started: Instant,
}

impl<B: Backend> LaneSolver<'_, B> {
    #[inline(always)]
    fn run(&mut self) -> Result<(), Cancelled> {
        let mut chutes = [[B::Lanes::from_blocks(self.cpu, |_| [0; 8]); 6]; 6];
        self.refill(0);
        while self.busy != 0 {
            self.context.cancel.check()?;
            transpose::load(self.cpu, &self.states, &mut chutes);
            let Stopped { failed, solved, resting } =
                sweep::until_enough_stop(&mut chutes, self.busy);
            transpose::store(&chutes, &mut self.states);

            let mut finished = self.accept(solved) | self.guess(resting)?;
            let resumed = self.resume();
            finished |= self.backtrack(failed | resumed);
            self.busy &= !finished;
            if self.free() != 0 {
                // One reading of the clock ends these puzzles and starts their successors.
                let now_ns = self.now_ns();
                self.finish(finished, now_ns);
                self.refill(now_ns);
            }
        }
        self.solutions.flush(self.cpu);
        Ok(())
    }

    #[inline(always)]
    fn free(&self) -> u32 {
        u32::MAX >> (32 - B::Lanes::LANES) & !self.busy
    }

    /// Returns the lanes whose search has ended.
    #[inline(always)]
    fn backtrack(&mut self, failed: u32) -> u32 {
        let mut finished = 0;
        for lane in lanes_in(failed) {
            let job = &mut self.jobs[self.lane_jobs[lane]];
            let next = job.search.backtrack(&mut self.states[lane]);
            finished |= u32::from(next == Next::Finish) << lane;
        }
        finished
    }

    /// Returns the lanes whose search has ended.
    #[inline(always)]
    fn accept(&mut self, solved: u32) -> u32 {
        let mut finished = 0;
        for lane in lanes_in(solved) {
            let Job { search, puzzle, .. } = &mut self.jobs[self.lane_jobs[lane]];
            let next = search.accept(
                &mut self.states[lane],
                &self.goal,
                #[inline(always)]
                |solved, number| self.solutions.offer(self.cpu, *puzzle, solved, number),
            );
            finished |= u32::from(next == Next::Finish) << lane;
        }
        finished
    }

    /// Returns the lanes whose search has ended.
    #[inline(always)]
    fn guess(&mut self, resting: u32) -> Result<u32, Cancelled> {
        let mut finished = 0;
        for lane in lanes_in(resting) {
            let Job { search, puzzle, .. } = &mut self.jobs[self.lane_jobs[lane]];
            let state = &mut self.states[lane];
            // Most puzzles need no guess, so the plan waits for the first.
            if search.counts.guesses == 0 {
                search.plan(&self.queue.puzzles[*puzzle], None, &self.goal);
            }
            let is_long = self.max_lane_guesses.is_some_and(|most| search.counts.guesses >= most);
            if is_long || search.is_long_count(&self.goal) {
                let mut found = |solved: &State, number| {
                    self.solutions.offer(self.cpu, *puzzle, solved, number);
                };
                single::finish(self.cpu, *state, None, search, self.context, &mut found)?;
                finished |= 1 << lane;
            } else if !search.counts.count_guess(&self.goal) {
                finished |= 1 << lane;
            } else if search.wants_scores() {
                self.parked.add(self.cpu, state, self.lane_jobs[lane], &mut self.jobs);
                self.busy &= !(1 << lane);
            } else {
                search.guess(state, None);
            }
        }
        Ok(finished)
    }

    /// Gives free lanes the jobs that are ready. Returns those lanes, which must then backtrack.
    #[inline(always)]
    fn resume(&mut self) -> u32 {
        let mut resumed = 0;
        for lane in lanes_in(self.free()) {
            let Some(job) = self.jobs.take_ready() else { break };
            self.lane_jobs[lane] = job;
            resumed |= 1 << lane;
        }
        self.busy |= resumed;
        resumed
    }

    #[inline(always)]
    fn finish(&mut self, finished: u32, now_ns: u64) {
        for lane in lanes_in(finished) {
            let Job { search, puzzle: index, started_ns } = self.jobs.end(self.lane_jobs[lane]);
            let (puzzle, latency_ns) = (&self.queue.puzzles[*index], now_ns - started_ns);
            self.solutions.outcomes[*index].set_verdict(
                puzzle.view(),
                search.counts,
                &self.goal,
                latency_ns,
            );
        }
    }

    /// Gives the free lanes the jobs that are ready, and then new puzzles.
    #[inline(always)]
    fn refill(&mut self, now_ns: u64) {
        let no_other_work = self.queue.is_empty() && !self.jobs.any_ready();
        self.parked.end_round(self.cpu, no_other_work, &mut self.jobs);
        if self.jobs.any_ready() {
            let resumed = self.resume();
            self.backtrack(resumed);
        }
        for lane in lanes_in(self.free()) {
            let Some((index, state)) = self.queue.take(self.cpu) else { break };
            self.states[lane] = *state;
            self.lane_jobs[lane] = self.jobs.start(index, now_ns);
            self.busy |= 1 << lane;
        }
        // Lanes stay free only at the end of a batch, and the last few puzzles end sooner alone.
        if 4 * self.busy.count_ones() as usize <= B::Lanes::LANES {
            self.max_lane_guesses = self.max_lane_guesses.and(Some(0));
        }
    }

    #[inline(always)]
    fn now_ns(&self) -> u64 {
        self.started.elapsed().as_nanos() as u64
    }
}

/// The lanes whose bits are set.
#[inline(always)]
fn lanes_in(mut lanes: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (lanes != 0).then(|| lanes.trailing_zeros() as usize % MAX_LANES)?;
        lanes &= lanes - 1;
        Some(lane)
    })
}
