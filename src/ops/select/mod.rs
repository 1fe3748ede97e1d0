//! `select`: the rows that pass a filter, or the first or a sample of them, perhaps split into parts.

mod filter;
mod sample;
mod split;

use std::sync::{Arc, Mutex};

pub use filter::Filter;
use sample::{Sample, Ticket};
pub use split::Split;

use super::column::{Column, ResultRow};
use super::error::{OperationError, boards_of_clues};
use super::group_by::GroupBy;
use super::held::HeldResults;
use super::operation::{Context, Emit, Operation, RowCost};
use super::seed::Seed;
use super::{canonical, rate};
use crate::board::Canonicaliser;
use crate::cancel::Cancelled;
use crate::lock::lock;
use crate::ops::in_order::InOrder;
use crate::rating::Difficulty;
use crate::report::{Findings, Spread, Title};
use crate::rows::{Decoration, Rows, Value, ValueKind};
use crate::solver::Solver;

/// What to keep.
#[derive(Clone, Debug, Default)]
pub struct Request {
    pub filter: Filter,
    pub amount: Amount,
    pub split: Split,
    pub seed: Option<u64>,
}

/// How many of the rows that pass.
#[derive(Clone, Debug, Default)]
pub enum Amount {
    #[default]
    All,
    Head(u64),
    /// So many in all, or of each group.
    Sample(u64, Option<GroupBy>),
}

pub struct Select {
    request: Request,
    seed: Seed,
    part_names: Vec<Arc<str>>,
    /// For a head, the rows kept so far. For a sample, the rows read so far.
    so_far: InOrder<u64>,
    sample: Mutex<Sample>,
    /// For each part, or for the only one.
    kept: Mutex<Vec<u64>>,
}

/// A row that is kept, or still may be.
#[derive(Clone, Default)]
pub struct Choice {
    /// Among the rows of its task.
    index: usize,
    ticket: Ticket,
    pub line: u64,
    difficulty: Option<Difficulty>,
    /// The index and the name of its part.
    pub part: Option<(usize, Arc<str>)>,
}

const RATING: Column<Choice> =
    Column::new("rating", ValueKind::Tenths, |row| rate::rating(row.own.difficulty));
const LEVEL: Column<Choice> =
    Column::new("level", ValueKind::Word, |row| rate::level(row.own.difficulty));
const PART: Column<Choice> = Column::new("split", ValueKind::Text, part_name);
const OF_THE_SOLVER: [Column<Choice>; 4] =
    [Column::SOLUTION, Column::STATUS, Column::GUESSES, Column::ERROR];

fn part_name(row: ResultRow<Choice>) -> Value {
    row.own.part.as_ref().map_or(Value::Null, |(_, name)| Value::Text((**name).into()))
}

impl Select {
    pub fn new(request: Request) -> Self {
        let part_names = Vec::from_iter(request.split.names().into_iter().map(Arc::from));
        let size = if let Amount::Sample(size, _) = request.amount { size } else { 0 };
        Self {
            seed: Seed::or_fresh(request.seed),
            so_far: InOrder::default(),
            sample: Mutex::new(Sample::new(size.try_into().unwrap_or(usize::MAX))),
            kept: Mutex::new(vec![0; part_names.len().max(1)]),
            part_names,
            request,
        }
    }

    /// A choice for each row that may be kept, whatever the filter says of it.
    fn candidates(&self, rows: &Rows, context: &Context) -> Result<Vec<Choice>, Cancelled> {
        let all = rows.iter().enumerate();
        let all = all.map(|(index, row)| Choice { index, line: row.line(), ..Choice::default() });
        let by = match &self.request.amount {
            Amount::Head(most) if self.so_far.peek(|kept| *kept >= *most) => return Ok(Vec::new()),
            Amount::All | Amount::Head(_) => return Ok(all.collect()),
            Amount::Sample(_, by) => by,
        };
        let count = rows.len() as u64;
        let first =
            context.in_order(&self.so_far, |read| std::mem::replace(read, *read + count))?;
        // Most rows of a long file cannot win, and so need not be rated or copied.
        let threshold = lock(&self.sample).threshold("").filter(|_| by.is_none());
        let with_ticket = |(choice, number): (Choice, u64)| Choice {
            ticket: (self.seed.draw_for(&number.to_le_bytes()), number),
            ..choice
        };
        let may_win = |choice: &Choice| threshold.is_none_or(|last| choice.ticket < last);
        Ok(all.zip(first..).map(with_ticket).filter(may_win).collect())
    }

    /// Keeps the choices that the head still has room for, and ends the input once it is full.
    fn cut(
        &self,
        most: u64,
        choices: &mut Vec<Choice>,
        context: &mut Context,
    ) -> Result<(), Cancelled> {
        let is_full = context.in_order(&self.so_far, |kept| {
            choices.truncate((most - *kept).try_into().unwrap_or(usize::MAX));
            *kept += choices.len() as u64;
            *kept == most
        })?;
        context.ends_after = is_full.then(|| choices.last().map_or(0, |last| last.index + 1));
        Ok(())
    }

