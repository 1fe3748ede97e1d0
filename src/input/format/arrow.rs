//! Reads boards from typed columns: strings, or flat or nested lists of integers.

use std::ops::Range;

use arrow_array::cast::AsArray;
use arrow_array::{Array, ArrayRef, downcast_integer_array};
use arrow_schema::DataType;

use crate::board::{CELLS, Cells};
use crate::input::board_text::cells::{self, Blank, Reading, Spelled};
use crate::input::chunk::Source;
use crate::input::schema::Place;
use crate::input::{Damage, Rows};
use crate::value::Value;

/// Some rows of a typed table.
pub struct Batch {
    /// One for each column of the schema that was selected.
    pub columns: Vec<Option<ArrayRef>>,
    pub rows: usize,
    pub first_line: u64,
}

impl Batch {
    pub(in crate::input) fn parse(&self, source: &Source, rows: &mut Rows) {
        let place = source.schema.puzzle;
        for (index, line) in (0..self.rows).zip(self.first_line..) {
            let array = self.column(place.first);
            if !bytes_at(array, index).is_some_and(|text| rows.push_plain(line, text)) {
                let board = self.read(place, index, source.pad_zeros);
                let text = if board.is_err() { text_at(array, index) } else { "".into() };
                rows.push(line, board, text.as_bytes());
            }
            if let Some(place) = source.schema.answer {
                rows.push_answer(
                    self.read(place, index, source.pad_zeros).and_then(|it| it.as_answer()),
                );
            }
        }
        let selected = source.selection.columns.iter();
        rows.arrays.extend(selected.map(|column| column.and_then(|at| self.columns[at].clone())));
    }

    fn column(&self, column: usize) -> &dyn Array {
        self.columns[column].as_deref().expect("boards are always selected")
    }

    fn read(&self, place: Place, index: usize, pad_zeros: bool) -> Result<Spelled, Damage> {
        if place.width == 1 {
            return board_at(self.column(place.first), index, pad_zeros);
        }
        let arrays = || place.columns().map(|column| self.column(column));
        if arrays().any(|array| array.is_null(index)) {
            return Err(Damage::Null);
        }
        cells::from_fields(arrays().map(|array| text_at(array, index))).map(Spelled::from)
    }
}

/// The puzzle in one element of a column.
#[cfg(feature = "python")]
#[inline]
pub fn puzzle_at(array: &dyn Array, index: usize) -> Result<crate::Puzzle, Damage> {
    use crate::Puzzle;

    let plain = bytes_at(array, index).and_then(Puzzle::from_ascii);
    let plain = plain.or_else(|| integers(array, index..index + 1).map(Puzzle));
    plain.map_or_else(|| board_at(array, index, false).map(|board| board.puzzle()), Ok)
}

fn board_at(array: &dyn Array, index: usize, pad_zeros: bool) -> Result<Spelled, Damage> {
    if let Some(digits) = integers(array, index..index + 1) {
        let blank = digits.contains(&0).then_some(Blank::Symbol(b'0'));
        return Ok(Reading { digits, blank }.into());
    }
    // Every rarer type, and every error, goes by the rules for text.
    match Value::from_arrow(array, index) {
        Value::Null => Err(Damage::Null),
        value => cells::board(&value.into_text(), pad_zeros),
    }
}

pub(in crate::input) fn text_at(array: &dyn Array, index: usize) -> std::borrow::Cow<'_, str> {
    Value::from_arrow(array, index).into_text()
}

#[inline]
fn bytes_at(array: &dyn Array, index: usize) -> Option<&[u8]> {
    let text = match array.data_type() {
        DataType::Utf8 => array.as_string::<i32>().value(index),
        DataType::LargeUtf8 => array.as_string::<i64>().value(index),
        DataType::Utf8View => array.as_string_view().value(index),
        _ => return None,
    };
    array.is_valid(index).then_some(text.as_bytes())
}

/// The 81 digits below the elements in `range`, through any depth of equally long lists.
fn integers(array: &dyn Array, range: Range<usize>) -> Option<Cells> {
    if array.nulls().is_some_and(|nulls| range.clone().any(|index| nulls.is_null(index))) {
        return None;
    }
    let below = |values: &dyn Array, offset: &dyn Fn(usize) -> usize| {
        let length = |index| offset(index + 1) - offset(index);
        let even = range.clone().all(|index| length(index) == length(range.start));
        integers(values, offset(range.start)..offset(range.end)).filter(|_| even)
    };
    downcast_integer_array!(
        array => digits(array.values()[range.clone()].try_into().ok()?),
        DataType::List(_) => {
            let list = array.as_list::<i32>();
            below(list.values(), &|index| list.offsets()[index] as usize)
        }
        DataType::LargeList(_) => {
            let list = array.as_list::<i64>();
            below(list.values(), &|index| list.offsets()[index] as usize)
        }
        DataType::FixedSizeList(_, size) => {
            below(array.as_fixed_size_list().values(), &|index| index * *size as usize)
        }
        _ => None,
    )
}

/// Narrows 81 integers without a branch, so that it vectorises.
#[inline]
pub fn digits<T: Copy + TryInto<u8>>(numbers: &[T; CELLS]) -> Option<Cells> {
    let (mut cells, mut largest) = ([0; CELLS], 0);
    for (cell, &number) in cells.iter_mut().zip(numbers) {
        *cell = number.try_into().unwrap_or(u8::MAX);
        largest = largest.max(*cell);
    }
    (largest <= 9).then_some(cells)
}
