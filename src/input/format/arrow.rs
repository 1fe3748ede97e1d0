//! Reads boards from typed columns: text, bytes, or flat or nested lists of cells.

use std::ops::Range;

use arrow_array::{Array, ArrayRef, downcast_integer_array};

use crate::board::{CELLS, Cells};
use crate::input::record::{FieldBuffer, FieldKind, RowReader};
use crate::rows::value::typed::{bytes_at, items};
use crate::rows::{Rows, Value};

/// Some rows of a typed table.
pub struct Batch {
    /// One for each column of the schema that was selected.
    pub columns: Vec<Option<ArrayRef>>,
    pub rows: usize,
    pub first_line: u64,
}

impl Batch {
    pub fn parse(&self, reader: &RowReader, rows: &mut Rows) {
        let puzzles = reader.schema.puzzle.first;
        let (read, mut fields) = (reader.fields_used(false), FieldBuffer::default());
        let lone = (read == [puzzles]).then(|| self.columns[puzzles].as_deref()).flatten();
        for (index, line) in (0..self.rows).zip(self.first_line..) {
            if let Some(array) = lone {
                let notation = reader.notation();
                if bytes_at(array, index).is_some_and(|text| notation.push_plain(line, text, rows))
                {
                    continue;
                }
                if notation.is_classic()
                    && let Some(cells) = integers(array, index..index + 1)
                {
                    notation.push_digits(line, &cells, rows);
                    continue;
                }
            }
            fields.clear();
            for &column in &read {
                let array = self.columns[column].as_deref().expect("these are all selected");
                set_field(&mut fields, column, array, index);
            }
            reader.push_typed(fields.fields(), line, rows);
        }
        let array = |column: &Option<usize>| self.columns.get((*column)?)?.clone();
        rows.arrays.extend(reader.selection.columns.iter().map(array));
    }
}

/// Sets a field to an element of a column, as text.
pub fn set_field(fields: &mut FieldBuffer, column: usize, array: &dyn Array, index: usize) {
    if let Some(cells) = integers(array, index..index + 1) {
        return fields.set(column, &cells_as_list(&cells), FieldKind::Json);
    }
    match Value::from_arrow(array, index) {
        Value::Null => fields.set(column, b"", FieldKind::Null),
        Value::Json(text) => fields.set(column, text.as_bytes(), FieldKind::Json),
        other => fields.set(column, other.into_text().as_bytes(), FieldKind::Text),
    }
}

fn cells_as_list(cells: &Cells) -> [u8; 2 * CELLS + 1] {
    let mut list = [b','; 2 * CELLS + 1];
    (list[0], list[2 * CELLS]) = (b'[', b']');
    for (cell, digit) in cells.iter().enumerate() {
        list[2 * cell + 1] = b'0' + digit;
    }
    list
}

/// The 81 digits in the elements in `range`, which may be lists like `[[0, 0, 3, …], …]` at any depth.
pub fn integers(array: &dyn Array, range: Range<usize>) -> Option<Cells> {
    if array.nulls().is_some_and(|nulls| range.clone().any(|at| nulls.is_null(at))) {
        // Among zeros a null is a lost clue, which the parser of text reports.
        return None;
    }
    if let Some((values, below)) = items(array, range.clone()) {
        let length = |index| items(array, index..index + 1).map(|(_, items)| items.len());
        let first = length(range.clone().next()?);
        let is_even = range.skip(1).all(|index| length(index) == first);
        return integers(values, below).filter(|_| is_even);
    }
    downcast_integer_array!(
        array => digits(array.values()[range].try_into().ok()?),
        _ => None,
    )
}

#[inline]
fn digits<T: Copy + TryInto<u8>>(numbers: &[T; CELLS]) -> Option<Cells> {
    let mut cells = [0; CELLS];
    (narrow(numbers, &mut cells) <= 9).then_some(cells)
}

/// Narrows integers without a branch, so that it vectorises, and returns the largest.
#[inline(always)]
pub fn narrow<T: Copy + TryInto<u8>>(numbers: &[T], cells: &mut [u8]) -> u8 {
    let mut largest = 0;
    for (cell, &number) in cells.iter_mut().zip(numbers) {
        *cell = number.try_into().unwrap_or(u8::MAX);
        largest = largest.max(*cell);
    }
    largest
}
