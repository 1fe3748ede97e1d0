//! Runs that may be resumed, or that give each input an output of its own.

use std::collections::{HashMap, HashSet};
use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::job::{Job, has_checkpoints};
use super::settings::Settings;
use crate::cancel::Cancelled;
use crate::input::Input;
use crate::message::Remediable;
use crate::message::text::counted;
use crate::ops::{Repeatable, Work};
use crate::output::{INPUT_NAME, OutputErrorKind};
use crate::report::Report;
use crate::run::failure::Failure;
use crate::run::observer::{Observer, Progress};

/// The report covers all jobs, with those that an earlier run has finished.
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
    let mut jobs = match pattern {
        Some(pattern) => one_for_each_input(pattern, operation, &description.parts, settings)?,
        None => vec![Job::new(path, operation, &description.parts, settings.clone())?],
    };
    if resumes {
        jobs.iter_mut().try_for_each(|job| job.journal.resume(&job.outputs))?;
    }

    let blank = Report::new(description.title, description.solver, 1, Duration::ZERO);
    let blank = Report { findings: work.findings(), ..blank };
    let total_bytes = Some(jobs.iter().map(|job| input_bytes(&job.settings)).sum());
    let mut observer =
        AfterOthers { before: Progress { total_bytes, ..Progress::default() }, observer };
    let (mut all, mut failed, mut skipped) = (None::<Report>, Vec::new(), 0);
    for job in &mut jobs {
        let finished = job.journal.finished(&blank).inspect(|_| skipped += 1);
        let result = match finished {
            Some(report) => Ok(report),
            None if goes_on_within => job.resume(operation, &blank, &mut observer),
            None => job.run(operation, &mut observer),
        };
        match (result, &mut all) {
            (Ok(report), Some(all)) => all.append(report),
            (Ok(report), None) => all = Some(report),
            (Err(failure), _) if pattern.is_some() && failure.is_about_input() => {
                observer.warn(&failure.message().worded(settings.wording));
                failed.push(job.settings.inputs[0].name());
            }
            (Err(failure), _) => return Err(failure),
        }
        observer.before.bytes_read += input_bytes(&job.settings);
        if let Some(all) = &all {
            (observer.before.rows, observer.before.elapsed) = (all.puzzles(), all.wall);
            if all.interrupted {
                return Ok(all.clone());
            }
        }
    }
    let Some(mut all) = all.filter(|_| failed.is_empty()) else {
        return Err(Failure::SomeInputs { written: jobs.len() - failed.len(), failed });
    };
    if skipped > 0 {
        all.notes.push(format!("an earlier run has finished {}", counted(skipped, "output")));
    }
    // Journals are written even without `--resume`, so that a killed run can still be resumed.
    jobs.iter().filter(|_| !resumes).for_each(|job| job.journal.remove());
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
    operation: &dyn Repeatable,
    parts: &[String],
    settings: &Settings,
) -> Result<Vec<Job>, Failure> {
    if settings.reading.answer_file.is_some() && settings.inputs.len() > 1 {
        return Err(Failure::Invalid(format!(
            "one file of answers cannot be shared out by {INPUT_NAME}"
        )));
    }
    let shared = Settings { inputs: Vec::new(), names: Vec::new(), ..settings.clone() };
    let (mut jobs, mut sources) = (Vec::new(), HashMap::new());
    for (input, name) in settings.inputs.iter().zip(&settings.names) {
        let name = name.as_ref().ok_or_else(|| Failure::NoFile(input.name()))?;
        let path = PathBuf::from(pattern.replace(INPUT_NAME, &name.to_string_lossy()));
        if let Some(other) = sources.insert(path.clone(), input.name()) {
            let (input, path) = (input.name(), path.display());
            return Err(Failure::Invalid(format!("{other} and {input} would both give {path}")));
        }
        let mut own = Settings { inputs: vec![input.clone()], ..shared.clone() };
        own.writing.folder = path.parent().map(|folder| Path::new(".").join(folder));
        jobs.push(Job::new(&path, operation, parts, own)?);
    }
    let inputs = HashSet::<PathBuf>::from_iter(settings.inputs.iter().filter_map(Input::real_path));
    for output in jobs.iter().flat_map(|job| &job.outputs) {
        let failure = |kind: OutputErrorKind| kind.in_file(&output.to_string_lossy());
        if output.canonicalize().is_ok_and(|it| inputs.contains(&it)) {
            return Err(failure(OutputErrorKind::IsInput).into());
        }
        let folder = output.parent().unwrap_or(output);
        fs::create_dir_all(folder).map_err(|error| failure(OutputErrorKind::Create(error)))?;
    }
    Ok(jobs)
}

fn input_bytes(settings: &Settings) -> u64 {
    settings.inputs.iter().filter_map(|input| input.probe().ok()?).sum()
}

/// Shows a job's progress as that of all.
struct AfterOthers<'a> {
    before: Progress,
    observer: &'a mut dyn Observer,
}

impl Observer for AfterOthers<'_> {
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
