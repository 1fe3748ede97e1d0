//! One run of `select`.

use std::sync::{Arc, Mutex};

use super::filter::Filter;
use super::sample::{Entrant, Sample, Ticket};
use super::split::Split;
use crate::cancel::Cancelled;
use crate::lock::lock;
use crate::ops::column::Column;
use crate::ops::error::{OperationError, check_equivalence};
use crate::ops::fact_columns::{rating_caption, with_facts};
use crate::ops::group_by::GroupBy;
use crate::ops::in_order::InOrder;
use crate::ops::result_row::ResultRow;
use crate::ops::seed::Seed;
use crate::ops::task::Task;
use crate::ops::work::{Description, RowCost, Work};
use crate::rating::Rating;
use crate::report::{Breakdown, Findings};
use crate::rows::{Row, Rows, Value, ValueKind};

/// How many of the rows that pass are kept.
#[derive(Clone, Copy, Debug, Default)]
pub enum Amount {
    #[default]
    All,
    Head(u64),
    /// So many in all, or of each group.
    Sample(u64),
}

/// The part that a row goes to. Without a split, it is the only one, and has no name.
#[derive(Default)]
struct PartOfRow {
    index: usize,
    name: Option<Arc<str>>,
}

pub fn columns() -> Vec<Column> {
    with_facts(&[Column::new("split", ValueKind::Text, |row| {
        row.detail::<PartOfRow>().name.as_deref().map(|name| Value::Text(name.into())).into()
    })])
}

pub fn part_of(row: &ResultRow) -> usize {
    row.detail::<PartOfRow>().index
}

pub struct SelectWork {
    filter: Filter,
    amount: Amount,
    /// Only a sample has groups.
    by: Option<GroupBy>,
    split: Split,
    seed: Seed,
    parts: Vec<PartOfRow>,
    /// For a head, the rows kept so far. For a sample, the rows read so far.
    so_far: InOrder<u64>,
    sample: Mutex<Sample>,
    /// For each part.
    kept: Mutex<Vec<u64>>,
}

impl SelectWork {
    pub fn new(
        filter: Filter,
        amount: Amount,
        by: Option<GroupBy>,
        split: Split,
        seed: Seed,
    ) -> Self {
        let named = |(index, name): (usize, &str)| PartOfRow { index, name: Some(name.into()) };
        let mut parts = Vec::from_iter(split.names().enumerate().map(named));
        parts.resize_with(parts.len().max(1), PartOfRow::default);
        let (size, by) = if let Amount::Sample(size) = amount { (size, by) } else { (0, None) };
        Self {
            filter,
            amount,
            by,
            split,
            seed,
            so_far: InOrder::default(),
            sample: Mutex::new(Sample::new(size.try_into().unwrap_or(usize::MAX))),
            kept: Mutex::new(vec![0; parts.len()]),
            parts,
        }
    }

    fn keep_head(&self, most: u64, rows: &Rows, task: &mut Task) -> Result<(), OperationError> {
        let has_room = self.so_far.peek(|kept| *kept < most);
        let mut chosen = Vec::from_iter(rows.iter().filter(|_| has_room));
        self.filter.apply(rows, &mut chosen, task)?;
        let is_full = task.in_order(&self.so_far, |kept| {
            chosen.truncate((most - *kept).try_into().unwrap_or(usize::MAX));
            *kept += chosen.len() as u64;
            *kept == most
        })?;
        task.ends_after = is_full.then(|| chosen.last().map_or(0, |last| last.index() + 1));
        self.emit(rows, &chosen, task)
    }

    fn offer_to_sample(&self, rows: &Rows, task: &mut Task) -> Result<(), OperationError> {
        let count = rows.len() as u64;
        let first = task.in_order(&self.so_far, |read| std::mem::replace(read, *read + count))?;
        let ticket = |row: &Row| -> Ticket {
            let number = first + row.index() as u64;
            (self.seed.draw_for(&number.to_le_bytes()), number)
        };
        // Most rows of a long file cannot win, and so need not be rated or copied.
        let threshold = lock(&self.sample).threshold("").filter(|_| self.by.is_none());
        let may_win = |row: &Row| threshold.is_none_or(|last| ticket(row) < last);
        let mut chosen = Vec::from_iter(rows.iter().filter(may_win));
        self.filter.apply(rows, &mut chosen, task)?;
        if let Some(by) = &self.by {
            by.prepare(rows, &Vec::from_iter(chosen.iter().filter_map(Row::board_index)), task)?;
        }
        let entrant = |row: Row| Entrant {
            index: row.index(),
            ticket: ticket(&row),
            group: self.by.as_ref().map(|by| by.group_of(row, task.facts)).unwrap_or_default(),
        };
        let entrants = chosen.into_iter().map(entrant).collect();
        lock(&self.sample).offer(task.number, rows, task.facts, entrants)
    }

