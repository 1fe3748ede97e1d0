//! The bivalue universal grave, or BUG: a position in which every cell has two candidates, and every
//! digit two places in a house, has two solutions or none. So one of the *extra* candidates that
//! keep a position from being one is true.

use super::grid::{
    CellSet, Grid, HOUSE_CELLS, Nine, cell_name, cells_in, count, members, seen_by_all,
    shared_houses,
};
use super::step::{Notes, Reason, Step};
use super::{Technique, subsets, words};
use crate::board::CELLS;

pub fn find(grid: &Grid, notes: &mut Notes) -> Option<Step> {
    let extras = extras(grid)?;
    let cells: CellSet = (0..CELLS).filter(|&cell| extras[cell] != 0).map(|cell| 1 << cell).sum();
    let digits = extras.iter().fold(0, |all, digits| all | digits);
    let (rating, argument, losers) = in_one_cell(grid, cells, digits)
        .or_else(|| of_one_digit(grid, cells, digits))
        .or_else(|| beside_a_confined_digit(grid, cells, &extras))
        .or_else(|| in_a_subset(grid, cells, digits))?;
    notes.write(|| {
        let each = |cell: usize| format!("{} is {}", cell_name(cell), words::either_digit(extras[cell]));
        let text = format!(
            "Unless {}, every cell has two candidates and every digit two places in a house, which never has just one solution. {argument}{}.",
            words::listed(cells_in(cells).map(each), "or"),
            words::removal(&losers),
        );
        Reason { cells, text }
    });
    Some(Step::eliminating(Technique::Bug, rating, losers))
}

/// Each cell's extras, if the position is a grave without them.
fn extras(grid: &Grid) -> Option<[Nine; CELLS]> {
    let with_more = grid.empty & !grid.small_cells()[0];
    let mut extras = [0; CELLS];
    for (house, cells) in HOUSE_CELLS.iter().enumerate() {
        for digit in (0..9).filter(|&digit| count(grid.places[house][digit]) > 2) {
            match grid.homes[digit] & cells & with_more {
                0 => return None,
                one if one.is_power_of_two() => extras[one.trailing_zeros() as usize] |= 1 << digit,
                // Another of their houses may tell which.
                _ => {}
            }
        }
    }
    if with_more == 0
        || cells_in(with_more).any(|cell| count(grid.digits[cell] & !extras[cell]) != 2)
    {
        return None;
    }
    let mut grave = grid.clone();
    for cell in cells_in(with_more) {
        for digit in members(extras[cell]) {
            grave.eliminate(cell, digit);
        }
    }
    grave
        .places
        .as_flattened()
        .iter()
        .all(|&places| matches!(count(places), 0 | 2))
        .then_some(extras)
}

/// A rating, the words before the removal, and what is removed.
type Use = Option<(u8, &'static str, [CellSet; 9])>;

fn in_one_cell(grid: &Grid, cells: CellSet, digits: Nine) -> Use {
    let others =
        cells.is_power_of_two().then(|| grid.digits[cells.trailing_zeros() as usize] & !digits)?;
    Some((56, "So ", grid.losers(others, cells)?))
}

fn of_one_digit(grid: &Grid, cells: CellSet, digits: Nine) -> Use {
    let losers = grid.losers(digits, seen_by_all(cells)).filter(|_| count(digits) == 1)?;
    Some((57, "So no cell that sees them all has that digit: ", losers))
}

/// Two cells with extras are a digit's only places in their house.
fn beside_a_confined_digit(grid: &Grid, cells: CellSet, extras: &[Nine; CELLS]) -> Use {
    let all_extras = cells_in(cells).fold(0, |all, cell| all | extras[cell]);
    let shared = cells_in(cells).fold(!all_extras, |shared, cell| shared & grid.digits[cell]);
    if cells.count_ones() != 2 || count(shared) != 1 || shared_houses(cells).next().is_none() {
        return None;
    }
    let mut losers = [0; 9];
    for cell in cells_in(cells) {
        for digit in members(grid.digits[cell] & !extras[cell] & !shared) {
            losers[digit] |= 1 << cell;
        }
    }
    Some((
        57,
        "So one of the two holds that, and the other the digit that fits only in them: ",
        losers,
    ))
}

fn in_a_subset(grid: &Grid, cells: CellSet, digits: Nine) -> Use {
    (2..=6).find_map(|size| {
        let subset = |house| subsets::with_merged_cell(grid, house, cells, digits, size);
        let (_, losers) = shared_houses(cells).find_map(subset)?;
        Some((
            56 + size as u8,
            "So they count as one cell of a naked subset in their house: ",
            losers,
        ))
    })
}
