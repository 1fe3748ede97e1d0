//! JSON Lines, and JSON documents, which are read as the lines of their records.

pub mod document;
pub mod lines;
pub mod scanner;
