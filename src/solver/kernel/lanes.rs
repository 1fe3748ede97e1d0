//! One puzzle in each lane.
//!
//! A *round* transposes the lanes' states into vectors, sweeps them until enough have stopped, and
//! transposes them back. Each lane that stopped then guesses, backtracks or takes a new puzzle.

use std::time::Instant;

use super::rule::{self, Triads};
use super::search::{Next, Search};
use super::state::{ALL, FIRST_STACK, State, paths_through, triad};
use super::transpose::{self, Chutes};
use super::{single, smallest, three};
use crate::board::{CELLS, Cells, Puzzle};
use crate::solver::outcome::{Goal, Outcome};
use crate::solver::vector::{Backend, LaneVector, MAX_LANES, Vector};
use crate::sync::cancel::{Cancel, Cancelled};

/// Solves `puzzles[i]` into `outcomes[i]`.
///
/// A puzzle that has taken `max_lane_guesses` guesses leaves its lane, and [`single`] finishes it.
pub fn solve_batch<B: Backend>(
    cpu: B,
    puzzles: &[Puzzle],
    outcomes: &mut [Outcome],
    goal: &Goal,
    max_lane_guesses: u64,
    cancel: &Cancel,
) -> Result<(), Cancelled> {
    let mut solver = LaneSolver {
        cpu,
        goal,
        max_lane_guesses,
        cancel,
        states: [State::OPEN; MAX_LANES],
        lanes: std::array::from_fn(|_| Lane::default()),
        busy: 0,
        queue: PuzzleQueue { puzzles, next: 0, ready: [State::OPEN; MAX_LANES] },
        solutions: SolutionBuffer {
            outcomes,
            solved: [State::OPEN; MAX_LANES],
            puzzle_indices: [0; MAX_LANES],
            boards: [[0; CELLS]; MAX_LANES],
            waiting: 0,
        },
        started: Instant::now(),
    };
    cpu.run(
        #[inline(always)]
        || solver.run(),
    )?;
    if goal.smallest {
        // This comes last, so that no lane waits for it.
        for (puzzle, outcome) in puzzles.iter().zip(outcomes) {
            smallest::minimise(cpu, puzzle, outcome, goal, cancel)?;
        }
    }
    Ok(())
}

struct LaneSolver<'a, B> {
    cpu: B,
    goal: &'a Goal,
    max_lane_guesses: u64,
    cancel: &'a Cancel,
    states: [State; MAX_LANES],
    lanes: [Lane; MAX_LANES],
    /// One bit for each lane that holds a puzzle.
    busy: u32,
    queue: PuzzleQueue<'a>,
    solutions: SolutionBuffer<'a>,
    started: Instant,
}

#[derive(Default)]
struct Lane {
    search: Search,
    puzzle: usize,
    started_ns: u64,
}

