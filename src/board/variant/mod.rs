//! The rules of killer, jigsaw, diagonal and windoku puzzles.
//!
//! All are one thing to the solver and to the judge of answers: [groups](Group) of cells whose digits
//! differ, some with a sum. [`Rules`] holds them as text, and a [`RuleSet`] once that has been read.

mod error;
mod group;
mod name;
mod rule_set;
mod rules;
#[cfg(test)]
mod tests;
mod text;

pub use error::RuleError;
pub use group::{CellList, Group, GroupKind};
pub use name::Variant;
pub use rule_set::RuleSet;
pub use rules::{RulePart, Rules};
pub use text::numbered;