    /// Gives each of the `chosen` rows its part, and counts and emits it.
    fn emit(&self, rows: &Rows, chosen: &[Row], task: &mut Task) -> Result<(), OperationError> {
        task.fill_columns(rows, chosen.iter().copied())?;
        let parts = self.split.parts_of(rows, chosen, self.seed, task)?;
        let mut counts = vec![0; self.parts.len()];
        let emitted: Result<(), Cancelled> =
            chosen.iter().zip(parts).try_for_each(|(&row, part)| {
                counts[part] += 1;
                task.emit(row, &self.parts[part])
            });
        for (kept, more) in lock(&self.kept).iter_mut().zip(counts) {
            *kept += more;
        }
        Ok(emitted?)
    }
}

impl Work for SelectWork {
    fn describe(&self) -> Description {
        let (may_be_slow, limit) =
            (self.by.as_ref().is_some_and(GroupBy::may_be_slow), self.filter.difficulty.limit());
        let cost = if limit > Some(Rating::FOR_LEVELS) {
            RowCost::RATING
        } else if may_be_slow || limit.is_some() || self.filter.minimal {
            RowCost::LEVEL
        } else if self.split.is_empty() {
            RowCost::steady(1)
        } else {
            RowCost::CANONICAL
        };
        Description {
            columns: columns(),
            decoration: rating_caption,
            cost,
            repeats_input: true,
            parts: self.split.names().map(String::from).collect(),
            part_of,
            group_by: self.by.clone(),
            ..Description::new("select", "Read")
        }
    }

    fn process(&self, rows: &Rows, task: &mut Task) -> Result<(), OperationError> {
        self.filter.difficulty.validate(true)?;
        task.check_columns(rows)?;
        if !self.split.is_empty() {
            check_equivalence(rows)?;
        }
        // The report counts the statuses of all rows, and not only of those that are kept.
        if task.wants_outcomes(rows.boards().kind()) {
            task.solve(rows)?;
        }
        match self.amount {
            Amount::Head(most) => self.keep_head(most, rows, task),
            Amount::Sample(_) => self.offer_to_sample(rows, task),
            Amount::All => {
                let mut chosen = Vec::from_iter(rows.iter());
                self.filter.apply(rows, &mut chosen, task)?;
                self.emit(rows, &chosen, task)
            }
        }
    }

    fn wants_extra_task(&self, so_far: u64) -> bool {
        so_far < lock(&self.sample).close() as u64
    }

    /// The report has counted these rows already, so they are not left for it.
    fn run_extra_task(
        &self,
        index: u64,
        _: &mut Rows,
        task: &mut Task,
    ) -> Result<(), OperationError> {
        let (rows, facts) = lock(&self.sample).take(index as usize);
        *task.facts = facts;
        self.emit(&rows, &Vec::from_iter(rows.iter()), task)?;
        task.facts.clear();
        Ok(())
    }

    fn findings(&self) -> Findings {
        let (kept, is_split) = (lock(&self.kept).clone(), !self.split.is_empty());
        let is_random = is_split || matches!(self.amount, Amount::Sample(_));
        let parts = Breakdown::new("split", "split", self.split.names().zip(kept.iter().copied()));
        let shortfall = self.by.as_ref().and_then(|_| lock(&self.sample).shortfall());
        Findings {
            figures: vec![("kept", kept.iter().sum())],
            breakdowns: Vec::from_iter(is_split.then_some(parts)),
            notes: shortfall.into_iter().chain(self.split.unevenness(&kept)).collect(),
            seed: is_random.then_some(self.seed.0),
            times_human_steps: self.filter.needs_ratings(),
            ..Findings::default()
        }
    }
}
