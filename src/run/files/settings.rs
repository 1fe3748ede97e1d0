//! What every run from files to files can be told.

use super::selection::Keep;
use crate::input::{self, Input};
use crate::message::Wording;
use crate::output::{self, Destination, OutputError};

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
    /// A budget for each puzzle, in place of the operation's own.
    pub max_guesses: Option<u64>,
    pub wording: Wording,
    /// Whether a reader that closes the output's pipe, as `head` does, only interrupts the run.
    pub ends_at_closed_pipe: bool,
}

impl Settings {
    pub fn new(wording: Wording) -> Self {
        let (inputs, reading, writing, columns, keep) = Default::default();
        Self {
            inputs,
            reading,
            writing,
            columns,
            keep,
            threads: None,
            max_guesses: None,
            wording,
            ends_at_closed_pipe: false,
        }
    }

    /// Fails if one of the `destinations` is also an input, or another of them.
    pub fn refuse_overlaps(&self, destinations: &[Destination]) -> Result<(), OutputError> {
        let inputs = self.inputs.iter().chain(&self.reading.answer_file);
        output::refuse_overlaps(&Vec::from_iter(destinations), inputs.filter_map(Input::identity))
    }
}
