//! The pencil marks of the puzzle in each lane.

use super::state::ALL;
use super::three;
use crate::board::{CELLS, PencilMarks};
use crate::solver::vector::{Block, LaneVector, MAX_LANES};

/// For each cell, the words of a vector.
#[repr(align(64))]
pub struct LaneMarks([[Block; MAX_LANES / 8]; CELLS]);

impl LaneMarks {
    pub const OPEN: Self = Self([[[ALL; 8]; _]; _]);

    pub fn set(&mut self, lane: usize, marks: &PencilMarks) {
        for (blocks, digits) in self.0.iter_mut().zip(marks.0) {
            blocks[lane / 8][lane % 8] = digits;
        }
    }

    /// Those of one box, by the row and the column within it.
    #[inline(always)]
    pub fn of_box<V: LaneVector>(&self, cpu: V::Cpu, band: usize, stack: usize) -> [[V; 3]; 3] {
        three!(|row| three!(|column| {
            let blocks = &self.0[9 * (3 * band + row) + 3 * stack + column];
            V::from_blocks(
                cpu,
                #[inline(always)]
                |index| blocks[index],
            )
        }))
    }
}
