//! Tests of the real binary, with a module for each command and each concern that they share.

mod arrays;
mod augment;
mod bench;
mod boards;
mod check;
mod count;
mod dedupe;
mod facts;
#[cfg(target_os = "linux")]
mod faults;
mod formats;
mod generate;
#[cfg(all(unix, feature = "parquet"))]
mod guide;
mod harness;
mod input;
mod losses;
mod many_files;
mod other_sizes;
#[cfg(feature = "parquet")]
mod parquet;
mod rating;
#[cfg(target_os = "linux")]
mod resume;
mod scoring;
mod select;
mod solve;
mod stats;
#[cfg(target_os = "linux")]
mod streams;
#[cfg(target_os = "linux")]
mod terminal;
mod variants;
