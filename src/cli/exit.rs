//! How a command ends.

use super::bench::BenchError;
use crate::message::Wording;
use crate::run::Failure;

/// How a command that could run has ended.
pub enum Exit {
    Success,
    Faults,
    /// With the signal's number.
    Interrupted(u8),
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Run(Failure),
    /// In a file such as those of `dedupe --against`, for which other flags help.
    #[error("{0}")]
    OtherFile(Failure, Wording),
    #[error(transparent)]
    Bench(#[from] BenchError),
    #[error("--isa: {0}")]
    Isa(#[from] crate::UnsupportedIsa),
    #[error("--report {path}: the name must end in one of {endings}")]
    ReportFormat { path: String, endings: String },
    #[error("--report {0} was not written, because the output's pipe was closed before the end")]
    UnwrittenReport(String),
}

impl<T: Into<Failure>> From<T> for Error {
    fn from(failure: T) -> Self {
        Self::Run(failure.into())
    }
}
