//! `canonical`: the smallest equivalent form of each puzzle.

use super::column::Column;
use super::error::{OperationError, boards_of_clues};
use super::operation::{Context, Emit, Operation, RowCost};
use crate::board::{Alphabet, BoardList, CanonicalForm, Canonicaliser};
use crate::cancel::Cancel;
use crate::report::Title;
use crate::rows::{Rows, Value, ValueKind};

/// A canonical form takes much longer than a solution.
pub const COST: RowCost = RowCost::steady(8);

pub struct Canonical;

type Form = Option<CanonicalForm>;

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
        let forms = canonical_forms(rows, context.cancel)?;
        for row in rows.iter() {
            emit(Some(row), None, &row.pick(&forms).copied())?;
        }
        Ok(())
    }

    fn row_cost(&self) -> RowCost {
        COST
    }
}

/// The rows' boards, if they are of a kind that has canonical forms.
pub fn boards_of(rows: &Rows) -> Result<&BoardList, OperationError> {
    let boards = boards_of_clues(rows, "equivalence is")?;
    if !CanonicalForm::exists_for(boards.kind()) {
        return Err(OperationError::other_boards("equivalence is", "boards up to 9x9", rows));
    }
    Ok(boards)
}

/// One for each readable row.
pub fn canonical_forms(rows: &Rows, cancel: &Cancel) -> Result<Vec<CanonicalForm>, OperationError> {
    let (boards, mut canonicaliser) = (boards_of(rows)?, Canonicaliser::default());
    let mut forms = Vec::with_capacity(boards.len());
    for board in boards.iter() {
        cancel.check()?;
        forms.push(canonicaliser.canonical(board));
    }
    Ok(forms)
}

/// A canonical form is a number, so its blanks are zeros.
pub fn board_or_null(form: &Form) -> Value<'_> {
    form.as_ref().map_or(Value::Null, |form| Value::board(form.view(), &Alphabet::WITH_ZEROS))
}
