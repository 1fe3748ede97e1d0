//! NumPy's `.npy` and `.npz`. Workers turn each column of a chunk into bytes, and the writer joins them.
//!
//! Every row is in every array, so that none shifts against another. Where a row has no value, a
//! board is [`NO_BOARD`] in every cell, and a number is NaN.

mod numbers;
mod writer;

use numbers::{Number, NumbersSeen};
pub use writer::ArrayWriter;

use super::{ColumnId, Heading, OutputErrorKind, OutputPlan, Role};
use crate::board::NO_BOARD;
use crate::rows::{Value, ValueKind};

/// Refuses an offset with which a digit of boards with so many cells would reach [`NO_BOARD`].
fn check_token_offset(offset: i64, cells: usize) -> Result<(), OutputErrorKind> {
    let most = i64::from(NO_BOARD) - 1 - cells.isqrt() as i64;
    if (0..=most).contains(&offset) {
        Ok(())
    } else {
        Err(OutputErrorKind::TokenOffset { offset, most })
    }
}

/// The columns of one chunk.
pub struct ArrayColumns {
    parts: Vec<ColumnBytes>,
    token_offset: u8,
    /// Of each board. A chunk's rows are of one input, and so of one size.
    cells: usize,
    rows: u64,
}

struct ColumnBytes {
    column: ColumnProfile,
    bytes: Vec<u8>,
}

/// What is known of a column from some of its rows.
struct ColumnProfile {
    name: String,
    content: Content,
    /// The rows without a value.
    gaps: u64,
    first_gap: Option<u64>,
}

#[derive(Clone, Copy, PartialEq)]
enum Content {
    Boards,
    Numbers(NumbersSeen),
    /// It gets no array.
    Text,
}

impl ArrayColumns {
    pub fn new(plan: &OutputPlan) -> Self {
        let part = |heading| ColumnBytes { column: ColumnProfile::new(heading), bytes: Vec::new() };
        let token_offset = plan.options.token_offset.unwrap_or(0) as u8;
        Self {
            parts: plan.headings.iter().map(part).collect(),
            token_offset,
            cells: plan.shape.cells(),
            rows: 0,
        }
    }

    /// Refuses a plan that no rows could make arrays of.
    pub fn check(plan: &OutputPlan) -> Result<(), OutputErrorKind> {
        check_token_offset(plan.options.token_offset.unwrap_or(0), plan.shape.cells())?;
        if plan.headings.iter().all(|heading| ColumnProfile::new(heading).content == Content::Text)
        {
            return Err(OutputErrorKind::NoArrays);
        }
        Ok(())
    }

    pub fn push<'v>(&mut self, plan: &OutputPlan, value: &dyn Fn(ColumnId) -> Value<'v>) {
        if self.rows == 0
            && let Value::Number(cells) = value(ColumnId::Role(Role::Cells))
        {
            self.cells = cells as usize;
        }
        for (ColumnBytes { column, bytes }, heading) in self.parts.iter_mut().zip(&plan.headings) {
            let is_gap = match &mut column.content {
                Content::Boards => {
                    let start = bytes.len();
                    push_board(plan, heading, value, bytes);
                    let is_gap = bytes.len() != start + self.cells;
                    bytes.resize(start + self.cells, 0);
                    for token in &mut bytes[start..] {
                        *token =
                            if is_gap { NO_BOARD } else { token.saturating_add(self.token_offset) };
                    }
                    is_gap
                }
                Content::Numbers(seen) => {
                    let Some(number) = Number::of(numbered(heading, value(heading.column))) else {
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

fn numbered<'v>(heading: &Heading, value: Value<'v>) -> Value<'v> {
    let Value::Word(word) = value else { return value };
    heading
        .numbered
        .iter()
        .position(|&it| it == word)
        .map_or(value, |at| Value::Number(at as u64 + 1))
}

/// Adds the cells of a row's board, if it has one.
fn push_board<'v>(
    plan: &OutputPlan,
    heading: &Heading,
    value: &dyn Fn(ColumnId) -> Value<'v>,
    out: &mut Vec<u8>,
) {
    if let (ColumnId::Kept(first), Some(read)) = (heading.column, &plan.read_board) {
        let fields =
            (first..first + heading.slots).map(|slot| value(ColumnId::Kept(slot)).into_text());
        return out.extend(read(&Vec::from_iter(fields)).unwrap_or_default());
    }
    match value(heading.column) {
        Value::Board(cells, ..) => out.extend_from_slice(cells),
        other => out.extend(other.to_board().map(|board| board.cells).unwrap_or_default()),
    }
}

impl ColumnProfile {
    fn new(heading: &Heading) -> Self {
        let content = match (heading.kind, heading.column) {
            (ValueKind::Board, _) => Content::Boards,
            (ValueKind::Number, _) => Content::Numbers(NumbersSeen::of(Number::Integer(0))),
            (ValueKind::Tenths, _) => Content::Numbers(NumbersSeen::of(Number::Float(0.0))),
            (ValueKind::Flag, _) => Content::Numbers(NumbersSeen::of(Number::Flag(false))),
            // An input's column holds numbers until a row shows otherwise.
            (ValueKind::Text, ColumnId::Kept(_)) => Content::Numbers(NumbersSeen::default()),
            (ValueKind::Word, _) if !heading.numbered.is_empty() => {
                Content::Numbers(NumbersSeen::of(Number::Integer(0)))
            }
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
