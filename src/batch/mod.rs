//! Runs any operation on data that is already in memory, and so needs neither reader nor writer.

#[cfg(test)]
mod tests;

use std::ops::Range;
use std::sync::Mutex;
use std::thread;
use std::time::{Duration, Instant};

use cpu_time::ThreadTime;

use crate::board::BoardKind;
use crate::cancel::{Cancel, Cancelled, Interrupt};
use crate::lock::lock;
use crate::message::Wording;
use crate::message::warnings::Warnings;
use crate::ops::{HeldResults, Operation, ResultRow, Task, Workspace};
use crate::pipeline::{PipelineError, check_thread_count, default_threads, guarded, wait};
use crate::report::Report;
use crate::run::Failure;

/// Some rows of a batch: where they come from, and where their results go.
pub trait Part<O: Operation>: Send {
    /// Replaces what `input` holds.
    fn load(&mut self, input: &mut O::Input);
    fn push(&mut self, row: ResultRow<O::Own>);
}

pub struct Settings {
    pub threads: usize,
    /// The names of the columns that the parts will look at.
    pub columns: Vec<&'static str>,
    pub wording: Wording,
    /// Asked on the calling thread, every few hundredths of a second.
    pub interrupt: Option<Interrupt>,
}

/// The threads for so many rows. A few rows stay on the calling thread, which costs nothing.
pub fn threads_for(
    operation: &impl Operation,
    kind: BoardKind,
    rows: usize,
    most: Option<usize>,
) -> Result<usize, Failure> {
    most.map(check_thread_count).transpose()?;
    match rows.div_ceil(*operation.row_cost().on(kind).rows_in_a_task().start()) {
        0 | 1 => Ok(1),
        tasks => Ok(tasks.min(most.unwrap_or_else(default_threads))),
    }
}

/// Cuts `0..rows` into ranges that shrink towards the end, so that all threads finish together.
pub fn ranges<O: Operation>(
    operation: &O,
    kind: BoardKind,
    rows: usize,
    threads: usize,
) -> impl Iterator<Item = Range<usize>> + Send + use<O> {
    let (sizes, mut start) = (operation.row_cost().on(kind).rows_in_a_task(), 0);
    std::iter::from_fn(move || {
        let left = rows - start;
        let wanted = if threads == 1 { left } else { left / (2 * threads) };
        let range = start..start + wanted.clamp(*sizes.start(), *sizes.end()).min(left);
        start = range.end;
        (!range.is_empty()).then_some(range)
    })
}

/// Runs `operation` on every part, and returns them in order.
///
/// After an interruption, the report says so, and only the parts that were finished are returned.
/// Its wall time leaves out the starting of the threads.
pub fn run<O: Operation, P: Part<O>>(
    operation: &O,
    parts: impl Iterator<Item = P> + Send,
    settings: &Settings,
) -> Result<(Vec<P>, Report), Failure> {
    let cancel = match &settings.interrupt {
        Some(interrupt) if settings.threads == 1 => Cancel::polling(interrupt.clone()),
        _ => Cancel::default(),
    };
    let workspaces: Vec<Workspace<O>> =
        (0..settings.threads).map(|_| Workspace::default()).collect();
    let work = |(number, part), worker: usize| {
        let task = Task { operation, number, cancel: &cancel, columns: &settings.columns };
        run_part(task, part, &workspaces[worker], settings.wording)
    };
    let numbered = (0..).zip(parts).take_while(|_| cancel.check().is_ok());
    let mut finished: Vec<Finished<P>> = match settings.threads {
        1 => numbered.map(|part| work(part, 0)).collect(),
        threads => on_threads(threads, settings.interrupt.as_ref(), &cancel, numbered, work)?,
    };
    finished.sort_by_key(|part| part.number);

    let start = finished.iter().map(|part| part.busy.start).min();
    let end = finished.iter().map(|part| part.busy.end).max();
    let wall = start.zip(end).map_or(Duration::ZERO, |(start, end)| end - start);
    let mut report = Report::new(O::TITLE, operation.solver(), settings.threads, wall);
    let (mut parts, mut warnings) = (Vec::new(), Warnings::default());
    for Finished { part, result, warnings: more, cpu, .. } in finished {
        match result {
            Ok(()) => parts.push(part),
            Err(failure) if failure.is_cancellation() => {}
            Err(failure) => return Err(failure),
        }
        warnings.append(more);
        report.cpu.workers += cpu;
    }
    let mut stats = workspaces.into_iter().map(|workspace| workspace.stats);
    if let Some(first) = stats.next() {
        std::mem::swap(&mut report.stats, &mut lock(&first));
    }
    for other in stats {
        report.stats.merge(&lock(&other));
    }
    let messages = warnings.take_messages().into_iter().chain(warnings.totals());
    report.warnings = messages.map(|message| message.worded(settings.wording)).collect();
    (report.findings, report.interrupted) = (operation.findings(), cancel.is_raised());
    report.warnings.extend_from_slice(&report.findings.warnings);
    Ok((parts, report))
}

