//! Some rows of a table of arrays, as the file stores them, and the boards and fields that they make.

use super::array::ArrayColumn;
use crate::board::NO_BOARD;
use crate::input::board::{CellBuffer, Notation};
use crate::input::error::InputErrorKind;
use crate::input::record::{FieldBuffer, FieldKind, RowReader, Schema};
use crate::rows::Rows;

pub struct ArrayRows {
    pub columns: Vec<(ArrayColumn, Vec<u8>)>,
    pub count: usize,
    pub first_line: u64,
    pub token_offset: Option<i64>,
    pub notation: Notation,
}

impl ArrayRows {
    pub fn parse(&self, reader: &RowReader, rows: &mut Rows) {
        let Schema { puzzle, answer, .. } = reader.schema;
        let mut boards = [0, 1].map(|_| CellBuffer::filled(0, self.notation.cells()));
        let mut fields = FieldBuffer::default();
        for (row, line) in (0..self.count).zip(self.first_line..) {
            let are_boards_enough = reader.selection.columns.is_empty()
                && !reader.schema.rules.has_columns()
                && self.read_digits(puzzle.first, row, &mut boards[0])
                && answer.is_none_or(|it| self.read_digits(it.first, row, &mut boards[1]));
            if are_boards_enough {
                reader.notation().push_digits(line, &boards[0], rows);
                answer.inspect(|_| rows.push_answer_digits(Ok(&boards[1])));
            } else {
                self.set_fields(row, &mut fields);
                reader.push_typed(fields.fields(), line, rows);
            }
        }
    }

    pub fn set_fields(&self, row: usize, fields: &mut FieldBuffer) {
        fields.clear();
        let (mut digits, mut text) = (CellBuffer::filled(0, self.notation.cells()), Vec::new());
        for (index, (column, _)) in self.columns.iter().enumerate() {
            let is_filler = |number| number == Some(NO_BOARD.into());
            text.clear();
            if self.read_digits(index, row, &mut digits) {
                self.notation.alphabet.spell_into(&digits, &mut text);
            } else if column.holds_boards() && self.numbers(index, row).all(is_filler) {
                fields.set(index, b"", FieldKind::Null);
                continue;
            } else {
                let elements = self.bytes(index, row).chunks(column.element.bytes);
                text =
                    Vec::from_iter(elements.map(|it| self.element_text(*column, it))).join(&b' ');
            }
            fields.set(index, &text, FieldKind::Text);
        }
    }

    /// Fails if most boards have numbers that are too high, as the tokens of a model do.
    pub fn check_tokens(&self) -> Result<(), InputErrorKind> {
        let (size, mut ranges) = (self.notation.size() as i64, Vec::new());
        for column in (0..self.columns.len()).filter(|&it| self.columns[it].0.holds_boards()) {
            let range =
                |row| Some((self.numbers(column, row).min()??, self.numbers(column, row).max()??));
            ranges
                .extend((0..self.count).filter_map(range).filter(|it| it.0 != i64::from(NO_BOARD)));
        }
        let too_high = ranges.iter().filter(|(_, greatest)| *greatest > size).count();
        match ranges.iter().copied().reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))) {
            Some((least, greatest))
                if self.token_offset.is_none() && 2 * too_high > ranges.len() =>
            {
                Err(InputErrorKind::Tokens(least, greatest, size))
            }
            _ => Ok(()),
        }
    }

    /// One element as text. A board with a number that is no digit goes through the parser of text,
    /// which takes `-1` and `NaN` for blanks, and names any other in its message.
    fn element_text(&self, column: ArrayColumn, bytes: &[u8]) -> Vec<u8> {
        let number = column.holds_boards().then(|| column.element.whole_number(bytes)).flatten();
        let digit = number
            .and_then(|it| u8::try_from(it.checked_sub(self.token_offset.unwrap_or(0))?).ok());
        match (digit, number.and(self.token_offset)) {
            (Some(0), _) if self.notation.is_blank('0') => b"0".into(),
            (Some(digit), _) if usize::from(digit) <= self.notation.size() => {
                vec![self.notation.alphabet.character(digit)]
            }
            (_, Some(_)) => [&b"token_"[..], &column.element.text(bytes)].concat(),
            (_, None) => column.element.text(bytes),
        }
    }

    fn read_digits(&self, column: usize, row: usize, digits: &mut [u8]) -> bool {
        let (offset, size) = (self.token_offset.unwrap_or(0), self.notation.size());
        let array = self.columns.get(column).map(|it| it.0).filter(|it| it.holds_boards());
        array
            .is_some_and(|it| it.element.read_digits(self.bytes(column, row), offset, size, digits))
    }

    fn numbers(&self, column: usize, row: usize) -> impl Iterator<Item = Option<i64>> {
        let element = self.columns[column].0.element;
        self.bytes(column, row).chunks(element.bytes).map(move |it| element.whole_number(it))
    }

    fn bytes(&self, column: usize, row: usize) -> &[u8] {
        let (column, bytes) = &self.columns[column];
        &bytes[row * column.row_bytes()..][..column.row_bytes()]
    }
}
