//! The threads that run the tasks, and the jobs.

use std::sync::Arc;

use crossbeam_channel::{Receiver, Sender, never, select_biased};

use super::{OrderedOutput, PipelineError, Shared, Stages, spawn};
use crate::cancel::TICK;
use crate::cancel::{Cancel, Cancelled};

pub(super) struct QueuedTask<S: Stages> {
    pub task: S::Task,
    pub number: u64,
    pub outputs: Sender<OrderedOutput<S>>,
}

/// Starts a worker, which lives as long as the reader or the writer.
pub(super) fn start<S: Stages>(
    shared: &Arc<Shared<S>>,
    tasks: &Receiver<QueuedTask<S>>,
    worker: usize,
) -> Result<(), PipelineError> {
    let (shared, mut tasks) = (Arc::clone(shared), tasks.clone());
    spawn("worker", move || {
        loop {
            select_biased! {
                recv(shared.jobs) -> job => match job {
                    Ok(job) => shared.timed(|cpu| &mut cpu.workers, job),
                    Err(_) => return,
                },
                recv(tasks) -> task => match task {
                    Ok(task) => run(&shared, task, worker),
                    Err(_) => tasks = never(),
                },
            }
        }
    })
}

fn run<S: Stages>(shared: &Arc<Shared<S>>, queued: QueuedTask<S>, worker: usize) {
    let QueuedTask { task, number, outputs } = queued;
    let handle = TaskHandle { shared: Arc::clone(shared), outputs, number, worker };
    let work = || super::guarded(|| shared.stages.work(task, &handle));
    if let Err(error) = shared.timed(|cpu| &mut cpu.workers, work) {
        let _ = handle.send(Err(error));
    }
}

/// A task's place in the order.
pub struct TaskHandle<S: Stages> {
    shared: Arc<Shared<S>>,
    outputs: Sender<OrderedOutput<S>>,
    number: u64,
    worker: usize,
}

impl<S: Stages> TaskHandle<S> {
    /// How many tasks came before this one.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// Which of the workers this is.
    pub fn worker(&self) -> usize {
        self.worker
    }

    pub fn cancel(&self) -> &Cancel {
        &self.shared.cancel
    }

    /// Hands an output to the writer, and blocks if the task is too far ahead of it.
    pub fn emit(&self, output: S::Output) -> Result<(), Cancelled> {
        self.send(Ok(output))
    }

    /// Runs jobs while it waits, because the writer may make no room until one of them is done.
    fn send(&self, output: OrderedOutput<S>) -> Result<(), Cancelled> {
        loop {
            self.shared.cancel.check()?;
            select_biased! {
                send(self.outputs, output) -> sent => return sent.map_err(|_| Cancelled),
                recv(self.shared.jobs) -> job => job.map_err(|_| Cancelled)?(),
                default(TICK) => {}
            }
        }
    }
}
