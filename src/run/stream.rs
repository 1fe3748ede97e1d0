//! The library's way to run an operation from files to files.

use std::io::Write;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::failure::Failure;
use super::files::{Keep, Outputs, Settings};
use super::forward::forward;
use super::observer::{Callback, Progress};
use super::source::Source;
use crate::board::AnyBoard;
use crate::cancel::Cancelled;
use crate::error::Error;
use crate::input;
use crate::message::as_method;
use crate::ops::generate::Generate;
use crate::ops::{Operation, Work};
use crate::output::{Destination, Format, OutputErrorKind};
use crate::report::Report;

/// Streams a dataset through every core in flat memory, and writes the results in input order, as
/// the command does.
///
/// ```
/// use std::ops::ControlFlow;
///
/// use ninefold::{Format, Solver, Source, Stream};
///
/// let puzzle = "..3.2.6..9..3.5..1..18.64....81.29..7.......8..67.82....26.95..8..2.3..9..5.1.3..";
/// let input = std::io::Cursor::new(format!("id;quiz\n1;{puzzle}\n2;oops\n"));
///
/// let mut output = Vec::new();
/// let report = Stream::to_writer(&mut output)
///     .format(Format::Tsv)
///     .columns(["status"])
///     .keep(["id"])
///     .progress(|so_far| if so_far.rows < 1000 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) })
///     .run(Source::reader("upload", input), &Solver::new())?;
///
/// assert_eq!(output, b"status\tid\nunique\t1\nmalformed\t2\n");
/// assert!(report.warnings()[0].starts_with("upload:3:"));
/// # Ok::<(), ninefold::Error>(())
/// ```
#[must_use]
pub struct Stream<'a> {
    target: Target<'a>,
    format: Option<Format>,
    resumes: bool,
    blank: Option<char>,
    settings: Settings,
    progress: Box<dyn FnMut(Progress) -> ControlFlow<()> + 'a>,
}

enum Target<'a> {
    Path(PathBuf),
    Writer(Box<dyn Write + Send + 'a>),
    Nowhere,
}

impl<'a> Stream<'a> {
    /// Writes a file, in the format and compression that its extension names. It keeps its old
    /// content unless the whole run succeeds.
    ///
    /// With `{split}` in the path, each part of [`Select::split`](crate::Select::split) gets a file.
    /// With `{name}`, each input file gets one, which is put in place as soon as it is whole.
    pub fn to_path(path: impl AsRef<Path>) -> Self {
        Self::new(Target::Path(path.as_ref().into()))
    }

    /// Writes to any writer, by default as CSV. [`std::io::sink`] leaves only the report.
    pub fn to_writer(writer: impl Write + Send + 'a) -> Self {
        Self::new(Target::Writer(Box::new(writer)))
    }

    /// Discards the rows.
    pub(super) fn to_nowhere() -> Self {
        Self::new(Target::Nowhere)
    }

    fn new(target: Target<'a>) -> Self {
        let progress = Box::new(|_| ControlFlow::Continue(()));
        Self {
            target,
            format: None,
            resumes: false,
            blank: None,
            settings: Settings::new(as_method),
            progress,
        }
    }

    /// Sets the format, whatever the extension.
    pub fn format(mut self, format: Format) -> Self {
        self.format = Some(format);
        self
    }

    /// Chooses the operation's columns, by the names that the command has for them.
    pub fn columns(mut self, names: impl IntoIterator<Item: Into<String>>) -> Self {
        self.settings.columns = names.into_iter().map(Into::into).collect();
        self
    }

    /// Carries input columns through. The one name `all` stands for every column.
    pub fn keep(mut self, names: impl IntoIterator<Item: Into<String>>) -> Self {
        self.settings.keep = Keep::from_names(&Vec::from_iter(names.into_iter().map(Into::into)));
        self
    }

    /// Writes rows only.
    pub fn no_output_header(mut self, no_header: bool) -> Self {
        self.settings.writing.no_header = no_header;
        self
    }

    /// Writes this character for a blank: one of `0._-*xX?`.
    pub fn output_blank(self, blank: char) -> Self {
        Self { blank: Some(blank), ..self }
    }

