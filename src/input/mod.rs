//! From files to rows.
//!
//! ```text
//! source ── bytes ──> format ── records of fields ──> classify, row_reader ──> rows
//!              └─ a sample ─> detect, which tries the formats on it and picks one
//! ```
//!
//! [`read`] and the [`Reader`] run on the reader thread, and do as little as they can.
//! `Chunk::parse` does the rest on a worker.

mod answer_file;
mod board;
mod byte_search;
mod chunks;
mod detect;
mod doubt;
mod error;
mod extract;
mod format;
mod limits;
mod option_values;
mod options;
mod pairs;
mod part;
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
pub use doubt::warn_of_no_puzzles;
pub use error::{InputError, InputErrorKind};
pub use option_values::{
    blanks_for, boxes_for, delimiter_for, encoding_for, size_for, symbols_for,
};
pub use options::{Answers, Layout, Options};
pub use reader::{Reader, read};
pub use record::{BoardPlace, Schema, Selection};
pub use source::{BytesRead, Chunking, Input, NamedReader, ReaderError};
#[cfg(any(test, feature = "cli", feature = "unstable-internals"))]
pub use syntax::BoardSyntax;
#[cfg(feature = "cli")]
pub use {
    board::{FROM_ONE, GivenNotation},
    extract::find_boards,
};
#[cfg(feature = "python")]
pub use {doubt::Advice, format::arrow, limits::SAMPLE_ROWS};
