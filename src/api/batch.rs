use std::ops::Range;

use super::error::Error;
use super::operations::{OneResultEach, Operation, Sealed};
use crate::batch::{self, Part};
use crate::board::AnyBoard;
use crate::board::{Alphabet, Board, BoardKind, Puzzle};
use crate::message::as_method;
use crate::ops::{self, ResultRow};
use crate::report::Report;
use crate::rows::Rows;
use crate::run::Failure;

/// Runs an operation on puzzles in memory, on every core.
///
/// ```
/// use ninefold::{Batch, Check, Generate, Puzzle, Solver, Status};
///
/// let puzzles: Vec<Puzzle> = Generate::new().batch(100, None)?.rows.iter().map(|it| it.puzzle).collect();
///
/// let solved = Batch::new(&puzzles).threads(2).run(&Solver::new())?;
/// assert_eq!(solved.report.count(Status::Unique), 100);
///
/// let answers: Vec<Puzzle> = solved.rows.iter().map(|it| (*it.solution().unwrap()).into()).collect();
/// let checked = Batch::new(&puzzles).answers(&answers).run(&Check::new())?;
/// assert!(checked.rows.iter().all(|row| row.is_correct));
/// # Ok::<(), ninefold::Error>(())
/// ```
#[derive(Debug)]
#[must_use]
pub struct Batch<'a, B = Puzzle> {
    puzzles: &'a [B],
    answers: Option<&'a [B]>,
    threads: Option<usize>,
}

// Derived, these would ask the same of the boards, which are only borrowed.
impl<B> Copy for Batch<'_, B> {}

impl<B> Clone for Batch<'_, B> {
    fn clone(&self) -> Self {
        *self
    }
}

/// What a batch gave.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Results<T> {
    /// In the order of the puzzles.
    pub rows: Vec<T>,
    /// The counts and timings of the run.
    pub report: Report,
}

/// Adds a row to the results of one part.
type Collect<O, T> = fn(ResultRow<<O as ops::Operation>::Own>, &mut Vec<T>);

impl<'a> Batch<'a> {
    /// A batch of these puzzles.
    pub fn new(puzzles: &'a [Puzzle]) -> Self {
        Self { puzzles, answers: None, threads: None }
    }
}

impl<'a> Batch<'a, Board> {
    /// A batch of boards of any one shape, or of pencil marks. A run fails if they are not all
    /// alike, or if the operation is not for such boards, as rating is only for 9x9.
    ///
    /// ```
    /// use ninefold::{Batch, Board, Check, Count};
    ///
    /// let puzzles: [Board; 2] = ["1.....2..3.....4".parse()?, "................".parse()?];
    /// let counted = Batch::boards(&puzzles).run(&Count::new())?.rows;
    /// assert_eq!([counted[0].count, counted[1].count], [Some(1), Some(288)]);
    ///
    /// let answers: Vec<Board> = counted.iter().map(|it| it.solutions[0].clone()).collect();
    /// let checked = Batch::boards(&puzzles).answers(&answers).run(&Check::new())?.rows;
    /// assert!(checked.iter().all(|row| row.is_correct));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn boards(puzzles: &'a [Board]) -> Self {
        Self { puzzles, answers: None, threads: None }
    }
}

impl<'a, B: AnyBoard> Batch<'a, B> {
    /// Gives each puzzle an answer, for [`Check`](crate::Check) or [`Augment`](crate::Augment).
    pub fn answers(self, answers: &'a [B]) -> Self {
        Self { answers: Some(answers), ..self }
    }

    /// Sets the most threads to use. The default is the available cores, and a few puzzles stay on
    /// the calling thread.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// Runs `operation`. The results are the same for any number of threads, latencies aside.
    pub fn run<O: Operation<B>>(&self, operation: &O) -> Result<Results<O::Output>, Error> {
        self.run_inner(&operation.start(), O::COLUMNS, <O as Sealed<B, O::Output>>::collect)
    }

