use super::exit::{Error, Exit};
use super::flags::{DatasetFlags, FailOn, OutputFlags, SolverFlags, column};
use super::session::Session;
use crate::ops::Start;
use crate::ops::fact_columns::with_facts;

const EXAMPLES: &str = "\
Examples:
  ninefold solve puzzles.csv -o solutions.csv
  ninefold solve sudoku.zip --keep id --columns solution,guesses -o solutions.parquet
  ninefold solve -q --smallest --to grid < board.txt";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Stop at the first solution, without asking how many there are
    #[arg(long)]
    first: bool,
    /// Of several solutions, give the smallest, read as one number in row order
    #[arg(long)]
    smallest: bool,
    /// The columns to write [default: puzzle,solution,status]
    #[arg(long, value_name = "NAMES", value_delimiter = ',', value_parser = column(with_facts(&[])))]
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
        let solver = self.solving.solver()?.first(self.first).smallest(self.smallest);
        let mut session = Session::open(Some(self.dataset), self.columns, self.writing)?;
        // A board alone looks like the only solution. Whoever asks for the smallest knows better.
        let format = session.settings.writing.format;
        session.always_names_flaws =
            (format.shows_boards() || format.is_arrays()) && !self.smallest;
        session.run(solver.start(), &|report| self.fail_on.is_met(report))
    }
}
