//! Naked and hidden singles, with one puzzle in each lane. Most puzzles need nothing more.
//!
//! It is compiled for each size, with the narrowest lanes that hold its digits, and for each
//! instruction set.

use super::geometry::Geometry;
use super::sets::{Sets, U8x32, U16x16, U32x8};
use super::transpose::{LaneDigits, from_lanes, to_lanes};
use crate::board::Digits;
use crate::solver::isa::{Cpu, dispatch};
use crate::solver::vector::Backend;

/// The lanes of one shape, whatever their types.
pub trait Singles {
    fn lanes(&self) -> usize;
    /// Takes a board for each of the first lanes, and sweeps until nothing changes. Further sweeps
    /// leave a lane alone, so its result does not depend on its neighbours.
    fn propagate_clues(&mut self, boards: &[&[u8]]);
    /// The same for one board's candidates, in lane 0.
    fn propagate_candidates(&mut self, cells: &[Digits]);
    fn progress(&self, lane: usize) -> Progress;
    /// The lowest candidate of each cell.
    fn digits(&self, lane: usize) -> &[u8];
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
    /// Each cell's digits, on their way in or out.
    lane_digits: Vec<LaneDigits>,
    /// Each lane's digits after the sweeps, one board after another.
    boards: Vec<u8>,
    /// Empty in each lane that has met no contradiction.
    faults: V,
    /// Empty in each lane whose cells have one candidate at most.
    open: V,
}

impl<V: Sets, const SIZE: usize> Singles for Lanes<V, SIZE> {
    fn lanes(&self) -> usize {
        V::LANES
    }

    fn propagate_clues(&mut self, boards: &[&[u8]]) {
        self.propagate(Some(boards));
    }

    fn propagate_candidates(&mut self, cells: &[Digits]) {
        for (cell, &digits) in self.cells.iter_mut().zip(cells) {
            *cell = V::filled(digits);
        }
        self.propagate(None);
    }

    fn progress(&self, lane: usize) -> Progress {
        match (self.faults.get(lane), self.open.get(lane)) {
            (0, 0) => Progress::Solved,
            (0, _) => Progress::Stuck,
            _ => Progress::Contradiction,
        }
    }

    fn digits(&self, lane: usize) -> &[u8] {
        &self.boards[lane * SIZE * SIZE..][..SIZE * SIZE]
    }

    fn store_candidates(&self, lane: usize, cells: &mut [Digits]) {
        for (digits, cell) in cells.iter_mut().zip(&self.cells) {
            *digits = cell.get(lane);
        }
    }
}

impl<V: Sets, const SIZE: usize> Lanes<V, SIZE> {
    fn new(geometry: &Geometry, cpu: Cpu) -> Self {
        Self {
            cpu,
            houses: geometry.houses.as_chunks().0.to_vec(),
            cells: vec![V::default(); SIZE * SIZE],
            lane_digits: vec![LaneDigits::default(); SIZE * SIZE],
            boards: vec![0; V::LANES.next_multiple_of(16) * SIZE * SIZE],
            faults: V::default(),
            open: V::default(),
        }
    }

    /// Without `boards`, it starts from the cells as they are.
    fn propagate(&mut self, boards: Option<&[&[u8]]>) {
        if let Some(boards) = boards {
            // Lanes without a board get an empty one, in which nothing changes.
            self.lane_digits.fill(LaneDigits::default());
            to_lanes(boards, &mut self.lane_digits[..SIZE * SIZE]);
        }
        dispatch!(self.cpu, |cpu| cpu.run(
            #[inline(always)]
            || {
                if boards.is_some() {
                    for (cell, clues) in self.cells.iter_mut().zip(&self.lane_digits) {
                        *cell = V::of_clues(clues, (1 << SIZE) - 1);
                    }
                }
                self.sweep_until_still();
                for (cell, digits) in self.cells.iter().zip(&mut self.lane_digits) {
                    cell.store_lowest(digits);
                }
            }
        ));
        from_lanes(&self.lane_digits[..SIZE * SIZE], &mut self.boards);
    }

    /// A contradiction never goes away, so only the last sweep has to look for one.
    #[inline(always)]
    fn sweep_until_still(&mut self) {
        while self.sweep().changes != V::default() {}
        Findings { faults: self.faults, open: self.open, .. } = self.sweep();
    }

    #[inline(always)]
    fn sweep(&mut self) -> Findings<V> {
        let [mut faults, mut changes, mut open] = [V::default(); 3];
        for house in &self.houses {
            let found = narrow(&mut self.cells[..SIZE * SIZE], house);
            (faults, changes, open) =
                (faults | found.faults, changes | found.changes, open | found.open);
        }
        Findings { faults, changes, open }
    }
}

/// What some houses have shown. Each is empty in the lanes where there is none.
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
