//! The boards that a sample gives when it is read in one notation, and whether they confirm it.

use crate::board::{BoardKind, BoardList, BoardView, CELLS, Puzzle, Rules, Shape};
use crate::cancel::Cancel;
use crate::input::board::{Notation, ParsedBoard};
use crate::solver::{Solver, Status};

/// Of each column, as many boards are solved as have about this many cells.
const CELLS_TO_SOLVE: usize = 2000;
const MOST_GUESSES: u64 = 200;

#[derive(Default)]
pub struct Evidence {
    /// How many rows the sample has, sound or not.
    pub rows: usize,
    /// The sound boards of each column.
    pub columns: Vec<Vec<ParsedBoard>>,
    /// Each board has a line for each of its rows.
    pub is_grid: bool,
    /// The boxes that frames show.
    pub drawn: Option<Shape>,
    /// The first boards again, each with the rules of its row, if the rows have any.
    pub variants: Vec<(ParsedBoard, Rules)>,
    pub labelled: Option<Labelled>,
}

/// What the labels of regions or cages show. There is one for each cell, so they tell the size.
#[derive(Clone, Copy)]
pub struct Labelled {
    pub size: usize,
    pub has_regions: bool,
}

impl Labelled {
    /// The median size counts, so that no damaged row decides.
    pub fn of<'a>(rows: impl Iterator<Item = &'a Rules> + Clone) -> Option<Self> {
        let mut sizes = Vec::from_iter(rows.clone().filter_map(Rules::size).take(5));
        sizes.sort_unstable();
        let has_regions = rows.into_iter().any(|rules| !rules.regions.is_empty());
        sizes.get(sizes.len() / 2).map(|&size| Self { size, has_regions })
    }
}

/// How well boards confirm a notation, from worst to best.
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

    /// How much of the sample the boards explain: each counts as the lines that it takes.
    pub fn score(&self, notation: &Notation) -> usize {
        let lines = if self.is_grid { notation.size() } else { 1 };
        lines * self.columns.iter().map(Vec::len).sum::<usize>()
    }

    pub fn has_digit(&self, digit: u8) -> bool {
        self.columns.iter().flatten().any(|board| board.cells.digits.contains(&digit))
    }

    /// The fit of the best column, since another may hold a model's wrong answers.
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
            // Full 9x9 boards may be the solutions beside puzzles in pencil marks, so those are tried too.
            let has_puzzles = is_majority && is_mostly(&|board| !board.is_full());
            return if has_puzzles { Fit::Convincing } else { Fit::Fair };
        }

        let has_regions = self.labelled.is_some_and(|it| it.has_regions);
        let houses = if has_regions { &[Shape::without_boxes(size)] } else { shapes };
        let obeys_rules = is_mostly(&|board| houses.iter().any(|&it| !clashes(board, it)));
        let digits = boards.iter().flat_map(|board| board.cells.digits.iter());
        let largest = usize::from(digits.copied().max().unwrap_or(0));
        let has_rows = is_mostly(&|board| board.has_rows);
        let is_fair = match size {
            // If the zeros in `3102200002100320` are read as digits they clash, so they are blanks.
            _ if notation.is_clue('0') && !obeys_rules => return Fit::None,
            // Sixteen lines with an id of 16 characters each would make a 16x16 board, but it clashes.
            10.. if largest > 9 => obeys_rules || !has_rows || self.rows <= 2,
            // So would sixteen 4x4 boards, but it has no digit above 4. And 100 digits without a 10
            // are likelier a 9x9 board with too many.
            10.. => obeys_rules && size > 10 && (!has_rows || largest > 4),
            _ if 2 * boards.len() < self.rows => return Fit::None,
            _ if has_rows => is_majority,
            _ if 10 * count(&|board| !could_be_cut(board)) > boards.len() => true,
            // `3102200002100320` is a 4x4 puzzle, or the start of a 9x9 one that was cut short.
            // Read as 4x4, such a start seldom has exactly one solution, so that decides.
            _ => {
                let is_proper = |&shape: &Shape| {
                    let unique = self.solvability_of(&[boards], shape).unique;
                    2 * unique > boards.len().min(most_to_solve(shape))
                };
                shapes.iter().any(is_proper)
            }
        };
        match is_fair && 4 * boards.len() >= self.rows {
            // Boards in `0-9A-F` can be read in `1-9A-G` too, with `0` as a blank. But then none
            // has a `G`, so only the highest digit confirms an alphabet.
            true if is_majority && obeys_rules && largest == size => Fit::Convincing,
            true => Fit::Fair,
            false => Fit::None,
        }
    }

    pub fn solvability(&self, shape: Shape) -> Solvability {
        self.solvability_of(&self.columns, shape)
    }

    /// Rows with rules are solved under those. Jigsaws are left out, because they say nothing of boxes.
    fn solvability_of(&self, columns: &[impl AsRef<[ParsedBoard]>], shape: Shape) -> Solvability {
        let (mut list, most) = (BoardList::new(BoardKind::of(shape)), most_to_solve(shape));
        if self.variants.is_empty() {
            let boards = columns.iter().flat_map(|it| it.as_ref().iter().take(most));
            boards.for_each(|board| list.push(BoardView::new(shape, &board.cells.digits)));
        }
        for (board, rules) in self.variants.iter().filter(|it| it.1.regions.is_empty()).take(most) {
            let plain = BoardView::new(shape, &board.cells.digits).to_board();
            list.push(plain.clone().with_rules(rules).unwrap_or(plain).view());
        }
        solvability(&list)
    }
}

fn clashes(board: &ParsedBoard, shape: Shape) -> bool {
    BoardView::new(shape, &board.cells.digits).clash().is_some()
}

/// Whether a small board's cells could be the first or the last of a 9x9 puzzle, without a clash.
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

fn solvability(list: &BoardList) -> Solvability {
    let mut outcomes = Vec::new();
    let solver = Solver::new().max_guesses(Some(MOST_GUESSES));
    Cancel::never(|cancel| solver.solve_boards(list, &mut outcomes, cancel));
    let count =
        |statuses: &[Status]| outcomes.iter().filter(|it| statuses.contains(&it.status())).count();
    Solvability {
        solvable: count(&[Status::Unique, Status::Multiple, Status::GaveUp]),
        unique: count(&[Status::Unique]),
        unsolvable: count(&[Status::Invalid, Status::Unsolvable]),
    }
}
