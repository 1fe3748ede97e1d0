//! The methods of boards and operations that need a whole run.

use std::path::Path;
use std::sync::Arc;

use super::batch::{Batch, Results};
use super::failure::Failure;
use super::source::Source;
use super::stream::Stream;
use crate::board::{AnyBoard, Board, Puzzle};
use crate::error::Error;
use crate::ops::dedupe::Dedupe;
use crate::ops::generate::{Generate, Generated};
use crate::ops::{OneResultEach, Operation, Work};
use crate::report::Report;
use crate::solver::Solver;

impl Board {
    /// Runs `operation` on this board alone. It fails if the operation is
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

impl Solver {
    /// Streams the puzzles in `input` through `threads` threads, or through every core, and writes
    /// `puzzle,solution,status` for each to `output`. [`Stream`] has more options.
    ///
    /// ```no_run
    /// let report = ninefold::Solver::new().solve_file("puzzles.csv", "solutions.csv", None)?;
    /// println!("{} of {} are unique", report.count(ninefold::Status::Unique), report.puzzles());
    /// # Ok::<(), ninefold::Error>(())
    /// ```
    pub fn solve_file(
        &self,
        input: impl AsRef<Path>,
        output: impl AsRef<Path>,
        threads: Option<usize>,
    ) -> Result<Report, Error> {
        let mut stream = Stream::to_path(output);
        if let Some(threads) = threads {
            stream = stream.threads(threads);
        }
        stream.run(Source::path(input), self)
    }
}

impl Dedupe {
    /// Compares each puzzle with these instead, and leaves repeats among the puzzles alone.
    /// There can be only one such set, so a second call is an error.
    pub fn against(self, others: &[Puzzle]) -> Result<Self, Error> {
        self.against_batch(Batch::new(others))
    }

    /// Like [`Self::against`], for boards of any size.
    ///
    /// ```
    /// use ninefold::{Batch, Board, Dedupe};
    ///
    /// let board: Board = format!("G{}", ".".repeat(255)).parse()?;
    /// let leaks = Dedupe::exact().against_batch(Batch::boards(&[board.clone()]))?;
    /// assert_eq!(board.run(&leaks)?.matches, Some(0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn against_batch<B: AnyBoard>(self, others: Batch<B>) -> Result<Self, Error> {
        self.learn(|learner| others.run_work(learner, |_, _: &mut Vec<()>| {})).map(|(it, _)| it)
    }

    /// Like [`Self::against`], for the puzzles of a dataset. The report is that of reading it.
    pub fn against_source(self, source: Source) -> Result<(Self, Report), Error> {
        self.learn(|learner| Stream::to_nowhere().run_work(source, learner))
    }

    fn learn<T>(
        self,
        run: impl FnOnce(Arc<dyn Work>) -> Result<T, Failure>,
    ) -> Result<(Self, T), Error> {
        let learner = self.learner().map_err(|error| Failure::from(error).into_error())?;
        let result = run(learner.clone()).map_err(Failure::into_error)?;
        Ok((self.against_learned(&learner), result))
    }
}

impl<B: AnyBoard> Generate<B> {
    /// Makes one puzzle. For several, [`Self::batch`] is much faster.
    pub fn one(&self) -> Result<Generated<B>, Error> {
        Ok(self.batch(1, Some(1))?.rows.remove(0))
    }

    /// Makes `count` puzzles on `threads` threads, or on every core.
    pub fn batch(
        &self,
        count: usize,
        threads: Option<usize>,
    ) -> Result<Results<Generated<B>>, Error> {
        let work = self.start(count as u64).map_err(Failure::from);
        let made = work.and_then(|work| Batch::<B>::of(&[], threads).run_work(work, Self::collect));
        made.map_err(Failure::into_error)
    }
}
