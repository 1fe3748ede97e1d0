//! Work that a reader, a writer or a task hands to the run's pool, to collect the result later.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::thread;

use crossbeam_channel::{Receiver, bounded};

use crate::lock::lock;

type Job = Box<dyn FnOnce() + Send>;

#[derive(Clone)]
pub struct Jobs {
    /// How many can run at once.
    pub workers: usize,
    spawn: Arc<dyn Fn(Job) + Send + Sync>,
    /// How many jobs no worker has looked at yet, whether or not they have been run elsewhere.
    queued: Arc<AtomicUsize>,
}

/// Without a pool, each job runs when its result is needed.
impl Default for Jobs {
    fn default() -> Self {
        Self::new(1, drop)
    }
}

impl Jobs {
    pub fn new(workers: usize, spawn: impl Fn(Job) + Send + Sync + 'static) -> Self {
        Self { workers, spawn: Arc::new(spawn), queued: Arc::default() }
    }

    pub fn start<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Pending<T> {
        let (sender, result) = bounded(1);
        let job: Job = Box::new(move || _ = sender.send(catch_unwind(AssertUnwindSafe(work))));
        let unclaimed = Arc::new(Mutex::new(Some(job)));
        let (offered, queued) = (Arc::clone(&unclaimed), Arc::clone(&self.queued));
        queued.fetch_add(1, Relaxed);
        (self.spawn)(Box::new(move || {
            queued.fetch_sub(1, Relaxed);
            claim(&offered);
        }));
        Pending { result, unclaimed }
    }

    /// Applies `work` to all `items`, on this thread and on any workers that are idle.
    pub fn map<T: Send + 'static, R: Send + 'static>(
        &self,
        items: Vec<T>,
        work: impl Fn(T) -> R + Clone + Send + 'static,
    ) -> Vec<R> {
        // While the workers are all busy, more offers would only pile up.
        let threads = self.workers.saturating_sub(self.queued.load(Relaxed)).min(items.len());
        let queue = Arc::new(Mutex::new(items.into_iter().enumerate()));
        let drain = move || {
            let taken = std::iter::from_fn(|| lock(&queue).next());
            Vec::from_iter(taken.map(|(index, item)| (index, work(item))))
        };
        let helpers = Vec::from_iter((1..threads).map(|_| self.start(drain.clone())));
        let mut results = drain();
        results.extend(helpers.into_iter().flat_map(Pending::wait));
        results.sort_unstable_by_key(|&(index, _)| index);
        results.into_iter().map(|(_, result)| result).collect()
    }
}

/// Runs the job, unless another thread has taken it.
fn claim(unclaimed: &Mutex<Option<Job>>) {
    let job = lock(unclaimed).take();
    job.into_iter().for_each(|job| job());
}

pub struct Pending<T> {
    result: Receiver<thread::Result<T>>,
    unclaimed: Arc<Mutex<Option<Job>>>,
}

impl<T> Pending<T> {
    /// Runs the job here if no worker has started it. rayon has no priorities, so it may stand
    /// behind tasks that cannot end before this thread goes on. A panic in it goes on here.
    pub fn wait(self) -> T {
        claim(&self.unclaimed);
        let result = self.result.recv().expect("every job sends its result");
        result.unwrap_or_else(|panic| resume_unwind(panic))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_job_runs_on_the_thread_that_takes_it_or_else_on_the_one_that_waits() {
        let on_a_thread = Jobs::new(1, |job| thread::spawn(job).join().unwrap());
        let runs_here =
            |jobs: Jobs| jobs.start(|| thread::current().id()).wait() == thread::current().id();
        assert_eq!([on_a_thread, Jobs::default()].map(runs_here), [false, true]);
    }
}
