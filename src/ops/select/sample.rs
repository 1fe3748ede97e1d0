//! A uniform sample of each group, in memory that grows only with the sample.
//!
//! Every row draws a *ticket* from the seed and its number, and the lowest tickets win. So it does
//! not matter in which order the tasks offer their rows.

use std::collections::{BTreeMap, BinaryHeap, HashMap};

use super::Choice;
use crate::message::text::{counted, listing};
use crate::ops::held::HeldResults;
use crate::ops::{GroupBy, OperationError};
use crate::rows::Rows;
use crate::solver::Outcome;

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
}

struct Held {
    results: HeldResults<Choice>,
    /// The index of each row's group.
    groups: Vec<usize>,
}

impl Sample {
    pub fn new(size: usize) -> Self {
        let (group_indices, winners, held) = Default::default();
        Self { size, group_indices, winners, winner_count: 0, held, held_count: 0 }
    }

    /// The highest ticket with which a row of this group can still win, once that is known.
    pub fn threshold(&self, group: &str) -> Option<Ticket> {
        let winners = &self.winners[*self.group_indices.get(group)?];
        winners.peek().copied().filter(|_| winners.len() == self.size)
    }

    /// Takes the choices of one task, each with its group. Returns those that are winning, with the
    /// indices of their groups, for [`Self::hold`].
    pub fn offer(
        &mut self,
        choices: Vec<(Choice, String)>,
    ) -> Result<(Vec<Choice>, Vec<usize>), OperationError> {
        let mut entered = Vec::new();
        for (choice, group) in choices {
            let count = self.winners.len();
            let group = *self.group_indices.entry(group).or_insert(count);
            if group == count {
                GroupBy::check_count(count + 1)?;
                self.winners.push(BinaryHeap::new());
            }
            let winners = &mut self.winners[group];
            if winners.len() < self.size {
                winners.push(choice.ticket);
                self.winner_count += 1;
            } else if let Some(mut last) = winners.peek_mut().filter(|it| choice.ticket < **it) {
                *last = choice.ticket;
            }
            entered.push((choice, group));
        }
        entered.retain(|(choice, group)| is_winning(&self.winners[*group], choice));
        Ok(entered.into_iter().unzip())
    }

    /// Keeps a copy of the rows that an offer has left winning.
    pub fn hold(
        &mut self,
        task: u64,
        rows: &Rows,
        outcomes: &[Outcome],
        (choices, groups): (Vec<Choice>, Vec<usize>),
    ) {
        if choices.is_empty() {
            return;
        }
        self.held_count += choices.len();
        let subset = rows.subset(&Vec::from_iter(choices.iter().map(|choice| choice.index)));
        let with_outcome = |it: Choice| (rows.row(it.index).pick(outcomes).cloned(), it);
        let results =
            HeldResults { rows: subset, results: choices.into_iter().map(with_outcome).collect() };
        self.held.insert(task, Held { results, groups });
        if self.held_count > self.winner_count + self.winner_count / 2 + SPARE_ROWS {
            self.drop_losers();
        }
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

    /// The winning rows, in input order.
    pub fn take(&mut self) -> Vec<HeldResults<Choice>> {
        self.drop_losers();
        std::mem::take(&mut self.held).into_values().map(|held| held.results).collect()
    }

    fn drop_losers(&mut self) {
        self.held.retain(|_, Held { results: HeldResults { rows, results }, groups }| {
            let wins = |&at: &usize| is_winning(&self.winners[groups[at]], &results[at].1);
            let kept = Vec::from_iter((0..groups.len()).filter(wins));
            if kept.len() < groups.len() {
                *rows = rows.subset(&kept);
                *results = kept.iter().map(|&at| results[at].clone()).collect();
                *groups = kept.iter().map(|&at| groups[at]).collect();
            }
            !kept.is_empty()
        });
        self.held_count = self.winner_count;
    }
}

fn is_winning(winners: &BinaryHeap<Ticket>, choice: &Choice) -> bool {
    winners.peek().is_some_and(|&last| choice.ticket <= last)
}
