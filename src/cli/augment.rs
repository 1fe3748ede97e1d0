use super::flags::{AnswerFlags, DatasetFlags, FailOn, OutputFlags, column, positive_amount};
use super::session::Session;
use super::{Error, Exit};
use crate::input::Answers;
use crate::ops::Seed;
use crate::ops::augment::Augment;
use crate::output::Column;

const EXAMPLES: &str = "\
Examples:
  ninefold augment train.csv --copies 1000 --seed 1 --keep source,rating -o augmented.csv";

/// Make random equivalent copies of puzzles and their answers
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// How many rows to write for each
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = positive_amount)]
    copies: u64,
    /// Fixes the output [default: a fresh one, which the summary shows]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// The columns to write [default: puzzle, and solution if the input has answers]
    #[arg(long, value_name = "NAMES", value_delimiter = ',', value_parser = column(&Augment::COLUMNS))]
    columns: Vec<Column>,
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
        let mut session = Session::open(Some(self.dataset), &self.columns, self.writing)?;
        session.settings.reading.answers = self.answering.answers();
        let settings = &mut session.settings;
        if settings.inputs.len() > 1 && settings.reading.answers != Answers::Ignored {
            // The first file fixes the columns, and a later one may have answers where it has none.
            settings.columns.get_or_insert(vec![Column::Puzzle, Column::Solution]);
        }
        session.run(Augment::new(self.copies, Seed::or_fresh(self.seed)), |report| {
            self.fail_on.is_met(report)
        })
    }
}
