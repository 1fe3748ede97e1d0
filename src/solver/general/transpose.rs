//! Turns boards into a byte in each lane of each cell, and back: 16 cells of 16 boards at a time.

use wide::u8x16;

/// One cell's digit in each lane.
pub type LaneDigits = [u8; 32];

const SIDE: usize = 16;

pub fn to_lanes(boards: &[&[u8]], cells: &mut [LaneDigits]) {
    for (half, boards) in boards.chunks(SIDE).enumerate() {
        for start in starts(cells.len()) {
            let mut rows = [u8x16::ZERO; SIDE];
            for (row, board) in rows.iter_mut().zip(boards) {
                *row = vector(&board[start..]);
            }
            for (cell, column) in cells[start..][..SIDE].iter_mut().zip(transposed(rows)) {
                cell.as_chunks_mut().0[half] = column.to_array();
            }
        }
    }
}

/// `boards` has room for a multiple of 16, one after another.
pub fn from_lanes(cells: &[LaneDigits], boards: &mut [u8]) {
    for (half, boards) in boards.chunks_exact_mut(SIDE * cells.len()).enumerate() {
        for start in starts(cells.len()) {
            let mut columns = [u8x16::ZERO; SIDE];
            for (column, cell) in columns.iter_mut().zip(&cells[start..][..SIDE]) {
                *column = vector(&cell[half * SIDE..]);
            }
            for (board, row) in boards.chunks_exact_mut(cells.len()).zip(transposed(columns)) {
                board[start..][..SIDE].copy_from_slice(row.as_array());
            }
        }
    }
}

/// The last run of cells may overlap the one before it.
#[inline(always)]
fn starts(cells: usize) -> impl Iterator<Item = usize> {
    (0..cells.div_ceil(SIDE)).map(move |run| (run * SIDE).min(cells - SIDE))
}

#[inline(always)]
fn vector(bytes: &[u8]) -> u8x16 {
    u8x16::from_array(*bytes.first_chunk().expect("a run lies within its board"))
}

/// Each round moves one bit of a byte's index from its row to its column.
#[inline(always)]
fn transposed(mut rows: [u8x16; SIDE]) -> [u8x16; SIDE] {
    for _ in 0..SIDE.ilog2() {
        let before = rows;
        for (pair, at) in rows.as_chunks_mut().0.iter_mut().zip(0..SIDE / 2) {
            let (upper, lower) = (before[at], before[at + SIDE / 2]);
            *pair = [u8x16::interleave_low(upper, lower), u8x16::interleave_high(upper, lower)];
        }
    }
    rows
}
