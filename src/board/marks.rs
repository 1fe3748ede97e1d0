//! A 9x9 board of pencil marks, which may rule out a digit without placing any.

use std::fmt;

use super::{CELLS, Puzzle};

/// For each cell, the digits that it may hold: bit `d - 1` stands for `d`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PencilMarks(pub [u16; CELLS]);

impl PencilMarks {
    /// Nine for each cell.
    pub const CHARACTERS: usize = 9 * CELLS;

    /// Reads each digit in its own place, with `.` or `0` for one that is ruled out.
    pub fn from_ascii(text: &[u8]) -> Option<Self> {
        let text: &[u8; Self::CHARACTERS] = text.try_into().ok()?;
        let (mut marks, mut is_sound) = ([0; CELLS], true);
        for (digits, characters) in marks.iter_mut().zip(text.as_chunks::<9>().0) {
            for (place, &character) in (0..).zip(characters) {
                let is_marked = character == b'1' + place;
                is_sound &= is_marked | matches!(character, b'.' | b'0');
                *digits |= u16::from(is_marked) << place;
            }
        }
        is_sound.then_some(Self(marks))
    }

    pub fn allows(&self, cell: usize, digit: u8) -> bool {
        self.0[cell] >> (digit - 1) & 1 == 1
    }

    /// The cells that have only one mark.
    pub fn clues(&self) -> Puzzle {
        let clue =
            |digits: u16| if digits.is_power_of_two() { digits.ilog2() as u8 + 1 } else { 0 };
        Puzzle(self.0.map(clue))
    }
}

impl fmt::Display for PencilMarks {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = [[b'.'; 9]; CELLS];
        for (characters, digits) in text.iter_mut().zip(self.0) {
            for (place, character) in (0..).zip(characters) {
                *character = if digits >> place & 1 == 1 { b'1' + place } else { b'.' };
            }
        }
        formatter.pad(str::from_utf8(text.as_flattened()).expect("digits and dots are ASCII"))
    }
}
