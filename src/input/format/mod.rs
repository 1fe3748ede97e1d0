//! One reader for each format: from bytes to records of fields, or to boards.

#[cfg(feature = "parquet")]
pub mod arrow;
pub mod candidates;
pub mod converted;
pub mod grid;
pub mod json;
pub mod numpy;
#[cfg(feature = "parquet")]
pub mod parquet;
mod plain_cells;
pub mod split;
pub mod table;
pub mod text;
