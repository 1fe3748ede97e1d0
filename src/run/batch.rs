//! The library's way to run an operation in memory.

use std::ops::{ControlFlow, Range};
use std::sync::Arc;

use super::failure::Failure;
use super::memory::MemoryRun;
use super::observer::{Callback, Progress};
use super::runner::TaskIo;
use crate::board::{Alphabet, AnyBoard, Board, BoardKind, Puzzle};
use crate::cancel::Cancelled;
use crate::error::Error;
use crate::message::as_method;
use crate::ops::{Operation, ResultRow, ResultSink, Work};
use crate::report::Report;
use crate::rows::Rows;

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
#[must_use]
pub struct Batch<'a, B = Puzzle, P = fn(Progress) -> ControlFlow<()>> {
    columns: BatchColumns<'a, B>,
    threads: Option<usize>,
    progress: Option<P>,
}

#[derive(Debug)]
struct BatchColumns<'a, B> {
    puzzles: &'a [B],
    answers: Option<&'a [B]>,
    groups: Option<&'a [&'a str]>,
}

// Derived, these would ask the same of the boards, which are only borrowed.
impl<B> Copy for BatchColumns<'_, B> {}

impl<B> Clone for BatchColumns<'_, B> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<B, P: Copy> Copy for Batch<'_, B, P> {}

impl<B, P: Clone> Clone for Batch<'_, B, P> {
    fn clone(&self) -> Self {
        Self { progress: self.progress.clone(), ..*self }
    }
}

impl<B: std::fmt::Debug, P> std::fmt::Debug for Batch<'_, B, P> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut fields = formatter.debug_struct("Batch");
        fields
            .field("columns", &self.columns)
            .field("threads", &self.threads)
            .finish_non_exhaustive()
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

/// Adds a row to the results of one chunk.
type Collect<T> = fn(&ResultRow, &mut Vec<T>);

impl<'a, B> Batch<'a, B> {
    pub(super) fn of(puzzles: &'a [B], threads: Option<usize>) -> Self {
        Self {
            columns: BatchColumns { puzzles, answers: None, groups: None },
            threads,
            progress: None,
        }
    }
}

impl<'a> Batch<'a> {
    /// A batch of these puzzles.
    pub fn new(puzzles: &'a [Puzzle]) -> Self {
        Self::of(puzzles, None)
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
        Self::of(puzzles, None)
    }
}

impl<'a, B: AnyBoard, P: FnMut(Progress) -> ControlFlow<()>> Batch<'a, B, P> {
    /// Gives each puzzle an answer, for [`Check`](crate::Check) or [`Augment`](crate::Augment).
    pub fn answers(self, answers: &'a [B]) -> Self {
        Self { columns: BatchColumns { answers: Some(answers), ..self.columns }, ..self }
    }

