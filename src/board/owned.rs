//! A board of any shape that owns its cells.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use super::{
    Alphabet, BoardKind, BoardView, Clash, PencilMarks, Puzzle, RuleError, RuleSet, Rules, Shape,
    Solution,
};

/// A board of any [`Shape`], or a 9x9 board of pencil marks. It may be a puzzle, an answer or a
/// solution, and a puzzle may have [rules](Self::with_rules) of its own.
///
/// As text it has a character for each cell, in row order: `1-9A-P`, and `.` or `0` for a blank.
/// Pencil marks have nine for each cell, with `.` for a digit that is ruled out. The length tells
/// the size, and the boxes lie [as usual](Shape::of_size). Only a 9x9 board may have both kinds of
/// blank, since on others a `0` among dots is a digit of an alphabet that starts there.
///
/// ```
/// use ninefold::{Board, Solver};
///
/// let board: Board = "1.....2..3.....4".parse()?;
/// assert_eq!((board.shape().size(), board.clue_count(), board.clash()), (4, 4, None));
///
/// let solution = board.run(&Solver::new())?.solution.unwrap();
/// assert_eq!(solution.to_string(), "1243342143122134");
/// assert!(solution.solves(&board));
/// assert!("0.....1..2.....3".parse::<Board>().is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Board {
    pub(crate) shape: Shape,
    /// In row order, with 0 for a blank.
    pub(crate) cells: Vec<u8>,
    marks: Option<Box<PencilMarks>>,
    rules: Option<Arc<RuleSet>>,
}

/// Why some text or numbers are not a [`Board`].
///
/// ```
/// let error = "1.....2..3.....5".parse::<ninefold::Board>().unwrap_err();
/// assert_eq!(error.to_string(), "r4c4 is '5', which is neither a blank nor a digit of a 4x4 board");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseBoardError {
    /// No board has this many cells.
    #[error("no board from 4x4 to 25x25 has {0} cells")]
    Size(usize),
    /// The shape that was given has another number of cells.
    #[error("expected {expected} cells, found {found}")]
    Length {
        /// The cells of the shape.
        expected: usize,
        /// The cells that were given.
        found: usize,
    },
    /// A character is neither a blank nor one of the shape's digits.
    #[error(
        "{} is {character:?}, which is neither a blank nor a digit of a {shape} board",
        shape.cell_name(*cell)
    )]
    Character {
        /// The cell's index in row order, from 0.
        cell: usize,
        /// What stands there.
        character: char,
        /// The shape that it was read as.
        shape: Shape,
    },
    /// A number is above the shape's size.
    #[error("{} is {number}, which is not from 0 to {}", shape.cell_name(*cell), shape.size())]
    Number {
        /// The cell's index in row order, from 0.
        cell: usize,
        /// What stands there.
        number: u8,
        /// The shape that was given.
        shape: Shape,
    },
    /// Among pencil marks, a character is neither a blank nor the digit whose place it has.
    #[error("{} has {character:?} in the place of a pencil mark", Shape::CLASSIC.cell_name(*cell))]
    Mark {
        /// The cell's index in row order, from 0.
        cell: usize,
        /// What stands there.
        character: char,
    },
    /// The rules of a variant are damaged, or do not fit the board.
    #[error(transparent)]
    Rules(#[from] RuleError),
}

impl Board {
    /// Makes a board from a number for each cell in row order, with 0 for a blank.
    ///
    /// ```
    /// use ninefold::{Board, Shape};
    ///
    /// let mut digits = [0; 256];
    /// digits[1] = 16;
    /// let board = Board::from_digits(Shape::of_size(16).unwrap(), &digits)?;
    /// assert!(board.to_string().starts_with(".G.") && board.digits() == digits);
    /// # Ok::<(), ninefold::ParseBoardError>(())
    /// ```
    pub fn from_digits(shape: Shape, digits: &[u8]) -> Result<Self, ParseBoardError> {
        check_length(shape, digits.len())?;
        match digits.iter().position(|&digit| usize::from(digit) > shape.size()) {
            Some(cell) => Err(ParseBoardError::Number { cell, number: digits[cell], shape }),
            None => Ok(BoardView::new(shape, digits).to_board()),
        }
    }

    /// Like [`str::parse`], for a board of a known shape, whose boxes may lie the other way.
    ///
    /// ```
    /// use ninefold::{Board, Shape};
    ///
    /// let text = format!("1.......1{}", ".".repeat(27));
    /// assert!(text.parse::<Board>()?.clash().is_some());
    /// assert!(Board::from_text(Shape::with_boxes(3, 2).unwrap(), &text)?.clash().is_none());
    /// # Ok::<(), ninefold::ParseBoardError>(())
    /// ```
    pub fn from_text(shape: Shape, text: &str) -> Result<Self, ParseBoardError> {
        check_length(shape, text.chars().count())?;
        let has_dots = shape != Shape::CLASSIC && text.contains('.');
        let digit = |(cell, character): (usize, char)| match character {
            '.' => Ok(0),
            '0' if has_dots => Err(ParseBoardError::Character { cell, character, shape }),
            _ => (character.to_digit(shape.size() as u32 + 1).map(|digit| digit as u8))
                .ok_or(ParseBoardError::Character { cell, character, shape }),
        };
        let cells = text.chars().enumerate().map(digit).collect::<Result<_, _>>()?;
        Ok(Self { shape, cells, marks: None, rules: None })
    }

