//! A call on boards in memory.

use std::ops::Range;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;

use super::boards::{Boards, Container};
use super::call::Wanted;
use super::columns::{Array, Sink, filled, too_many_rows};
use super::messages::{as_argument, warn};
use super::results::Results;
use super::signals::detached;
use super::spelling::{self, Spelling};
use crate::batch::{self, Part};
use crate::board::Shape;
use crate::cancel::Cancel;
use crate::input::{Advice, BoardSyntax, Notation};
use crate::message::Remediable;
use crate::ops::{Operation, Producer, ResultRow};
use crate::report::Report;
use crate::rows::Rows;
use crate::solver::{Outcome, Solver, Status};

pub struct Memory<'py> {
    /// What warnings call these boards, if they are not the call's own.
    name: &'static str,
    puzzles: Container<'py>,
    answers: Option<Container<'py>>,
    groups: Option<Vec<Option<PyBackedStr>>>,
    syntax: BoardSyntax,
    /// If it is not that of the puzzles.
    answer_syntax: Option<BoardSyntax>,
    /// What the first puzzles leave open.
    doubts: Vec<Advice>,
    /// Whether boards go back as digits, not as text.
    digits: bool,
    threads: Option<usize>,
}

impl<'py> Memory<'py> {
    /// Takes the package's `MemoryCall`.
    pub fn new(call: &Bound<'py, PyAny>, name: &'static str) -> PyResult<Self> {
        let (puzzles, answers, groups, options, digits, threads) = call.extract()?;
        let (puzzles, answers): (Container, Option<Container>) = (puzzles, answers);
        let mut syntax = Spelling::of_options(&options)?.into_syntax()?;
        let argument = if name.is_empty() { "puzzles" } else { name };
        let doubts = spelling::fit(&mut syntax, &*puzzles.boards()?, argument)?;
        let answer_syntax = match &answers {
            Some(answers) => spelling::of_answers(&syntax, &*answers.boards()?)?,
            None => None,
        };
        Ok(Self { name, puzzles, answers, groups, syntax, answer_syntax, doubts, digits, threads })
    }

    pub fn notation(&self) -> &Notation {
        &self.syntax.notation
    }

    fn shape(&self) -> Shape {
        self.notation().shape()
    }

    /// For an operation whose rows may each deserve a thread. Starting those takes far longer than
    /// a few ordinary puzzles, so this tries whether `solver` soon finishes them.
    pub fn avoid_threads_if_quick(&mut self, solver: Solver) -> PyResult<()> {
        const FEW_ROWS: usize = 16;
        const FEW_GUESSES: u64 = 100;

        let (boards, mut rows) = (self.puzzles.boards()?, Rows::default());
        if self.threads.is_none() && (2..=FEW_ROWS).contains(&boards.len()) {
            self.notation().reset(&mut rows, self.name);
            boards.read(0..boards.len(), &mut |it| it.push_as_puzzle(0, &self.syntax, &mut rows));
            let (solver, mut outcomes) = (solver.max_guesses(Some(FEW_GUESSES)), Vec::new());
            Cancel::never(|cancel| solver.solve_boards(rows.boards(), &mut outcomes, cancel));
            if outcomes.iter().all(|outcome| outcome.status() != Status::GaveUp) {
                self.threads = Some(1);
            }
        }
        Ok(())
    }

