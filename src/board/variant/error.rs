use crate::board::Shape;

/// Why [`Rules`](super::Rules) do not describe a puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct RuleError(#[from] pub(crate) Cause);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Cause {
    #[error("the variant `{0}` is none of classic, diagonal, windoku, jigsaw and killer")]
    Name(Box<str>),
    #[error("a {variant} needs {what}, and this puzzle has none")]
    Lacking { variant: &'static str, what: &'static str },
    #[error("variants go up to 16x16, and this board is {0}")]
    TooLarge(Shape),
    #[error("a {0} board has no boxes, so it needs regions")]
    NoRegions(Shape),
    #[error("windoku is for 4x4, 9x9 and 16x16, and this board is {0}")]
    NoWindows(Shape),
    #[error("expected a label of {what} for each of {expected} cells, found {found}")]
    Labels { what: &'static str, expected: usize, found: usize },
    #[error("the region at {at} has {cells} cells, not {size}")]
    RegionSize { at: Box<str>, cells: usize, size: usize },
    #[error("the cage at {at} has {cells} cells, but only {size} digits can differ")]
    CageSize { at: Box<str>, cells: usize, size: usize },
    #[error("expected a sum for each of {cages} cages, found {sums}")]
    SumCount { cages: usize, sums: usize },
    #[error("the sum `{0}` is no whole number from 0 up")]
    Sum(Box<str>),
    #[error(r#"expected cages like {{"cells": [[0, 0], [0, 1]], "sum": 3}}: {0}"#)]
    CageList(Box<str>),
    #[error("a cage has the cell [{0}, {1}], which is outside the board; both count from 0")]
    Outside(i64, i64),
    #[error("the cages list {0} twice")]
    Overlap(Box<str>),
    #[error("a cage has no cells")]
    EmptyCage,
}

impl RuleError {
    /// Whether the column may hold unrelated data, such as the `variant` of an A/B test.
    pub(crate) fn may_be_other_data(&self) -> bool {
        match self.0 {
            Cause::Name(_) => true,
            Cause::Labels { expected, found, .. } => 2 * found < expected,
            _ => false,
        }
    }
}
