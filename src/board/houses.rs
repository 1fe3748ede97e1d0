//! The houses of a 9x9 board, as tables and as sets of bits.

use super::CELLS;

/// One bit for each cell, in row order.
pub type CellSet = u128;

/// Nine bits: digits from 1 up, or the places in a house in row order.
pub type Nine = u16;
pub const ALL: Nine = 0x1ff;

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
