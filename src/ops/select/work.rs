//! One run of `select`.

use std::sync::{Arc, Mutex};

use super::compare::keys;
use super::options::{Amount, Select};
use super::sample::{Entrant, Sample, Ticket};
use super::sorted::Sorted;
use crate::board::AnyBoard;
use crate::cancel::Cancelled;
use crate::lock::lock;
use crate::message::{Message, Setting, message};
use crate::ops::column::Column;
use crate::ops::error::{OperationError, check_equivalence};
use crate::ops::fact_columns::{rating_caption, with_facts};
use crate::ops::group_by::GroupBy;
use crate::ops::in_order::InOrder;
use crate::ops::operation::{Operation, Repeatable, Start};
use crate::ops::result_row::ResultRow;
use crate::ops::seed::Seed;
use crate::ops::task::Task;
use crate::ops::work::{Description, RowCost, Work};
use crate::rating::Rating;
use crate::report::{Breakdown, Findings};
use crate::rows::{Row, Rows, Value, ValueKind};

/// A puzzle that [`Select`] has kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Selected {
    /// Its index in the batch.
    pub index: usize,
    /// The index of its part among those of [`Select::split`], or 0.
    pub part: usize,
}

impl<B: AnyBoard> Operation<B> for Select {
    type Output = Selected;

    fn collect(row: &ResultRow, results: &mut Vec<Selected>) {
        let selected = |index| Selected { index: index as usize, part: part_of(row) };
        results.extend(row.position().map(selected));
    }
}

impl Start for Select {
    fn start(&self) -> Arc<dyn Work> {
        Arc::new(SelectWork::new(self.clone()))
    }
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

fn part_of(row: &ResultRow) -> usize {
    row.detail::<PartOfRow>().index
}

struct SelectWork {
    select: Select,
    /// Only a sample has groups.
    by: Option<GroupBy>,
    seed: Seed,
    parts: Vec<PartOfRow>,
    /// For a head, the rows kept so far. For a sample, the rows read so far.
    so_far: InOrder<u64>,
    sample: Mutex<Sample>,
    sorted: Mutex<Sorted>,
    /// For each part.
    kept: Mutex<Vec<u64>>,
}

impl SelectWork {
    fn new(select: Select) -> Self {
        let named = |(index, name): (usize, &str)| PartOfRow { index, name: Some(name.into()) };
        let mut parts = Vec::from_iter(select.split.names().enumerate().map(named));
        parts.resize_with(parts.len().max(1), PartOfRow::default);
        let (most, by) = match select.amount {
            Amount::All => (u64::MAX, None),
            Amount::Head(most) => (most, None),
            Amount::Sample(size) => (size, select.by.clone().map(GroupBy)),
        };
        let most = most.try_into().unwrap_or(usize::MAX);
        Self {
            by,
            seed: Seed::or_fresh(select.seed),
            so_far: InOrder::default(),
            sample: Mutex::new(Sample::new(most)),
            sorted: Mutex::new(Sorted::new(select.sort.clone(), most)),
            kept: Mutex::new(vec![0; parts.len()]),
            parts,
            select,
        }
    }

    fn is_random(&self) -> bool {
        !self.select.split.is_empty() || matches!(self.select.amount, Amount::Sample(_))
    }

    /// Says whose column is meant, where both the input and we have one of that name.
    fn notes_on_columns(&self, compared: &[String]) -> Vec<(String, Message)> {
        let filter = &self.select.filter.difficulty;
        let own = [
            (Setting::Rating, filter.ratings.is_some()),
            (Setting::Level, !filter.levels.is_empty()),
        ];
        let own = own.into_iter().filter(|&(_, is_used)| is_used).map(|(setting, _)| {
            let which = format!(
                " used ninefold's own {0}; for the input's column `{0}`, use ",
                setting.name()
            );
            (setting.name().into(), message![setting, which, Setting::Where])
        });
        let shared = compared.iter().filter(|&name| columns().iter().any(|it| it.name == name));
        let note = |name| {
            let which = format!("the input's own column `{name}` was compared, which ");
            message![
                which,
                Setting::Keep,
                " writes, while ",
                Setting::Columns,
                " writes ninefold's"
            ]
        };
        own.chain(shared.map(|name| (name.clone(), note(name)))).collect()
    }

    fn offer_to_sort(&self, rows: &Rows, task: &mut Task) -> Result<(), OperationError> {
        let Select { filter, sort, .. } = &self.select;
        let mut chosen = Vec::from_iter(rows.iter());
        filter.apply(rows, &mut chosen, task)?;
        let mut all_keys = vec![Vec::new(); chosen.len()];
        for (index, order) in (filter.conditions.len()..).zip(sort) {
            let keys = keys((index, &order.column), rows, &chosen, task)?;
            all_keys.iter_mut().zip(keys).for_each(|(own, key)| own.push(key));
        }
        let entrants = chosen.iter().map(Row::index).zip(all_keys);
        lock(&self.sorted).offer(task.number, rows, task.facts, entrants)
    }

