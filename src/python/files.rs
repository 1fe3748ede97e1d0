//! A call from files to a file.

use std::path::PathBuf;
use std::sync::Arc;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::messages::{choice, invalid};
use super::signals::detached;
use super::spelling::Spelling;
use crate::cancel::Cancelled;
use crate::input::{self, Answers, Input, Notation, RuleOptions};
use crate::message::Wording;
use crate::ops::Work;
use crate::output;
use crate::report::Report;
use crate::run::Failure;
use crate::run::files::{Keep, Outputs, Settings};

/// The package's `FileCall`.
#[derive(FromPyObject)]
struct Arguments {
    sources: Vec<PathBuf>,
    destination: Option<PathBuf>,
    from_: Option<String>,
    puzzle_column: Option<String>,
    delimiter: Option<String>,
    no_header: bool,
    pad_zeros: bool,
    blank: Option<String>,
    pairs: bool,
    extract: bool,
    size: Option<i64>,
    r#box: Option<[i64; 2]>,
    symbols: Option<String>,
    encoding: Option<String>,
    token_offset: Option<i32>,
    member: Option<String>,
    variant: Option<String>,
    regions_column: Option<String>,
    cages_column: Option<String>,
    sums_column: Option<String>,
    answer_column: Option<String>,
    answers: Option<PathBuf>,
    no_answers: bool,
    keep: Vec<String>,
    to: Option<String>,
    columns: Vec<String>,
    no_output_header: bool,
    verbatim: bool,
    output_blank: Option<String>,
    title: Option<String>,
    resume: bool,
    threads: Option<usize>,
    max_guesses: Option<u64>,
    part: Option<String>,
    split_names: Vec<String>,
}

impl Arguments {
    fn reading(&self) -> PyResult<input::Options> {
        let (delimiter, encoding) = (self.delimiter.as_deref(), self.encoding.as_deref());
        let part = self.part.as_deref().map(serde_json::from_str).transpose();
        Ok(input::Options {
            layout: self.from_.as_deref().map(|word| choice("from_", word)).transpose()?,
            puzzle_column: self.puzzle_column.clone(),
            delimiter: delimiter
                .map(input::delimiter_for)
                .transpose()
                .map_err(invalid("delimiter"))?,
            no_header: self.no_header,
            syntax: self.spelling().into_syntax()?,
            pairs: self.pairs,
            encoding: encoding.map(input::encoding_for).transpose().map_err(invalid("encoding"))?,
            token_offset: self.token_offset.map(i64::from),
            member: self.member.clone(),
            rules: RuleOptions {
                variant: self
                    .variant
                    .as_deref()
                    .map(input::variant_for)
                    .transpose()
                    .map_err(invalid("variant"))?,
                regions_column: self.regions_column.clone(),
                cages_column: self.cages_column.clone(),
                sums_column: self.sums_column.clone(),
            },
            answers: self.answers()?,
            answer_file: self.answers.clone().map(Input::Path),
            part: part.map_err(|error| PyValueError::new_err(error.to_string()))?,
            ..Default::default()
        })
    }

    fn spelling(&self) -> Spelling {
        let Self { pad_zeros, extract, size, r#box, .. } = *self;
        let (blank, symbols) = (self.blank.clone(), self.symbols.clone());
        Spelling { blank, pad_zeros, extract, size, r#box, symbols }
    }

    fn answers(&self) -> PyResult<Answers> {
        if self.answers.is_some() && (self.no_answers || self.pairs) {
            return Err(PyValueError::new_err("answers cannot be used with no_answers or pairs"));
        }
        match &self.answer_column {
            Some(_) if self.no_answers || self.pairs => {
                Err(PyValueError::new_err("answer_column cannot be used with no_answers or pairs"))
            }
            Some(column) => Ok(Answers::InColumn(column.clone())),
            None if self.no_answers => Ok(Answers::Ignored),
            None => Ok(Answers::Detected),
        }
    }

    fn writing(&self) -> PyResult<output::Options> {
        let format = self.to.as_deref().map(|word| choice("to", word)).transpose()?;
        let (no_header, verbatim) = (self.no_output_header, self.verbatim);
        let blank = self.output_blank.as_deref().map(input::output_blank_for).transpose();
        let (blank, title) = (blank.map_err(invalid("output_blank"))?, self.title.clone());
        let options = output::Options { no_header, verbatim, blank, title, ..Default::default() };
        Ok(options.with_path(self.destination.as_deref(), format).map_err(Failure::from)?)
    }
}

pub struct Files {
    settings: Settings,
    outputs: Outputs,
}

impl Files {
    pub fn open(call: &Bound<PyAny>, wording: Wording) -> PyResult<Self> {
        let arguments: Arguments = call.extract()?;
        let settings = Settings {
            reading: arguments.reading()?,
            writing: arguments.writing()?,
            keep: Keep::from_names(&arguments.keep),
            columns: arguments.columns,
            threads: arguments.threads,
            max_guesses: arguments.max_guesses,
            ..Settings::new(wording)
                .with_inputs(arguments.sources.into_iter().map(Input::Path))
                .map_err(Failure::from)?
        };
        // Opening a named pipe waits for its reader, which may be another of Python's threads.
        let outputs = detached(call.py(), wording, |_| {
            settings.inputs.iter().try_for_each(|input| input.probe().map(drop))?;
            match arguments.destination.as_deref() {
                None if !arguments.resume => Ok(Outputs::nowhere()),
                path => Outputs::open(path, &arguments.split_names, arguments.resume),
            }
        })?;
        let files = Self { settings, outputs };
        files.refuse_to_overwrite(&files)?;
        Ok(files)
    }

    /// The one that the options give.
    pub fn notation(&self) -> &Notation {
        &self.settings.reading.syntax.notation
    }

    /// Fails if a destination is one of the inputs of `other`.
    pub fn refuse_to_overwrite(&self, other: &Self) -> Result<(), Failure> {
        Ok(other.settings.refuse_overlaps(self.outputs.destinations())?)
    }

    pub fn run(self, py: Python, work: Arc<dyn Work>) -> PyResult<Report> {
        let Self { settings, mut outputs } = self;
        detached(py, settings.wording, |signals| {
            // On a cluster, the caller warns from the merged report.
            signals.is_quiet = settings.reading.part.is_some();
            let report = outputs.fill(work, settings, signals)?;
            if report.interrupted || signals.has_raised() {
                return Err(Cancelled.into());
            }
            outputs.commit()?;
            Ok(report)
        })
    }
}
