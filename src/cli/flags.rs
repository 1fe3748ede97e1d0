//! The flags that several commands share.

use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use encoding_rs::Encoding;

use crate::input::{self, Answers, BoardSyntax, GivenNotation, Input, Layout, RuleOptions};
use crate::ops::Column;
use crate::output::Format;
use crate::run::MAX_THREADS;
use crate::{Algorithm, Isa, Shape, Solver, Status, UnsupportedIsa};

#[derive(clap::Args, Default)]
#[command(next_help_heading = "Input")]
pub struct InputFlags {
    /// The layout, if detection gets it wrong
    #[arg(long, value_name = "LAYOUT", hide_short_help = true)]
    from: Option<Layout>,
    /// The column of the puzzles, by name or by number from 1
    #[arg(long, value_name = "NAME|N")]
    puzzle_column: Option<String>,
    /// The character between fields, or `tab` or `space`
    #[arg(short, long, value_name = "CHAR", value_parser = input::delimiter_for, hide_short_help = true)]
    delimiter: Option<u8>,
    /// Take the first line for a row
    #[arg(long, hide_short_help = true)]
    no_header: bool,
    /// Restore the leading zeros of puzzles that were saved as numbers
    #[arg(long, hide_short_help = true)]
    pad_zeros: bool,
    /// More characters that stand for a blank
    #[arg(long, value_name = "CHARS", value_parser = input::blanks_for, allow_hyphen_values = true, hide_short_help = true)]
    blank: Option<String>,
    /// The rows of a board, from 4 to 25, if detection cannot tell
    #[arg(long, value_name = "N", value_parser = input::size_for, hide_short_help = true)]
    size: Option<usize>,
    /// The rows and columns of a box, such as 3x2
    #[arg(long = "box", value_name = "RxC", value_parser = input::boxes_for, hide_short_help = true)]
    boxes: Option<Shape>,
    /// The letter or digit that stands for each digit, such as 0123456789ABCDEF
    #[arg(long, value_name = "STRING", value_parser = input::symbols_for, hide_short_help = true)]
    symbols: Option<String>,
    /// Boards alternate: a puzzle, then its answer
    #[arg(long, hide_short_help = true)]
    pairs: bool,
    /// A field holds its board within other text, such as a prompt or a model's reply
    #[arg(long)]
    extract: bool,
    /// The text's encoding, such as windows-1251 or shift_jis [default: UTF-8]
    #[arg(long, value_name = "LABEL", value_parser = input::encoding_for, hide_short_help = true)]
    encoding: Option<&'static Encoding>,
    /// In NumPy arrays, read or written, a blank is N and digit d is d + N
    #[arg(long, value_name = "N", allow_negative_numbers = true, hide_short_help = true)]
    token_offset: Option<i32>,
    /// The file to read in a zip archive, or the list in a JSON document, that holds several
    #[arg(long, value_name = "NAME", hide_short_help = true)]
    member: Option<String>,
    /// The variant of every row: diagonal, windoku or both; `classic` ignores all columns of rules
    #[arg(long, value_name = "NAMES", value_parser = input::variant_for, hide_short_help = true)]
    variant: Option<String>,
    /// The column of a jigsaw's regions [default: regions]
    #[arg(long, value_name = "NAME|N", hide_short_help = true)]
    regions_column: Option<String>,
    /// The column of a killer's cages [default: cages]
    #[arg(long, value_name = "NAME|N", hide_short_help = true)]
    cages_column: Option<String>,
    /// The column of the cages' sums [default: sums]
    #[arg(long, value_name = "NAME|N", hide_short_help = true)]
    sums_column: Option<String>,
}

impl InputFlags {
    pub fn options(self) -> input::Options {
        let Self { puzzle_column, delimiter, no_header, pad_zeros, pairs, extract, .. } = self;
        let Self {
            size, boxes, symbols, variant, regions_column, cages_column, sums_column, ..
        } = self;
        let given = GivenNotation { size, boxes, symbols, allows_numbers: false };
        input::Options {
            layout: self.from,
            puzzle_column,
            delimiter,
            no_header,
            syntax: BoardSyntax {
                blanks: self.blank.unwrap_or_default(),
                pad_zeros,
                extract,
                given,
                ..Default::default()
            },
            pairs,
            encoding: self.encoding,
            token_offset: self.token_offset.map(i64::from),
            member: self.member,
            rules: RuleOptions { variant, regions_column, cages_column, sums_column },
            ..Default::default()
        }
    }
}

