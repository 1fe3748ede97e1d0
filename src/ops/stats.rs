//! `stats`: what is in a dataset, as counts of rows.

use std::collections::BTreeMap;
use std::sync::Mutex;

use super::canonical::{self, canonical_forms};
use super::column::Column;
use super::dedupe::{Index, Keys};
use super::error::OperationError;
use super::held::HeldResults;
use super::operation::{Context, Emit, Operation, RowCost};
use super::rate::{self, DifficultyCounts};
use crate::board::{CanonicalForm, Shape};
use crate::lock::lock;
use crate::message::message;
use crate::rating::Rating;
use crate::report::{Findings, Spread, Title};
use crate::rows::{Row, Rows, Value, ValueKind};
use crate::solver::{Outcome, Solver, Status};

pub struct DatasetStats {
    difficulties: Option<Mutex<DifficultyCounts>>,
    counts: Mutex<Counts>,
    /// The distinct boards, and the distinct classes. Their sizes do not depend on the order of rows.
    boards: Mutex<Index>,
    classes: Mutex<Index>,
}

/// How many rows have one value of one measure.
#[derive(Clone)]
pub struct Tally {
    pub measure: &'static str,
    pub value: String,
    pub rows: u64,
}

struct Counts {
    /// The number of each one's first task, and its rows.
    files: BTreeMap<String, (u64, u64)>,
    statuses: [u64; Status::ALL.len()],
    clues: [u64; MOST_CLUES + 1],
    /// By their number of binary digits.
    guesses: [u64; 65],
    answers: [u64; ANSWERS.len()],
}

const MOST_CLUES: usize = Shape::MAX_SIZE * Shape::MAX_SIZE;
const ANSWERS: [&str; 3] = ["right", "wrong", "missing"];

const MEASURE: Column<Tally> =
    Column::new("measure", ValueKind::Text, |row| Value::Text(row.own.measure.into()));

impl DatasetStats {
    /// With `rates`, it also counts levels and techniques.
    pub fn new(rates: bool) -> Self {
        let (files, statuses, answers) = Default::default();
        let counts = Counts { files, statuses, clues: [0; _], guesses: [0; 65], answers };
        let (boards, classes) = Default::default();
        Self { difficulties: rates.then(Mutex::default), counts: counts.into(), boards, classes }
    }

    fn add_to_indices(&self, rows: &Rows, context: &mut Context) -> Result<(), OperationError> {
        let kind = rows.boards().kind();
        let keys = Keys::new(kind, rows.boards().iter());
        lock(&self.boards).add_all(&keys)?;
        if let Err(cause) = canonical::boards_of(rows) {
            context.warnings.add_once("boards without classes", || {
                message![format!("{cause}, so only identical ones count as duplicates")]
            });
            return Ok(());
        }
        let forms = canonical_forms(rows, context.cancel)?;
        let keys = Keys::new(kind, forms.iter().map(CanonicalForm::view));
        lock(&self.classes).add_all(&keys)
    }
}

impl Operation for DatasetStats {
    type Input = Rows;
    type Own = Tally;

    const TITLE: Title = Title { command: "stats", done: "Profiled" };
    const COLUMNS: &[Column<Tally>] = &[
        MEASURE,
        Column::new("value", ValueKind::Text, |row| Value::Text(row.own.value.as_str().into())),
        Column::new("rows", ValueKind::Number, |row| row.own.rows.into()),
    ];
    const BOARD: Column<Tally> = MEASURE;
    const USES_ANSWERS: bool = true;

