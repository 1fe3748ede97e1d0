//! Times solving alone, with latencies recorded as in a real run.

use std::ops::Range;
use std::sync::Arc;
use std::time::{Duration, Instant};

use rand::seq::SliceRandom;

use super::contender::{Mode, Setup};
use super::error::BenchError;
use super::observer::BenchObserver;
use super::trial::Run;
use super::workload::Workload;
use crate::board::Alphabet;
use crate::cancel::{Cancel, Cancelled, Interrupt};
use crate::cli::wording::as_flag;
use crate::ops::{ResultRow, ResultSink, Start};
use crate::rows::Rows;
use crate::run::memory::MemoryRun;
use crate::run::{Observer, Progress, TaskIo};
use crate::{Outcome, Status};

/// Puzzles that are loaded before the timing starts, and room for their outcomes.
struct LoadedChunk<'a> {
    range: Range<usize>,
    rows: Rows,
    outcomes: std::slice::IterMut<'a, Outcome>,
}

impl TaskIo for LoadedChunk<'_> {
    fn load(&mut self, rows: &mut Rows) {
        std::mem::swap(rows, &mut self.rows);
    }
}

impl ResultSink for LoadedChunk<'_> {
    fn push(&mut self, row: &ResultRow) -> Result<(), Cancelled> {
        if let (Some(slot), Some(outcome)) = (self.outcomes.next(), row.outcome()) {
            slot.clone_from(outcome);
        }
        Ok(())
    }
}

/// Stops a run when it says so.
struct Stopper(Interrupt);

impl Observer for Stopper {
    fn tick(&mut self, _: Progress) -> Result<(), Cancelled> {
        if self.0() { Err(Cancelled) } else { Ok(()) }
    }

    fn cancel_without_ticks(&self) -> Option<Cancel> {
        Some(Cancel::polling(self.0.clone()))
    }
}

pub fn run(
    setup: Setup,
    workload: &mut Workload,
    limit: Duration,
    observer: &dyn BenchObserver,
) -> Result<Run, BenchError> {
    let (kind, is_slow) = (workload.kind, workload.is_slow || setup.solver.is_slow());
    let (puzzles, mut unclaimed) = (&workload.puzzles, &mut workload.outcomes[..]);
    unclaimed.fill(Outcome::PENDING);
    let chunk = |range: Range<usize>| {
        let mut rows = Rows::default();
        rows.reset_for("", kind, Alphabet::USUAL);
        for puzzle in &puzzles[range.clone()] {
            rows.push_board(0, puzzle.view());
        }
        let outcomes = unclaimed.split_off_mut(..range.len()).expect("the ranges cover them once");
        LoadedChunk { range, rows, outcomes: outcomes.iter_mut() }
    };
    let (work, threads) = (setup.solver.start(), Some(setup.threads));
    let mut run = MemoryRun::new(work, kind, workload.has_rules, puzzles.len(), threads, as_flag)?;
    if is_slow {
        // A chunk counts only once it is whole, so here each puzzle is one.
        run.ranges = (0..puzzles.len()).map(|index| index..index + 1).collect();
    }
    let mut chunks = Vec::from_iter(run.ranges.iter().cloned().map(chunk));
    if is_slow {
        // It may finish only the first few, and the file may be sorted by difficulty.
        chunks.shuffle(&mut workload.seed.rng(u64::MAX));
    }

    let (deadline, is_interrupted) = (Instant::now() + limit, observer.interrupt());
    let mut stopper = Stopper(Arc::new(move || Instant::now() >= deadline || is_interrupted()));
    let mut chunks = chunks.into_iter();
    let (finished, report) =
        run.run(&mut stopper, &mut |_| chunks.next().expect("one for each range"))?;
    let finished: Vec<Range<usize>> = finished.into_iter().map(|chunk| chunk.range).collect();
    observer.check()?;

    let mut indices = finished.into_iter().flatten();
    if let Some(index) = indices.find(|&index| !is_right(workload, index, setup.mode)) {
        return Err(BenchError::WrongAnswer {
            contender: setup.name(),
            puzzle: workload.puzzles[index].clone(),
        });
    }
    Ok(Run {
        time: report.wall,
        puzzles: report.counts.rows as usize,
        was_cut: report.counts.rows < workload.puzzles.len() as u64,
        is_sample: false,
        is_checked: true,
        fault: None,
        counts: Some(report.counts),
    })
}

fn is_right(workload: &Workload, index: usize, mode: Mode) -> bool {
    let expected = match (workload.status(index), mode) {
        (Status::Unique | Status::Multiple, Mode::First) => Status::Solved,
        (status, _) => status,
    };
    let outcome = &workload.outcomes[index];
    outcome.status() == expected
        && outcome
            .solution_digits()
            .is_none_or(|found| workload.puzzles[index].view().is_solved_by(found))
}