/// The results that `operation` has held back during a [`run`]. They may change its findings.
pub fn conclude<O: Operation>(operation: &O, report: &mut Report) -> Vec<HeldResults<O::Own>> {
    let held = operation.conclude();
    if !held.is_empty() {
        report.findings = operation.findings();
    }
    held
}

struct Finished<P> {
    number: u64,
    part: P,
    result: Result<(), Failure>,
    warnings: Warnings,
    busy: Range<Instant>,
    cpu: Duration,
}

fn run_part<O: Operation, P: Part<O>>(
    task: Task<O>,
    mut part: P,
    workspace: &Workspace<O>,
    wording: Wording,
) -> Finished<P> {
    let (started, clock) = (Instant::now(), ThreadTime::now());
    let (number, cancel, mut warnings) = (task.number, task.cancel, Warnings::default());
    let result = guarded(|| {
        let done = workspace.run(
            task,
            &mut part,
            P::load,
            #[inline(always)]
            |part, input, outcome, own| {
                part.push(ResultRow { input, outcome, own, wording });
                Ok(())
            },
        );
        warnings = done.warnings;
        Ok(done.result?)
    });
    if result.is_err() {
        cancel.raise();
    }
    Finished { number, part, result, warnings, busy: started..Instant::now(), cpu: clock.elapsed() }
}

/// Shares `items` among new threads, while this one raises `cancel` if it is interrupted.
///
/// The items start in order, which an operation with ordered state needs.
fn on_threads<I, T: Send>(
    threads: usize,
    interrupt: Option<&Interrupt>,
    cancel: &Cancel,
    items: impl Iterator<Item = I> + Send,
    work: impl Fn(I, usize) -> T + Sync,
) -> Result<Vec<T>, Failure> {
    check_thread_count(threads)?;
    let (items, work) = (&Mutex::new(items.fuse()), &work);
    thread::scope(|scope| {
        let (finish, done) = crossbeam_channel::unbounded::<Vec<T>>();
        // No work starts before all threads have, so that its time leaves theirs out.
        let gate = lock(items);
        for worker in 0..threads {
            let finish = finish.clone();
            let take_items = move || {
                let next = || lock(items).next();
                _ = finish.send(std::iter::from_fn(next).map(|item| work(item, worker)).collect());
            };
            let builder = thread::Builder::new().name("worker".into());
            if let Err(error) = builder.spawn_scoped(scope, take_items) {
                cancel.raise();
                return Err(PipelineError::Spawn(error).into());
            }
        }
        drop((gate, finish));
        let watch = || {
            if interrupt.is_some_and(|is_interrupted| is_interrupted()) {
                cancel.raise();
            }
            Ok::<(), Cancelled>(())
        };
        let mut results = Vec::new();
        for _ in 0..threads {
            results.extend(wait(&done, watch)?);
        }
        Ok(results)
    })
}