    fn default_columns(&self, _: bool) -> &'static [Column<Tally>] {
        Self::COLUMNS
    }

    fn process(
        &self,
        rows: &Rows,
        context: &mut Context,
        _: impl Emit<Tally>,
    ) -> Result<(), OperationError> {
        match &self.difficulties {
            Some(counts) => {
                let (puzzles, cancel) = (rate::puzzles_of(rows)?, context.cancel);
                let found = rate::difficulties(puzzles, Rating::MAX, context.outcomes, cancel)?;
                lock(counts).add(&found);
            }
            None => context.solve(Solver::new(), rows)?,
        }
        self.add_to_indices(rows, context)?;
        let counts = &mut *lock(&self.counts);
        let (first_task, count) = counts.files.entry(rows.file().into()).or_insert((u64::MAX, 0));
        (*first_task, *count) = (context.task.min(*first_task), *count + rows.len() as u64);
        for row in rows.iter() {
            counts.add(row, row.pick(context.outcomes));
        }
        Ok(())
    }

    fn conclude(&self) -> Vec<HeldResults<Tally>> {
        let mut results = Vec::new();
        for spread in self.findings().spreads {
            let tally = |(value, rows): (&str, u64)| Tally {
                measure: spread.heading,
                value: value.into(),
                rows,
            };
            results.extend(spread.present().map(|count| (None, tally(count))));
        }
        vec![HeldResults { rows: Rows::default(), results }]
    }

    fn row_cost(&self) -> RowCost {
        if self.difficulties.is_some() { rate::COST } else { canonical::COST }
    }

    fn findings(&self) -> Findings {
        let counts = &*lock(&self.counts);
        let mut files = Vec::from_iter(counts.files.iter().filter(|(name, _)| !name.is_empty()));
        files.sort_by_key(|(_, (first_task, _))| first_task);
        let [boards, classes] = [&self.boards, &self.classes].map(|it| lock(it).len() as u64);
        let unclassified = lock(&self.boards).count(|kind| !CanonicalForm::exists_for(kind));
        let classes = classes + unclassified as u64;
        // After an interruption, the three may have got unequally far.
        let duplicates = [
            ("none", classes),
            ("identical", counts.clues.iter().sum::<u64>().saturating_sub(boards)),
            ("equivalent", boards.saturating_sub(classes)),
        ];
        let clues = (0..).zip(counts.clues).filter(|&(_, rows)| rows > 0);
        let guesses = (0..).zip(counts.guesses).filter(|&(_, rows)| rows > 0);
        let own = [
            Spread::new("files", "file", files.into_iter().map(|(name, &(_, rows))| (name, rows))),
            Spread::new("statuses", "status", Status::ALL.into_iter().zip(counts.statuses)),
            Spread::new("duplicates", "duplicate", duplicates),
            Spread::new("answers", "answer", ANSWERS.into_iter().zip(counts.answers)),
            Spread::new("clues", "clues", clues),
            Spread::new(
                "guess_ranges",
                "guesses",
                guesses.map(|(digits, rows)| (with_digits(digits), rows)),
            ),
        ];
        let mut findings =
            self.difficulties.as_ref().map(|it| lock(it).findings()).unwrap_or_default();
        findings.spreads.splice(..0, own);
        Findings { is_profile: true, ..findings }
    }
}

impl Counts {
    fn add(&mut self, row: Row, outcome: Option<&Outcome>) {
        let (Ok(puzzle), Some(outcome)) = (row.board(), outcome) else {
            self.statuses[Status::Malformed as usize] += 1;
            return;
        };
        self.statuses[outcome.status() as usize] += 1;
        self.clues[puzzle.clue_count()] += 1;
        let Some(solution) = outcome.solution_digits() else { return };
        self.guesses[(u64::BITS - outcome.guesses().leading_zeros()) as usize] += 1;
        let [right, wrong, missing] = &mut self.answers;
        match row.answer() {
            None => {}
            Some(Ok(answer)) if answer.cells == solution || puzzle.is_solved_by(answer.cells) => {
                *right += 1
            }
            Some(Err(damage)) if damage.is_absence() => *missing += 1,
            Some(_) => *wrong += 1,
        }
    }
}

/// The numbers with so many binary digits, such as `4..7`. A spreadsheet would take `4-7` for a date.
fn with_digits(digits: u32) -> String {
    match digits {
        0 | 1 => digits.to_string(),
        _ => format!("{}..{}", 1_u64 << (digits - 1), u64::MAX >> (u64::BITS - digits)),
    }
}