    pub fn run<O: Operation<Input = Rows>>(
        &self,
        py: Python,
        operation: &O,
        wanted: &Wanted<O>,
    ) -> PyResult<Results> {
        let puzzles = self.puzzles.boards()?;
        let answers = self.answers.as_ref().map(Container::boards).transpose()?;
        let input = self.input(&*puzzles, answers.as_deref());
        let (rows, copies) = (input.len()?, wanted.copies);
        let threads = batch::threads_for(operation, self.notation().kind, rows, self.threads)?;
        let result_rows = rows.checked_mul(copies).ok_or_else(too_many_rows)?;
        let (arrays, report) =
            filled(py, &wanted.columns, result_rows, self.shape(), self.digits, |mut sink| {
                let parts =
                    batch::ranges(operation, self.notation().kind, rows, threads).map(|range| {
                        let sink = sink.split_off_front(range.len() * copies);
                        GivenRows { input: &input, range, sink, copies }
                    });
                let (parts, report) = run_parts(py, operation, parts, threads, wanted)?;
                Ok((parts.into_iter().map(|part| part.sink.into_texts()).collect(), report))
            })?;
        self.finish(py, arrays, report)
    }

    pub fn list<O: Operation<Input = Rows, Own: Clone + Send>>(
        &self,
        py: Python,
        operation: &O,
        wanted: &Wanted<O>,
    ) -> PyResult<Results> {
        let puzzles = self.puzzles.boards()?;
        let answers = self.answers.as_ref().map(Container::boards).transpose()?;
        let input = self.input(&*puzzles, answers.as_deref());
        let threads =
            batch::threads_for(operation, self.notation().kind, input.len()?, self.threads)?;
        let parts = batch::ranges(operation, self.notation().kind, puzzles.len(), threads)
            .map(|range| ListedRows { input: &input, range, results: Vec::new() });
        let (parts, mut report) = run_parts(py, operation, parts, threads, wanted)?;
        let mut results = Vec::from_iter(parts.into_iter().map(|part| part.results));
        results
            .extend(batch::conclude(operation, &mut report).into_iter().map(|held| held.results));
        self.gather(py, results, wanted, report)
    }

    pub fn produce<O: Producer<Own: Clone + Send>>(
        &self,
        py: Python,
        operation: &O,
        wanted: &Wanted<O>,
    ) -> PyResult<Results> {
        // A rare request takes long even for one row, so the count does not limit the threads.
        let threads =
            batch::threads_for(operation, self.notation().kind, usize::MAX, self.threads)?;
        let parts = std::iter::from_fn(|| operation.wants_more().then(|| MadeRows(Vec::new())));
        let (parts, report) = run_parts(py, operation, parts, threads, wanted)?;
        self.gather(py, parts.into_iter().map(|part| part.0).collect(), wanted, report)
    }

    fn input<'a>(&'a self, puzzles: &'a dyn Boards, answers: Option<&'a dyn Boards>) -> Input<'a> {
        let (name, groups, syntax) = (self.name, self.groups.as_deref(), &self.syntax);
        let answer_syntax = self.answer_syntax.as_ref().unwrap_or(syntax);
        Input { name, puzzles, answers, groups, syntax, answer_syntax }
    }

    fn finish(&self, py: Python, arrays: Vec<Array>, mut report: Report) -> PyResult<Results> {
        let doubts = self.doubts.iter().map(|doubt| doubt.message().worded(as_argument));
        report.warnings.splice(..0, doubts);
        for message in report.warnings() {
            warn(py, "warn", message)?;
        }
        Ok(Results { arrays, shape: self.shape(), report })
    }

    fn gather<O: Operation>(
        &self,
        py: Python,
        parts: Vec<Unplaced<O::Own>>,
        wanted: &Wanted<O>,
        report: Report,
    ) -> PyResult<Results> {
        let rows = parts.iter().map(Vec::len).sum();
        let (arrays, ()) =
            filled(py, &wanted.columns, rows, self.shape(), self.digits, |mut sink| {
                for (outcome, own) in parts.into_iter().flatten() {
                    let (outcome, wording) = (outcome.as_ref(), as_argument);
                    sink.push(ResultRow { input: None, outcome, own: &own, wording });
                }
                Ok((vec![sink.into_texts()], ()))
            })?;
        self.finish(py, arrays, report)
    }
}

