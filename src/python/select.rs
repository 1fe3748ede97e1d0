//! `select`, whose many options come as one object.

use pyo3::prelude::*;

use super::call::Call;
use super::messages::{choice, named};
use super::operations::{POSITION, ratings_between};
use super::results::Results;
use super::wanted::Wanted;
use crate::ops::Start;
use crate::ops::difficulty_filter::DifficultyFilter;
use crate::ops::select::{Amount, Condition, Filter, Select, SortOrder, Split};
use crate::run::Failure;
use crate::solver::Status;

/// The package's `Selection`.
#[derive(FromPyObject)]
pub struct Selection {
    conditions: Vec<String>,
    sort: Vec<String>,
    statuses: Vec<String>,
    clues: Option<(usize, Option<usize>)>,
    ratings: Option<(f64, Option<f64>)>,
    levels: Vec<String>,
    minimal: bool,
    head: Option<u64>,
    sample: Option<u64>,
    by: Option<String>,
    split: Option<Vec<(String, f64)>>,
    solutions: bool,
    seed: Option<u64>,
}

#[pyfunction]
pub fn select(call: &Bound<PyAny>, selection: Selection) -> PyResult<Results> {
    let Selection {
        conditions,
        sort,
        statuses,
        clues,
        ratings,
        levels,
        minimal,
        head,
        sample,
        by,
        split,
        solutions,
        seed,
    } = selection;
    let status = |word: &String| named("status", word, &Filter::STATUSES, Status::name);
    let filter = Filter {
        statuses: statuses.iter().map(status).collect::<PyResult<_>>()?,
        clues: clues.map(|(fewest, most)| fewest..=most.unwrap_or(usize::MAX)),
        difficulty: DifficultyFilter {
            ratings: ratings.map(ratings_between).transpose()?,
            levels: levels.iter().map(|word| choice("level", word)).collect::<PyResult<_>>()?,
            techniques: Vec::new(),
        },
        minimal,
        conditions: conditions
            .iter()
            .map(|it| Condition::parse(it))
            .collect::<Result<_, _>>()
            .map_err(Failure::from)?,
    };
    let sort = sort.iter().map(|order| SortOrder::parse(order)).collect();
    let amount = match (head, sample) {
        (Some(most), _) => Amount::Head(most),
        (_, Some(size)) => Amount::Sample(size),
        (None, None) => Amount::All,
    };
    let split = split
        .map(|parts| Split::new(parts, solutions))
        .transpose()
        .map_err(Failure::from)?
        .unwrap_or_default();
    let select = Select { filter, sort, amount, by, split, seed };
    Call::open(call)?.run(call.py(), select.start(), &Wanted::any_rows(&["split"], &[POSITION]))
}
