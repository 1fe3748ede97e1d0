//! The shape of one input's boards, and the characters that stand for their cells.

use super::cell_buffer::CellBuffer;
use crate::board::{Alphabet, BoardKind, BoardView, PencilMarks, Puzzle, Shape, spell};
use crate::message::text::excerpt;
use crate::rows::{Damage, Rows};

/// The alphabets that need no option. A board takes as many symbols as it has digits.
pub const FROM_ONE: &[u8] = b"123456789ABCDEFGHIJKLMNOP";
pub const FROM_ZERO: &[u8] = b"0123456789ABCDEFGHIJKLMNO";
pub const LETTERS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXY";

/// Each of these is a blank, unless the alphabet has it as a digit.
pub const BLANKS: &[u8] = b"0._-*xX?";
/// The codes below this are those of blanks without a symbol.
const FIRST_SYMBOL: usize = 4;

/// A decimal digit that the board lacks, such as 7 in a 6x6. It is a cell, but a wrong one.
const FOREIGN_DIGIT: u8 = u8::MAX - 1;
const NO_SYMBOL: u8 = u8::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Notation {
    pub kind: BoardKind,
    /// How the output spells the boards.
    pub alphabet: Alphabet,
    is_classic: bool,
    /// The digit for each code of a cell, with 0 for a blank.
    digits: [u8; 256],
}

impl Notation {
    pub const CLASSIC: Self = Self::new(Shape::CLASSIC, FROM_ONE);
    pub const PENCIL_MARKS: Self =
        Self { kind: BoardKind::PENCIL_MARKS, is_classic: false, ..Self::CLASSIC };

    /// A letter is read in either case, unless the symbols have both.
    pub const fn new(shape: Shape, symbols: &[u8]) -> Self {
        let symbols = symbols.split_at(shape.size()).0;
        let (mut digits, mut at) = ([NO_SYMBOL; 256], 0);
        while at < digits.len() {
            if at < FIRST_SYMBOL {
                digits[at] = 0;
            } else if (at as u8).is_ascii_digit() {
                digits[at] = FOREIGN_DIGIT;
            }
            at += 1;
        }
        at = 0;
        while at < BLANKS.len() {
            digits[BLANKS[at] as usize] = 0;
            at += 1;
        }
        at = 0;
        while at < symbols.len() {
            digits[symbols[at].to_ascii_lowercase() as usize] = at as u8 + 1;
            digits[symbols[at].to_ascii_uppercase() as usize] = at as u8 + 1;
            at += 1;
        }
        let mut is_classic = symbols.len() == 9;
        while at > 0 {
            at -= 1;
            digits[symbols[at] as usize] = at as u8 + 1;
            is_classic &= symbols[at] == FROM_ONE[at];
        }
        let alphabet = if is_classic { Alphabet::USUAL } else { Alphabet::new(symbols, b'.') };
        Self { kind: BoardKind::of(shape), alphabet, is_classic, digits }
    }

    /// Whether it is 9x9 in `1-9` without marks, for which there are paths of their own.
    #[inline]
    pub fn is_classic(&self) -> bool {
        self.is_classic
    }

    #[inline]
    pub fn shape(&self) -> Shape {
        self.kind.shape
    }

    #[inline]
    pub fn size(&self) -> usize {
        self.shape().size()
    }

    #[inline]
    pub fn cells(&self) -> usize {
        self.shape().cells()
    }

    /// The length of a puzzle whose cells stand together.
    pub fn characters(&self) -> usize {
        if self.kind.has_marks { PencilMarks::CHARACTERS } else { self.cells() }
    }

    /// The fewest cells that still count as a damaged board: 41 for 9x9. Fewer digits are just a number.
    pub fn fewest_digits(&self) -> usize {
        self.cells() / 2 + 1
    }

    /// The most clues that a puzzle is expected to have. A board with more may be an unfinished answer.
    pub fn most_clues(&self) -> usize {
        self.cells() * 3 / 4
    }

    /// The symbol of each digit, from 1.
    pub fn symbols(&self) -> String {
        self.alphabet.spell(&Vec::from_iter(1..=self.size() as u8))
    }

    #[inline]
    pub fn is_symbol(&self, character: char) -> bool {
        (FIRST_SYMBOL..128).contains(&(character as usize))
            && self.digits[character as usize] != NO_SYMBOL
    }

    pub fn is_clue(&self, character: char) -> bool {
        character.is_ascii() && (1..FOREIGN_DIGIT).contains(&self.digits[character as usize])
    }

