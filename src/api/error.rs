use std::{fmt, io};

use crate::input::InputErrorKind;
use crate::message::{Remediable, as_method};
use crate::ops::OperationError;
use crate::output::OutputErrorKind;
use crate::pipeline::PipelineError;
use crate::run::Failure;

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
pub struct Error(Box<Failure>);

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
    pub(super) fn new(failure: impl Into<Failure>) -> Self {
        Self(Box::new(failure.into()))
    }

    /// What sort of error it is, for a program to act on.
    pub fn kind(&self) -> ErrorKind {
        ErrorKind::of(&self.0)
    }
}

impl ErrorKind {
    pub(crate) fn of(failure: &Failure) -> Self {
        if let Some(error) = failure.system_error() {
            return Self::Io(error.kind());
        }
        match failure {
            Failure::Input(error) => Self::of_input(&error.kind),
            Failure::Output(error) if matches!(error.kind, OutputErrorKind::Irreplaceable(_)) => {
                Self::Io(io::ErrorKind::PermissionDenied)
            }
            Failure::Operation(OperationError::Cancelled) => Self::Cancelled,
            Failure::Operation(
                OperationError::TooManyGroups(_)
                | OperationError::TooManyPuzzles(_)
                | OperationError::NothingFound { .. },
            ) => Self::Limit,
            Failure::Pipeline(PipelineError::Spawn(_) | PipelineError::Panic(_)) => Self::Internal,
            _ => Self::InvalidOption,
        }
    }

    fn of_input(kind: &InputErrorKind) -> Self {
        use InputErrorKind::*;

        match kind {
            BoardAsPath => Self::Io(io::ErrorKind::NotFound),
            SeveralMembers(_) | SeveralLists(_) | SeveralPuzzleColumns(_) => Self::AmbiguousInput,
            SeveralAnswerColumns(_) | BoardsInText | Tokens(..) => Self::AmbiguousInput,
            UnknownMember { .. } | UnknownColumn { .. } | AnswerIsPuzzle | NotParquet => {
                Self::InvalidOption
            }
            Nested(_) | LongRecord { .. } | TooManyColumns => Self::Limit,
            _ => Self::InvalidInput,
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0.message().worded(as_method))
    }
}

/// Shows the message, since this is what `unwrap` and `main` print.
impl fmt::Debug for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = formatter.debug_struct("Error");
        fields.field("kind", &self.kind()).field("message", &self.to_string()).finish()
    }
}

impl std::error::Error for Error {}
