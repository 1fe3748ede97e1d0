//! From values to files: row formats, compression, and a file that appears whole or not at all.
//!
//! A [`RowEncoder`] turns rows into [`EncodedChunk`]s on a worker, and a [`Sink`] writes them in order.

mod arrays;
mod book;
mod decimal;
mod destination;
mod encoder;
mod escape;
mod format;
mod handle;
mod heading;
#[cfg(feature = "parquet")]
mod parquet;
mod parts;
mod pretty;
mod quoting;
mod replacement;
mod sink;
mod spool;
mod text;
mod write_back;

use std::io;
use std::path::PathBuf;

use crate::message::{Message, Remediable, Setting, message};

pub use destination::{Destination, refuse_overlaps};
pub use encoder::{EncodedChunk, OutputPlan, RowEncoder};
pub use format::{Compression, Format};
pub use handle::Handle;
pub use heading::{ColumnId, Heading, Role};
pub use parts::{PART_NAME, commit_all, open_parts};
pub use sink::Sink;

#[derive(Clone, Debug, Default)]
pub struct Options {
    pub format: Format,
    pub compression: Option<Compression>,
    pub no_header: bool,
    /// Write text as it came, even if a spreadsheet would take it for a formula.
    pub verbatim: bool,
    /// In arrays, a blank is this number, and a digit so much more.
    pub token_offset: Option<i64>,
    /// Where the file goes, if it has a path.
    pub folder: Option<PathBuf>,
    /// For the user, if the path's extension promises another format.
    pub warning: Option<String>,
}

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
                "use .csv, .tsv, .json, .jsonl or .parquet, or name a format with ",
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

#[cfg(feature = "cli")]
impl OutputError {
    /// Whether the reader closed the pipe, as `head` does.
    pub fn is_closed_pipe(&self) -> bool {
        matches!(&self.kind, OutputErrorKind::Write(error) if error.kind() == io::ErrorKind::BrokenPipe)
    }
}
