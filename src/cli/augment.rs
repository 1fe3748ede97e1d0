use super::exit::{Error, Exit};
use super::flags::{AnswerFlags, DatasetFlags, FailOn, OutputFlags, column, positive_amount};
use super::session::Session;
use crate::ops::Start;
use crate::ops::augment::{self, Augment};

const EXAMPLES: &str = "\
Examples:
  ninefold augment train.csv --copies 1000 --seed 1 --keep source,rating -o augmented.csv
  ninefold augment train.csv --copies 1000 --include-original --token-offset 1 -o train.npz";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// How many copies to write of each row
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = positive_amount)]
    copies: u64,
    /// Write each row's own puzzle before its copies
    #[arg(long)]
    include_original: bool,
    /// Fixes the output [default: a fresh one, which the summary shows]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// The columns to write [default: puzzle, and solution if the input has answers]
    #[arg(long, value_name = "NAMES", value_delimiter = ',', value_parser = column(augment::columns()))]
    columns: Vec<String>,
    #[command(flatten)]
    dataset: DatasetFlags,
    #[command(flatten)]
    answering: AnswerFlags,
    #[command(flatten)]
    writing: OutputFlags,
    #[command(flatten)]
    fail_on: FailOn,
}

impl Args {
    pub(super) fn run(self) -> Result<Exit, Error> {
        let mut session = Session::open(Some(self.dataset), self.columns, self.writing)?;
        session.settings.reading.answers = self.answering.answers();
        let augment = Augment::new(self.copies).include_original(self.include_original);
        session.run(Augment { seed: self.seed, ..augment }.start(), &|report| {
            self.fail_on.is_met(report)
        })
    }
}
