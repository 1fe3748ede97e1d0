//! Why a row holds no readable puzzle.

use std::collections::BTreeMap;

use serde::de::IgnoredAny;

use crate::board::RuleError;
use crate::message::text::excerpt;
use crate::message::{Message, Remediable, Setting, message};

/// What the faults of one kind are about, in the plural, such as `rows without a puzzle`.
pub type Kind = &'static str;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Damage {
    #[error("the field is empty")]
    Empty,
    #[error("the value is null or missing")]
    Null,
    #[error("the row ends after field {0}")]
    ShortRow(usize),
    #[error("expected {expected} fields, found {found}")]
    Shifted { expected: usize, found: usize },
    #[error("the list has other items than in the first rows, so this board may be an answer")]
    ShiftedInList,
    #[error("expected {expected} cells, found {found}")]
    Length { expected: usize, found: usize },
    #[error("expected {expected} cells, found {found} digits")]
    DroppedZeros { expected: usize, found: usize },
    #[error("cell {} is `{text}`, which is no digit or blank of these {size}x{size} boards", index + 1)]
    ForeignDigit { index: usize, text: Box<str>, size: u8 },
    #[error("expected pencil marks: 729 characters, with each digit or a `.` in its own place")]
    NoMarks,
    #[error("cell {} is `{text}`, which is neither a digit nor a blank", index + 1)]
    Cell { index: usize, text: String },
    #[error("`{0}` is neither a digit nor a blank")]
    UnknownBlank(char),
    #[error("`{0}` stands among blanks that are written another way, so it may hide a clue")]
    MixedBlanks(&'static str),
    #[error("a cell is empty, though the other blanks have a symbol, so a clue may be lost")]
    Gap,
    #[error("the line holds words, and no board")]
    Words,
    #[error("the text holds no board")]
    NoBoardInText,
    #[error("the text holds no board")]
    NoPuzzleInText,
    #[error("the board stands within other text")]
    BoardInText,
    #[error("the last whole board is followed by a part of another")]
    LaterAttempt,
    #[error("this is a full board where a puzzle should stand")]
    AnswerWithoutPuzzle,
    #[error("a quoted field spans lines that look like rows, so its quotes may be stray ones")]
    HiddenRows,
    #[error("the row holds a second puzzle, so a line break may be lost")]
    JoinedRows,
    #[cfg(feature = "python")]
    #[error("a cell is not from 0 to {0}")]
    OutOfRange(usize),
    #[error("the cells are in groups of different sizes")]
    Groups,
    #[error(
        "`{0}` is a number that a spreadsheet rounded, and its digits are lost; export the original \
         again with the column formatted as text"
    )]
    Rounded(String),
    #[error(
        "this looks like a {found}x{found} board, but the input is read as {expected}x{expected}"
    )]
    OtherSize { expected: usize, found: usize },
    #[error("this is a ruled line: the other puzzles do not write their blanks that way")]
    Rule,
    #[error("more text follows the board")]
    Remark,
    /// It holds the line, since few of these are ever shown and finding the fault is slow.
    #[error("this is not a JSON object: {}", json_fault(.0))]
    Json(String),
    #[error("expected a board of {expected} rows, found {found}")]
    Rows { expected: usize, found: usize },
    #[error(
        "expected a board of {expected} rows, found {found}; nothing sets the boards apart, so a line may be missing or extra further up, and the boards since then out of step"
    )]
    StackedRows { expected: usize, found: usize },
    #[error(transparent)]
    Rules(RuleError),
    #[error("the row has rules under {0}, a key that the first rows lack")]
    LateRules(String),
    /// An answer of the right length. It has 255 for each number that is no digit.
    #[error("{damage}")]
    BadTokens { cells: Box<[u8]>, damage: Box<Damage> },
    #[error("in line {line}: {damage}")]
    InLine { line: u64, damage: Box<Damage> },
}

