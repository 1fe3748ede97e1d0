//! What every streaming run can be told, and how it is followed.

use std::time::Duration;

use super::selection::Keep;
use crate::cancel::Cancelled;
use crate::input::{self, Input};
use crate::message::{Message, Setting, Wording, message};
use crate::output;

#[derive(Clone)]
pub struct Settings {
    pub inputs: Vec<Input>,
    pub reading: input::Options,
    pub writing: output::Options,
    /// The operation's columns to write. With none, its default ones are.
    pub columns: Vec<String>,
    pub keep: Keep,
    /// The default is the available cores.
    pub threads: Option<usize>,
    pub wording: Wording,
}

impl Settings {
    pub fn new(wording: Wording) -> Self {
        let (inputs, reading, writing, columns, keep) = Default::default();
        Self { inputs, reading, writing, columns, keep, threads: None, wording }
    }

    /// Warnings about settings that mislead, such as a `.pdf` path that will get CSV.
    pub(super) fn warnings(&self) -> Vec<Message> {
        let mut warnings = Vec::from_iter(self.writing.warning.clone().map(Message::from));
        if self.writing.token_offset.is_some() && !self.writing.format.is_arrays() {
            warnings.push(message![Setting::TokenOffset, " does nothing, as no array is written"]);
        }
        warnings
    }
}

/// How far a streaming run has come.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Progress {
    /// The rows whose results have been written.
    pub rows: u64,
    /// How much of the input files has been read, before any decompression.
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
}
