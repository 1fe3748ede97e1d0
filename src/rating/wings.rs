//! XY-wings and XYZ-wings.

use super::deduction::{Deduction, Notes, Reason};
use super::grid::{CellSet, Grid, PEERS, cell_name, cells_in, count, members, seen_by_all};
use super::{Technique, words};

pub fn xy(grid: &Grid, notes: &mut Notes) -> Option<Deduction> {
    let [with_two, _] = grid.small_cells();
    find(grid, with_two, with_two, notes)
        .map(|losers| Deduction::eliminating(Technique::XyWing, 42, losers))
}

pub fn xyz(grid: &Grid, notes: &mut Notes) -> Option<Deduction> {
    let [with_two, with_three] = grid.small_cells();
    find(grid, with_three, with_two, notes)
        .map(|losers| Deduction::eliminating(Technique::XyzWing, 44, losers))
}

/// A pivot with x and y, and perhaps z, sees one wing with x and z and one with y and z.
fn find(
    grid: &Grid,
    pivots: CellSet,
    with_two: CellSet,
    notes: &mut Notes,
) -> Option<[CellSet; 9]> {
    for pivot in cells_in(pivots) {
        let own = grid.digits[pivot];
        // A wing has all but one of the pivot's digits.
        let (mut once, mut twice) = (0, 0);
        for digit in members(own) {
            twice |= once & grid.homes[digit];
            once |= grid.homes[digit];
        }
        let wings = PEERS[pivot] & with_two & if count(own) == 2 { once & !twice } else { twice };
        for first in cells_in(wings) {
            for second in cells_in(wings >> first >> 1 << first << 1) {
                let (a, b) = (grid.digits[first], grid.digits[second]);
                let z = a & b;
                if count(z) != 1 || a ^ b != own & !z {
                    continue;
                }
                let cells: CellSet = 1 << pivot | 1 << first | 1 << second;
                let holders = cells & grid.homes[z.trailing_zeros() as usize];
                let Some(losers) = grid.losers(z, seen_by_all(holders)) else { continue };
                notes.write(|| {
                    let holders = words::listed(cells_in(holders).map(cell_name), "or");
                    let (pivot, z) = (cell_name(pivot), words::digits(z));
                    let text = format!("Whatever {pivot} holds, {holders} is {z}, so no cell that sees them is: {}.", words::removal(&losers));
                    Reason { cells, text }
                });
                return Some(losers);
            }
        }
    }
    None
}
