//! Proposes the sizes that are worth a trial, by counting cells without knowing the layout.
//!
//! Whatever could be a row or a board votes for its size: a word of 256 characters for 16x16, a line
//! of six numbers for 6x6. Votes may be wrong, since each size that they propose is then tried.

use std::cmp::Reverse;

use super::content::MOST_ADJOINING;
use crate::board::{PencilMarks, Shape};
use crate::message::text::decode;

/// The start of a sample is enough.
const BYTES_LOOKED_AT: usize = 64 << 10;
const MOST_SIZES: usize = 4;

/// For each size, the cells that seem to stand in its rows or its boards.
#[derive(Default)]
pub struct SizeVotes {
    cells: [usize; Shape::MAX_SIZE + 1],
    pub has_marks: bool,
}

impl SizeVotes {
    pub fn of(text: &[u8], blanks: &str) -> Self {
        let (text, mut votes) = (start_of(text), Self::default());
        let is_in_word = |c: char| c.is_alphanumeric() || "._-*?".contains(c) || blanks.contains(c);
        // A log or a JSON string spells out its line breaks.
        for line in text.split(['\n', '\r']).flat_map(|line| line.split("\\n")) {
            let words: Vec<_> =
                line.split(|c| !is_in_word(c)).filter(|it| !it.is_empty()).collect();
            for word in &words {
                let word = Some(*word).filter(|it| !is_prose(it)).unwrap_or_default();
                votes.has_marks |= word.len() == PencilMarks::CHARACTERS;
                votes.add_exactly(word.chars().count());
                // A board may end a sentence, or be in Markdown's bold type.
                votes.add_exactly(word.trim_matches(['.', '*']).len());
            }
            for run in words.split(|word| is_prose(word) || word.len() > Shape::MAX_SIZE) {
                votes.add_roughly(run.len());
                votes.add_exactly(run.iter().map(|word| word.chars().count()).sum());
            }
            // A line of JSON may hold any number of boards.
            for (list, _) in line.split('[').filter_map(|rest| rest.split_once(']')) {
                votes.add_exactly(list.split(',').count());
            }
            // Blanks may be empty fields, as in `1,,3,`. In `|1| |3| |` there is one bar more than cells.
            for delimiter in [',', ';', '\t', '|'] {
                let count = line.matches(delimiter).count();
                votes.add_roughly(if delimiter == '|' { count } else { count + 1 });
            }
        }
        votes
    }

    /// The shapes other than 9x9, the likeliest first.
    pub fn shapes(&self) -> Vec<Shape> {
        let sizes = (0..self.cells.len()).filter(|&size| size != 9 && self.cells[size] > 0);
        let mut shapes: Vec<_> = sizes.filter_map(Shape::of_size).collect();
        shapes.sort_by_key(|shape| Reverse(self.cells[shape.size()]));
        shapes.truncate(MOST_SIZES);
        shapes
    }

    /// Votes for the sizes whose rows or whose boards have `count` cells.
    fn add_exactly(&mut self, count: usize) {
        let side = Some(count.isqrt()).filter(|side| side * side == count);
        for size in side.into_iter().chain([count]) {
            if let Some(cells) = self.cells.get_mut(size) {
                *cells += count;
            }
        }
    }

    /// The same for a row with a label before it, or for up to three boards and a few other columns.
    fn add_roughly(&mut self, count: usize) {
        for (size, cells) in self.cells.iter_mut().enumerate().skip(4) {
            let area = size * size;
            let has_boards = (1..=3).contains(&(count / area)) && count % area <= MOST_ADJOINING;
            if has_boards || (size..=size + 1).contains(&count) {
                *cells += count;
            }
        }
    }
}

pub fn start_of(text: &[u8]) -> std::borrow::Cow<'_, str> {
    decode(&text[..text.len().min(BYTES_LOOKED_AT)])
}

/// Whether a word is like `Puzzle`, and not like `null` or `axcd`, which may be cells.
fn is_prose(word: &str) -> bool {
    let word = word.trim_end_matches('.');
    (3..16).contains(&word.len())
        && word.chars().all(char::is_alphabetic)
        && word.contains(char::is_lowercase)
        && !matches!(word, "null" | "None" | "nan" | "NaN")
        && !word.chars().all(|c| matches!(c, 'a'..='d' | 'x'))
}
