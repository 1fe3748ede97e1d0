//! `solve`: a verdict for each puzzle.

use super::canonical::{board_or_null, canonical_forms};
use super::column::Column;
use super::error::{OperationError, classic_puzzles};
use super::minimal::are_minimal;
use super::operation::{Context, Emit, Operation, RowCost};
use super::rate;
use crate::board::Puzzle;
use crate::rating::Difficulty;
use crate::report::Title;
use crate::rows::{Rows, ValueKind};
use crate::solver::Solver;

pub struct Solve(pub Solver);

/// What is worked out only if its column is wanted.
#[derive(Default)]
pub struct Extras {
    minimal: Option<bool>,
    canonical: Option<Puzzle>,
    difficulty: Option<Difficulty>,
}

const MINIMAL: Column<Extras> =
    Column::new("minimal", ValueKind::Flag, |row| row.own.minimal.into());
const CANONICAL: Column<Extras> =
    Column::new("canonical", ValueKind::Board, |row| board_or_null(&row.own.canonical));
const RATING: Column<Extras> =
    Column::new("rating", ValueKind::Tenths, |row| rate::rating(row.own.difficulty));
const LEVEL: Column<Extras> =
    Column::new("level", ValueKind::Word, |row| rate::level(row.own.difficulty));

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
        CANONICAL,
        RATING,
        LEVEL,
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
        let if_wanted = |column, what| {
            if context.wants(column) { classic_puzzles(rows, what) } else { Ok(&[][..]) }
        };
        let minimal = are_minimal(self.0, if_wanted(&MINIMAL, "`minimal` is")?, context.cancel)?;
        let canonical = canonical_forms(if_wanted(&CANONICAL, "equivalence is")?, context.cancel)?;
        let is_rated = context.wants(&RATING) || context.wants(&LEVEL);
        let difficulties = rate::difficulties_if(is_rated, rows, context.cancel)?;
        let has_extras = minimal.len() + canonical.len() + difficulties.len() > 0;
        let mut extras = Extras::default();
        for row in rows.iter() {
            if has_extras {
                extras.minimal = row.pick(&minimal).copied().flatten();
                extras.canonical = row.pick(&canonical).copied();
                extras.difficulty = row.pick(&difficulties).copied().flatten();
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
