use super::sealed::{Operation, Sealed};
use crate::board::AnyBoard;
use crate::ops::ResultRow;
use crate::ops::stats::{DatasetStats, Tally};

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
}

/// How many rows have one value of one measure. There is none for a value without rows.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Statistic {
    /// `file`, `status`, `duplicate`, `answer`, `clues`, `guesses`, `level` or `technique`.
    pub measure: &'static str,
    /// For instance `unique`, `17` or `4..7`.
    pub value: String,
    /// At least 1.
    pub rows: u64,
}

impl Stats {
    /// Counts all but levels and techniques.
    pub fn new() -> Self {
        Self::default()
    }

    /// Also counts levels and techniques, which takes much longer.
    pub fn rate(self, rate: bool) -> Self {
        Self { rate }
    }
}

impl<B: AnyBoard> Operation<B> for Stats {
    type Output = Statistic;
}

impl<B: AnyBoard> Sealed<B, Statistic> for Stats {
    type Inner = DatasetStats;

    fn start(&self) -> DatasetStats {
        DatasetStats::new(self.rate)
    }

    fn collect(row: ResultRow<Tally>, results: &mut Vec<Statistic>) {
        let Tally { measure, value, rows } = row.own.clone();
        results.push(Statistic { measure, value, rows });
    }
}
