use std::ops::Range;

use super::error::Error;
use super::operations::{Operation, Sealed};
use crate::batch::{self, Part};
use crate::board::{Puzzle, Solution};
use crate::message::as_method;
use crate::ops::{self, ResultRow};
use crate::report::Report;
use crate::rows::Rows;
use crate::stream::Failure;

/// Runs an operation on puzzles in memory, on every core.
///
/// ```
/// use ninefold::{Batch, Check, Generate, Puzzle, Solver, Status};
///
/// let puzzles: Vec<Puzzle> = Generate::new().batch(100, None)?.rows.iter().map(|it| it.puzzle).collect();
///
/// let solved = Batch::new(&puzzles).threads(2).run(&Solver::new())?;
/// assert_eq!(solved.report.count(Status::Unique), 100);
///
/// let answers: Vec<Puzzle> = solved.rows.iter().map(|it| (*it.solution().unwrap()).into()).collect();
/// let checked = Batch::new(&puzzles).answers(&answers).run(&Check::new())?;
/// assert!(checked.rows.iter().all(|row| row.is_correct));
/// # Ok::<(), ninefold::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Batch<'a> {
    puzzles: &'a [Puzzle],
    answers: Option<&'a [Puzzle]>,
    threads: Option<usize>,
}

/// What a batch gave.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Results<T> {
    /// In the order of the puzzles.
    pub rows: Vec<T>,
    /// The counts and timings of the run.
    pub report: Report,
}

/// Adds a row to the results of one part.
type Collect<O, T> = fn(ResultRow<<O as ops::Operation>::Own>, &mut Vec<T>);

impl<'a> Batch<'a> {
    /// A batch of these puzzles.
    pub fn new(puzzles: &'a [Puzzle]) -> Self {
        Self { puzzles, answers: None, threads: None }
    }

    /// Gives each puzzle an answer, for [`Check`](crate::Check) or [`Augment`](crate::Augment).
    pub fn answers(self, answers: &'a [Puzzle]) -> Self {
        Self { answers: Some(answers), ..self }
    }

    /// Sets the most threads to use. The default is the available cores, and a few puzzles stay on
    /// the calling thread.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// Runs `operation`. The results are the same for any number of threads, latencies aside.
    pub fn run<O: Operation>(&self, operation: &O) -> Result<Results<O::Output>, Error> {
        self.run_inner(&operation.start(), <O as Sealed<O::Output>>::collect)
    }

    pub(super) fn run_inner<O: ops::Operation<Input = Rows>, T: Send>(
        &self,
        operation: &O,
        collect: Collect<O, T>,
    ) -> Result<Results<T>, Error> {
        let count = self.puzzles.len();
        if let Some(answers) = self.answers.map(<[_]>::len).filter(|&answers| answers != count) {
            let why = format!("there are {count} puzzles but {answers} answers");
            return Err(Error::new(Failure::Invalid(why)));
        }
        let threads = batch::threads_for(operation, count, self.threads).map_err(Error::new)?;
        let part = |range: Range<usize>| BatchPart {
            batch: self,
            results: Vec::with_capacity(range.len()),
            range,
            collect,
        };
        let parts = batch::ranges(operation, count, threads).map(part);
        let (parts, mut report) =
            batch::run(operation, parts, &settings(threads)).map_err(Error::new)?;
        let mut rows = Vec::with_capacity(parts.iter().map(|part| part.results.len()).sum());
        rows.extend(parts.into_iter().flat_map(|part| part.results));
        for held in batch::conclude(operation, &mut report) {
            for row in held.iter(as_method) {
                collect(row, &mut rows);
            }
        }
        Ok(Results { rows, report })
    }
}

pub(super) fn settings(threads: usize) -> batch::Settings {
    batch::Settings { threads, columns: Vec::new(), wording: as_method, interrupt: None }
}

pub(super) fn run_one<O: Operation>(
    operation: &O,
    puzzle: &Puzzle,
    answer: Option<&Puzzle>,
) -> Vec<O::Output> {
    let (puzzles, answers) = (std::slice::from_ref(puzzle), answer.map(std::slice::from_ref));
    let results = Batch { puzzles, answers, threads: Some(1) }.run(operation);
    results.expect("one row on the calling thread meets no limit").rows
}

struct BatchPart<'a, O: ops::Operation, T> {
    batch: &'a Batch<'a>,
    range: Range<usize>,
    results: Vec<T>,
    collect: Collect<O, T>,
}

impl<O: ops::Operation<Input = Rows>, T: Send> Part<O> for BatchPart<'_, O, T> {
    fn load(&mut self, rows: &mut Rows) {
        rows.reset("");
        for index in self.range.clone() {
            rows.push_board(index as u64 + 1, self.batch.puzzles[index].view());
            if let Some(answers) = self.batch.answers {
                rows.push_answer(Ok(answers[index]));
            }
        }
    }

    fn push(&mut self, row: ResultRow<O::Own>) {
        (self.collect)(row, &mut self.results);
    }
}

/// A solution is also a board, such as an answer to check.
impl From<Solution> for Puzzle {
    fn from(solution: Solution) -> Self {
        Self(solution.0)
    }
}
