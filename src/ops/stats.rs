//! `stats`: what is in a dataset, as counts of rows.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use super::column::Column;
use super::dedupe::{Index, Keys};
use super::difficulty_counts::DifficultyCounts;
use super::error::{OperationError, check_equivalence};
use super::operation::{Operation, Repeatable, Start};
use super::result_row::ResultRow;
use super::task::Task;
use super::work::{Description, RowCost, Work};
use crate::board::{AnyBoard, CanonicalForm, Shape};
use crate::lock::lock;
use crate::rating::Rating;
use crate::report::{Breakdown, Findings};
use crate::rows::{Row, Rows, Value, ValueKind};
use crate::solver::{Outcome, Status};

/// Counts what is in a dataset: statuses, duplicates, answers, clues and guesses.
///
/// ```
/// use ninefold::{Batch, Generate, Stats};
///
/// let puzzle = Generate::new().one()?.puzzle;
/// let found = Batch::new(&[puzzle, puzzle]).run(&Stats::new())?.rows;
/// let repeats = found.iter().find(|it| it.measure == "duplicate" && it.value == "identical");
/// assert_eq!(repeats.unwrap().rows, 1);
/// # Ok::<(), ninefold::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct Stats {
    rate: bool,
    depth: bool,
}

/// How many rows have one value of one measure. There is none for a value without rows.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Statistic {
    /// `file`, `status`, `duplicate`, `answer`, `clues`, `guesses`, `level`, `technique` or `depth`.
    pub measure: &'static str,
    /// For instance `unique`, `17` or `4..7`.
    pub value: String,
    /// At least 1.
    pub rows: u64,
}

impl Stats {
    /// Counts all but levels, techniques and depths.
    pub fn new() -> Self {
        Self::default()
    }

    /// Also counts levels and techniques, which takes much longer.
    pub fn rate(self, rate: bool) -> Self {
        Self { rate, ..self }
    }

    /// Also counts the [depths](crate::Depth) of trial and error.
    pub fn depth(self, depth: bool) -> Self {
        Self { depth, ..self }
    }
}

impl<B: AnyBoard> Operation<B> for Stats {
    type Output = Statistic;

    fn collect(row: &ResultRow, results: &mut Vec<Statistic>) {
        results.push(statistic(row).clone());
    }
}

const COLUMNS: [Column; 3] = [
    Column::new("measure", ValueKind::Text, |row| Value::Text(statistic(row).measure.into())),
    Column::new("value", ValueKind::Text, |row| Value::Text(statistic(row).value.as_str().into())),
    Column::new("rows", ValueKind::Number, |row| statistic(row).rows.into()),
];

fn statistic<'a>(row: &ResultRow<'a>) -> &'a Statistic {
    row.detail()
}

impl Start for Stats {
    fn start(&self) -> Arc<dyn Work> {
        let (files, statuses, answers, boards, classes) = Default::default();
        let counts = Counts { files, statuses, clues: [0; _], guesses: [0; 65], answers }.into();
        Arc::new(StatsWork {
            difficulties: self.rate.then(Mutex::default),
            depths: self.depth.then(Mutex::default),
            counts,
            boards,
            classes,
        })
    }
}