    pub(super) fn run_inner<O: ops::Operation<Input = Rows>, T: Send>(
        &self,
        operation: &O,
        columns: &[&'static str],
        collect: Collect<O, T>,
    ) -> Result<Results<T>, Error> {
        let count = self.puzzles.len();
        let kind = self.checked_kind().map_err(|why| Error::new(Failure::Invalid(why)))?;
        let threads =
            batch::threads_for(operation, kind, count, self.threads).map_err(Error::new)?;
        let part = |range: Range<usize>| BatchPart {
            batch: self,
            kind,
            results: Vec::with_capacity(range.len()),
            range,
            collect,
        };
        let parts = batch::ranges(operation, kind, count, threads).map(part);
        let settings = batch::Settings { columns: columns.into(), ..settings(threads) };
        let (parts, mut report) = batch::run(operation, parts, &settings).map_err(Error::new)?;
        let mut rows = Vec::with_capacity(parts.iter().map(|part| part.results.len()).sum());
        rows.extend(parts.into_iter().flat_map(|part| part.results));
        for held in batch::conclude(operation, &mut report) {
            for row in held.iter(as_method) {
                collect(row, &mut rows);
            }
        }
        Ok(Results { rows, report })
    }

    /// The kind of all its puzzles, each of which must have an answer of its shape if any has.
    fn checked_kind(&self) -> Result<BoardKind, String> {
        let (count, answers) = (self.puzzles.len(), self.answers.unwrap_or_default());
        if self.answers.is_some() && answers.len() != count {
            return Err(format!("there are {count} puzzles but {} answers", answers.len()));
        }
        let kind = self.puzzles.first().map_or(BoardKind::CLASSIC, |it| it.as_view().kind());
        let lists =
            [("puzzles", self.puzzles, kind), ("answers", answers, BoardKind::of(kind.shape))];
        for (name, boards, expected) in lists {
            let mut kinds = boards.iter().map(|board| board.as_view().kind()).enumerate();
            if let Some((index, found)) = kinds.find(|&(_, found)| found != expected) {
                let [expected, found] = [expected, found].map(described);
                return Err(format!(
                    "the {name} must each be {expected}, but the one at index {index} is {found}"
                ));
            }
        }
        Ok(kind)
    }
}

fn described(BoardKind { shape, has_marks }: BoardKind) -> String {
    match has_marks {
        true => "a board of pencil marks".into(),
        false => format!("{shape} with boxes of {}", shape.boxes()),
    }
}

impl Board {
    /// Runs `operation` on this board alone, on the calling thread. It fails if the operation is
    /// not for such a board.
    ///
    /// An operation that needs an answer, or gives any number of results, takes a
    /// [`Batch::boards`] of one.
    ///
    /// ```
    /// use ninefold::{Board, Count, Rate};
    ///
    /// let empty: Board = ".".repeat(16).parse()?;
    /// assert_eq!(empty.run(&Count::new())?.count, Some(288));
    /// assert!(empty.run(&Rate::new()).is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn run<O: Operation<Self> + OneResultEach>(
        &self,
        operation: &O,
    ) -> Result<O::Output, Error> {
        Ok(Batch::boards(std::slice::from_ref(self)).run(operation)?.rows.remove(0))
    }
}

pub(super) fn settings(threads: usize) -> batch::Settings {
    batch::Settings { threads, columns: Vec::new(), wording: as_method, interrupt: None }
}

pub(super) fn run_one<O: Operation>(
    operation: &O,
    puzzle: &Puzzle,
    answer: Option<&Puzzle>,
) -> Vec<O::Output> {
    let (puzzles, answers) = (std::slice::from_ref(puzzle), answer.map(std::slice::from_ref));
    let results = Batch { puzzles, answers, threads: Some(1) }.run(operation);
    results.expect("one row on the calling thread meets no limit").rows
}

struct BatchPart<'a, B, O: ops::Operation, T> {
    batch: &'a Batch<'a, B>,
    kind: BoardKind,
    range: Range<usize>,
    results: Vec<T>,
    collect: Collect<O, T>,
}

impl<B: AnyBoard, O: ops::Operation<Input = Rows>, T: Send> Part<O> for BatchPart<'_, B, O, T> {
    fn load(&mut self, rows: &mut Rows) {
        rows.reset_for("", self.kind, Alphabet::USUAL);
        for index in self.range.clone() {
            rows.push_board(index as u64 + 1, self.batch.puzzles[index].as_view());
            if let Some(answers) = self.batch.answers {
                rows.push_answer_board(Ok(answers[index].as_view()));
            }
        }
    }

    fn push(&mut self, row: ResultRow<O::Own>) {
        (self.collect)(row, &mut self.results);
    }
}
