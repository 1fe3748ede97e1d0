//! One reader for each format: from bytes to records of fields, or to boards.

#[cfg(feature = "parquet")]
pub mod arrow;
pub mod candidates;
pub mod converted;
pub mod grid;
pub mod json;
pub mod lines;
pub mod numpy;
#[cfg(feature = "parquet")]
pub mod parquet;
pub mod table;
