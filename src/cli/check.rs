use super::flags::{AnswerFlags, DatasetFlags, OutputFlags, SolverFlags, column, or_word};
use super::session::Session;
use super::{Error, Exit};
use crate::ops::check::Check;
use crate::report::Problem;

const EXAMPLES: &str = "\
Examples:
  ninefold check dataset.csv
  ninefold check results.csv --answer-column prediction --by source -o mistakes.csv";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Break the summary down by the values of this column
    #[arg(long, value_name = "COLUMN")]
    by: Option<String>,
    /// The problems that make the exit status 1 [default: all of them]
    #[arg(long, value_name = "PROBLEMS", value_delimiter = ',', value_parser = or_word("none", &Problem::ALL, Problem::name))]
    fail_on: Vec<Option<Problem>>,
    /// The columns to write [default: file,line,puzzle,problem]
    #[arg(long, value_name = "NAMES", value_delimiter = ',', value_parser = column::<Check>())]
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
        let check = Check::new(self.solving.solver()?, self.by);
        let mut session = Session::open(Some(self.dataset), self.columns, self.writing)?;
        session.settings.reading.answers = self.answering.answers();
        let fails = |problem| self.fail_on.is_empty() || self.fail_on.contains(&Some(problem));
        session.run(check, |report| {
            Problem::ALL.into_iter().any(|problem| report.problems(problem) > 0 && fails(problem))
        })
    }
}