// The input of a command that writes rows for it.
#[derive(clap::Args, Default)]
pub struct DatasetFlags {
    /// Files, folders or quoted patterns; none, or `-`, is standard input
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// A puzzle to read, before any files; repeatable
    #[arg(
        short,
        long,
        value_name = "BOARD",
        allow_hyphen_values = true,
        help_heading = "Input",
        hide_short_help = true
    )]
    puzzle: Vec<String>,
    /// Input columns to carry through, or `all`
    #[arg(long, value_name = "NAMES", value_delimiter = ',', help_heading = "Output")]
    pub keep: Vec<String>,
    /// Go on where a killed run stopped, and skip finished outputs
    ///
    /// Within one output, this works for solve, check, count, rate and explain, if the first run had the
    /// flag too. A changed input or request is refused.
    #[arg(long, help_heading = "Output")]
    pub resume: bool,
    /// Give up on a puzzle after this many guesses
    #[arg(long, value_name = "N", value_parser = amount, help_heading = "Speed", hide_short_help = true)]
    pub max_guesses: Option<u64>,
    #[command(flatten)]
    pub reading: InputFlags,
}

impl DatasetFlags {
    pub fn inputs(&self) -> Vec<Input> {
        let boards = (!self.puzzle.is_empty()).then(|| Input::Boards(self.puzzle.clone()));
        let inputs: Vec<_> =
            boards.into_iter().chain(self.files.iter().map(|it| input(it))).collect();
        if inputs.is_empty() { vec![Input::Stdin] } else { inputs }
    }
}

pub fn input(path: &Path) -> Input {
    if path == Path::new("-") { Input::Stdin } else { Input::Path(path.into()) }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Input")]
pub struct AnswerFlags {
    /// The column of the answers, by name or by number from 1
    #[arg(long, value_name = "NAME|N", conflicts_with = "pairs")]
    answer_column: Option<String>,
    /// Use no column as the answers
    #[arg(long, conflicts_with = "answer_column", hide_short_help = true)]
    no_answers: bool,
}

impl AnswerFlags {
    pub fn answers(self) -> Answers {
        if self.no_answers {
            Answers::Ignored
        } else {
            self.answer_column.map_or(Answers::Detected, Answers::InColumn)
        }
    }
}

// What every command that writes rows takes.
#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub struct OutputFlags {
    /// The file to write, whose extension sets the format [default: standard output]
    ///
    /// With {name} in it, as in 'out/{name}.csv', each input file gets an output of its own.
    #[arg(short, long, value_name = "PATH")]
    pub output: Option<PathBuf>,
    /// The format, whatever the extension [default: csv]
    #[arg(long, value_name = "FORMAT")]
    pub to: Option<Format>,
    /// Write rows only
    #[arg(long, hide_short_help = true)]
    pub no_output_header: bool,
    /// Leave text as it is, even if a spreadsheet would run it as a formula
    #[arg(long, hide_short_help = true)]
    pub verbatim: bool,
    /// The character to write for a blank, such as 0
    #[arg(long, value_name = "CHAR", value_parser = input::output_blank_for, allow_hyphen_values = true, hide_short_help = true)]
    pub output_blank: Option<u8>,
    /// The title of a book in HTML
    #[arg(long, value_name = "TEXT", hide_short_help = true)]
    pub title: Option<String>,
    /// Also write the report to a .json, .html or .hgrm file; repeatable
    #[arg(long, value_name = "PATH")]
    pub report: Vec<PathBuf>,
    /// Show no progress and no summary; faults and errors stay
    #[arg(short, long)]
    pub quiet: bool,
    /// The most threads to use [default: the available cores]
    #[arg(short, long, value_name = "N", value_parser = threads, help_heading = "Speed")]
    pub threads: Option<usize>,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Speed")]
pub struct SolverFlags {
    /// The algorithm; `single` has the lowest latency, and the last two are textbook baselines
    #[arg(long, value_name = "NAME", default_value = "auto", value_parser = named(&Algorithm::ALL, Algorithm::name), hide_short_help = true)]
    solver: Algorithm,
    #[command(flatten)]
    vectors: IsaFlag,
}

impl SolverFlags {
    pub fn solver(&self) -> Result<Solver, UnsupportedIsa> {
        Ok(self.vectors.isa.solver()?.algorithm(self.solver))
    }
}

#[derive(clap::Args)]
pub struct IsaFlag {
    /// The instruction set
    #[arg(long, value_name = "NAME", default_value = "auto", value_parser = isa(), help_heading = "Speed", hide_short_help = true)]
    pub isa: IsaChoice,
}

/// `None` is the best that the CPU has.
#[derive(Clone, Copy)]
pub struct IsaChoice(pub Option<Isa>);

impl IsaChoice {
    pub fn solver(self) -> Result<Solver, UnsupportedIsa> {
        self.0.map_or(Ok(Solver::new()), |isa| Solver::new().isa(isa))
    }
}

pub fn isa() -> impl TypedValueParser<Value = IsaChoice> {
    or_word("auto", &Isa::ALL, Isa::name).map(IsaChoice)
}

#[derive(clap::Args)]
pub struct FailOn {
    /// The statuses that make the exit status 1
    #[arg(
        long, value_name = "STATUSES", value_delimiter = ',', default_value = "malformed,gave_up",
        value_parser = or_word("none", &Status::ALL, Status::name), help_heading = "Output", hide_short_help = true
    )]
    fail_on: Vec<Option<Status>>,
}

