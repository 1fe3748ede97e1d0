use super::exit::{Error, Exit};
use super::flags::{DatasetFlags, FailOn, OutputFlags, column, rating};
use super::session::Session;
use crate::ops::Start;
use crate::ops::fact_columns::with_facts;
use crate::ops::rate::Rate;
use crate::rating::Rating;

const EXAMPLES: &str = "\
Examples:
  ninefold rate puzzles.csv -o rated.csv
  ninefold rate puzzles.csv --max-rating 4.9 --columns puzzle,rating,capped";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Stop at the first harder step; the rating is then a lower bound, and `capped` is true
    #[arg(long, value_name = "R", value_parser = rating)]
    max_rating: Option<Rating>,
    /// The columns to write [default: puzzle,rating,level,technique,status]
    #[arg(long, value_name = "NAMES", value_delimiter = ',', value_parser = column(with_facts(&[])))]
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
        session.run(Rate { max_rating: self.max_rating }.start(), &|report| {
            self.fail_on.is_met(report)
        })
    }
}
