//! Naked and hidden pairs, triples and quads.
//!
//! The rest of a house is the opposite kind of subset, so only the smaller side is looked for.

use super::changes::Changes;
use super::deduction::{Deduction, Notes, Reason};
use super::grid::{
    ALL, CELL_AT, CellSet, Grid, HOUSE_CELLS, Nine, cell_name, cells_at, cells_in, count,
    house_name,
};
use super::{Technique, combinations, words};

pub fn naked<const SIZE: usize>(
    grid: &Grid,
    changes: Changes,
    notes: &mut Notes,
) -> Option<Deduction> {
    let (technique, rating) =
        [(Technique::NakedPair, 30), (Technique::NakedTriple, 36), (Technique::NakedQuad, 50)]
            [SIZE - 2];
    houses_with(grid, changes, 2 * SIZE).find_map(|house| {
        combinations::first(&grid.digits_in(house), SIZE, &mut |places, digits| {
            let cells = cells_at(house, places);
            let losers = grid.losers(digits, HOUSE_CELLS[house] & !cells)?;
            notes.write(|| {
                let (names, digits, house) =
                    (words::cells(cells), words::digits(digits), house_name(house));
                let text = format!(
                    "{names} hold only {digits}, so no other cell of {house} can: {}.",
                    words::removal(&losers)
                );
                Reason { cells, text }
            });
            Some(Deduction::eliminating(technique, rating, losers))
        })
    })
}

pub fn hidden<const SIZE: usize>(
    grid: &Grid,
    changes: Changes,
    notes: &mut Notes,
) -> Option<Deduction> {
    let (technique, rating) =
        [(Technique::HiddenPair, 34), (Technique::HiddenTriple, 40), (Technique::HiddenQuad, 54)]
            [SIZE - 2];
    houses_with(grid, changes, 2 * SIZE + 1).find_map(|house| {
        combinations::first(&grid.places[house], SIZE, &mut |digits, places| {
            let cells = cells_at(house, places);
            let losers = grid.losers(ALL & !digits, cells)?;
            notes.write(|| Reason {
                cells,
                text: format!(
                    "{}, so no other digit does: {}.",
                    confined(house, digits, places),
                    words::removal(&losers)
                ),
            });
            Some(Deduction::eliminating(technique, rating, losers))
        })
    })
}

/// A hidden subset that leaves another digit one place in its house.
pub fn direct<const SIZE: usize>(
    grid: &Grid,
    changes: Changes,
    notes: &mut Notes,
) -> Option<Deduction> {
    let (technique, rating) =
        [(Technique::DirectHiddenPair, 20), (Technique::DirectHiddenTriple, 25)][SIZE - 2];
    houses_with(grid, changes, SIZE + 1).find_map(|house| {
        let of_digits = &grid.places[house];
        combinations::first(of_digits, SIZE, &mut |digits, places| {
            let digit = of_digits.iter().position(|&all| count(all & !places) == 1)?;
            let cell =
                CELL_AT[house][(of_digits[digit] & !places).trailing_zeros() as usize].into();
            notes.write(|| Reason {
                cells: cells_at(house, places),
                text: format!(
                    "{}, which leaves only {} for {}.",
                    confined(house, digits, places),
                    cell_name(cell),
                    digit + 1
                ),
            });
            Some(Deduction::placing(technique, rating, cell, digit))
        })
    })
}

/// A naked subset in which `cells`, one of which holds one of `digits`, count as one cell.
///
/// Returns its other cells, and what it removes.
pub fn with_merged_cell(
    grid: &Grid,
    house: usize,
    cells: CellSet,
    digits: Nine,
    size: usize,
) -> Option<(CellSet, [CellSet; 9])> {
    let is_merged = |&place: &usize| cells >> CELL_AT[house][place] & 1 == 1;
    let mut sets = grid.digits_in(house);
    for place in (0..9).filter(is_merged) {
        sets[place] = 0;
    }
    let merged = (0..9).find(is_merged)?;
    sets[merged] = digits;
    combinations::first(&sets, size, &mut |places, digits| {
        let others = (places >> merged & 1 == 1).then(|| cells_at(house, places) & !cells)?;
        Some((others, grid.losers(digits, HOUSE_CELLS[house] & !cells & !others)?))
    })
}

/// The changed houses with at least this many empty cells.
fn houses_with(grid: &Grid, changes: Changes, empty_cells: usize) -> impl Iterator<Item = usize> {
    cells_in(changes.houses().into())
        .filter(move |&house| count(grid.empty_places[house]) >= empty_cells)
}

fn confined(house: usize, digits: Nine, places: Nine) -> String {
    let cells = words::cells(cells_at(house, places));
    format!("In {}, the digits {} fit only in {cells}", house_name(house), words::digits(digits))
}
