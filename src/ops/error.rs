//! Why an operation stops.

use std::ops::RangeInclusive;

use crate::board::{BoardKind, CanonicalForm, RuleError, RulePart, Shape};
use crate::cancel::Cancelled;
use crate::error::ErrorKind;
use crate::message::text::{counted, grouped};
use crate::message::{Message, Remediable, Setting, message};
use crate::rating::Rating;
use crate::rows::Rows;

#[derive(Debug, thiserror::Error)]
pub enum OperationError {
    #[error("interrupted")]
    Cancelled,
    #[error("there are more groups than the limit of {}", grouped(*.0 as u64))]
    TooManyGroups(usize),
    #[error("there are more distinct puzzles than the limit of {}", grouped(*.0 as u64))]
    TooManyPuzzles(usize),
    #[error(
        "no {shape} puzzle has {} and one solution: that takes from {fewest} to {}",
        clues(wanted),
        shape.cells()
    )]
    ImpossibleClues { wanted: RangeInclusive<usize>, shape: Shape, fewest: usize },
    #[error("the range of clues from {0} to {1} is backwards")]
    BackwardsClues(usize, usize),
    #[error("no pattern with this symmetry has {}", clues(.0))]
    ImpossibleSymmetry(RangeInclusive<usize>),
    #[error(
        "gave up after {}, because {} in a row failed",
        counted(*made, "puzzle"),
        counted(*attempts, "candidate")
    )]
    NothingFound { made: u64, attempts: u64, difficulty: Option<Setting> },
    #[error("no puzzle has a rating from {0} {end}", end = up_to(*.1))]
    ImpossibleRatings(Rating, Rating),
    #[error("{what} only for {limit}, and {file} holds {kind}")]
    OtherBoards { what: &'static str, limit: &'static str, file: String, kind: String },
    /// Boards that could be compared cell by cell.
    #[error(transparent)]
    OnlyExact(Box<Self>),
    #[error("{what} only for {limit}, and these would be {kind}")]
    OtherShape { what: &'static str, limit: &'static str, kind: String },
    #[error(transparent)]
    Rules(#[from] RuleError),
    #[error(
        "the puzzles are read as {0}, and those that they are compared with have another size, \
         other boxes or another first digit, so none could match"
    )]
    OtherNotation(String),
    #[error("the files to compare against hold no puzzles")]
    EmptySet,
    #[error("the puzzles to search near include none with a solution")]
    NothingNear,
    #[error("no puzzle of depth {0} is known; the deepest have 3")]
    UnknownDepth(u8),
    #[error("no puzzle can meet all of these filters on its difficulty")]
    ExclusiveFilters,
    #[error("there is already a set to compare against; give all its puzzles in one call")]
    SecondSet,
    #[error("{0}")]
    BadSplit(&'static str),
    #[error("`{0}` cannot be written for a blank, since it is a digit of these boards")]
    BlankIsDigit(char),
    #[error(transparent)]
    Condition(#[from] BadCondition),
    #[error("boards of different sizes cannot be sorted together")]
    SortedSizes,
    #[error("a sample cannot be sorted in the same run")]
    SortedSample,
}

#[derive(Clone, Debug, thiserror::Error)]
pub enum BadCondition {
    #[error("`{0}` is no condition like 'rating>=50', with one of =, !=, <, <=, > and >=")]
    NoOperator(String),
    #[error(
        "`{0}` is more than one comparison; give each as a condition of its own, or quote a text"
    )]
    Compound(String),
    #[error("`{column}` cannot be compared with `{value}`, which is not {expected}")]
    Value { column: String, value: String, expected: String },
    #[error("there is no column `{0}` to compare")]
    NoColumn(String),
}

impl OperationError {
    pub fn kind(&self) -> ErrorKind {
        match self {
            Self::Cancelled => ErrorKind::Cancelled,
            Self::TooManyGroups(_) | Self::TooManyPuzzles(_) | Self::NothingFound { .. } => {
                ErrorKind::Limit
            }
            _ => ErrorKind::InvalidOption,
        }
    }
}

/// Refuses all but plain 9x9 puzzles. `what` is a phrase such as `rating is`.
pub fn check_classic(rows: &Rows, what: &'static str) -> Result<(), OperationError> {
    check_no_rules(rows, what)?;
    check(rows.boards().kind() == BoardKind::CLASSIC, rows, what, "9x9 boards of clues")
}

