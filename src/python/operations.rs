//! One binding for each operation, for memory and files alike.

use std::sync::Arc;

use pyo3::prelude::*;

use super::call::{Call, Wanted};
use super::messages::choice;
use super::results::Results;
use crate::ops::augment::Augment;
use crate::ops::canonical::Canonical;
use crate::ops::check::Check;
use crate::ops::count::Count;
use crate::ops::dedupe::{Comparison, Dedupe, Writes};
use crate::ops::generate::{Generate, Request};
use crate::ops::solve::Solve;
use crate::ops::{Column, Operation, Seed};
use crate::rows::{Value, ValueKind};
use crate::solver::Solver;
use crate::stream::Failure;

/// The status of a row that no solver sees.
const fn readable<T>() -> Column<T> {
    Column::new("readable", ValueKind::Word, |row| {
        let is_malformed = row.input.is_some_and(|input| input.puzzle().is_err());
        Value::Word(if is_malformed { "malformed" } else { "ok" })
    })
}

#[pyfunction]
pub fn solve(
    call: &Bound<PyAny>,
    first: bool,
    smallest: bool,
    max_guesses: Option<u64>,
) -> PyResult<Results> {
    let solve = Solve(Solver::new().first(first).smallest(smallest).max_guesses(max_guesses));
    let wanted = Wanted::<Solve>::columns(&["solution", "status", "guesses", "clues", "error"]);
    Call::open(call)?.run(call.py(), solve, wanted)
}

#[pyfunction]
pub fn check(
    call: &Bound<PyAny>,
    by: Option<String>,
    max_guesses: Option<u64>,
) -> PyResult<Results> {
    let check = Check::new(Solver::new().max_guesses(max_guesses), by);
    let wanted = Wanted::<Check>::columns(&["problem", "guesses", "clues", "error"]);
    Call::open(call)?.run(call.py(), check, wanted)
}

#[pyfunction]
pub fn count(
    call: &Bound<PyAny>,
    limit: u64,
    list: bool,
    max_guesses: Option<u64>,
) -> PyResult<Results> {
    let count = Count::new(Solver::new().max_guesses(max_guesses), limit, list);
    let names = ["count", "status", "limit_reached", "guesses", "clues", "error"];
    let (py, mut call) = (call.py(), Call::open(call)?);
    if let Call::Memory(memory) = &mut call {
        memory.avoid_threads_if_quick(count.solver())?;
    }
    call.run(py, count, Wanted::<Count>::columns(&names))
}

#[pyfunction]
pub fn canonical(call: &Bound<PyAny>) -> PyResult<Results> {
    let wanted = Wanted::<Canonical>::columns(&["canonical", "clues", "error"]).and(readable());
    Call::open(call)?.run(call.py(), Canonical, wanted)
}

#[pyfunction]
pub fn augment(
    call: &Bound<PyAny>,
    copies: usize,
    seed: Option<u64>,
    first_row: u64,
) -> PyResult<Results> {
    let augment = Augment::new(copies as u64, Seed::or_fresh(seed), first_row);
    let wanted = Wanted::<Augment>::columns(&["puzzle", "solution", "clues", "error"]);
    Call::open(call)?.run(call.py(), augment, Wanted { copies, ..wanted.and(readable()) })
}

#[pyfunction]
pub fn dedupe(
    call: &Bound<PyAny>,
    against: Option<&Bound<PyAny>>,
    exact: bool,
    list_dropped: bool,
) -> PyResult<Results> {
    const KEPT: Column<Comparison> =
        Column::new("kept", ValueKind::Flag, |row| row.own.found.is_none().into());
    const MATCH: Column<Comparison> = Column::new("match", ValueKind::Number, |row| {
        row.own.found.as_ref().map(|found| found.line - 1).into()
    });

    let (py, call) = (call.py(), Call::open(call)?);
    let learn = |against| {
        let learner = Arc::new(Dedupe::new(exact, Writes::Nothing, None));
        let wanted = Wanted::<Dedupe>::columns(&[]);
        call.open_against(against)?.run(py, Arc::clone(&learner), wanted)?;
        PyResult::Ok(learner.take_seen())
    };
    let writes = if list_dropped { Writes::Dropped } else { Writes::Kept };
    let dedupe = Dedupe::new(exact, writes, against.map(learn).transpose()?);
    let wanted = Wanted::<Dedupe>::columns(&["clues", "error"]);
    call.run(py, dedupe, wanted.and(KEPT).and(MATCH).and(readable()))
}

#[pyfunction]
pub fn generate(
    call: &Bound<PyAny>,
    count: u64,
    seed: Option<u64>,
    clues: (usize, usize),
    symmetry: &str,
    min_guesses: u64,
    max_attempts: u64,
) -> PyResult<Results> {
    let (seed, clues) = (Seed::or_fresh(seed), clues.0..=clues.1);
    let symmetry = choice("symmetry", symmetry)?;
    let request = Request { count, seed, clues, symmetry, min_guesses, max_attempts };
    let generate = Generate::new(request, Solver::new()).map_err(Failure::from)?;
    let wanted = Wanted::columns(&["puzzle", "solution", "clues", "guesses"]);
    Call::open(call)?.produce(call.py(), generate, wanted.and(Column::STATUS).and(Column::ERROR))
}
