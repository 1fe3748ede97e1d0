//! Runs any operation on a rayon pool, over files or over boards in memory.
//!
//! ```text
//! Stream, the command ──> files ──┐
//!                                 ├──> Runner ──> one task for each chunk, on the Pool
//! Batch, bench, Python ─> memory ─┘
//! ```
//!
//! The two sides differ only in where a chunk's rows come from and where its results go. The
//! [`runner`] does the rest for both: it runs a task, counts its rows, and assembles the report.

mod batch;
mod failure;
pub mod files;
mod forward;
pub mod memory;
mod observer;
mod pool;
mod runner;
mod shortcuts;
mod source;
mod stream;
#[cfg(test)]
mod tests;

pub use batch::{Batch, Results};
pub use observer::Progress;
pub use source::Source;
pub use stream::Stream;
#[cfg(feature = "cli")]
pub use {
    failure::Failure, observer::Observer, pool::MAX_THREADS, pool::available_cores, runner::TaskIo,
};
