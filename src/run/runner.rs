//! What every run does, wherever its rows are: it runs tasks, counts their rows, and reports.

use std::cell::Cell;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use cpu_time::ThreadTime;

use super::failure::{Failure, guarded};
use super::observer::Observer;
use crate::cancel::Cancel;
use crate::jobs::Jobs;
use crate::lock::lock;
use crate::message::input_summary::InputSummary;
use crate::message::{Message, Wording};
use crate::ops::{Demand, Description, Facts, Repeatable, ResultSink, Task, Work};
use crate::rating::Rating;
use crate::report::{CpuTimes, Findings, Latencies, Origin, Report, RunCounts, Timeline};
use crate::rows::Remarks;
use crate::rows::Rows;

/// One task's share of a run: where its rows come from, and where its results go.
pub trait TaskIo: ResultSink {
    /// Replaces what `rows` holds.
    fn load(&mut self, rows: &mut Rows);
}

/// Which task of a run.
#[derive(Clone, Copy)]
pub struct TaskId {
    /// How many tasks came before it.
    pub number: u64,
    /// Its index among the tasks without input, if it is one of those.
    pub extra: Option<u64>,
}

/// What the run must learn of a finished task, in the order of the tasks.
#[derive(Default)]
pub struct TaskNotes {
    /// The rows that it read or made.
    pub rows: u64,
    pub remarks: Remarks,
    /// Whether the operation wants no more input.
    pub is_last: bool,
    /// The line of its last row, or 0.
    pub last_line: u64,
    /// Counts that the writer adds in input order, so that a checkpoint covers just the rows written.
    pub partial_report: Option<Box<PartialReport>>,
}

#[derive(Default)]
pub struct PartialReport {
    pub input: Option<InputSummary>,
    pub counts: RunCounts,
    pub findings: Findings,
}

/// What a run has gathered so far, besides the counts of each worker.
#[derive(Clone, Default)]
pub struct Ledger {
    pub inputs: Vec<InputSummary>,
    pub counts: RunCounts,
    /// Those of the tasks that had work of their own.
    findings: Option<Findings>,
    pub rows_done: u64,
    pub timeline: Timeline,
    pub remarks: Remarks,
    pub cpu: CpuTimes,
    /// The warnings that the observer has been given.
    shown: Vec<String>,
}

impl Ledger {
    pub fn groups(&self) -> usize {
        self.findings.as_ref().and_then(|it| it.audit.as_ref()).map_or(0, |it| it.groups.len())
    }
}

/// What one thread keeps from task to task.
#[derive(Default)]
struct Workspace {
    scratch: Mutex<(Rows, Facts)>,
    /// Locked only briefly, so that a summary can be had in the middle of a long search.
    counts: Mutex<RunCounts>,
}

/// What runs on files and in memory share: the work of a task, and the report.
pub struct Runner {
    pub work: Arc<dyn Work>,
    /// If set, each task starts work of its own from this, and hands in its counts with its notes. The
    /// ledger then covers just the rows that have been written.
    pub operation_per_task: Option<Arc<dyn Repeatable>>,
    pub description: Description,
    pub threads: usize,
    pub cancel: Cancel,
    pub wording: Wording,
    pub ledger: Mutex<Ledger>,
    pub started: Instant,
    workspaces: Vec<Workspace>,
}

impl Runner {
    pub fn new(
        work: Arc<dyn Work>,
        description: Description,
        threads: usize,
        cancel: Cancel,
        wording: Wording,
    ) -> Self {
        let workspaces = (0..threads).map(|_| Workspace::default()).collect();
        let (ledger, started) = (Mutex::default(), Instant::now());
        Self {
            work,
            operation_per_task: None,
            description,
            threads,
            cancel,
            wording,
            ledger,
            started,
            workspaces,
        }
    }

    /// Runs one task as the worker with this index. Its notes hold even if it fails.
    pub fn run_task(
        &self,
        id: TaskId,
        worker: usize,
        demand: Demand,
        helpers: &Jobs,
        chunk: &mut dyn TaskIo,
    ) -> (TaskNotes, Result<(), Failure>) {
        let mut notes = TaskNotes::default();
        let result = guarded(|| {
            self.cancel.check()?;
            let workspace = &self.workspaces[worker];
            let (rows, facts) = &mut *lock(&workspace.scratch);
            match id.extra {
                None => chunk.load(rows),
                Some(_) => rows.reset(""),
            }
            demand.set_blank(rows)?;
            facts.clear();
            let own_work = self.operation_per_task.as_ref().map(|operation| operation.start());
            let work = own_work.as_ref().unwrap_or(&self.work);
            let mut task = Task {
                number: id.number,
                cancel: &self.cancel,
                helpers,
                demand,
                solver: self.description.solver,
                facts,
                remarks: std::mem::take(&mut rows.remarks),
                max_rating: Rating::MAX,
                ends_after: None,
                sink: chunk,
            };
            let result = match id.extra {
                None => work.process(rows, &mut task),
                Some(index) => work.run_extra_task(index, rows, &mut task),
            };
            let ends_after = task.ends_after;
            rows.remarks = task.remarks;
            if let Some(kept) = ends_after {
                rows.truncate(kept);
            }
            let losses = std::mem::take(&mut rows.remarks.lost_lines).len() as u64;
            (notes.remarks, notes.is_last) =
                (std::mem::take(&mut rows.remarks), ends_after.is_some());
            result?;
            notes.rows = rows.len() as u64;
            notes.last_line = rows.last_line();
            let count = |counts: &mut RunCounts| count(rows, facts, id.number, losses, counts);
            if own_work.is_some() {
                let mut counts =
                    RunCounts { latencies: Latencies::listed(), ..RunCounts::default() };
                count(&mut counts);
                notes.partial_report =
                    Some(PartialReport { input: None, counts, findings: work.findings() }.into());
            } else {
                count(&mut lock(&workspace.counts));
            }
            Ok(())
        });
        (notes, result)
    }

