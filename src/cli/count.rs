use super::exit::{Error, Exit};
use super::flags::{DatasetFlags, FailOn, OutputFlags, SolverFlags, column, positive_amount};
use super::session::Session;
use crate::ops::Start;
use crate::ops::count::{self, Count};

const EXAMPLES: &str = "\
Examples:
  ninefold count puzzles.txt --limit 1000
  ninefold count board.txt --list --to lines";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Stop at this many solutions of a puzzle
    #[arg(long, value_name = "N", default_value_t = Count::DEFAULT_LIMIT, value_parser = positive_amount)]
    limit: u64,
    /// Write a row for each solution
    #[arg(long, conflicts_with = "solver")]
    list: bool,
    /// The columns to write [default: puzzle,count,status,limit_reached; with --list: puzzle,solution,status]
    #[arg(long, value_name = "NAMES", value_delimiter = ',', value_parser = column(count::columns()))]
    columns: Vec<String>,
    #[command(flatten)]
    dataset: DatasetFlags,
    #[command(flatten)]
    writing: OutputFlags,
    #[command(flatten)]
    fail_on: FailOn,
    #[command(flatten)]
    solving: SolverFlags,
}

impl Args {
    pub(super) fn run(self) -> Result<Exit, Error> {
        let count = Count::new().solver(self.solving.solver()?).limit(self.limit).list(self.list);
        let session = Session::open(Some(self.dataset), self.columns, self.writing)?;
        session.run(count.start(), &|report| self.fail_on.is_met(report))
    }
}