    /// Gives a book its title.
    pub fn title(mut self, title: impl Into<String>) -> Self {
        self.settings.writing.title = Some(title.into());
        self
    }

    /// Goes on where an earlier run from the same files to the same path has stopped, and skips the
    /// outputs that are finished. The report covers all of them.
    pub fn resume(self, resumes: bool) -> Self {
        Self { resumes, ..self }
    }

    /// Leaves text as it is, even if a spreadsheet would run it as a formula.
    pub fn verbatim(mut self, verbatim: bool) -> Self {
        self.settings.writing.verbatim = verbatim;
        self
    }

    /// In the arrays that are written, a blank is `offset` and digit d is d + `offset`. The default
    /// is the [source's](Source::token_offset).
    pub fn token_offset(mut self, offset: i32) -> Self {
        self.settings.writing.token_offset = Some(offset.into());
        self
    }

    /// Gives up on a puzzle after this many guesses, whichever operation or column has to solve it.
    pub fn max_guesses(mut self, guesses: u64) -> Self {
        self.settings.max_guesses = Some(guesses);
        self
    }

    /// Sets the most threads to use. The default is the available cores.
    pub fn threads(mut self, threads: usize) -> Self {
        self.settings.threads = Some(threads);
        self
    }

    /// Calls `callback` on this thread every few hundredths of a second, and once at the end. If it
    /// breaks, the run stops with [`ErrorKind::Cancelled`](crate::ErrorKind::Cancelled).
    pub fn progress(mut self, callback: impl FnMut(Progress) -> ControlFlow<()> + 'a) -> Self {
        self.progress = Box::new(callback);
        self
    }

    /// Runs `operation` on every row of `source`.
    pub fn run(self, source: Source, operation: &impl Operation) -> Result<Report, Error> {
        self.run_work(source, operation.start()).map_err(Failure::into_error)
    }

    /// Writes `count` new puzzles.
    pub fn generate(self, count: u64, generate: &Generate<impl AnyBoard>) -> Result<Report, Error> {
        if self.settings.keep != Keep::default() {
            let why = "generated puzzles have no input columns to keep";
            return Err(Failure::Invalid(why.into()).into_error());
        }
        let work = generate.start(count).map_err(Failure::from);
        work.and_then(|work| self.write(work)).map_err(Failure::into_error)
    }

    pub(super) fn run_work(
        mut self,
        source: Source,
        work: Arc<dyn Work>,
    ) -> Result<Report, Failure> {
        let (inputs, reading) = source.into_checked().map_err(Failure::Invalid)?;
        self.settings = Settings { reading, ..self.settings.with_inputs(inputs)? };
        self.write(work)
    }

    fn write(self, work: Arc<dyn Work>) -> Result<Report, Failure> {
        let Self { target, format, resumes, blank, mut settings, mut progress } = self;
        let blank = blank.map(|it| input::output_blank_for(&it.to_string())).transpose();
        settings.writing.blank =
            blank.map_err(|why| Failure::Invalid(format!("`output_blank`: {why}")))?;
        let path = if let Target::Path(path) = &target { Some(path.as_path()) } else { None };
        settings.writing = settings.writing.with_path(path, format)?;
        let parts = work.describe().parts;
        let run_into = |mut outputs: Outputs| {
            settings.refuse_overlaps(outputs.destinations())?;
            match outputs.fill(work, settings, &mut Callback(Some(&mut progress)))? {
                report if report.interrupted => Err(Cancelled.into()),
                report => Ok(outputs.commit().map(|()| report)?),
            }
        };
        match target {
            Target::Path(path) => run_into(Outputs::open(Some(&path), &parts, resumes)?),
            _ if resumes => Err(Failure::NoFile("the output".into())),
            Target::Nowhere => run_into(Outputs::nowhere()),
            Target::Writer(mut writer) => {
                let (result, written) = forward(&mut writer, |it| {
                    run_into(Outputs::Open(vec![Destination::writer(it)]))
                });
                let failure =
                    |error| OutputErrorKind::Write(error).in_file(Destination::WRITER).into();
                written.map_err(failure).and(result)
            }
        }
    }
}

impl std::fmt::Debug for Stream<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Stream").field("format", &self.format).finish_non_exhaustive()
    }
}
