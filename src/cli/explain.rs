use super::exit::{Error, Exit};
use super::flags::{DatasetFlags, FailOn, OutputFlags, column, positive_amount};
use super::session::Session;
use crate::ops::Start;
use crate::ops::explain::{self, Explain};

const EXAMPLES: &str = "\
Examples:
  ninefold explain board.txt --to pretty
  ninefold explain board.txt --placements 1 --columns text
  ninefold explain puzzles.csv --columns line,board,placements -o moves.parquet";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Stop after this many steps of each puzzle; 1 gives a hint
    #[arg(long, value_name = "N", value_parser = positive_amount)]
    steps: Option<u64>,
    /// Stop when this many digits are placed; 1 gives a hint that always fills a cell
    #[arg(long, value_name = "N", value_parser = positive_amount)]
    placements: Option<u64>,
    /// The columns to write [default: line,step,technique,rating,placements,eliminations,text]
    #[arg(long, value_name = "NAMES", value_delimiter = ',', value_parser = column(explain::columns()))]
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
        let session = Session::open(Some(self.dataset), self.columns, self.writing)?;
        let explain = Explain { steps: self.steps, placements: self.placements };
        session.run(explain.start(), &|report| self.fail_on.is_met(report))
    }
}
