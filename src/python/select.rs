//! `select`, whose many options come as one object.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::call::{Call, Wanted};
use super::messages::choice;
use super::operations::ratings_between;
use super::results::Results;
use crate::message::text::listing;
use crate::ops::select::{Amount, Choice, Filter, Request, Select, Split};
use crate::ops::{Column, GroupBy};
use crate::rows::ValueKind;
use crate::run::Failure;
use crate::solver::Status;

/// The package's `Selection`.
#[derive(FromPyObject)]
pub struct Selection {
    statuses: Vec<String>,
    clues: Option<(usize, Option<usize>)>,
    ratings: Option<(f64, Option<f64>)>,
    levels: Vec<String>,
    minimal: bool,
    head: Option<u64>,
    sample: Option<u64>,
    by: Option<String>,
    split: Option<Vec<(String, f64)>>,
    seed: Option<u64>,
}

const POSITION: Column<Choice> =
    Column::new("position", ValueKind::Number, |row| (row.own.line - 1).into());

#[pyfunction]
pub fn select(call: &Bound<PyAny>, selection: Selection) -> PyResult<Results> {
    let Selection { statuses, clues, ratings, levels, minimal, head, sample, by, split, seed } =
        selection;
    let filter = Filter {
        statuses: statuses.iter().map(|word| status(word)).collect::<PyResult<_>>()?,
        clues: clues.map(|(fewest, most)| fewest..=most.unwrap_or(usize::MAX)),
        ratings: ratings.map(ratings_between).transpose()?,
        levels: levels.iter().map(|word| choice("level", word)).collect::<PyResult<_>>()?,
        minimal,
    };
    let amount = match (head, sample) {
        (Some(most), _) => Amount::Head(most),
        (_, Some(size)) => Amount::Sample(size, by.map(GroupBy)),
        (None, None) => Amount::All,
    };
    let split = split.map(Split::new).transpose().map_err(Failure::from)?.unwrap_or_default();
    let select = Select::new(Request { filter, amount, split, seed });
    Call::open(call)?.list(call.py(), select, Wanted::columns(&["split"]).and(POSITION))
}

fn status(word: &str) -> PyResult<Status> {
    Filter::STATUSES.into_iter().find(|status| status.name() == word).ok_or_else(|| {
        let words = listing(Filter::STATUSES.map(Status::name));
        PyValueError::new_err(format!("status must be one of {words}"))
    })
}
