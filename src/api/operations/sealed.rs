use crate::ops::solve::{Extras, Solve};
use crate::ops::{self, ResultRow};
use crate::rows::Rows;
use crate::solver::{Outcome, Solver};

/// What a [`Batch`](crate::Batch) or a [`Stream`](crate::Stream) can run on puzzles:
/// [`Solver`], [`Check`](crate::Check), [`Count`](crate::Count), [`Rate`](crate::Rate),
/// [`Explain`](crate::Explain), [`Augment`](crate::Augment), [`Dedupe`](crate::Dedupe),
/// [`Canonical`](crate::Canonical), [`Select`](crate::Select) and [`Stats`](crate::Stats).
/// No other type can implement it.
pub trait Operation: Sealed<Self::Output> {
    /// Its result for one row.
    type Output: Send;
}

pub trait Sealed<Output> {
    type Inner: ops::Operation<Input = Rows>;

    /// The state of one run.
    fn start(&self) -> Self::Inner;

    /// Adds a row of a batch, where every row is readable.
    fn collect(row: ResultRow<<Self::Inner as ops::Operation>::Own>, results: &mut Vec<Output>);
}

impl Operation for Solver {
    type Output = Outcome;
}

impl Sealed<Outcome> for Solver {
    type Inner = Solve;

    fn start(&self) -> Solve {
        Solve(*self)
    }

    fn collect(row: ResultRow<Extras>, results: &mut Vec<Outcome>) {
        results.extend(row.outcome.cloned());
    }
}
