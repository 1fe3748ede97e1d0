//! The search that a textbook shows, move by move: singles, and then a guess in the cell with the
//! fewest candidates. It is for reading and for learning from, and not for speed.

use crate::board::{BoardView, Digits, Shape, bits};

/// What one [`Move`] does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Action {
    /// It fills in a cell's only candidate, or a digit's only place in a house.
    Place,
    /// It tries the lowest candidate of the first cell that has the fewest.
    Guess,
    /// It takes back the last guess and all since. That digit is then ruled out in that cell.
    Undo,
}

impl Action {
    /// In the order of their numbers in arrays.
    pub(crate) fn names() -> Vec<&'static str> {
        [Self::Place, Self::Guess, Self::Undo].map(Self::name).into()
    }

    /// The name that output files use, such as `guess`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Place => "place",
            Self::Guess => "guess",
            Self::Undo => "undo",
        }
    }
}

/// One move of a backtracking search. An undo names the guess that it takes back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Move {
    /// What it does.
    pub action: Action,
    /// The cell's index in row order, from 0.
    pub cell: usize,
    /// From 1.
    pub digit: u8,
}

/// Its moves end at the first solution, or when every guess has been taken back.
pub struct TextbookSearch {
    shape: Shape,
    houses: Vec<Vec<usize>>,
    state: State,
    /// Each guess that stands, and the state before it.
    guesses: Vec<(Move, State)>,
}

#[derive(Clone)]
struct State {
    cells: Vec<u8>,
    /// A cell that is filled has its digit alone.
    candidates: Vec<Digits>,
}

impl TextbookSearch {
    /// The clues must not clash.
    pub fn new(board: BoardView) -> Self {
        let (shape, blanks) = (board.shape, vec![0; board.cells.len()]);
        let house = |house| (0..shape.size()).map(|place| shape.cell_at(house, place)).collect();
        let marks = board.marks.map(|marks| marks.0.map(Digits::from).into());
        let candidates = marks.unwrap_or_else(|| vec![shape.all_digits(); shape.cells()]);
        let (houses, state) =
            ((0..3 * shape.size()).map(house).collect(), State { cells: blanks, candidates });
        let mut search = Self { shape, houses, state, guesses: Vec::new() };
        for (cell, &digit) in board.cells.iter().enumerate().filter(|&(_, &digit)| digit != 0) {
            search.fill(cell, digit);
        }
        search
    }

    pub fn cells(&self) -> &[u8] {
        &self.state.cells
    }

    fn fill(&mut self, cell: usize, digit: u8) {
        for house in self.shape.houses_of(cell) {
            self.houses[house]
                .iter()
                .for_each(|&it| self.state.candidates[it] &= !(1 << (digit - 1)));
        }
        (self.state.cells[cell], self.state.candidates[cell]) = (digit, 1 << (digit - 1));
    }

    /// The cell to fill next, and its digits to choose from. There are none after a contradiction, and
    /// no cell if the board is full.
    fn choice(&self) -> Option<(usize, Digits)> {
        let State { cells, candidates } = &self.state;
        let blanks = (0..cells.len()).filter(|&cell| cells[cell] == 0);
        let fewest = blanks.min_by_key(|&cell| candidates[cell].count_ones())?;
        let mut hidden = None;
        for house in &self.houses {
            let add = |(once, twice): (Digits, Digits), &cell: &usize| {
                (once | candidates[cell], twice | once & candidates[cell])
            };
            let (once, twice) = house.iter().fold((0, 0), add);
            if once != self.shape.all_digits() {
                return Some((fewest, 0));
            }
            let alone = |&cell: &usize| Some((cell, 1 << bits(candidates[cell] & !twice).next()?));
            hidden =
                hidden.or_else(|| house.iter().filter(|&&cell| cells[cell] == 0).find_map(alone));
        }
        hidden
            .filter(|_| candidates[fewest].count_ones() > 1)
            .or(Some((fewest, candidates[fewest])))
    }
}

impl Iterator for TextbookSearch {
    type Item = Move;

    fn next(&mut self) -> Option<Move> {
        let (cell, digits) = self.choice()?;
        if digits == 0 {
            let guess;
            (guess, self.state) = self.guesses.pop()?;
            self.state.candidates[guess.cell] &= !(1 << (guess.digit - 1));
            return Some(Move { action: Action::Undo, ..guess });
        }
        let action = if digits.is_power_of_two() { Action::Place } else { Action::Guess };
        let next = Move { action, cell, digit: digits.trailing_zeros() as u8 + 1 };
        if action == Action::Guess {
            self.guesses.push((next, self.state.clone()));
        }
        self.fill(cell, next.digit);
        Some(next)
    }
}
