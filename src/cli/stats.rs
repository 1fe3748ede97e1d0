use super::exit::{Error, Exit};
use super::flags::{AnswerFlags, DatasetFlags, FailOn, OutputFlags};
use super::session::Session;
use crate::ops::Start;
use crate::ops::stats::Stats;

const EXAMPLES: &str = "\
Without -o or --to it draws histograms. With one, it writes the table `measure,value,rows`.

Examples:
  ninefold stats unknown.csv
  ninefold stats puzzles.parquet --rate --report profile.html
  ninefold stats puzzles.csv --to csv";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Also count levels, and the techniques of puzzles below `extreme`, which takes much longer
    #[arg(long)]
    rate: bool,
    /// Also count the depths of trial and error, which tell the hardest puzzles apart
    #[arg(long)]
    depth: bool,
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
        let wants_table = self.writing.output.is_some() || self.writing.to.is_some();
        let mut session = Session::open(Some(self.dataset), Vec::new(), self.writing)?;
        session.settings.reading.answers = self.answering.answers();
        if !wants_table {
            session.output_summary();
        }
        session.run(Stats::new().rate(self.rate).depth(self.depth).start(), &|report| {
            self.fail_on.is_met(report)
        })
    }
}
