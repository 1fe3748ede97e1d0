//! The library's error.

use std::{fmt, io};

use crate::message::{Remediable, as_method};

/// Why a run could not start or finish. Its message names the place, the cause and any remedy.
///
/// A bad row is no error: it gets [`Status::Malformed`](crate::Status::Malformed), and a
/// [warning](crate::Report::warnings).
///
/// ```
/// use ninefold::{ErrorKind, Solver};
///
/// let error = Solver::new().solve_file("absent.csv", "out.csv", None).unwrap_err();
/// assert_eq!(error.kind(), ErrorKind::Io(std::io::ErrorKind::NotFound));
/// ```
pub struct Error {
    kind: ErrorKind,
    message: String,
}

/// What sort of [`Error`] it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The system could not open, read or write a file.
    Io(io::ErrorKind),
    /// An input is damaged, or of a kind that cannot be read.
    InvalidInput,
    /// An input can be read in several ways, and an option must choose.
    AmbiguousInput,
    /// An option has a value that is impossible, or does not fit the input.
    InvalidOption,
    /// The work is past one of the stated limits, or its budget ran out.
    Limit,
    /// The progress callback stopped the run.
    Cancelled,
    /// The threads could not start, or ninefold has a bug.
    Internal,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, cause: &dyn Remediable) -> Self {
        Self { kind, message: cause.message().worded(as_method) }
    }

    /// What sort of error it is, for a program to act on.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

/// Shows the message, since this is what `unwrap` and `main` print.
impl fmt::Debug for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = formatter.debug_struct("Error");
        fields.field("kind", &self.kind).field("message", &self.message).finish()
    }
}

impl std::error::Error for Error {}
