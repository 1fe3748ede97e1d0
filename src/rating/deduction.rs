//! What a technique finds.

use super::grid::{CellDigit, CellSet, Grid, cells_in};
use super::{Rating, Technique};

pub struct Deduction {
    pub technique: Technique,
    pub rating: Rating,
    pub effect: Effect,
}

impl Deduction {
    #[inline]
    pub fn placing(technique: Technique, rating: u8, cell: usize, digit: usize) -> Self {
        Self {
            technique,
            rating: Rating(rating),
            effect: Effect::Place(CellDigit::new(cell, digit)),
        }
    }

    #[inline]
    pub fn eliminating(technique: Technique, rating: u8, by_digit: [CellSet; 9]) -> Self {
        Self { technique, rating: Rating(rating), effect: Effect::Eliminate(by_digit) }
    }
}

pub enum Effect {
    Place(CellDigit),
    /// For each digit, the cells that have it and lose it.
    Eliminate([CellSet; 9]),
}

impl Effect {
    pub fn eliminate(digit: usize, cells: CellSet) -> Self {
        let mut by_digit = [0; 9];
        by_digit[digit] = cells;
        Self::Eliminate(by_digit)
    }

    pub fn apply(&self, grid: &mut Grid) {
        match self {
            Self::Place(it) => grid.place(it.cell.into(), it.digit.into()),
            Self::Eliminate(by_digit) => {
                for (digit, &cells) in by_digit.iter().enumerate() {
                    for cell in cells_in(cells) {
                        grid.eliminate(cell, digit);
                    }
                }
            }
        }
    }
}

/// A step as a player would be told it.
#[derive(Default)]
pub struct Reason {
    /// The cells of the pattern.
    pub cells: CellSet,
    pub text: String,
}

/// Where a technique leaves the reason for the step that it returns, if one is wanted.
#[derive(Default)]
pub struct Notes(Option<Reason>);

impl Notes {
    pub fn wanted() -> Self {
        Self(Some(Reason::default()))
    }

    #[inline]
    pub fn write(&mut self, reason: impl FnOnce() -> Reason) {
        if let Some(slot) = &mut self.0 {
            *slot = reason();
        }
    }

    pub fn take(&mut self) -> Reason {
        self.0.as_mut().map(std::mem::take).unwrap_or_default()
    }
}
