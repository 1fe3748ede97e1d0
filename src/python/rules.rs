//! The rules of variants in memory.

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;

use crate::board::Rules;

/// A column for each of [`Rules::COLUMNS`]. One with a single text has it for every row, and one
/// without any adds no rule.
#[derive(FromPyObject)]
pub struct GivenRules([Vec<PyBackedStr>; 4]);

impl GivenRules {
    pub fn of_row(&self, index: usize) -> Rules {
        let text = |column: &Vec<PyBackedStr>| {
            column.get(index).or(column.first()).map(|it| it.to_string())
        };
        Rules::from_texts(self.0.each_ref().map(|column| text(column).unwrap_or_default()))
    }

    /// The size that the first labels show.
    pub fn size(&self) -> Option<usize> {
        let rows = self.0.iter().map(Vec::len).max().unwrap_or(0);
        (0..rows.min(crate::input::SAMPLE_ROWS)).find_map(|index| self.of_row(index).size())
    }

    /// The length and the name of each column that must have a text for each row.
    pub fn lengths(&self) -> impl Iterator<Item = (usize, &'static str)> {
        self.0.iter().map(Vec::len).zip(Rules::COLUMNS).filter(|&(length, _)| length > 1)
    }
}
