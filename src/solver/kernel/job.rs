//! The puzzles that have been taken up, whether they are in a lane or not.

use std::ops::{Index, IndexMut};

use super::search::KernelSearch;

/// A new puzzle is taken up only while none is ready, so the lanes hold at most half of these and
/// the others are parked.
const JOBS: usize = u64::BITS as usize;
const _: () = assert!(JOBS >= 2 * crate::solver::vector::MAX_LANES);

#[derive(Default)]
pub struct Job {
    pub search: KernelSearch,
    pub puzzle: usize,
    pub started_ns: u64,
}

#[derive(Clone, Copy, Default)]
pub struct JobNumber(u8);

pub struct LaneJobs {
    jobs: [Job; JOBS],
    /// One bit for each job that holds no puzzle.
    unused: u64,
    /// The jobs that wait only for a lane, in a ring from `first_ready` to `end_of_ready`.
    ready: [JobNumber; JOBS],
    first_ready: usize,
    end_of_ready: usize,
}

impl LaneJobs {
    pub fn new() -> Self {
        Self {
            jobs: std::array::from_fn(|_| Job::default()),
            unused: u64::MAX,
            ready: [JobNumber::default(); JOBS],
            first_ready: 0,
            end_of_ready: 0,
        }
    }

    #[inline(always)]
    pub fn start(&mut self, index: usize, now_ns: u64) -> JobNumber {
        let number = JobNumber(self.unused.trailing_zeros() as u8);
        self.unused &= self.unused - 1;
        let job = &mut self[number];
        job.search.restart();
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
        self.ready[self.end_of_ready % JOBS] = number;
        self.end_of_ready += 1;
    }

    #[inline(always)]
    pub fn any_ready(&self) -> bool {
        self.first_ready != self.end_of_ready
    }

    /// The job that has waited longest.
    #[inline(always)]
    pub fn take_ready(&mut self) -> Option<JobNumber> {
        let number = self.any_ready().then_some(self.ready[self.first_ready % JOBS])?;
        self.first_ready += 1;
        Some(number)
    }
}

impl Index<JobNumber> for LaneJobs {
    type Output = Job;

    #[inline(always)]
    fn index(&self, number: JobNumber) -> &Job {
        &self.jobs[usize::from(number.0) % JOBS]
    }
}

impl IndexMut<JobNumber> for LaneJobs {
    #[inline(always)]
    fn index_mut(&mut self, number: JobNumber) -> &mut Job {
        &mut self.jobs[usize::from(number.0) % JOBS]
    }
}
