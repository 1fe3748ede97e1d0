use std::sync::Arc;

use super::sealed::{OneResultEach, Operation, Sealed};
use crate::api::batch::{Batch, run_one};
use crate::api::error::Error;
use crate::board::AnyBoard;
use crate::board::{CanonicalForm, Puzzle};
use crate::ops::dedupe::{self, Comparison, Seen, Writes};
use crate::ops::{ResultRow, canonical};
use crate::run::Failure;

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
    exact: bool,
    list_dropped: bool,
    against: Option<Arc<Seen>>,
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
        Self { exact: true, ..Self::default() }
    }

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
        let learner = self.learner()?;
        others.run_inner(&learner, &[], |_, _: &mut Vec<()>| {})?;
        Ok(self.with_seen(learner.take_seen()))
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

    /// The operation that takes in the set to compare against.
    pub(in crate::api) fn learner(&self) -> Result<dedupe::Dedupe, Error> {
        if self.against.is_some() {
            let why = "there is already a set to compare against; give all its puzzles in one call";
            return Err(Error::new(Failure::Invalid(why.into())));
        }
        Ok(dedupe::Dedupe::new(self.exact, Writes::Nothing, None))
    }

    pub(in crate::api) fn with_seen(self, seen: Arc<Seen>) -> Self {
        Self { against: Some(seen), ..self }
    }
}

impl std::fmt::Debug for Dedupe {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Dedupe").field("exact", &self.exact).finish_non_exhaustive()
    }
}

impl OneResultEach for Dedupe {}

impl<B: AnyBoard> Operation<B> for Dedupe {
    type Output = Compared;
}

impl<B: AnyBoard> Sealed<B, Compared> for Dedupe {
    type Inner = dedupe::Dedupe;

    fn start(&self) -> dedupe::Dedupe {
        let writes = if self.list_dropped { Writes::Dropped } else { Writes::Kept };
        dedupe::Dedupe::new(self.exact, writes, self.against.clone())
    }

    fn collect(row: ResultRow<Comparison>, results: &mut Vec<Compared>) {
        let matches = row.own.found.as_ref().map(|found| found.line as usize - 1);
        results.push(Compared { matches });
    }
}

/// Gives each puzzle its [canonical form](Puzzle::canonical). A [`Stream`](crate::Stream) writes
/// its blanks as `0`, as the command does, and a [`Puzzle`] prints them as `.`.
///
/// ```
/// use ninefold::{Batch, Canonical, Puzzle};
///
/// let one_clue: Puzzle = format!("7{}", ".".repeat(80)).parse()?;
/// let forms = Batch::new(&[one_clue]).run(&Canonical::new())?.rows;
/// assert_eq!(forms[0].to_string(), format!("{}1", ".".repeat(80)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Canonical;

impl Canonical {
    /// The operation, which has no options.
    pub fn new() -> Self {
        Self
    }
}

impl OneResultEach for Canonical {}

impl<B: AnyBoard> Operation<B> for Canonical {
    type Output = B;
}

impl<B: AnyBoard> Sealed<B, B> for Canonical {
    type Inner = canonical::Canonical;

    fn start(&self) -> canonical::Canonical {
        canonical::Canonical
    }

    fn collect(row: ResultRow<Option<CanonicalForm>>, results: &mut Vec<B>) {
        results.extend(row.own.map(|form| B::from_view(form.view())));
    }
}

impl Puzzle {
    /// The smallest form of this board over all symmetries and relabellings. Equivalent boards have
    /// the same one.
    pub fn canonical(&self) -> Self {
        run_one(&Canonical, self, None).remove(0)
    }
}
