//! The characters that stand for digits, one to a cell.

use wide::u8x16;

use super::{Shape, grow, spell, spell_vector, with_small_lengths};

/// The character of each digit from 1, and of a blank.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Alphabet {
    /// By digit, so the first is the blank's. It has room for any five bits.
    characters: [u8; 32],
    /// How many digits, from 1 on, are written as themselves. Vectors can read and write those.
    decimals: u8,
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
        let mut decimals = 0;
        while decimals < 9 && characters[decimals as usize + 1] == b'1' + decimals {
            decimals += 1;
        }
        Self { characters, decimals }
    }

    pub const fn with_blank(mut self, blank: u8) -> Self {
        self.characters[0] = blank;
        self
    }

    #[inline]
    pub fn character(&self, digit: u8) -> u8 {
        self.characters[usize::from(digit) % 32]
    }

    #[inline(never)]
    pub fn spell_into(&self, cells: &[u8], out: &mut Vec<u8>) {
        match cells.try_into() {
            Ok(cells) if self.decimals == 9 => {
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
            Ok(cells) if self.decimals == 9 => {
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

    #[inline]
    pub fn is_decimal(&self, shape: Shape) -> bool {
        shape.size() <= usize::from(self.decimals)
    }

    /// Undoes [`Self::spell_into`] if it [is decimal](Self::is_decimal), or tells that it cannot.
    #[inline]
    pub fn read_decimal(&self, shape: Shape, text: &[u8], cells: &mut [u8]) -> bool {
        let (blank, one) = (u8x16::splat(self.characters[0]), u8x16::splat(1));
        let mut largest = u8x16::ZERO;
        let read = |characters: u8x16| {
            let is_clue = !characters.simd_eq(blank);
            let from_zero = (characters - u8x16::splat(b'1')) & is_clue;
            largest = largest.max(from_zero);
            (from_zero + one) & is_clue
        };
        with_small_lengths(
            text,
            #[inline(always)]
            |text| map_vectors(text, &mut cells[..text.len()], read),
        );
        largest.saturating_sub(u8x16::splat(shape.size() as u8 - 1)) == u8x16::ZERO
    }

    #[inline(never)]
    fn spell_any(&self, cells: &[u8], out: &mut Vec<u8>) {
        if !(16..=usize::from(self.decimals).pow(2)).contains(&cells.len()) {
            return out.extend(cells.iter().map(|&digit| self.character(digit)));
        }
        let spell = |digits| spell_vector(digits, self.characters[0]);
        with_small_lengths(
            cells,
            #[inline(always)]
            |cells| map_vectors(cells, grow(out, cells.len()), spell),
        );
    }
}

/// Maps at least 16 bytes to as many. The last vector may overlap the one before it.
#[inline(always)]
fn map_vectors(from: &[u8], to: &mut [u8], mut map: impl FnMut(u8x16) -> u8x16) {
    for (to, &from) in to.as_chunks_mut().0.iter_mut().zip(from.as_chunks().0) {
        *to = map(u8x16::from_array(from)).to_array();
    }
    if let (Some(to), Some(&from)) = (to.last_chunk_mut(), from.last_chunk()) {
        *to = map(u8x16::from_array(from)).to_array();
    }
}

impl Default for Alphabet {
    fn default() -> Self {
        Self::USUAL
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_decimal_board_reads_back_unless_any_cell_has_another_character() {
        for size in [4, 6, 8] {
            let shape = Shape::of_size(size).unwrap();
            let cells = Vec::from_iter((0..shape.cells()).map(|cell| (cell % (size + 1)) as u8));
            for alphabet in [Alphabet::USUAL, Alphabet::WITH_ZEROS] {
                let (mut text, mut read) = (Vec::new(), vec![0; cells.len()]);
                alphabet.spell_into(&cells, &mut text);
                assert_eq!(text, alphabet.spell(&cells).as_bytes());
                assert!(alphabet.read_decimal(shape, &text, &mut read) && read == cells);
                for (cell, byte) in (0..cells.len()).flat_map(|it| (0..=255).map(move |b| (it, b)))
                {
                    let mut other = text.clone();
                    other[cell] = byte;
                    let is_known = text.contains(&byte);
                    assert_eq!(alphabet.read_decimal(shape, &other, &mut read), is_known);
                }
            }
        }
    }
}
