//! Threads, order, back-pressure and cancellation. Nothing here knows about Sudoku.
//!
//! ```text
//! reader ── tasks ──> workers ── outputs, one channel a task ──┐
//!    │                   ^────────────── jobs ─────────────── writer
//!    └───── those channels, in order, in a bounded queue ──────┘
//! ```
//!
//! Tasks start in order and the writer drains the oldest, so a worker that waits for room always
//! waits for a task that is running. Errors travel in the same order as outputs, so all that came
//! before one is written. The reader and the writer hand off heavy work as jobs, which go first.
//! The calling thread only watches, and so can always answer Ctrl-C.

#[cfg(test)]
mod tests;
mod workers;

use std::num::NonZero;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use cpu_time::ThreadTime;
use crossbeam_channel::{Receiver, RecvTimeoutError, SendTimeoutError, Sender, bounded, unbounded};

use self::workers::QueuedTask;
pub use self::workers::TaskHandle;
use crate::cancel::TICK;
use crate::cancel::{Cancel, Cancelled, RaiseOnDrop};
use crate::jobs::{Job, Jobs};
use crate::lock::lock;

pub const MAX_THREADS: usize = 1024;

/// The cores available to the process.
pub fn default_threads() -> usize {
    thread::available_parallelism().map_or(1, NonZero::get).min(MAX_THREADS)
}

pub fn check_thread_count(threads: usize) -> Result<(), PipelineError> {
    if (1..=MAX_THREADS).contains(&threads) {
        Ok(())
    } else {
        Err(PipelineError::ThreadCount(threads))
    }
}

/// A failure of the machinery, as opposed to the work.
#[derive(Debug, thiserror::Error)]
pub enum PipelineError {
    #[error("cannot use {0} threads: the number must be from 1 to {MAX_THREADS}")]
    ThreadCount(usize),
    #[error("cannot start the threads: {0}; try fewer")]
    Spawn(std::io::Error),
    #[error("a bug in ninefold stopped the run: {0}")]
    Panic(String),
}

/// The CPU time that each stage has used.
#[derive(Clone, Copy, Debug, Default)]
pub struct CpuTimes {
    pub reader: Duration,
    pub workers: Duration,
    pub writer: Duration,
}

/// The work of one run, between its reader and its writer.
pub trait Stages: Send + Sync + Sized + 'static {
    type Task: Send;
    type Output: Send;
    type Error: From<Cancelled> + From<PipelineError> + Send;

    /// Submits the tasks, on a thread of its own.
    fn read(&self, queue: &mut TaskQueue<Self>) -> Result<(), Self::Error>;
    /// Turns a task into any number of outputs, on a worker.
    fn work(&self, task: Self::Task, handle: &TaskHandle<Self>) -> Result<(), Self::Error>;
    /// Takes all outputs in order, on a thread of its own.
    fn write(
        &self,
        outputs: impl Iterator<Item = OrderedOutput<Self>>,
        jobs: Jobs,
    ) -> Result<(), Self::Error>;
}

pub type OrderedOutput<S> = Result<<S as Stages>::Output, <S as Stages>::Error>;

struct Shared<S> {
    stages: Arc<S>,
    cancel: Cancel,
    cpu: Mutex<CpuTimes>,
    jobs: Receiver<Job>,
}

/// Runs the stages, and calls `watch` every few hundredths of a second until they end.
///
/// After an error it returns at once: a thread that is blocked on a pipe cannot be joined.
pub fn run<S: Stages>(
    stages: Arc<S>,
    threads: usize,
    watch: impl FnMut() -> Result<(), Cancelled>,
) -> (Result<(), S::Error>, CpuTimes) {
    let (jobs, unstarted) = Jobs::new();
    let shared = Arc::new(Shared {
        stages,
        cancel: Cancel::default(),
        cpu: Mutex::default(),
        jobs: unstarted,
    });
    // The threads stop however this function ends, even if `watch` panics.
    let _stop = RaiseOnDrop(&shared.cancel);
    let result = match start(&shared, threads, jobs) {
        Ok(done) => wait(&done, watch).unwrap_or_else(|cancelled| Err(cancelled.into())),
        Err(error) => Err(error.into()),
    };
    (result, *lock(&shared.cpu))
}

