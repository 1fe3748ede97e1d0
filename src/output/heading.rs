//! The columns of one output.

use crate::rows::{Decoration, ValueKind};

/// What the encoder asks a row for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ColumnId {
    /// One of the operation's columns, by its index.
    Own(usize),
    /// An input column, by its slot in the selection.
    Kept(usize),
    /// What the formats without columns show.
    Board,
    /// What they show where there is no board.
    Status,
    /// What a drawing adds to that board.
    Decoration(Decoration),
}

#[derive(Clone, Debug)]
pub struct Heading {
    pub column: ColumnId,
    pub name: String,
    #[cfg_attr(not(feature = "parquet"), expect(dead_code, reason = "text has no types"))]
    pub kind: ValueKind,
    /// The type that a kept column had in the input.
    #[cfg(feature = "parquet")]
    pub field: Option<arrow_schema::FieldRef>,
}

impl Heading {
    pub fn new(column: ColumnId, name: String, kind: ValueKind) -> Self {
        Self {
            column,
            name,
            kind,
            #[cfg(feature = "parquet")]
            field: None,
        }
    }
}
