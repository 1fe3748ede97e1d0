//! The streaming pipeline and the command line, from Python.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::SolverOptions;
use super::signals::detached;
use crate::input::{self, Input};
use crate::ops::solve::solve_to_file;
use crate::ops::{Keep, Settings};
use crate::pipeline::default_threads;
use crate::{Report, Solver};

#[pyfunction]
pub fn solve_file(
    py: Python,
    inputs: Vec<PathBuf>,
    output: PathBuf,
    options: SolverOptions,
    threads: Option<usize>,
    puzzle_column: Option<String>,
    keep: Vec<String>,
) -> PyResult<String> {
    let settings = Settings {
        inputs: inputs.into_iter().map(Input::Path).collect(),
        reading: input::Options { puzzle_column, ..Default::default() },
        keep: Keep::from_names(&keep),
        threads: threads.unwrap_or_else(default_threads),
        ..Settings::default()
    };
    Ok(detached(py, |signals| solve_to_file(options.into(), settings, &output, signals))?.to_json())
}

/// One report for parts that were solved elsewhere.
#[pyfunction]
pub fn merge_reports(parts: Vec<String>, threads: usize, wall: Duration) -> PyResult<String> {
    let mut report = Report::new("solve", Solver::new(), threads, wall);
    let merged = parts.iter().try_for_each(|part| report.merge_json(part));
    merged
        .map(|()| report.to_json())
        .ok_or_else(|| PyValueError::new_err("a worker's report cannot be read"))
}

#[pyfunction]
pub fn main(py: Python, arguments: Vec<OsString>, program: Vec<OsString>) -> u8 {
    py.detach(|| crate::cli::run(arguments, program))
}
