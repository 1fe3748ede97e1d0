//! `dedupe`: drops rows whose puzzle is equivalent to an earlier one, or to one in other files.

mod index;
mod key;
mod seen;

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

pub use index::Index;
pub use key::Keys;
pub use seen::{Match, Seen};

use super::canonical::{self, board_or_null, canonical_forms};
use super::column::Column;
use super::error::{OperationError, boards_of_clues};
use super::operation::{Context, Emit, Operation, RowCost};
use crate::board::CanonicalForm;
use crate::message::message;
use crate::ops::in_order::InOrder;
use crate::report::{Findings, Title};
use crate::rows::{Rows, Value, ValueKind};

pub struct Dedupe {
    /// Compare boards as they are, not their canonical forms.
    exact: bool,
    writes: Writes,
    /// The rows so far. If there is something to compare `against`, they are not remembered.
    seen: InOrder<Seen>,
    against: Option<Arc<Seen>>,
    kept: AtomicU64,
    dropped: AtomicU64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Writes {
    Kept,
    Dropped,
    Nothing,
}

pub struct Comparison {
    /// Where an equivalent puzzle stands. A row without one is kept.
    pub found: Option<Match>,
    canonical: Option<CanonicalForm>,
}

const CANONICAL: Column<Comparison> =
    Column::new("canonical", ValueKind::Board, |row| board_or_null(&row.own.canonical));
const MATCH_FILE: Column<Comparison> = Column::new("match_file", ValueKind::Text, |row| {
    row.own.found.as_ref().map_or(Value::Null, |found| Value::Text((*found.file).into()))
});
const MATCH_LINE: Column<Comparison> = Column::new("match_line", ValueKind::Number, |row| {
    row.own.found.as_ref().map(|found| found.line).into()
});

impl Dedupe {
    /// `against` must have been seen with the same `exact`.
    pub fn new(exact: bool, writes: Writes, against: Option<Arc<Seen>>) -> Self {
        Self { exact, writes, seen: InOrder::default(), against, kept: 0.into(), dropped: 0.into() }
    }

    /// All that its run has seen, to compare other rows against.
    pub fn take_seen(&self) -> Arc<Seen> {
        Arc::new(self.seen.peek(std::mem::take))
    }
}

impl Operation for Dedupe {
    type Input = Rows;
    type Own = Comparison;

    const TITLE: Title = Title { command: "dedupe", done: "Compared" };
    const COLUMNS: &[Column<Comparison>] = &[
        Column::PUZZLE,
        Column::FILE,
        Column::LINE,
        Column::CLUES,
        Column::ERROR,
        CANONICAL,
        MATCH_FILE,
        MATCH_LINE,
    ];
    const BOARD: Column<Comparison> = Column::PUZZLE;

    fn default_columns(&self, _: bool) -> &'static [Column<Comparison>] {
        match self.writes {
            Writes::Dropped => {
                &[Column::FILE, Column::LINE, Column::PUZZLE, MATCH_FILE, MATCH_LINE]
            }
            Writes::Kept | Writes::Nothing => &[Column::PUZZLE],
        }
    }

    fn process(
        &self,
        rows: &Rows,
        context: &mut Context,
        mut emit: impl Emit<Comparison>,
    ) -> Result<(), OperationError> {
        let boards = boards_of_clues(rows, "`dedupe` is")?;
        if !self.exact {
            canonical::boards_of(rows).map_err(|error| OperationError::OnlyExact(error.into()))?;
        }
        let needs_forms = !self.exact || context.wants(&CANONICAL);
        let forms = if needs_forms { canonical_forms(rows, context.cancel)? } else { Vec::new() };
        let keys = if self.exact {
            Keys::new(boards.kind(), boards.iter())
        } else {
            Keys::new(boards.kind(), forms.iter().map(CanonicalForm::view))
        };
        if self.against.as_ref().is_some_and(|other| other.is_unlike(rows)) {
            context.warnings.add_once("boards unlike the others", || {
                message![format!(
                    "the puzzles are read as {}, and those that they are compared with have another \
                     size, other boxes or another first digit, so equal text is no match",
                    boards.kind().with_boxes()
                )]
            });
        }
        let matches = match &self.against {
            Some(other) => keys.iter().map(|key| other.find(key)).collect(),
            None => context.in_order(&self.seen, |seen| seen.find_or_add(rows, &keys))??,
        };
        let dropped = matches.iter().flatten().count() as u64;
        self.dropped.fetch_add(dropped, Relaxed);
        self.kept.fetch_add(rows.len() as u64 - dropped, Relaxed);
        for row in rows.iter() {
            let found = row.pick(&matches).cloned().flatten();
            emit(Some(row), None, &Comparison { found, canonical: row.pick(&forms).copied() })?;
        }
        Ok(())
    }

    fn row_cost(&self) -> RowCost {
        if self.exact { RowCost::steady(1) } else { canonical::COST }
    }

    fn is_written(&self, row: &Comparison) -> bool {
        self.writes == if row.found.is_some() { Writes::Dropped } else { Writes::Kept }
    }

    fn repeats_input(&self) -> bool {
        self.writes == Writes::Kept
    }

    fn findings(&self) -> Findings {
        let figures =
            vec![("kept", self.kept.load(Relaxed)), ("dropped", self.dropped.load(Relaxed))];
        Findings { figures, ..Findings::default() }
    }
}
