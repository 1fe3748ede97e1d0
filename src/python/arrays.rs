//! The NumPy arrays that the package has made for a call's results.

use numpy::{PyReadwriteArray1, PyReadwriteArray2};
use pyo3::prelude::*;

use crate::board::{CELLS, Cells, spell};

/// Each array has an element for every row of the result, or none if the call has no use for it.
#[derive(FromPyObject)]
pub struct Arrays<'py> {
    codes: PyReadwriteArray1<'py, u8>,
    counts: PyReadwriteArray1<'py, i64>,
    puzzles: PyReadwriteArray2<'py, u8>,
    solutions: PyReadwriteArray2<'py, u8>,
    /// The character for a blank if boards are wanted as text, and `None` for digits.
    blank: Option<u8>,
}

/// Some rows of the [`Arrays`].
pub struct Slots<'a> {
    pub codes: &'a mut [u8],
    pub counts: &'a mut [i64],
    puzzles: &'a mut [Cells],
    solutions: &'a mut [Cells],
    blank: Option<u8>,
}

impl Arrays<'_> {
    pub fn slots(&mut self) -> PyResult<Slots<'_>> {
        Ok(Slots {
            codes: self.codes.as_slice_mut()?,
            counts: self.counts.as_slice_mut()?,
            puzzles: self.puzzles.as_slice_mut()?.as_chunks_mut::<CELLS>().0,
            solutions: self.solutions.as_slice_mut()?.as_chunks_mut::<CELLS>().0,
            blank: self.blank,
        })
    }
}

impl Slots<'_> {
    pub fn split_off_front(&mut self, rows: usize) -> Self {
        fn front<'a, T>(slice: &mut &'a mut [T], rows: usize) -> &'a mut [T] {
            slice.split_off_mut(..rows).unwrap_or_default()
        }
        Self {
            codes: front(&mut self.codes, rows),
            counts: front(&mut self.counts, rows),
            puzzles: front(&mut self.puzzles, rows),
            solutions: front(&mut self.solutions, rows),
            blank: self.blank,
        }
    }

    #[inline]
    pub fn set_puzzle(&mut self, row: usize, cells: &Cells) {
        self.puzzles[row] = self.blank.map_or(*cells, |blank| spell(cells, blank));
    }

    #[inline]
    pub fn set_solution(&mut self, row: usize, cells: &Cells) {
        self.solutions[row] = self.blank.map_or(*cells, |blank| spell(cells, blank));
    }
}