fn start<S: Stages>(
    shared: &Arc<Shared<S>>,
    threads: usize,
    jobs: Jobs,
) -> Result<Receiver<Result<(), S::Error>>, PipelineError> {
    check_thread_count(threads)?;
    let (queue, queued) = bounded(2 * threads + 2);
    let (tasks, unstarted) = unbounded();
    let (finish, done) = bounded(1);

    workers::start(shared, &unstarted, 0)?;
    let (writer, writer_jobs) = (Arc::clone(shared), jobs.clone());
    spawn("writer", move || {
        let write = || guarded(|| writer.stages.write(queued.into_iter().flatten(), writer_jobs));
        let _ = finish.send(writer.timed(|cpu| &mut cpu.writer, write));
    })?;
    let reader = Arc::clone(shared);
    let mut tasks = TaskQueue {
        shared: Arc::clone(shared),
        threads,
        tasks,
        unstarted,
        queue,
        jobs,
        submitted: 0,
    };
    spawn("reader", move || {
        let read = || guarded(|| reader.stages.read(&mut tasks));
        if let Err(error) = reader.timed(|cpu| &mut cpu.reader, read) {
            let _ = tasks.deliver(Err(error));
        }
    })?;
    Ok(done)
}

fn spawn(name: &str, work: impl FnOnce() + Send + 'static) -> Result<(), PipelineError> {
    let spawned = thread::Builder::new().name(name.into()).spawn(work);
    spawned.map(drop).map_err(PipelineError::Spawn)
}

/// Waits for `done`, and calls `watch` meanwhile.
pub fn wait<T>(
    done: &Receiver<T>,
    mut watch: impl FnMut() -> Result<(), Cancelled>,
) -> Result<T, Cancelled> {
    loop {
        match done.recv_timeout(TICK) {
            Ok(result) => return Ok(result),
            Err(RecvTimeoutError::Timeout) => watch()?,
            Err(RecvTimeoutError::Disconnected) => return Err(Cancelled),
        }
    }
}

/// Runs `work`, and turns a panic into an error.
pub fn guarded<E: From<PipelineError>>(work: impl FnOnce() -> Result<(), E>) -> Result<(), E> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str);
        let text = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("a panic");
        Err(PipelineError::Panic(text.to_owned()).into())
    })
}

impl<S: Stages> Shared<S> {
    fn timed<T>(&self, account: fn(&mut CpuTimes) -> &mut Duration, work: impl FnOnce() -> T) -> T {
        let started = ThreadTime::now();
        let result = work();
        let used = started.elapsed();
        *account(&mut lock(&self.cpu)) += used;
        result
    }

    fn send<T>(&self, channel: &Sender<T>, mut message: T) -> Result<(), Cancelled> {
        loop {
            self.cancel.check()?;
            match channel.send_timeout(message, TICK) {
                Ok(()) => return Ok(()),
                Err(SendTimeoutError::Timeout(unsent)) => message = unsent,
                Err(SendTimeoutError::Disconnected(_)) => return Err(Cancelled),
            }
        }
    }
}

/// The reader's end of the pipeline. Its calls block while the pipeline is full.
pub struct TaskQueue<S: Stages> {
    shared: Arc<Shared<S>>,
    threads: usize,
    tasks: Sender<QueuedTask<S>>,
    /// The other end of `tasks`, for new workers.
    unstarted: Receiver<QueuedTask<S>>,
    queue: Sender<Receiver<OrderedOutput<S>>>,
    jobs: Jobs,
    submitted: u64,
}

impl<S: Stages> TaskQueue<S> {
    pub fn submit(&mut self, task: S::Task) -> Result<(), Cancelled> {
        let number = self.submitted;
        // Each of the first tasks brings its worker, so a short run starts few.
        if (1..self.threads as u64).contains(&number)
            && let Err(error) = workers::start(&self.shared, &self.unstarted, number as usize)
        {
            self.deliver(Err(error.into()))?;
            return Err(Cancelled);
        }
        let (outputs, receiver) = bounded(2);
        self.shared.send(&self.queue, receiver)?;
        self.submitted += 1;
        self.tasks.send(QueuedTask { task, number, outputs }).map_err(|_| Cancelled)
    }

    /// For the reader's own heavy work, which has no place in the order.
    pub fn jobs(&self) -> Jobs {
        self.jobs.clone()
    }

    /// Puts an output that needs no work straight into the order.
    pub fn pass(&mut self, output: S::Output) -> Result<(), Cancelled> {
        self.deliver(Ok(output))
    }

    fn deliver(&mut self, delivery: OrderedOutput<S>) -> Result<(), Cancelled> {
        let (sender, receiver) = bounded(1);
        self.shared.send(&sender, delivery)?;
        self.shared.send(&self.queue, receiver)
    }
}
