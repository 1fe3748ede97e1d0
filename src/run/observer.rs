//! Following a run from the thread that started it.

use std::ops::ControlFlow;
use std::time::Duration;

use crate::cancel::{Cancel, Cancelled};

/// How far a run has come.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Progress {
    /// The rows whose results have been written or, in a batch, found.
    pub rows: u64,
    /// How much of the input files has been read, before any decompression. A batch has none.
    pub bytes_read: u64,
    /// Their whole size, if all inputs are regular files.
    pub total_bytes: Option<u64>,
    /// The time since the run started.
    pub elapsed: Duration,
}

/// Follows a run from the calling thread.
pub trait Observer {
    /// The report has every warning too.
    fn warn(&mut self, _message: &str) {}

    /// Called every few hundredths of a second, and once more before the output is put in place.
    fn tick(&mut self, progress: Progress) -> Result<(), Cancelled>;

    /// The flag for work on the calling thread, which is then too busy to call [`Self::tick`].
    /// Without one, even a few puzzles go to a worker.
    fn cancel_without_ticks(&self) -> Option<Cancel> {
        None
    }
}

/// A library user's progress callback, if there is one.
pub struct Callback<'a>(pub Option<&'a mut dyn FnMut(Progress) -> ControlFlow<()>>);

impl Observer for Callback<'_> {
    fn tick(&mut self, progress: Progress) -> Result<(), Cancelled> {
        match self.0.as_mut().map(|callback| callback(progress)) {
            Some(ControlFlow::Break(())) => Err(Cancelled),
            _ => Ok(()),
        }
    }

    fn cancel_without_ticks(&self) -> Option<Cancel> {
        self.0.is_none().then(Cancel::default)
    }
}
