//! The fast path: most files draw every board alike, so one that was read tells how to read the next.
//!
//! ```text
//! Grid 07⏎                 a skipped line, whose digits may change
//! | 0 0 3 | 0 2 0 | …⏎     a board: its cells may change, and no other byte
//! ```
//!
//! A pattern matches only what the general path would read the same way, starting between boards.

use super::line::LineClassifier;
use crate::input::board::{
    Blank, CellBuffer, CellRun, Notation, is_cell, is_counting, is_frame, is_separator,
    may_be_frame, tokens,
};
use crate::input::record::is_comment;

/// Enough for a title, an empty line, and the frames above and below a board.
const MOST_SKIPPED_LINES: usize = 6;
const MOST_BYTES: usize = 4 << 10;
const NO_CELL: u8 = u8::MAX;

#[derive(Clone, Default)]
pub struct Patterns {
    skipped: Vec<SkippedLine>,
    pub board: Option<BoardPattern>,
}

#[derive(Clone)]
struct SkippedLine {
    /// With the line end.
    bytes: Vec<u8>,
    has_free_digits: bool,
}

/// A board's lines from its first row to its last, with any frames between them.
#[derive(Clone)]
pub struct BoardPattern {
    pub bytes: Vec<u8>,
    pub lines: u64,
    /// All ones where `bytes` must match.
    mask: Vec<u8>,
    places: Vec<u16>,
    /// The digit for each byte.
    digits: [u8; 256],
    blank: Option<Blank>,
}

impl Patterns {
    /// The length of the first line, if it is one to skip.
    pub fn skipped_line(&self, text: &[u8]) -> Option<usize> {
        self.skipped.iter().find(|line| line.starts(text)).map(|line| line.bytes.len())
    }

    /// Learns from a line that was skipped at once.
    pub fn add_skipped_line(&mut self, bytes: &[u8], notation: &Notation) {
        let Some(line) = as_pattern(bytes) else { return };
        // `Grid 07` is a title whatever its digits are: it starts with a word, and is too short for a board.
        let is_word = |word: &str| {
            word.starts_with(|c: char| c.is_alphabetic() && !notation.is_symbol(c))
                && !is_cell(word, notation)
        };
        let starts_with_word = line.starts_with("# ") || tokens(line).next().is_some_and(is_word);
        let has_free_digits =
            starts_with_word && line.len() < notation.cells() / 2 && !line.contains('[');
        if self.skipped.len() == MOST_SKIPPED_LINES {
            self.skipped.remove(0);
        }
        self.skipped.push(SkippedLine { bytes: bytes.into(), has_free_digits });
    }

    /// Learns from the lines of a sound `board`.
    pub fn add_board(&mut self, bytes: &[u8], board: &CellRun, classifier: &LineClassifier) {
        let (blank, notation) =
            (board.blank.or(classifier.blanks.first().copied()), &classifier.notation);
        if let Some(pattern) = BoardPattern::new(bytes, blank, notation)
            && pattern.read(bytes, notation).as_ref() == Some(board)
        {
            self.board = Some(pattern);
        }
    }
}

/// The text, if it can be a pattern. It must end in LF, since a last CR could be half of a CRLF.
fn as_pattern(bytes: &[u8]) -> Option<&str> {
    str::from_utf8(bytes).ok().filter(|text| text.ends_with('\n') && text.len() <= MOST_BYTES)
}

impl SkippedLine {
    fn starts(&self, text: &[u8]) -> bool {
        let matches = |(known, byte): (&u8, &u8)| {
            known == byte || self.has_free_digits && known.is_ascii_digit() && byte.is_ascii_digit()
        };
        text.len() >= self.bytes.len() && self.bytes.iter().zip(text).all(matches)
    }
}

impl BoardPattern {
    fn new(bytes: &[u8], blank: Option<Blank>, notation: &Notation) -> Option<Self> {
        let mut digits = [NO_CELL; 256];
        for symbol in (0..128).filter(|&byte: &u8| notation.is_clue(byte.into())) {
            digits[usize::from(symbol)] = notation.digit(symbol);
        }
        if let Some(blank) = blank {
            blank.is_symbol().then(|| digits[usize::from(blank.0)] = 0)?;
        }
        let (mut places, mut mask) =
            (Vec::with_capacity(notation.cells()), vec![u8::MAX; bytes.len()]);
        let (mut start, mut lines) = (0, 0);
        for line in as_pattern(bytes)?.split_inclusive('\n') {
            if line.trim_end_matches('\n').strip_suffix('\r').unwrap_or(line).contains('\r') {
                return None;
            }
            if !is_frame(line) && !is_comment(line) {
                has_even_cells(line, notation).then_some(())?;
                for (at, _) in line.match_indices(|c| notation.is_symbol(c)) {
                    places.push((start + at) as u16);
                    mask[start + at] = 0;
                }
            }
            (start, lines) = (start + line.len(), lines + 1);
        }
        let bytes = bytes.into();
        (places.len() == notation.cells()).then_some(Self {
            bytes,
            lines,
            mask,
            places,
            digits,
            blank,
        })
    }

    /// The board that starts `text`, if it is drawn alike and nothing about it is in doubt.
    pub fn read(&self, text: &[u8], notation: &Notation) -> Option<CellRun> {
        let text = text.get(..self.bytes.len())?;
        let pairs = text.iter().zip(&self.bytes).zip(&self.mask);
        if pairs.fold(0, |differ, ((byte, known), mask)| differ | (byte ^ known) & mask) != 0 {
            return None;
        }
        let mut digits = CellBuffer::filled(0, self.places.len());
        for (digit, &place) in digits.iter_mut().zip(&self.places) {
            *digit = self.digits[usize::from(text[usize::from(place)])];
        }
        let (least, greatest) =
            digits.iter().fold((NO_CELL, 0), |(low, high), &it| (low.min(it), high.max(it)));
        let is_in_doubt = |row: &[u8]| may_be_frame(row, self.blank) || is_counting(row);
        let is_plain = greatest != NO_CELL
            && !digits.chunks_exact(notation.size()).any(is_in_doubt)
            && notation.view(&digits).clash().is_none();
        let blank = self.blank.filter(|_| least == 0);
        is_plain.then_some(CellRun { digits, blank, has_gaps: false })
    }
}

/// Whether a line is a row's cells in equal groups, and so a row whichever cells they are.
fn has_even_cells(line: &str, notation: &Notation) -> bool {
    let groups = tokens(line).count();
    // Above 9x9, `12` is one cell and no group of two.
    let has_pairs = notation.size() > 9 && 2 * groups == notation.size();
    // The general path skips what stands before `([`, as source code has it, so `(` is left to that.
    line.chars().all(|c| notation.is_symbol(c) || is_separator(c) && c != '(')
        && tokens(line).all(|group| group.len() * groups == notation.size())
        && !has_pairs
}
