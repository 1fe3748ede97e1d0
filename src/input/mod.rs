//! From files to rows.
//!
//! ```text
//! source ── bytes ──> format ── records of fields ──> classify, row_reader ──> rows
//!              └─ a sample ─> detect, which tries the formats on it and picks one
//! ```
//!
//! [`read`] and the [`Reader`] run on the reader thread, and do as little as they can.
//! `Chunk::parse` does the rest on a worker.

mod advice;
mod answer_file;
mod board_text;
mod byte_search;
mod cell_order;
mod chunking;
mod chunks;
mod classify;
mod column_names;
mod detect;
mod error;
mod format;
mod json_entries;
mod late_answers;
mod limits;
mod nested;
mod option_values;
mod options;
mod origin;
mod pairs;
mod part;
mod reader;
mod record;
mod row_reader;
mod schema;
mod source;
#[cfg(any(test, feature = "unstable-internals"))]
pub mod testing;
#[cfg(test)]
mod tests;

pub use advice::warn_of_no_puzzles;
pub use answer_file::{AnswerFile, with_answer_file};
pub use board_text::notation::Notation;
#[cfg(any(test, feature = "cli", feature = "unstable-internals"))]
pub use board_text::syntax::BoardSyntax;
#[cfg(feature = "cli")]
pub use board_text::{
    find::find_boards,
    notation::{FROM_ONE, GivenNotation},
};
pub use chunking::Chunking;
pub use error::{InputError, InputErrorKind};
pub use option_values::{
    blanks_for, boxes_for, delimiter_for, encoding_for, size_for, symbols_for,
};
pub use options::{Answers, Layout, Options};
pub use origin::{Input, NamedReader, ReaderError};
pub use reader::{Reader, read};
pub use schema::{BoardPlace, Schema, Selection};
pub use source::BytesRead;
#[cfg(feature = "python")]
pub use {advice::Advice, format::arrow, limits::SAMPLE_ROWS};
