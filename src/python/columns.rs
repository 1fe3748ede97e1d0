//! From the columns that any operation declares to arrays, which the workers fill in place.

use numpy::{PyArray1, PyArrayMethods, PyReadwriteArray1};
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;

use crate::board::Shape;
use crate::ops::{Column, ResultRow};
use crate::rating::{Level, Technique};
use crate::report::{Mistake, Problem};
use crate::rows::{Value, ValueKind};
use crate::solver::Status;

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
        "status" => Status::ALL.map(Status::name).into(),
        "problem" => Problem::ALL.map(Problem::name).into(),
        "mistake" => Mistake::ALL.map(Mistake::name).into(),
        "level" => Level::ALL.map(Level::name).into(),
        "technique" => Technique::ALL.map(Technique::name).into(),
        "readable" => vec!["malformed", "ok"],
        _ => Vec::new(),
    }
}

/// Makes `rows` rows of each column, and lets `fill` write them. With `digits`, boards are numbers,
/// and otherwise text.
///
/// `fill` returns the [`Sink::into_texts`] of its parts, in order.
pub fn filled<T, R>(
    py: Python,
    columns: &[Column<T>],
    rows: usize,
    shape: Shape,
    digits: bool,
    fill: impl FnOnce(Sink<T>) -> PyResult<(Vec<Texts>, R)>,
) -> PyResult<(Vec<Array>, R)> {
    let mut arrays: Vec<Array> = columns
        .iter()
        .map(|column| Array::new(py, column, rows, shape))
        .collect::<PyResult<_>>()?;
    let mut borrowed: Vec<PyReadwriteArray1<u8>> =
        arrays.iter().map(|array| array.bytes.bind(py).readwrite()).collect();
    let mut slots = Vec::with_capacity(columns.len());
    for ((column, array), bytes) in columns.iter().zip(&mut arrays).zip(&mut borrowed) {
        let Array { width, present, words, .. } = array;
        slots.push(Slots { column, bytes: bytes.as_slice_mut()?, width: *width, present, words });
    }
    let (texts, result) = fill(Sink { slots, next: 0, digits, texts: Vec::new() })?;
    for (column, text) in texts.into_iter().flatten() {
        arrays[column].texts.push(text);
    }
    Ok((arrays, result))
}

impl Array {
    fn new<T>(py: Python, column: &Column<T>, rows: usize, shape: Shape) -> PyResult<Self> {
        // NumPy asks for huge pages, and Python's own call raises if the memory is not there.
        static ZEROS: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
        let &Column { name, kind, .. } = column;
        let width = width(kind, shape);
        let length = rows.checked_mul(width).ok_or_else(too_many_rows)?;
        let bytes = match length {
            ..1_000_000 => PyArray1::zeros(py, length, false),
            _ => ZEROS.import(py, "numpy", "zeros")?.call1((length, "u1"))?.cast_into()?,
        };
        let (present, words) = (vec![false; rows], words_of(name));
        Ok(Self { name, kind, bytes: bytes.unbind(), width, present, words, texts: Vec::new() })
    }
}

pub fn too_many_rows() -> PyErr {
    PyMemoryError::new_err("the results have too many rows")
}

/// Texts in the order of their rows, each with the index of its column.
pub type Texts = Vec<(usize, String)>;

/// Takes the results for some rows of the arrays.
pub struct Sink<'a, T> {
    slots: Vec<Slots<'a, T>>,
    next: usize,
    digits: bool,
    texts: Texts,
}

struct Slots<'a, T> {
    column: &'a Column<T>,
    bytes: &'a mut [u8],
    width: usize,
    present: &'a mut [bool],
    words: &'a [&'static str],
}

impl<'a, T> Sink<'a, T> {
    pub fn split_off_front(&mut self, rows: usize) -> Self {
        let front = |slots: &mut Slots<'a, T>| {
            let length = rows * slots.width;
            let bytes = slots.bytes.split_off_mut(..length).expect("every row has its place");
            let present = slots.present.split_off_mut(..rows).expect("every row has its place");
            Slots { column: slots.column, bytes, width: slots.width, present, words: slots.words }
        };
        let slots = self.slots.iter_mut().map(front).collect();
        Self { slots, next: 0, digits: self.digits, texts: Vec::new() }
    }

    #[inline]
    pub fn push(&mut self, row: ResultRow<T>) {
        let at = self.next;
        self.next += 1;
        for (index, slots) in self.slots.iter_mut().enumerate() {
            let Slots { column, bytes, width, present, words } = slots;
            let value = (column.value)(row);
            present[at] = match (column.kind, &value) {
                (ValueKind::Board, &Value::Board(cells, _, alphabet)) => {
                    let place = &mut bytes[at * *width..][..*width];
                    match self.digits {
                        true => place.copy_from_slice(cells),
                        false => alphabet.spell_over(cells, place),
                    }
                    true
                }
                (ValueKind::Board, &Value::Spelled(text)) => {
                    bytes.as_chunks_mut().0[at] =
                        if self.digits { text.map(|it| it.saturating_sub(b'0')) } else { *text };
                    true
                }
                // The text of a malformed row is no board.
                (ValueKind::Board | ValueKind::Flag | ValueKind::Text, Value::Null)
                | (ValueKind::Board, Value::Text(_)) => false,
                (ValueKind::Word, Value::Word(word)) => {
                    let place = words.iter().position(|known| known == word);
                    bytes[at] = place.expect("`words_of` has every word") as u8;
                    true
                }
                (ValueKind::Word, Value::Null) => {
                    bytes[at] = words.len() as u8;
                    false
                }
                (ValueKind::Number, Value::Number(number)) => {
                    bytes.as_chunks_mut().0[at] = number.to_ne_bytes();
                    true
                }
                (ValueKind::Number, Value::Null) => {
                    bytes.as_chunks_mut().0[at] = (-1_i64).to_ne_bytes();
                    false
                }
                (ValueKind::Tenths, &Value::Tenths(tenths)) => {
                    bytes.as_chunks_mut().0[at] = (f64::from(tenths) / 10.0).to_ne_bytes();
                    true
                }
                (ValueKind::Tenths, Value::Null) => {
                    bytes.as_chunks_mut().0[at] = f64::NAN.to_ne_bytes();
                    false
                }
                (ValueKind::Flag, &Value::Flag(flag)) => {
                    bytes[at] = flag.into();
                    true
                }
                (ValueKind::Text, Value::Text(text)) => {
                    self.texts.push((index, text.to_string()));
                    true
                }
                _ => unreachable!("`{}` holds what it declares", column.name),
            };
        }
    }

    pub fn into_texts(self) -> Texts {
        assert!(self.slots.iter().all(|it| it.present.len() == self.next), "a row has no result");
        self.texts
    }
}
