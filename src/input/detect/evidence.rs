//! The boards that a sample gives in one notation, and whether they bear that notation out.

use crate::board::{BoardKind, BoardList, BoardView, CELLS, Puzzle, Shape};
use crate::cancel::Cancel;
use crate::input::board::{Notation, ParsedBoard};
use crate::solver::{Solver, Status};

/// Of each column, as many boards are solved as have about this many cells.
const CELLS_TO_SOLVE: usize = 2000;
const MOST_GUESSES: u64 = 200;

#[derive(Default)]
pub struct Evidence {
    /// Sound or not.
    pub rows: usize,
    /// The sound boards of each column.
    pub columns: Vec<Vec<ParsedBoard>>,
    /// Each board has a line for each of its rows.
    pub is_grid: bool,
    /// The boxes that frames show.
    pub drawn: Option<Shape>,
}

/// How well boards bear a notation out, from worst to best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    None,
    Fair,
    /// No other notation needs to be tried.
    Convincing,
}

/// How many boards may have a solution, and how many have just one.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Solvability {
    pub solvable: usize,
    pub unique: usize,
    pub unsolvable: usize,
}

impl Evidence {
    pub fn of_column(rows: usize, boards: Vec<ParsedBoard>) -> Self {
        Self { rows, columns: vec![boards], ..Self::default() }
    }

    /// How much of the sample the boards explain.
    pub fn score(&self, notation: &Notation) -> usize {
        let lines = if self.is_grid { notation.size() } else { 1 };
        lines * self.columns.iter().map(Vec::len).sum::<usize>()
    }

    pub fn has_digit(&self, digit: u8) -> bool {
        self.columns.iter().flatten().any(|board| board.cells.digits.contains(&digit))
    }

    /// That of the best column, since another may hold a model's wrong answers.
    pub fn fit(&self, notation: &Notation, shapes: &[Shape]) -> Fit {
        let columns = self.columns.iter().filter(|boards| !boards.is_empty());
        columns.map(|boards| self.fit_of(boards, notation, shapes)).max().unwrap_or(Fit::None)
    }

    fn fit_of(&self, boards: &[ParsedBoard], notation: &Notation, shapes: &[Shape]) -> Fit {
        let count =
            |test: &dyn Fn(&ParsedBoard) -> bool| boards.iter().filter(|it| test(it)).count();
        let is_mostly = |test: &dyn Fn(&ParsedBoard) -> bool| 2 * count(test) >= boards.len();
        let (size, is_majority) = (notation.size(), 2 * boards.len() > self.rows);
        if notation.kind.has_marks {
            let has_marks = is_mostly(&|board| board.marks.is_some());
            return match (has_marks, is_majority) {
                (true, true) => Fit::Convincing,
                (true, false) => Fit::Fair,
                (false, _) => Fit::None,
            };
        }
        if notation.is_classic() {
            // Full boards may be the solutions of pencil marks.
            let has_puzzles = is_majority && is_mostly(&|board| !board.is_full());
            return if has_puzzles { Fit::Convincing } else { Fit::Fair };
        }

        let obeys_rules = is_mostly(&|board| shapes.iter().any(|&it| !clashes(board, it)));
        let digits = boards.iter().flat_map(|board| board.cells.digits.iter());
        let largest = usize::from(digits.copied().max().unwrap_or(0));
        let has_rows = is_mostly(&|board| board.has_rows);
        let is_fair = match size {
            // Zeros that are blanks clash as digits.
            _ if notation.is_clue('0') && !obeys_rules => return Fit::None,
            // Lines of ids are a grid with clashes, and 16 boards of 4x4 one without high digits.
            10.. if largest > 9 => obeys_rules || !has_rows || self.rows <= 2,
            10.. => obeys_rules && size > 10 && (!has_rows || largest > 4),
            _ if 2 * boards.len() < self.rows => return Fit::None,
            _ if has_rows => is_majority,
            _ if 10 * count(&|board| !could_be_cut(board)) > boards.len() => true,
            // `3102200002100320` could be the start of a 9x9 row, but that would hardly be a 4x4 puzzle with one solution.
            _ => {
                let is_proper = |&shape: &Shape| {
                    2 * solvability(boards, shape).unique > boards.len().min(most_to_solve(shape))
                };
                shapes.iter().any(is_proper)
            }
        };
        match is_fair && 4 * boards.len() >= self.rows {
            // An alphabet that starts a symbol too late leaves its last one unused.
            true if is_majority && obeys_rules && largest == size => Fit::Convincing,
            true => Fit::Fair,
            false => Fit::None,
        }
    }

    pub fn solvability(&self, shape: Shape) -> Solvability {
        let each = self.columns.iter().map(|boards| solvability(boards, shape));
        each.fold(Solvability::default(), |sum, it| Solvability {
            solvable: sum.solvable + it.solvable,
            unique: sum.unique + it.unique,
            unsolvable: sum.unsolvable + it.unsolvable,
        })
    }
}

fn clashes(board: &ParsedBoard, shape: Shape) -> bool {
    BoardView::new(shape, &board.cells.digits).clash().is_some()
}

/// Whether a small board's cells could be the first or the last of a 9x9 puzzle.
fn could_be_cut(board: &ParsedBoard) -> bool {
    let digits = &board.cells.digits;
    [0, CELLS - digits.len()].into_iter().any(|start| {
        let mut whole = Puzzle::EMPTY;
        whole.0[start..][..digits.len()].copy_from_slice(digits);
        whole.clash().is_none()
    })
}

fn most_to_solve(shape: Shape) -> usize {
    (CELLS_TO_SOLVE / shape.cells()).min(32)
}

fn solvability(boards: &[ParsedBoard], shape: Shape) -> Solvability {
    let (mut list, mut outcomes) = (BoardList::new(BoardKind::of(shape)), Vec::new());
    for board in boards.iter().take(most_to_solve(shape)) {
        list.push(BoardView::new(shape, &board.cells.digits));
    }
    let solver = Solver::new().max_guesses(Some(MOST_GUESSES));
    Cancel::never(|cancel| solver.solve_boards(&list, &mut outcomes, cancel));
    let count =
        |statuses: &[Status]| outcomes.iter().filter(|it| statuses.contains(&it.status())).count();
    Solvability {
        solvable: count(&[Status::Unique, Status::Multiple, Status::GaveUp]),
        unique: count(&[Status::Unique]),
        unsolvable: count(&[Status::Invalid, Status::Unsolvable]),
    }
}
