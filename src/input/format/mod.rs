//! One reader for each format, behind the trait in `reader`.

#[cfg(feature = "parquet")]
pub mod arrow;
pub mod candidates;
pub mod found;
pub mod grid;
pub mod json;
pub mod lines;
pub mod numpy;
#[cfg(feature = "parquet")]
pub mod parquet;
pub mod reader;
pub mod table;
pub mod text;