    /// Makes a killer, jigsaw, diagonal or windoku puzzle, up to 16x16. With regions, its size may be
    /// a prime.
    pub fn parse_with_rules(text: &str, rules: &Rules) -> Result<Self, ParseBoardError> {
        let without_boxes = Shape::for_regions(text.len().isqrt()).filter(|it| !it.has_boxes());
        let board = without_boxes.map_or_else(|| text.parse(), |it| Self::from_text(it, text))?;
        Ok(board.with_rules(rules)?)
    }

    /// The same digits and boxes under these rules, in place of any that it had.
    pub fn with_rules(self, rules: &Rules) -> Result<Self, RuleError> {
        Ok(Self { rules: rules.read(self.shape)?.map(Arc::new), ..self })
    }

    /// Its rules, with labels in the order of their first cells. A classic board's are empty.
    pub fn rules(&self) -> Rules {
        self.rules.as_deref().map(Rules::from).unwrap_or_default()
    }

    /// Makes a 9x9 board of pencil marks. `allows` is asked about each cell from 0 to 80, and each
    /// digit from 1 to 9.
    ///
    /// ```
    /// let board = ninefold::Board::from_marks(|cell, digit| cell > 0 || digit % 2 == 0);
    /// assert!(board.to_string().starts_with(".2.4.6.8.123456789"));
    /// assert!(board.has_marks() && board.clue_count() == 0);
    /// ```
    pub fn from_marks(mut allows: impl FnMut(usize, u8) -> bool) -> Self {
        let digits_of =
            |cell| (1..=9).map(|digit| u16::from(allows(cell, digit)) << (digit - 1)).sum();
        Self::of_marks(PencilMarks(std::array::from_fn(digits_of)))
    }

    fn of_marks(marks: PencilMarks) -> Self {
        BoardView { marks: Some(&marks), ..marks.clues().view() }.to_board()
    }

    /// Its size, and how its boxes lie.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The cells in row order, with 0 for a blank. Among pencil marks, a cell with only one mark
    /// holds that digit, and every other is a blank.
    pub fn digits(&self) -> &[u8] {
        &self.cells
    }

    /// Whether it is a board of pencil marks.
    pub fn has_marks(&self) -> bool {
        self.marks.is_some()
    }

    /// How many cells hold a digit.
    pub fn clue_count(&self) -> usize {
        self.view().clue_count()
    }

    /// The first two equal clues that must differ, if there are any.
    pub fn clash(&self) -> Option<Clash> {
        self.view().clash()
    }

    /// Whether this board is full, obeys the rules of `puzzle`, and keeps its shape and every clue
    /// and mark.
    pub fn solves(&self, puzzle: &Self) -> bool {
        self.shape == puzzle.shape && puzzle.view().is_solved_by(&self.cells)
    }

    /// The same board as a [`Puzzle`], if it is a classic 9x9 without pencil marks.
    ///
    /// ```
    /// use ninefold::{Board, Generate};
    ///
    /// let puzzle = Generate::new().one()?.puzzle;
    /// assert_eq!(Board::from(puzzle).to_puzzle(), Some(puzzle));
    /// assert_eq!(Board::from_marks(|_, _| true).to_puzzle(), None);
    /// # Ok::<(), ninefold::Error>(())
    /// ```
    pub fn to_puzzle(&self) -> Option<Puzzle> {
        let is_plain = self.marks.is_none() && self.rules.is_none();
        self.view().classic_cells().filter(|_| is_plain).map(|cells| Puzzle(*cells))
    }

    pub(crate) fn view(&self) -> BoardView<'_> {
        let (marks, rules) = (self.marks.as_deref(), self.rules.as_ref());
        BoardView { shape: self.shape, cells: &self.cells, marks, rules }
    }
}

fn check_length(shape: Shape, found: usize) -> Result<(), ParseBoardError> {
    let expected = shape.cells();
    if found == expected { Ok(()) } else { Err(ParseBoardError::Length { expected, found }) }
}

impl BoardView<'_> {
    pub fn to_board(self) -> Board {
        let marks = self.marks.map(|marks| Box::new(*marks));
        Board { shape: self.shape, cells: self.cells.to_vec(), marks, rules: self.rules.cloned() }
    }

    pub fn kind(self) -> BoardKind {
        BoardKind { shape: self.shape, has_marks: self.marks.is_some() }
    }
}

impl FromStr for Board {
    type Err = ParseBoardError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let length = text.chars().count();
        if length != PencilMarks::CHARACTERS {
            let shape = Shape::of_cells(length).ok_or(ParseBoardError::Size(length))?;
            return Self::from_text(shape, text);
        }
        PencilMarks::from_ascii(text.as_bytes()).map(Self::of_marks).ok_or_else(|| {
            let is_stray = |&(at, character): &(usize, char)| {
                !matches!(character, '.' | '0') && character.to_digit(10) != Some(at as u32 % 9 + 1)
            };
            let (at, character) = text.chars().enumerate().find(is_stray).expect("one is no mark");
            ParseBoardError::Mark { cell: at / 9, character }
        })
    }
}

impl From<Puzzle> for Board {
    fn from(puzzle: Puzzle) -> Self {
        puzzle.view().to_board()
    }
}

impl From<Solution> for Board {
    fn from(solution: Solution) -> Self {
        Puzzle(solution.0).into()
    }
}

impl fmt::Display for Board {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.marks {
            Some(marks) => marks.fmt(formatter),
            None => formatter.pad(&Alphabet::USUAL.spell(&self.cells)),
        }
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Board({self}, boxes of {}", self.shape.boxes())?;
        if self.rules.is_some() {
            write!(formatter, ", {:?}", self.rules())?;
        }
        formatter.write_str(")")
    }
}
