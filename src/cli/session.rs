//! What all commands that write rows do before and after their job.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use console::Term;

use super::flags::{DatasetFlags, OutputFlags, without_repeats};
use super::terminal::{self, Terminal};
use super::{Error, Exit};
use crate::input::Input;
use crate::ops::{self, Failure, Job, Keep, Settings};
use crate::output::{self, Column, Destination, OutputErrorKind};
use crate::pipeline::default_threads;
use crate::report::{Report, hgrm, html, summary};

/// The endings that a report's path may have, each with its renderer.
pub type Renderers<T> = [(&'static str, Renderer<T>)];
type Renderer<T> = fn(&T) -> String;

const RENDERERS: &Renderers<Report> = &[
    (".json", Report::to_json),
    (".html", html::render),
    (".hgrm", |report| hgrm::render(&report.stats.latencies)),
];

/// Report files that have been opened, so that a bad path fails before the work.
pub struct ReportFiles<T>(Vec<(Destination, Renderer<T>)>);

impl<T> ReportFiles<T> {
    pub fn open(paths: &[PathBuf], renderers: &Renderers<T>) -> Result<Self, Error> {
        let open = |path: &PathBuf| {
            let name = path.to_string_lossy();
            let renderer =
                renderers.iter().find(|(ending, _)| name.to_ascii_lowercase().ends_with(ending));
            let endings =
                || renderers.iter().map(|(ending, _)| *ending).collect::<Vec<_>>().join(", ");
            let &(_, render) = renderer
                .ok_or_else(|| Error::ReportFormat { path: name.into(), endings: endings() })?;
            Ok((Destination::open(Some(path))?, render))
        };
        paths.iter().map(open).collect::<Result<_, _>>().map(Self)
    }

    /// Refuses to let these, or the main output, overwrite an input or one another.
    pub fn refuse_overlaps<'a>(
        &self,
        main: &Destination,
        inputs: impl IntoIterator<Item = &'a Input>,
    ) -> Result<(), Error> {
        let outputs: Vec<_> =
            [main].into_iter().chain(self.0.iter().map(|(file, _)| file)).collect();
        Ok(output::refuse_overlaps(&outputs, inputs.into_iter().filter_map(Input::identity))?)
    }

    /// Writes and syncs every report before the first is put in place. A signal stops it.
    pub fn write(mut self, results: &T, terminal: &Terminal) -> Result<(), Failure> {
        for (file, render) in &mut self.0 {
            let (handle, text) = (file.take_handle(), render(results));
            let written = terminal.wait_for(move || handle.finish_with(text.as_bytes()))?;
            match written {
                // Whoever read this report has had enough, which is no reason to drop the rest.
                Err(error) if error.kind() == io::ErrorKind::BrokenPipe => {}
                other => {
                    other.map_err(|error| OutputErrorKind::Write(error).in_file(file.name()))?
                }
            }
        }
        Ok(self.0.into_iter().try_for_each(|(file, _)| file.commit())?)
    }
}

pub struct Session {
    pub settings: Settings,
    pub terminal: Terminal,
    destination: Destination,
    reports: ReportFiles<Report>,
    quiet: bool,
}

impl Session {
    /// Checks every path, and opens the outputs.
    pub fn open(
        dataset: Option<DatasetFlags>,
        columns: &[Column],
        writing: OutputFlags,
    ) -> Result<Self, Error> {
        let path = writing.output.as_deref().filter(|&path| path != Path::new("-"));
        let format = output::Options::for_path(path, writing.to)?;
        if format.format.shows_boards()
            && (!columns.is_empty() || dataset.as_ref().is_some_and(|it| !it.keep.is_empty()))
        {
            terminal::print_warning(
                "this format shows boards alone, so --columns and --keep do nothing",
            );
        }
        let settings = Settings {
            inputs: dataset.as_ref().map(DatasetFlags::inputs).unwrap_or_default(),
            keep: dataset.as_ref().map(|it| Keep::from_names(&it.keep)).unwrap_or_default(),
            reading: dataset.unwrap_or_default().reading.options(),
            writing: output::Options {
                no_header: writing.no_output_header,
                verbatim: writing.verbatim,
                ..format
            },
            columns: Some(without_repeats(columns)).filter(|columns| !columns.is_empty()),
            group_by: None,
            threads: writing.threads.unwrap_or_else(default_threads),
        };
        let is_typed = settings.inputs.iter().any(|input| matches!(input, Input::Stdin))
            && io::stdin().is_terminal();
        // A bar would be drawn over the rows, or over what is being typed.
        let is_free = !is_typed && (path.is_some() || !io::stdout().is_terminal());
        let session = Self {
            terminal: Terminal::new(!writing.quiet && is_free),
            destination: Destination::open(path)?,
            reports: ReportFiles::open(&writing.report, RENDERERS)?,
            quiet: writing.quiet,
            settings,
        };
        session.also_reads(&session.settings.inputs)?;
        if is_typed {
            terminal::print(
                "Reading puzzles from the keyboard, until Ctrl-D. To read a file, give its name.\n",
            );
        }
        Ok(session)
    }

    /// Checks that `inputs` can be read, and that none is also an output.
    pub fn also_reads(&self, inputs: &[Input]) -> Result<(), Error> {
        inputs.iter().try_for_each(|input| input.probe().map(drop))?;
        self.reports.refuse_overlaps(&self.destination, inputs)
    }

    pub fn run(
        mut self,
        job: impl Job,
        has_faults: impl FnOnce(&Report) -> bool,
    ) -> Result<Exit, Error> {
        let report =
            ops::run_uncommitted(job, self.settings, &mut self.destination, &mut self.terminal)?;
        self.terminal.clear();
        if !self.quiet {
            print_summary(&report);
        } else {
            for choice in summary::answer_choices(&report) {
                terminal::print_note(&format!("{choice}; --answer-column names another column"));
            }
        }
        let written = match report.interrupted {
            true => Err(Failure::Interrupted),
            false => self.reports.write(&report, &self.terminal),
        };
        if let (Err(Failure::Interrupted), Some(signal)) = (&written, self.terminal.signal()) {
            return Ok(Exit::Interrupted(signal));
        }
        written?;
        // The output comes last, so that a failed report leaves the old one.
        self.destination.commit()?;
        Ok(if has_faults(&report) { Exit::Faults } else { Exit::Success })
    }
}

pub fn print_summary(report: &Report) {
    let screen = terminal::screen(&Term::stderr());
    terminal::print(&summary::render(
        report,
        summary::Screen { width: screen.width.min(100), ..screen },
    ));
}
