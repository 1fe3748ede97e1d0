//! What the singles leave of a puzzle: a *variable* for each open candidate, in four *groups*.
//!
//! Each cell is a group, and so is each digit in each house. Exactly one of a group is true.

use std::ops::Not;

use super::geometry::Geometry;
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
        self.places.resize(4 * cells.len(), 0);
        self.members.resize(4 * cells.len(), Members::default());
        for (cell, (&digits, houses)) in cells.iter().zip(&geometry.houses_of).enumerate() {
            if digits & (digits - 1) == 0 {
                continue;
            }
            for digit in bits(digits) {
                let mut seats = [Seat { group: cell as u16, place: digit as u16 }; 4];
                for (seat, &(house, place)) in seats[1..].iter_mut().zip(houses) {
                    let group = cells.len() + usize::from(house) * size + digit;
                    *seat = Seat { group: group as u16, place: place.into() };
                }
                for Seat { group, place } in seats {
                    self.places[usize::from(group)] |= 1 << place;
                    self.members[usize::from(group)][usize::from(place) % 32] =
                        self.seats.len() as u16;
                }
                self.seats.push(seats);
            }
        }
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
