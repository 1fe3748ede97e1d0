//! Reads boards from typed columns: text, bytes, or flat or nested lists of cells.

use std::borrow::Cow;
use std::ops::Range;

use arrow_array::{Array, ArrayRef, downcast_integer_array};

use crate::board::{CELLS, Cells};
use crate::input::board_text::cells::{self, Blank, Reading, Spelled};
use crate::input::chunk::Source;
use crate::input::schema::Place;
use crate::input::{Damage, Rows};
use crate::value::Value;
use crate::value::typed::{bytes_at, items};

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
                let shown = || Value::from_arrow(array, index).into_text();
                let text = if board.is_err() { shown() } else { "".into() };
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
        if arrays().all(|array| array.is_null(index)) {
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
        value => cells::board(&board_text(value), pad_zeros),
    }
}

/// An element as the readers of boards should see it.
pub(in crate::input) fn text_at(array: &dyn Array, index: usize) -> Cow<'_, str> {
    board_text(Value::from_arrow(array, index))
}

fn board_text(value: Value<'_>) -> Cow<'_, str> {
    match value {
        // A null in a list of cells is a blank.
        Value::Json(list) if list.starts_with('[') => list.replace("null", ".").into(),
        other => other.into_text(),
    }
}

/// The 81 digits below the elements in `range`, through any depth of equally long lists.
fn integers(array: &dyn Array, range: Range<usize>) -> Option<Cells> {
    let has_nulls = array.nulls().is_some_and(|nulls| range.clone().any(|at| nulls.is_null(at)));
    if let Some((values, below)) = items(array, range.clone()) {
        let length = |index| items(array, index..index + 1).map(|(_, items)| items.len());
        let first = length(range.clone().next()?);
        let is_even = range.skip(1).all(|index| length(index) == first);
        return integers(values, below).filter(|_| is_even && !has_nulls);
    }
    downcast_integer_array!(
        array => {
            let numbers: &[_; CELLS] = array.values()[range.clone()].try_into().ok()?;
            if !has_nulls {
                return digits(numbers);
            }
            // What is stored under a null may be anything.
            let cell = |at| if array.is_null(range.start + at) { 0 } else { numbers[at] };
            digits(&std::array::from_fn(cell))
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
