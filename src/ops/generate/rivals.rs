//! What could stand in for a clue that has been removed.
//!
//! Any other solution has another digit in the clue's cell. It also has the clue's digit elsewhere
//! in that row, in that column and in that box. So each of those four lists of *rivals* covers all
//! other solutions, and the clue is needed only if some rival on the shortest list has one.

use crate::board::Cells;
use crate::board::houses::{ALL, CELL_AT, HOUSES, HOUSES_OF, count};

/// The clues of a board, indexed for finding rivals.
pub struct ClueIndex {
    digits_in_house: [u16; HOUSES],
    filled_in_house: [u16; HOUSES],
    houses_with_digit: [u32; 9],
}

/// Digits for one cell, or places in one house for one digit.
#[derive(Clone, Copy, Default)]
pub struct Rivals {
    /// `None` for the cell.
    house: Option<u8>,
    members: u16,
    cell: u8,
    digit: u8,
}

impl ClueIndex {
    pub const FULL: Self = Self {
        digits_in_house: [ALL; HOUSES],
        filled_in_house: [ALL; HOUSES],
        houses_with_digit: [(1 << HOUSES) - 1; 9],
    };

    /// Removes a clue, or puts it back.
    #[inline]
    pub fn toggle(&mut self, cell: usize, digit: u8) {
        let digit = usize::from(digit - 1);
        for (house, place) in HOUSES_OF[cell] {
            self.digits_in_house[usize::from(house)] ^= 1 << digit;
            self.filled_in_house[usize::from(house)] ^= 1 << place;
            self.houses_with_digit[digit] ^= 1 << house;
        }
    }

    /// The shortest list of rivals to a clue that has just been removed.
    #[inline]
    pub fn rivals(&self, cell: usize, digit: u8) -> Rivals {
        let (houses, band, stack) = (HOUSES_OF[cell], cell / 27, cell % 9 / 3);
        let with_digit = self.houses_with_digit[usize::from(digit - 1)];
        let [boxes, columns, rows] = [0, 9, 18].map(|first| (with_digit >> first) as u16 & ALL);
        let ruled_out = [
            tripled(rows >> (3 * band)) | ((columns >> (3 * stack) & 7) * 0o111),
            rows | ((boxes >> stack & 0o111) * 7),
            columns | tripled(boxes >> (3 * band)),
        ];

        // The length leads, so that `min` chooses without a branch.
        let rank = |kind: usize, closed: u16| {
            let members = ALL & !closed;
            (count(members) as u16) << 11 | (kind as u16) << 9 | members
        };
        let (mut best, mut taken) = (u16::MAX, 1 << (digit - 1));
        for (kind, (house, place)) in houses.into_iter().enumerate() {
            let filled = self.filled_in_house[usize::from(house)];
            best = best.min(rank(kind, ruled_out[kind] | filled | 1 << place));
            taken |= self.digits_in_house[usize::from(house)];
        }
        best = best.min(rank(houses.len(), taken));
        let house = houses.get(usize::from(best >> 9 & 3)).map(|&(house, _)| house);
        Rivals { house, members: best & ALL, cell: cell as u8, digit }
    }
}

impl Rivals {
    /// Writes the next rival on `board`.
    #[inline]
    pub fn place_next(&mut self, board: &mut Cells) {
        let member = self.members.trailing_zeros() as usize;
        self.members &= self.members - 1;
        match self.house {
            Some(house) => board[usize::from(CELL_AT[usize::from(house)][member])] = self.digit,
            None => board[usize::from(self.cell)] = member as u8 + 1,
        }
    }

    pub fn is_empty(self) -> bool {
        self.members == 0
    }
}

/// Repeats each of the lowest three bits three times.
fn tripled(bits: u16) -> u16 {
    [0o000, 0o007, 0o070, 0o077, 0o700, 0o707, 0o770, 0o777][usize::from(bits & 7)]
}

#[cfg(test)]
mod tests {
    use rand::seq::SliceRandom;

    use super::*;
    use crate::board::CELLS;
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
