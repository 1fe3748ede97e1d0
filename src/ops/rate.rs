//! `rate`: how hard each puzzle is for a person.

use std::sync::Mutex;
use std::time::Instant;

use super::column::{Column, ResultRow};
use super::error::{OperationError, classic_puzzles};
use super::operation::{Context, Emit, Operation, RowCost};
use crate::board::{BoardKind, Puzzle};
use crate::cancel::{Cancel, Cancelled};
use crate::lock::lock;
use crate::rating::{Difficulty, Level, Rater, Rating, Technique};
use crate::report::{Findings, Spread, Title};
use crate::rows::{Decoration, Rows, Value, ValueKind};
use crate::solver::{Outcome, Solver};

/// The easiest puzzles take 10 µs, and the hardest a few thousand times as long.
pub const COST: RowCost = RowCost { usual: 32, worst: 1000 };

/// Stands among a run's columns for a `level` that is left out, not refused, where there is none.
pub const LEVEL_IF_RATED: &str = "level, if rated";

pub struct Rate {
    limit: Rating,
    counts: Mutex<DifficultyCounts>,
}

/// How many puzzles have each level, and each hardest technique.
#[derive(Default)]
pub struct DifficultyCounts {
    levels: [u64; Level::ALL.len()],
    techniques: [u64; Technique::ALL.len()],
    capped: u64,
}

impl DifficultyCounts {
    pub fn add(&mut self, found: &[Found]) {
        for difficulty in found.iter().flatten() {
            self.capped += u64::from(difficulty.capped);
            if let Some(level) = difficulty.level() {
                self.levels[level as usize] += 1;
            }
            if let Some(technique) = difficulty.technique {
                self.techniques[technique as usize] += 1;
            }
        }
    }

    pub fn findings(&self) -> Findings {
        let levels = Level::ALL.map(Level::name).into_iter().zip(self.levels);
        let techniques = Technique::ALL.map(Technique::name).into_iter().zip(self.techniques);
        let spreads = vec![
            Spread::new("levels", "level", levels),
            Spread::new("techniques", "technique", techniques),
        ];
        let figures = vec![("capped", self.capped)];
        Findings { figures, spreads, times_human_steps: true, ..Findings::default() }
    }
}

/// Only a puzzle with one solution has a difficulty.
type Found = Option<Difficulty>;

impl Rate {
    /// Stops at the first step that is harder than any `limit`.
    pub fn new(limit: Option<Rating>) -> Self {
        Self { limit: limit.unwrap_or(Rating::MAX), counts: Mutex::default() }
    }
}

impl Operation for Rate {
    type Input = Rows;
    type Own = Found;

    const TITLE: Title = Title { command: "rate", done: "Rated" };
    const COLUMNS: &[Column<Found>] = &[
        Column::PUZZLE,
        Column::new("rating", ValueKind::Tenths, |row| rating(*row.own)),
        Column::new("level", ValueKind::Word, |row| level(*row.own)),
        Column::new("technique", ValueKind::Word, |row| row.own.and_then(|it| it.technique).into()),
        Column::STATUS,
        Column::new("capped", ValueKind::Flag, |row| row.own.map(|it| it.capped).into()),
        Column::new("pearl", ValueKind::Tenths, |row| row.own.map(|it| it.pearl).into()),
        Column::new("diamond", ValueKind::Tenths, |row| row.own.map(|it| it.diamond).into()),
        Column::new("steps", ValueKind::Number, |row| row.own.map(|it| u64::from(it.steps)).into()),
        Column::SOLUTION,
        Column::FILE,
        Column::LINE,
        Column::CLUES,
        Column::GUESSES,
        Column::LATENCY,
        Column::ERROR,
    ];
    const BOARD: Column<Found> = Column::PUZZLE;

