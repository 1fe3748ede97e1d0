//! Why a row holds no readable puzzle.

use crate::warnings::Kind;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Damage {
    #[error("the field is empty")]
    Empty,
    #[error("the value is null or missing")]
    Null,
    #[error("the row ends after field {0}")]
    ShortRow(usize),
    #[error("expected {expected} fields, found {found}")]
    Fields { expected: usize, found: usize },
    #[error("expected {expected} cells, found {found}")]
    Length { expected: usize, found: usize },
    #[error(
        "expected 81 cells, found {0} digits; if leading zeros were dropped, as a spreadsheet does, \
         --pad-zeros restores them"
    )]
    DroppedZeros(usize),
    #[error("cell {} is `{text}`, which is neither a digit nor a blank", index + 1)]
    Cell { index: usize, text: String },
    #[cfg(feature = "python")]
    #[error("a cell is not from 0 to 9")]
    OutOfRange,
    #[error("the cells are in groups of different sizes")]
    Groups,
    #[error(
        "`{0}` is a number that a spreadsheet rounded, and its digits are lost; export the original \
         again with the column formatted as text"
    )]
    Rounded(String),
    #[error("this looks like a {0}x{0} board, and only 9x9 can be read")]
    OtherSize(usize),
    #[error("this is a ruled line: the other puzzles do not write their blanks that way")]
    Rule,
    #[error("more text follows the board")]
    Remark,
    #[error("this is not a JSON object: {0}")]
    Json(String),
    #[error("expected a board of 9 rows, found {0}")]
    Rows(usize),
    #[error("in line {line}: {damage}")]
    InLine { line: u64, damage: Box<Damage> },
}

impl Damage {
    /// The heading under which warnings are summed up.
    pub fn kind(&self) -> Kind {
        match self {
            Self::Empty | Self::Null | Self::ShortRow(_) | Self::Rule => "rows without a puzzle",
            Self::Fields { .. }
            | Self::Length { .. }
            | Self::Groups
            | Self::Remark
            | Self::Rows(_) => "rows with too few or too many cells",
            Self::DroppedZeros(_) => "rows that may have lost leading zeros",
            Self::Cell { .. } => "rows with a cell that is neither a digit nor a blank",
            #[cfg(feature = "python")]
            Self::OutOfRange => "rows with a cell that is neither a digit nor a blank",
            Self::Rounded(_) => "rows that a spreadsheet rounded",
            Self::OtherSize(_) => "boards of another size",
            Self::Json(_) => "lines that are not JSON objects",
            Self::InLine { damage, .. } => damage.kind(),
        }
    }

    /// Whether nothing at all stands where a board should.
    pub fn is_absence(&self) -> bool {
        matches!(self, Self::Empty | Self::Null | Self::ShortRow(_))
    }
}
