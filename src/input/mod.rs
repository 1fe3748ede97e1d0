//! From files to rows: open and decompress, detect the layout, cut chunks, parse.
//!
//! [`read`] and the [`Reader`] run on the reader thread, and do as little as they can.
//! [`Chunk::parse`] does the rest on a worker.

mod board_text;
mod chunk;
mod chunking;
mod damage;
mod detect;
mod error;
mod format;
mod rows;
mod schema;
mod source;
#[cfg(test)]
mod tests;
#[cfg(any(test, feature = "unstable-internals"))]
pub mod transcript;

use std::fs::File;
use std::io;
use std::path::PathBuf;

#[cfg(feature = "python")]
pub use board_text::cells::board;
pub use chunk::{Chunk, Reader};
pub use chunking::{ChunkSizes, Chunking};
pub use damage::Damage;
pub use error::{Cause, InputError};
#[cfg(feature = "python")]
pub use format::arrow;
pub use rows::{Row, Rows};
pub use schema::{Schema, Selection};
pub use source::BytesRead;

/// The longest record, without its line end.
const MAX_RECORD_BYTES: usize = 1 << 20;
const MAX_COLUMNS: usize = 16_384;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Input {
    Stdin,
    Path(PathBuf),
}

/// A family of layouts, for a user to choose where detection cannot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Family {
    /// One puzzle in one field of each line
    Table,
    /// One puzzle in 81 fields of each line
    Cells,
    /// One puzzle on nine lines
    Grid,
    /// One JSON object a line
    Jsonl,
    /// Apache Parquet
    Parquet,
}

/// What is known about the input beforehand.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub family: Option<Family>,
    pub puzzle_column: Option<String>,
    pub delimiter: Option<u8>,
    pub no_header: bool,
    pub pad_zeros: bool,
    /// The file to take from a zip archive.
    pub member: Option<String>,
    pub answers: Answers,
    /// Other columns that will be used. Where rows differ, detection reads on to find them.
    pub other_columns: Vec<String>,
    pub all_columns: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Answers {
    #[default]
    Ignored,
    Detected,
    InColumn(String),
}

impl Input {
    /// The name in messages and in the `file` column.
    pub fn name(&self) -> String {
        match self {
            Self::Stdin => "stdin".into(),
            Self::Path(path) => path.to_string_lossy().into_owned(),
        }
    }

    /// What tells its file from any other. A named pipe has none, since opening it could block.
    pub fn identity(&self) -> Option<same_file::Handle> {
        match self {
            Self::Stdin => same_file::Handle::stdin().ok(),
            Self::Path(path) if path.is_file() => same_file::Handle::from_path(path).ok(),
            Self::Path(_) => None,
        }
    }

    /// Fails if reading is bound to fail. A regular file gives its length.
    pub fn probe(&self) -> Result<Option<u64>, InputError> {
        let Self::Path(path) = self else { return Ok(None) };
        let probe = || match path.metadata()? {
            found if found.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
            found if found.is_file() => File::open(path).map(|_| Some(found.len())),
            // Opening a pipe could block, and closing it again would end its writer.
            _ => Ok(None),
        };
        probe().map_err(|error| Cause::Open(error).in_file(&self.name()))
    }
}

/// Opens `input`, detects its layout, and hands it to `consume`.
///
/// The reader is lent, not returned, because a member of an archive borrows from the archive.
pub fn read<E: From<InputError>>(
    input: &Input,
    options: &Options,
    bytes_read: &BytesRead,
    consume: impl FnOnce(Reader) -> Result<(), E>,
) -> Result<(), E> {
    let name = input.name();
    let detect = |content: source::Content| Ok(consume(Reader::new(&name, content, options)?));
    source::open(input, options, bytes_read, detect).map_err(|cause| cause.in_file(&name))?
}
