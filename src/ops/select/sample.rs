//! A uniform sample of each group, in memory that grows only with the sample.
//!
//! Every row draws a *ticket* from the seed and its number, and the lowest tickets win. So it does
//! not matter in which order the tasks offer their rows.

use std::collections::{BTreeMap, BinaryHeap, HashMap};

use crate::message::text::{counted, listing};
use crate::ops::error::OperationError;
use crate::ops::facts::Facts;
use crate::ops::group_by::GroupBy;
use crate::rows::Rows;

/// Rows that have lost their place are dropped once they outnumber the sample by this many.
const SPARE_ROWS: usize = 4096;

/// What was drawn, and the row's number to settle a tie.
pub type Ticket = (u64, u64);

pub struct Sample {
    size: usize,
    group_indices: HashMap<String, usize>,
    /// For each group, the lowest tickets so far.
    winners: Vec<BinaryHeap<Ticket>>,
    winner_count: usize,
    /// The rows that were winning when they came, by the numbers of their tasks.
    held: BTreeMap<u64, Held>,
    held_count: usize,
    /// The same, once no more rows can come.
    closed: Vec<Held>,
}

/// A row that has passed the filter.
pub struct Entrant {
    /// Among the rows of its task.
    pub index: usize,
    pub ticket: Ticket,
    pub group: String,
}

#[derive(Default)]
struct Held {
    rows: Rows,
    facts: Facts,
    /// Each row's ticket, and the index of its group.
    entries: Vec<(Ticket, usize)>,
}

impl Held {
    fn new(rows: &Rows, facts: &Facts, indices: &[usize], entries: Vec<(Ticket, usize)>) -> Self {
        let (rows, facts) = rows_with_facts(rows, facts, indices);
        Self { rows, facts, entries }
    }
}

impl Sample {
    pub fn new(size: usize) -> Self {
        let (group_indices, winners, held, closed) = Default::default();
        Self { size, group_indices, winners, winner_count: 0, held, held_count: 0, closed }
    }

    /// The highest ticket with which a row of this group can still win, once that is known.
    pub fn threshold(&self, group: &str) -> Option<Ticket> {
        let winners = &self.winners[*self.group_indices.get(group)?];
        winners.peek().copied().filter(|_| winners.len() == self.size)
    }

    /// Takes the entrants of one task, and keeps a copy of those that are winning.
    pub fn offer(
        &mut self,
        task: u64,
        rows: &Rows,
        facts: &Facts,
        entrants: Vec<Entrant>,
    ) -> Result<(), OperationError> {
        let mut entered = Vec::new();
        for Entrant { index, ticket, group } in entrants {
            entered.push((index, (ticket, self.enter(ticket, group)?)));
        }
        entered.retain(|&(_, entry)| is_winning(&self.winners, entry));
        if entered.is_empty() {
            return Ok(());
        }
        self.held_count += entered.len();
        let (indices, entries): (Vec<usize>, _) = entered.into_iter().unzip();
        self.held.insert(task, Held::new(rows, facts, &indices, entries));
        if self.held_count > self.winner_count + self.winner_count / 2 + SPARE_ROWS {
            self.drop_losers();
        }
        Ok(())
    }

    /// Returns the index of the group.
    fn enter(&mut self, ticket: Ticket, group: String) -> Result<usize, OperationError> {
        let count = self.winners.len();
        let group = *self.group_indices.entry(group).or_insert(count);
        if group == count {
            GroupBy::check_count(count + 1)?;
            self.winners.push(BinaryHeap::new());
        }
        let winners = &mut self.winners[group];
        if winners.len() < self.size {
            winners.push(ticket);
            self.winner_count += 1;
        } else if let Some(mut last) = winners.peek_mut().filter(|it| ticket < **it) {
            *last = ticket;
        }
        Ok(group)
    }

    /// Names the groups that have too few rows.
    pub fn shortfall(&self) -> Option<String> {
        let counts = self.group_indices.iter().map(|(name, &at)| (name, self.winners[at].len()));
        let mut short = Vec::from_iter(counts.filter(|&(_, count)| count < self.size));
        short.sort_unstable();
        let (&(name, count), others) = short.split_first()?;
        let more = match others.len() as u64 {
            0 => String::new(),
            more => format!(", and the same goes for {}", counted(more, "more group")),
        };
        let (name, rows) = (listing([name]), counted(count as u64, "row"));
        Some(format!("the sample is uneven: the group {name} has only {rows}{more}"))
    }

    /// Settles the winners, and returns in how many chunks they are.
    pub fn close(&mut self) -> usize {
        self.drop_losers();
        self.closed.extend(std::mem::take(&mut self.held).into_values());
        self.closed.len()
    }

    /// One of those chunks, which are in input order.
    pub fn take(&mut self, chunk: usize) -> (Rows, Facts) {
        let Held { rows, facts, .. } = std::mem::take(&mut self.closed[chunk]);
        (rows, facts)
    }

    fn drop_losers(&mut self) {
        self.held.retain(|_, held| {
            let entries = held.entries.iter().copied().enumerate();
            let (kept, entries): (Vec<usize>, Vec<_>) =
                entries.filter(|&(_, entry)| is_winning(&self.winners, entry)).unzip();
            if kept.len() < held.entries.len() {
                *held = Held::new(&held.rows, &held.facts, &kept, entries);
            }
            !kept.is_empty()
        });
        self.held_count = self.winner_count;
    }
}

fn is_winning(winners: &[BinaryHeap<Ticket>], (ticket, group): (Ticket, usize)) -> bool {
    winners[group].peek().is_some_and(|&last| ticket <= last)
}

/// Copies of the rows with these rising indices, and of what is known about them.
pub fn rows_with_facts(rows: &Rows, facts: &Facts, indices: &[usize]) -> (Rows, Facts) {
    let boards = Vec::from_iter(indices.iter().filter_map(|&it| rows.row(it).board_index()));
    (rows.subset(indices), facts.subset(&boards))
}
