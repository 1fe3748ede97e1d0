//! Cells and houses that leave no choice.

use super::grid::{Candidate, Grid, cell_name, cells_in};
use super::step::{Effect, Notes, Reason, Step};
use super::{Rating, Technique};

pub fn naked(grid: &Grid, notes: &mut Notes) -> Option<Step> {
    let cell = cells_in(grid.empty).find(|&cell| grid.digits[cell].is_power_of_two())?;
    let digit = grid.digits[cell].trailing_zeros() as usize;
    notes.write(|| Reason {
        cells: 1 << cell,
        text: format!("{} is the only digit left for {}.", digit + 1, cell_name(cell)),
    });
    let effect = Effect::Place(Candidate::new(cell, digit));
    Some(Step { technique: Technique::NakedSingle, rating: Rating(23), effect })
}
