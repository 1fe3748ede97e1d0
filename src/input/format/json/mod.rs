//! JSON Lines, and JSON documents, which are read as the lines of their records.

mod converted;
pub mod document;
pub mod lines;
pub mod scanner;
