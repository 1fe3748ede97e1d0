//! The shortcut for plain records of which only the boards are needed. It reads them where they stand.
//!
//! ```text
//! 17,004300209…,864371259…,easy      a character for each cell, in one field
//! 17,0,0,4,3, … ,8,6,4, … ,8         or in 81 fields, so that every other byte is a cell
//! ```

use crate::board::{CELLS, Puzzle, spell};
use crate::input::byte_search::positions;
use crate::input::record::{BoardPlace, FIRST_NESTED, RowReader, SampledColumns, Schema};
use crate::input::source::{Dialect, RawRecord};
use crate::rows::Rows;

pub struct PlainRows<'a> {
    reader: &'a RowReader,
    delimiter: u8,
    fields: usize,
    /// A row such as `P,S` that has this length has no room for another field, so none is looked for.
    length_of_boards_alone: Option<usize>,
}

impl<'a> PlainRows<'a> {
    /// `None` if a row needs more than its boards, or must be searched for late answers.
    pub fn new(dialect: Dialect, reader: &'a RowReader) -> Option<Self> {
        let (schema, notation) = (&reader.schema, reader.notation());
        let is_simple =
            |place: &BoardPlace| place.width == schema.puzzle.width && place.first < FIRST_NESTED;
        let needs_only_boards = schema.answer.iter().chain([&schema.puzzle]).all(is_simple)
            && (schema.puzzle.width == 1 || notation.is_classic())
            && schema.sampled.as_ref().is_none_or(SampledColumns::is_complete)
            && !schema.rules.has_columns()
            && reader.selection.columns.is_empty();
        let fields = schema.usual.fields.filter(|&fields| fields <= schema.names.len())?;
        let length_of_boards_alone = match (fields, schema.answer) {
            (1, None) => Some(notation.characters()),
            (2, Some(_)) => Some(notation.characters() + 1 + notation.cells()),
            _ => None,
        };
        needs_only_boards.then_some(Self {
            reader,
            delimiter: dialect.quoting().filter(|&it| !notation.is_symbol(it.into()))?,
            fields,
            length_of_boards_alone,
        })
    }

    /// Adds a row if it has the usual number of fields, and its boards their plainest spelling.
    #[inline(always)]
    pub fn push(&self, raw: RawRecord, rows: &mut Rows) -> bool {
        let Schema { puzzle, answer, notation, .. } = &self.reader.schema;
        let may_be_comment =
            raw.bytes.first().is_none_or(|&it| it == b'#' || !it.is_ascii_graphic());
        let has_usual_fields = || {
            Some(raw.bytes.len()) == self.length_of_boards_alone
                || memchr::memchr_iter(self.delimiter, raw.bytes).count() + 1 == self.fields
        };
        if raw.has_quotes || may_be_comment || !has_usual_fields() {
            return false;
        }
        if puzzle.width > 1 {
            return self.push_cells(raw, rows).is_some();
        }
        let field = |place: BoardPlace, length| {
            let (text, rest) =
                self.rest_from_column(raw.bytes, place.first).split_at_checked(length)?;
            rest.first().is_none_or(|&next| next == self.delimiter).then_some(text)
        };
        let Some(text) = field(*puzzle, notation.characters()) else { return false };
        let Some(place) = answer else { return notation.push_plain(raw.line, text, rows) };
        let answer =
            field(*place, notation.cells()).and_then(|it| self.reader.syntax.plain_answer(it));
        let answer = answer.filter(|_| notation.push_plain(raw.line, text, rows));
        answer.map(|digits| rows.push_answer_digits(Ok(&digits))).is_some()
    }

    #[inline(never)]
    fn push_cells(&self, raw: RawRecord, rows: &mut Rows) -> Option<()> {
        let board = |place: BoardPlace| self.cells(self.rest_from_column(raw.bytes, place.first));
        let (puzzle, answer) =
            (board(self.reader.schema.puzzle)?, self.reader.schema.answer.map(board));
        if answer == Some(None) {
            return None;
        }
        rows.push_puzzle(raw.line, &puzzle, &spell(&puzzle.0, b'.'));
        if let Some(answer) = answer.flatten() {
            rows.push_answer(Ok(answer));
        }
        Some(())
    }

    #[inline(always)]
    fn rest_from_column<'r>(&self, record: &'r [u8], column: usize) -> &'r [u8] {
        let Some(before) = column.checked_sub(1) else { return record };
        positions(record, [self.delimiter]).nth(before).map_or(&[], |at| &record[at + 1..])
    }

    /// The board whose 81 fields start `bytes`.
    #[inline(always)]
    fn cells(&self, bytes: &[u8]) -> Option<Puzzle> {
        let (pairs, rest) = bytes.split_first_chunk::<{ 2 * (CELLS - 1) }>()?;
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
    use crate::input::record::{BoardPlace, Schema};

    const DIALECT: Dialect = Dialect::Delimited(b',');

    fn reader(first: usize, has_answers: bool, fields: usize) -> RowReader {
        let mut schema = Schema::new(&[], fields, BoardPlace::cells(first, &Default::default()));
        schema.answer = has_answers.then(|| BoardPlace::cells(first + CELLS, &Default::default()));
        schema.usual.fields = Some(fields);
        RowReader::new("", schema, &Default::default())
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
            let (plain, mut changed) = (PlainRows::new(DIALECT, &reader).unwrap(), line.clone());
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
