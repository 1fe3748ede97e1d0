//! The first rows in some order, in memory that grows only with their number.

use std::cmp::Ordering;

use super::compare::{SortKey, SortOrder};
use super::sample::rows_with_facts;
use crate::ops::error::OperationError;
use crate::ops::facts::Facts;
use crate::rows::Rows;

/// The winners' columns may be slow to work out, so even a few of them are shared among tasks.
const TASKS: usize = 64;
const MOST_ROWS_IN_A_TASK: usize = 4096;

pub struct Sorted {
    orders: Vec<SortOrder>,
    most: usize,
    /// That of the first boards.
    size: Option<usize>,
    /// Copies of the rows that are still in the running, and of what is known about them.
    held: Vec<(Rows, Facts)>,
    entries: Vec<Entry>,
    is_in_order: bool,
    /// The last of the first so many, as of the latest time that others were dropped.
    threshold: Option<Rank>,
}

/// A row's keys, and its task and its place there, which keep ties in input order.
type Rank = (Vec<SortKey>, (u64, usize));

struct Entry {
    rank: Rank,
    /// Its place among the `held`, and among those rows.
    place: (usize, usize),
}

impl Sorted {
    pub fn new(orders: Vec<SortOrder>, most: usize) -> Self {
        let (size, held, entries, is_in_order, threshold) = Default::default();
        Self { orders, most, size, held, entries, is_in_order, threshold }
    }

    /// Copies those of a task's `entrants` that may be among the first. Each is a row's index and keys.
    pub fn offer(
        &mut self,
        task: u64,
        rows: &Rows,
        facts: &Facts,
        entrants: impl Iterator<Item = (usize, Vec<SortKey>)>,
    ) -> Result<(), OperationError> {
        let size = rows.boards().kind().shape.size();
        if *self.size.get_or_insert(size) != size {
            return Err(OperationError::SortedSizes);
        }
        let is_hopeful = |rank: &Rank| {
            self.threshold.as_ref().is_none_or(|last| compare(&self.orders, rank, last).is_lt())
        };
        let ranks = entrants.map(|(index, keys)| (keys, (task, index)));
        let ranks = Vec::from_iter(ranks.filter(is_hopeful));
        if !ranks.is_empty() {
            let (chunk, indices) = (self.held.len(), Vec::from_iter(ranks.iter().map(|it| it.1.1)));
            self.held.push(rows_with_facts(rows, facts, &indices));
            let entry = |(row, rank)| Entry { rank, place: (chunk, row) };
            self.entries.extend(ranks.into_iter().enumerate().map(entry));
        }
        if self.entries.len() > self.most.saturating_mul(2) {
            self.drop_losers();
        }
        Ok(())
    }

    /// Settles the order, and tells into how many shares the rows fall.
    pub fn close(&mut self) -> usize {
        if !std::mem::replace(&mut self.is_in_order, true) {
            self.keep_first();
        }
        self.entries.len().div_ceil(self.rows_in_a_share())
    }

    /// The rows of one share, in order.
    pub fn share(&self, index: usize) -> Vec<(Rows, Facts)> {
        let entries = self.entries.chunks(self.rows_in_a_share()).nth(index).unwrap_or_default();
        let runs = entries.chunk_by(|a, b| a.place.0 == b.place.0 && a.place.1 < b.place.1);
        runs.map(|run| copy(&self.held, run)).collect()
    }

    fn rows_in_a_share(&self) -> usize {
        (self.entries.len() / TASKS).clamp(1, MOST_ROWS_IN_A_TASK)
    }

    fn keep_first(&mut self) {
        self.entries.sort_unstable_by(|a, b| compare(&self.orders, &a.rank, &b.rank));
        self.entries.truncate(self.most);
    }

    fn drop_losers(&mut self) {
        self.keep_first();
        self.threshold = self.entries.last().map(|last| last.rank.clone());
        self.entries.sort_unstable_by_key(|entry| entry.place);
        let old = std::mem::take(&mut self.held);
        for entries in self.entries.chunk_by_mut(|a, b| a.place.0 == b.place.0) {
            let kept = copy(&old, entries);
            entries.iter_mut().enumerate().for_each(|(row, it)| it.place = (self.held.len(), row));
            self.held.push(kept);
        }
    }
}

fn compare(orders: &[SortOrder], one: &Rank, other: &Rank) -> Ordering {
    let mut keys =
        orders.iter().zip(&one.0).zip(&other.0).map(|((order, a), b)| order.compare(a, b));
    keys.find(|order| order.is_ne()).unwrap_or(one.1.cmp(&other.1))
}

/// The `entries` must be of one chunk, and in its order.
fn copy(held: &[(Rows, Facts)], entries: &[Entry]) -> (Rows, Facts) {
    let (rows, facts) = &held[entries[0].place.0];
    rows_with_facts(rows, facts, &Vec::from_iter(entries.iter().map(|entry| entry.place.1)))
}