    fn keep_head(&self, most: u64, rows: &Rows, task: &mut Task) -> Result<(), OperationError> {
        let has_room = self.so_far.peek(|kept| *kept < most);
        let mut chosen = Vec::from_iter(rows.iter().filter(|_| has_room));
        self.select.filter.apply(rows, &mut chosen, task)?;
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
        self.select.filter.apply(rows, &mut chosen, task)?;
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
        let parts = self.select.split.parts_of(rows, chosen, self.seed, task)?;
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
        let (may_be_slow, limit) = (
            self.by.as_ref().is_some_and(GroupBy::may_be_slow),
            self.select.filter.difficulty.limit(),
        );
        let cost = if limit > Some(Rating::FOR_LEVELS) {
            RowCost::RATING
        } else if may_be_slow || limit.is_some() || self.select.filter.minimal {
            RowCost::LEVEL
        } else if self.select.split.is_empty() {
            RowCost::steady(1)
        } else {
            RowCost::CANONICAL
        };
        let Select { filter, sort, .. } = &self.select;
        let conditions = filter.conditions.iter().map(|it| it.column.clone());
        let compared = Vec::from_iter(conditions.chain(sort.iter().map(|it| it.column.clone())));
        let columns = columns();
        let needs = columns.iter().filter(|it| compared.iter().any(|name| name == it.name));
        Description {
            cost: cost.with(needs.filter_map(|column| column.needs).collect()),
            notes_on_columns: self.notes_on_columns(&compared),
            compared,
            columns,
            decoration: rating_caption,
            repeats_input: true,
            parts: self.select.split.names().map(String::from).collect(),
            part_of,
            group_by: self.by.clone(),
            ..Description::new("select", "Read")
        }
    }

    fn process(&self, rows: &Rows, task: &mut Task) -> Result<(), OperationError> {
        self.select.filter.difficulty.validate(true)?;
        task.check_columns(rows)?;
        if !self.select.split.is_empty() {
            check_equivalence(rows)?;
        }
        // The report counts the statuses of all rows, and not only of those that are kept.
        if task.wants_outcomes(rows.boards().kind()) {
            task.solve(rows)?;
        }
        match self.select.amount {
            Amount::Sample(_) if !self.select.sort.is_empty() => Err(OperationError::SortedSample),
            _ if !self.select.sort.is_empty() => self.offer_to_sort(rows, task),
            Amount::Head(most) => self.keep_head(most, rows, task),
            Amount::Sample(_) => self.offer_to_sample(rows, task),
            Amount::All => {
                let mut chosen = Vec::from_iter(rows.iter());
                self.select.filter.apply(rows, &mut chosen, task)?;
                self.emit(rows, &chosen, task)
            }
        }
    }

    fn wants_extra_task(&self, so_far: u64) -> bool {
        so_far < (lock(&self.sample).close() + lock(&self.sorted).close()) as u64
    }

    /// The report has counted these rows already, so they are not left for it.
    fn run_extra_task(
        &self,
        index: u64,
        _: &mut Rows,
        task: &mut Task,
    ) -> Result<(), OperationError> {
        let batches = match self.select.sort.is_empty() {
            true => vec![lock(&self.sample).take(index as usize)],
            false => lock(&self.sorted).share(index as usize),
        };
        for (rows, facts) in batches {
            *task.facts = facts;
            self.emit(&rows, &Vec::from_iter(rows.iter()), task)?;
        }
        task.facts.clear();
        Ok(())
    }

    fn operation(&self) -> Option<Arc<dyn Repeatable>> {
        Some(Arc::new(Select {
            seed: self.is_random().then_some(self.seed.0),
            ..self.select.clone()
        }))
    }

    fn findings(&self) -> Findings {
        let (kept, is_split) = (lock(&self.kept).clone(), !self.select.split.is_empty());
        let parts =
            Breakdown::new("split", "split", self.select.split.names().zip(kept.iter().copied()));
        let shortfall = self.by.as_ref().and_then(|_| lock(&self.sample).shortfall());
        Findings {
            figures: vec![("kept", kept.iter().sum())],
            breakdowns: Vec::from_iter(is_split.then_some(parts)),
            notes: shortfall.into_iter().chain(self.select.split.unevenness(&kept)).collect(),
            seed: self.is_random().then_some(self.seed.0),
            times_human_steps: self.select.filter.needs_ratings(),
            ..Findings::default()
        }
    }
}
