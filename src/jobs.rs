//! Work that one thread hands to others, to collect the result later.

#![cfg_attr(not(feature = "parquet"), allow(dead_code, reason = "only Parquet has jobs"))]

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::thread;

use crossbeam_channel::{Receiver, RecvTimeoutError, Sender, bounded, unbounded};

use crate::cancel::TICK;

pub type Job = Box<dyn FnOnce() + Send>;

#[derive(Clone)]
pub struct Jobs {
    queue: Sender<Job>,
    unstarted: Receiver<Job>,
}

impl Jobs {
    /// The receiver is for the threads that will run the jobs.
    pub fn new() -> (Self, Receiver<Job>) {
        let (queue, unstarted) = unbounded();
        (Self { queue, unstarted: unstarted.clone() }, unstarted)
    }

    pub fn start<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Pending<T> {
        let (sender, result) = bounded(1);
        let job = move || _ = sender.send(catch_unwind(AssertUnwindSafe(work)));
        self.queue.send(Box::new(job)).expect("this holds a receiver");
        Pending { result, unstarted: self.unstarted.clone() }
    }
}

pub struct Pending<T> {
    result: Receiver<thread::Result<T>>,
    unstarted: Receiver<Job>,
}

impl<T> Pending<T> {
    /// A panic in the job goes on in this thread.
    pub fn wait(self) -> T {
        loop {
            match self.result.recv_timeout(TICK) {
                Ok(result) => return result.unwrap_or_else(|panic| resume_unwind(panic)),
                // The others may never come: they may all be waiting for a task that has failed.
                Err(RecvTimeoutError::Timeout) => self.unstarted.try_iter().for_each(|job| job()),
                Err(RecvTimeoutError::Disconnected) => unreachable!("every job sends its result"),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_job_runs_on_the_thread_that_takes_it_or_else_on_the_one_that_waits() {
        let (jobs, unstarted) = Jobs::new();
        let [taken, left] = [(); 2].map(|()| jobs.start(|| thread::current().id()));
        let other = thread::spawn(unstarted.recv().unwrap());
        assert_eq!(taken.wait(), other.thread().id());
        assert_eq!(left.wait(), thread::current().id());
    }
}
