//! Whether a house's cells can take different digits at all.
//!
//! Twelve cells with eleven digits between them have no solution, which learned clauses would take
//! millions of conflicts to show.

use super::geometry::Geometry;
use crate::board::{Digits, Shape, bits};

pub fn fits_every_house(geometry: &Geometry, cells: &[Digits]) -> bool {
    geometry.houses.chunks(geometry.shape.size()).all(|house| {
        let mut matching = Matching { holders: [0; Shape::MAX_SIZE], taken: 0 };
        house.iter().all(|&cell| matching.seat(cells[usize::from(cell)], &mut 0))
    })
}

struct Matching {
    /// For each digit that is taken, all candidates of the cell that has it.
    holders: [Digits; Shape::MAX_SIZE],
    taken: Digits,
}

impl Matching {
    /// Gives a cell one of its `candidates`, if need be by moving others to digits not yet `tried`.
    fn seat(&mut self, candidates: Digits, tried: &mut Digits) -> bool {
        let untried = candidates & !*tried;
        *tried |= untried;
        let free = bits(untried & !self.taken).next();
        let found =
            free.or_else(|| bits(untried).find(|&digit| self.seat(self.holders[digit], tried)));
        let Some(digit) = found else { return false };
        self.holders[digit] = candidates;
        self.taken |= 1 << digit;
        true
    }
}
