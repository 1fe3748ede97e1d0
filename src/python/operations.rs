//! One binding for each operation, for memory and files alike.

use std::ops::RangeInclusive;
use std::sync::Arc;

use pyo3::prelude::*;

use super::call::{Call, Wanted};
use super::messages::{choice, invalid};
use super::results::Results;
use crate::ops::augment::Augment;
use crate::ops::canonical::Canonical;
use crate::ops::check::Check;
use crate::ops::count::Count;
use crate::ops::dedupe::{Comparison, Dedupe, Writes};
use crate::ops::explain::{Explain, Explanation, Limits};
use crate::ops::generate::{Generate, Request};
use crate::ops::rate::Rate;
use crate::ops::solve::Solve;
use crate::ops::stats::DatasetStats;
use crate::ops::{Column, Operation, Seed};
use crate::rating::{Level, Rating};
use crate::rows::{Value, ValueKind};
use crate::run::Failure;
use crate::solver::Solver;

/// The status of a row that no solver sees.
const fn readable<T>() -> Column<T> {
    Column::new("readable", ValueKind::Word, |row| {
        let is_malformed = row.input.is_some_and(|input| input.board().is_err());
        Value::Word(if is_malformed { "malformed" } else { "ok" })
    })
}

#[pyfunction]
pub fn solve(
    call: &Bound<PyAny>,
    first: bool,
    smallest: bool,
    max_guesses: Option<u64>,
    minimized: bool,
) -> PyResult<Results> {
    let solve = Solve(Solver::new().first(first).smallest(smallest).max_guesses(max_guesses));
    let names = ["solution", "status", "guesses", "clues", "error", "minimized"];
    let wanted = Wanted::<Solve>::columns(&names[..names.len() - usize::from(!minimized)]);
    Call::open(call)?.run(call.py(), solve, wanted)
}

#[pyfunction]
pub fn check(
    call: &Bound<PyAny>,
    by: Option<String>,
    all: bool,
    max_guesses: Option<u64>,
) -> PyResult<Results> {
    let check = Check::new(Solver::new().max_guesses(max_guesses), by, all);
    let names = [
        "problem",
        "correct",
        "blank_cells_right",
        "blank_cells",
        "mistake",
        "guesses",
        "clues",
        "error",
    ];
    let wanted = Wanted::<Check>::columns(&names);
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
pub fn rate(call: &Bound<PyAny>, max_rating: Option<f64>) -> PyResult<Results> {
    let limit = max_rating.map(Rating::from_number).transpose().map_err(invalid("max_rating"))?;
    let names = [
        "rating",
        "level",
        "technique",
        "status",
        "pearl",
        "diamond",
        "steps",
        "capped",
        "guesses",
        "clues",
        "error",
    ];
    Call::open(call)?.run(call.py(), Rate::new(limit), Wanted::<Rate>::columns(&names))
}

#[pyfunction]
pub fn explain(
    call: &Bound<PyAny>,
    steps: Option<u64>,
    placements: Option<u64>,
) -> PyResult<Results> {
    const POSITION: Column<Explanation> =
        Column::new("position", ValueKind::Number, |row| (row.own.line - 1).into());

    let names = [
        "step",
        "technique",
        "rating",
        "placements",
        "eliminations",
        "text",
        "board",
        "cells",
        "status",
    ];
    Call::open(call)?.list(
        call.py(),
        Explain::new(Limits { steps, placements }),
        Wanted::columns(&names).and(POSITION),
    )
}

#[pyfunction]
pub fn stats(call: &Bound<PyAny>, rate: bool) -> PyResult<Results> {
    let wanted = Wanted::<DatasetStats>::columns(&["measure", "value", "rows"]);
    Call::open(call)?.list(call.py(), DatasetStats::new(rate), wanted)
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
    include_original: bool,
    seed: Option<u64>,
    first_row: u64,
) -> PyResult<Results> {
    let augment = Augment::new(copies as u64, Seed::or_fresh(seed), first_row)
        .include_original(include_original);
    let copies = copies.saturating_add(include_original.into());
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

/// From the least rating to the most, if there is one.
pub fn ratings_between((least, most): (f64, Option<f64>)) -> PyResult<RangeInclusive<Rating>> {
    let end = |number: f64| Rating::from_number(number).map_err(invalid("rating"));
    let range = end(least)?..=most.map_or(Ok(Rating::MAX), end)?;
    Some(range)
        .filter(|it| !it.is_empty())
        .ok_or_else(|| invalid("rating")("the range is backwards".into()))
}

/// The least guesses, a level, and the least and most ratings.
type Hardness = (u64, Option<String>, Option<(f64, Option<f64>)>);

#[pyfunction]
pub fn generate(
    call: &Bound<PyAny>,
    count: u64,
    seed: Option<u64>,
    clues: Option<(usize, usize)>,
    symmetry: &str,
    difficulty: Hardness,
    max_attempts: Option<u64>,
) -> PyResult<Results> {
    let (seed, clues) =
        (Seed::or_fresh(seed), clues.map_or(Request::ANY_CLUES, |(fewest, most)| fewest..=most));
    let symmetry = choice("symmetry", symmetry)?;
    let (min_guesses, level, rating) = difficulty;
    let ratings = match (level, rating) {
        (Some(level), _) => Some(choice::<Level>("level", &level)?.ratings()),
        (_, Some(ends)) => Some(ratings_between(ends)?),
        (None, None) => None,
    };
    // In memory, rating takes time that only those who ask for one have agreed to.
    let rated = if ratings.is_some() { &["rating", "level"][..] } else { &[] };
    let (py, call) = (call.py(), Call::open(call)?);
    let request = Request {
        shape: call.notation().shape(),
        alphabet: call.notation().alphabet,
        clues,
        symmetry,
        min_guesses,
        ratings,
        max_attempts,
        ..Request::new(count, seed)
    };
    let generate = Generate::new(request, Solver::new()).map_err(Failure::from)?;
    let wanted = Wanted::columns(&[&["puzzle", "solution", "clues", "guesses"], rated].concat());
    call.produce(py, generate, wanted.and(Column::STATUS).and(Column::ERROR))
}
