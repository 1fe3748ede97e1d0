//! The first rows in some order, in memory that grows only with their number.

use std::cmp::Ordering;

use super::compare::{Key, SortOrder};
use crate::ops::facts::Facts;
use crate::rows::{Row, Rows};

/// Rows that have lost their place are dropped once they outnumber the others by this many.
const SPARE_ROWS: usize = 4096;

#[derive(Default)]
pub struct Sorted {
    orders: Vec<SortOrder>,
    most: usize,
    /// Copies of the rows that are still in the running, and of what is known about them.
    held: Vec<(Rows, Facts)>,
    entries: Vec<Entry>,
    /// The last of the first so many, as of the latest time that others were dropped.
    threshold: Option<Rank>,
}

/// A row's keys, and its task and its place there, which keep ties in input order.
pub type Rank = (Vec<Key>, (u64, usize));

struct Entry {
    rank: Rank,
    /// Its place among the `held`, and among those rows.
    place: (usize, usize),
    part: usize,
}

impl Sorted {
    pub fn new(orders: Vec<SortOrder>, most: usize) -> Self {
        Self { orders, most, held: Vec::new(), entries: Vec::new(), threshold: None }
    }

    /// Leaves those of one task's rows that may be among the first.
    pub fn keep_hopeful<T>(&self, ranked: &mut Vec<(Rank, T)>) {
        if let Some(last) = &self.threshold {
            ranked.retain(|(rank, _)| compare(&self.orders, rank, last).is_lt());
        }
        if ranked.len() > self.most {
            ranked.select_nth_unstable_by(self.most, |a, b| compare(&self.orders, &a.0, &b.0));
            ranked.truncate(self.most);
            ranked.sort_unstable_by_key(|(rank, _)| rank.1);
        }
    }

    /// Takes copies of a task's rows, with a rank and a part for each.
    pub fn add(&mut self, held: (Rows, Facts), ranks: impl Iterator<Item = (Rank, usize)>) {
        let chunk = self.held.len();
        self.entries.extend(ranks.enumerate().map(|(row, (rank, part))| Entry {
            rank,
            place: (chunk, row),
            part,
        }));
        self.held.push(held);
        if self.entries.len() > self.most.saturating_mul(2).saturating_add(SPARE_ROWS) {
            self.drop_losers();
        }
    }

    /// Settles the order.
    pub fn close(&mut self) {
        self.entries.sort_unstable_by(|a, b| compare(&self.orders, &a.rank, &b.rank));
        self.entries.truncate(self.most);
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// The rows from this place in the order on, each with its facts and its part.
    pub fn rows_from(&self, first: usize) -> impl Iterator<Item = (Row<'_>, &Facts, usize)> {
        self.entries[first..].iter().map(|&Entry { place: (chunk, row), part, .. }| {
            (self.held[chunk].0.row(row), &self.held[chunk].1, part)
        })
    }

    fn drop_losers(&mut self) {
        self.close();
        self.threshold = self.entries.last().map(|last| last.rank.clone());
        self.entries.sort_unstable_by_key(|entry| entry.place);
        let old = std::mem::take(&mut self.held);
        for entries in self.entries.chunk_by_mut(|a, b| a.place.0 == b.place.0) {
            let (rows, facts) = &old[entries[0].place.0];
            let indices = Vec::from_iter(entries.iter().map(|entry| entry.place.1));
            entries.iter_mut().enumerate().for_each(|(row, it)| it.place = (self.held.len(), row));
            self.held.push(copy(rows, facts, &indices));
        }
    }
}

fn compare(orders: &[SortOrder], one: &Rank, other: &Rank) -> Ordering {
    let mut keys =
        orders.iter().zip(&one.0).zip(&other.0).map(|((order, a), b)| order.compare(a, b));
    keys.find(|order| order.is_ne()).unwrap_or(one.1.cmp(&other.1))
}

/// Copies of the rows with these rising indices, and of what is known about them.
pub fn copy(rows: &Rows, facts: &Facts, indices: &[usize]) -> (Rows, Facts) {
    let boards = Vec::from_iter(indices.iter().filter_map(|&it| rows.row(it).board_index()));
    (rows.subset(indices), facts.subset(&boards))
}
