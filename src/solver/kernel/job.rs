//! The puzzles that have been taken up, whether they are in a lane or not.

use std::ops::{Index, IndexMut};

use super::search::Search;
use crate::board::Puzzle;
use crate::solver::outcome::Goal;

/// A new puzzle is taken up only while none is ready, so the lanes hold at most half of these and
/// the others are parked.
const JOBS: usize = u64::BITS as usize;
const _: () = assert!(JOBS >= 2 * crate::solver::vector::MAX_LANES);

#[derive(Default)]
pub struct Job {
    pub search: Search,
    pub puzzle: usize,
    pub started_ns: u64,
}

#[derive(Clone, Copy, Default)]
pub struct JobNumber(u8);

pub struct Jobs {
    jobs: [Job; JOBS],
    /// One bit for each job that holds no puzzle.
    unused: u64,
    /// One bit for each job that waits only for a lane.
    ready: u64,
}

impl Jobs {
    pub fn new() -> Self {
        Self { jobs: std::array::from_fn(|_| Job::default()), unused: u64::MAX, ready: 0 }
    }

    #[inline(always)]
    pub fn start(&mut self, index: usize, puzzle: &Puzzle, goal: &Goal, now_ns: u64) -> JobNumber {
        let number = take_lowest(&mut self.unused);
        let job = &mut self[number];
        job.search.restart(puzzle, goal);
        (job.puzzle, job.started_ns) = (index, now_ns);
        number
    }

    #[inline(always)]
    pub fn end(&mut self, number: JobNumber) -> &Job {
        self.unused |= 1 << number.0;
        &self[number]
    }

    #[inline(always)]
    pub fn mark_ready(&mut self, number: JobNumber) {
        self.ready |= 1 << number.0;
    }

    #[inline(always)]
    pub fn any_ready(&self) -> bool {
        self.ready != 0
    }

    #[inline(always)]
    pub fn take_ready(&mut self) -> Option<JobNumber> {
        self.any_ready().then(|| take_lowest(&mut self.ready))
    }
}

#[inline(always)]
fn take_lowest(set: &mut u64) -> JobNumber {
    let lowest = set.trailing_zeros() as u8;
    *set &= *set - 1;
    JobNumber(lowest)
}

impl Index<JobNumber> for Jobs {
    type Output = Job;

    #[inline(always)]
    fn index(&self, number: JobNumber) -> &Job {
        &self.jobs[usize::from(number.0) % JOBS]
    }
}

impl IndexMut<JobNumber> for Jobs {
    #[inline(always)]
    fn index_mut(&mut self, number: JobNumber) -> &mut Job {
        &mut self.jobs[usize::from(number.0) % JOBS]
    }
}
