//! Why a run could not start or finish.

use std::io;

use crate::cancel::Cancelled;
use crate::input::{InputError, InputErrorKind, ReaderError};
use crate::message::text::listing;
use crate::message::{Message, Remediable, Setting, message};
use crate::ops::OperationError;
use crate::output::{OutputError, OutputErrorKind, PART_NAME};
use crate::pipeline::PipelineError;

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error(transparent)]
    Input(#[from] InputError),
    #[error(transparent)]
    Output(#[from] OutputError),
    #[error(transparent)]
    Pipeline(#[from] PipelineError),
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
                Some(message![Setting::Columns, format!(" takes {}", listing(names))])
            }
            Self::UnnamedParts => Some(message![
                format!("put {PART_NAME} in the output's name, or ask "),
                Setting::Columns,
                " for `split`"
            ]),
            Self::OnlyTables(_) => Some(message![
                "use CSV, JSON or Parquet, or for charts the command's --report x.html"
            ]),
            Self::NoMarks(_) => Some(message![
                "write a table or lines, or a grid or an array of the solutions alone with ",
                Setting::Columns
            ]),
            Self::Pipeline(_) | Self::Invalid(_) => None,
        }
    }
}
