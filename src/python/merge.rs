//! One report for the parts of a run that were done elsewhere.

use std::time::Duration;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::report::merge::merge;

#[pyfunction]
pub fn merge_reports(parts: Vec<String>, threads: usize, wall: Duration) -> PyResult<String> {
    let parts: Option<Vec<_>> = parts.iter().map(|part| serde_json::from_str(part).ok()).collect();
    parts
        .and_then(|parts| merge(&parts, threads, wall))
        .map(|merged| merged.to_string())
        .ok_or_else(|| PyValueError::new_err("a worker's report cannot be read"))
}
