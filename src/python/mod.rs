//! `ninefold._native`: the library, for the Python package. It fills NumPy arrays with boards and
//! codes, and the package turns those into the caller's kind of container.

mod arrays;
mod batch;
mod boards;
mod files;
mod jobs;
mod signals;

use pyo3::exceptions::{PyOSError, PyRuntimeError, PyValueError};
use pyo3::prelude::*;

use crate::ops::Failure;
use crate::pipeline::PipelineError;
use crate::report::Problem;
use crate::{Solver, Status, input, output};

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::files::{main, merge_reports, solve_file};
    #[pymodule_export]
    use super::jobs::{augment, canonical, check, count, generate, solve};
    use super::*;

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
        module.add("STATUSES", Status::ALL.map(Status::name))?;
        module.add("PROBLEMS", Problem::ALL.map(Problem::name))
    }
}

#[derive(FromPyObject)]
struct SolverOptions(bool, bool, Option<u64>);

impl From<SolverOptions> for Solver {
    fn from(SolverOptions(first, smallest, max_guesses): SolverOptions) -> Self {
        Self::new().first(first).smallest(smallest).max_guesses(max_guesses)
    }
}

impl From<Failure> for PyErr {
    fn from(failure: Failure) -> Self {
        let message = failure.to_string();
        let system_error = match &failure {
            Failure::Input(error) => match &error.kind {
                input::InputErrorKind::Open(error)
                | input::InputErrorKind::Read(error)
                | input::InputErrorKind::Spool(error) => Some(error),
                _ => None,
            },
            Failure::Output(error) => match &error.kind {
                output::OutputErrorKind::Create(error) | output::OutputErrorKind::Write(error) => {
                    Some(error)
                }
                _ => None,
            },
            Failure::PipelineError(PipelineError::Panic(_) | PipelineError::Spawn(_)) => {
                return PyRuntimeError::new_err(message);
            }
            _ => None,
        };
        match system_error.map(std::io::Error::raw_os_error) {
            // With its number, Python picks a subclass such as `FileNotFoundError`.
            Some(Some(number)) => PyOSError::new_err((number, message)),
            Some(None) => PyOSError::new_err(message),
            None => PyValueError::new_err(message),
        }
    }
}
