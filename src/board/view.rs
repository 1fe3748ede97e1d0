//! A borrowed board of any shape.

use std::sync::Arc;

use super::marks::PencilMarks;
use super::rules::WrongSum;
use super::{Cells, Clash, Puzzle, RuleSet, Shape, rules};

#[derive(Clone, Copy, Debug)]
pub struct BoardView<'a> {
    pub shape: Shape,
    /// In row order, with 0 for a blank.
    pub cells: &'a [u8],
    /// With these, `cells` holds the digits of the cells that have only one mark.
    pub marks: Option<&'a PencilMarks>,
    /// A classic board has none.
    pub rules: Option<&'a Arc<RuleSet>>,
}

impl<'a> BoardView<'a> {
    #[inline]
    pub fn new(shape: Shape, cells: &'a [u8]) -> Self {
        debug_assert_eq!(cells.len(), shape.cells());
        Self { shape, cells, marks: None, rules: None }
    }

    /// Other digits under the same rules, such as an answer to this puzzle.
    #[inline]
    pub fn with_cells(self, cells: &'a [u8]) -> Self {
        Self { cells, marks: None, ..self }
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

    /// The first two equal clues that must differ, if there are any.
    pub fn clash(self) -> Option<Clash> {
        match self.rules {
            None => rules::first_clash(self.shape, self.cells),
            Some(rules) => rules::first_clash_under(self.shape, self.cells, rules),
        }
    }

    pub fn wrong_sum(self) -> Option<WrongSum> {
        rules::first_wrong_sum(self.shape, self.cells, self.rules?)
    }

    /// The first rule that its digits break, in words.
    pub fn broken_rule(self) -> Option<String> {
        let clash = self.clash().map(|it| it.to_string());
        clash.or_else(|| Some(self.wrong_sum()?.to_string()))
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
        if let (Some(cells), Ok(answer), None, None) =
            (self.classic_cells(), answer.try_into(), self.marks, self.rules)
        {
            return Puzzle(*cells).is_solved_by(answer);
        }
        answer.len() == self.cells.len()
            && !answer.contains(&0)
            && self.first_changed(answer).is_none()
            && self.with_cells(answer).broken_rule().is_none()
    }
}

impl Puzzle {
    #[inline]
    pub(crate) fn view(&self) -> BoardView<'_> {
        BoardView::new(Shape::CLASSIC, &self.0)
    }
}
