//! Why an output cannot be written.

use std::io;

use crate::message::{Message, Remediable, Setting, message};

/// What stands for a part's name in a path.
pub const PART_NAME: &str = "{split}";
/// What stands for an input's name.
pub const INPUT_NAME: &str = "{name}";

#[derive(Debug, thiserror::Error)]
#[error("{file}: {kind}")]
pub struct OutputError {
    pub file: String,
    pub kind: OutputErrorKind,
}

#[derive(Debug, thiserror::Error)]
pub enum OutputErrorKind {
    #[error("cannot create it: {0}")]
    Create(io::Error),
    #[error("cannot replace it, because {0}; choose another path, or redirect standard output")]
    Irreplaceable(&'static str),
    #[error("cannot write to it: {0}")]
    Write(#[from] io::Error),
    #[error("another run is writing it")]
    InUse,
    #[error("it is no regular file, so a run cannot put it in place or resume it")]
    NoRegularFile,
    #[error("the output is also an input; choose another path")]
    IsInput,
    #[error("two outputs go to this file; choose another path for one")]
    IsOtherOutput,
    #[error("its name has a place for the name of a part, but the rows are not split")]
    NoParts,
    #[error("cannot write a .{0} file; use .gz or .zst to compress")]
    Compression(String),
    #[error("cannot write a .{0} file")]
    Extension(String),
    #[error("Parquet is compressed inside, so leave out the .gz or .zst")]
    CompressedParquet,
    #[error("NumPy loads no arrays that are compressed so; leave out the .gz or .zst")]
    CompressedArrays,
    #[error("a token offset of {offset} does not fit arrays of bytes")]
    TokenOffset { offset: i64, most: i64 },
    #[error("an array holds boards of one size, and the inputs have several")]
    MixedSizes,
    #[error("arrays hold only boards and numbers, and no column has those")]
    NoArrays,
    #[cfg(not(feature = "parquet"))]
    #[error("writing Parquet needs a build with the feature `parquet`")]
    NoParquet,
    #[error("binary output would garble the terminal")]
    BinaryToTerminal,
    #[cfg(feature = "parquet")]
    #[error("cannot write it as Parquet: {0}")]
    Parquet(Box<dyn std::error::Error + Send + Sync>),
}

impl OutputErrorKind {
    pub fn in_file(self, file: &str) -> OutputError {
        OutputError { file: file.to_owned(), kind: self }
    }
}

impl Remediable for OutputError {
    fn remedy(&self) -> Option<Message> {
        match self.kind {
            OutputErrorKind::Extension(_) => Some(message![
                "use .csv, .tsv, .json, .jsonl, .parquet or .html, or name a format with ",
                Setting::Format
            ]),
            OutputErrorKind::TokenOffset { most, .. } => {
                Some(message![Setting::TokenOffset, format!(" takes 0 to {most}")])
            }
            OutputErrorKind::NoParts => Some(message![PART_NAME, " needs ", Setting::Split]),
            OutputErrorKind::NoArrays => Some(message![Setting::Columns, " chooses others"]),
            OutputErrorKind::BinaryToTerminal => {
                Some(message!["use ", Setting::Output, " or a pipe"])
            }
            _ => None,
        }
    }
}

impl OutputError {
    /// Whether the reader closed the pipe, as `head` does.
    pub fn is_closed_pipe(&self) -> bool {
        matches!(&self.kind, OutputErrorKind::Write(error) if error.kind() == io::ErrorKind::BrokenPipe)
    }
}
