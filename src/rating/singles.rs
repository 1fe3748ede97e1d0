//! Cells and houses that leave no choice.

use std::ops::Range;

use wide::i16x8;

use super::Technique;
use super::deduction::{Deduction, Notes, Reason};
use super::grid::{CELL_AT, FIRST_COLUMN, Grid, HOUSE_CELLS, HOUSES, Nine, cell_name, house_name};

pub fn last_cell(grid: &Grid, notes: &mut Notes) -> Option<Deduction> {
    let house = first_single(&grid.empty_places)?;
    let cell = usize::from(CELL_AT[house][grid.empty_places[house].trailing_zeros() as usize]);
    let digit = grid.digits[cell].trailing_zeros() as usize;
    notes.write(|| {
        let (name, house_name) = (cell_name(cell), house_name(house));
        let text =
            format!("{name} is the last empty cell of {house_name}, so it is {}.", digit + 1);
        Reason { cells: 1 << cell, text }
    });
    Some(Deduction::placing(Technique::LastCell, 10, cell, digit))
}

pub fn hidden_in_box(grid: &Grid, notes: &mut Notes) -> Option<Deduction> {
    hidden(grid, 0..FIRST_COLUMN, 12, notes)
}

pub fn hidden_in_line(grid: &Grid, notes: &mut Notes) -> Option<Deduction> {
    hidden(grid, FIRST_COLUMN..HOUSES, 15, notes)
}

#[inline]
fn hidden(grid: &Grid, houses: Range<usize>, rating: u8, notes: &mut Notes) -> Option<Deduction> {
    let found = first_single(grid.places[houses.clone()].as_flattened())?;
    let (house, digit) = (houses.start + found / 9, found % 9);
    let cell = usize::from(CELL_AT[house][grid.places[house][digit].trailing_zeros() as usize]);
    notes.write(|| Reason {
        cells: HOUSE_CELLS[house] & grid.empty,
        text: format!(
            "{} is the only place for {} in {}.",
            cell_name(cell),
            digit + 1,
            house_name(house)
        ),
    });
    Some(Deduction::placing(Technique::HiddenSingle, rating, cell, digit))
}

pub fn naked(grid: &Grid, notes: &mut Notes) -> Option<Deduction> {
    let cell = first_single(&grid.digits)?;
    let digit = grid.digits[cell].trailing_zeros() as usize;
    notes.write(|| Reason {
        cells: 1 << cell,
        text: format!("{} is the only digit left for {}.", digit + 1, cell_name(cell)),
    });
    Some(Deduction::placing(Technique::NakedSingle, 23, cell, digit))
}

/// The index of the first set with one member. There must be eight or more beyond a multiple of 96.
#[inline]
fn first_single(sets: &[Nine]) -> Option<usize> {
    // One branch for many sets is cheaper than a wrong guess about where the first is.
    for (index, part) in sets.chunks(96).enumerate() {
        let mut singles = 0_u128;
        for start in (0..part.len()).step_by(8).map(|start| start.min(part.len() - 8)) {
            let eight: i16x8 =
                bytemuck::pod_read_unaligned(bytemuck::cast_slice(&part[start..start + 8]));
            let is_single = (eight & (eight - 1)).simd_eq(0) & eight.simd_gt(0);
            singles |= u128::from(is_single.to_bitmask()) << start;
        }
        if singles != 0 {
            return Some(96 * index + singles.trailing_zeros() as usize);
        }
    }
    None
}