/// Refuses variants.
pub fn check_no_rules(rows: &Rows, what: &'static str) -> Result<(), OperationError> {
    check(!rows.boards().has_rules(), rows, what, "classic puzzles")
}

/// Refuses pencil marks.
pub fn check_clues(rows: &Rows, what: &'static str) -> Result<(), OperationError> {
    check(!rows.boards().kind().has_marks, rows, what, "boards of clues")
}

/// Refuses boards that have no canonical form.
pub fn check_equivalence(rows: &Rows) -> Result<(), OperationError> {
    let what = "equivalence is";
    check_no_rules(rows, what)?;
    check_clues(rows, what)?;
    check(CanonicalForm::exists_for(rows.boards().kind()), rows, what, "boards up to 9x9")
}

pub fn check_rateable(rows: &Rows) -> Result<(), OperationError> {
    check_no_rules(rows, "rating is")?;
    check(rows.boards().kind().shape == Shape::CLASSIC, rows, "rating is", "9x9 boards")
}

fn check(
    fits: bool,
    rows: &Rows,
    what: &'static str,
    limit: &'static str,
) -> Result<(), OperationError> {
    if fits {
        return Ok(());
    }
    let file = if rows.file().is_empty() { "the input" } else { rows.file() };
    let rules = rows.boards().iter().find_map(|board| board.rules);
    let variants = rules.map(|rules| format!("{} puzzles", rules.spell(RulePart::Variant)));
    let kind = variants.unwrap_or_else(|| rows.boards().kind().to_string());
    Err(OperationError::OtherBoards { what, limit, file: file.into(), kind })
}

fn clues(range: &RangeInclusive<usize>) -> String {
    match (*range.start(), *range.end()) {
        (fewest, most) if fewest == most => counted(most as u64, "clue"),
        (fewest, usize::MAX) => format!("{fewest} or more clues"),
        (0, most) => format!("at most {}", counted(most as u64, "clue")),
        (fewest, most) => format!("{fewest} to {most} clues"),
    }
}

fn up_to(most: Rating) -> String {
    if most == Rating::MAX { "up".into() } else { format!("to {most}") }
}

impl From<Cancelled> for OperationError {
    fn from(_: Cancelled) -> Self {
        Self::Cancelled
    }
}

impl Remediable for OperationError {
    fn remedy(&self) -> Option<Message> {
        use Setting::{By, Clues, MaxAttempts, MinGuesses};

        match self {
            Self::TooManyGroups(_) => Some(message![By, " needs a column with fewer values"]),
            Self::ImpossibleSymmetry(..) => Some(message!["widen ", Clues]),
            Self::NothingFound { difficulty: Some(setting), .. } => Some(message![
                "such puzzles are too rare; relax ",
                *setting,
                ", ",
                Clues,
                " or ",
                MinGuesses,
                ", or raise ",
                MaxAttempts
            ]),
            Self::NothingFound { .. } => {
                Some(message!["widen ", Clues, ", lower ", MinGuesses, " or raise ", MaxAttempts])
            }
            Self::OnlyExact(_) => {
                Some(message![Setting::Exact, " compares any boards cell by cell"])
            }
            Self::OtherNotation(_) => Some(message![
                Setting::Size,
                ", ",
                Setting::Boxes,
                " and ",
                Setting::Symbols,
                " read both alike"
            ]),
            Self::BadSplit(_) => {
                Some(message![Setting::Split, " takes parts such as train=80 and test=20"])
            }
            Self::Cancelled
            | Self::OtherBoards { .. }
            | Self::Rules(_)
            | Self::BlankIsDigit(_)
            | Self::Condition(_)
            | Self::SortedSizes
            | Self::SortedSample
            | Self::EmptySet
            | Self::NothingNear
            | Self::UnknownDepth(_)
            | Self::ExclusiveFilters
            | Self::SecondSet
            | Self::TooManyPuzzles(_)
            | Self::OtherShape { .. }
            | Self::ImpossibleClues { .. }
            | Self::ImpossibleRatings(..)
            | Self::BackwardsClues(..) => None,
        }
    }
}
