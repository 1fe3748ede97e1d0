//! The fast path for a board in 81 fields of one character each, which need not be split.
//!
//! ```text
//! 17,0,0,4,3, … ,0,8,6,4, … ,8
//!    └─ puzzle ──┘ └─ answer ┘     every other byte is a cell
//! ```

use crate::board::{CELLS, Puzzle, spell};
use crate::input::byte_search::positions;
use crate::input::record::RowReader;
use crate::input::source::{Dialect, RawRecord};
use crate::rows::Rows;

pub struct PlainCells {
    delimiter: u8,
    fields: usize,
    /// The first column of each board.
    puzzle: usize,
    answer: Option<usize>,
}

impl PlainCells {
    /// `None` unless boards in 81 fields are all that is needed of a row.
    pub fn new(dialect: Dialect, reader: &RowReader) -> Option<Self> {
        let schema = &reader.schema;
        let is_all = schema.answer.iter().chain([&schema.puzzle]).all(|it| it.width == CELLS)
            && reader.notation().is_classic()
            && schema.nested.is_empty()
            && reader.selection.columns.is_empty();
        is_all.then_some(Self {
            delimiter: dialect
                .quoting()
                .filter(|&delimiter| !reader.notation().is_symbol(delimiter.into()))?,
            fields: schema.usual.fields.filter(|&fields| fields <= schema.names.len())?,
            puzzle: schema.puzzle.first,
            answer: schema.answer.map(|place| place.first),
        })
    }

    /// Adds a row if it has the usual number of fields, and its cells are `0-9` and `.`.
    #[inline(never)]
    pub fn push(&self, raw: RawRecord, rows: &mut Rows) -> bool {
        let delimiters = || memchr::memchr_iter(self.delimiter, raw.bytes).count();
        let may_be_comment =
            raw.bytes.first().is_none_or(|&it| it == b'#' || !it.is_ascii_graphic());
        if raw.has_quotes || may_be_comment {
            return false;
        }
        let Some(puzzle) = self.board(raw.bytes, self.puzzle) else { return false };
        let answer = self.answer.map(|column| self.board(raw.bytes, column));
        if answer == Some(None) || delimiters() + 1 != self.fields {
            return false;
        }
        rows.push_puzzle(raw.line, &puzzle, &spell(&puzzle.0, b'.'));
        if let Some(answer) = answer.flatten() {
            rows.push_answer(Ok(answer));
        }
        true
    }

    #[inline(always)]
    fn board(&self, record: &[u8], column: usize) -> Option<Puzzle> {
        let start = match column.checked_sub(1) {
            Some(before) => positions(record, [self.delimiter]).nth(before)? + 1,
            None => 0,
        };
        let (pairs, rest) = record[start..].split_first_chunk::<{ 2 * (CELLS - 1) }>()?;
        let (&last, after) = rest.split_first()?;
        let (mut text, mut misfits) = ([last; CELLS], 0);
        for (cell, &pair) in text.iter_mut().zip(pairs.as_chunks().0) {
            let pair = u16::from_le_bytes(pair);
            *cell = pair as u8;
            misfits |= (pair >> 8) ^ u16::from(self.delimiter);
        }
        let is_even = misfits == 0 && after.first().is_none_or(|&next| next == self.delimiter);
        Puzzle::from_ascii(&text).filter(|_| is_even)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::input::format::table::split::Splitter;
    use crate::input::record::{BoardPlace, Schema, Selection};

    const DIALECT: Dialect = Dialect::Delimited(b',');

    fn reader(first: usize, has_answers: bool, fields: usize) -> RowReader {
        let mut schema = Schema::new(&[], fields, BoardPlace::cells(first, &Default::default()));
        schema.answer = has_answers.then(|| BoardPlace::cells(first + CELLS, &Default::default()));
        schema.usual.fields = Some(fields);
        let (selection, syntax) = (Selection::default(), Default::default());
        RowReader { file: String::new(), schema, selection, syntax }
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(2000))]

        #[test]
        fn a_row_that_it_takes_is_read_as_by_splitting(
            before in "(17,){0,2}",
            cells in "([0-9.],){81}|([0-9.],){162}",
            after in "(5,|easy,)?",
            (at, dropped, added) in (any::<usize>(), 0..3_usize, "[0.,x ]{0,2}"),
        ) {
            let mut line = format!("{before}{cells}{after}");
            line.pop();
            let reader = reader(before.len() / 3, cells.len() > 2 * CELLS, line.split(',').count());
            let (plain, mut changed) = (PlainCells::new(DIALECT, &reader).unwrap(), line.clone());
            let at = at % (line.len() - 1);
            changed.replace_range(at..at + dropped, &added);

            for text in [&line, &changed] {
                let raw = RawRecord { bytes: text.as_bytes(), line: 1, lines: 1, has_quotes: false };
                let (mut quick, mut general) = (Rows::default(), Rows::default());
                if !plain.push(raw, &mut quick) {
                    prop_assert!(*text != line && quick.len() == 0);
                    continue;
                }
                reader.push(&Splitter::new(DIALECT, 0).split(raw), &mut general);
                let [quick, general] = [&quick, &general].map(|rows| {
                    let row = rows.iter().next().unwrap();
                    (row.board().map(|it| it.cells), row.text().into_text(), row.answer().map(|it| it.map(|board| board.cells)))
                });
                prop_assert_eq!(quick, general);
            }
        }
    }
}
