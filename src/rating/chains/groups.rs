//! A position's candidates, numbered in scan order, and their groups.

use crate::board::CELLS;
use crate::rating::deduction::Effect;
use crate::rating::grid::{CellDigit, CellSet, Grid, Nine, cells_in, members};
use crate::rating::position::{GROUPS, Seat, is_single, seats_of};

/// A candidate's number, and whether it is on.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Node(pub u16);

impl Node {
    pub const fn new(candidate: usize, is_on: bool) -> Self {
        Self(2 * candidate as u16 + is_on as u16)
    }

    pub const fn candidate(self) -> usize {
        self.0 as usize / 2
    }

    pub const fn is_on(self) -> bool {
        self.0 & 1 == 1
    }

    pub const fn opposite(self) -> Self {
        Self(self.0 ^ 1)
    }

    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

pub struct Entry {
    pub candidate: CellDigit,
    pub is_true: bool,
    /// In its cell, box, row and column, which is the order in which chains follow them.
    pub seats: [Seat; 4],
}

pub struct Groups {
    pub entries: Vec<Entry>,
    /// The numbers of the candidates that are in the solution, and of the others.
    pub truths: Vec<u16>,
    pub falsehoods: Vec<u16>,
    /// The seats that are taken in each group.
    pub seats: [Nine; GROUPS],
    /// The candidate in each of those seats.
    occupants: Box<[[u16; 16]; GROUPS]>,
    /// The position that this describes.
    pub homes: [CellSet; 9],
    solution: [u8; CELLS],
}

impl Default for Groups {
    fn default() -> Self {
        let (seats, occupants) = ([0; GROUPS], Box::new([[0; 16]; GROUPS]));
        Self {
            entries: Vec::new(),
            truths: Vec::new(),
            falsehoods: Vec::new(),
            seats,
            occupants,
            homes: [0; 9],
            solution: [0; CELLS],
        }
    }
}

impl Groups {
    pub fn index(&mut self, grid: &Grid) {
        // One family after another looks at the same position.
        if (&self.homes, &self.solution) == (&grid.homes, &grid.solution) {
            return;
        }
        (self.homes, self.solution) = (grid.homes, grid.solution);
        self.clear();
        for cell in cells_in(grid.empty) {
            for candidate in members(grid.digits[cell]).map(|digit| CellDigit::new(cell, digit)) {
                let is_true = grid.is_true(candidate);
                let side = if is_true { &mut self.truths } else { &mut self.falsehoods };
                side.push(self.entries.len() as u16);
                self.add(candidate, is_true);
            }
        }
    }

    /// Indexes the open cells of a branch, which has no solution to go by.
    pub fn index_branch(&mut self, seats: &[Nine; GROUPS]) {
        (self.homes, self.solution) = ([0; 9], [0; CELLS]);
        self.clear();
        for (cell, &digits) in seats[..CELLS].iter().enumerate().filter(|(_, it)| !is_single(**it))
        {
            for digit in members(digits) {
                self.homes[digit] |= 1 << cell;
                self.add(CellDigit::new(cell, digit), false);
            }
        }
    }

    fn clear(&mut self) {
        self.seats = [0; GROUPS];
        self.entries.clear();
        self.truths.clear();
        self.falsehoods.clear();
    }

    #[inline]
    fn add(&mut self, candidate: CellDigit, is_true: bool) {
        let seats = *seats_of(candidate);
        for Seat { group, bit } in seats {
            self.seats[usize::from(group)] |= bit;
            self.occupants[usize::from(group)][bit.trailing_zeros() as usize % 16] =
                self.entries.len() as u16;
        }
        self.entries.push(Entry { candidate, is_true, seats });
    }

    /// The number of a candidate that is there.
    #[inline]
    pub fn number(&self, candidate: CellDigit) -> usize {
        self.occupant(candidate.cell.into(), 1 << candidate.digit)
    }

    /// The candidates that go when `node` is proved. One that is on takes only its cell from others.
    pub fn losers(&self, node: Node) -> impl Iterator<Item = usize> + Clone {
        let Seat { group, bit } = self.entries[node.candidate()].seats[0];
        let group = usize::from(group);
        self.occupants(group, if node.is_on() { self.seats[group] ^ bit } else { bit })
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// The candidate in the lowest of `seats`.
    #[inline]
    pub fn occupant(&self, group: usize, seats: Nine) -> usize {
        self.occupants[group][seats.trailing_zeros() as usize % 16].into()
    }

    /// The candidates in these seats.
    #[inline]
    pub fn occupants(&self, group: usize, seats: Nine) -> impl Iterator<Item = usize> + Clone {
        members(seats).map(move |place| self.occupants[group][place % 16].into())
    }

    #[inline]
    pub fn all_of(&self, group: usize) -> impl Iterator<Item = usize> + Clone {
        self.occupants(group, self.seats[group])
    }

    #[inline]
    pub fn has_partner(&self, seat: Seat) -> bool {
        is_single(self.seats[usize::from(seat.group)] ^ seat.bit)
    }

    /// The only other candidate of a group of two.
    #[inline]
    pub fn partner(&self, seat: Seat) -> Option<usize> {
        let others = self.seats[usize::from(seat.group)] ^ seat.bit;
        is_single(others).then(|| self.occupant(seat.group.into(), others))
    }

    /// What to do about a node that has been proved.
    pub fn effect(&self, node: Node) -> Effect {
        let candidate = self.entries[node.candidate()].candidate;
        if node.is_on() {
            Effect::Place(candidate)
        } else {
            Effect::eliminate(candidate.digit.into(), 1 << candidate.cell)
        }
    }
}
