//! What to select.

use std::ops::RangeInclusive;

use super::compare::{Condition, SortOrder};
use super::filter::Filter;
use super::split::Split;
use crate::error::Error;
use crate::rating::{Level, Rating};
use crate::solver::Status;

/// How many of the rows that pass are kept.
#[derive(Clone, Copy, Debug, Default)]
pub enum Amount {
    #[default]
    All,
    Head(u64),
    /// So many in all, or of each group.
    Sample(u64),
}

/// Filters, samples and splits puzzles. A [`Stream`](crate::Stream) writes the kept rows with all
/// their columns, so without any option it only changes the format.
///
/// ```
/// use ninefold::{Batch, Generate, Level, Puzzle, Select};
///
/// let puzzles: Vec<Puzzle> = Generate::new().seed(1).batch(100, None)?.rows.iter().map(|it| it.puzzle).collect();
///
/// let select = Select::new().levels([Level::Medium, Level::Hard]).sample(10).seed(1);
/// let kept = Batch::new(&puzzles).run(&select.split([("train", 80.0), ("test", 20.0)])?)?.rows;
/// assert_eq!(kept.len(), 10);
/// assert!(kept.is_sorted_by_key(|row| row.index) && kept.iter().all(|row| row.part < 2));
/// # Ok::<(), ninefold::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Select {
    pub(crate) filter: Filter,
    pub(crate) sort: Vec<SortOrder>,
    pub(crate) amount: Amount,
    pub(crate) by: Option<String>,
    pub(crate) split: Split,
    pub(crate) seed: Option<u64>,
}

impl Select {
    /// Keeps every row.
    pub fn new() -> Self {
        Self::default()
    }

    /// Keeps only rows with one of these statuses.
    pub fn statuses(mut self, statuses: impl IntoIterator<Item = Status>) -> Self {
        self.filter.statuses = statuses.into_iter().collect();
        self
    }

    /// Keeps only puzzles with so many clues.
    pub fn clues(mut self, clues: RangeInclusive<usize>) -> Self {
        self.filter.clues = Some(clues);
        self
    }

    /// Keeps only puzzles that have one of these ratings.
    pub fn rating(mut self, ratings: RangeInclusive<Rating>) -> Self {
        self.filter.difficulty.ratings = Some(ratings);
        self
    }

    /// Keeps only puzzles of one of these levels.
    pub fn levels(mut self, levels: impl IntoIterator<Item = Level>) -> Self {
        self.filter.difficulty.levels = levels.into_iter().collect();
        self
    }

    /// Keeps only puzzles that need every clue to have one solution.
    pub fn minimal(mut self, minimal: bool) -> Self {
        self.filter.minimal = minimal;
        self
    }

    /// Keeps only rows that meet a condition such as `rating>=50`, with `=`, `!=`, `<`, `<=`, `>` or
    /// `>=`. It names a column of a [`Stream`](crate::Stream)'s input, or else one of ours.
    ///
    /// ```
    /// use ninefold::{Batch, Generate, Puzzle, Select};
    ///
    /// let puzzles: Vec<Puzzle> = Generate::new().batch(100, None)?.rows.iter().map(|it| it.puzzle).collect();
    /// let select = Select::new().condition("clues<26")?.sort("clues:desc").head(2);
    /// let kept = Batch::new(&puzzles).run(&select)?.rows;
    /// assert_eq!(puzzles[kept[0].index].clue_count(), 25);
    /// # Ok::<(), ninefold::Error>(())
    /// ```
    pub fn condition(mut self, text: &str) -> Result<Self, Error> {
        let condition = Condition::parse(text).map_err(|error| Error::new(error.kind(), &error))?;
        self.filter.conditions.push(condition);
        Ok(self)
    }

    /// Sorts the rows by a column, as `guesses` or `guesses:desc` says. A later call settles ties, and
    /// those that remain stay in input order. It cannot go with a sample.
    pub fn sort(mut self, order: &str) -> Self {
        self.sort.push(SortOrder::parse(order));
        self
    }

    /// Of the rows that pass, keeps the first so many. Without a sort, it reads no further. It replaces
    /// any sample.
    pub fn head(mut self, rows: u64) -> Self {
        self.amount = Amount::Head(rows);
        self
    }

    /// Of the rows that pass, keeps so many at random, in input order. It replaces any head.
    pub fn sample(mut self, rows: u64) -> Self {
        self.amount = Amount::Sample(rows);
        self
    }

    /// Takes the sample from each value of this input column, from each of a batch's
    /// [groups](crate::Batch::groups), or else from each value of `clues`, `level` or `depth`.
    pub fn by(self, column: impl Into<String>) -> Self {
        Self { by: Some(column.into()), ..self }
    }

    /// Deals the kept rows into parts with these names and weights. Equivalent puzzles go to the
    /// same one.
    pub fn split(
        self,
        parts: impl IntoIterator<Item = (impl Into<String>, f64)>,
    ) -> Result<Self, Error> {
        self.with_split(parts, false)
    }

    /// Like [`Self::split`], but puzzles whose solutions are equivalent go to the same part, as
    /// [`Dedupe::solutions`](crate::Dedupe::solutions) compares them.
    pub fn split_by_solutions(
        self,
        parts: impl IntoIterator<Item = (impl Into<String>, f64)>,
    ) -> Result<Self, Error> {
        self.with_split(parts, true)
    }

    fn with_split(
        self,
        parts: impl IntoIterator<Item = (impl Into<String>, f64)>,
        by_solutions: bool,
    ) -> Result<Self, Error> {
        let parts = parts.into_iter().map(|(name, weight)| (name.into(), weight));
        let split = Split::new(parts.collect(), by_solutions);
        Ok(Self { split: split.map_err(|error| Error::new(error.kind(), &error))?, ..self })
    }

    /// Fixes the sample and the split. Without it each run draws one, which its report holds.
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = Some(seed);
        self
    }
}
