use std::ops::RangeInclusive;

use super::exit::{Error, Exit};
use super::flags::{DatasetFlags, FailOn, OutputFlags, amount, column, named};
use super::ranges::{clues, ratings};
use super::session::Session;
use crate::ops::Start;
use crate::ops::difficulty_filter::DifficultyFilter;
use crate::ops::select::{self, Amount, Condition, Filter, Select, SortOrder, Split};
use crate::rating::{Level, Rating};
use crate::solver::Status;

const EXAMPLES: &str = "\
Examples:
  ninefold convert puzzles.csv -o puzzles.parquet
  ninefold select puzzles.csv --where 'rating>=50' --sort guesses:desc --head 100
  ninefold select puzzles.csv --sample 250 --by level --seed 1 -o even.csv
  ninefold select puzzles.csv --split train=80,test=20 --seed 1 -o '{split}.csv'";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Keep only rows that meet a condition such as 'rating>=50'; repeatable
    ///
    /// It takes =, !=, <, <=, > or >=, and names a column of the input, or else one of ninefold's.
    #[arg(long = "where", value_name = "CONDITION", value_parser = Condition::parse)]
    conditions: Vec<Condition>,
    /// Sort by these columns, such as guesses:desc
    ///
    /// Ties stay in input order. With --head, only that many rows are held in memory.
    #[arg(long, value_name = "NAMES", value_delimiter = ',', conflicts_with = "sample")]
    sort: Vec<String>,
    /// Keep only rows with one of these statuses
    #[arg(long, value_name = "STATUSES", value_delimiter = ',', value_parser = named(&Filter::STATUSES, Status::name), hide_short_help = true)]
    status: Vec<Status>,
    /// Keep only puzzles with so many clues, both ends included, such as 17..22 or 30..
    #[arg(long, value_name = "A..B", value_parser = clues, hide_short_help = true)]
    clues: Option<RangeInclusive<usize>>,
    /// Keep only puzzles with these ratings, both ends included, such as 2.6..4.4 or 8..; only for 9x9
    #[arg(long, value_name = "A..B", value_parser = ratings, hide_short_help = true)]
    rating: Option<RangeInclusive<Rating>>,
    /// Keep only puzzles of one of these levels; only for 9x9
    #[arg(long, value_name = "NAMES", value_delimiter = ',', hide_short_help = true)]
    level: Vec<Level>,
    /// Keep only puzzles that need every clue to have one solution
    #[arg(long, hide_short_help = true)]
    minimal: bool,
    /// Of the rows that pass, keep the first N; without --sort, read no further
    #[arg(long, value_name = "N", value_parser = amount, conflicts_with = "sample")]
    head: Option<u64>,
    /// Of the rows that pass, keep N at random, in input order
    #[arg(long, value_name = "N", value_parser = amount)]
    sample: Option<u64>,
    /// Sample N for each value of this column, or else of `clues`, `level` or `depth`
    #[arg(long, value_name = "COLUMN", requires = "sample")]
    by: Option<String>,
    /// Deal the rows into parts, such as train=80,test=20, with equivalent puzzles in the same one; `{split}` in the output's name stands for the part; up to 9x9
    #[arg(long, value_name = "NAME=WEIGHT,…", value_delimiter = ',', value_parser = part)]
    split: Vec<(String, f64)>,
    /// Keep puzzles in one part if their solutions are equivalent, whatever their clues
    #[arg(long, requires = "split", hide_short_help = true)]
    solutions: bool,
    /// Fixes the sample and the split [default: a fresh one, which the summary shows]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// The columns to write [default: those of the input]
    #[arg(long, value_name = "NAMES", value_delimiter = ',', value_parser = column(select::columns()), hide_short_help = true)]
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
        let Self { status: statuses, clues, rating: ratings, level: levels, minimal, seed, .. } =
            self;
        let difficulty = DifficultyFilter { ratings, levels, ..Default::default() };
        difficulty.validate(true)?;
        let filter = Filter { statuses, clues, difficulty, minimal, conditions: self.conditions };
        let sort = self.sort.iter().map(|order| SortOrder::parse(order)).collect();
        let amount = match (self.head, self.sample) {
            (Some(most), _) => Amount::Head(most),
            (_, Some(size)) => Amount::Sample(size),
            (None, None) => Amount::All,
        };
        let split = if self.split.is_empty() {
            Split::default()
        } else {
            Split::new(self.split, self.solutions)?
        };
        let select = Select { filter, sort, amount, by: self.by, split, seed }.start();
        let session = Session::open_parts(
            Some(self.dataset),
            self.columns,
            self.writing,
            &select.describe().parts,
        )?;
        session.run(select, &|report| self.fail_on.is_met(report))
    }
}

/// `train=80`, `train=80%` or `train=0.8`.
fn part(text: &str) -> Result<(String, f64), String> {
    let (name, weight) = text.split_once('=').unwrap_or_default();
    let weight = weight.trim().trim_end_matches('%').parse();
    let weight = weight.map_err(|_| "expected a name and a weight, such as train=80")?;
    Ok((name.trim().into(), weight))
}
