use std::fmt;
use std::str::FromStr;

use wide::u8x16;

use super::{CELLS, Cells, Clash};

/// A 9×9 board of clues and blanks.
///
/// It may have any number of solutions, and its clues may clash. As text it is 81 characters in
/// row order, with `0` or `.` for a blank.
///
/// ```
/// let text = "..3.2.6..9..3.5..1..18.64....81.29..7.......8..67.82....26.95..8..2.3..9..5.1.3..";
/// let puzzle: ninefold::Puzzle = text.parse()?;
/// assert_eq!(puzzle.clue_count(), 32);
/// assert_eq!(puzzle.to_string(), text);
/// # Ok::<(), ninefold::ParsePuzzleError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Puzzle(pub(crate) Cells);

/// Why some text or numbers are not a [`Puzzle`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParsePuzzleError {
    /// There are this many cells, not 81.
    #[error("expected 81 cells, found {0}")]
    Length(usize),
    /// A character is neither a digit nor a blank.
    #[error("cell {} is {character:?}, which is neither a digit nor a blank", cell + 1)]
    Character {
        /// The cell's index in row order, from 0.
        cell: usize,
        /// What stands there.
        character: char,
    },
    /// A number is not from 0 to 9.
    #[error("cell {} is {number}, which is not from 0 to 9", cell + 1)]
    Number {
        /// The cell's index in row order, from 0.
        cell: usize,
        /// What stands there.
        number: i64,
    },
}

impl Puzzle {
    pub(crate) const EMPTY: Self = Self([0; CELLS]);

    /// Makes a puzzle from 81 numbers in row order, with 0 for a blank.
    pub fn from_digits(digits: &[u8]) -> Result<Self, ParsePuzzleError> {
        let cells = Cells::try_from(digits).map_err(|_| ParsePuzzleError::Length(digits.len()))?;
        match cells.iter().position(|&digit| digit > 9) {
            Some(cell) => Err(ParsePuzzleError::Number { cell, number: cells[cell].into() }),
            None => Ok(Self(cells)),
        }
    }

    /// Reads exactly 81 characters of `0-9` and `.`, sixteen at a time.
    #[inline(always)]
    pub(crate) fn from_ascii(text: &[u8]) -> Option<Self> {
        let text: &[u8; CELLS] = text.try_into().ok()?;
        let last = if text[CELLS - 1] == b'.' { 0 } else { text[CELLS - 1].wrapping_sub(b'0') };
        let (mut cells, mut largest) = ([last; CELLS], u8x16::ZERO);
        for (cells, &characters) in cells.as_chunks_mut().0.iter_mut().zip(text.as_chunks().0) {
            let characters = u8x16::from_array(characters);
            let digits =
                (characters - u8x16::splat(b'0')) & !characters.simd_eq(u8x16::splat(b'.'));
            (*cells, largest) = (digits.to_array(), largest.max(digits));
        }
        (last <= 9 && largest.saturating_sub(u8x16::splat(9)) == u8x16::ZERO).then_some(Self(cells))
    }

    /// The cells in row order, with 0 for a blank.
    pub fn digits(&self) -> &[u8; 81] {
        &self.0
    }

    /// How many cells hold a clue.
    #[inline]
    pub fn clue_count(&self) -> usize {
        self.0.iter().map(|&digit| u8::from(digit != 0)).sum::<u8>().into()
    }

    /// The first two equal clues that share a row, a column or a box, if there are any.
    pub fn clash(&self) -> Option<Clash> {
        self.view().clash()
    }
}

impl FromStr for Puzzle {
    type Err = ParsePuzzleError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Self::from_ascii(text.as_bytes()).ok_or_else(|| {
            match text.chars().enumerate().find(|(_, c)| !matches!(c, '0'..='9' | '.')) {
                Some((cell, character)) => ParsePuzzleError::Character { cell, character },
                None => ParsePuzzleError::Length(text.len()),
            }
        })
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        super::display(&self.0, formatter)
    }
}

impl fmt::Debug for Puzzle {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Puzzle({self})")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn zeros_and_dots_are_both_blanks() {
        assert_eq!("0".repeat(81).parse(), Ok(Puzzle::EMPTY));
        assert_eq!(".".repeat(81).parse(), Ok(Puzzle::EMPTY));
    }

    #[test]
    fn errors_name_the_cell_and_what_stands_there() {
        let error = format!("12é{}", ".".repeat(78)).parse::<Puzzle>().unwrap_err();
        assert_eq!(error.to_string(), "cell 3 is 'é', which is neither a digit nor a blank");
        assert_eq!("123".parse::<Puzzle>(), Err(ParsePuzzleError::Length(3)));
        let error = Puzzle::from_digits(&[10; 81]).unwrap_err();
        assert_eq!(error, ParsePuzzleError::Number { cell: 0, number: 10 });
    }

    #[test]
    fn only_digits_and_dots_pass_the_fast_reader() {
        for byte in 0..=255 {
            for cell in 0..CELLS {
                let mut text = [b'5'; CELLS];
                text[cell] = byte;
                let expected =
                    matches!(byte, b'0'..=b'9' | b'.').then(|| byte.saturating_sub(b'0'));
                assert_eq!(Puzzle::from_ascii(&text).map(|it| it.0[cell]), expected, "byte {byte}");
            }
        }
    }
}
