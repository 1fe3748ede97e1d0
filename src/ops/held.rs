//! Results that an operation holds back until the end of its input.

use super::column::ResultRow;
use crate::message::Wording;
use crate::rows::Rows;
use crate::solver::Outcome;

pub struct HeldResults<T> {
    /// One for each result, or none if the results stem from no single row.
    pub rows: Rows,
    pub results: Vec<(Option<Outcome>, T)>,
}

impl<T> HeldResults<T> {
    pub fn iter(&self, wording: Wording) -> impl Iterator<Item = ResultRow<'_, T>> {
        let mut inputs = self.rows.iter();
        self.results.iter().map(move |(outcome, own)| ResultRow {
            input: inputs.next(),
            outcome: outcome.as_ref(),
            own,
            wording,
        })
    }
}
