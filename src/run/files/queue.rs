//! The reader's end of a run: it starts tasks on the pool, and keeps their rows in order.

use std::sync::Arc;

use crossbeam_channel::{Receiver, SendTimeoutError, Sender, bounded};

use super::file_run::FileRun;
use super::resume::ChunkPosition;
use super::worker::{self, Delivery};
use super::writer::Writer;
use crate::cancel::{Cancel, Cancelled, TICK};
use crate::input::Chunk;
use crate::jobs::Jobs;
use crate::output::Handle;
use crate::run::failure::Failure;
use crate::run::pool::{Pool, spawn_thread, worker_index};
use crate::run::runner::TaskId;

/// Its calls block while the writer is too far behind, which is what keeps memory flat.
pub struct Queue {
    run: Arc<FileRun>,
    pool: Arc<Pool>,
    /// For the heavy work of the reader and the writer, which has no place in the order.
    pub jobs: Jobs,
    route: Route,
    started: u64,
    input_bytes: usize,
    /// Each task holds a copy of the sender, so the channel closes when all of them have ended.
    running: (Sender<()>, Receiver<()>),
}

/// How rows reach the writer.
enum Route {
    /// Starting threads takes far longer than a few puzzles do. So while the input is less than one
    /// task's worth, this thread is also the worker and the writer.
    Direct(Box<Writer>),
    /// Takes each task's own channel, in the order of the tasks.
    Ordered(Sender<Receiver<Delivery>>),
}

impl Queue {
    /// The `result` of the run is sent when the writer has finished, or anything has failed.
    pub fn new(
        run: Arc<FileRun>,
        handles: Vec<Handle>,
        result: Sender<Result<(), Failure>>,
    ) -> Self {
        let pool = Arc::new(Pool::new(run.runner.threads));
        let jobs = jobs_on(Arc::clone(&pool), Arc::clone(&run));
        let writer = Writer::new(Arc::clone(&run), handles, jobs.clone(), result);
        let route = Route::Direct(Box::new(writer));
        Self { run, pool, jobs, route, started: 0, input_bytes: 0, running: bounded(0) }
    }

    /// Starts a task on the next chunk. So many `task_bytes` of input are worth a thread.
    pub fn start(
        &mut self,
        chunk: Chunk,
        position: ChunkPosition,
        task_bytes: usize,
    ) -> Result<(), Failure> {
        self.input_bytes = self.input_bytes.saturating_add(chunk.length.unwrap_or(usize::MAX));
        if self.input_bytes >= task_bytes {
            self.leave_this_thread()?;
        }
        self.start_task(None, Some((chunk, position)))
    }

    /// Waits for all tasks so far, and then starts those that the operation wants without input.
    pub fn start_extra_tasks(&mut self) -> Result<(), Failure> {
        let (sender, ended) = std::mem::replace(&mut self.running, bounded(0));
        drop(sender);
        _ = ended.recv();
        self.run.runner.work.check_files()?;
        if self.run.runner.description.makes.is_some() {
            self.leave_this_thread()?;
        }
        let work = Arc::clone(&self.run.runner.work);
        let mut wanted = (0..).take_while(|&index| work.wants_extra_task(index));
        wanted.try_for_each(|index| self.start_task(Some(index), None))
    }

    /// Puts something that needs no work straight into the order.
    pub fn pass(&mut self, delivery: Delivery) -> Result<(), Cancelled> {
        match &mut self.route {
            Route::Direct(writer) => writer.take(delivery),
            Route::Ordered(order) => {
                let ((out, channel), cancel) = (bounded(1), &self.run.runner.cancel);
                send(&out, delivery, cancel)?;
                send(order, channel, cancel)
            }
        }
    }

    /// Says that nothing more will come.
    pub fn close(self) {
        if let Route::Direct(mut writer) = self.route {
            writer.end();
        }
    }

    fn start_task(
        &mut self,
        extra: Option<u64>,
        chunk: Option<(Chunk, ChunkPosition)>,
    ) -> Result<(), Failure> {
        let (id, run) = (TaskId { number: self.started, extra }, Arc::clone(&self.run));
        let jobs = self.jobs.clone();
        self.started += 1;
        let order = match &mut self.route {
            Route::Ordered(order) => order,
            Route::Direct(writer) => {
                worker::run_task(&run, id, 0, &jobs, chunk, &mut |delivery| writer.take(delivery));
                return Ok(run.runner.cancel.check()?);
            }
        };
        // Without a worker the task would never end, so that must be known before it has a place.
        self.pool.add_worker()?;
        let ((out, channel), running) = (bounded(2), self.running.0.clone());
        send(order, channel, &run.runner.cancel)?;
        self.pool.rayon.spawn_fifo(move || {
            let deliver = &mut |delivery| send(&out, delivery, &run.runner.cancel);
            worker::run_task(&run, id, worker_index(), &jobs, chunk, deliver);
            drop(running);
        });
        Ok(())
    }

    /// Gives the writer a thread of its own, and all later tasks to the pool.
    fn leave_this_thread(&mut self) -> Result<(), Failure> {
        if matches!(self.route, Route::Ordered(_)) {
            return Ok(());
        }
        let (order, channels) = bounded(2 * self.run.runner.threads + 2);
        // The writer moves only once its thread is there, so that it can report if that fails.
        let (hand_over, handed) = bounded::<Box<Writer>>(1);
        spawn_thread("writer", move || {
            let Ok(mut writer) = handed.recv() else { return };
            _ = channels.into_iter().flatten().try_for_each(|delivery| writer.take(delivery));
            writer.end();
        })?;
        if let Route::Direct(writer) = std::mem::replace(&mut self.route, Route::Ordered(order)) {
            _ = hand_over.send(writer);
        }
        Ok(())
    }
}

fn jobs_on(pool: Arc<Pool>, run: Arc<FileRun>) -> Jobs {
    Jobs::new(run.runner.threads, move |job| {
        let run = Arc::clone(&run);
        pool.offer(move || run.runner.timed(|cpu| &mut cpu.workers, job));
    })
}

/// Waits for room in `channel`, unless the run is cancelled.
fn send<T>(channel: &Sender<T>, mut message: T, cancel: &Cancel) -> Result<(), Cancelled> {
    loop {
        cancel.check()?;
        match channel.send_timeout(message, TICK) {
            Ok(()) => return Ok(()),
            Err(SendTimeoutError::Timeout(unsent)) => message = unsent,
            Err(SendTimeoutError::Disconnected(_)) => return Err(Cancelled),
        }
    }
}
