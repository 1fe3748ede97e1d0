//! A borrowed board of any shape.

use super::marks::PencilMarks;
use super::{Cells, Clash, Puzzle, Shape, rules};

#[derive(Clone, Copy, Debug)]
pub struct BoardView<'a> {
    pub shape: Shape,
    /// In row order, with 0 for a blank.
    pub cells: &'a [u8],
    /// With these, `cells` holds the digits of the cells that have only one mark.
    pub marks: Option<&'a PencilMarks>,
}

impl<'a> BoardView<'a> {
    #[inline]
    pub fn new(shape: Shape, cells: &'a [u8]) -> Self {
        debug_assert_eq!(cells.len(), shape.cells());
        Self { shape, cells, marks: None }
    }

    /// Its cells, if it is 9x9. Code that knows their number is several times as fast.
    #[inline(always)]
    pub fn classic_cells(self) -> Option<&'a Cells> {
        self.cells.try_into().ok()
    }

    #[inline]
    pub fn clue_count(self) -> usize {
        match self.classic_cells() {
            Some(cells) => Puzzle(*cells).clue_count(),
            None => self.cells.iter().filter(|&&digit| digit != 0).count(),
        }
    }

    /// The first two equal clues that share a row, a column or a box, if there are any.
    pub fn clash(self) -> Option<Clash> {
        rules::first_clash(self.shape, self.cells)
    }

    /// The first cell in which `answer` has no digit that this board allows, blanks for blanks aside.
    pub fn first_changed(self, answer: &[u8]) -> Option<usize> {
        let is_changed = |cell: usize| match (self.cells[cell], answer[cell], self.marks) {
            (0, 0, _) | (0, _, None) => false,
            (0, digit, Some(marks)) => !marks.allows(cell, digit),
            (clue, digit, _) => clue != digit,
        };
        (0..self.cells.len()).find(|&cell| is_changed(cell))
    }

    /// Whether `answer` is full, obeys the rules, and keeps every clue and mark.
    pub fn is_solved_by(self, answer: &[u8]) -> bool {
        if let (Some(cells), Ok(answer), None) =
            (self.classic_cells(), answer.try_into(), self.marks)
        {
            return Puzzle(*cells).is_solved_by(answer);
        }
        answer.len() == self.cells.len()
            && !answer.contains(&0)
            && self.first_changed(answer).is_none()
            && rules::first_clash(self.shape, answer).is_none()
    }
}

impl Puzzle {
    #[inline]
    pub(crate) fn view(&self) -> BoardView<'_> {
        BoardView::new(Shape::CLASSIC, &self.0)
    }
}
