//! `solve`: a verdict for each puzzle.

use super::canonical::{board_or_null, canonical_forms};
use super::column::Column;
use super::error::{OperationError, boards_of_clues};
use super::minimal::{are_minimal, minimized};
use super::operation::{Context, Emit, Operation, RowCost};
use super::rate;
use crate::board::CanonicalForm;
use crate::message::message;
use crate::rating::Difficulty;
use crate::report::Title;
use crate::rows::{Rows, Value, ValueKind, at_line};
use crate::solver::{Solver, Status};

pub struct Solve(pub Solver);

/// What is worked out only if its column is wanted.
#[derive(Default)]
pub struct Extras {
    minimal: Option<bool>,
    minimized: Option<Vec<u8>>,
    canonical: Option<CanonicalForm>,
    difficulty: Option<Difficulty>,
}

impl Extras {
    /// The cells of a board of the row's shape.
    pub fn minimized(&self) -> Option<&[u8]> {
        self.minimized.as_deref()
    }
}

const MINIMAL: Column<Extras> =
    Column::new("minimal", ValueKind::Flag, |row| row.own.minimal.into());
const MINIMIZED: Column<Extras> = Column::new("minimized", ValueKind::Board, |row| {
    let (Some(cells), Some(input)) = (row.own.minimized(), row.input) else { return Value::Null };
    Value::Board(cells, input.kind().shape, input.alphabet())
});
const CANONICAL: Column<Extras> =
    Column::new("canonical", ValueKind::Board, |row| board_or_null(&row.own.canonical));
const RATING: Column<Extras> =
    Column::new("rating", ValueKind::Tenths, |row| rate::rating(row.own.difficulty));
const LEVEL: Column<Extras> =
    Column::new("level", ValueKind::Word, |row| rate::level(row.own.difficulty));
const CAPPED: Column<Extras> =
    Column::new("capped", ValueKind::Flag, |row| row.own.difficulty.map(|it| it.capped).into());

impl Operation for Solve {
    type Input = Rows;
    type Own = Extras;

    const TITLE: Title = Title { command: "solve", done: "Solved" };
    const COLUMNS: &[Column<Extras>] = &[
        Column::PUZZLE,
        Column::SOLUTION,
        Column::STATUS,
        Column::FILE,
        Column::LINE,
        Column::CLUES,
        Column::GUESSES,
        Column::LATENCY,
        Column::ERROR,
        MINIMAL,
        MINIMIZED,
        CANONICAL,
        RATING,
        LEVEL,
        CAPPED,
    ];
    const BOARD: Column<Extras> = Column::SOLUTION;

    fn default_columns(&self, _: bool) -> &'static [Column<Extras>] {
        &Self::COLUMNS[..3]
    }

    fn process(
        &self,
        rows: &Rows,
        context: &mut Context,
        mut emit: impl Emit<Extras>,
    ) -> Result<(), OperationError> {
        context.solve(self.0, rows)?;
        let (solver, cancel) = (self.0, context.cancel);
        let (mut minimal, mut smaller, mut canonical) = (Vec::new(), Vec::new(), Vec::new());
        if context.wants(&CANONICAL) {
            canonical = canonical_forms(rows, cancel)?;
        }
        let is_rated = rate::is_wanted(context, rows.boards().kind()) || context.wants(&CAPPED);
        let difficulties = rate::difficulties_if(is_rated, rows, cancel)?;
        if context.wants(&MINIMAL) {
            minimal = are_minimal(solver, boards_of_clues(rows, "`minimal` is")?, cancel)?;
        }
        if context.wants(&MINIMIZED) {
            smaller = minimized(solver, boards_of_clues(rows, "`minimized` is")?, cancel)?;
        }
        let has_extras = minimal.len() + smaller.len() + canonical.len() + difficulties.len() > 0;
        let mut extras = Extras::default();
        for row in rows.iter() {
            if has_extras {
                extras.minimal = row.pick(&minimal).copied().flatten();
                extras.minimized = row.pick_mut(&mut smaller).and_then(Option::take);
                extras.canonical = row.pick(&canonical).copied();
                extras.difficulty = row.pick(&difficulties).copied().flatten();
                let is_unique =
                    row.pick(context.outcomes).is_some_and(|it| it.status() == Status::Unique);
                let lacks_one = !minimal.is_empty() && extras.minimal.is_none()
                    || !smaller.is_empty() && extras.minimized.is_none();
                if is_unique && lacks_one {
                    let text = "the guesses ran out before every clue had been tried, so a column is empty";
                    context.warnings.add("puzzles that were not minimized", || {
                        at_line(row.file(), row.line(), message![text])
                    });
                }
            }
            emit(Some(row), row.pick(context.outcomes), &extras)?;
        }
        Ok(())
    }

    fn row_cost(&self) -> RowCost {
        RowCost::of_solving(self.0)
    }

    fn solver(&self) -> Solver {
        self.0
    }
}