fn run_parts<O: Operation, P: Part<O>>(
    py: Python,
    operation: &O,
    parts: impl Iterator<Item = P> + Send,
    threads: usize,
    wanted: &Wanted<O>,
) -> PyResult<(Vec<P>, Report)> {
    let columns = wanted.columns.iter().map(|column| column.name).collect();
    detached(py, as_argument, |signals| {
        let (wording, interrupt) = (as_argument, Some(signals.interrupt()));
        batch::run(operation, parts, &batch::Settings { threads, columns, wording, interrupt })
    })
}

/// What all parts of a call read.
struct Input<'a> {
    name: &'static str,
    puzzles: &'a dyn Boards,
    answers: Option<&'a dyn Boards>,
    groups: Option<&'a [Option<PyBackedStr>]>,
    syntax: &'a BoardSyntax,
    answer_syntax: &'a BoardSyntax,
}

impl Input<'_> {
    fn load(&self, range: Range<usize>, rows: &mut Rows) {
        let Input { name, puzzles, answers, groups, syntax, answer_syntax } = *self;
        syntax.notation.reset(rows, name);
        rows.group_slot = groups.map(|_| 0);
        let mut index = range.start;
        puzzles.read(range.clone(), &mut |item| {
            item.push_as_puzzle(index as u64 + 1, syntax, rows);
            if let Some(Some(group)) = groups.map(|groups| &groups[index]) {
                rows.push_field(0, group.as_bytes(), false);
            }
            index += 1;
        });
        if let Some(answers) = answers {
            answers.read(range.clone(), &mut |item| item.push_as_answer(answer_syntax, rows));
        }
    }

    /// The number of rows, on which all its columns must agree.
    fn len(&self) -> PyResult<usize> {
        let rows = self.puzzles.len();
        let answers = self.answers.map(|answers| (answers.len(), "answers"));
        let groups = self.groups.map(|groups| (groups.len(), "values of by"));
        match answers.into_iter().chain(groups).find(|&(count, _)| count != rows) {
            Some((count, what)) => {
                Err(PyValueError::new_err(format!("there are {rows} puzzles but {count} {what}")))
            }
            None => Ok(rows),
        }
    }
}

/// Some of the caller's rows, and the place for their results.
struct GivenRows<'a, T> {
    input: &'a Input<'a>,
    range: Range<usize>,
    sink: Sink<'a, T>,
    copies: usize,
}

impl<O: Operation<Input = Rows>> Part<O> for GivenRows<'_, O::Own> {
    fn load(&mut self, rows: &mut Rows) {
        self.input.load(self.range.clone(), rows);
    }

    #[inline]
    fn push(&mut self, row: ResultRow<O::Own>) {
        // A malformed row has one result, which stands for all copies, so that the others line up.
        let is_malformed = self.copies > 1 && row.input.is_some_and(|it| it.board().is_err());
        for _ in 0..if is_malformed { self.copies } else { 1 } {
            self.sink.push(row);
        }
    }
}

/// The results of one task, whose place is known only when all earlier ones are.
type Unplaced<T> = Vec<(Option<Outcome>, T)>;

/// Some of the caller's rows, each with any number of results.
struct ListedRows<'a, T> {
    input: &'a Input<'a>,
    range: Range<usize>,
    results: Unplaced<T>,
}

impl<O: Operation<Input = Rows, Own: Clone + Send>> Part<O> for ListedRows<'_, O::Own> {
    fn load(&mut self, rows: &mut Rows) {
        self.input.load(self.range.clone(), rows);
    }

    fn push(&mut self, row: ResultRow<O::Own>) {
        self.results.push((row.outcome.cloned(), row.own.clone()));
    }
}

/// The rows of one task of a producer.
struct MadeRows<T>(Unplaced<T>);

impl<O: Producer<Own: Clone + Send>> Part<O> for MadeRows<O::Own> {
    fn load(&mut self, (): &mut ()) {}

    fn push(&mut self, row: ResultRow<O::Own>) {
        self.0.push((row.outcome.cloned(), row.own.clone()));
    }
}
