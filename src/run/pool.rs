//! The rayon pool of one run. A global pool would have no threads in a forked child, so a call after
//! Python's `fork` would hang.

use std::num::NonZero;
use std::sync::Mutex;
use std::thread;

use rayon::{ThreadBuilder, ThreadPool, ThreadPoolBuilder};

use super::failure::Failure;
use crate::lock::lock;

pub const MAX_THREADS: usize = 1024;

/// Idle rayon threads search each other's queues, at a cost that is quadratic in their number. So a
/// pool has no more than this for each core, however many are asked for.
const MOST_THREADS_A_CORE: usize = 4;

/// The cores available to the process.
pub fn available_cores() -> usize {
    thread::available_parallelism().map_or(1, NonZero::get).min(MAX_THREADS)
}

/// How many threads run, if so many are `wanted`. The default is one for each core.
pub fn thread_count(wanted: Option<usize>) -> Result<usize, Failure> {
    match wanted {
        None => Ok(available_cores()),
        // Counting the cores takes several system calls, which a call on one puzzle would notice.
        Some(threads @ 1..=MOST_THREADS_A_CORE) => Ok(threads),
        Some(threads @ 1..=MAX_THREADS) => Ok(threads.min(MOST_THREADS_A_CORE * available_cores())),
        Some(threads) => Err(Failure::ThreadCount { threads, most: MAX_THREADS }),
    }
}

/// Its threads start one by one, so that a short input on a large machine does not start them all.
///
/// Work is given to it with `spawn_fifo`. So tasks start in order, which lets one wait for an earlier
/// one. No task may call `join` or a parallel iterator, in which it could pick up a later task.
pub struct Pool {
    pub rayon: ThreadPool,
    unstarted: Mutex<Vec<ThreadBuilder>>,
}

impl Pool {
    pub fn new(threads: usize) -> Self {
        let mut unstarted = Vec::new();
        let builder = ThreadPoolBuilder::new().num_threads(threads).spawn_handler(|thread| {
            unstarted.push(thread);
            Ok(())
        });
        let rayon = builder.build().expect("no thread has been started, so none has failed");
        Self { rayon, unstarted: Mutex::new(unstarted) }
    }

    /// Starts one more of its threads, unless all are running.
    pub fn add_worker(&self) -> Result<(), Failure> {
        let next = lock(&self.unstarted).pop();
        next.map_or(Ok(()), |worker| spawn_thread("worker", || worker.run()))
    }

    /// Adds a job of [`Jobs`](crate::jobs::Jobs). Without a worker, whoever waits for it runs it.
    pub fn offer(&self, job: impl FnOnce() + Send + 'static) {
        _ = self.add_worker();
        self.rayon.spawn_fifo(job);
    }
}

/// The index of this thread in the pool that it works for.
pub fn worker_index() -> usize {
    rayon::current_thread_index().expect("tasks run on a pool")
}

/// Starts a thread that nobody joins, since it may be blocked on a pipe when its run fails.
pub fn spawn_thread(name: &str, work: impl FnOnce() + Send + 'static) -> Result<(), Failure> {
    thread::Builder::new().name(name.into()).spawn(work).map(drop).map_err(Failure::Spawn)
}
