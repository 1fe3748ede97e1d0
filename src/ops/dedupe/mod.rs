//! `dedupe`: drops rows whose puzzle is equivalent to an earlier one, or to one in other files.

mod index;
mod key;
mod seen;

use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::column::Column;
use super::error::{OperationError, check_clues, check_equivalence};
use super::fact_columns::with_facts;
use super::in_order::InOrder;
use super::operation::{OneResultEach, Operation, Repeatable, Start, run_one};
use super::result_row::ResultRow;
use super::task::Task;
use super::work::{Description, RowCost, Work};
use crate::board::{AnyBoard, Puzzle};
use crate::report::Findings;
use crate::rows::{Rows, Value, ValueKind};
pub use index::Index;
pub use key::Keys;
use seen::{Match, Seen};

/// Finds the puzzles that are equivalent to an earlier one, or to one of another set.
///
/// ```
/// use ninefold::{Augment, Batch, Dedupe, Generate};
///
/// let [a, b] = [1, 2].map(|seed| Generate::new().seed(seed).one().unwrap().puzzle);
/// let disguised = Augment::new(1).one(&a, None)[0].puzzle;
///
/// let compared = Batch::new(&[a, b, disguised]).run(&Dedupe::new())?.rows;
/// assert_eq!(compared.iter().map(|row| row.matches).collect::<Vec<_>>(), [None, None, Some(0)]);
///
/// let leaks = Dedupe::new().against(&[b, a])?;
/// assert_eq!(leaks.one(&disguised).matches, Some(1));
/// # Ok::<(), ninefold::Error>(())
/// ```
#[derive(Clone, Default)]
#[must_use]
pub struct Dedupe {
    sameness: Sameness,
    list_dropped: bool,
    against: Option<Arc<Seen>>,
}

/// What makes two puzzles the same.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Sameness {
    /// Boards are compared cell by cell, without symmetries.
    pub exact: bool,
    /// A puzzle's only solution stands for it.
    pub solutions: bool,
}

/// What [`Dedupe`] found for one puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Compared {
    /// The index of the first equivalent puzzle, in the batch or in the other set. A puzzle
    /// without a match is one to keep.
    ///
    /// If the other set is a dataset, this is the match's line less one. To learn its file too,
    /// use a [`Stream`](crate::Stream) with [`Dedupe::list_dropped`].
    pub matches: Option<usize>,
}

impl Dedupe {
    /// Compares puzzles under all symmetries and relabellings.
    pub fn new() -> Self {
        Self::default()
    }

    /// Compares puzzles cell by cell.
    pub fn exact() -> Self {
        Self::by(Sameness { exact: true, solutions: false })
    }

    /// Compares the puzzles' solutions under all symmetries and relabellings, so that other clues
    /// for the same solution count as a repeat. A puzzle without exactly one solution is compared by
    /// its clues.
    ///
    /// ```
    /// use ninefold::{Dedupe, Generate, Puzzle};
    ///
    /// let made = Generate::new().one()?;
    /// let full: Puzzle = made.solution.to_string().parse()?;
    /// assert_eq!(Dedupe::solutions().against(&[full])?.one(&made.puzzle).matches, Some(0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn solutions() -> Self {
        Self::by(Sameness { exact: false, solutions: true })
    }

    /// Like [`Self::solutions`], but compares cell by cell.
    pub fn exact_solutions() -> Self {
        Self::by(Sameness { exact: true, solutions: true })
    }

    pub(crate) fn by(sameness: Sameness) -> Self {
        Self { sameness, ..Self::default() }
    }

    /// Makes a [`Stream`](crate::Stream) write the dropped rows with their matches, instead of the
    /// kept ones.
    pub fn list_dropped(self, list_dropped: bool) -> Self {
        Self { list_dropped, ..self }
    }

    /// Looks one puzzle up in the set that was given to [`Self::against`].
    pub fn one(&self, puzzle: &Puzzle) -> Compared {
        run_one(self, puzzle, None).remove(0)
    }

    /// The work of taking in a set to compare against, for [`Self::against_learned`].
    pub(crate) fn learner(&self) -> Result<Arc<DedupeWork>, OperationError> {
        if self.against.is_some() {
            return Err(OperationError::SecondSet);
        }
        Ok(Arc::new(DedupeWork::new(self, Writes::Nothing)))
    }

    pub(crate) fn against_learned(self, learner: &DedupeWork) -> Self {
        Self { against: Some(Arc::new(learner.seen.peek(std::mem::take))), ..self }
    }
}

/// A resumed run compares this text, so it must show every option that changes the output.
impl std::fmt::Debug for Dedupe {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let against = self.against.as_ref().map(|seen| seen.checksum());
        let mut fields = formatter.debug_struct("Dedupe");
        fields.field("sameness", &self.sameness).field("list_dropped", &self.list_dropped);
        fields.field("against", &against).finish()
    }
}

impl OneResultEach for Dedupe {}

impl<B: AnyBoard> Operation<B> for Dedupe {
    type Output = Compared;

