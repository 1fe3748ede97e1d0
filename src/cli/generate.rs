use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::sync::Arc;

use super::exit::{Error, Exit};
use super::flags::{self, IsaFlag, OutputFlags, amount, column, named, positive_amount};
use super::ranges::{clues, ratings};
use super::session::Session;
use super::wording::as_flag_for_near;
use crate::board::{Alphabet, Shape, Variant};
use crate::input::{boxes_for, size_for, symbols_for, variant_for};
use crate::ops::difficulty_filter::DifficultyFilter;
use crate::ops::fact_columns::with_facts;
use crate::ops::generate::{Generate, GivenPuzzles, Request, Symmetry};
use crate::rating::{Level, Rating, Technique};
use crate::run::Failure;
use crate::run::files::Settings;
use crate::solver::Status;

const EXAMPLES: &str = "\
Examples:
  ninefold generate -n 1M --seed 1 -o puzzles.csv
  ninefold generate -n 10 --clues 32..36 --symmetry rotate180 --to grid
  ninefold generate -n 1000 --size 6 -o small.csv
  ninefold generate -n 100 --level hard --symmetry rotate180 --columns puzzle,rating
  ninefold generate -n 12 --variant killer -o killers.html
  ninefold generate -n 100 --near hard.csv --depth 2
  ninefold generate -n 60 --level medium --symmetry rotate180 -o book.html";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// How many to make, such as 500, 20k or 1M
    #[arg(short = 'n', long, value_name = "N", value_parser = amount)]
    count: u64,
    /// Fixes the output [default: a fresh one, which the summary shows]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Make puzzles that are of all these kinds: diagonal, windoku, jigsaw or killer
    #[arg(long, value_name = "NAMES", default_value = "classic", value_parser = variant_for)]
    variant: String,
    /// The rows of a board, from 4 to 25; above 9, puzzles are not always minimal [default: 9]
    #[arg(long, value_name = "N", value_parser = size_for)]
    size: Option<usize>,
    /// The rows and columns of a box, such as 3x2 [default: near square, and wider than tall]
    #[arg(long = "box", value_name = "RxC", value_parser = boxes_for, hide_short_help = true)]
    boxes: Option<Shape>,
    /// The letter or digit that stands for each digit, such as 0123456789ABCDEF [default: 1-9A-P]
    #[arg(long, value_name = "STRING", value_parser = symbols_for, hide_short_help = true)]
    symbols: Option<String>,
    /// The number of clues, both ends included; a high lower end, such as 29 for 9x9, gives puzzles that are not minimal
    #[arg(long, value_name = "A..B", value_parser = clues)]
    clues: Option<RangeInclusive<usize>>,
    /// The symmetry of the pattern of clues
    #[arg(long, value_name = "NAME", default_value = "none")]
    symmetry: Symmetry,
    /// Keep only puzzles of one of these levels; only for 9x9
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    level: Vec<Level>,
    /// Keep only puzzles with these ratings, both ends included, such as 2.6..4.4 or 8..; only for 9x9
    #[arg(long, value_name = "A..B", value_parser = ratings, conflicts_with = "level")]
    rating: Option<RangeInclusive<Rating>>,
    /// Keep only puzzles whose hardest step uses one of these, such as x_wing,swordfish; only for 9x9
    #[arg(long, value_name = "NAMES", value_delimiter = ',', value_parser = named(Technique::IN_PUZZLES, Technique::name), hide_possible_values = true, hide_short_help = true)]
    technique: Vec<Technique>,
    /// Keep only puzzles of this depth of trial and error, from 0 to 3; only for 9x9
    #[arg(long, value_name = "N", hide_short_help = true)]
    depth: Option<u8>,
    /// Search near the puzzles of this file, by changing a few clues at a time; repeatable; only for 9x9
    #[arg(long, value_name = "FILE", hide_short_help = true)]
    near: Vec<PathBuf>,
    /// Keep only puzzles that take the default solver this many guesses
    #[arg(long, value_name = "G", default_value_t = 0, hide_short_help = true)]
    min_guesses: u64,
    /// Give up when this many candidates in a row fail [default: 500,000 for 9x9, and fewer for slower sizes]
    #[arg(long, value_name = "N", value_parser = positive_amount, hide_short_help = true)]
    max_attempts: Option<u64>,
    /// The columns to write [default: puzzle,solution]
    #[arg(long, value_name = "NAMES", value_delimiter = ',', value_parser = column(with_facts(&[])))]
    columns: Vec<String>,
    /// In NumPy arrays, a blank is N and digit d is d + N
    #[arg(
        long,
        value_name = "N",
        allow_negative_numbers = true,
        help_heading = "Output",
        hide_short_help = true
    )]
    token_offset: Option<i32>,
    #[command(flatten)]
    writing: OutputFlags,
    #[command(flatten)]
    vectors: IsaFlag,
}

impl Args {
    pub(super) fn run(self) -> Result<Exit, Error> {
        let shape = self.shape()?;
        let mut generate = Generate::new().shape(shape);
        if let Some(isa) = self.vectors.isa.0 {
            generate = generate.isa(isa)?;
        }
        generate.seed = self.seed;
        generate.request = Request {
            variants: Variant::listed_in(&self.variant).expect("clap has checked it"),
            clues: self.clues.unwrap_or(Request::ANY_CLUES),
            symmetry: self.symmetry,
            min_guesses: self.min_guesses,
            difficulty: DifficultyFilter {
                ratings: self.rating,
                levels: self.level,
                techniques: self.technique,
            },
            depth: self.depth,
            max_attempts: self.max_attempts,
            alphabet: self.symbols.map_or(Alphabet::USUAL, |it| Alphabet::new(it.as_bytes(), b'.')),
            ..generate.request
        };
        generate.request.validate()?;
        let mut session = Session::open(None, self.columns, self.writing)?;
        let mut has_faults = false;
        if !self.near.is_empty() {
            let inputs = self.near.iter().map(|path| flags::input(path));
            let settings = Settings {
                threads: session.settings.threads,
                ..Settings::new(as_flag_for_near).with_inputs(inputs)?
            };
            let given = Arc::new(GivenPuzzles::default());
            let report = session.read_first("those of --near", given.clone(), settings)?;
            if let Some(signal) = session.terminal.signal() {
                return Ok(Exit::Interrupted(signal));
            }
            generate.request.near = Some(given.take());
            has_faults = report.count(Status::Malformed) + report.losses() > 0;
        }
        let work = generate.start(self.count)?;
        session.settings.writing.token_offset = self.token_offset.map(i64::from);
        session.terminal.total_rows = Some(self.count);
        session.run(work, &|_| has_faults)
    }

    fn shape(&self) -> Result<Shape, Failure> {
        let symbols = self.symbols.as_ref().map(String::len);
        let shape =
            self.boxes.or(self.size.or(symbols).and_then(Shape::for_regions)).unwrap_or_default();
        let sizes = [("--size", self.size), ("--symbols", symbols)];
        match sizes.into_iter().find(|(_, size)| size.is_some_and(|size| size != shape.size())) {
            Some((flag, _)) => Err(Failure::Invalid(format!("{flag} does not fit {shape} boards"))),
            None => Ok(shape),
        }
    }
}
