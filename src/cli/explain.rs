use super::exit::{Error, Exit};
use super::flags::{DatasetFlags, FailOn, OutputFlags, column, positive_amount};
use super::session::Session;
use crate::ops::backtrack::{self, Backtrack};
use crate::ops::explain::{self, Explain};
use crate::ops::{Column, Start};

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
    /// Write the moves of a backtracking search instead, for a board of any size
    ///
    /// The default columns are then line,step,action,row,column,digit.
    #[arg(long, conflicts_with = "placements")]
    search: bool,
    /// The columns to write [default: line,step,technique,rating,placements,eliminations,text]
    #[arg(long, value_name = "NAMES", value_delimiter = ',', value_parser = column(all_columns()))]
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
        let work =
            if self.search { Backtrack { steps: self.steps }.start() } else { explain.start() };
        session.run(work, &|report| self.fail_on.is_met(report))
    }
}

fn all_columns() -> Vec<Column> {
    let of_search = backtrack::columns().into_iter().filter(|column| column.name == "action");
    explain::columns().into_iter().chain(of_search).collect()
}
