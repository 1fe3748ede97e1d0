//! X-wings, swordfish and jellyfish.

use super::changes::Changes;
use super::deduction::{Deduction, Notes, Reason};
use super::grid::{CellSet, FIRST_COLUMN, FIRST_ROW, Grid, HOUSE_CELLS, Nine, members};
use super::{Technique, combinations, words};

pub fn find<const SIZE: usize>(
    grid: &Grid,
    changes: Changes,
    notes: &mut Notes,
) -> Option<Deduction> {
    let (technique, rating) =
        [(Technique::XWing, 32), (Technique::Swordfish, 38), (Technique::Jellyfish, 52)][SIZE - 2];
    let directions = [
        ((FIRST_COLUMN, "columns"), (FIRST_ROW, "rows")),
        ((FIRST_ROW, "rows"), (FIRST_COLUMN, "columns")),
    ];
    for ((first_base, bases_name), (first_cover, covers_name)) in directions {
        for digit in members(changes.digits()) {
            let places: [Nine; 9] =
                std::array::from_fn(|line| grid.places[first_base + line][digit]);
            // Otherwise the rest of the digit is a smaller fish.
            if places.iter().filter(|&&places| places != 0).count() < 2 * SIZE {
                continue;
            }
            let found = combinations::first(&places, SIZE, &mut |bases, covers| {
                let cells = lines(first_base, bases) & grid.homes[digit];
                let losers = grid.losers(1 << digit, lines(first_cover, covers) & !cells)?;
                notes.write(|| {
                    let (bases, covers) = (words::digits(bases), words::digits(covers));
                    let text = format!(
                        "In {bases_name} {bases}, {} fits only in {covers_name} {covers}, which then have no room for another: {}.",
                        digit + 1,
                        words::removal(&losers),
                    );
                    Reason { cells, text }
                });
                Some(Deduction::eliminating(technique, rating, losers))
            });
            if found.is_some() {
                return found;
            }
        }
    }
    None
}

fn lines(first: usize, chosen: Nine) -> CellSet {
    members(chosen).fold(0, |cells, line| cells | HOUSE_CELLS[first + line])
}
