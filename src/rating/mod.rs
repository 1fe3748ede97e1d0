//! Solving as people do, on the scale of Sudoku Explainer 1.2.1.
//!
//! The first technique in [`order`] that makes progress is applied once, and the search starts
//! again. A puzzle's rating is that of its hardest step. Rating and explaining take the same steps,
//! and differ only in whether a step is put into words.

mod aligned;
mod bivalue_grave;
mod chains;
mod changes;
mod combinations;
mod deduction;
mod depth;
mod fish;
mod grid;
mod locked;
mod loops;
mod order;
mod position;
mod rater;
mod scale;
mod singles;
mod step;
mod subsets;
mod technique;
#[cfg(test)]
mod tests;
mod wings;
mod words;

pub(crate) use depth::{depth, resistance};
pub(crate) use grid::cell_name;
pub(crate) use order::has_a_step;
pub use rater::Difficulty;
pub(crate) use rater::Rater;
pub use scale::{Level, Rating};
pub use step::{Candidate, Step};
pub use technique::Technique;
