//! The bivalue universal grave, or BUG: a position in which every cell has two candidates, and every
//! digit two places in a house, has two solutions or none. So one of the *extra* candidates that
//! keep a position from being one is true.

use super::deduction::{Deduction, Notes, Reason};
use super::grid::{
    CellSet, Grid, HOUSE_CELLS, Nine, cell_name, cells_in, count, house_name, members, seen_by_all,
    shared_houses,
};
use super::{Technique, subsets, words};
use crate::board::CELLS;

pub fn find(grid: &Grid, notes: &mut Notes) -> Option<Deduction> {
    let extras = extras(grid)?;
    let cells: CellSet = (0..CELLS).filter(|&cell| extras[cell] != 0).map(|cell| 1 << cell).sum();
    let digits = extras.iter().fold(0, |all, digits| all | digits);
    let (how, losers) = in_one_cell(grid, cells, digits)
        .or_else(|| of_one_digit(grid, cells, digits))
        .or_else(|| beside_a_confined_digit(grid, cells, &extras))
        .or_else(|| in_a_subset(grid, cells, digits))?;
    notes.write(|| {
        let (argument, with) = how.argument(cells);
        let each = |cell: usize| format!("{} is {}", cell_name(cell), words::either_digit(extras[cell]));
        let text = format!(
            "Unless {}, every cell has two candidates and every digit two places in a house, which never has just one solution. {argument}{}.",
            words::listed(cells_in(cells).map(each), "or"),
            words::removal(&losers),
        );
        Reason { cells: cells | with, text }
    });
    Some(Deduction::eliminating(Technique::Bug, how.rating(), losers))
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

/// The ways to use the extras.
#[derive(Clone, Copy)]
enum Use {
    OneCell,
    OneDigit,
    Confined { digit: Nine },
    NakedSubset { house: usize, with: CellSet },
}

/// A use, and what it removes.
type Found = Option<(Use, [CellSet; 9])>;

impl Use {
    fn rating(self) -> u8 {
        match self {
            Self::OneCell => 56,
            Self::OneDigit | Self::Confined { .. } => 57,
            Self::NakedSubset { with, .. } => 57 + with.count_ones() as u8,
        }
    }

    /// The words before the removal, and the further cells that they name.
    fn argument(self, cells: CellSet) -> (String, CellSet) {
        let cells = words::cells(cells);
        match self {
            Self::OneCell => ("So ".into(), 0),
            Self::OneDigit => ("So no cell that sees them all has that digit: ".into(), 0),
            Self::Confined { digit } => {
                let digit = words::digits(digit);
                (
                    format!(
                        "So one of {cells} holds that, and the other {digit}, which fits only in them: "
                    ),
                    0,
                )
            }
            Self::NakedSubset { house, with } => {
                let (house, others) = (house_name(house), words::cells(with));
                (
                    format!(
                        "So {cells} count as one cell, which makes a naked subset with {others} in {house}: "
                    ),
                    with,
                )
            }
        }
    }
}

fn in_one_cell(grid: &Grid, cells: CellSet, digits: Nine) -> Found {
    let others =
        cells.is_power_of_two().then(|| grid.digits[cells.trailing_zeros() as usize] & !digits)?;
    Some((Use::OneCell, grid.losers(others, cells)?))
}

fn of_one_digit(grid: &Grid, cells: CellSet, digits: Nine) -> Found {
    let losers = grid.losers(digits, seen_by_all(cells)).filter(|_| count(digits) == 1)?;
    Some((Use::OneDigit, losers))
}

/// Two cells with extras are a digit's only places in their house.
fn beside_a_confined_digit(grid: &Grid, cells: CellSet, extras: &[Nine; CELLS]) -> Found {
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
    Some((Use::Confined { digit: shared }, losers))
}

fn in_a_subset(grid: &Grid, cells: CellSet, digits: Nine) -> Found {
    (2..=6).find_map(|size| {
        shared_houses(cells).find_map(|house| {
            let (with, losers) = subsets::with_merged_cell(grid, house, cells, digits, size)?;
            Some((Use::NakedSubset { house, with }, losers))
        })
    })
}
