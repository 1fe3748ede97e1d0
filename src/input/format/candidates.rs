//! Turns the candidates that forums post into lines of pencil marks.
//!
//! ```text
//! | 13479  479  5  | 8  6  47 | 14  2  139 |      nine such rows, with any frames
//! 13479,479,5,8,6,47,14,2,139,6,2,489,…           or 81 fields on one line
//! ```

use std::io::{self, Read};

use super::converted::ConvertedLines;
use crate::board::{CELLS, PencilMarks};
use crate::input::source::TextStream;

/// A line with fewer numbers is a frame or a title, and no damaged row.
const FEWEST_IN_A_ROW: usize = 5;

fn numbers(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    line.split(|byte| !byte.is_ascii_digit()).filter(|digits| !digits.is_empty())
}

/// The cells of a line that is one row or a whole board.
fn cells(line: &[u8]) -> Option<Vec<u16>> {
    let marks = |digits: &[u8]| {
        let is_a_set = digits[0] != b'0' && digits.is_sorted_by(|a, b| a < b);
        is_a_set.then(|| digits.iter().map(|digit| 1 << (digit - b'1')).sum::<u16>())
    };
    let cells: Vec<u16> = numbers(line).map(marks).collect::<Option<_>>()?;
    let has_words = line.iter().any(u8::is_ascii_alphabetic);
    (matches!(cells.len(), 9 | CELLS) && !has_words).then_some(cells)
}

fn is_like_a_row(line: &[u8]) -> bool {
    !line.starts_with(b"#") && numbers(line).count() >= FEWEST_IN_A_ROW
}

/// Whether nearly all rows among `lines` are candidates, of which many cells have several.
pub fn are_candidates<'a>(lines: impl Iterator<Item = &'a [u8]>) -> bool {
    let (mut rows, mut sound, mut all) = (0, 0, Vec::new());
    for line in lines.filter(|line| is_like_a_row(line)) {
        rows += 1;
        let Some(cells) = cells(line) else { continue };
        sound += 1;
        all.extend(cells);
    }
    let open = all.iter().filter(|marks| marks.count_ones() > 1).count();
    all.len() >= CELLS && 5 * sound >= 4 * rows && 10 * open >= all.len()
}

/// Each board comes on its first line, and its other lines are empty, so that rows keep their numbers.
pub fn into_lines(mut stream: TextStream<'_>) -> Box<dyn Read + '_> {
    let mut board =
        PendingBoard { lines: stream.line_at(0) as usize - 1, ..PendingBoard::default() };
    let mut is_at_end = false;
    Box::new(ConvertedLines::new(move |out: &mut Vec<u8>| {
        let record =
            stream.record_at(0, None).map_err(|error| io::Error::other(error.to_string()))?;
        let Some(extent) = record else {
            board.end(out);
            return Ok(!std::mem::replace(&mut is_at_end, true));
        };
        board.add_line(&stream.pending()[..extent.length], out);
        stream.advance(extent.next, 1);
        Ok(true)
    }))
}

#[derive(Default)]
struct PendingBoard {
    cells: Vec<u16>,
    /// Its rows as they came, for the case that they make no board.
    text: Vec<u8>,
    rows: usize,
    /// The line ends that are still to be written after it.
    lines: usize,
}

impl PendingBoard {
    fn add_line(&mut self, line: &[u8], out: &mut Vec<u8>) {
        let (is_row, cells) = (is_like_a_row(line), cells(line).unwrap_or_default());
        let is_title = !is_row && line.iter().any(u8::is_ascii_alphanumeric);
        // An empty line may also stand between two bands.
        let is_gap = line.trim_ascii().is_empty() && !self.rows.is_multiple_of(3);
        if self.rows == 0 || is_title || is_gap || cells.len() == CELLS {
            self.end(out);
        }
        self.lines += 1;
        if is_row {
            self.rows += 1;
            self.text.extend(numbers(line).flat_map(|digits| digits.iter().chain(b"/")));
            self.cells.extend(cells);
        }
        if self.rows == 9 || self.cells.len() >= CELLS || numbers(line).count() > CELLS / 2 {
            self.end(out);
        }
    }

    fn end(&mut self, out: &mut Vec<u8>) {
        let Self { cells, text, lines, .. } = std::mem::take(self);
        out.extend(cells.try_into().map_or(text, |marks| PencilMarks(marks).to_string().into()));
        out.extend(std::iter::repeat_n(b'\n', lines));
    }
}
