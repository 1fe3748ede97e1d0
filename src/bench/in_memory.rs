//! Times solving alone, with latencies recorded as in a real run.

use std::ops::Range;
use std::time::{Duration, Instant};

use super::{BenchError, Mode, Run, Setup, Watcher, Workload};
use crate::pipeline::{share_out, shares};
use crate::report::Stats;
use crate::sync::cancel::{Cancel, Cancelled};
use crate::{Outcome, Status};

#[derive(Clone, Default)]
struct Worker {
    stats: Stats,
    finished: Vec<Range<usize>>,
    /// From its first task to its last, so that starting the threads is not timed.
    busy: Option<Range<Instant>>,
}

pub fn run(
    setup: Setup,
    workload: &mut Workload,
    limit: Duration,
    watcher: &dyn Watcher,
) -> Result<Run, BenchError> {
    let Setup { solver, threads, .. } = setup;
    let (puzzles, mut unclaimed) = (&workload.puzzles, &mut workload.outcomes[..]);
    unclaimed.fill(Outcome::PENDING);
    let sizes = if solver.is_slow() { 1..=1 } else { 128..=2048 };
    let tasks = shares(puzzles.len(), threads, sizes)
        .map(|share| (unclaimed.split_off_mut(..share.len()).expect("shares are in range"), share));
    let mut workers = vec![Worker::default(); threads];
    let deadline = Instant::now() + limit;

    let solve = |(outcomes, share): (&mut [Outcome], Range<usize>),
                 worker: &mut Worker,
                 cancel: &Cancel| {
        let started = worker.busy.as_ref().map_or_else(Instant::now, |busy| busy.start);
        let result = solver.fill(&puzzles[share.clone()], outcomes, cancel);
        if result.is_ok() {
            worker.stats.record(outcomes, "", |_| 0);
            worker.finished.push(share);
        }
        worker.busy = Some(started..Instant::now());
        Ok(result?)
    };
    let watch = || {
        if Instant::now() < deadline && watcher.check().is_ok() { Ok(()) } else { Err(Cancelled) }
    };
    match share_out(tasks, &mut workers, solve, watch) {
        Ok(()) | Err(BenchError::Cancelled) => watcher.check()?,
        Err(error) => return Err(error),
    }

    let mut finished = workers.iter().flat_map(|worker| worker.finished.iter().cloned().flatten());
    if let Some(index) = finished.find(|&index| !is_right(workload, index, setup.mode)) {
        return Err(BenchError::WrongAnswer {
            contender: setup.name(),
            puzzle: workload.puzzles[index],
        });
    }
    let busy = || workers.iter().filter_map(|worker| worker.busy.clone());
    let ends = busy().map(|busy| busy.start).min().zip(busy().map(|busy| busy.end).max());
    let mut stats = Stats::default();
    workers.iter().for_each(|worker| stats.merge(&worker.stats));
    Ok(Run {
        time: ends.map_or(limit, |(start, end)| end - start),
        puzzles: stats.rows as usize,
        was_cut: stats.rows < workload.puzzles.len() as u64,
        is_checked: true,
        fault: None,
        stats: Some(stats),
    })
}

fn is_right(workload: &Workload, index: usize, mode: Mode) -> bool {
    let expected = match (workload.status(index), mode) {
        (Status::Unique | Status::Multiple, Mode::First) => Status::Solved,
        (status, _) => status,
    };
    let outcome = &workload.outcomes[index];
    outcome.status() == expected
        && outcome.solution().is_none_or(|found| found.solves(&workload.puzzles[index]))
}
