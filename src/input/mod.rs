//! From files to rows.
//!
//! ```text
//!                   read, reader        open an input, and give its chunks
//!                      detect           tries the formats on a sample, and gives a plan
//!                      format           one reader each: bytes to chunks of records
//!       source                 record   a record's fields to a row
//! files, pipes, archives       extract  boards within other text
//!                              board    a field to a board
//! ```
//!
//! Imports run down the picture. The [`Reader`] runs on the reader thread, and does as little as it
//! can. [`Chunk::parse`] does the rest on a worker.
//!
//! In the comments' examples, `P` stands for a puzzle and `S` for its solution.

mod answer_file;
mod board;
mod byte_search;
mod detect;
mod doubt;
mod error;
mod extract;
mod format;
mod limits;
mod option_values;
mod options;
mod pairs;
mod read;
mod reader;
mod record;
mod source;
mod syntax;
#[cfg(any(test, feature = "unstable-internals"))]
pub mod testing;
#[cfg(test)]
mod tests;

pub use answer_file::{AnswerFile, with_answer_file};
pub use board::Notation;
pub use error::{InputError, InputErrorKind};
pub use format::reader::Chunk;
pub use option_values::{
    blanks_for, boxes_for, delimiter_for, encoding_for, output_blank_for, size_for, symbols_for,
    variant_for,
};
pub use options::{Answers, Layout, Options};
pub use read::read;
pub use reader::Reader;
#[cfg(feature = "cli")]
pub use record::RuleOptions;
pub use record::{BoardPlace, Schema, Selection};
pub use source::{BytesRead, Chunking, Input, Listed, NamedReader, ReaderError, list};
#[cfg(any(test, feature = "cli", feature = "unstable-internals"))]
pub use syntax::BoardSyntax;
#[cfg(feature = "cli")]
pub use {
    board::{FROM_ONE, GivenNotation},
    extract::find_boards,
};
#[cfg(feature = "python")]
pub use {doubt::Doubt, format::arrow, limits::SAMPLE_ROWS};
