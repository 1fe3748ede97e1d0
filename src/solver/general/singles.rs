//! Naked and hidden singles, with one puzzle in each lane. Most puzzles need nothing more.
//!
//! The lanes are plain arrays, which the compiler turns into vectors once it knows the board's size
//! and the narrowest integer that holds its digits.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use super::geometry::Geometry;
use crate::board::Digits;
use crate::solver::isa::{Cpu, dispatch};
use crate::solver::vector::Backend;

/// The lanes of one shape, whatever their types.
pub trait Singles {
    fn lanes(&self) -> usize;
    fn load_clues(&mut self, lane: usize, cells: &[u8]);
    fn load_candidates(&mut self, lane: usize, cells: &[Digits]);
    /// Sweeps until nothing changes. Further sweeps leave a lane alone, so its result does not
    /// depend on its neighbours.
    fn propagate(&mut self);
    fn progress(&self, lane: usize) -> Progress;
    /// Gives each cell its lowest candidate.
    fn store_digits(&self, lane: usize, cells: &mut [u8]);
    fn store_candidates(&self, lane: usize, cells: &mut [Digits]);
}

/// What the singles have made of one puzzle.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Progress {
    Solved,
    Contradiction,
    Stuck,
}

/// A cell of all lanes takes 32 bytes.
pub fn new(cpu: Cpu, geometry: &Geometry) -> Box<dyn Singles> {
    macro_rules! by_size {
        ($($mask:ty, $lanes:literal: $($size:literal)*;)*) => {
            match geometry.shape.size() {
                $($($size => Box::new(Lanes::<$mask, $lanes, $size>::new(cpu, geometry)),)*)*
                size => unreachable!("no shape has the size {size}"),
            }
        };
    }
    by_size! {
        u8, 32: 4 6 8;
        u16, 16: 9 10 12 14 15 16;
        u32, 8: 18 20 21 22 24 25;
    }
}

/// A set of digits in one lane.
trait Mask:
    'static
    + Copy
    + Default
    + Eq
    + Into<Digits>
    + Not<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
{
    fn from_digits(digits: Digits) -> Self;
    fn without_lowest(self) -> Self;
}

macro_rules! masks {
    ($($integer:ty),*) => {$(
        impl Mask for $integer {
            #[inline(always)]
            fn from_digits(digits: Digits) -> Self {
                digits as Self
            }

            #[inline(always)]
            fn without_lowest(self) -> Self {
                self & self.wrapping_sub(1)
            }
        }
    )*};
}
masks!(u8, u16, u32);

/// The candidates of every cell, for `LANES` puzzles with `SIZE` rows.
struct Lanes<M, const LANES: usize, const SIZE: usize> {
    cpu: Cpu,
    houses: Vec<[u16; SIZE]>,
    cells: Vec<[M; LANES]>,
    /// Zero in each lane that has met no contradiction.
    faults: [M; LANES],
    /// Zero in each lane whose cells have one candidate at most.
    open: [M; LANES],
}

impl<M: Mask, const LANES: usize, const SIZE: usize> Singles for Lanes<M, LANES, SIZE> {
    fn lanes(&self) -> usize {
        LANES
    }

    fn load_clues(&mut self, lane: usize, cells: &[u8]) {
        let table = const {
            let (mut table, mut clue) = ([(1 << SIZE) - 1; 32], 1);
            while clue < table.len() {
                table[clue] = 1 << (clue - 1);
                clue += 1;
            }
            &{ table }
        };
        for (cell, &clue) in self.cells[..SIZE * SIZE].iter_mut().zip(&cells[..SIZE * SIZE]) {
            cell[lane % LANES] = M::from_digits(table[usize::from(clue) % 32]);
        }
    }

    fn load_candidates(&mut self, lane: usize, cells: &[Digits]) {
        for (cell, &digits) in self.cells.iter_mut().zip(cells) {
            cell[lane % LANES] = M::from_digits(digits);
        }
    }

    fn propagate(&mut self) {
        dispatch!(self.cpu, |cpu| cpu.run(
            #[inline(always)]
            || self.sweep_to_rest()
        ));
    }

    fn progress(&self, lane: usize) -> Progress {
        match (self.faults[lane].into(), self.open[lane].into()) {
            (0, 0) => Progress::Solved,
            (0, _) => Progress::Stuck,
            _ => Progress::Contradiction,
        }
    }

    fn store_digits(&self, lane: usize, cells: &mut [u8]) {
        for (digit, cell) in cells[..SIZE * SIZE].iter_mut().zip(&self.cells[..SIZE * SIZE]) {
            *digit = (cell[lane % LANES].into() | 1 << SIZE).trailing_zeros() as u8 + 1;
        }
    }

    fn store_candidates(&self, lane: usize, cells: &mut [Digits]) {
        for (digits, cell) in cells.iter_mut().zip(&self.cells) {
            *digits = cell[lane % LANES].into();
        }
    }
}

impl<M: Mask, const LANES: usize, const SIZE: usize> Lanes<M, LANES, SIZE> {
    fn new(cpu: Cpu, geometry: &Geometry) -> Self {
        let (none, houses) = ([M::default(); LANES], geometry.houses.as_chunks().0.to_vec());
        Self { cpu, houses, cells: vec![none; SIZE * SIZE], faults: none, open: none }
    }

    #[inline(always)]
    fn sweep_to_rest(&mut self) {
        let none = [M::default(); LANES];
        self.faults = none;
        loop {
            let mut changes = none;
            self.open = none;
            for house in 0..self.houses.len() {
                self.narrow(house, &mut changes);
            }
            let is_live =
                |lane: usize| (changes[lane] != M::default()) & (self.faults[lane] == M::default());
            if !(0..LANES).fold(false, |any, lane| any | is_live(lane)) {
                return;
            }
        }
    }

    #[inline(always)]
    fn narrow(&mut self, house: usize, changes: &mut [M; LANES]) {
        let (none, all) = (M::default(), M::from_digits((1 << SIZE) - 1));
        let house = &self.houses[house];
        // The digits that have a place, that have two, and that are a cell's only candidate.
        let [mut once, mut twice, mut settled] = [[none; LANES]; 3];
        let (mut faults, mut open, mut changed) = (self.faults, self.open, *changes);
        for &cell in house {
            let digits = self.cells[usize::from(cell)];
            for lane in 0..LANES {
                let single =
                    if digits[lane].without_lowest() == none { digits[lane] } else { none };
                faults[lane] = faults[lane] | settled[lane] & single;
                settled[lane] = settled[lane] | single;
                twice[lane] = twice[lane] | once[lane] & digits[lane];
                once[lane] = once[lane] | digits[lane];
            }
        }
        for &cell in house {
            let digits = &mut self.cells[usize::from(cell)];
            let mut kept = *digits;
            for lane in 0..LANES {
                let (before, others) = (digits[lane], digits[lane].without_lowest());
                let left = if others == none { before } else { before & !settled[lane] };
                let hidden = left & !twice[lane];
                kept[lane] = if hidden == none { left } else { hidden };
                // A cell fails if it has no digit, or is the only place of two.
                faults[lane] =
                    faults[lane] | hidden.without_lowest() | if left == none { all } else { none };
                changed[lane] = changed[lane] | (before ^ kept[lane]);
                open[lane] = open[lane] | others;
            }
            *digits = kept;
        }
        for lane in 0..LANES {
            faults[lane] = faults[lane] | (once[lane] ^ all);
        }
        (self.faults, self.open, *changes) = (faults, open, changed);
    }
}
