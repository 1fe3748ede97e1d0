//! From the columns that any operation declares to arrays, which the workers fill in place.

use numpy::{PyArray1, PyArrayMethods, PyReadwriteArray1};
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;

use crate::board::Shape;
use crate::ops::{Column, ResultRow, fact_columns};
use crate::report::{Mistake, Problem};
use crate::rows::{Value, ValueKind};

/// One column of results.
pub struct Array {
    pub name: &'static str,
    pub kind: ValueKind,
    /// `width` bytes a row: a board's cells, a word's place in `words`, an `int64`, a
    /// `float64` or a `bool`. A null is zeros, the place after the last word, -1, NaN or false.
    pub bytes: Py<PyArray1<u8>>,
    pub width: usize,
    pub present: Vec<bool>,
    pub words: Vec<&'static str>,
    /// A column of text has these instead of bytes, one for each row that is present.
    pub texts: Vec<String>,
}

const fn width(kind: ValueKind, shape: Shape) -> usize {
    match kind {
        ValueKind::Board => shape.cells(),
        ValueKind::Number | ValueKind::Tenths => size_of::<i64>(),
        ValueKind::Word | ValueKind::Flag => 1,
        ValueKind::Text => 0,
    }
}

/// Every word that a column can hold, so that its categories do not depend on the rows.
fn words_of(column: &str) -> Vec<&'static str> {
    match column {
        "problem" => Problem::ALL.map(Problem::name).into(),
        "mistake" => Mistake::ALL.map(Mistake::name).into(),
        "action" => crate::Action::names(),
        "readable" => vec!["malformed", "ok"],
        _ => fact_columns::words_of(column),
    }
}

/// How one column's values are laid out.
pub struct ArrayColumn {
    column: Column,
    width: usize,
    words: Vec<&'static str>,
    /// Whether boards are numbers, and not text.
    digits: bool,
}

impl ArrayColumn {
    pub fn new(column: Column, shape: Shape, digits: bool) -> Self {
        Self { column, width: width(column.kind, shape), words: words_of(column.name), digits }
    }

    /// Puts the row's value in its `place`, or gives it to `keep_text`. Returns whether it has one.
    #[inline(always)]
    fn store(&self, row: &ResultRow, place: &mut [u8], keep_text: impl FnOnce(String)) -> bool {
        let value = (self.column.value)(row);
        match (self.column.kind, &value) {
            (ValueKind::Board, &Value::Board(cells, _, _)) if self.digits => {
                place.copy_from_slice(cells)
            }
            (ValueKind::Board, &Value::Board(cells, _, alphabet)) => {
                alphabet.spell_over(cells, place)
            }
            (ValueKind::Board, &Value::Spelled(text)) if self.digits => {
                place.copy_from_slice(&text.map(|it| it.saturating_sub(b'0')));
            }
            (ValueKind::Board, &Value::Spelled(text)) => place.copy_from_slice(text),
            (ValueKind::Word, Value::Word(word)) => {
                let known = self.words.iter().position(|known| known == word);
                place[0] = known.expect("`words_of` has every word") as u8;
            }
            (ValueKind::Number, Value::Number(number)) => {
                place.copy_from_slice(&number.to_ne_bytes())
            }
            (ValueKind::Tenths, &Value::Tenths(tenths)) => {
                place.copy_from_slice(&(f64::from(tenths) / 10.0).to_ne_bytes());
            }
            (ValueKind::Flag, &Value::Flag(flag)) => place[0] = flag.into(),
            (ValueKind::Text, Value::Text(text)) => keep_text(text.to_string()),
            // The text of a malformed row is no board.
            (_, Value::Null) | (ValueKind::Board, Value::Text(_)) => {
                self.store_null(place);
                return false;
            }
            _ => unreachable!("`{}` holds what it declares", self.column.name),
        }
        true
    }

    #[inline(always)]
    fn store_null(&self, place: &mut [u8]) {
        match self.column.kind {
            ValueKind::Word => place[0] = self.words.len() as u8,
            ValueKind::Number => place.copy_from_slice(&(-1_i64).to_ne_bytes()),
            ValueKind::Tenths => place.copy_from_slice(&f64::NAN.to_ne_bytes()),
            ValueKind::Board | ValueKind::Flag | ValueKind::Text => {}
        }
    }
}