impl<B: Backend> LaneSolver<'_, B> {
    #[inline(always)]
    fn run(&mut self) -> Result<(), Cancelled> {
        let mut chutes = [[B::Lanes::from_blocks(self.cpu, |_| [0; 8]); 6]; 6];
        self.refill(u32::MAX >> (32 - B::Lanes::LANES), 0);
        while self.busy != 0 {
            self.cancel.check()?;
            transpose::load(self.cpu, &self.states, &mut chutes);
            let (failed, resting) = sweep_until_enough_stop(&mut chutes, self.busy);
            transpose::store(&chutes, &mut self.states);

            let finished = self.backtrack(failed) | self.advance(resting)?;
            if finished != 0 {
                // One reading of the clock ends these puzzles and starts their successors.
                let now_ns = self.now_ns();
                self.finish(finished, now_ns);
                self.refill(finished, now_ns);
            }
        }
        self.solutions.flush(self.cpu);
        Ok(())
    }

    /// Returns the lanes whose search has ended.
    #[inline(always)]
    fn backtrack(&mut self, failed: u32) -> u32 {
        let mut finished = 0;
        for lane in lanes_in(failed) {
            let next = self.lanes[lane].search.backtrack(&mut self.states[lane]);
            finished |= u32::from(next == Next::Finish) << lane;
        }
        finished
    }

    /// Returns the lanes whose search has ended.
    #[inline(always)]
    fn advance(&mut self, resting: u32) -> Result<u32, Cancelled> {
        let mut finished = 0;
        for lane in lanes_in(resting) {
            let (Lane { search, puzzle, .. }, state) =
                (&mut self.lanes[lane], &mut self.states[lane]);
            let mut found = |solved: &State, number| {
                if number == 1 {
                    self.solutions.push(self.cpu, *puzzle, solved);
                }
            };
            let mut next = search.advance(state, self.goal, &mut found);
            if next == Next::Propagate && search.counts.guesses >= self.max_lane_guesses {
                single::finish(self.cpu, *state, search, self.goal, self.cancel, &mut found)?;
                next = Next::Finish;
            }
            finished |= u32::from(next == Next::Finish) << lane;
        }
        Ok(finished)
    }

    #[inline(always)]
    fn finish(&mut self, finished: u32, now_ns: u64) {
        for lane in lanes_in(finished) {
            let Lane { search: Search { counts, .. }, puzzle: index, started_ns } =
                self.lanes[lane];
            let (puzzle, latency_ns) = (&self.queue.puzzles[index], now_ns - started_ns);
            self.solutions.outcomes[index].set_verdict(puzzle, counts, self.goal, latency_ns);
        }
    }

    #[inline(always)]
    fn refill(&mut self, free: u32, now_ns: u64) {
        self.busy &= !free;
        for lane in lanes_in(free) {
            let Some((puzzle, state)) = self.queue.take(self.cpu) else { break };
            self.states[lane] = *state;
            self.lanes[lane].search.restart();
            self.lanes[lane].puzzle = puzzle;
            self.lanes[lane].started_ns = now_ns;
            self.busy |= 1 << lane;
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

/// The puzzles that have not started. It turns them into states, one for each lane at a time.
struct PuzzleQueue<'a> {
    puzzles: &'a [Puzzle],
    next: usize,
    ready: [State; MAX_LANES],
}

impl PuzzleQueue<'_> {
    #[inline(always)]
    fn take<B: Backend>(&mut self, cpu: B) -> Option<(usize, &State)> {
        let (index, slot) = (self.next, self.next % B::Lanes::LANES);
        if index == self.puzzles.len() {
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
struct SolutionBuffer<'a> {
    outcomes: &'a mut [Outcome],
    solved: [State; MAX_LANES],
    puzzle_indices: [usize; MAX_LANES],
    boards: [Cells; MAX_LANES],
    waiting: usize,
}

impl SolutionBuffer<'_> {
    #[inline(always)]
    fn push<B: Backend>(&mut self, cpu: B, puzzle: usize, solved: &State) {
        self.solved[self.waiting] = *solved;
        self.puzzle_indices[self.waiting] = puzzle;
        self.waiting += 1;
        if self.waiting == B::Lanes::LANES {
            self.flush(cpu);
        }
    }

    #[inline(never)]
    fn flush<B: Backend>(&mut self, cpu: B) {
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

/// Returns the busy lanes that have met a contradiction, and those that have come to rest.
#[inline(always)]
fn sweep_until_enough_stop<V: LaneVector>(chutes: &mut Chutes<V>, busy: u32) -> (u32, u32) {
    let mut failed = 0;
    let mut before = checksum(chutes);
    loop {
        failed |= sweep(chutes) & busy;
        // Paths only ever close, so a state has changed exactly if its checksum has.
        let after = checksum(chutes);
        let resting = (before ^ after).zero_lanes() & busy & !failed;
        // Stopping costs two transpositions, and going on wastes the lanes that have stopped.
        if 4 * (failed | resting).count_ones() >= busy.count_ones() {
            return (failed, resting);
        }
        before = after;
    }
}

#[inline(always)]
fn checksum<V: Vector>(chutes: &Chutes<V>) -> V {
    let mut sum = chutes[0][0].filled(0);
    for &digits in chutes.as_flattened() {
        sum = sum.wrapping_add(digits);
    }
    sum
}

/// Applies the rule to every box, and returns the lanes that have met a contradiction.
#[inline(always)]
fn sweep<V: Vector>(chutes: &mut Chutes<V>) -> u32 {
    let all = chutes[0][0].filled(ALL);
    let mut least_cell = all;
    // The boxes of a diagonal share no chute, so the CPU can overlap them.
    let _ = three!(|diagonal| three!(|band| {
        // Left to itself, the compiler carries paths from box to box in registers, and spills.
        let chutes = std::hint::black_box(&mut *chutes);
        least_cell = least_cell.min(narrow_box(chutes, band, (band + diagonal) % 3));
    }));
    let mut with_a_path = all;
    for &[a, b, c, d, e, f] in chutes.iter() {
        with_a_path = with_a_path & (a | b | c | d | e | f);
    }
    least_cell.where_zero(with_a_path ^ all).zero_lanes()
}

#[inline(always)]
fn narrow_box<V: Vector>(chutes: &mut Chutes<V>, band: usize, stack: usize) -> V {
    let (kept, least_cell) = rule::narrow(Triads {
        rows: three!(|line| triad(&chutes[band], line, stack)),
        columns: three!(|line| triad(&chutes[FIRST_STACK + stack], line, band)),
    });
    for (chute, position, kept) in
        [(band, stack, kept.rows), (FIRST_STACK + stack, band, kept.columns)]
    {
        for (line, kept) in kept.into_iter().enumerate() {
            for path in paths_through(line, position) {
                chutes[chute][path] = chutes[chute][path] & kept;
            }
        }
    }
    least_cell
}