impl Damage {
    /// The heading under which its messages are summed up.
    pub fn kind(&self) -> Kind {
        match self {
            Self::Empty
            | Self::Null
            | Self::ShortRow(_)
            | Self::Rule
            | Self::Words
            | Self::NoBoardInText
            | Self::NoPuzzleInText
            | Self::BoardInText
            | Self::AnswerWithoutPuzzle => "rows without a puzzle",
            Self::Shifted { .. } | Self::ShiftedInList | Self::HiddenRows | Self::JoinedRows => {
                "rows with other fields than their neighbours"
            }
            Self::Length { .. }
            | Self::NoMarks
            | Self::Groups
            | Self::Gap
            | Self::Remark
            | Self::Rows { .. }
            | Self::LaterAttempt => "rows with too few or too many cells",
            Self::StackedRows { .. } => "boards that may be out of step",
            Self::DroppedZeros { .. } => "rows that may have lost leading zeros",
            Self::Cell { .. }
            | Self::ForeignDigit { .. }
            | Self::UnknownBlank(_)
            | Self::MixedBlanks(_) => "rows with a cell that is neither a digit nor a blank",
            #[cfg(feature = "python")]
            Self::OutOfRange(_) => "rows with a cell that is neither a digit nor a blank",
            Self::Rounded(_) => "rows that a spreadsheet rounded",
            Self::OtherSize { .. } => "boards of another size",
            Self::Json(_) => "lines that are not JSON objects",
            Self::Rules(_) | Self::LateRules(_) => "rows with rules that cannot be read",
            Self::InLine { damage, .. } | Self::BadTokens { damage, .. } => damage.kind(),
        }
    }

    /// Keeps the `numbers` of an answer, of which those above `size` spoil only their own cells.
    pub fn with_tokens(self, numbers: &[u8], size: usize) -> Self {
        let cells = numbers.iter().map(|&it| if usize::from(it) > size { u8::MAX } else { it });
        Self::BadTokens { cells: cells.collect(), damage: self.into() }
    }

    /// Whether the record's fields are in doubt, so that none of them can be trusted.
    pub fn is_of_record(&self) -> bool {
        use Damage::{HiddenRows, JoinedRows, Json, Shifted, ShiftedInList};

        matches!(self, Shifted { .. } | ShiftedInList | HiddenRows | JoinedRows | Json(_))
    }

    /// Whether nothing at all stands where a board should.
    pub fn is_absence(&self) -> bool {
        matches!(self, Self::Empty | Self::Null | Self::ShortRow(_))
    }
}

fn json_fault(line: &str) -> String {
    let fault = match serde_json::from_str::<BTreeMap<String, IgnoredAny>>(line) {
        Err(error) if !line.starts_with('[') => error.to_string(),
        _ => return "it is a list".into(),
    };
    let fault = fault.replace("expected a map", "expected an object");
    excerpt(&fault.replace("line 1 column", "character"), 120)
}

impl Remediable for Damage {
    fn remedy(&self) -> Option<Message> {
        match self {
            Self::DroppedZeros { .. } => Some(message![
                "if leading zeros were dropped, as a spreadsheet does, ",
                Setting::PadZeros,
                " restores them"
            ]),
            Self::UnknownBlank(blank) => {
                Some(message!["if it is meant as a blank, ", Setting::Blank.to(blank), " says so"])
            }
            Self::OtherSize { found, .. } => Some(message![
                "an input has one size, and ",
                Setting::Size.to(found),
                " chooses this one"
            ]),
            #[cfg(feature = "python")]
            Self::OutOfRange(_) => Some(message![
                "if the numbers are tokens, ",
                Setting::TokenOffset,
                " names the blank"
            ]),
            Self::NoPuzzleInText => {
                Some(message!["an input has one size, which ", Setting::Size, " chooses"])
            }
            Self::Length { expected: 81, found: 64 } => {
                Some(message!["if it is an 8x8 board, ", Setting::Size.to(8), " reads it"])
            }
            Self::Words => Some(message![
                "if such lines are titles, ",
                Setting::Layout.to("text"),
                " skips them"
            ]),
            Self::BoardInText => Some(message![Setting::Extract, " takes it out"]),
            Self::Rules(error) if error.may_be_other_data() => Some(message![
                "if the column holds no rules, ",
                Setting::Variant.to("classic"),
                " ignores it"
            ]),
            Self::LateRules(_) => {
                Some(message!["give the first row that key, with null for its value"])
            }
            Self::InLine { damage, .. } | Self::BadTokens { damage, .. } => damage.remedy(),
            _ => None,
        }
    }
}
