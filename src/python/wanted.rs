//! What a call in memory gives back. A file's columns are chosen by its caller.

use crate::ops::{Column, Description};

pub struct Wanted<'a> {
    /// Columns that the operation declares.
    pub names: &'a [&'a str],
    /// Columns that only Python has.
    pub extra: &'a [Column],
    /// How many rows of results each input row has, if that is known.
    pub results_per_row: Option<usize>,
}

impl<'a> Wanted<'a> {
    pub fn one_row_each(names: &'a [&'a str], extra: &'a [Column]) -> Self {
        Self { names, extra, results_per_row: Some(1) }
    }

    pub fn any_rows(names: &'a [&'a str], extra: &'a [Column]) -> Self {
        Self { names, extra, results_per_row: None }
    }

    pub fn columns(&self, description: &Description) -> Vec<Column> {
        let declared = |name: &&str| description.column(name).expect("the operation declares it");
        self.names.iter().map(declared).chain(self.extra).copied().collect()
    }
}
