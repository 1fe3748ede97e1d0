//! Runs an operation on boards that are already in memory, and so need neither reader nor writer.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::{Arc, LazyLock};
use std::time::Instant;

use crossbeam_channel::{Receiver, RecvTimeoutError, bounded};

use super::failure::Failure;
use super::observer::{Observer, Progress};
use super::pool::{Pool, thread_count, worker_index};
use super::runner::{Runner, TaskId, TaskIo, TaskNotes};
use crate::board::BoardKind;
use crate::cancel::{Cancelled, RaiseOnDrop, TICK};
use crate::jobs::Jobs;
use crate::message::Wording;
use crate::ops::{Demand, Description, FactSet, Work};
use crate::report::Report;

/// A run that is about to start.
pub struct MemoryRun {
    work: Arc<dyn Work>,
    pub description: Description,
    threads: usize,
    /// Whether there is one task, which the calling thread can run.
    has_one_task: bool,
    /// The rows of each task.
    pub ranges: Vec<Range<usize>>,
    /// What must be worked out for each result. At first it is what the default columns show.
    pub facts: FactSet,
    wording: Wording,
}

/// A chunk whose task has ended.
struct Finished<C> {
    chunk: C,
    notes: TaskNotes,
    result: Result<(), Failure>,
    busy: Range<Instant>,
}

impl MemoryRun {
    /// A run on so many `rows` of this kind, with at most so many `threads`.
    pub fn new(
        work: Arc<dyn Work>,
        kind: BoardKind,
        has_rules: bool,
        rows: usize,
        threads: Option<usize>,
        wording: Wording,
    ) -> Result<Self, Failure> {
        let description = work.describe();
        let sizes = description.cost.on(kind, has_rules).rows_in_a_task();
        // `generate` has no input rows, and one rare puzzle can keep every core busy.
        let tasks =
            if description.makes.is_some() { usize::MAX } else { rows.div_ceil(*sizes.start()) };
        let threads = match threads {
            // One long count can use every core too. Its threads start only when it needs them.
            wanted if description.solver.is_counting() => thread_count(wanted)?,
            None if tasks <= 1 => 1,
            wanted => thread_count(wanted)?.min(tasks.max(1)),
        };
        // The ranges shrink towards the end, so that all threads finish together.
        let (mut ranges, mut start) = (Vec::new(), 0);
        while start < rows {
            let left = rows - start;
            let share = if threads == 1 { left } else { left / (2 * threads) };
            let end = start + share.clamp(*sizes.start(), *sizes.end()).min(left);
            ranges.push(std::mem::replace(&mut start, end)..end);
        }
        let facts = description.facts_in(description.default_columns);
        Ok(Self { work, description, threads, has_one_task: tasks <= 1, ranges, facts, wording })
    }

    /// Runs a task on the chunk for each range, and then any without input on chunks for no rows.
    /// Returns the chunks in that order.
    ///
    /// After a cancellation the report says so, and only the chunks that were finished are there.
    /// Its wall time is from the first task's start to the last one's end.
    pub fn run<C: TaskIo + Send>(
        self,
        observer: &mut dyn Observer,
        chunk_for: &mut dyn FnMut(Range<usize>) -> C,
    ) -> Result<(Vec<C>, Report), Failure> {
        let Self { work, description, threads, has_one_task, ranges, facts, wording } = self;
        let alone = observer.cancel_without_ticks().filter(|_| threads == 1 || has_one_task);
        let (is_alone, cancel) = (alone.is_some(), alone.unwrap_or_default());
        let runner = Arc::new(Runner::new(work, description, threads, cancel, wording));
        let pool = Arc::new(LazyLock::new(move || Pool::new(threads)));
        let helpers = Jobs::new(threads, {
            let (pool, runner) = (Arc::clone(&pool), Arc::clone(&runner));
            move |job| {
                let runner = Arc::clone(&runner);
                pool.offer(move || runner.timed(|cpu| &mut cpu.workers, job));
            }
        });
        let demand = Demand::new(facts, wording);
        let run_task = |id: TaskId, worker: usize, mut chunk: C| {
            let started = Instant::now();
            let (notes, result) = runner.timed(
                |cpu| &mut cpu.workers,
                || runner.run_task(id, worker, demand, &helpers, &mut chunk),
            );
            if result.is_err() {
                runner.cancel.raise();
            }
            Finished { chunk, notes, result, busy: started..Instant::now() }
        };
        let finished = if is_alone {
            on_this_thread(&runner, ranges, chunk_for, &run_task)
        } else {
            on_pool(&runner, &pool, ranges, observer, chunk_for, &run_task)?
        };

        let start = finished.iter().map(|task| task.busy.start).min();
        let end = finished.iter().map(|task| task.busy.end).max();
        let wall = start.zip(end).map(|(start, end)| end - start).unwrap_or_default();
        let mut outcome = if runner.cancel.is_raised() { Err(Cancelled.into()) } else { Ok(()) };
        let mut chunks = Vec::with_capacity(finished.len());
        for Finished { chunk, notes, result, .. } in finished {
            let is_last = notes.is_last;
            runner.note(notes);
            match result {
                Ok(()) if is_last => {
                    chunks.push(chunk);
                    break;
                }
                Ok(()) => chunks.push(chunk),
                // One task's failure cancels the others, including earlier ones.
                Err(failure) if failure.is_cancellation() => {}
                Err(failure) => {
                    outcome = Err(failure);
                    break;
                }
            }
        }
        Ok((chunks, runner.report(outcome, wall, observer)?))
    }
}

