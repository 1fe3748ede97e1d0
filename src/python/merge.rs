//! One report for the parts of a run that were done elsewhere.

use std::time::Duration;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::ops::Operation;
use crate::ops::solve::Solve;
use crate::{Report, Solver};

#[pyfunction]
pub fn merge_reports(parts: Vec<String>, threads: usize, wall: Duration) -> PyResult<String> {
    let mut report = Report::new(Solve::TITLE, Solver::new(), threads, wall);
    let merged = parts.iter().try_for_each(|part| report.merge_json(part));
    merged
        .map(|()| report.to_json())
        .ok_or_else(|| PyValueError::new_err("a worker's report cannot be read"))
}