    fn default_columns(&self, _: bool) -> &'static [Column<Found>] {
        // Under a limit, many a rating is only a bound.
        &Self::COLUMNS[..if self.limit == Rating::MAX { 5 } else { 6 }]
    }

    fn process(
        &self,
        rows: &Rows,
        context: &mut Context,
        mut emit: impl Emit<Found>,
    ) -> Result<(), OperationError> {
        let found = difficulties(puzzles_of(rows)?, self.limit, context.outcomes, context.cancel)?;
        for row in rows.iter() {
            emit(Some(row), row.pick(context.outcomes), &row.pick(&found).copied().flatten())?;
        }
        lock(&self.counts).add(&found);
        Ok(())
    }

    fn decoration(row: ResultRow<'_, Found>, part: Decoration) -> Value<'_> {
        decoration(*row.own, part)
    }

    fn row_cost(&self) -> RowCost {
        COST
    }

    fn findings(&self) -> Findings {
        lock(&self.counts).findings()
    }
}

/// Whether anybody will look at the rating or the level of boards of this kind.
pub fn is_wanted(context: &Context, kind: BoardKind) -> bool {
    let wants = |name| context.columns.contains(&name);
    wants("rating") || wants("level") || wants(LEVEL_IF_RATED) && kind == BoardKind::CLASSIC
}

pub fn puzzles_of(rows: &Rows) -> Result<&[Puzzle], OperationError> {
    classic_puzzles(rows, "rating is")
}

/// A difficulty for each readable row if they are wanted, and otherwise none.
pub fn difficulties_if(
    is_wanted: bool,
    rows: &Rows,
    cancel: &Cancel,
) -> Result<Vec<Found>, OperationError> {
    let puzzles = if is_wanted { puzzles_of(rows)? } else { &[] };
    Ok(difficulties(puzzles, Rating::MAX, &mut Vec::new(), cancel)?)
}

/// Solves the puzzles into `outcomes`, and rates those that have one solution.
pub fn difficulties(
    puzzles: &[Puzzle],
    limit: Rating,
    outcomes: &mut Vec<Outcome>,
    cancel: &Cancel,
) -> Result<Vec<Found>, Cancelled> {
    if puzzles.is_empty() {
        outcomes.clear();
        return Ok(Vec::new());
    }
    Solver::new().solve_into(puzzles, outcomes, cancel)?;
    let mut rater = Rater::default();
    let rate = |(puzzle, outcome)| difficulty(&mut rater, puzzle, outcome, limit, cancel);
    puzzles.iter().zip(outcomes).map(rate).collect()
}

/// Rates a solved puzzle if it has one solution, and adds the time to its latency.
pub fn difficulty(
    rater: &mut Rater,
    puzzle: &Puzzle,
    outcome: &mut Outcome,
    limit: Rating,
    cancel: &Cancel,
) -> Result<Found, Cancelled> {
    cancel.check()?;
    let started = Instant::now();
    let found = outcome.only_solution().map(|solution| rater.rate(puzzle, solution, limit, cancel));
    outcome.add_latency(started.elapsed());
    found.transpose()
}

/// The rating as a drawing's caption.
pub fn decoration(found: Found, part: Decoration) -> Value<'static> {
    let (Some(found), Decoration::Caption) = (found, part) else { return Value::Null };
    let bound = if found.capped { "at least " } else { "" };
    let level = found.level().map(|level| format!(" ({level})")).unwrap_or_default();
    format!("Rating: {bound}{}{level}", found.rating).into()
}

pub fn rating(found: Found) -> Value<'static> {
    found.map(|it| it.rating).into()
}

pub fn level(found: Found) -> Value<'static> {
    found.and_then(|it| it.level()).map_or(Value::Null, |level| Value::Word(level.name()))
}

impl From<Rating> for Value<'_> {
    fn from(rating: Rating) -> Self {
        Self::Tenths(rating.tenths())
    }
}

impl From<Technique> for Value<'_> {
    fn from(technique: Technique) -> Self {
        Self::Word(technique.name())
    }
}