/// The tasks that follow the `first` ones with input, for as long as the operation wants them.
fn extra_tasks(runner: &Runner, first: usize) -> impl Iterator<Item = TaskId> {
    let is_wanted =
        |&index: &u64| !runner.cancel.is_raised() && runner.work.wants_extra_task(index);
    (0..).take_while(is_wanted).map(move |it| TaskId { number: first as u64 + it, extra: Some(it) })
}

fn on_this_thread<C>(
    runner: &Runner,
    ranges: Vec<Range<usize>>,
    chunk_for: &mut dyn FnMut(Range<usize>) -> C,
    run_task: &impl Fn(TaskId, usize, C) -> Finished<C>,
) -> Vec<Finished<C>> {
    let extra = extra_tasks(runner, ranges.len()).map(|id| (id, 0..0));
    let tasks = (0..).map(|number| TaskId { number, extra: None }).zip(ranges).chain(extra);
    let tasks = tasks.take_while(|_| !runner.cancel.is_raised());
    tasks.map(|(id, range)| run_task(id, 0, chunk_for(range))).collect()
}

/// Starts the tasks in order, while this thread tells the observer how far they have come.
fn on_pool<C: Send>(
    runner: &Runner,
    pool: &Pool,
    ranges: Vec<Range<usize>>,
    observer: &mut dyn Observer,
    chunk_for: &mut dyn FnMut(Range<usize>) -> C,
    run_task: &(impl Fn(TaskId, usize, C) -> Finished<C> + Sync),
) -> Result<Vec<Finished<C>>, Failure> {
    (0..runner.threads).try_for_each(|_| pool.add_worker())?;
    let mut watch = Watch { runner, observer, next_tick: Instant::now() + TICK };
    let finished = pool.rayon.in_place_scope_fifo(|scope| {
        // The scope waits for its tasks, so they must stop if the observer panics.
        let stop = RaiseOnDrop(&runner.cancel);
        let mut start = |id: TaskId, range: Range<usize>| {
            let ((sender, receiver), chunk) = (bounded(1), chunk_for(range));
            scope.spawn_fifo(move |_| _ = sender.send(run_task(id, worker_index(), chunk)));
            receiver
        };
        let first_extra = ranges.len();
        let with_input =
            (0..).zip(ranges).map(|(number, it)| start(TaskId { number, extra: None }, it));
        // Waiting for the last task first lets this thread sleep through all the others.
        let mut finished =
            Vec::from_iter(Vec::from_iter(with_input).iter().rev().map(|it| watch.wait(it)));
        finished.reverse();

        let mut running = VecDeque::new();
        for id in extra_tasks(runner, first_extra) {
            running.push_back(start(id, 0..0));
            if running.len() > 2 * runner.threads {
                finished.extend(running.pop_front().map(|oldest| watch.wait(&oldest)));
            }
        }
        finished.extend(running.iter().map(|task| watch.wait(task)));
        std::mem::forget(stop);
        finished
    });
    watch.tick();
    Ok(finished)
}

struct Watch<'a> {
    runner: &'a Runner,
    observer: &'a mut dyn Observer,
    next_tick: Instant,
}

impl Watch<'_> {
    fn wait<T>(&mut self, task: &Receiver<T>) -> T {
        loop {
            if Instant::now() >= self.next_tick {
                self.tick();
            }
            match task.recv_deadline(self.next_tick) {
                Ok(finished) => return finished,
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => unreachable!("every task sends its result"),
            }
        }
    }

    fn tick(&mut self) {
        let Runner { cancel, started, .. } = self.runner;
        let (rows, elapsed) = (self.runner.rows_counted(), started.elapsed());
        let progress = Progress { rows, elapsed, ..Progress::default() };
        if !cancel.is_raised() && self.observer.tick(progress).is_err() {
            cancel.raise();
        }
        self.next_tick = Instant::now() + TICK;
    }
}
