//! Times solving alone, with latencies recorded as in a real run.

use std::ops::Range;
use std::sync::Arc;
use std::time::{Duration, Instant};

use rand::seq::SliceRandom;

use super::{BenchError, BenchObserver, Mode, Run, Setup, Workload};
use crate::batch::{self, Part};
use crate::board::Alphabet;
use crate::cli::as_flag;
use crate::ops::ResultRow;
use crate::ops::solve::{Extras, Solve};
use crate::rows::Rows;
use crate::{Outcome, Status};

/// Puzzles that are loaded before the timing starts, and room for their outcomes.
struct LoadedPart<'a> {
    range: Range<usize>,
    rows: Rows,
    outcomes: std::slice::IterMut<'a, Outcome>,
}

impl Part<Solve> for LoadedPart<'_> {
    fn load(&mut self, rows: &mut Rows) {
        std::mem::swap(rows, &mut self.rows);
    }

    #[inline(always)]
    fn push(&mut self, row: ResultRow<Extras>) {
        if let (Some(slot), Some(outcome)) = (self.outcomes.next(), row.outcome) {
            slot.clone_from(outcome);
        }
    }
}

pub fn run(
    setup: Setup,
    workload: &mut Workload,
    limit: Duration,
    observer: &dyn BenchObserver,
) -> Result<Run, BenchError> {
    let (solve, threads) = (Solve(setup.solver), setup.threads);
    let (kind, is_slow) = (workload.kind, workload.is_slow || setup.solver.is_slow());
    let (puzzles, mut unclaimed) = (&workload.puzzles, &mut workload.outcomes[..]);
    unclaimed.fill(Outcome::PENDING);
    let part = |range: Range<usize>| {
        let mut rows = Rows::default();
        rows.reset_for("", kind, Alphabet::USUAL);
        for puzzle in &puzzles[range.clone()] {
            rows.push_board(0, puzzle.view());
        }
        let outcomes = unclaimed.split_off_mut(..range.len()).expect("the ranges cover them once");
        LoadedPart { range, rows, outcomes: outcomes.iter_mut() }
    };
    // A slow solver's part counts only once it is whole, so there each puzzle is one.
    let mut parts: Vec<_> = match is_slow {
        true => (0..puzzles.len()).map(|index| index..index + 1).map(part).collect(),
        false => batch::ranges(&solve, kind, puzzles.len(), threads).map(part).collect(),
    };
    if is_slow {
        // It may finish only the first few, and the file may be sorted by difficulty.
        parts.shuffle(&mut workload.seed.rng(u64::MAX));
    }

    let (deadline, is_interrupted) = (Instant::now() + limit, observer.interrupt());
    let interrupt = Arc::new(move || Instant::now() >= deadline || is_interrupted());
    let settings = batch::Settings {
        threads,
        columns: Vec::new(),
        wording: as_flag,
        interrupt: Some(interrupt),
    };
    let (finished, report) = batch::run(&solve, parts.into_iter(), &settings)?;
    let finished: Vec<Range<usize>> = finished.into_iter().map(|part| part.range).collect();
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
        puzzles: report.stats.rows as usize,
        was_cut: report.stats.rows < workload.puzzles.len() as u64,
        is_sample: false,
        is_checked: true,
        fault: None,
        stats: Some(report.stats),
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
