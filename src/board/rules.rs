//! No digit twice in a row, a column or a box.

use std::fmt;

use super::Cells;

/// Two equal clues in one row, column or box.
///
/// It displays as, for instance, `r1c1 and r1c5 both hold 7`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Clash {
    /// The two cells' indices in row order, from 0.
    pub cells: [usize; 2],
    /// The digit that both hold.
    pub digit: u8,
}

impl fmt::Display for Clash {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [first, second] = self.cells.map(|cell| format!("r{}c{}", cell / 9 + 1, cell % 9 + 1));
        write!(formatter, "{first} and {second} both hold {}", self.digit)
    }
}

/// A cell's row, column and box, numbered together from 0 to 26.
const fn units(cell: usize) -> [usize; 3] {
    [cell / 9, 9 + cell % 9, 18 + cell / 27 * 3 + cell % 9 / 3]
}

pub(super) fn first_clash(cells: &Cells) -> Option<Clash> {
    let mut holder = [[None::<u8>; 10]; 27];
    for (cell, &digit) in cells.iter().enumerate().filter(|&(_, &digit)| digit != 0) {
        for unit in units(cell) {
            if let Some(earlier) = holder[unit][usize::from(digit)].replace(cell as u8) {
                return Some(Clash { cells: [earlier.into(), cell], digit });
            }
        }
    }
    None
}

/// Whether every row, column and box holds each of 1 to 9.
pub(super) fn is_complete(cells: &Cells) -> bool {
    let mut seen = [[0_u16; 9]; 3];
    for (row, digits) in cells.as_chunks::<9>().0.iter().enumerate() {
        for (column, digit) in digits.iter().enumerate() {
            let bit = 1 << digit;
            seen[0][row] |= bit;
            seen[1][column] |= bit;
            seen[2][row / 3 * 3 + column / 3] |= bit;
        }
    }
    seen == [[0b11_1111_1110; 9]; 3]
}

#[cfg(test)]
mod tests {
    use super::super::CELLS;
    use super::*;

    #[test]
    fn a_clash_is_found_in_a_row_a_column_and_a_box() {
        for (other, name) in [(8, "r1c9"), (72, "r9c1"), (20, "r3c3")] {
            let mut cells = [0; CELLS];
            (cells[0], cells[other]) = (7, 7);
            let clash = first_clash(&cells).unwrap();
            assert_eq!(clash.to_string(), format!("r1c1 and {name} both hold 7"));
        }
    }

    #[test]
    fn a_latin_square_is_complete_only_with_good_boxes() {
        let shifted = |shift: fn(usize) -> usize| -> Cells {
            std::array::from_fn(|cell| ((cell + shift(cell / 9)) % 9 + 1) as u8)
        };
        assert!(is_complete(&shifted(|row| row * 3 + row / 3)));
        assert!(!is_complete(&shifted(|row| row)));
    }
}
