//! What all commands that write rows do before and after their operation.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use console::Term;

use super::exit::{Error, Exit};
use super::flags::{DatasetFlags, OutputFlags};
use super::terminal::{self, Terminal};
use super::wording::as_flag;
use crate::cancel::Cancelled;
use crate::input::Input;
use crate::ops::Work;
use crate::output::{self, Destination, OutputErrorKind};
use crate::report::{Report, hgrm, html, screen, summary, text};
use crate::run::Failure;
use crate::run::files::{Keep, Outputs, Settings};

/// The endings that a report's path may have, each with its renderer.
pub type Renderers<T> = [(&'static str, Renderer<T>)];
type Renderer<T> = fn(&T) -> String;

const RENDERERS: &Renderers<Report> = &[
    (".json", Report::to_json),
    (".html", |report| html::render(report, as_flag)),
    (".hgrm", |report| hgrm::render(&report.counts.latencies)),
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

    /// Refuses to let these, or the main outputs, overwrite an input or one another.
    pub fn refuse_overlaps<'a>(
        &self,
        main: &[Destination],
        inputs: impl IntoIterator<Item = &'a Input>,
    ) -> Result<(), Error> {
        let outputs: Vec<_> = main.iter().chain(self.0.iter().map(|(file, _)| file)).collect();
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
        for (file, _) in self.0 {
            file.commit()?;
        }
        Ok(())
    }
}

pub struct Session {
    pub settings: Settings,
    pub terminal: Terminal,
    /// Whether even a quiet run names flawed puzzles, because its output cannot.
    pub always_names_flaws: bool,
    outputs: Outputs,
    reports: ReportFiles<Report>,
    quiet: bool,
    summary_is_output: bool,
}

impl Session {
    /// Checks every path, and opens the outputs.
    pub fn open(
        dataset: Option<DatasetFlags>,
        columns: Vec<String>,
        writing: OutputFlags,
    ) -> Result<Self, Error> {
        Self::open_parts(dataset, columns, writing, &[])
    }

    /// Like [`Self::open`], for an operation that splits its rows into these parts.
    pub fn open_parts(
        dataset: Option<DatasetFlags>,
        columns: Vec<String>,
        writing: OutputFlags,
        parts: &[String],
    ) -> Result<Self, Error> {
        let path = writing.output.as_deref().filter(|&path| path != Path::new("-"));
        let (no_header, verbatim) = (writing.no_output_header, writing.verbatim);
        let (blank, title) = (writing.output_blank, writing.title);
        let resumes = dataset.as_ref().is_some_and(|it| it.resume);
        let inputs = dataset.as_ref().map(DatasetFlags::inputs).unwrap_or_default();
        let format = output::Options { no_header, verbatim, blank, title, ..Default::default() }
            .with_path(path, writing.to)?;
        let settings = Settings {
            keep: dataset.as_ref().map(|it| Keep::from_names(&it.keep)).unwrap_or_default(),
            max_guesses: dataset.as_ref().and_then(|it| it.max_guesses),
            reading: dataset.unwrap_or_default().reading.options(),
            writing: format,
            columns,
            threads: writing.threads,
            ends_at_closed_pipe: parts.is_empty(),
            ..Settings::new(as_flag).with_inputs(inputs)?
        };
        let is_typed = settings.inputs.iter().any(|input| matches!(input, Input::Stdin))
            && io::stdin().is_terminal();
        // A bar would be drawn over the rows, or over what is being typed.
        let is_free = !is_typed && (path.is_some() || !io::stdout().is_terminal());
        let session = Self {
            terminal: Terminal::new(!writing.quiet && is_free),
            always_names_flaws: false,
            summary_is_output: false,
            outputs: Outputs::open(path, parts, resumes)?,
            reports: ReportFiles::open(&writing.report, RENDERERS)?,
            quiet: writing.quiet,
            settings,
        };
        session.check_inputs(&session.settings.inputs)?;
        if is_typed {
            terminal::print(
                "Reading puzzles from the keyboard, until Ctrl-D. To read a file, give its name.\n",
            );
        }
        Ok(session)
    }

    /// Writes the summary to standard output, in place of the rows.
    pub fn output_summary(&mut self) {
        (self.outputs, self.summary_is_output) = (Outputs::nowhere(), true);
        self.terminal.show_progress(!self.quiet);
    }

    /// Checks inputs that hold `what`, and are read besides the puzzles.
    pub fn also_reads(&self, what: &str, inputs: &[Input]) -> Result<(), Error> {
        let has_stdin = |inputs: &[Input]| inputs.iter().any(|it| matches!(it, Input::Stdin));
        if has_stdin(inputs) && has_stdin(&self.settings.inputs) {
            let why = format!("the puzzles and {what} cannot both come from standard input");
            return Err(Failure::Invalid(why).into());
        }
        self.check_inputs(inputs)
    }

    /// Runs `work` on other files before the command's own work, and writes nothing.
    pub fn read_first(
        &mut self,
        what: &str,
        work: Arc<dyn Work>,
        settings: Settings,
    ) -> Result<Report, Error> {
        self.also_reads(what, &settings.inputs)?;
        let wording = settings.wording;
        let report = Outputs::nowhere().fill(work, settings, &mut self.terminal);
        self.terminal.clear();
        report.map_err(|failure| Error::OtherFile(failure, wording))
    }

    /// Checks that `inputs` can be read, and that none is also an output.
    fn check_inputs(&self, inputs: &[Input]) -> Result<(), Error> {
        for input in inputs {
            input.probe()?;
        }
        self.reports.refuse_overlaps(self.outputs.destinations(), inputs)
    }

    pub fn run(
        mut self,
        work: Arc<dyn Work>,
        has_faults: &dyn Fn(&Report) -> bool,
    ) -> Result<Exit, Error> {
        let report = self.outputs.fill(work, self.settings, &mut self.terminal)?;
        self.terminal.clear();
        let exit = if has_faults(&report) { Exit::Faults } else { Exit::Success };
        if report.interrupted && self.terminal.signal().is_none() {
            // The output's reader has had enough, but a fault that was found still counts.
            let unwritten = self.reports.0.first().map(|(file, _)| file.name().to_owned());
            return unwritten.map_or(Ok(exit), |name| Err(Error::UnwrittenReport(name)));
        }
        if self.summary_is_output && !report.interrupted {
            let summary = summary_for(&report, &Term::stdout());
            match Destination::open(None)?.replace_with(summary.as_bytes()) {
                Err(error) if error.is_closed_pipe() => {}
                written => written?,
            }
        } else if !self.quiet {
            print_summary(&report);
        } else {
            for choice in summary::answer_choices(&report) {
                terminal::print_note(&format!("{choice}; --answer-column names another column"));
            }
            if self.always_names_flaws {
                for flaw in summary::flaws(&report).iter().chain(report.notes()) {
                    terminal::print_note(flaw);
                }
            }
        }
        let written = match report.interrupted {
            true => Err(Cancelled.into()),
            false => self.reports.write(&report, &self.terminal),
        };
        if let Some(signal) = self.terminal.signal()
            && written.as_ref().is_err_and(Failure::is_cancellation)
        {
            return Ok(Exit::Interrupted(signal));
        }
        written?;
        // The output comes last, so that a failed report leaves the old one.
        self.outputs.commit()?;
        Ok(exit)
    }
}

pub fn print_summary(report: &Report) {
    terminal::print(&summary_for(report, &Term::stderr()));
}

fn summary_for(report: &Report, stream: &Term) -> String {
    let whole = terminal::screen(stream);
    text::render(report, screen::Screen { width: whole.width.min(100), ..whole }, as_flag)
}
