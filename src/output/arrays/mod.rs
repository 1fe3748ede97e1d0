//! NumPy's `.npy` and `.npz`. Workers turn each column of a chunk into bytes, and the writer joins them.
//!
//! Every row is in every array, so that none shifts against another. Where a row has no value, a
//! board is [`NO_BOARD`] in every cell, and a number is NaN.

mod numbers;
mod writer;

use std::borrow::Cow;

use numbers::{Number, Seen};
pub use writer::Writer;

use super::{ColumnId, Heading, OutputErrorKind, OutputPlan};
use crate::board::{Cells, NO_BOARD};
use crate::rows::{Value, ValueKind};

/// The greatest with which a 9 stays below [`NO_BOARD`].
pub const MAX_TOKEN_OFFSET: u8 = NO_BOARD - 10;

/// Reads an input's board in any spelling, from its one field or from a field for each cell.
pub type BoardReader = Box<dyn Fn(&[Cow<str>]) -> Option<Cells> + Send + Sync>;

/// The columns of one chunk.
pub struct Columns {
    parts: Vec<Part>,
    token_offset: u8,
    rows: u64,
}

struct Part {
    column: Column,
    bytes: Vec<u8>,
}

/// What is known of a column from some of its rows.
struct Column {
    name: String,
    content: Content,
    /// The rows without a value.
    gaps: u64,
    first_gap: Option<u64>,
}

#[derive(Clone, Copy, PartialEq)]
enum Content {
    Boards,
    Numbers(Seen),
    /// It gets no array.
    Text,
}

impl Columns {
    pub fn new(plan: &OutputPlan) -> Self {
        let part = |heading| Part { column: Column::new(heading), bytes: Vec::new() };
        let token_offset = plan.options.token_offset.unwrap_or(0) as u8;
        Self { parts: plan.headings.iter().map(part).collect(), token_offset, rows: 0 }
    }

    /// Refuses a plan that no rows could make arrays of.
    pub fn check(plan: &OutputPlan) -> Result<(), OutputErrorKind> {
        let offset = plan.options.token_offset.unwrap_or(0);
        if !(0..=MAX_TOKEN_OFFSET.into()).contains(&offset) {
            return Err(OutputErrorKind::TokenOffset(offset));
        }
        if plan.headings.iter().all(|heading| Column::new(heading).content == Content::Text) {
            return Err(OutputErrorKind::NoArrays);
        }
        Ok(())
    }

    pub fn push<'v>(&mut self, plan: &OutputPlan, value: &dyn Fn(ColumnId) -> Value<'v>) {
        for (Part { column, bytes }, heading) in self.parts.iter_mut().zip(&plan.headings) {
            let is_gap = match &mut column.content {
                Content::Boards => {
                    let board = board(plan, heading, value);
                    let tokens = board.map(|cells| cells.map(|digit| digit + self.token_offset));
                    bytes.extend_from_slice(&tokens.unwrap_or([NO_BOARD; _]));
                    board.is_none()
                }
                Content::Numbers(seen) => {
                    let Some(number) = Number::of(value(heading.column)) else {
                        column.content = Content::Text;
                        continue;
                    };
                    seen.add(number);
                    number.store(bytes);
                    number.is_gap()
                }
                Content::Text => false,
            };
            if is_gap {
                column.gaps += 1;
                column.first_gap.get_or_insert(self.rows);
            }
        }
        self.rows += 1;
    }

    pub fn bytes(&self) -> usize {
        self.parts.iter().map(|part| part.bytes.len()).sum()
    }
}

fn board<'v>(
    plan: &OutputPlan,
    heading: &Heading,
    value: &dyn Fn(ColumnId) -> Value<'v>,
) -> Option<Cells> {
    let ColumnId::Kept(first) = heading.column else { return value(heading.column).cells() };
    let fields = (first..first + heading.slots).map(|slot| value(ColumnId::Kept(slot)).into_text());
    plan.read_board.as_ref()?(&Vec::from_iter(fields))
}

impl Column {
    fn new(heading: &Heading) -> Self {
        let content = match (heading.kind, heading.column) {
            (ValueKind::Board, _) => Content::Boards,
            (ValueKind::Number, _) => Content::Numbers(Seen::of(Number::Integer(0))),
            (ValueKind::Tenths, _) => Content::Numbers(Seen::of(Number::Float(0.0))),
            (ValueKind::Flag, _) => Content::Numbers(Seen::of(Number::Flag(false))),
            // An input's column holds numbers until a row shows otherwise.
            (ValueKind::Text, ColumnId::Kept(_)) => Content::Numbers(Seen::default()),
            (ValueKind::Text | ValueKind::Word, _) => Content::Text,
        };
        Self { name: heading.name.clone(), content, gaps: 0, first_gap: None }
    }

    /// Adds what `later` says of the rows from `first_row` on.
    fn extend(&mut self, later: &Self, first_row: u64) {
        self.content = match (self.content, later.content) {
            (Content::Boards, _) => Content::Boards,
            (Content::Numbers(seen), Content::Numbers(more)) => {
                seen.with(more).map_or(Content::Text, Content::Numbers)
            }
            _ => Content::Text,
        };
        self.gaps += later.gaps;
        self.first_gap = self.first_gap.or(later.first_gap.map(|row| first_row + row));
    }
}
