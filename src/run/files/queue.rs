//! The reader's end of a run: it starts tasks on the pool, and keeps their rows in order.

use std::sync::Arc;

use crossbeam_channel::{Receiver, Sender, bounded};

use super::file_run::FileRun;
use super::worker::{self, Delivery, Loader, send};
use crate::cancel::Cancelled;
use crate::jobs::Jobs;
use crate::run::failure::{Failure, guarded};
use crate::run::pool::Pool;
use crate::run::runner::TaskId;

/// Its calls block while the writer is too far behind, which is what keeps memory flat.
pub struct Queue {
    run: Arc<FileRun>,
    pool: Arc<Pool>,
    /// Each task's own channel, in the order of the tasks.
    order: Sender<Receiver<Delivery>>,
    started: u64,
    /// Each task holds a copy of the sender, so the channel closes when all of them have ended.
    running: (Sender<()>, Receiver<()>),
}

impl Queue {
    /// Also returns all that will be delivered, for the writer.
    pub fn new(run: Arc<FileRun>) -> (Self, impl Iterator<Item = Delivery> + Send) {
        let threads = run.runner.threads;
        let (order, channels) = bounded(2 * threads + 2);
        let pool = Arc::new(Pool::new(threads));
        (Self { run, pool, order, started: 0, running: bounded(0) }, channels.into_iter().flatten())
    }

    /// Starts a task on the next chunk of input.
    pub fn start(&mut self, loader: Loader) -> Result<(), Failure> {
        self.start_task(None, Some(loader))
    }

    /// Waits for all tasks so far, and then starts those that the operation wants without input.
    pub fn start_extra_tasks(&mut self) -> Result<(), Failure> {
        let (sender, ended) = std::mem::replace(&mut self.running, bounded(0));
        drop(sender);
        _ = ended.recv();
        let work = Arc::clone(&self.run.runner.work);
        let mut wanted = (0..).take_while(|&index| work.wants_extra_task(index));
        wanted.try_for_each(|index| self.start_task(Some(index), None))
    }

    fn start_task(&mut self, extra: Option<u64>, loader: Option<Loader>) -> Result<(), Failure> {
        let (id, run) = (TaskId { number: self.started, extra }, Arc::clone(&self.run));
        let ((out, receiver), running) = (bounded(2), self.running.0.clone());
        // Without a worker the task would never end, so that must be known before it has a place.
        self.pool.add_worker()?;
        send(&self.order, receiver, &run.runner.cancel)?;
        self.started += 1;
        self.pool.rayon.spawn_fifo(move || {
            let task = || guarded(|| worker::run_task(&run, id, loader, &out));
            if let Err(failure) = run.runner.timed(|cpu| &mut cpu.workers, task) {
                _ = send(&out, Err(failure), &run.runner.cancel);
            }
            drop(running);
        });
        Ok(())
    }

    /// Puts something that needs no work straight into the order.
    pub fn pass(&mut self, delivery: Delivery) -> Result<(), Cancelled> {
        let ((out, receiver), cancel) = (bounded(1), &self.run.runner.cancel);
        send(&out, delivery, cancel)?;
        send(&self.order, receiver, cancel)
    }

    /// For the heavy work of the reader and the writer, which has no place in the order.
    pub fn jobs(&self) -> Jobs {
        let (run, pool) = (Arc::clone(&self.run), Arc::clone(&self.pool));
        Jobs::new(run.runner.threads, move |job| {
            // Without a worker, whoever waits for the job runs it.
            _ = pool.add_worker();
            let run = Arc::clone(&run);
            pool.rayon.spawn_fifo(move || run.runner.timed(|cpu| &mut cpu.workers, job));
        })
    }
}
