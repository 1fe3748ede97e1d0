//! What each cell may still hold, both by cell and by digit.

use super::constraints::{Constraints, Set};
use crate::board::{BitSet, Digits, Shape, bits};

/// A cell has lost its last candidate, or a constraint cannot be met.
pub struct Contradiction;

#[derive(Clone, Copy)]
pub struct CandidateGrid {
    /// For each cell, bit `d - 1` stands for the digit `d`.
    pub cells: [u16; Set::CAPACITY],
    /// For each digit from 0, the cells that may hold it.
    pub places: [Set; Shape::MAX_VARIANT_SIZE],
    /// The cells that have come down to one digit, which their peers have yet to lose.
    singles: Set,
    /// The constraints with a cell that has changed since they were last looked at.
    pub pending: Set,
}

impl CandidateGrid {
    pub fn new(
        start: &[Digits],
        size: usize,
        constraints: &Constraints,
    ) -> Result<Self, Contradiction> {
        let (mut cells, mut places) = ([0; Set::CAPACITY], [Set::default(); _]);
        let (mut singles, mut blanks) = (Set::default(), Set::default());
        for (cell, &digits) in start.iter().enumerate() {
            cells[cell] = digits as u16;
            if digits == (1 << size) - 1 {
                blanks.insert(cell);
                continue;
            }
            if digits == 0 {
                return Err(Contradiction);
            }
            bits(digits).for_each(|digit| places[digit].insert(cell));
            singles.insert_if(cell, is_single(cells[cell]));
        }
        places[..size].iter_mut().for_each(|places| *places |= blanks);
        Ok(Self { cells, places, singles, pending: Set::below(constraints.all.len()) })
    }

    /// Leaves a cell only these `digits`.
    #[inline(always)]
    pub fn keep(
        &mut self,
        cell: usize,
        digits: u16,
        constraints: &Constraints,
    ) -> Result<(), Contradiction> {
        let (left, lost) = (self.cells[cell] & digits, self.cells[cell] & !digits);
        if lost != 0 {
            self.cells[cell] = left;
            bits(lost).for_each(|digit| self.places[digit].remove(cell));
            self.singles.insert_if(cell, is_single(left));
            self.pending |= constraints.of_cell[cell];
        }
        if left == 0 { Err(Contradiction) } else { Ok(()) }
    }

    /// Takes a digit, counted from 0, from these `cells`. The error is a cell that had no other.
    #[inline(always)]
    pub fn rule_out(
        &mut self,
        digit: usize,
        cells: Set,
        constraints: &Constraints,
    ) -> Result<(), usize> {
        let losers = self.places[digit] & cells;
        self.places[digit] = self.places[digit] & !cells;
        let (mut pending, mut singles) = (self.pending, self.singles);
        losers.try_for_each(
            #[inline(always)]
            |cell| {
                let left = self.cells[cell] & !(1 << digit);
                self.cells[cell] = left;
                singles.insert_if(cell, is_single(left));
                pending |= constraints.of_cell[cell];
                if left == 0 { Err(cell) } else { Ok(()) }
            },
        )?;
        (self.pending, self.singles) = (pending, singles);
        Ok(())
    }

    /// Takes each single's digit from its peers. The error is two peers with the same one.
    #[inline(always)]
    pub fn follow_singles(&mut self, constraints: &Constraints) -> Result<(), [usize; 2]> {
        while let Some(cell) = self.singles.pop_lowest() {
            let digit = self.cells[cell].trailing_zeros() as usize;
            self.rule_out(digit, constraints.peers[cell], constraints)
                .map_err(|peer| [cell, peer])?;
        }
        Ok(())
    }
}

#[inline(always)]
pub fn is_single(digits: u16) -> bool {
    digits & digits.wrapping_sub(1) == 0
}
