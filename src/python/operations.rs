//! One binding for each operation, for memory and files alike.

use std::ops::RangeInclusive;
use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;

use super::call::Call;
use super::messages::{as_argument_for_against, as_argument_for_near, choice, invalid, named};
use super::results::Results;
use super::wanted::Wanted;
use crate::ops::dedupe::{Sameness, match_line};
use crate::ops::difficulty_filter::DifficultyFilter;
use crate::ops::generate::{GivenPuzzles, Request};
use crate::ops::{Column, Start, fact_columns};
use crate::rows::{Value, ValueKind};
use crate::run::Failure;
use crate::{
    Algorithm, Augment, Backtrack, Canonical, Check, Count, Dedupe, Depth, Explain, Generate, Isa,
    Rate, Rating, Solver, Stats, Technique, Variant,
};

pub const POSITION: Column =
    Column::new("position", ValueKind::Number, |row| row.position().into());

/// The status of a row that no solver sees.
const READABLE: Column = Column::new("readable", ValueKind::Word, |row| {
    Value::Word(if row.board.is_some() { "ok" } else { "malformed" })
});

/// The error of such a row. It needs no fact, so nobody looks for clashes.
const DAMAGE: Column = Column::new("error", ValueKind::Text, fact_columns::error);

/// The package's `SolverChoice`: an algorithm, an instruction set and a budget.
type SolverChoice = (PyBackedStr, PyBackedStr, Option<u64>);

fn solver((algorithm, isa, max_guesses): SolverChoice) -> PyResult<Solver> {
    let algorithm = named("solver", &algorithm, &Algorithm::ALL, Algorithm::name)?;
    let solver = Solver::new().algorithm(algorithm).max_guesses(max_guesses);
    with_isa(solver, &isa, Solver::isa)
}

/// Calls `choose` with the instruction set of this name, unless that is `auto`.
fn with_isa<T>(
    options: T,
    name: &str,
    choose: fn(T, Isa) -> Result<T, crate::UnsupportedIsa>,
) -> PyResult<T> {
    let all = [None, Some(Isa::Avx512), Some(Isa::Avx2), Some(Isa::Portable)];
    match named("isa", name, &all, |isa| isa.map_or("auto", Isa::name))? {
        Some(isa) => choose(options, isa).map_err(|error| invalid("isa")(error.to_string())),
        None => Ok(options),
    }
}

#[pyfunction]
pub fn solve(
    call: &Bound<PyAny>,
    choice: SolverChoice,
    first: bool,
    smallest: bool,
    minimized: bool,
) -> PyResult<Results> {
    let solver = solver(choice)?.first(first).smallest(smallest);
    let names = ["solution", "status", "guesses", "clues", "error", "minimized"];
    let wanted = Wanted::one_row_each(&names[..names.len() - usize::from(!minimized)], &[]);
    Call::open(call)?.run(call.py(), solver.start(), &wanted)
}

#[pyfunction]
pub fn check(
    call: &Bound<PyAny>,
    choice: SolverChoice,
    by: Option<String>,
    all: bool,
) -> PyResult<Results> {
    let check = Check { solver: solver(choice)?, by, all };
    let scores = ["problem", "correct", "blank_cells_right", "blank_cells", "mistake"];
    let names = [&scores[..], &["wrong_cells", "guesses", "clues", "error"]].concat();
    Call::open(call)?.run(call.py(), check.start(), &Wanted::one_row_each(&names, &[]))
}

#[pyfunction]
pub fn count(
    call: &Bound<PyAny>,
    choice: SolverChoice,
    limit: u64,
    list: bool,
) -> PyResult<Results> {
    let work = Count::new().solver(solver(choice)?).limit(limit).list(list).start();
    let names = ["count", "status", "limit_reached", "guesses", "clues", "error"];
    let (py, mut call) = (call.py(), Call::open(call)?);
    if let Call::Memory(memory) = &mut call {
        memory.avoid_threads_if_quick(&*work)?;
    }
    call.run(py, work, &Wanted::one_row_each(&names, &[]))
}

#[pyfunction]
pub fn rate(call: &Bound<PyAny>, max_rating: Option<f64>) -> PyResult<Results> {
    let max_rating =
        max_rating.map(Rating::from_number).transpose().map_err(invalid("max_rating"))?;
    let rated = ["rating", "level", "technique", "pearl", "diamond", "steps", "capped"];
    let names = [&rated[..], &["status", "guesses", "clues", "error"]].concat();
    Call::open(call)?.run(
        call.py(),
        Rate { max_rating }.start(),
        &Wanted::one_row_each(&names, &[]),
    )
}

#[pyfunction]
pub fn depth(call: &Bound<PyAny>) -> PyResult<Results> {
    let wanted = Wanted::one_row_each(&["depth", "status", "guesses", "clues", "error"], &[]);
    Call::open(call)?.run(call.py(), Depth::new().start(), &wanted)
}

#[pyfunction]
pub fn explain(
    call: &Bound<PyAny>,
    steps: Option<u64>,
    placements: Option<u64>,
) -> PyResult<Results> {
    let of_step = ["step", "technique", "rating", "placements", "eliminations", "text", "cells"];
    let names =
        [&of_step[..], &["row", "column", "digit", "board", "candidates", "status"]].concat();
    let wanted = Wanted::any_rows(&names, &[POSITION]);
    Call::open(call)?.run(call.py(), Explain { steps, placements }.start(), &wanted)
}

