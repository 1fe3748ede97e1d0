//! The columns of one input.

use std::collections::HashSet;
use std::ops::Range;

use super::Cause;
use crate::board::CELLS;

/// The columns that hold a board: one, or one for each cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub first: usize,
    pub width: usize,
}

impl Place {
    pub fn field(first: usize) -> Self {
        Self { first, width: 1 }
    }

    pub fn cells(first: usize) -> Self {
        Self { first, width: CELLS }
    }

    pub fn columns(self) -> Range<usize> {
        self.first..self.first + self.width
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.first < other.columns().end && other.first < self.columns().end
    }
}

#[derive(Clone, Debug)]
pub struct Schema {
    /// No two are the same.
    pub names: Vec<String>,
    pub puzzle: Place,
    pub answer: Option<Place>,
    /// The columns' types, if the input has any.
    #[cfg(feature = "parquet")]
    pub types: Option<arrow_schema::Fields>,
}

/// The columns that a run needs besides the puzzle and the answer.
#[derive(Clone, Debug, Default)]
pub struct Selection {
    /// For each slot of [`Row::field`](super::Row::field), its column if this input has it.
    pub columns: Vec<Option<usize>>,
    /// All columns are wanted, so a field beyond them deserves a warning.
    pub is_everything: bool,
}

impl Schema {
    /// Names the columns that `header` does not.
    pub(super) fn new(
        header: &[String],
        width: usize,
        puzzle: Place,
        answer: Option<Place>,
    ) -> Self {
        let mut taken = HashSet::new();
        let name = |column: usize| {
            let mut name = match header.get(column) {
                // pandas leaves its index without a name.
                Some(name) if !name.is_empty() || column == 0 => name.clone(),
                _ if puzzle == Place::field(column) => "puzzle".into(),
                _ => format!("column_{}", column + 1),
            };
            while !taken.insert(name.clone()) {
                name = format!("{name}_{}", column + 1);
            }
            name
        };
        let ends = [Some(puzzle), answer].map(|place| place.map_or(0, |place| place.columns().end));
        Self {
            names: (0..width.max(ends[0]).max(ends[1])).map(name).collect(),
            puzzle,
            answer,
            #[cfg(feature = "parquet")]
            types: None,
        }
    }

    /// The schema of a file that holds nothing but puzzles.
    pub fn bare() -> Self {
        Self::new(&[], 1, Place::field(0), None)
    }

    /// The column that a user means by `wanted`, in `flag`.
    pub fn find(&self, wanted: &str, flag: &'static str) -> Result<usize, Cause> {
        find(&self.names, self.names.len(), wanted)
            .ok_or_else(|| unknown(&self.names, wanted, flag))
    }
}

/// Looks a column up by its name, then in any letter case, then by its number from 1.
pub(super) fn find(names: &[String], width: usize, wanted: &str) -> Option<usize> {
    let by_number = || wanted.parse::<usize>().ok()?.checked_sub(1).filter(|&index| index < width);
    // A header may itself be numbers, and `N` must count from 1 all the same.
    by_number()
        .or_else(|| names.iter().position(|name| name == wanted))
        .or_else(|| names.iter().position(|name| name.to_lowercase() == wanted.to_lowercase()))
}

pub(super) fn unknown(names: &[String], wanted: &str, flag: &'static str) -> Cause {
    Cause::UnknownColumn { flag, wanted: wanted.to_owned(), names: names.to_vec() }
}
