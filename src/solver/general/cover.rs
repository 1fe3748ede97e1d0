//! What the singles leave of a puzzle: a *variable* for each open candidate, in four *groups*.
//!
//! Each cell is a group, and so is each digit in each house. Exactly one of a group is true.
//! A variable on a diagonal or in a window has *further* groups.

use std::ops::Not;

use super::geometry::{Geometry, Membership};
use crate::board::{Digits, bits};

/// That a variable is true, or that it is false.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Literal(u16);

impl Literal {
    pub const fn new(variable: usize, is_true: bool) -> Self {
        Self(2 * variable as u16 + !is_true as u16)
    }

    pub const fn variable(self) -> usize {
        self.0 as usize / 2
    }

    pub const fn is_positive(self) -> bool {
        self.0.is_multiple_of(2)
    }

    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

impl Not for Literal {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

/// A variable's place in one of its groups.
#[derive(Clone, Copy, Default)]
pub struct Seat {
    pub group: u16,
    pub place: u16,
}

/// A group's variables, by their places. It has room for any bit of a word.
type Members = [u16; 32];

#[derive(Default)]
pub struct Cover {
    /// For each variable. Its first group is its cell, and its place there is its digit from 0.
    seats: Vec<[Seat; 4]>,
    /// For each variable, if the board has further houses.
    further_seats: Vec<Vec<Seat>>,
    /// For each group, the places that have a variable.
    pub places: Vec<u32>,
    members: Vec<Members>,
}

impl Cover {
    /// `cells` must be at rest under the singles, so that no group has just one variable.
    pub fn rebuild(&mut self, geometry: &Geometry, cells: &[Digits]) {
        let size = geometry.shape.size();
        self.seats.clear();
        self.places.clear();
        self.further_seats.clear();
        self.places.resize(cells.len() + geometry.houses.len(), 0);
        self.members.resize(self.places.len(), Members::default());
        for (cell, (&digits, houses)) in cells.iter().zip(&geometry.houses_of).enumerate() {
            if digits & (digits - 1) == 0 {
                continue;
            }
            for digit in bits(digits) {
                let in_house = |&(house, place): &Membership| {
                    let group = cells.len() + usize::from(house) * size + digit;
                    Seat { group: group as u16, place: place.into() }
                };
                let [row, column, square] = houses.each_ref().map(in_house);
                let seats = [Seat { group: cell as u16, place: digit as u16 }, row, column, square];
                seats.iter().for_each(|&seat| self.seat_next_variable(seat));
                if let Some(houses) = geometry.further_houses_of.get(cell) {
                    let further = Vec::from_iter(houses.iter().map(in_house));
                    further.iter().for_each(|&seat| self.seat_next_variable(seat));
                    self.further_seats.push(further);
                }
                self.seats.push(seats);
            }
        }
    }

    #[inline]
    fn seat_next_variable(&mut self, Seat { group, place }: Seat) {
        self.places[usize::from(group)] |= 1 << place;
        self.members[usize::from(group)][usize::from(place) % 32] = self.seats.len() as u16;
    }

    pub fn has_further_seats(&self) -> bool {
        !self.further_seats.is_empty()
    }

    /// The board must [have some](Self::has_further_seats).
    #[inline]
    pub fn further_seats(&self, variable: usize) -> &[Seat] {
        &self.further_seats[variable]
    }

    pub fn variables(&self) -> usize {
        self.seats.len()
    }

    /// The variables at these places of a group.
    #[inline]
    pub fn members(&self, group: usize, places: u32) -> impl Iterator<Item = usize> {
        let members = &self.members[group];
        bits(places).map(|place| members[place % 32].into())
    }

    #[inline]
    pub fn member(&self, group: usize, place: usize) -> usize {
        self.members[group][place % 32].into()
    }

    #[inline]
    pub fn seats(&self, variable: usize) -> [Seat; 4] {
        self.seats[variable]
    }
}