#[pyfunction]
pub fn backtrack(call: &Bound<PyAny>, steps: Option<u64>) -> PyResult<Results> {
    let names = ["step", "action", "row", "column", "digit", "board", "status"];
    Call::open(call)?.run(
        call.py(),
        Backtrack { steps }.start(),
        &Wanted::any_rows(&names, &[POSITION]),
    )
}

#[pyfunction]
pub fn stats(call: &Bound<PyAny>, rate: bool, depth: bool) -> PyResult<Results> {
    let wanted = Wanted::any_rows(&["measure", "value", "rows"], &[]);
    Call::open(call)?.run(call.py(), Stats::new().rate(rate).depth(depth).start(), &wanted)
}

#[pyfunction]
pub fn canonical(call: &Bound<PyAny>) -> PyResult<Results> {
    let wanted = Wanted::one_row_each(&["canonical", "clues"], &[READABLE, DAMAGE]);
    Call::open(call)?.run(call.py(), Canonical::new().start(), &wanted)
}

#[pyfunction]
pub fn augment(
    call: &Bound<PyAny>,
    copies: usize,
    includes_original: bool,
    seed: Option<u64>,
    first_row: u64,
) -> PyResult<Results> {
    let augment = Augment { copies: copies as u64, includes_original, seed, first_row };
    let wanted = Wanted {
        names: &["puzzle", "solution", "clues"],
        extra: &[READABLE, DAMAGE],
        results_per_row: Some(copies.saturating_add(includes_original.into())),
    };
    Call::open(call)?.run(call.py(), augment.start(), &wanted)
}

#[pyfunction]
pub fn dedupe(
    call: &Bound<PyAny>,
    against: Option<&Bound<PyAny>>,
    exact: bool,
    solutions: bool,
    list_dropped: bool,
) -> PyResult<Results> {
    const KEPT: Column =
        Column::new("kept", ValueKind::Flag, |row| match_line(row).is_none().into());
    const MATCH: Column =
        Column::new("match", ValueKind::Number, |row| match_line(row).map(|it| it - 1).into());

    let (py, call) = (call.py(), Call::open(call)?);
    let mut dedupe = Dedupe::by(Sameness { exact, solutions }).list_dropped(list_dropped);
    if let Some(against) = against {
        let learner = dedupe.learner().map_err(Failure::from)?;
        call.open_other(against, "against", as_argument_for_against)?.run(
            py,
            learner.clone(),
            &Wanted::one_row_each(&[], &[]),
        )?;
        dedupe = dedupe.against_learned(&learner);
    }
    call.run(
        py,
        dedupe.start(),
        &Wanted::one_row_each(&["clues"], &[KEPT, MATCH, READABLE, DAMAGE]),
    )
}

/// From the least rating to the most, if there is one.
pub fn ratings_between((least, most): (f64, Option<f64>)) -> PyResult<RangeInclusive<Rating>> {
    let end = |number: f64| Rating::from_number(number).map_err(invalid("rating"));
    let range = end(least)?..=most.map_or(Ok(Rating::MAX), end)?;
    Some(range)
        .filter(|it| !it.is_empty())
        .ok_or_else(|| invalid("rating")("the range is backwards".into()))
}

/// The package's `Generation`.
#[derive(FromPyObject)]
pub struct Generation {
    count: u64,
    seed: Option<u64>,
    variant: String,
    clues: Option<(usize, usize)>,
    symmetry: String,
    levels: Vec<String>,
    ratings: Option<(f64, Option<f64>)>,
    techniques: Vec<String>,
    depth: Option<u8>,
    min_guesses: u64,
    max_attempts: Option<u64>,
    isa: String,
}

#[pyfunction]
pub fn generate(
    call: &Bound<PyAny>,
    wanted: Generation,
    near: Option<&Bound<PyAny>>,
) -> PyResult<Results> {
    let symmetry = choice("symmetry", &wanted.symmetry)?;
    let technique =
        |word: &String| named("technique", word, Technique::IN_PUZZLES, Technique::name);
    let difficulty = DifficultyFilter {
        ratings: wanted.ratings.map(ratings_between).transpose()?,
        levels: wanted.levels.iter().map(|word| choice("level", word)).collect::<PyResult<_>>()?,
        techniques: wanted.techniques.iter().map(technique).collect::<PyResult<_>>()?,
    };
    // In memory, rating takes time that only those who ask for one have agreed to.
    let rated = if difficulty.limit().is_some() { &["rating", "level"][..] } else { &[] };
    let names = [&["puzzle", "solution", "status", "clues", "guesses", "error"], rated].concat();
    let mut generate = with_isa(Generate::new(), &wanted.isa, Generate::isa)?;
    let (py, call) = (call.py(), Call::open(call)?);
    generate.seed = wanted.seed;
    generate.request = Request {
        shape: call.notation().shape(),
        alphabet: call.notation().alphabet,
        variants: Variant::listed_in(&wanted.variant)
            .map_err(|it| invalid("variant")(it.to_string()))?,
        clues: wanted.clues.map_or(Request::ANY_CLUES, |(fewest, most)| fewest..=most),
        symmetry,
        min_guesses: wanted.min_guesses,
        difficulty,
        depth: wanted.depth,
        max_attempts: wanted.max_attempts,
        ..generate.request
    };
    if let Some(near) = near {
        let given = Arc::new(GivenPuzzles::default());
        call.open_other(near, "near", as_argument_for_near)?.run(
            py,
            given.clone(),
            &Wanted::one_row_each(&[], &[]),
        )?;
        generate.request.near = Some(given.take());
    }
    let work = generate.start(wanted.count).map_err(Failure::from)?;
    let names = [names, generate.request.rule_columns()].concat();
    call.run(py, work, &Wanted::any_rows(&names, &[]))
}
