use std::path::PathBuf;

use super::exit::{Error, Exit};
use super::flags::{self, DatasetFlags, FailOn, OutputFlags, column};
use super::session::{Session, print_summary};
use super::terminal;
use super::wording::as_flag_for_against;
use crate::input;
use crate::message::text::counted;
use crate::ops::Start;
use crate::ops::dedupe::{self, Dedupe, Sameness};
use crate::report::summary::how_inputs_were_read;
use crate::run::files::Settings;

const EXAMPLES: &str = "\
Examples:
  ninefold dedupe puzzles.csv -o distinct.csv
  ninefold dedupe test.csv --against train.csv -o clean.csv
  ninefold dedupe test.csv --against train.csv --solutions --list-dropped";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Drop instead the puzzles that are equivalent to one in this file; repeatable
    #[arg(long, value_name = "FILE")]
    against: Vec<PathBuf>,
    /// The column of the puzzles in the --against files, by name or by number from 1
    #[arg(long, value_name = "NAME|N", requires = "against", hide_short_help = true)]
    against_column: Option<String>,
    /// Compare puzzles cell by cell, without symmetries; needed above 9x9
    #[arg(long)]
    exact: bool,
    /// Compare the puzzles' solutions, so that other clues for the same solution count as a repeat; a puzzle without exactly one solution is compared by its clues
    #[arg(long)]
    solutions: bool,
    /// Write the dropped rows instead, with the file and line of each one's match
    #[arg(long)]
    list_dropped: bool,
    /// The columns to write [default: those of the input; with --list-dropped: file,line,puzzle,match_file,match_line]
    #[arg(long, value_name = "NAMES", value_delimiter = ',', value_parser = column(dedupe::columns()))]
    columns: Vec<String>,
    #[command(flatten)]
    dataset: DatasetFlags,
    #[command(flatten)]
    writing: OutputFlags,
    #[command(flatten)]
    fail_on: FailOn,
}

impl Args {
    pub(super) fn run(self) -> Result<Exit, Error> {
        let dedupe = Dedupe::by(Sameness { exact: self.exact, solutions: self.solutions });
        let dedupe = dedupe.list_dropped(self.list_dropped);
        let quiet = self.writing.quiet;
        let mut session = Session::open(Some(self.dataset), self.columns, self.writing)?;
        if self.against.is_empty() {
            return session.run(dedupe.start(), &|report| self.fail_on.is_met(report));
        }

        // Those files may be laid out in any other way, so they get only the flags that do no harm.
        let input::Options { syntax, token_offset, rules, .. } = session.settings.reading.clone();
        let settings = Settings {
            reading: input::Options {
                puzzle_column: self.against_column,
                syntax,
                token_offset,
                rules,
                ..Default::default()
            },
            threads: session.settings.threads,
            max_guesses: session.settings.max_guesses,
            ..Settings::new(as_flag_for_against)
                .with_inputs(self.against.iter().map(|it| flags::input(it)))?
        };
        let learner = dedupe.learner()?;
        let learned = session.read_first("those of --against", learner.clone(), settings)?;
        if let Some(signal) = session.terminal.signal() {
            if !quiet {
                print_summary(&learned);
            }
            return Ok(Exit::Interrupted(signal));
        }
        if !quiet {
            let count = counted(learned.puzzles(), "puzzle");
            let how = how_inputs_were_read(&learned).join("\n");
            terminal::print(&format!("Comparing with {count}. {how}\n"));
        }
        let dedupe = dedupe.against_learned(&learner);
        session.run(dedupe.start(), &|report| {
            self.fail_on.is_met(&learned) || self.fail_on.is_met(report)
        })
    }
}
