//! The columns of one output.

use crate::board::RulePart;
use crate::rows::{Decoration, ValueKind};

/// What the encoder asks a row for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ColumnId {
    /// One of the operation's columns, by its index.
    Result(usize),
    /// An input column, by its slot in the selection.
    Kept(usize),
    /// What the formats without columns show.
    Board,
    /// What they show where there is no board.
    Status,
    /// What a drawing adds to that board.
    Decoration(Decoration),
    Role(Role),
}

/// What formats ask of every operation. It is null where an operation has no such column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    Puzzle,
    Solution,
    Level,
    Error,
    /// The puzzle that was read, which `augment` does not write.
    InputPuzzle,
    /// One column of the puzzle's rules.
    Rule(RulePart),
    /// How many cells its input's boards have.
    Cells,
    /// A short sentence, for a row that is known not to be `unique`.
    Verdict,
}

#[derive(Clone, Debug)]
pub struct Heading {
    pub column: ColumnId,
    pub name: String,
    /// The bytes of a name that is not UTF-8.
    pub raw_name: Option<Vec<u8>>,
    pub kind: ValueKind,
    /// For a column of words that an array shows as numbers, all its words. They count from 1.
    pub numbered: Vec<&'static str>,
    /// How many slots it takes: a kept board may have one for each cell.
    pub slots: usize,
    /// The type that a kept column had in the input.
    #[cfg(feature = "parquet")]
    pub field: Option<arrow_schema::FieldRef>,
}

impl Heading {
    pub fn new(column: ColumnId, name: String, kind: ValueKind) -> Self {
        Self {
            column,
            name,
            raw_name: None,
            kind,
            numbered: Vec::new(),
            slots: 1,
            #[cfg(feature = "parquet")]
            field: None,
        }
    }
}
