//! One output with its inputs, which is put in place as soon as it is whole.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::checkpoint::{Checkpoint, Resumption};
use super::journal::Journal;
use crate::cancel::Cancelled;
use crate::message::text::counted;
use crate::ops::{Description, Repeatable};
use crate::output::{self, Compression, Destination, Format, PartialFile};
use crate::report::Report;
use crate::run::failure::Failure;
use crate::run::files::{self, Settings};
use crate::run::observer::{Observer, Progress};

pub struct OutputRun {
    /// One for each part of a split, or else one.
    pub outputs: Vec<PathBuf>,
    pub settings: Settings,
    pub journal: Journal,
}

/// Whether a run can go on from within an output. Other formats hold state that spans their rows.
pub fn has_checkpoints(description: &Description, settings: &Settings) -> bool {
    let format = settings.writing.format;
    description.is_row_by_row && format.is_text() && format != Format::Html
}

impl OutputRun {
    pub fn new(
        path: &Path,
        operation: &str,
        parts: &[String],
        settings: Settings,
    ) -> Result<Self, Failure> {
        let outputs = output::paths_of_parts(path, parts)?;
        Ok(Self { journal: Journal::new(&outputs[0], operation, &settings)?, outputs, settings })
    }

    /// Runs it from its start.
    pub fn run(
        &mut self,
        operation: &dyn Repeatable,
        observer: &mut dyn Observer,
    ) -> Result<Report, Failure> {
        let open = |path: &PathBuf| Destination::open(Some(path));
        let mut destinations = self.outputs.iter().map(open).collect::<Result<Vec<_>, _>>()?;
        self.settings.refuse_overlaps(&destinations)?;
        let report =
            files::run(operation.start(), self.settings.clone(), &mut destinations, observer)?;
        self.finish(destinations, report)
    }

    /// Goes on from the journal's checkpoint, and saves new ones. `blank` is a report of no rows.
    pub fn resume(
        &mut self,
        operation: &dyn Repeatable,
        blank: &Report,
        observer: &mut dyn Observer,
    ) -> Result<Report, Failure> {
        self.settings.refuse_overlaps(&[Destination::open(Some(&self.outputs[0]))?])?;
        let partial = PartialFile::open(&self.outputs[0])?;
        let earlier = self.journal.checkpoint(blank).filter(|it| partial.has(it.output_bytes));
        self.journal.save_checkpoint(earlier.clone())?;
        let (destination, file) =
            partial.write_from(earlier.as_ref().map_or(0, |it| it.output_bytes))?;

        // zstd has state that spans the chunks, so it comes when the text is whole.
        let mut settings = self.settings.clone();
        let compression = settings.writing.compression.take_if(|it| *it == Compression::Zstd);
        let resumption = Arc::new(Resumption::new(earlier, file));
        settings.resumption = Some(Arc::clone(&resumption));
        let mut saver = Saver { journal: &mut self.journal, resumption: &resumption, observer };
        let report = match files::run(operation.start(), settings, &mut [destination], &mut saver) {
            Err(failure) if failure.is_about_input() => {
                // Mending the input changes it, so this progress could never be resumed.
                partial.remove();
                self.journal.remove();
                return Err(failure);
            }
            result => resumption.with_earlier(result?),
        };
        if report.interrupted {
            return Ok(report);
        }
        let mut report =
            self.finish(vec![partial.as_whole(compression, report.threads)?], report)?;
        partial.remove();
        if let Some(Checkpoint { report: earlier, .. }) = &resumption.earlier {
            let done = counted(earlier.puzzles(), "puzzle");
            report.notes.push(format!("an earlier run has done {done}, and named their faults"));
        }
        Ok(report)
    }

    fn finish(
        &mut self,
        destinations: Vec<Destination>,
        report: Report,
    ) -> Result<Report, Failure> {
        if !report.interrupted {
            self.journal.save_finished(&destinations, &report)?;
            output::commit_all(destinations)?;
        }
        Ok(report)
    }
}

/// Saves the writer's checkpoints from the thread that watches.
struct Saver<'a> {
    journal: &'a mut Journal,
    resumption: &'a Resumption,
    observer: &'a mut dyn Observer,
}

impl Observer for Saver<'_> {
    fn warn(&mut self, message: &str) {
        self.observer.warn(message);
    }

    fn tick(&mut self, mut progress: Progress) -> Result<(), Cancelled> {
        // If one cannot be saved, the one before still holds.
        if let Some(checkpoint) = self.resumption.take_checkpoint()
            && self.resumption.output.sync_data().is_ok()
        {
            _ = self.journal.save_checkpoint(Some(checkpoint));
        }
        if let Some(earlier) = &self.resumption.earlier {
            progress.rows += earlier.report.puzzles();
            progress.elapsed += earlier.report.wall;
        }
        self.observer.tick(progress)
    }
}
