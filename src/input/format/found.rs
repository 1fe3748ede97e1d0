//! What the readers of formats without columns take and give: lines, and the boards in them.

use memchr::memmem;

use crate::input::board::Notation;
use crate::input::extract::{FoundBoard, holds_board};
use crate::input::record::RowReader;
use crate::input::source::{count_line_ends, scan};
use crate::rows::{Loss, Rows};

#[derive(Default)]
pub struct Boards {
    pub found: Vec<FoundBoard>,
    pub skipped_lines: u64,
    /// The lines that were skipped, though they hold a board or a part of one.
    pub lost: Vec<(u64, Loss)>,
}

/// Whole lines, and the number of the first.
#[derive(Clone)]
pub struct Lines<'a> {
    pub bytes: &'a [u8],
    pub number: u64,
}

/// Gives each line without its end, and its number.
impl<'a> Iterator for Lines<'a> {
    type Item = (u64, &'a [u8]);

    fn next(&mut self) -> Option<Self::Item> {
        let extent = scan(self.bytes, None, true).ok().filter(|extent| extent.next > 0)?;
        let line = (self.number, &self.bytes[..extent.length]);
        self.advance(extent.next, 1);
        Some(line)
    }
}

impl Lines<'_> {
    pub fn advance(&mut self, bytes: usize, lines: u64) {
        *self = Self { bytes: &self.bytes[bytes..], number: self.number + lines };
    }

    /// The first `count` lines, and the others.
    pub fn split(self, count: usize) -> (Self, Self) {
        let mut rest = self.clone();
        rest.by_ref().take(count).for_each(drop);
        (Self { bytes: &self.bytes[..self.bytes.len() - rest.bytes.len()], ..self }, rest)
    }

    /// The lines after the first empty one, where a board is likely to start, or else all.
    pub fn after_empty_line(mut self) -> Self {
        let end_of = |gap: &[u8]| memmem::find(self.bytes, gap).map(|at| at + gap.len());
        if let Some(end) = end_of(b"\n\n").or_else(|| end_of(b"\n\r\n")) {
            self.advance(end, count_line_ends(&self.bytes[..end]));
        }
        self
    }
}

impl Boards {
    /// Takes note of a line that belongs to no board, such as `Grid 01` or `A hard one: 0030206…`.
    pub fn check_title(&mut self, number: u64, text: &str, notation: &Notation) {
        self.lost.extend(holds_board(text, notation).then_some((number, Loss::SkippedBoard)));
    }

    pub fn into_rows(self, reader: &RowReader, rows: &mut Rows) {
        rows.skipped_lines += self.skipped_lines;
        for (line, loss) in self.lost {
            rows.lose(line, &loss);
        }
        for FoundBoard { line, board, text } in self.found {
            reader.push_bare(line, board, text.as_bytes(), rows);
        }
    }
}
