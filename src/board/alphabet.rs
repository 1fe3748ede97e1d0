//! The characters that stand for digits, one to a cell.

use super::{CELLS, Shape, spell, spell_cell};

/// The character of each digit from 1, and of a blank.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Alphabet {
    /// By digit, so the first is the blank's. It has room for any five bits.
    characters: [u8; 32],
}

impl Alphabet {
    /// `1-9A-P`, with `.` for a blank.
    pub const USUAL: Self = Self::new(b"123456789ABCDEFGHIJKLMNOP", b'.');
    pub const WITH_ZEROS: Self = Self::USUAL.with_blank(b'0');

    /// The characters must be ASCII letters or digits, and so need no quotes in any output.
    pub const fn new(digits: &[u8], blank: u8) -> Self {
        assert!(digits.len() <= Shape::MAX_SIZE);
        let mut characters = [blank; 32];
        characters.split_at_mut(1).1.split_at_mut(digits.len()).0.copy_from_slice(digits);
        Self { characters }
    }

    pub const fn with_blank(mut self, blank: u8) -> Self {
        self.characters[0] = blank;
        self
    }

    #[inline]
    pub fn character(&self, digit: u8) -> u8 {
        self.characters[usize::from(digit) % 32]
    }

    #[inline(always)]
    pub fn spell_into(&self, cells: &[u8], out: &mut Vec<u8>) {
        match cells.try_into() {
            Ok(cells) if self.characters[1..10] == *b"123456789" => {
                out.extend_from_slice(&spell(cells, self.characters[0]));
            }
            _ => self.spell_any(cells, out),
        }
    }

    /// Like [`Self::spell_into`], for a place that is as long as `cells`.
    #[cfg(feature = "python")]
    #[inline]
    pub fn spell_over(&self, cells: &[u8], place: &mut [u8]) {
        match cells.try_into() {
            Ok(cells) if self.characters[1..10] == *b"123456789" => {
                place.copy_from_slice(&spell(cells, self.characters[0]));
            }
            _ => {
                for (character, &digit) in place.iter_mut().zip(cells) {
                    *character = self.character(digit);
                }
            }
        }
    }

    pub fn spell(&self, cells: &[u8]) -> String {
        cells.iter().map(|&digit| char::from(self.character(digit))).collect()
    }

    #[inline(never)]
    fn spell_any(&self, cells: &[u8], out: &mut Vec<u8>) {
        let blank = self.characters[0];
        let is_usual = |digit: usize| self.characters[digit] == b'0' + digit as u8;
        if cells.len() < CELLS && (1..=cells.len().isqrt()).all(is_usual) {
            // Unlike a table, this vectorises.
            out.extend(cells.iter().map(|&digit| spell_cell(digit, blank)));
        } else {
            out.extend(cells.iter().map(|&digit| self.character(digit)));
        }
    }
}

impl Default for Alphabet {
    fn default() -> Self {
        Self::USUAL
    }
}
