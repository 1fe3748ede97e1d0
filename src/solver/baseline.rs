//! Two textbook solvers, for benchmarks to compare with and tests to trust.
//!
//! Both fill blanks in row order with ascending digits, so their first solution is the smallest.
//! Every digit that they write while backtracking counts as a guess.

use std::ops::ControlFlow;
use std::time::Instant;

use super::outcome::{Goal, Outcome, SearchCounts};
use crate::board::{CELLS, Cells, Puzzle};
use crate::cancel::{Cancel, Cancelled};

/// A cell to fill, and the digits to try there.
pub struct BlankCell {
    cell: usize,
    digits: Vec<u8>,
}

/// Tries 1 to 9 in every blank.
pub fn naive(board: &mut Cells) -> Vec<BlankCell> {
    let blanks = (0..CELLS).filter(|&cell| board[cell] == 0);
    blanks.map(|cell| BlankCell { cell, digits: (1..=9).collect() }).collect()
}

/// Lists each blank's possible digits in one pass, and fills those that have only one.
pub fn candidates(board: &mut Cells) -> Vec<BlankCell> {
    let mut blanks = naive(board);
    blanks.retain_mut(|BlankCell { cell, digits }| {
        digits.retain(|&digit| fits(board, *cell, digit));
        if let [only] = digits[..] {
            board[*cell] = only;
        }
        digits.len() != 1
    });
    blanks
}

/// Backtracks over the blanks that `prepare` lists.
pub fn solve_one(
    prepare: fn(&mut Cells) -> Vec<BlankCell>,
    puzzle: &Puzzle,
    outcome: &mut Outcome,
    goal: &Goal,
    cancel: &Cancel,
) -> Result<(), Cancelled> {
    let started = Instant::now();
    let first = outcome.cells_mut();
    let mut search =
        Backtracking { board: puzzle.0, first, counts: SearchCounts::default(), goal, cancel };
    if puzzle.clash().is_none() {
        let blanks = prepare(&mut search.board);
        let _ = search.fill(&blanks);
        cancel.check()?;
    }
    let counts = search.counts;
    outcome.set_verdict(puzzle.view(), counts, goal, started.elapsed().as_nanos() as u64);
    Ok(())
}

struct Backtracking<'a> {
    board: Cells,
    first: &'a mut Cells,
    counts: SearchCounts,
    goal: &'a Goal,
    cancel: &'a Cancel,
}

impl Backtracking<'_> {
    fn fill(&mut self, blanks: &[BlankCell]) -> ControlFlow<()> {
        let Some((blank, rest)) = blanks.split_first() else { return self.count_solution() };
        for &digit in &blank.digits {
            if fits(&self.board, blank.cell, digit) {
                if self.cancel.check().is_err() || !self.counts.count_guess(self.goal) {
                    return ControlFlow::Break(());
                }
                self.board[blank.cell] = digit;
                self.fill(rest)?;
                self.board[blank.cell] = 0;
            }
        }
        ControlFlow::Continue(())
    }

    fn count_solution(&mut self) -> ControlFlow<()> {
        if self.counts.solutions == 0 {
            *self.first = self.board;
        }
        self.counts.solutions += 1;
        if self.counts.solutions < self.goal.solutions {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    }
}

/// Scans the cell's row, column and box for `digit`.
fn fits(board: &Cells, cell: usize, digit: u8) -> bool {
    let (row, column) = (cell / 9, cell % 9);
    let corner = row / 3 * 27 + column / 3 * 3;
    (0..9).all(|i| {
        board[row * 9 + i] != digit
            && board[i * 9 + column] != digit
            && board[corner + i / 3 * 9 + i % 3] != digit
    })
}
