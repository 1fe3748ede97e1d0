//! Following a benchmark.

use super::error::BenchError;
use crate::cancel::{Cancelled, Interrupt};

/// Follows a benchmark from the calling thread.
pub trait BenchObserver {
    fn warn(&mut self, message: &str);
    /// Run number `done` of `total` is about to start.
    fn begin(&mut self, done: u64, total: u64, what: &str);
    /// Says whether the benchmark should stop.
    fn interrupt(&self) -> Interrupt;

    fn check(&self) -> Result<(), BenchError> {
        if self.interrupt()() { Err(Cancelled.into()) } else { Ok(()) }
    }
}