struct StatsWork {
    difficulties: Option<Mutex<DifficultyCounts>>,
    depths: Option<Mutex<BTreeMap<u8, u64>>>,
    counts: Mutex<Counts>,
    /// The distinct boards, and the distinct classes. Their sizes do not depend on the order of rows.
    boards: Mutex<Index>,
    classes: Mutex<Index>,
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

impl StatsWork {
    fn add_to_indices(&self, rows: &Rows, task: &mut Task) -> Result<(), OperationError> {
        let (boards, kind) = (rows.boards(), rows.boards().kind());
        let keys = Keys::new(kind, boards.iter());
        lock(&self.boards).add_all(&keys)?;
        let mut classic = Cow::Borrowed(boards);
        if let Err(cause) = check_equivalence(rows) {
            task.remarks.note(format!("{cause}, so only identical ones count as duplicates"));
            if !CanonicalForm::exists_for(kind) {
                return Ok(());
            }
            classic = Cow::Owned(boards.subset(&boards.without_rules()));
        }
        let keys = Keys::of_classes(&classic, task.cancel)?;
        lock(&self.classes).add_all(&keys)
    }
}

impl Work for StatsWork {
    fn describe(&self) -> Description {
        Description {
            columns: COLUMNS.into(),
            default_columns: &["measure", "value", "rows"],
            board: "measure",
            cost: if self.difficulties.is_some() || self.depths.is_some() {
                RowCost::LEVEL
            } else {
                RowCost::CANONICAL
            },
            uses_answers: true,
            ..Description::new("stats", "Profiled")
        }
    }

    fn process(&self, rows: &Rows, task: &mut Task) -> Result<(), OperationError> {
        if let Some(counts) = &self.difficulties {
            task.rate(rows, &rows.boards().indices(), Rating::FOR_LEVELS)?;
            lock(counts).add(task.facts, Rating::MAX);
        }
        if let Some(counts) = &self.depths {
            task.find_depths(rows, &rows.boards().indices())?;
            let counts = &mut *lock(counts);
            task.facts.depths.iter().for_each(|&depth| *counts.entry(depth).or_default() += 1);
        }
        task.solve(rows)?;
        self.add_to_indices(rows, task)?;
        let counts = &mut *lock(&self.counts);
        let (first_task, count) = counts.files.entry(rows.file().into()).or_insert((u64::MAX, 0));
        (*first_task, *count) = (task.number.min(*first_task), *count + rows.len() as u64);
        for row in rows.iter() {
            counts.add(row, row.pick(task.facts.outcomes()));
        }
        Ok(())
    }

    fn wants_extra_task(&self, so_far: u64) -> bool {
        so_far == 0
    }

    fn run_extra_task(&self, _: u64, _: &mut Rows, task: &mut Task) -> Result<(), OperationError> {
        for breakdown in self.findings().breakdowns {
            for (value, rows) in breakdown.present() {
                let statistic = Statistic { measure: breakdown.heading, value: value.into(), rows };
                task.emit_for(None, None, &statistic)?;
            }
        }
        Ok(())
    }

    fn operation(&self) -> Option<Arc<dyn Repeatable>> {
        Some(Arc::new(Stats { rate: self.difficulties.is_some(), depth: self.depths.is_some() }))
    }

    fn findings(&self) -> Findings {
        let counts = &*lock(&self.counts);
        let mut files = Vec::from_iter(counts.files.iter().filter(|(name, _)| !name.is_empty()));
        files.sort_by_key(|(_, (first_task, _))| first_task);
        let [boards, classes] = [&self.boards, &self.classes].map(|it| lock(it).len() as u64);
        let unclassified = lock(&self.boards).count_without_class();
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
            Breakdown::new(
                "files",
                "file",
                files.into_iter().map(|(name, &(_, rows))| (name, rows)),
            ),
            Breakdown::new("statuses", "status", Status::ALL.into_iter().zip(counts.statuses)),
            Breakdown::new("duplicates", "duplicate", duplicates),
            Breakdown::new("answers", "answer", ANSWERS.into_iter().zip(counts.answers)),
            Breakdown::new("clues", "clues", clues),
            Breakdown::new(
                "guess_ranges",
                "guesses",
                guesses.map(|(digits, rows)| (with_digits(digits), rows)),
            ),
        ];
        let mut findings =
            self.difficulties.as_ref().map(|it| lock(it).findings()).unwrap_or_default();
        findings.breakdowns.splice(..0, own);
        let depths =
            self.depths.iter().map(|it| Breakdown::new("depths", "depth", lock(it).clone()));
        findings.breakdowns.extend(depths);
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
