//! The pencil marks of the puzzle in each lane.

use super::state::ALL;
use super::three;
use crate::board::{CELLS, PencilMarks};
use crate::solver::vector::{Block, LaneVector, MAX_LANES};

pub struct LaneMarks<V> {
    cells: [V; CELLS],
    /// The same, in a form of which one lane can be written.
    words: [[Block; MAX_LANES / 8]; CELLS],
}

impl<V: LaneVector> LaneMarks<V> {
    #[inline(always)]
    pub fn new(cpu: V::Cpu) -> Self {
        Self { cells: [V::from_blocks(cpu, |_| [ALL; 8]); CELLS], words: [[[ALL; 8]; _]; CELLS] }
    }

    #[inline(always)]
    pub fn set(&mut self, cpu: V::Cpu, lane: usize, marks: &PencilMarks) {
        for (blocks, digits) in self.words.iter_mut().zip(marks.0) {
            blocks[lane / 8][lane % 8] = digits;
        }
        for (cell, blocks) in self.cells.iter_mut().zip(&self.words) {
            *cell = V::from_blocks(
                cpu,
                #[inline(always)]
                |index| blocks[index],
            );
        }
    }
}

impl<V: Copy> LaneMarks<V> {
    /// Those of one box, by the row and the column within it.
    #[inline(always)]
    pub fn of_box(&self, band: usize, stack: usize) -> [[V; 3]; 3] {
        three!(|row| three!(|column| self.cells[9 * (3 * band + row) + 3 * stack + column]))
    }
}
