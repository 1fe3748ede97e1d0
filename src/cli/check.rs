use std::path::PathBuf;

use super::exit::{Error, Exit};
use super::flags::{self, AnswerFlags, DatasetFlags, OutputFlags, SolverFlags, column, or_word};
use super::session::Session;
use crate::ops::Start;
use crate::ops::check::{self, Check};
use crate::report::Problem;

const EXAMPLES: &str = "\
Examples:
  ninefold check dataset.csv
  ninefold check results.csv --answer-column prediction --by source -o mistakes.csv
  ninefold check test.csv --answers replies.jsonl --extract --all --by level -o scores.csv";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Write every row, with correct,blank_cells_right,blank_cells,mistake
    #[arg(long)]
    all: bool,
    /// Take the answers from this file, row by row; --answer-column then names a column of it
    #[arg(long, value_name = "FILE", conflicts_with_all = ["pairs", "no_answers"])]
    answers: Option<PathBuf>,
    /// Break the summary down by the values of this column, or by `clues`, `level` or `depth`
    #[arg(long, value_name = "COLUMN")]
    by: Option<String>,
    /// The problems that make the exit status 1 [default: all of them]
    #[arg(long, value_name = "PROBLEMS", value_delimiter = ',', value_parser = or_word("none", &Problem::ALL, Problem::name), hide_short_help = true)]
    fail_on: Vec<Option<Problem>>,
    /// The columns to write [default: file,line,puzzle,problem]
    #[arg(long, value_name = "NAMES", value_delimiter = ',', value_parser = column(check::columns()))]
    columns: Vec<String>,
    #[command(flatten)]
    dataset: DatasetFlags,
    #[command(flatten)]
    answering: AnswerFlags,
    #[command(flatten)]
    writing: OutputFlags,
    #[command(flatten)]
    solving: SolverFlags,
}

impl Args {
    pub(super) fn run(self) -> Result<Exit, Error> {
        let check = Check { solver: self.solving.solver()?, by: self.by, all: self.all };
        let mut session = Session::open(Some(self.dataset), self.columns, self.writing)?;
        session.settings.reading.answers = self.answering.answers();
        let answer_file = self.answers.as_deref().map(flags::input);
        session.also_reads("the answers", answer_file.as_slice())?;
        session.settings.reading.answer_file = answer_file;
        let fails = |problem| self.fail_on.is_empty() || self.fail_on.contains(&Some(problem));
        session.run(check.start(), &|report| {
            Problem::ALL.into_iter().any(|problem| report.problems(problem) > 0 && fails(problem))
                || report.losses() > 0 && fails(Problem::Malformed)
        })
    }
}
