//! Takes candidates away until every constraint is at rest.

use super::candidates::{CandidateGrid, Contradiction, is_single};
use super::combinations::Combinations;
use super::constraints::{Constraint, Constraints, Requirement, Set};
use crate::board::{CellList, bits};

pub struct Narrower<'a> {
    constraints: &'a Constraints,
    size: usize,
    candidates: &'a mut CandidateGrid,
}

impl<'a> Narrower<'a> {
    pub fn new(
        constraints: &'a Constraints,
        size: usize,
        candidates: &'a mut CandidateGrid,
    ) -> Self {
        Self { constraints, size, candidates }
    }

    /// The error is the cells that are to blame for a contradiction.
    pub fn run(&mut self) -> Result<(), CellList> {
        let constraints = self.constraints;
        self.candidates.follow_singles(constraints).map_err(CellList::from_iter)?;
        while !self.candidates.pending.is_empty() {
            self.candidates.pending.try_for_each(
                #[inline(always)]
                |index| {
                    self.candidates.pending.remove(index);
                    let Constraint { cells, requirement } = &constraints.all[index];
                    let result = match *requirement {
                        Requirement::House => self.house(cells),
                        // A second look at once would hardly ever find more.
                        Requirement::Cage(sum) => {
                            self.cage(cells, sum).map(|()| self.candidates.pending.remove(index))
                        }
                        Requirement::Balance { added, total } => self.balance(cells, added, total),
                    };
                    result.map_err(|Contradiction| *cells)?;
                    self.candidates.follow_singles(constraints).map_err(CellList::from_iter)
                },
            )?;
        }
        Ok(())
    }

    #[inline(always)]
    fn keep(&mut self, cell: usize, digits: u16) -> Result<(), Contradiction> {
        self.candidates.keep(cell, digits, self.constraints)
    }

    /// Hidden singles.
    #[inline(always)]
    fn house(&mut self, house: &CellList) -> Result<(), Contradiction> {
        let [mut once, mut twice, mut open] = [0; 3];
        for cell in house.indices() {
            let digits = self.candidates.cells[cell];
            open |= if is_single(digits) { 0 } else { digits };
            twice |= once & digits;
            once |= digits;
        }
        if once != u16::MAX >> (16 - self.size) {
            return Err(Contradiction);
        }
        for digit in bits(open & !twice) {
            let has_it =
                |(place, cell): (usize, usize)| (self.candidates.cells[cell] >> digit & 1) << place;
            let places = house.indices().enumerate().map(has_it).fold(0, |all, it| all | it);
            // One cell may have been the only place of two digits.
            let place = bits(places).next().ok_or(Contradiction)?;
            self.keep(house[place].into(), 1 << digit)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn cage(&mut self, cage: &CellList, mut sum: i32) -> Result<(), Contradiction> {
        let (mut open, mut digits, mut count, mut settled) = ([0; 16], [0; 16], 0, 0);
        for cell in cage.indices() {
            let left = self.candidates.cells[cell];
            (open[count % 16], digits[count % 16]) = (cell, left);
            count += usize::from(!is_single(left));
            settled |= if is_single(left) { left } else { 0 };
            sum -= if is_single(left) { lowest(left) } else { 0 };
        }
        if count == 0 {
            return if sum == 0 { Ok(()) } else { Err(Contradiction) };
        }
        let (open, digits) = (&open[..count], &mut digits[..count]);
        let needed = Combinations::of_size(self.size).narrow(digits, sum, settled);
        for (&cell, &digits) in open.iter().zip(&*digits) {
            self.keep(cell, digits)?;
        }
        // A digit that every combination has cannot be in a cell that sees all its places.
        for digit in bits(needed) {
            let mut peers = !Set::default();
            for (&cell, digits) in open.iter().zip(&*digits) {
                if digits >> digit & 1 == 1 {
                    peers = peers & self.constraints.peers[cell];
                }
            }
            self.candidates.rule_out(digit, peers, self.constraints).map_err(|_| Contradiction)?;
        }
        Ok(())
    }

    /// Keeps each cell within what the others' highest and lowest digits leave. Two open cells must
    /// match exactly.
    #[inline(always)]
    fn balance(
        &mut self,
        cells: &CellList,
        added: usize,
        mut total: i32,
    ) -> Result<(), Contradiction> {
        // To take a digit d away is to add its mirror image 17 - d, less 17.
        total += 17 * (cells.len() - added) as i32;
        let term =
            |place: usize, digits: u16| if place < added { digits } else { digits.reverse_bits() };
        let (mut open, mut count, mut range) = ([(0, 0); 16], 0, 0);
        for (place, cell) in cells.indices().enumerate() {
            let digits = term(place, self.candidates.cells[cell]);
            total -= lowest(digits);
            range += highest(digits) - lowest(digits);
            open[count % 16] = (place, digits);
            count += usize::from(!is_single(digits));
        }
        // `total` is now what the cells must have above their lowest digits.
        if total < 0 || total > range {
            return Err(Contradiction);
        }
        if let [(first, one), (second, other)] = open[..count] {
            let sum = total + lowest(one) + lowest(other);
            let partners = |digits: u16| (u64::from(digits.reverse_bits()) << sum >> 17) as u16;
            self.keep(cells[first].into(), term(first, partners(other)))?;
            return self.keep(cells[second].into(), term(second, partners(one)));
        }
        if total.min(range - total) >= self.size as i32 - 1 {
            return Ok(());
        }
        for &(place, digits) in &open[..count] {
            let most = (lowest(digits) + total).min(16);
            let least = (highest(digits) - (range - total)).max(1);
            let allowed = u16::MAX >> (16 - most) & u16::MAX << (least - 1);
            self.keep(cells[place].into(), term(place, allowed))?;
        }
        Ok(())
    }
}

#[inline(always)]
fn lowest(digits: u16) -> i32 {
    digits.trailing_zeros() as i32 + 1
}

#[inline(always)]
fn highest(digits: u16) -> i32 {
    16 - digits.leading_zeros() as i32
}
