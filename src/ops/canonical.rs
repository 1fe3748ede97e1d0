//! `canonical`: the smallest equivalent form of each puzzle.

use super::column::Column;
use super::error::{OperationError, classic_puzzles};
use super::operation::{Context, Emit, Operation, RowCost};
use crate::board::{Alphabet, Canonicaliser, Puzzle};
use crate::report::Title;
use crate::rows::{Rows, Value, ValueKind};
use crate::sync::cancel::{Cancel, Cancelled};

/// A canonical form takes much longer than a solution.
pub const COST: RowCost = RowCost::steady(8);

pub struct Canonical;

type Form = Option<Puzzle>;

const FORM: Column<Form> = Column::new("canonical", ValueKind::Board, |row| board_or_null(row.own));

impl Operation for Canonical {
    type Input = Rows;
    type Own = Form;

    const TITLE: Title = Title { command: "canonical", done: "Named the classes of" };
    const COLUMNS: &[Column<Form>] =
        &[Column::PUZZLE, FORM, Column::FILE, Column::LINE, Column::CLUES, Column::ERROR];
    const BOARD: Column<Form> = FORM;

    fn default_columns(&self, _: bool) -> &'static [Column<Form>] {
        &Self::COLUMNS[..2]
    }

    fn process(
        &self,
        rows: &Rows,
        context: &mut Context,
        mut emit: impl Emit<Form>,
    ) -> Result<(), OperationError> {
        let forms = canonical_forms(classic_puzzles(rows, "equivalence is")?, context.cancel)?;
        for row in rows.iter() {
            emit(Some(row), None, &row.pick(&forms).copied())?;
        }
        Ok(())
    }

    fn row_cost(&self) -> RowCost {
        COST
    }
}

pub fn canonical_forms(puzzles: &[Puzzle], cancel: &Cancel) -> Result<Vec<Puzzle>, Cancelled> {
    let mut canonicaliser = Canonicaliser::default();
    puzzles.iter().map(|puzzle| cancel.check().map(|()| canonicaliser.canonical(puzzle))).collect()
}

/// A canonical form is a number, so its blanks are zeros.
pub fn board_or_null(form: &Option<Puzzle>) -> Value<'_> {
    form.as_ref().map_or(Value::Null, |form| Value::board(form.view(), &Alphabet::WITH_ZEROS))
}
