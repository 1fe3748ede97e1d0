//! Runs that may be resumed, or that give each input an output of its own.
//!
//! Each output gets an [`output_run`], and is put in place as soon as it is whole. A hidden [`journal`]
//! beside it says what it is made from, and whether it is finished. While text is being written, the
//! journal also holds a [`checkpoint`], from which a later run can go on.

mod checkpoint;
mod journal;
mod output_run;

use std::collections::{HashMap, HashSet};
use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

pub use self::checkpoint::{Checkpoint, ChunkPosition, Resumption};
use self::output_run::{OutputRun, has_checkpoints};
use crate::cancel::Cancelled;
use crate::input::Input;
use crate::message::Remediable;
use crate::message::text::counted;
use crate::ops::Work;
use crate::output::{INPUT_NAME, OutputErrorKind};
use crate::report::Report;
use crate::run::failure::Failure;
use crate::run::files::Settings;
use crate::run::observer::{Observer, Progress};

/// The report covers all outputs, with those that an earlier run has finished.
pub fn run(
    path: &Path,
    resumes: bool,
    work: &dyn Work,
    settings: &Settings,
    observer: &mut dyn Observer,
) -> Result<Report, Failure> {
    let (description, pattern) =
        (work.describe(), path.to_str().filter(|it| it.contains(INPUT_NAME)));
    let goes_on_within = resumes && has_checkpoints(&description, settings);
    if pattern.is_none() && !goes_on_within {
        return Err(Failure::NoCheckpoints);
    }
    let operation = &*work.operation().ok_or(Failure::OnlyTogether(description.title.command))?;
    refuse_output_among_inputs(path, settings)?;
    // For `dedupe --against`, this reads all the puzzles that are compared with.
    let options = format!("{operation:?}");
    let mut runs = match pattern {
        Some(pattern) => one_for_each_input(pattern, &options, &description.parts, settings)?,
        None => vec![OutputRun::new(path, &options, &description.parts, settings.clone())?],
    };
    if resumes {
        runs.iter_mut().try_for_each(|run| run.journal.resume(&run.outputs))?;
    }

    let blank = Report::new(description.title, description.solver, 1, Duration::ZERO);
    let blank = Report { findings: work.findings(), ..blank };
    let total_bytes = Some(runs.iter().map(|run| input_bytes(&run.settings)).sum());
    let mut observer =
        TotalProgress { before: Progress { total_bytes, ..Progress::default() }, observer };
    let (mut all, mut failed, mut skipped) = (None::<Report>, Vec::new(), 0);
    for run in &mut runs {
        let finished = run.journal.finished(&blank).inspect(|_| skipped += 1);
        let result = match finished {
            Some(report) => Ok(report),
            None if goes_on_within => run.resume(operation, &blank, &mut observer),
            None => run.run(operation, &mut observer),
        };
        match (result, &mut all) {
            (Ok(report), Some(all)) => all.append(report),
            (Ok(report), None) => all = Some(report),
            (Err(failure), _) if pattern.is_some() && failure.is_about_input() => {
                observer.warn(&failure.message().worded(settings.wording));
                failed.push(run.settings.inputs[0].name());
            }
            (Err(failure), _) => return Err(failure),
        }
        observer.before.bytes_read += input_bytes(&run.settings);
        if let Some(all) = &all {
            (observer.before.rows, observer.before.elapsed) = (all.puzzles(), all.wall);
            if all.interrupted {
                return Ok(all.clone());
            }
        }
    }
    let Some(mut all) = all.filter(|_| failed.is_empty()) else {
        return Err(Failure::SomeInputs { written: runs.len() - failed.len(), failed });
    };
    if skipped > 0 {
        all.notes.push(format!("an earlier run has finished {}", counted(skipped, "output")));
    }
    // Journals are written even without `--resume`, so that a killed run can still be resumed.
    runs.iter().filter(|_| !resumes).for_each(|run| run.journal.remove());
    Ok(all)
}

/// The run that resumes would take the outputs of the first for inputs.
fn refuse_output_among_inputs(output: &Path, settings: &Settings) -> Result<(), Failure> {
    let output = Path::new(".").join(output);
    let real =
        |folder: &Path| Some(folder.canonicalize().ok()?.join(output.strip_prefix(folder).ok()?));
    let Some(real) = output.ancestors().skip(1).find_map(real) else { return Ok(()) };
    let is_hidden = |name: &OsStr| name.to_string_lossy().starts_with(['.', '_']);
    let is_read =
        |folder: &PathBuf| real.strip_prefix(folder).is_ok_and(|it| !it.iter().any(is_hidden));
    if settings.folders.iter().any(is_read) { Err(Failure::OutputAmongInputs) } else { Ok(()) }
}

fn one_for_each_input(
    pattern: &str,
    operation: &str,
    parts: &[String],
    settings: &Settings,
) -> Result<Vec<OutputRun>, Failure> {
    if settings.reading.answer_file.is_some() && settings.inputs.len() > 1 {
        return Err(Failure::Invalid(format!(
            "one file of answers cannot be shared out by {INPUT_NAME}"
        )));
    }
    let shared = Settings { inputs: Vec::new(), names: Vec::new(), ..settings.clone() };
    let (mut runs, mut sources) = (Vec::new(), HashMap::new());
    for (input, name) in settings.inputs.iter().zip(&settings.names) {
        let name = name.as_ref().ok_or_else(|| Failure::NoFile(input.name()))?;
        let path = PathBuf::from(pattern.replace(INPUT_NAME, &name.to_string_lossy()));
        if let Some(other) = sources.insert(path.clone(), input.name()) {
            let (input, path) = (input.name(), path.display());
            return Err(Failure::Invalid(format!("{other} and {input} would both give {path}")));
        }
        let mut own = Settings { inputs: vec![input.clone()], ..shared.clone() };
        own.writing.folder = path.parent().map(|folder| Path::new(".").join(folder));
        runs.push(OutputRun::new(&path, operation, parts, own)?);
    }
    let inputs = HashSet::<PathBuf>::from_iter(settings.inputs.iter().filter_map(Input::real_path));
    for output in runs.iter().flat_map(|run| &run.outputs) {
        let failure = |kind: OutputErrorKind| kind.in_file(&output.to_string_lossy());
        if output.canonicalize().is_ok_and(|it| inputs.contains(&it)) {
            return Err(failure(OutputErrorKind::IsInput).into());
        }
        let folder = output.parent().unwrap_or(output);
        fs::create_dir_all(folder).map_err(|error| failure(OutputErrorKind::Create(error)))?;
    }
    Ok(runs)
}

fn input_bytes(settings: &Settings) -> u64 {
    settings.inputs.iter().filter_map(|input| input.probe().ok()?).sum()
}

/// Shows the progress on one output as a part of the whole.
struct TotalProgress<'a> {
    before: Progress,
    observer: &'a mut dyn Observer,
}

impl Observer for TotalProgress<'_> {
    fn warn(&mut self, message: &str) {
        self.observer.warn(message);
    }

    fn tick(&mut self, own: Progress) -> Result<(), Cancelled> {
        let Progress { rows, bytes_read, elapsed, .. } = self.before;
        let (rows, bytes_read) = (rows + own.rows, bytes_read + own.bytes_read);
        self.observer.tick(Progress {
            rows,
            bytes_read,
            elapsed: elapsed + own.elapsed,
            ..self.before
        })
    }
}