    pub fn is_blank(&self, character: char) -> bool {
        self.is_symbol(character) && self.digits[character as usize] == 0
    }

    pub fn is_foreign_digit(&self, character: char) -> bool {
        character.is_ascii() && self.digits[character as usize] == FOREIGN_DIGIT
    }

    /// The digit for the code of a cell: 0 for a blank, and above any size if it has none.
    #[inline]
    pub fn digit(&self, code: u8) -> u8 {
        self.digits[usize::from(code)]
    }

    /// The symbol for a number of two digits: `A` for 10, in `1-9A-G` and in `0-9A-F`.
    pub fn symbol_of_number(&self, number: u8) -> Option<u8> {
        let digit = number.checked_sub(9)?.checked_add(self.digit(b'9'))?;
        let counts_on = matches!(self.digit(b'9'), 9 | 10) && usize::from(digit) <= self.size();
        counts_on.then(|| self.alphabet.character(digit))
    }

    /// What is wrong with the cell at `index`, which holds `text`.
    pub fn bad_cell(&self, index: usize, text: &str) -> Damage {
        let is_symbol = text.bytes().all(|byte| byte.is_ascii_alphanumeric()) && text.len() <= 2;
        let text = excerpt(text, 20);
        match is_symbol && self.digits != Self::CLASSIC.digits {
            true => Damage::ForeignDigit { index, text: text.into(), size: self.size() as u8 },
            false => Damage::Cell { index, text },
        }
    }

    #[inline]
    pub fn view<'a>(&self, digits: &'a [u8]) -> BoardView<'a> {
        BoardView::new(self.shape(), digits)
    }

    /// Empties `rows` for these boards.
    pub fn reset(&self, rows: &mut Rows, file: &str) {
        rows.reset_for(file, self.kind, self.alphabet);
    }

    /// Reads a character for each cell, if `text` is spelled exactly as the output would spell it.
    #[inline]
    pub fn read_plain(&self, text: &[u8]) -> Option<CellBuffer> {
        let mut digits = CellBuffer::filled(0, self.cells());
        self.read_into(text, &mut digits).then_some(digits)
    }

    #[inline(always)]
    fn read_into(&self, text: &[u8], digits: &mut [u8]) -> bool {
        if text.len() != digits.len() {
            return false;
        }
        if self.alphabet.is_decimal(self.shape()) {
            return self.alphabet.read_decimal(self.shape(), text, digits);
        }
        let mut differences = 0;
        for (digit, &character) in digits.iter_mut().zip(text) {
            *digit = self.digit(character);
            differences |= self.alphabet.character(*digit) ^ character;
            differences |= *digit & 0x80;
        }
        differences == 0
    }

    /// Adds a row for a board that was stored as numbers.
    #[inline]
    pub fn push_digits(&self, line: u64, digits: &[u8], rows: &mut Rows) {
        match self.view(digits).classic_cells().filter(|_| self.is_classic) {
            Some(cells) => rows.push_puzzle(line, &Puzzle(*cells), &spell(cells, b'.')),
            None => rows.push_board(line, self.view(digits)),
        }
    }

    /// Adds a row if `text` is a puzzle in its plainest spelling, as nearly all are.
    #[inline(always)]
    pub fn push_plain(&self, line: u64, text: &[u8], rows: &mut Rows) -> bool {
        match self.is_classic {
            true => rows.push_plain(line, text),
            false => self.push_other_plain(line, text, rows),
        }
    }

    fn push_other_plain(&self, line: u64, text: &[u8], rows: &mut Rows) -> bool {
        if !self.kind.has_marks {
            return rows.push_read(line, |digits| self.read_into(text, digits));
        }
        let Some(marks) = PencilMarks::from_ascii(text) else { return false };
        rows.push_board(line, BoardView { marks: Some(&marks), ..marks.clues().view() });
        true
    }
}

impl Default for Notation {
    fn default() -> Self {
        Self::CLASSIC
    }
}

/// What a user has said of the notation. Detection finds the rest.
#[derive(Clone, Debug, Default)]
pub struct GivenNotation {
    pub size: Option<usize>,
    pub boxes: Option<Shape>,
    pub symbols: Option<String>,
    /// The boards may be in numbers instead of `symbols`, as the answers to any puzzles may.
    pub allows_numbers: bool,
}

impl GivenNotation {
    /// The shape, with the usual boxes unless others are given.
    pub fn shape(&self) -> Option<Shape> {
        let size = self.size.or(self.symbols.as_ref().map(String::len));
        self.boxes.or(size.and_then(Shape::for_regions))
    }
}
