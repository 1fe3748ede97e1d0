//! Naked and hidden singles, with one puzzle in each lane. Most puzzles need nothing more.
//!
//! It is compiled for each size, with the narrowest lanes that hold its digits, and for each
//! instruction set.

use super::geometry::Geometry;
use super::sets::{Sets, U8x32, U16x16, U32x8};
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

pub fn new(geometry: &Geometry, cpu: Cpu) -> Box<dyn Singles> {
    macro_rules! by_size {
        ($($vector:ty: $($size:literal)*;)*) => {
            match geometry.shape.size() {
                $($($size => Box::new(Lanes::<$vector, $size>::new(geometry, cpu)),)*)*
                size => unreachable!("no shape has the size {size}"),
            }
        };
    }
    by_size! {
        U8x32: 4 6 8;
        U16x16: 9 10 12 14 15 16;
        U32x8: 18 20 21 22 24 25;
    }
}

/// The candidates of every cell, for puzzles with `SIZE` rows.
struct Lanes<V, const SIZE: usize> {
    cpu: Cpu,
    houses: Vec<[u16; SIZE]>,
    cells: Vec<V>,
    /// Empty in each lane that has met no contradiction.
    faults: V,
    /// Empty in each lane whose cells have one candidate at most.
    open: V,
}

impl<V: Sets, const SIZE: usize> Singles for Lanes<V, SIZE> {
    fn lanes(&self) -> usize {
        V::LANES
    }

    fn load_clues(&mut self, lane: usize, cells: &[u8]) {
        for (cell, &clue) in self.cells[..SIZE * SIZE].iter_mut().zip(&cells[..SIZE * SIZE]) {
            cell.set(lane, Self::DIGITS_OF_CLUE[usize::from(clue) % 32]);
        }
    }

    fn load_candidates(&mut self, lane: usize, cells: &[Digits]) {
        for (cell, &digits) in self.cells.iter_mut().zip(cells) {
            cell.set(lane, digits);
        }
    }

    fn propagate(&mut self) {
        dispatch!(self.cpu, |cpu| cpu.run(
            #[inline(always)]
            || self.sweep_until_still()
        ));
    }

    fn progress(&self, lane: usize) -> Progress {
        match (self.faults.get(lane), self.open.get(lane)) {
            (0, 0) => Progress::Solved,
            (0, _) => Progress::Stuck,
            _ => Progress::Contradiction,
        }
    }

    fn store_digits(&self, lane: usize, cells: &mut [u8]) {
        for (digit, cell) in cells[..SIZE * SIZE].iter_mut().zip(&self.cells[..SIZE * SIZE]) {
            *digit = (cell.get(lane) | 1 << SIZE).trailing_zeros() as u8 + 1;
        }
    }

    fn store_candidates(&self, lane: usize, cells: &mut [Digits]) {
        for (digits, cell) in cells.iter_mut().zip(&self.cells) {
            *digits = cell.get(lane);
        }
    }
}

impl<V: Sets, const SIZE: usize> Lanes<V, SIZE> {
    /// A blank may hold every digit.
    const DIGITS_OF_CLUE: &[Digits; 32] = &{
        let (mut table, mut clue) = ([(1 << SIZE) - 1; 32], 1);
        while clue < table.len() {
            table[clue] = 1 << (clue - 1);
            clue += 1;
        }
        table
    };

    fn new(geometry: &Geometry, cpu: Cpu) -> Self {
        let (none, houses) = (V::default(), geometry.houses.as_chunks().0.to_vec());
        Self { cpu, houses, cells: vec![none; SIZE * SIZE], faults: none, open: none }
    }

    #[inline(always)]
    fn sweep_until_still(&mut self) {
        let none = V::default();
        let mut faults = none;
        loop {
            let (mut changes, mut open) = (none, none);
            for house in &self.houses {
                let found = narrow(&mut self.cells[..SIZE * SIZE], house);
                (faults, changes, open) =
                    (faults | found.faults, changes | found.changes, open | found.open);
            }
            if changes & faults.where_empty() == none {
                (self.faults, self.open) = (faults, open);
                return;
            }
        }
    }
}

/// What one house has shown. Each is empty in the lanes where there is none.
struct Findings<V> {
    faults: V,
    changes: V,
    open: V,
}

#[inline(always)]
fn narrow<V: Sets, const SIZE: usize>(cells: &mut [V], house: &[u16; SIZE]) -> Findings<V> {
    // The digits that have a place, that have two, and that are a cell's only candidate.
    let [mut once, mut twice, mut settled] = [V::default(); 3];
    let [mut faults, mut changes, mut open] = [V::default(); 3];
    for &cell in house {
        let digits = cells[usize::from(cell)];
        let single = digits & digits.without_lowest().where_empty();
        faults = faults | settled & single;
        settled = settled | single;
        twice = twice | once & digits;
        once = once | digits;
    }
    for &cell in house {
        let digits = &mut cells[usize::from(cell)];
        let others = digits.without_lowest();
        let left = *digits & !(settled & !others.where_empty());
        let hidden = left & !twice;
        let kept = hidden | left & hidden.where_empty();
        // A cell fails if it has no digit, or is the only place of two.
        faults = faults | left.where_empty() | hidden.without_lowest();
        (changes, open) = (changes | (*digits ^ kept), open | others);
        *digits = kept;
    }
    Findings { faults: faults | (once ^ V::filled((1 << SIZE) - 1)), changes, open }
}
