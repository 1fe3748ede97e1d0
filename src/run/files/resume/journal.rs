//! The hidden file beside an output that says what it was made from, and how far it has come.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::checkpoint::Checkpoint;
use crate::input::{Input, InputErrorKind};
use crate::ops::Seed;
use crate::output::{self, Destination, OutputError, OutputErrorKind};
use crate::report::{Report, json};
use crate::run::failure::Failure;
use crate::run::files::Settings;

pub struct Journal {
    path: PathBuf,
    contents: Contents,
}

#[derive(Serialize, Deserialize)]
struct Contents {
    /// A hash of the release and of all options on which the output depends.
    request: u64,
    inputs: Vec<(String, Stamp)>,
    checkpoint: Option<Checkpoint<Value>>,
    /// Each part of the whole output, and its report.
    finished: Option<(Vec<Stamp>, Value)>,
}

/// It changes whenever its file does.
#[derive(PartialEq, Eq, Serialize, Deserialize)]
struct Stamp {
    bytes: u64,
    modified: SystemTime,
}

impl Stamp {
    fn of(path: &Path) -> io::Result<Self> {
        let found = path.metadata()?;
        Ok(Self { bytes: found.len(), modified: found.modified()? })
    }
}

impl Journal {
    /// That of a run which has done nothing yet. Its inputs must be files, and `operation` shows all
    /// of its options.
    pub fn new(output: &Path, operation: &str, settings: &Settings) -> Result<Self, Failure> {
        let Settings { reading, columns, keep, max_guesses, .. } = settings;
        let writing = output::Options { folder: None, ..settings.writing.clone() };
        let request =
            (env!("CARGO_PKG_VERSION"), operation, reading, writing, columns, keep, max_guesses);
        let stamped = |input: &Input| match input {
            Input::Path(path) if input.probe()?.is_some() => {
                let stamp = Stamp::of(path)
                    .map_err(|it| InputErrorKind::Open(it).in_file(&input.name()))?;
                Ok((input.name(), stamp))
            }
            _ => Err(Failure::NoFile(input.name())),
        };
        let contents = Contents {
            request: Seed(0).draw_for(format!("{request:?}").as_bytes()),
            inputs: settings
                .inputs
                .iter()
                .chain(&reading.answer_file)
                .map(stamped)
                .collect::<Result<_, _>>()?,
            checkpoint: None,
            finished: None,
        };
        Ok(Self { path: output::hidden_name(output, "resume"), contents })
    }

    /// Takes up what an earlier run has written down for these `outputs`, unless that was another job.
    pub fn resume(&mut self, outputs: &[PathBuf]) -> Result<(), Failure> {
        let read = fs::read(&self.path).ok().and_then(|bytes| serde_json::from_slice(&bytes).ok());
        let Some(mut earlier): Option<Contents> = read else { return Ok(()) };
        let stamps =
            outputs.iter().map(|path| Stamp::of(path)).collect::<io::Result<Vec<_>>>().ok();
        // An output that has been removed or replaced since is not finished.
        earlier.finished.take_if(|(written, _)| stamps.as_ref() != Some(written));
        if earlier.finished.is_none() && !output::PartialFile::exists_for(&outputs[0]) {
            return Ok(());
        }
        let (now, before) = (&self.contents.inputs, &earlier.inputs);
        let change = match now.iter().zip(before).find(|(now, before)| now != before) {
            Some(((name, _), (old_name, _))) if name == old_name => format!("{name} has changed"),
            _ if now != before => "the input was other files".into(),
            _ if earlier.request != self.contents.request => {
                "the options, the seed or the version differ".into()
            }
            _ => {
                self.contents = earlier;
                return Ok(());
            }
        };
        Err(Failure::OtherJob { change, journal: self.path.to_string_lossy().into() })
    }

    /// The report of the whole output, if that is in place. `blank` is one of the same operation.
    pub fn finished(&self, blank: &Report) -> Option<Report> {
        blank.parse_json(&self.contents.finished.as_ref()?.1)
    }

    pub fn checkpoint(&self, blank: &Report) -> Option<Checkpoint<Report>> {
        let Checkpoint { position, last_line, output_bytes, ref report } =
            *self.contents.checkpoint.as_ref()?;
        Some(Checkpoint { position, last_line, output_bytes, report: blank.parse_json(report)? })
    }

    /// The output must have been synced that far. Without a checkpoint, the job is at its start.
    pub fn save_checkpoint(
        &mut self,
        checkpoint: Option<Checkpoint<Report>>,
    ) -> Result<(), OutputError> {
        self.contents.checkpoint =
            checkpoint.map(|Checkpoint { position, last_line, output_bytes, report }| Checkpoint {
                position,
                last_line,
                output_bytes,
                report: json::document(&report),
            });
        self.save()
    }

    /// This comes before the outputs are put in place, so that a kill between the two loses nothing.
    pub fn save_finished(
        &mut self,
        outputs: &[Destination],
        report: &Report,
    ) -> Result<(), OutputError> {
        let stamp = |output: &Destination| {
            let written = output.temporary_path().ok_or(OutputErrorKind::NoRegularFile);
            written.and_then(|it| Ok(Stamp::of(it)?)).map_err(|kind| kind.in_file(output.name()))
        };
        let stamps = outputs.iter().map(stamp).collect::<Result<_, _>>()?;
        self.contents.finished = Some((stamps, json::document(report)));
        self.save()
    }

    pub fn remove(&self) {
        _ = fs::remove_file(&self.path);
    }

    fn save(&self) -> Result<(), OutputError> {
        let text =
            serde_json::to_vec(&self.contents).map_err(|it| OutputErrorKind::Write(it.into()));
        let destination = Destination::open(Some(&self.path))?;
        let text = text.map_err(|kind| kind.in_file(destination.name()))?;
        destination.replace_with(&text)
    }
}