    /// Gives each puzzle a group. They stand for the column that [`Check::by`](crate::Check::by) or
    /// [`Select::by`](crate::Select::by) names.
    ///
    /// ```
    /// use ninefold::{Batch, Check, Generate};
    ///
    /// let made = Generate::new().one()?;
    /// let (puzzles, answers) = ([made.puzzle; 2], [made.solution.into(), made.puzzle]);
    /// let batch = Batch::new(&puzzles).answers(&answers).groups(&["large", "small"]);
    /// let report = batch.run(&Check::new().by("model"))?.report;
    /// assert!(report.to_json().contains(r#""small": {"#));
    /// # Ok::<(), ninefold::Error>(())
    /// ```
    pub fn groups(self, groups: &'a [&'a str]) -> Self {
        Self { columns: BatchColumns { groups: Some(groups), ..self.columns }, ..self }
    }

    /// Sets the most threads to use. The default is the available cores, and a few puzzles stay on
    /// the calling thread.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// Calls `callback` on this thread every few hundredths of a second, and once at the end. If it
    /// breaks, the run stops with [`ErrorKind::Cancelled`](crate::ErrorKind::Cancelled).
    ///
    /// ```
    /// use std::ops::ControlFlow;
    ///
    /// use ninefold::{Batch, Count, ErrorKind, Puzzle};
    ///
    /// let empty: Puzzle = ".".repeat(81).parse()?;
    /// let result = Batch::new(&[empty])
    ///     .progress(|so_far| match so_far.elapsed.as_millis() {
    ///         ..100 => ControlFlow::Continue(()),
    ///         _ => ControlFlow::Break(()),
    ///     })
    ///     .run(&Count::new().limit(u64::MAX));
    /// assert_eq!(result.unwrap_err().kind(), ErrorKind::Cancelled);
    /// # Ok::<(), ninefold::ParsePuzzleError>(())
    /// ```
    pub fn progress<F: FnMut(Progress) -> ControlFlow<()>>(self, callback: F) -> Batch<'a, B, F> {
        Batch { columns: self.columns, threads: self.threads, progress: Some(callback) }
    }

    /// Runs `operation`. The results are the same for any number of threads, latencies aside.
    pub fn run<O: Operation<B>>(self, operation: &O) -> Result<Results<O::Output>, Error> {
        self.run_work(operation.start(), O::collect).map_err(Failure::into_error)
    }

    pub(super) fn run_work<T: Send>(
        self,
        work: Arc<dyn Work>,
        collect: Collect<T>,
    ) -> Result<Results<T>, Failure> {
        let Self { columns, threads, mut progress } = self;
        let kind = columns.checked_kind().map_err(Failure::Invalid)?;
        let has_rules = columns.puzzles.first().is_some_and(|it| it.as_view().rules.is_some());
        let run = MemoryRun::new(work, kind, has_rules, columns.puzzles.len(), threads, as_method)?;
        let by = run.description.group_by.as_ref();
        if let Some(by) = by.filter(|by| !by.is_computable() && columns.groups.is_none()) {
            let why = format!("a batch has no column `{}`; `groups(…)` gives it one", by.0);
            return Err(Failure::Invalid(why));
        }
        let mut observer = Callback(progress.as_mut().map(|callback| callback as _));
        let (chunks, report) = run.run(&mut observer, &mut |range| BatchChunk {
            columns,
            kind,
            results: Vec::with_capacity(range.len()),
            range,
            collect,
        })?;
        if report.interrupted {
            return Err(Cancelled.into());
        }
        let mut rows = Vec::with_capacity(chunks.iter().map(|chunk| chunk.results.len()).sum());
        rows.extend(chunks.into_iter().flat_map(|chunk| chunk.results));
        Ok(Results { rows, report })
    }
}

impl<B: AnyBoard> BatchColumns<'_, B> {
    /// The kind of all its puzzles, each of which must have an answer of its shape if any has.
    fn checked_kind(&self) -> Result<BoardKind, String> {
        let (count, answers) = (self.puzzles.len(), self.answers.unwrap_or_default());
        if self.answers.is_some() && answers.len() != count {
            return Err(format!("there are {count} puzzles but {} answers", answers.len()));
        }
        if let Some(groups) = self.groups.map(<[_]>::len).filter(|&groups| groups != count) {
            return Err(format!("there are {count} puzzles but {groups} groups"));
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

struct BatchChunk<'a, B, T> {
    columns: BatchColumns<'a, B>,
    kind: BoardKind,
    range: Range<usize>,
    results: Vec<T>,
    collect: Collect<T>,
}

impl<B: AnyBoard, T> TaskIo for BatchChunk<'_, B, T> {
    fn load(&mut self, rows: &mut Rows) {
        let BatchColumns { puzzles, answers, groups } = self.columns;
        rows.reset_for("", self.kind, Alphabet::USUAL);
        rows.operands.group = groups.map(|_| 0);
        for index in self.range.clone() {
            rows.push_board(index as u64 + 1, puzzles[index].as_view());
            if let Some(answers) = answers {
                rows.push_answer_board(Ok(answers[index].as_view()));
            }
            if let Some(groups) = groups {
                rows.push_field(0, groups[index].as_bytes(), false);
            }
        }
    }
}

impl<B, T> ResultSink for BatchChunk<'_, B, T> {
    fn push(&mut self, row: &ResultRow) -> Result<(), Cancelled> {
        (self.collect)(row, &mut self.results);
        Ok(())
    }
}