/// Makes `rows` rows of each column, and lets `fill` write them.
///
/// `fill` returns the [`ArraySink::into_texts`] of its parts, in order.
pub fn filled<R>(
    py: Python,
    columns: &[ArrayColumn],
    rows: usize,
    fill: impl FnOnce(ArraySink) -> PyResult<(Vec<Texts>, R)>,
) -> PyResult<(Vec<Array>, R)> {
    let mut arrays: Vec<Array> =
        columns.iter().map(|column| Array::new(py, column, rows)).collect::<PyResult<_>>()?;
    let mut borrowed: Vec<PyReadwriteArray1<u8>> =
        arrays.iter().map(|array| array.bytes.bind(py).readwrite()).collect();
    let mut slots = Vec::with_capacity(columns.len());
    for ((column, array), bytes) in columns.iter().zip(&mut arrays).zip(&mut borrowed) {
        slots.push(Slots { column, bytes: bytes.as_slice_mut()?, present: &mut array.present });
    }
    let (texts, result) = fill(ArraySink { slots, next: 0, texts: Vec::new() })?;
    for (column, text) in texts.into_iter().flatten() {
        arrays[column].texts.push(text);
    }
    Ok((arrays, result))
}

impl Array {
    fn new(py: Python, column: &ArrayColumn, rows: usize) -> PyResult<Self> {
        // NumPy asks for huge pages, and Python's own call raises if the memory is not there.
        static ZEROS: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
        let (Column { name, kind, .. }, width) = (column.column, column.width);
        let length = rows.checked_mul(width).ok_or_else(too_many_rows)?;
        let bytes = match length {
            ..1_000_000 => PyArray1::zeros(py, length, false),
            _ => ZEROS.import(py, "numpy", "zeros")?.call1((length, "u1"))?.cast_into()?,
        };
        let (present, words) = (vec![false; rows], column.words.clone());
        Ok(Self { name, kind, bytes: bytes.unbind(), width, present, words, texts: Vec::new() })
    }
}

pub fn too_many_rows() -> PyErr {
    PyMemoryError::new_err("the results have too many rows")
}

/// Texts in the order of their rows, each with the index of its column.
pub type Texts = Vec<(usize, String)>;

/// Takes the results for some rows of the arrays.
pub struct ArraySink<'a> {
    slots: Vec<Slots<'a>>,
    next: usize,
    texts: Texts,
}

struct Slots<'a> {
    column: &'a ArrayColumn,
    bytes: &'a mut [u8],
    present: &'a mut [bool],
}

impl<'a> ArraySink<'a> {
    pub fn split_off_front(&mut self, rows: usize) -> Self {
        let front = |slots: &mut Slots<'a>| {
            let length = rows * slots.column.width;
            let bytes = slots.bytes.split_off_mut(..length).expect("every row has its place");
            let present = slots.present.split_off_mut(..rows).expect("every row has its place");
            Slots { column: slots.column, bytes, present }
        };
        Self { slots: self.slots.iter_mut().map(front).collect(), next: 0, texts: Vec::new() }
    }

    #[inline]
    pub fn push(&mut self, row: &ResultRow) {
        let at = self.next;
        self.next += 1;
        for (index, Slots { column, bytes, present }) in self.slots.iter_mut().enumerate() {
            let place = &mut bytes[at * column.width..][..column.width];
            present[at] = column.store(row, place, |text| self.texts.push((index, text)));
        }
    }

    /// Copies in results whose place was not known when they were found.
    pub fn append(&mut self, unplaced: UnplacedRows) {
        for (slots, (bytes, present)) in self.slots.iter_mut().zip(&unplaced.parts) {
            slots.bytes[self.next * slots.column.width..][..bytes.len()].copy_from_slice(bytes);
            slots.present[self.next..][..present.len()].copy_from_slice(present);
        }
        self.next += unplaced.rows;
        self.texts.extend(unplaced.texts);
    }

    pub fn into_texts(self) -> Texts {
        assert!(self.slots.iter().all(|it| it.present.len() == self.next), "a row has no result");
        self.texts
    }
}

/// The results of one task, whose place is known only when those of all earlier ones are.
pub struct UnplacedRows<'a> {
    columns: &'a [ArrayColumn],
    /// For each column, its bytes and which rows have a value.
    parts: Vec<(Vec<u8>, Vec<bool>)>,
    pub rows: usize,
    texts: Texts,
}

impl<'a> UnplacedRows<'a> {
    pub fn new(columns: &'a [ArrayColumn]) -> Self {
        Self { columns, parts: vec![Default::default(); columns.len()], rows: 0, texts: Vec::new() }
    }

    pub fn push(&mut self, row: &ResultRow) {
        self.rows += 1;
        for (index, (column, (bytes, present))) in
            self.columns.iter().zip(&mut self.parts).enumerate()
        {
            let start = bytes.len();
            bytes.resize(start + column.width, 0);
            present.push(
                column.store(row, &mut bytes[start..], |text| self.texts.push((index, text))),
            );
        }
    }
}
