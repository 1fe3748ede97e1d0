//! What could stand in for a clue that has been removed.
//!
//! Any other solution has another digit in the clue's cell. It also has the clue's digit elsewhere
//! in that row, in that column and in that box. So each of those four lists of *rivals* covers all
//! other solutions, and the clue is needed only if some rival on the shortest list has one.

use crate::board::{CELLS, Cells};

const ALL: u16 = 0x1ff;

/// The clues of a board, indexed for finding rivals. Units are rows, then columns, then boxes.
pub struct ClueIndex {
    digits_in_unit: [[u16; 9]; 3],
    filled_in_unit: [[u16; 9]; 3],
    units_with_digit: [[u16; 9]; 3],
}

/// Digits for one cell, or places in one unit for one digit.
#[derive(Clone, Copy, Default)]
pub struct Rivals {
    /// Which kind of unit, or `None` for the cell.
    unit: Option<u8>,
    members: u16,
    cell: u8,
    digit: u8,
}

impl ClueIndex {
    pub const FULL: Self = Self {
        digits_in_unit: [[ALL; 9]; 3],
        filled_in_unit: [[ALL; 9]; 3],
        units_with_digit: [[ALL; 9]; 3],
    };

    /// Removes a clue, or puts it back.
    #[inline]
    pub fn toggle(&mut self, cell: usize, digit: u8) {
        let digit = usize::from(digit - 1);
        for (kind, [unit, place]) in PLACES[cell].into_iter().enumerate() {
            self.digits_in_unit[kind][usize::from(unit)] ^= 1 << digit;
            self.filled_in_unit[kind][usize::from(unit)] ^= 1 << place;
            self.units_with_digit[kind][digit] ^= 1 << unit;
        }
    }

    /// The shortest list of rivals to a clue that has just been removed.
    #[inline]
    pub fn rivals(&self, cell: usize, digit: u8) -> Rivals {
        let places = PLACES[cell];
        let [row, column, square] = places.map(|[unit, _]| usize::from(unit));
        let (band, stack) = (row / 3, column / 3);
        let [rows, columns, boxes] =
            self.units_with_digit.each_ref().map(|units| units[usize::from(digit - 1)]);
        let boxes_in_stack = boxes >> stack & 0o111;
        let ruled_out = [
            columns | tripled(boxes >> (3 * band)),
            rows | (boxes_in_stack * 7),
            tripled(rows >> (3 * band)) | ((columns >> (3 * stack) & 7) * 0o111),
        ];

        let digits = &self.digits_in_unit;
        let taken = digits[0][row] | digits[1][column] | digits[2][square] | 1 << (digit - 1);
        // The length leads, so that `min` chooses without a branch.
        let rank = |kind: usize, closed: u16| {
            let members = ALL & !closed;
            u16::from(LENGTHS[usize::from(members)]) << 11 | (kind as u16) << 9 | members
        };
        let mut best = rank(3, taken);
        for (kind, [unit, place]) in places.into_iter().enumerate() {
            let filled = self.filled_in_unit[kind][usize::from(unit)];
            best = best.min(rank(kind, ruled_out[kind] | filled | 1 << place));
        }
        let unit = Some((best >> 9 & 3) as u8).filter(|&kind| kind < 3);
        Rivals { unit, members: best & ALL, cell: cell as u8, digit }
    }
}

impl Rivals {
    /// Writes the next rival on `board`.
    #[inline]
    pub fn place_next(&mut self, board: &mut Cells) {
        let (member, cell) = (self.members.trailing_zeros() as usize, usize::from(self.cell));
        self.members &= self.members - 1;
        let Some(kind) = self.unit.map(usize::from) else {
            board[cell] = member as u8 + 1;
            return;
        };
        board[usize::from(CELL_AT[kind][usize::from(PLACES[cell][kind][0])][member])] = self.digit;
    }

    pub fn is_empty(self) -> bool {
        self.members == 0
    }
}

/// Repeats each of the lowest three bits three times.
fn tripled(bits: u16) -> u16 {
    [0o000, 0o007, 0o070, 0o077, 0o700, 0o707, 0o770, 0o777][usize::from(bits & 7)]
}

/// For each cell and kind of unit, its unit and its place there.
static PLACES: [[[u8; 2]; 3]; CELLS] = {
    let mut places = [[[0; 2]; 3]; CELLS];
    let mut cell = 0;
    while cell < CELLS {
        let (row, column) = (cell as u8 / 9, cell as u8 % 9);
        let in_box = [row / 3 * 3 + column / 3, row % 3 * 3 + column % 3];
        places[cell] = [[row, column], [column, row], in_box];
        cell += 1;
    }
    places
};

/// The inverse of [`PLACES`].
static CELL_AT: [[[u8; 9]; 9]; 3] = {
    let mut cells = [[[0; 9]; 9]; 3];
    let mut at = 0;
    while at < 3 * CELLS {
        let [unit, place] = PLACES[at / 3][at % 3];
        cells[at % 3][unit as usize][place as usize] = (at / 3) as u8;
        at += 1;
    }
    cells
};

/// The baseline x86-64 has no instruction that counts bits.
static LENGTHS: [u8; 512] = {
    let mut lengths = [0; 512];
    let mut set = 0;
    while set < lengths.len() {
        lengths[set] = set.count_ones() as u8;
        set += 1;
    }
    lengths
};

#[cfg(test)]
mod tests {
    use rand::seq::SliceRandom;

    use super::*;
    use crate::ops::seed::Seed;
    use crate::{Puzzle, Solver, Status};

    #[test]
    fn a_clue_is_needed_exactly_if_a_rival_has_a_solution() {
        let full = Solver::new().solve(&Puzzle::EMPTY).solution().unwrap().0;
        for item in 0..30 {
            let mut cells = Vec::from_iter(0..CELLS);
            cells.shuffle(&mut Seed(1).rng(item));
            let (mut puzzle, mut index) = (Puzzle(full), ClueIndex::FULL);
            for cell in cells {
                puzzle.0[cell] = 0;
                index.toggle(cell, full[cell]);
                let (mut rivals, mut is_needed) = (index.rivals(cell, full[cell]), false);
                while !rivals.is_empty() {
                    let mut trial = puzzle;
                    rivals.place_next(&mut trial.0);
                    assert_eq!(trial.clash(), None);
                    is_needed |= Solver::new().solve(&trial).solution().is_some();
                }
                assert_eq!(is_needed, Solver::new().solve(&puzzle).status() == Status::Multiple);
                if is_needed {
                    puzzle.0[cell] = full[cell];
                    index.toggle(cell, full[cell]);
                }
            }
        }
    }
}
