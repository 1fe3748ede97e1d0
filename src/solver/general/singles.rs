//! Naked and hidden singles, with one puzzle in each lane. Most puzzles need nothing more.
//!
//! It is compiled for each instruction set and each width of lanes, of which a size takes the
//! narrowest that holds its digits. 4x4 and 6x6 get copies of their own. For longer houses that
//! gains nothing, and would cost much time to build.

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
    match geometry.shape.size() {
        ..=8 => Box::new(Lanes::<U8x32>::new(geometry, cpu)),
        9..=16 => Box::new(Lanes::<U16x16>::new(geometry, cpu)),
        _ => Box::new(Lanes::<U32x8>::new(geometry, cpu)),
    }
}

/// The candidates of every cell.
struct Lanes<V> {
    cpu: Cpu,
    size: usize,
    /// The cells of one house after another.
    houses: Vec<u16>,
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

impl<V: Sets> Singles for Lanes<V> {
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
        &self.boards[lane * self.cells.len()..][..self.cells.len()]
    }

    fn store_candidates(&self, lane: usize, cells: &mut [Digits]) {
        for (digits, cell) in cells.iter_mut().zip(&self.cells) {
            *digits = cell.get(lane);
        }
    }
}

impl<V: Sets> Lanes<V> {
    fn new(geometry: &Geometry, cpu: Cpu) -> Self {
        let cells = geometry.shape.cells();
        Self {
            cpu,
            size: geometry.shape.size(),
            houses: geometry.houses.clone(),
            cells: vec![V::default(); cells],
            lane_digits: vec![LaneDigits::default(); cells],
            boards: vec![0; V::LANES.next_multiple_of(16) * cells],
            faults: V::default(),
            open: V::default(),
        }
    }

    /// Without `boards`, it starts from the cells as they are.
    fn propagate(&mut self, boards: Option<&[&[u8]]>) {
        if let Some(boards) = boards {
            // Lanes without a board get an empty one, in which nothing changes.
            self.lane_digits.fill(LaneDigits::default());
            to_lanes(boards, &mut self.lane_digits);
        }
        dispatch!(self.cpu, |cpu| cpu.run(
            #[inline(always)]
            || {
                if boards.is_some() {
                    for (cell, clues) in self.cells.iter_mut().zip(&self.lane_digits) {
                        *cell = V::of_clues(clues, (1 << self.size) - 1);
                    }
                }
                match (V::LANES, self.size) {
                    (U8x32::LANES, 4) => self.sweep_until_still(4),
                    (U8x32::LANES, 6) => self.sweep_until_still(6),
                    (_, size) => self.sweep_until_still(size),
                }
                for (cell, digits) in self.cells.iter().zip(&mut self.lane_digits) {
                    cell.store_lowest(digits);
                }
            }
        ));
        from_lanes(&self.lane_digits, &mut self.boards);
    }

    /// A contradiction never goes away, so only the last sweep has to look for one.
    #[inline(always)]
    fn sweep_until_still(&mut self, size: usize) {
        while self.sweep(size).changes != V::default() {}
        Findings { faults: self.faults, open: self.open, .. } = self.sweep(size);
    }

    #[inline(always)]
    fn sweep(&mut self, size: usize) -> Findings<V> {
        let [mut faults, mut changes, mut open] = [V::default(); 3];
        for house in self.houses.chunks_exact(size) {
            let found = narrow(&mut self.cells[..size * size], house);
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
fn narrow<V: Sets>(cells: &mut [V], house: &[u16]) -> Findings<V> {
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
    Findings { faults: faults | (once ^ V::filled((1 << house.len()) - 1)), changes, open }
}
