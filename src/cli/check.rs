use super::flags::{AnswerFlags, DatasetFlags, OutputFlags, SolverFlags, column, or_word};
use super::session::Session;
use super::{Error, Exit};
use crate::ops::check::Check;
use crate::output::Column;
use crate::report::Problem;

const EXAMPLES: &str = "\
Examples:
  ninefold check dataset.csv
  ninefold check results.csv --answer-column prediction --by source -o mistakes.csv";

/// Audit a dataset, or score a model's answers; writes the rows that have a problem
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
    #[arg(long, value_name = "NAMES", value_delimiter = ',', value_parser = column(&Check::COLUMNS))]
    columns: Vec<Column>,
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
        let job = Check::new(self.solving.solver()?, self.by.clone());
        let mut session = Session::open(Some(self.dataset), &self.columns, self.writing)?;
        session.settings.reading.answers = self.answering.answers();
        session.settings.group_by = self.by;
        let fails = |problem| self.fail_on.is_empty() || self.fail_on.contains(&Some(problem));
        session.run(job, |report| {
            let counts = report.findings.audit.iter().flat_map(|audit| audit.problems);
            Problem::ALL.into_iter().zip(counts).any(|(problem, count)| count > 0 && fails(problem))
        })
    }
}
