//! A board with its pencil marks, indexed by cell, by house and by digit.

use super::changes::Changes;
use crate::board::{CELLS, Cells, Shape, bits};

/// One bit for each cell, in row order.
pub type CellSet = u128;

/// Nine bits: digits from 1 up, or the places in a house in row order.
pub type Nine = u16;
pub const ALL: Nine = 0x1ff;

/// A digit in a cell. Both count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Candidate {
    pub cell: u8,
    pub digit: u8,
}

impl Candidate {
    pub const fn new(cell: usize, digit: usize) -> Self {
        Self { cell: cell as u8, digit: digit as u8 }
    }
}

/// Houses are numbered in the order in which they are scanned: boxes, columns, rows.
pub const HOUSES: usize = 27;
pub const FIRST_COLUMN: usize = 9;
pub const FIRST_ROW: usize = 18;

/// A cell's box, column and row, each with the cell's place in it.
pub const fn houses_of(cell: usize) -> [(usize, usize); 3] {
    let (row, column) = (cell / 9, cell % 9);
    let in_box = (row / 3 * 3 + column / 3, row % 3 * 3 + column % 3);
    [in_box, (FIRST_COLUMN + column, row), (FIRST_ROW + row, column)]
}

/// [`houses_of`] without its divisions.
pub static HOUSES_OF: [[(u8, u8); 3]; CELLS] = {
    let mut houses = [[(0, 0); 3]; CELLS];
    let mut at = 0;
    while at < 3 * CELLS {
        let (house, place) = houses_of(at / 3)[at % 3];
        houses[at / 3][at % 3] = (house as u8, place as u8);
        at += 1;
    }
    houses
};

/// The cell at each place of each house.
pub static CELL_AT: [[u8; 9]; HOUSES] = {
    let mut cells = [[0; 9]; HOUSES];
    let mut at = 0;
    while at < 3 * CELLS {
        let (house, place) = houses_of(at / 3)[at % 3];
        cells[house][place] = (at / 3) as u8;
        at += 1;
    }
    cells
};

pub static HOUSE_CELLS: [CellSet; HOUSES] = {
    let mut sets = [0; HOUSES];
    let mut at = 0;
    while at < 9 * HOUSES {
        sets[at / 9] |= 1 << CELL_AT[at / 9][at % 9];
        at += 1;
    }
    sets
};

/// The twenty other cells that share a house with each cell.
pub static PEERS: [CellSet; CELLS] = {
    let mut peers = [0; CELLS];
    let mut cell = 0;
    while cell < CELLS {
        let [a, b, c] = houses_of(cell);
        peers[cell] = (HOUSE_CELLS[a.0] | HOUSE_CELLS[b.0] | HOUSE_CELLS[c.0]) ^ 1 << cell;
        cell += 1;
    }
    peers
};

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

/// How many bits are set. The baseline x86-64 has no instruction for it.
#[inline]
pub fn count(set: Nine) -> usize {
    static COUNTS: [u8; 512] = {
        let (mut counts, mut set) = ([0; 512], 0);
        while set < counts.len() {
            counts[set] = set.count_ones() as u8;
            set += 1;
        }
        counts
    };
    COUNTS[usize::from(set & ALL)].into()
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
    pub fn new(clues: &Cells, solution: &Cells) -> Self {
        let (mut empty, mut ruled_out) = (0, [0; 9]);
        for (cell, &digit) in clues.iter().enumerate() {
            match digit {
                0 => empty |= 1 << cell,
                _ => ruled_out[usize::from(digit - 1)] |= PEERS[cell],
            }
        }
        let homes = ruled_out.map(|cells: CellSet| empty & !cells);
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
            cells: *clues,
            solution: *solution,
            empty,
            empty_places,
            digits,
            places,
            homes,
            changes: Changes::ALL,
        }
    }

    pub fn is_true(&self, candidate: Candidate) -> bool {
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
