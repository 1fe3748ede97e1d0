//! What every run from files to files can be told.

use std::path::PathBuf;
use std::sync::Arc;

use super::resume::Resumption;
use super::selection::Keep;
use crate::input::{self, Input, InputError, Listed};
use crate::message::Wording;
use crate::output::{self, Destination, OutputError};

#[derive(Clone)]
pub struct Settings {
    pub inputs: Vec<Input>,
    /// For each input that is a file, what `{name}` stands for.
    pub names: Vec<Option<PathBuf>>,
    /// The real paths of the inputs that were folders.
    pub folders: Vec<PathBuf>,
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
    /// It is set by the job that resumes.
    pub resumption: Option<Arc<Resumption>>,
}

impl Settings {
    pub fn new(wording: Wording) -> Self {
        let (inputs, names, folders, reading, writing, columns, keep) = Default::default();
        Self {
            inputs,
            names,
            folders,
            reading,
            writing,
            columns,
            keep,
            threads: None,
            max_guesses: None,
            wording,
            ends_at_closed_pipe: false,
            resumption: None,
        }
    }

    /// Takes these inputs, with the files of each folder and each pattern in its place.
    pub fn with_inputs(self, inputs: impl IntoIterator<Item = Input>) -> Result<Self, InputError> {
        let inputs = Vec::from_iter(inputs);
        let folders = inputs.iter().filter_map(Input::real_path).filter(|it| it.is_dir()).collect();
        let listed = input::list(inputs)?;
        let (inputs, names) =
            listed.into_iter().map(|Listed { input, name }| (input, name)).unzip();
        Ok(Self { inputs, names, folders, ..self })
    }

    /// Fails if one of the `destinations` is also an input, or another of them.
    pub fn refuse_overlaps(&self, destinations: &[Destination]) -> Result<(), OutputError> {
        let inputs = self.inputs.iter().chain(&self.reading.answer_file);
        output::refuse_overlaps(&Vec::from_iter(destinations), inputs.filter_map(Input::identity))
    }
}
