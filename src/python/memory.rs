//! A call on boards in memory.

use std::ops::Range;
use std::sync::Arc;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;

use super::boards::{Boards, Container};
use super::columns::{Array, ArrayColumn, ArraySink, UnplacedRows, filled, too_many_rows};
use super::messages::{as_argument, warn};
use super::results::Results;
use super::rules::GivenRules;
use super::signals::detached;
use super::spelling::{self, Spelling};
use super::wanted::Wanted;
use crate::board::Shape;
use crate::cancel::{Cancel, Cancelled};
use crate::input::{BoardSyntax, Notation};
use crate::ops::{ResultRow, ResultSink, Work};
use crate::report::Report;
use crate::rows::{Damage, Rows};
use crate::run::TaskIo;
use crate::run::memory::MemoryRun;
use crate::solver::Status;

pub struct Memory<'py> {
    /// What warnings call these boards, if they are not the call's own.
    name: &'static str,
    puzzles: Container<'py>,
    answers: Option<Container<'py>>,
    groups: Option<Vec<Option<PyBackedStr>>>,
    rules: Option<GivenRules>,
    syntax: BoardSyntax,
    /// If it is not that of the puzzles.
    answer_syntax: Option<BoardSyntax>,
    /// Whether boards go back as digits, not as text.
    digits: bool,
    threads: Option<usize>,
}

impl<'py> Memory<'py> {
    /// Takes the package's `MemoryCall`.
    pub fn new(call: &Bound<'py, PyAny>, name: &'static str) -> PyResult<Self> {
        let (puzzles, answers, groups, rules, options, digits, threads) = call.extract()?;
        let (puzzles, answers): (Container, Option<Container>) = (puzzles, answers);
        let mut syntax = Spelling::of_options(&options)?.into_syntax()?;
        let argument = if name.is_empty() { "puzzles" } else { name };
        let rules: Option<GivenRules> = rules;
        match &rules {
            Some(rules) => {
                spelling::fit_variants(&mut syntax, &*puzzles.boards()?, rules, argument)?
            }
            None => spelling::fit(&mut syntax, &*puzzles.boards()?, argument)?,
        }
        let answer_syntax = match &answers {
            Some(answers) => spelling::of_answers(&syntax, &*answers.boards()?)?,
            None => None,
        };
        Ok(Self { name, puzzles, answers, groups, rules, syntax, answer_syntax, digits, threads })
    }

    pub fn notation(&self) -> &Notation {
        &self.syntax.notation
    }

    fn shape(&self) -> Shape {
        self.notation().shape()
    }

    /// For an operation whose rows may each deserve a thread. Starting those takes far longer than
    /// a few ordinary puzzles, so this tries whether its solver soon finishes them.
    pub fn avoid_threads_if_quick(&mut self, work: &dyn Work) -> PyResult<()> {
        const FEW_ROWS: usize = 16;
        const FEW_GUESSES: u64 = 100;

        let (boards, mut rows) = (self.puzzles.boards()?, Rows::default());
        if self.threads.is_none() && self.rules.is_none() && (1..=FEW_ROWS).contains(&boards.len())
        {
            self.notation().reset(&mut rows, self.name);
            boards.read(0..boards.len(), &mut |it| it.push_as_puzzle(0, &self.syntax, &mut rows));
            let solver = work.describe().solver.max_guesses(Some(FEW_GUESSES));
            let mut outcomes = Vec::new();
            Cancel::never(|cancel| solver.solve_boards(rows.boards(), &mut outcomes, cancel));
            if outcomes.iter().all(|outcome| outcome.status() != Status::GaveUp) {
                self.threads = Some(1);
            }
        }
        Ok(())
    }

    pub fn run(&self, py: Python, work: Arc<dyn Work>, wanted: &Wanted) -> PyResult<Results> {
        let puzzles = self.puzzles.boards()?;
        let answers = self.answers.as_ref().map(Container::boards).transpose()?;
        let input = &self.input(&*puzzles, answers.as_deref());
        let rows = input.len()?;
        let mut run = MemoryRun::new(
            work,
            self.notation().kind,
            self.rules.is_some(),
            rows,
            self.threads,
            as_argument,
        )?;
        let columns = wanted.columns(&run.description);
        run.facts = columns.iter().filter_map(|column| column.needs).collect();
        let layout = |column| ArrayColumn::new(column, self.shape(), self.digits);
        let columns = Vec::from_iter(columns.into_iter().map(layout));

        let (arrays, report) = match wanted.results_per_row {
            Some(copies) => {
                let result_rows = rows.checked_mul(copies).ok_or_else(too_many_rows)?;
                filled(py, &columns, result_rows, |mut sink| {
                    let (chunks, report) = run_detached(py, run, &mut |range| {
                        let sink = sink.split_off_front(range.len() * copies);
                        PlacedChunk { input, range, sink, copies }
                    })?;
                    Ok((chunks.into_iter().map(|chunk| chunk.sink.into_texts()).collect(), report))
                })?
            }
            None => {
                let (chunks, report) = run_detached(py, run, &mut |range| UnplacedChunk {
                    input,
                    range,
                    results: UnplacedRows::new(&columns),
                })?;
                filled(py, &columns, chunks.iter().map(|it| it.results.rows).sum(), |mut sink| {
                    chunks.into_iter().for_each(|chunk| sink.append(chunk.results));
                    Ok((vec![sink.into_texts()], report))
                })?
            }
        };
        self.finish(py, arrays, report)
    }

