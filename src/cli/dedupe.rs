use std::path::PathBuf;

use super::flags::{self, DatasetFlags, FailOn, OutputFlags, column};
use super::session::{Session, print_summary};
use super::{Error, Exit};
use crate::input;
use crate::ops::dedupe::{Dedupe, Writes};
use crate::ops::{self, Keep, Settings};
use crate::output::{Column, Destination};

const EXAMPLES: &str = "\
Examples:
  ninefold dedupe puzzles.csv -o distinct.csv
  ninefold dedupe test.csv --against train.csv -o clean.csv
  ninefold dedupe test.csv --against train.csv --list-dropped";

/// Drop puzzles that are equivalent to an earlier one, or to one in another file
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Drop instead the puzzles that are equivalent to one in this file; repeatable
    #[arg(long, value_name = "FILE")]
    against: Vec<PathBuf>,
    /// The column of the puzzles in the --against files, by name or by number from 1
    #[arg(long, value_name = "NAME|N", requires = "against")]
    against_column: Option<String>,
    /// Compare puzzles cell by cell, without symmetries
    #[arg(long)]
    exact: bool,
    /// Write the dropped rows instead, with the file and line of each one's match
    #[arg(long)]
    list_dropped: bool,
    /// The columns to write [default: those of the input; with --list-dropped: file,line,puzzle,match_file,match_line]
    #[arg(long, value_name = "NAMES", value_delimiter = ',', value_parser = column(&Dedupe::COLUMNS))]
    columns: Vec<Column>,
    #[command(flatten)]
    dataset: DatasetFlags,
    #[command(flatten)]
    writing: OutputFlags,
    #[command(flatten)]
    fail_on: FailOn,
}

impl Args {
    pub(super) fn run(self) -> Result<Exit, Error> {
        let writes = if self.list_dropped { Writes::Dropped } else { Writes::Kept };
        let quiet = self.writing.quiet;
        let mut session = Session::open(Some(self.dataset), &self.columns, self.writing)?;
        let settings = &mut session.settings;
        let names_columns = !self.columns.is_empty()
            || matches!(&settings.keep, Keep::Named(names) if !names.is_empty());
        if writes == Writes::Kept && !names_columns && !settings.writing.format.shows_boards() {
            (settings.columns, settings.keep) = (Some(Vec::new()), Keep::All);
        }
        if self.against.is_empty() {
            return session
                .run(Dedupe::new(self.exact, writes), |report| self.fail_on.is_met(report));
        }

        // Those files may be laid out in any other way, so they get only the flags that do no harm.
        let (threads, syntax) = (session.settings.threads, session.settings.reading.syntax.clone());
        let reading =
            input::Options { puzzle_column: self.against_column, syntax, ..Default::default() };
        let inputs: Vec<_> = self.against.iter().map(|path| flags::input(path)).collect();
        session.also_reads(&inputs)?;
        let (learner, main_job) = Dedupe::against(self.exact, writes);
        let settings = Settings { inputs, reading, threads, ..Settings::default() };
        let learned = ops::run(learner, settings, Destination::nowhere(), &mut session.terminal)?;
        session.terminal.clear();
        if let Some(signal) = session.terminal.signal() {
            if !quiet {
                print_summary(&learned);
            }
            return Ok(Exit::Interrupted(signal));
        }
        session
            .run(main_job(), |report| self.fail_on.is_met(&learned) || self.fail_on.is_met(report))
    }
}
