//! One reader for each format: from bytes to records of fields.

#[cfg(feature = "parquet")]
pub mod arrow;
pub mod grid;
pub mod jsonl;
#[cfg(feature = "parquet")]
pub mod parquet;
pub mod records;
pub mod table;
