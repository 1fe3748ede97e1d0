//! Runs a job on boards that are in memory.

use std::ops::Range;
use std::time::{Duration, Instant};

use cpu_time::ThreadTime;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::arrays::{Arrays, Slots};
use super::boards::{Boards, Container};
use super::signals::detached;
use crate::input::Damage;
use crate::ops::Failure;
use crate::pipeline::{check_thread_count, default_threads, share_out, shares};
use crate::report::{Report, Stats};
use crate::sync::cancel::Cancel;
use crate::{Outcome, Puzzle, Solver};

/// What the package passes to every job on boards.
#[derive(FromPyObject)]
pub struct Call<'py> {
    puzzles: Container<'py>,
    answers: Option<Container<'py>>,
    threads: Option<usize>,
    results: Arrays<'py>,
}

/// Some rows of a call. A worker reuses one for all its tasks.
#[derive(Default)]
pub struct Share {
    pub numbers: Range<usize>,
    /// Those of the rows that are not malformed.
    pub puzzles: Vec<Puzzle>,
    pub outcomes: Vec<Outcome>,
    /// For each row, if the call has answers.
    pub answers: Vec<Result<Puzzle, Damage>>,
    /// For each row, its index in `puzzles`.
    indices: Vec<Option<u32>>,
    stats: Stats,
    cpu: Duration,
}

impl Share {
    /// For each row, its puzzle's index in `puzzles` and `outcomes`.
    pub fn rows(&self) -> impl Iterator<Item = (usize, Option<usize>)> {
        self.indices.iter().map(|index| index.map(|index| index as usize)).enumerate()
    }
}

impl Call<'_> {
    /// Solves each share, if there is a solver, and lets `finish` fill `copies` slots for each row.
    pub fn run(
        mut self,
        py: Python,
        command: &'static str,
        solver: Option<Solver>,
        copies: usize,
        finish: impl Fn(&Share, Slots, &Cancel) -> Result<(), Failure> + Sync,
    ) -> PyResult<Report> {
        let started = Instant::now();
        let (puzzles, mut slots) = (self.puzzles.boards()?, self.results.slots()?);
        let answers = self.answers.as_ref().map(Container::boards).transpose()?;
        let (puzzles, answers) = (&*puzzles, answers.as_deref());
        if let Some(answers) = answers.filter(|answers| answers.len() != puzzles.len()) {
            let message =
                format!("there are {} puzzles but {} answers", puzzles.len(), answers.len());
            return Err(PyValueError::new_err(message));
        }
        let work = |(numbers, slots): (Range<usize>, Slots), share: &mut Share, cancel: &Cancel| {
            let clock = ThreadTime::now();
            share.load(numbers, puzzles, answers);
            solver
                .map(|it| it.solve_into(&share.puzzles, &mut share.outcomes, cancel))
                .transpose()?;
            finish(share, slots, cancel)?;
            share.record();
            share.cpu += clock.elapsed();
            Ok(())
        };

        let threads = self.threads.unwrap_or_else(default_threads);
        check_thread_count(threads).map_err(Failure::from)?;
        let sizes =
            if copies > 64 || solver.is_some_and(|it| it.is_slow()) { 1..=64 } else { 64..=2048 };
        let needed = puzzles.len().div_ceil(*sizes.start()).clamp(1, threads);
        let mut workers: Vec<Share> = (0..needed).map(|_| Share::default()).collect();
        let tasks = shares(puzzles.len(), needed, sizes)
            .map(|rows| (rows.clone(), slots.split_off_front(rows.len() * copies)));
        detached(py, |signals| share_out(tasks, &mut workers, work, || signals.check()))?;

        let mut report =
            Report::new(command, solver.unwrap_or_default(), needed, started.elapsed());
        for worker in &workers {
            report.stats.merge(&worker.stats);
            report.cpu.workers += worker.cpu;
        }
        Ok(report)
    }
}

impl Share {
    fn load(&mut self, numbers: Range<usize>, puzzles: &dyn Boards, answers: Option<&dyn Boards>) {
        self.puzzles.clear();
        self.indices.clear();
        self.answers.clear();
        puzzles.read(numbers.clone(), &mut |puzzle| {
            self.indices.push(puzzle.is_ok().then_some(self.puzzles.len() as u32));
            self.puzzles.extend(puzzle.ok());
        });
        answers.inspect(|answers| {
            answers.read(numbers.clone(), &mut |answer| self.answers.push(answer.copied()))
        });
        self.numbers = numbers;
    }

    fn record(&mut self) {
        let row =
            |index: usize| self.indices[index..].iter().position(|&it| it == Some(index as u32));
        let line = |index| (self.numbers.start + index + row(index).unwrap_or(0) + 1) as u64;
        self.stats.record(&self.outcomes, "", line);
        let rows = self.indices.len();
        self.stats.record_unsolved(rows - self.outcomes.len(), rows - self.puzzles.len());
    }
}
