//! Deals classes of equivalent puzzles into parts, so that no disguised copy crosses between them.

use crate::board::Canonicaliser;
use crate::message::text::{counted, grouped};
use crate::ops::error::OperationError;
use crate::ops::seed::Seed;
use crate::ops::task::Task;
use crate::rows::{Row, Rows};

const MOST_PARTS: usize = 100;

#[derive(Clone, Debug, Default)]
pub struct Split {
    /// Each part's name, and the share of the classes that goes to it or to an earlier one.
    parts: Vec<(String, f64)>,
    /// Whether a puzzle's class is that of its only solution.
    by_solutions: bool,
}

impl Split {
    /// Takes names and their weights, which need not add up to anything.
    pub fn new(mut parts: Vec<(String, f64)>, by_solutions: bool) -> Result<Self, OperationError> {
        // A name goes into a path and into a column.
        let is_plain = |name: &str| {
            name.starts_with(char::is_alphanumeric)
                && name.chars().all(|it| it.is_alphanumeric() || "_-.".contains(it))
        };
        let is_repeated = |at: usize| parts[..at].iter().any(|(name, _)| *name == parts[at].0);
        let total: f64 = parts.iter().map(|(_, weight)| weight).sum();
        let fault = if !(1..=MOST_PARTS).contains(&parts.len()) {
            "a split has from 1 to 100 parts"
        } else if !parts.iter().all(|(name, _)| is_plain(name)) {
            "a part's name starts with a letter or a digit, and holds only those, `_`, `-` and `.`"
        } else if (0..parts.len()).any(is_repeated) {
            "two parts have the same name"
        } else if !total.is_finite() || parts.iter().any(|&(_, weight)| weight <= 0.0) {
            "a part's weight is a number above 0"
        } else {
            let mut so_far = 0.0;
            for (_, share) in &mut parts {
                so_far += *share;
                *share = so_far / total;
            }
            return Ok(Self { parts, by_solutions });
        };
        Err(OperationError::BadSplit(fault))
    }

    pub fn is_empty(&self) -> bool {
        self.parts.is_empty()
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.parts.iter().map(|(name, _)| name.as_str())
    }

    /// A note about the first part whose rows are none, or further off than chance explains.
    pub(super) fn unevenness(&self, rows: &[u64]) -> Option<String> {
        let (total, mut start) = (rows.iter().sum::<u64>(), 0.0);
        self.parts.iter().zip(rows).find_map(|((name, end), &rows)| {
            let expected = total as f64 * (end - std::mem::replace(&mut start, *end));
            let is_far =
                (rows as f64 - expected).abs() > (6.0 * expected.sqrt()).max(expected / 4.0);
            (total > 0 && (rows == 0 || is_far)).then(|| {
                format!(
                    "the part `{name}` has {} of {}, since equivalent puzzles stay together and \
                     these have few classes; another seed gives other parts",
                    grouped(rows),
                    counted(total, "row")
                )
            })
        })
    }

    /// The part of each of the `chosen` rows. It depends on the seed and the row's class alone, and
    /// not on the other rows.
    pub(super) fn parts_of(
        &self,
        rows: &Rows,
        chosen: &[Row],
        seed: Seed,
        task: &mut Task,
    ) -> Result<Vec<usize>, OperationError> {
        if self.is_empty() {
            return Ok(vec![0; chosen.len()]);
        }
        let indices = Vec::from_iter(chosen.iter().filter_map(Row::board_index));
        let boards = match self.by_solutions {
            true => task.solved_boards(rows, &indices)?,
            false => rows.boards().subset(&indices),
        };
        let (mut boards, mut canonicaliser) = (boards.iter(), Canonicaliser::default());
        let part_of = |row: &Row| {
            task.cancel.check()?;
            let drawn = match row.board_index().and_then(|_| boards.next()) {
                Some(board) => seed.draw_for(canonicaliser.canonical(board).view().cells),
                None => seed.draw_for(row.text().into_text().as_bytes()),
            };
            let share = drawn as f64 / u64::MAX as f64;
            Ok(self.parts.partition_point(|&(_, end)| end < share).min(self.parts.len() - 1))
        };
        chosen.iter().map(part_of).collect()
    }
}
