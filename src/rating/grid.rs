//! A board with its pencil marks, indexed by cell, by house and by digit.

use super::changes::Changes;
pub use crate::board::houses::{
    ALL, CELL_AT, CellSet, FIRST_COLUMN, FIRST_ROW, HOUSE_CELLS, HOUSES, HOUSES_OF, Nine, PEERS,
    count, houses_of,
};
use crate::board::{BoardView, CELLS, Cells, Shape, bits};

/// A digit in a cell. Both count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct CellDigit {
    pub cell: u8,
    pub digit: u8,
}

impl CellDigit {
    pub const fn new(cell: usize, digit: usize) -> Self {
        Self { cell: cell as u8, digit: digit as u8 }
    }
}

/// For instance `r1c2`.
pub fn cell_name(cell: usize) -> String {
    Shape::CLASSIC.cell_name(cell)
}

/// For instance `box 3`.
pub fn house_name(house: usize) -> String {
    format!("{} {}", ["box", "column", "row"][house / 9], house % 9 + 1)
}

/// The digits or the places, from the lowest.
pub fn members(set: Nine) -> impl Iterator<Item = usize> + Clone {
    bits(set)
}

/// The cells, in row order.
pub fn cells_in(set: CellSet) -> impl Iterator<Item = usize> + Clone {
    bits(set)
}

/// The cells at these places of a house.
pub fn cells_at(house: usize, places: Nine) -> CellSet {
    members(places).fold(0, |cells, place| cells | 1 << CELL_AT[house][place])
}

/// The cells that see every one of these.
pub fn seen_by_all(cells: CellSet) -> CellSet {
    cells_in(cells).fold(CellSet::MAX, |seen, cell| seen & PEERS[cell])
}

/// The houses that hold all of these cells: box, row, column.
pub fn shared_houses(cells: CellSet) -> impl Iterator<Item = usize> + Clone {
    let [in_box, in_column, in_row] = houses_of(cells.trailing_zeros() as usize);
    [in_box.0, in_row.0, in_column.0]
        .into_iter()
        .filter(move |&house| cells & !HOUSE_CELLS[house] == 0)
}

#[derive(Clone)]
pub struct Grid {
    /// The digits so far, from 1.
    pub cells: Cells,
    /// It may only spare a search that could find nothing. No step may rest on it.
    pub solution: Cells,
    pub empty: CellSet,
    /// The places of each house's empty cells.
    pub empty_places: [Nine; HOUSES],
    /// Each cell's candidates. A filled cell has none.
    pub digits: [Nine; CELLS],
    /// Each digit's places in each house.
    pub places: [[Nine; 9]; HOUSES],
    /// Each digit's cells.
    pub homes: [CellSet; 9],
    /// Where candidates have gone since this was last taken.
    pub changes: Changes,
}

impl Grid {
    /// A 9x9 board. Among pencil marks, a cell with one mark counts as filled.
    pub fn new(board: BoardView, solution: &Cells) -> Self {
        let clues = *board.classic_cells().expect("only 9x9 boards are rated");
        let allowed: [CellSet; 9] = std::array::from_fn(|digit| match board.marks {
            Some(marks) => {
                (0..CELLS).map(|cell| CellSet::from(marks.0[cell] >> digit & 1) << cell).sum()
            }
            None => CellSet::MAX,
        });
        let (mut empty, mut ruled_out): (CellSet, [CellSet; 9]) = (0, [0; 9]);
        for (cell, &digit) in clues.iter().enumerate() {
            match digit {
                0 => empty |= 1 << cell,
                _ => ruled_out[usize::from(digit - 1)] |= PEERS[cell],
            }
        }
        let homes = std::array::from_fn(|digit| empty & allowed[digit] & !ruled_out[digit]);
        let (mut digits, mut places) = ([0; CELLS], [[0; 9]; HOUSES]);
        for (digit, &cells) in homes.iter().enumerate() {
            for cell in cells_in(cells) {
                digits[cell] |= 1 << digit;
                for (house, place) in HOUSES_OF[cell] {
                    places[usize::from(house)][digit] |= 1 << place;
                }
            }
        }
        let empty_places =
            places.map(|of_digits| of_digits.iter().fold(0, |any, places| any | places));
        Self {
            cells: clues,
            solution: *solution,
            empty,
            empty_places,
            digits,
            places,
            homes,
            changes: Changes::ALL,
        }
    }

    pub fn is_true(&self, candidate: CellDigit) -> bool {
        self.solution[usize::from(candidate.cell)] == candidate.digit + 1
    }

    pub fn place(&mut self, cell: usize, digit: usize) {
        for other in members(self.digits[cell]) {
            self.eliminate(cell, other);
        }
        for peer in cells_in(self.homes[digit] & PEERS[cell]) {
            self.eliminate(peer, digit);
        }
        self.cells[cell] = digit as u8 + 1;
        self.empty &= !(1 << cell);
        for (house, place) in HOUSES_OF[cell] {
            self.empty_places[usize::from(house)] &= !(1 << place);
        }
    }

    pub fn eliminate(&mut self, cell: usize, digit: usize) {
        self.digits[cell] &= !(1 << digit);
        self.homes[digit] &= !(1 << cell);
        self.changes |= Changes::of(cell, digit);
        for (house, place) in HOUSES_OF[cell] {
            self.places[usize::from(house)][digit] &= !(1 << place);
        }
    }

    /// The candidates of each cell of a house.
    pub fn digits_in(&self, house: usize) -> [Nine; 9] {
        CELL_AT[house].map(|cell| self.digits[usize::from(cell)])
    }

    /// The cells with exactly two candidates, and those with exactly three.
    pub fn small_cells(&self) -> [CellSet; 2] {
        let (mut one, mut two, mut three, mut four) = (0, 0, 0, 0);
        for cells in self.homes {
            four |= three & cells;
            three |= two & cells;
            two |= one & cells;
            one |= cells;
        }
        [two & !three, three & !four]
    }

    /// Those of these digits that these cells have, unless there are none.
    pub fn losers(&self, digits: Nine, cells: CellSet) -> Option<[CellSet; 9]> {
        let mut by_digit = [0; 9];
        for digit in members(digits) {
            by_digit[digit] = self.homes[digit] & cells;
        }
        Some(by_digit).filter(|_| members(digits).any(|digit| by_digit[digit] != 0))
    }
}
