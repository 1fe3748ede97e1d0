//! Each job on boards in memory. All fill the arrays that they are given, and return a JSON report.

use std::sync::Mutex;
use std::time::Instant;

use clap::ValueEnum;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::SolverOptions;
use super::arrays::{Arrays, Slots};
use super::batch::Call;
use super::signals::detached;
use crate::message::text::listing;
use crate::ops::generate::{Harvest, Request, Symmetry, batch, candidates};
use crate::ops::{self as jobs, Failure, Seed};
use crate::pipeline::{check_thread_count, default_threads, share_out};
use crate::report::{Audit, Problem, Report, Stats};
use crate::solver::Rearranger;
use crate::sync::cancel::Cancel;
use crate::sync::{in_order::InOrder, lock};
use crate::{Puzzle, Solver, Status};

/// The codes of the jobs that solve nothing.
const MALFORMED: u8 = 0;
const WITHOUT_ANSWER: u8 = 1;
const WITH_ANSWER: u8 = 2;

#[pyfunction]
pub fn solve(py: Python, call: Call, options: SolverOptions) -> PyResult<String> {
    let report = call.run(py, "solve", Some(options.into()), 1, |share, mut slots, _| {
        for (row, index) in share.rows() {
            let outcome = index.map(|index| &share.outcomes[index]);
            slots.codes[row] = outcome.map_or(Status::Malformed, |it| it.status()) as u8;
            outcome.and_then(|it| it.solution()).inspect(|found| slots.set_solution(row, &found.0));
        }
        Ok(())
    })?;
    Ok(report.to_json())
}

#[pyfunction]
pub fn check(py: Python, call: Call, options: SolverOptions) -> PyResult<String> {
    let total = Mutex::new(Audit::default());
    let mut report = call.run(py, "check", Some(options.into()), 1, |share, slots, _| {
        let mut audit = Audit { has_answers: !share.answers.is_empty(), ..Audit::default() };
        for (row, index) in share.rows() {
            let solved = index.map(|index| (&share.puzzles[index], &share.outcomes[index]));
            let (problem, score) = jobs::check::judge(solved, share.answers.get(row));
            slots.codes[row] = problem.map_or(Problem::ALL.len() as u8, |problem| problem as u8);
            audit.add(problem, score, None);
        }
        lock(&total).merge(audit);
        Ok(())
    })?;
    report.findings.audit = Some(std::mem::take(&mut lock(&total)));
    Ok(report.to_json())
}

/// A count is -1 where there is none.
#[pyfunction]
pub fn count(py: Python, call: Call, options: SolverOptions, limit: u64) -> PyResult<String> {
    let report =
        call.run(py, "count", Some(Solver::from(options).stop_at(limit)), 1, |share, slots, _| {
            for (row, index) in share.rows() {
                let outcome = index.map(|index| &share.outcomes[index]);
                slots.codes[row] = outcome.map_or(Status::Malformed, |it| it.status()) as u8;
                slots.counts[row] =
                    outcome.and_then(jobs::count::solutions).map_or(-1, u64::cast_signed);
            }
            Ok(())
        })?;
    Ok(report.to_json())
}

#[pyfunction]
pub fn canonical(py: Python, call: Call) -> PyResult<String> {
    let report = call.run(py, "canonical", None, 1, |share, mut slots, cancel| {
        let forms = jobs::solve::canonical_forms(&share.puzzles, cancel)?;
        for (row, index) in share.rows() {
            slots.codes[row] = index.map_or(MALFORMED, |_| WITHOUT_ANSWER);
            index.inspect(|&index| slots.set_puzzle(row, &forms[index].0));
        }
        Ok(())
    })?;
    Ok(report.to_json())
}

#[pyfunction]
pub fn augment(py: Python, call: Call, copies: usize, seed: Option<u64>) -> PyResult<String> {
    let (seed, rearranger) = (Seed::or_fresh(seed), Rearranger::new());
    let mut report = call.run(py, "augment", None, copies, |share, mut slots, cancel| {
        for (row, index) in share.rows().filter_map(|(row, index)| Some((row, index?))) {
            let answer = share.answers.get(row).and_then(|answer| answer.as_ref().ok());
            let transforms = jobs::augment::transforms(seed, (share.numbers.start + row) as u64);
            for (slot, transform) in (row * copies..(row + 1) * copies).zip(transforms) {
                cancel.check()?;
                slots.codes[slot] = answer.map_or(WITHOUT_ANSWER, |_| WITH_ANSWER);
                let [puzzle, moved] = rearranger
                    .apply(&transform, [&share.puzzles[index], answer.unwrap_or(&Puzzle::EMPTY)]);
                slots.set_puzzle(slot, &puzzle.0);
                answer.inspect(|_| slots.set_solution(slot, &moved.0));
            }
        }
        Ok(())
    })?;
    report.findings.figures = vec![("copies", copies as u64), ("seed", seed.0)];
    Ok(report.to_json())
}

#[pyfunction]
pub fn generate(
    py: Python,
    mut results: Arrays,
    threads: Option<usize>,
    seed: Option<u64>,
    clues: (usize, usize),
    symmetry: &str,
    min_guesses: u64,
) -> PyResult<String> {
    let symmetry = Symmetry::from_str(symmetry, false).map_err(|_| {
        let names = Symmetry::value_variants().iter().filter_map(ValueEnum::to_possible_value);
        PyValueError::new_err(format!(
            "symmetry must be one of {}",
            listing(names.map(|it| it.get_name().to_owned()))
        ))
    })?;
    let slots = results.slots()?;
    let (count, seed, clues) = (slots.codes.len() as u64, Seed::or_fresh(seed), clues.0..=clues.1);
    let request = Request {
        count,
        seed,
        clues,
        symmetry,
        min_guesses,
        max_attempts: Request::DEFAULT_ATTEMPTS,
    };
    request.validate().map_err(Failure::from)?;
    let threads = threads.unwrap_or_else(default_threads);
    check_thread_count(threads).map_err(Failure::from)?;

    let (started, state) =
        (Instant::now(), InOrder::new((Harvest::default(), slots, Stats::default())));
    let work = |task: u64, cpu: &mut std::time::Duration, cancel: &Cancel| {
        let clock = cpu_time::ThreadTime::now();
        let mut found = candidates(&request, Solver::new(), batch(task), cancel)?;
        *cpu += clock.elapsed();
        let keep = |(harvest, slots, stats): &mut (Harvest, Slots, Stats)| {
            let before = harvest.take(&request, &mut found, batch(task).end);
            for ((_, puzzle, outcome), row) in found.iter().zip(before as usize..) {
                slots.codes[row] = outcome.status() as u8;
                slots.set_puzzle(row, &puzzle.0);
                outcome.solution().inspect(|solution| slots.set_solution(row, &solution.0));
                stats.record(std::slice::from_ref(outcome), "", |_| row as u64 + 1);
            }
            harvest.result(&request)
        };
        Ok(state.pass(task, cancel, keep)??)
    };
    let tasks = (0..).take_while(|_| !state.peek(|(harvest, ..)| harvest.is_complete(&request)));
    let mut cpu = vec![std::time::Duration::ZERO; threads];
    detached(py, |signals| share_out(tasks, &mut cpu, work, || signals.check()))?;

    let mut report = Report::new("generate", Solver::new(), threads, started.elapsed());
    report.cpu.workers = cpu.iter().sum();
    (report.findings, report.stats) =
        state.peek(|(harvest, _, stats)| (harvest.findings(&request), stats.clone()));
    Ok(report.to_json())
}
