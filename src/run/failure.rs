//! Why a run could not start or finish.

use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::cancel::Cancelled;
use crate::error::{Error, ErrorKind};
use crate::input::{InputError, InputErrorKind, ReaderError};
use crate::message::text::listing;
use crate::message::{Message, Remediable, Setting, message};
use crate::ops::OperationError;
use crate::output::{INPUT_NAME, OutputError, OutputErrorKind, PART_NAME};

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error(transparent)]
    Input(#[from] InputError),
    #[error(transparent)]
    Output(#[from] OutputError),
    #[error(transparent)]
    Operation(#[from] OperationError),
    #[error("there is no column `{wanted}` to write")]
    UnknownColumn { wanted: String, names: Vec<&'static str> },
    #[error("the parts would all go to one output, with nothing to tell them apart")]
    UnnamedParts,
    #[error("`{0}` writes a table of words and counts, which this format cannot hold")]
    OnlyTables(&'static str),
    #[error("{0} holds pencil marks, which this format cannot show")]
    NoMarks(String),
    #[error("{0}, which this format cannot show")]
    NoRules(String),
    #[error("the puzzles have no column of their own, so their blanks cannot be changed there")]
    KeptBlanks,
    #[error(
        "the output is within an input folder, where a later run would read it; put it outside, or in a folder such as `_out`"
    )]
    OutputAmongInputs,
    #[error("{0} is not a regular file, and resuming and {INPUT_NAME} need files")]
    NoFile(String),
    #[error(
        "resuming within one output needs `solve`, `check`, `count`, `rate` or `explain`, and a text format other than HTML"
    )]
    NoCheckpoints,
    #[error(
        "`{0}` cannot work on each file alone, so its output cannot have {INPUT_NAME} in its name"
    )]
    OnlyTogether(&'static str),
    #[error("cannot resume, because {change}; to start again, remove {journal}")]
    OtherJob { change: String, journal: String },
    #[error("{} failed, and {} in place", listing(failed), if *written == 1 { "one other output is".into() } else { format!("{written} other outputs are") })]
    SomeInputs { failed: Vec<String>, written: usize },
    #[error("cannot use {threads} threads: the number must be from 1 to {most}")]
    ThreadCount { threads: usize, most: usize },
    #[error("cannot start the threads: {0}; try fewer")]
    Spawn(io::Error),
    #[error("a bug in ninefold stopped the run: {0}")]
    Panic(String),
    /// A value that a setting cannot take, and why.
    #[error("{0}")]
    Invalid(String),
}

impl Failure {
    /// The operating system's error, if that is the cause.
    pub fn system_error(&self) -> Option<&io::Error> {
        use InputErrorKind::{Open, Read, Spool};
        use OutputErrorKind::{Create, Write};

        match self {
            // A decoder's own complaint is about the data.
            Self::Input(InputError { kind: Read(error), .. })
                if error.kind() == io::ErrorKind::Other && !ReaderError::is_in(error) =>
            {
                None
            }
            Self::Input(InputError { kind: Open(error) | Read(error) | Spool(error), .. })
            | Self::Output(OutputError { kind: Create(error) | Write(error), .. }) => Some(error),
            _ => None,
        }
    }

    pub fn is_cancellation(&self) -> bool {
        matches!(self, Self::Operation(OperationError::Cancelled))
    }

    /// Whether another input might have been fine.
    pub fn is_about_input(&self) -> bool {
        matches!(self, Self::Input(_) | Self::Operation(OperationError::OtherBoards { .. }))
    }

    /// The same failure, as the library reports it.
    pub fn into_error(self) -> Error {
        Error::new(self.kind(), &self)
    }

    pub fn kind(&self) -> ErrorKind {
        if let Some(error) = self.system_error() {
            return ErrorKind::Io(error.kind());
        }
        match self {
            Self::Input(error) => kind_of_input(&error.kind),
            Self::Output(OutputError { kind: OutputErrorKind::Irreplaceable(_), .. }) => {
                ErrorKind::Io(io::ErrorKind::PermissionDenied)
            }
            Self::Operation(error) => error.kind(),
            Self::SomeInputs { .. } => ErrorKind::InvalidInput,
            Self::Spawn(_) | Self::Panic(_) => ErrorKind::Internal,
            _ => ErrorKind::InvalidOption,
        }
    }
}

fn kind_of_input(kind: &InputErrorKind) -> ErrorKind {
    use InputErrorKind::*;

    match kind {
        BoardAsPath | NoFiles => ErrorKind::Io(io::ErrorKind::NotFound),
        SeveralMembers(_) | SeveralLists(_) | SeveralPuzzleColumns(_) => ErrorKind::AmbiguousInput,
        SeveralAnswerColumns(_) | Doubt(_) | NotUtf8 { .. } | BoardsInText | Tokens(..) => {
            ErrorKind::AmbiguousInput
        }
        UnknownMember { .. } | UnknownColumn { .. } | AnswerIsPuzzle | NotParquet => {
            ErrorKind::InvalidOption
        }
        Nested(_) | LongRecord { .. } | TooManyColumns => ErrorKind::Limit,
        _ => ErrorKind::InvalidInput,
    }
}

/// Runs `work`, and turns a panic into a failure.
pub fn guarded(work: impl FnOnce() -> Result<(), Failure>) -> Result<(), Failure> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str);
        let text = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("a panic");
        Err(Failure::Panic(text.to_owned()))
    })
}

impl From<Cancelled> for Failure {
    fn from(cancelled: Cancelled) -> Self {
        Self::Operation(cancelled.into())
    }
}

impl Remediable for Failure {
    fn remedy(&self) -> Option<Message> {
        match self {
            Self::Input(error) => error.remedy(),
            Self::Output(error) => error.remedy(),
            Self::Operation(error) => error.remedy(),
            Self::UnknownColumn { names, .. } => {
                Some(message![Setting::Columns, format!(" takes `{}`", names.join("`, `"))])
            }
            Self::UnnamedParts => Some(message![
                format!("put {PART_NAME} in the output's name, or ask "),
                Setting::Columns,
                " for `split`"
            ]),
            Self::OnlyTables(_) => Some(message![
                "use CSV, JSON or Parquet, or for charts the command's --report x.html"
            ]),
            Self::NoMarks(_) | Self::NoRules(_) => Some(message![
                "write a table, or choose the solutions alone with ",
                Setting::Columns
            ]),
            Self::KeptBlanks => Some(message![Setting::Columns.to("puzzle"), " writes one"]),
            Self::NoCheckpoints => Some(message![
                format!("with {INPUT_NAME} in the output's name, "),
                Setting::Resume,
                " skips the files that are finished"
            ]),
            Self::SomeInputs { .. } => Some(message![
                "run it again with ",
                Setting::Resume,
                " to do only the failed files"
            ]),
            _ => None,
        }
    }
}