    /// Adds the CPU time of `work` to `account`. Time that a nested call has counted is left out.
    pub fn timed<T>(
        &self,
        account: fn(&mut CpuTimes) -> &mut Duration,
        work: impl FnOnce() -> T,
    ) -> T {
        thread_local! {
            static ACCOUNTED: Cell<Duration> = const { Cell::new(Duration::ZERO) };
        }
        let (started, before) = (ThreadTime::now(), ACCOUNTED.get());
        let result = work();
        let total = before + started.elapsed();
        let used = total.saturating_sub(ACCOUNTED.replace(total));
        *account(&mut lock(&self.ledger).cpu) += used;
        result
    }

    /// The rows of all tasks that have finished, in whatever order.
    pub fn rows_counted(&self) -> u64 {
        self.workspaces.iter().map(|workspace| lock(&workspace.counts).rows).sum()
    }

    /// Takes the notes of the next task.
    pub fn note(&self, notes: TaskNotes) {
        let ledger = &mut *lock(&self.ledger);
        ledger.remarks.append(notes.remarks);
        ledger.rows_done += notes.rows;
        if let Some(partial_report) = notes.partial_report {
            ledger.inputs.extend(partial_report.input);
            ledger.counts.merge(&partial_report.counts);
            if self.operation_per_task.is_some() {
                ledger
                    .findings
                    .get_or_insert_with(|| self.work.findings())
                    .merge(partial_report.findings);
            }
        }
    }

    /// Gives `observer` the warnings that it has not seen, and then `more`.
    pub fn show_warnings(&self, more: Vec<Message>, observer: &mut dyn Observer) {
        let new = lock(&self.ledger).remarks.take_faults();
        for message in new.into_iter().chain(more) {
            let text = message.worded(self.wording);
            observer.warn(&text);
            lock(&self.ledger).shown.push(text);
        }
    }

    /// Assembles the report of a run that took the time `wall`. One that was cancelled has one too.
    pub fn report(
        &self,
        result: Result<(), Failure>,
        wall: Duration,
        observer: &mut dyn Observer,
    ) -> Result<Report, Failure> {
        let totals = lock(&self.ledger).remarks.totals();
        self.show_warnings(totals, observer);
        let interrupted = match result {
            Err(failure) if !failure.is_cancellation() => return Err(failure),
            finished => finished.is_err(),
        };
        let ledger = std::mem::take(&mut *lock(&self.ledger));
        Ok(self.assemble(ledger, wall, interrupted))
    }

    /// The report of the rows that have been written. The run must have an [`Self::operation_per_task`].
    pub fn report_so_far(&self) -> Report {
        let mut ledger = lock(&self.ledger).clone();
        let unshown = ledger.remarks.take_faults().into_iter().chain(ledger.remarks.totals());
        ledger.shown.extend(unshown.map(|message| message.worded(self.wording)));
        self.assemble(ledger, self.started.elapsed(), false)
    }

    fn assemble(&self, ledger: Ledger, wall: Duration, interrupted: bool) -> Report {
        let Ledger {
            inputs, mut counts, findings, timeline, cpu, shown: warnings, remarks, ..
        } = ledger;
        let findings = findings.unwrap_or_else(|| self.work.findings());
        counts.losses += remarks.lost_lines.len() as u64;
        let mut notes = Vec::from_iter(remarks.notes.iter().map(|it| it.worded(self.wording)));
        notes.extend(findings.notes.iter().filter(|_| !interrupted).cloned());
        for workspace in &self.workspaces {
            counts.merge(&lock(&workspace.counts));
        }
        let (Description { title, solver, .. }, threads) = (&self.description, self.threads);
        let (title, solver) = (*title, *solver);
        Report {
            title,
            solver,
            threads,
            counts,
            inputs,
            findings,
            wall,
            cpu,
            timeline,
            warnings,
            notes,
            interrupted,
        }
    }
}

/// Adds a task's rows to `counts`.
fn count(rows: &Rows, facts: &Facts, task: u64, losses: u64, counts: &mut RunCounts) {
    let boards = rows.boards();
    // After `--head` there are more outcomes than rows. There are none if nothing was solved.
    let outcomes = facts.outcomes().get(..boards.len()).unwrap_or_default();
    counts.losses += losses;
    counts.skipped_lines += rows.skipped_lines;
    counts.rows_with_extra_fields += rows.lines_with_extra_fields.len() as u64;
    let line = &|index| rows.line_of_puzzle(index);
    counts.record(outcomes, &Origin { task, file: rows.file(), line, boards });
    counts.record_unsolved(rows.len() - outcomes.len(), rows.len() - boards.len());
}