impl FailOn {
    pub fn is_met(&self, report: &crate::Report) -> bool {
        let count = |status| match status {
            Status::Malformed => report.count(status) + report.losses(),
            _ => report.count(status),
        };
        self.fail_on.iter().flatten().any(|&status| count(status) > 0)
    }
}

/// Parses one of `all` by its name.
pub fn named<T: Copy + Send + Sync>(
    all: &'static [T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    let find = move |word: String| {
        all.iter().copied().find(|&it| name(it) == word).expect("clap has checked it")
    };
    PossibleValuesParser::new(all.iter().copied().map(name)).map(find)
}

/// Parses one of `all` by its name, or `word` as `None`.
pub fn or_word<T: Copy + Send + Sync>(
    word: &'static str,
    all: &'static [T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = Option<T>> {
    let find = move |word: String| all.iter().copied().find(|&it| name(it) == word);
    PossibleValuesParser::new([word].into_iter().chain(all.iter().copied().map(name))).map(find)
}

/// Parses the name of one of an operation's columns.
pub fn column(columns: Vec<Column>) -> PossibleValuesParser {
    PossibleValuesParser::new(columns.iter().map(|column| column.name))
}

pub fn without_repeats<T: Clone + PartialEq>(items: &[T]) -> Vec<T> {
    let firsts = items.iter().enumerate().filter(|&(at, item)| !items[..at].contains(item));
    firsts.map(|(_, item)| item.clone()).collect()
}

/// A whole number such as `1000000`, `1_000_000`, `1000k` or `1M`.
pub fn amount(text: &str) -> Result<u64, String> {
    let scaled = [('k', 1_000), ('K', 1_000), ('M', 1_000_000)]
        .into_iter()
        .find_map(|(suffix, scale)| Some((text.strip_suffix(suffix)?, scale)));
    let (digits, scale) = scaled.unwrap_or((text, 1));
    let number =
        digits.replace('_', "").parse::<u64>().ok().and_then(|number| number.checked_mul(scale));
    number.ok_or_else(|| "expected a whole number such as 500, 20k or 1M".into())
}

pub fn positive_amount(text: &str) -> Result<u64, String> {
    Some(amount(text)?).filter(|&number| number > 0).ok_or_else(|| "it must be at least 1".into())
}

pub fn rating(text: &str) -> Result<crate::Rating, String> {
    crate::Rating::from_number(text.parse().unwrap_or(f64::NAN))
}

pub fn threads(text: &str) -> Result<usize, String> {
    let count = text.parse().ok().filter(|count| (1..=MAX_THREADS).contains(count));
    count.ok_or_else(|| format!("expected a number from 1 to {MAX_THREADS}"))
}
