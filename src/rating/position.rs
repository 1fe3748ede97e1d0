//! A board's candidates under singles alone, in a form that is quick to copy and to try things on.
//!
//! A *group* is the candidates of one cell, or of one digit in one house: exactly one of them is true.
//! Each has a *seat* in four groups, and a position is the seats that are still taken.

use super::grid::{CellDigit, Grid, HOUSES, Nine, houses_of, members};
use crate::board::{CELLS, bits};

/// The cells, and then each digit in each house.
pub const GROUPS: usize = CELLS + 9 * HOUSES;

pub const fn house_group(house: usize, digit: usize) -> usize {
    CELLS + 9 * house + digit
}

/// A candidate's place in one of its groups.
#[derive(Clone, Copy)]
pub struct Seat {
    pub group: u16,
    pub bit: Nine,
}

// A candidate's seats, by index.
pub const CELL: usize = 0;
pub const BOX: usize = 1;
pub const ROW: usize = 2;
pub const COLUMN: usize = 3;

/// Each candidate's seats in its cell, box, row and column, and the candidate in each seat.
static SEATING: ([[[Seat; 4]; 9]; CELLS], [[CellDigit; 9]; GROUPS]) = {
    let mut seats = [[[Seat { group: 0, bit: 0 }; 4]; 9]; CELLS];
    let mut occupants = [[CellDigit::new(0, 0); 9]; GROUPS];
    let mut at = 0;
    while at < 4 * 9 * CELLS {
        let (cell, digit, kind) = (at / 36, at / 4 % 9, at % 4);
        let (house, place) = houses_of(cell)[[0, 0, 2, 1][kind]];
        let (group, place) =
            if kind == 0 { (cell, digit) } else { (house_group(house, digit), place) };
        seats[cell][digit][kind] = Seat { group: group as u16, bit: 1 << place };
        occupants[group][place] = CellDigit::new(cell, digit);
        at += 1;
    }
    (seats, occupants)
};

#[inline(always)]
pub fn seats_of(candidate: CellDigit) -> &'static [Seat; 4] {
    &SEATING.0[usize::from(candidate.cell)][usize::from(candidate.digit)]
}

#[inline(always)]
pub fn occupant(group: usize, place: usize) -> CellDigit {
    SEATING.1[group][place]
}

#[inline(always)]
pub fn is_single(seats: Nine) -> bool {
    seats ^ seats.wrapping_sub(1) > seats.wrapping_sub(1)
}

/// Some group has lost all its candidates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Contradiction;

/// A filled cell keeps its candidate, which is then alone in its four groups.
#[derive(Clone, PartialEq)]
pub struct Position {
    pub seats: [Nine; GROUPS],
}

/// The groups that have just been left with one candidate.
struct Singles {
    groups: [u16; GROUPS + 1],
    count: usize,
}

impl Position {
    /// The grid as it is, with any singles that it has.
    pub fn of(grid: &Grid) -> Self {
        let mut seats = [0; GROUPS];
        for cell in 0..CELLS {
            for digit in members(grid.digits[cell] | 1 << grid.cells[cell] >> 1) {
                for seat in seats_of(CellDigit::new(cell, digit)) {
                    seats[usize::from(seat.group)] |= seat.bit;
                }
            }
        }
        Self { seats }
    }

    #[inline]
    pub fn has(&self, candidate: CellDigit) -> bool {
        self.seats[usize::from(candidate.cell)] >> candidate.digit & 1 == 1
    }

    /// Whether the candidate is there, and has a rival in its cell.
    #[inline]
    pub fn is_open(&self, candidate: CellDigit) -> bool {
        self.has(candidate) & !is_single(self.seats[usize::from(candidate.cell)])
    }

    pub fn open_candidates(&self) -> impl Iterator<Item = CellDigit> {
        let open =
            self.seats[..CELLS].iter().enumerate().filter(|&(_, &digits)| !is_single(digits));
        open.flat_map(|(cell, &digits)| members(digits).map(move |it| CellDigit::new(cell, it)))
    }

    pub fn is_solved(&self) -> bool {
        self.seats[..CELLS].iter().all(|&digits| is_single(digits))
    }

    /// Places every single, and all that follow.
    pub fn settle(&mut self) -> Result<(), Contradiction> {
        let mut singles = Singles { groups: [0; _], count: 0 };
        for group in (0..GROUPS).filter(|&group| is_single(self.seats[group])) {
            singles.groups[singles.count] = group as u16;
            singles.count += 1;
        }
        self.follow(&mut singles)
    }

    /// Places a candidate of a settled position, and the singles that follow.
    #[inline]
    pub fn assume(&mut self, candidate: CellDigit) -> Result<(), Contradiction> {
        let mut singles = Singles { groups: [0; _], count: 0 };
        self.remove_rivals(candidate, &mut singles)?;
        self.follow(&mut singles)
    }

    /// Removes candidates from a settled position, and places the singles that follow.
    pub fn deny(
        &mut self,
        candidates: impl IntoIterator<Item = CellDigit>,
    ) -> Result<(), Contradiction> {
        let mut singles = Singles { groups: [0; _], count: 0 };
        for candidate in candidates {
            if self.has(candidate) {
                self.remove(candidate, &mut singles)?;
            }
        }
        self.follow(&mut singles)
    }

    #[inline(always)]
    fn follow(&mut self, singles: &mut Singles) -> Result<(), Contradiction> {
        while singles.count > 0 {
            singles.count -= 1;
            let group = usize::from(singles.groups[singles.count]);
            if is_single(self.seats[group]) {
                let last = occupant(group, self.seats[group].trailing_zeros() as usize);
                self.remove_rivals(last, singles)?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn remove_rivals(
        &mut self,
        placed: CellDigit,
        singles: &mut Singles,
    ) -> Result<(), Contradiction> {
        let seats = seats_of(placed);
        // Its own groups lose their rivals at once, so that they are not listed as singles again.
        let mut rivals = 0;
        for (kind, seat) in seats.iter().enumerate() {
            let taken = std::mem::replace(&mut self.seats[usize::from(seat.group)], seat.bit);
            rivals |= u64::from(taken ^ seat.bit) << (16 * kind);
        }
        // A line's rivals within the box are among those of the box already.
        let (band, stack) = (usize::from(placed.cell / 27), usize::from(placed.cell % 9 / 3));
        rivals &= !(7 << (16 * ROW + 3 * stack) | 7 << (16 * COLUMN + 3 * band));
        for rival in bits(rivals) {
            self.remove(occupant(seats[rival / 16].group.into(), rival % 16), singles)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn remove(&mut self, candidate: CellDigit, singles: &mut Singles) -> Result<(), Contradiction> {
        let mut is_empty = false;
        for seat in seats_of(candidate) {
            let before = self.seats[usize::from(seat.group)];
            let left = before & !seat.bit;
            self.seats[usize::from(seat.group)] = left;
            is_empty |= left == 0;
            singles.groups[singles.count] = seat.group;
            singles.count += usize::from(is_single(left) & (left != before));
        }
        if is_empty { Err(Contradiction) } else { Ok(()) }
    }
}