    fn collect(row: &ResultRow, results: &mut Vec<Compared>) {
        results.push(Compared { matches: match_line(row).map(|line| line as usize - 1) });
    }
}

pub fn columns() -> Vec<Column> {
    with_facts(&[
        Column::new("match_file", ValueKind::Text, |row| {
            match_of(row).map(|found| Value::Text((*found.file).into())).into()
        }),
        Column::new("match_line", ValueKind::Number, |row| match_line(row).into()),
    ])
}

/// Where an equivalent puzzle stands. A row without one is kept.
fn match_of<'a>(row: &ResultRow<'a>) -> Option<&'a Match> {
    row.board.and_then(|board| row.detail::<Vec<Option<Match>>>()[board].as_ref())
}

pub fn match_line(row: &ResultRow) -> Option<u64> {
    match_of(row).map(|found| found.line)
}

impl Start for Dedupe {
    fn start(&self) -> Arc<dyn Work> {
        Arc::new(DedupeWork::new(
            self,
            if self.list_dropped { Writes::Dropped } else { Writes::Kept },
        ))
    }
}

pub struct DedupeWork {
    sameness: Sameness,
    writes: Writes,
    /// The rows so far. If there is something to compare `against`, they are not remembered.
    seen: InOrder<Seen>,
    against: Option<Arc<Seen>>,
    kept: AtomicU64,
    dropped: AtomicU64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Writes {
    Kept,
    Dropped,
    Nothing,
}

impl DedupeWork {
    fn new(dedupe: &Dedupe, writes: Writes) -> Self {
        let (sameness, against) = (dedupe.sameness, dedupe.against.clone());
        Self {
            sameness,
            writes,
            seen: InOrder::default(),
            against,
            kept: 0.into(),
            dropped: 0.into(),
        }
    }

    fn keys(&self, rows: &Rows, task: &mut Task) -> Result<Keys, OperationError> {
        let Sameness { exact, solutions } = self.sameness;
        check_clues(rows, "`dedupe` is")?;
        if !exact {
            check_equivalence(rows).map_err(|error| OperationError::OnlyExact(error.into()))?;
        }
        let solved =
            solutions.then(|| task.solved_boards(rows, &rows.boards().indices())).transpose()?;
        let boards = solved.as_ref().unwrap_or(rows.boards());
        if exact {
            return Ok(Keys::new(boards.kind(), boards.iter()));
        }
        Ok(Keys::of_classes(boards, task.cancel)?)
    }
}

impl Work for DedupeWork {
    fn describe(&self) -> Description {
        Description {
            columns: columns(),
            default_columns: match self.writes {
                Writes::Dropped => &["file", "line", "puzzle", "match_file", "match_line"],
                Writes::Kept | Writes::Nothing => &["puzzle"],
            },
            draws_verdicts: false,
            cost: if self.sameness.exact { RowCost::steady(1) } else { RowCost::CANONICAL },
            repeats_input: self.writes == Writes::Kept,
            ..Description::new("dedupe", "Compared")
        }
    }

    fn process(&self, rows: &Rows, task: &mut Task) -> Result<(), OperationError> {
        let keys = self.keys(rows, task)?;
        if self.against.as_ref().is_some_and(|other| other.is_unlike(rows)) {
            return Err(OperationError::OtherNotation(rows.boards().kind().with_boxes()));
        }
        let matches: Vec<Option<Match>> = match &self.against {
            Some(other) => keys.iter().map(|key| other.find(key)).collect(),
            None => task.in_order(&self.seen, |seen| seen.find_or_add(rows, &keys))??,
        };
        let dropped = matches.iter().flatten().count() as u64;
        self.dropped.fetch_add(dropped, Relaxed);
        self.kept.fetch_add(rows.len() as u64 - dropped, Relaxed);

        let every_row = task.demand.every_row;
        let written = rows.iter().filter(|row| {
            let is_dropped = row.pick(&matches).is_some_and(Option::is_some);
            every_row || self.writes == if is_dropped { Writes::Dropped } else { Writes::Kept }
        });
        let written = Vec::from_iter(written);
        task.fill_columns(rows, written.iter().copied())?;
        Ok(written.into_iter().try_for_each(|row| task.emit(row, &matches))?)
    }

    /// Files without puzzles are likelier a wrong path or a failed download than a set to compare with.
    fn check_files(&self) -> Result<(), OperationError> {
        let is_empty = self.writes == Writes::Nothing && self.seen.peek(|seen| seen.is_empty());
        if is_empty { Err(OperationError::EmptySet) } else { Ok(()) }
    }

    fn operation(&self) -> Option<Arc<dyn Repeatable>> {
        // Without a set to compare against, repeats in different files would pass.
        let (against, list_dropped) = (Some(self.against.clone()?), self.writes == Writes::Dropped);
        Some(Arc::new(Dedupe { sameness: self.sameness, list_dropped, against }))
    }

    fn findings(&self) -> Findings {
        let figures =
            vec![("kept", self.kept.load(Relaxed)), ("dropped", self.dropped.load(Relaxed))];
        Findings { figures, ..Findings::default() }
    }
}