    fn input<'a>(
        &'a self,
        puzzles: &'a dyn Boards,
        answers: Option<&'a dyn Boards>,
    ) -> GivenBoards<'a> {
        let (name, groups, syntax) = (self.name, self.groups.as_deref(), &self.syntax);
        let answer_syntax = self.answer_syntax.as_ref().unwrap_or(syntax);
        GivenBoards {
            name,
            puzzles,
            answers,
            groups,
            rules: self.rules.as_ref(),
            syntax,
            answer_syntax,
        }
    }

    fn finish(&self, py: Python, arrays: Vec<Array>, report: Report) -> PyResult<Results> {
        for message in report.warnings() {
            warn(py, "warn", message)?;
        }
        Ok(Results { arrays, shape: self.shape(), report })
    }
}

fn run_detached<C: TaskIo + Send>(
    py: Python,
    run: MemoryRun,
    chunk_for: &mut (dyn FnMut(Range<usize>) -> C + Send),
) -> PyResult<(Vec<C>, Report)> {
    detached(py, as_argument, |signals| {
        // The warnings are raised afterwards, so that a filter cannot stop the run halfway.
        signals.is_quiet = true;
        run.run(signals, chunk_for)
    })
}

/// What all chunks of a call read.
struct GivenBoards<'a> {
    name: &'static str,
    puzzles: &'a dyn Boards,
    answers: Option<&'a dyn Boards>,
    groups: Option<&'a [Option<PyBackedStr>]>,
    rules: Option<&'a GivenRules>,
    syntax: &'a BoardSyntax,
    answer_syntax: &'a BoardSyntax,
}

impl GivenBoards<'_> {
    fn load(&self, range: Range<usize>, rows: &mut Rows) {
        let GivenBoards { name, puzzles, answers, groups, rules, syntax, answer_syntax } = *self;
        syntax.notation.reset(rows, name);
        rows.operands.group = groups.map(|_| 0);
        let mut index = range.start;
        puzzles.read(range.clone(), &mut |item| {
            let line = index as u64 + 1;
            match rules.map_or(Ok(None), |it| it.of_row(index).read(syntax.notation.shape())) {
                Err(error) => rows.push_damaged(line, Damage::Rules(error), b""),
                Ok(rules) => {
                    item.push_as_puzzle(line, syntax, rows);
                    let rules = rules.filter(|_| rows.row(rows.len() - 1).board().is_ok());
                    rules.into_iter().for_each(|rules| rows.give_rules(rules));
                }
            }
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
        let rules = self.rules.into_iter().flat_map(GivenRules::lengths);
        match answers.into_iter().chain(groups).chain(rules).find(|&(count, _)| count != rows) {
            Some((count, what)) => {
                Err(PyValueError::new_err(format!("there are {rows} puzzles but {count} {what}")))
            }
            None => Ok(rows),
        }
    }
}

/// Some of the caller's rows, and the place for their results.
struct PlacedChunk<'a> {
    input: &'a GivenBoards<'a>,
    range: Range<usize>,
    sink: ArraySink<'a>,
    copies: usize,
}

impl TaskIo for PlacedChunk<'_> {
    fn load(&mut self, rows: &mut Rows) {
        self.input.load(self.range.clone(), rows);
    }
}

impl ResultSink for PlacedChunk<'_> {
    fn push(&mut self, row: &ResultRow) -> Result<(), Cancelled> {
        // A malformed row has one result, which stands for all copies, so that the others line up.
        for _ in 0..if row.board.is_none() { self.copies } else { 1 } {
            self.sink.push(row);
        }
        Ok(())
    }
}

/// Some of the caller's rows, each with any number of results.
struct UnplacedChunk<'a> {
    input: &'a GivenBoards<'a>,
    range: Range<usize>,
    results: UnplacedRows<'a>,
}

impl TaskIo for UnplacedChunk<'_> {
    fn load(&mut self, rows: &mut Rows) {
        self.input.load(self.range.clone(), rows);
    }
}

impl ResultSink for UnplacedChunk<'_> {
    fn push(&mut self, row: &ResultRow) -> Result<(), Cancelled> {
        self.results.push(row);
        Ok(())
    }
}
