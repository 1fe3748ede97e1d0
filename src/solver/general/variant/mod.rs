//! The search for boards with rules of their own. Those differ from row to row, so it has no lanes.
//!
//! The rules' groups become [`constraints`], and a killer gains the sums that are [`implied`] by its
//! cages. The [`search`] guesses where they have failed most, and [`narrow`]s the [`candidates`] after
//! each guess.

mod candidates;
mod combinations;
mod constraints;
mod implied;
mod narrow;
mod search;
#[cfg(test)]
mod tests;

pub use search::VariantSearch;