    /// Gives each choice its part, and counts it. Each comes with its index in `rows`.
    fn deal<'a>(&self, rows: &Rows, choices: impl Iterator<Item = (usize, &'a mut Choice)>) {
        let (mut canonicaliser, mut counts) =
            (Canonicaliser::default(), vec![0; lock(&self.kept).len()]);
        for (index, choice) in choices {
            if !self.part_names.is_empty() {
                let part =
                    self.request.split.part_of(rows.row(index), self.seed, &mut canonicaliser);
                choice.part = Some((part, Arc::clone(&self.part_names[part])));
            }
            counts[Self::part_of(choice)] += 1;
        }
        for (kept, more) in lock(&self.kept).iter_mut().zip(counts) {
            *kept += more;
        }
    }
}

impl Operation for Select {
    type Input = Rows;
    type Own = Choice;

    const TITLE: Title = Title { command: "select", done: "Read" };
    const COLUMNS: &[Column<Choice>] = &[
        Column::PUZZLE,
        Column::SOLUTION,
        Column::STATUS,
        RATING,
        LEVEL,
        PART,
        Column::FILE,
        Column::LINE,
        Column::CLUES,
        Column::GUESSES,
        Column::ERROR,
    ];
    const BOARD: Column<Choice> = Column::PUZZLE;

    fn default_columns(&self, _: bool) -> &'static [Column<Choice>] {
        &Self::COLUMNS[..1]
    }

    fn process(
        &self,
        rows: &Rows,
        context: &mut Context,
        mut emit: impl Emit<Choice>,
    ) -> Result<(), OperationError> {
        let Request { filter, amount, .. } = &self.request;
        let mut choices = self.candidates(rows, context)?;
        let groups_by_level = self.group_by().is_some_and(|by| by.needs_ratings(rows));
        let wants_ratings = rate::is_wanted(context, rows.boards().kind()) || groups_by_level;
        if wants_ratings || filter.needs_ratings() {
            rate::puzzles_of(rows)?;
        }
        if filter.minimal {
            boards_of_clues(rows, "`minimal` is")?;
        }
        if !self.part_names.is_empty() {
            canonical::boards_of(rows)?;
        }
        context.outcomes.clear();
        if wants_ratings
            || filter.needs_solving()
            || OF_THE_SOLVER.iter().any(|it| context.wants(it))
        {
            context.solve(Solver::new(), rows)?;
        }
        filter.apply(rows, &mut choices, context)?;
        // Rating is slow, so for a column it waits until the rows are chosen.
        let rate_if = |is_wanted: bool, choices: &mut [Choice], context: &mut Context| {
            if is_wanted { filter.rate(rows, choices, context) } else { Ok(()) }
        };
        rate_if(groups_by_level, &mut choices, context)?;
        match amount {
            Amount::All => {}
            Amount::Head(most) => self.cut(*most, &mut choices, context)?,
            Amount::Sample(_, by) => {
                let with_group = |choice: Choice| {
                    let group = by
                        .as_ref()
                        .map(|by| by.group_of(rows.row(choice.index), choice.difficulty));
                    (choice, group.unwrap_or_default())
                };
                let choices = choices.into_iter().map(with_group).collect();
                let mut winning = lock(&self.sample).offer(choices)?;
                rate_if(wants_ratings, &mut winning.0, context)?;
                lock(&self.sample).hold(context.task, rows, context.outcomes, winning);
                return Ok(());
            }
        }
        rate_if(wants_ratings, &mut choices, context)?;
        self.deal(rows, choices.iter_mut().map(|choice| (choice.index, choice)));
        for choice in &choices {
            let row = rows.row(choice.index);
            emit(Some(row), row.pick(context.outcomes), choice)?;
        }
        Ok(())
    }

    fn conclude(&self) -> Vec<HeldResults<Choice>> {
        let mut sample = lock(&self.sample).take();
        for HeldResults { rows, results } in &mut sample {
            self.deal(rows, results.iter_mut().map(|(_, choice)| choice).enumerate());
        }
        sample
    }

    fn decoration(row: ResultRow<'_, Choice>, part: Decoration) -> Value<'_> {
        rate::decoration(row.own.difficulty, part)
    }

    fn row_cost(&self) -> RowCost {
        let filter = &self.request.filter;
        if filter.needs_ratings()
            || filter.minimal
            || self.group_by().is_some_and(GroupBy::may_need_ratings)
        {
            rate::COST
        } else if self.part_names.is_empty() {
            RowCost::steady(1)
        } else {
            canonical::COST
        }
    }

    fn repeats_input(&self) -> bool {
        true
    }

    fn parts(&self) -> Vec<&str> {
        self.request.split.names()
    }

    fn part_of(choice: &Choice) -> usize {
        choice.part.as_ref().map_or(0, |(index, _)| *index)
    }

    fn group_by(&self) -> Option<&GroupBy> {
        if let Amount::Sample(_, by) = &self.request.amount { by.as_ref() } else { None }
    }

    fn findings(&self) -> Findings {
        let (kept, is_split) = (lock(&self.kept).clone(), !self.part_names.is_empty());
        let is_random = is_split || matches!(self.request.amount, Amount::Sample(..));
        let parts = Spread::new("split", "split", self.part_names.iter().zip(kept.iter().copied()));
        let shortfall = self.group_by().and_then(|_| lock(&self.sample).shortfall());
        Findings {
            figures: vec![("kept", kept.iter().sum())],
            spreads: Vec::from_iter(is_split.then_some(parts)),
            warnings: shortfall.into_iter().chain(self.request.split.unevenness(&kept)).collect(),
            seed: is_random.then_some(self.seed.0),
            times_human_steps: self.request.filter.needs_ratings(),
            ..Findings::default()
        }
    }
}
