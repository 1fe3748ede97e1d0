//! Boards in Python's containers, which workers can read without the GIL and without a copy.

use std::borrow::Cow;
use std::ops::Range;

use arrow_array::ArrayRef;
use arrow_schema::DataType;
use numpy::PyArrayDescrMethods;
use numpy::{Element, PyReadonlyArray1, PyReadonlyArrayDyn, PyUntypedArray, PyUntypedArrayMethods};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::{PyList, PyTuple};
use pyo3_arrow::input::AnyArray;

use crate::board::{BoardView, CELLS, PencilMarks, spell};
use crate::input::{BoardSyntax, arrow};
use crate::rows::value::typed::bytes_at;
use crate::rows::{Damage, Rows, Value};

/// The package has checked the shape of a NumPy array, and made it contiguous and unsigned.
pub enum Container<'py> {
    U8(PyReadonlyArrayDyn<'py, u8>),
    U16(PyReadonlyArrayDyn<'py, u16>),
    U32(PyReadonlyArrayDyn<'py, u32>),
    U64(PyReadonlyArrayDyn<'py, u64>),
    /// An array, and whether each of its boards is missing.
    Masked(Box<Self>, PyReadonlyArray1<'py, bool>),
    Arrow(Vec<ArrayRef>),
    Texts(Vec<Option<PyBackedStr>>),
}

/// A container's boards.
pub trait Boards: Sync {
    fn len(&self) -> usize;
    fn read(&self, range: Range<usize>, each: &mut dyn FnMut(Item));

    /// The shape of an array of numbers, from the number of its boards on.
    fn dimensions(&self) -> Option<&[usize]> {
        None
    }
}

/// One board, as its container holds it.
pub enum Item<'a> {
    /// From a container that has no text at all. A number beyond a byte is 255.
    Digits {
        cells: &'a [u8],
        largest: u8,
    },
    Text(&'a [u8]),
    Missing,
}

impl Item<'_> {
    #[inline]
    pub fn push_as_puzzle(self, line: u64, syntax: &BoardSyntax, rows: &mut Rows) {
        let notation = &syntax.notation;
        let damage = match self {
            Self::Digits { cells, .. } if notation.kind.has_marks => match as_marks(cells) {
                Some(marks) => {
                    let clues = marks.clues();
                    return rows
                        .push_board(line, BoardView { marks: Some(&marks), ..clues.view() });
                }
                None => Damage::NoMarks,
            },
            Self::Digits { cells, largest } if usize::from(largest) <= notation.size() => {
                return rows.push_board(line, notation.view(cells));
            }
            Self::Digits { .. } => Damage::OutOfRange(notation.size()),
            Self::Text(text) if notation.push_plain(line, text, rows) => return,
            Self::Text(text) => match syntax.puzzle(&as_field(text)) {
                Ok(board) => return board.push(line, notation, rows),
                Err(damage) => damage,
            },
            Self::Missing => Damage::Null,
        };
        rows.push_damaged(line, damage, b"");
    }

    #[inline]
    pub fn push_as_answer(self, syntax: &BoardSyntax, rows: &mut Rows) {
        let size = syntax.notation.size();
        match self {
            Self::Digits { cells, largest } if usize::from(largest) <= size => {
                rows.push_answer_digits(Ok(cells));
            }
            Self::Digits { cells, .. } => {
                rows.push_answer_board(Err(Damage::OutOfRange(size).with_tokens(cells, size)))
            }
            Self::Text(text) => {
                let answer = match syntax.plain_answer(text) {
                    Some(answer) => Ok(answer),
                    None => syntax.answer_to(rows.next_puzzle_to_answer(), &as_field(text)),
                };
                rows.push_answer_digits(answer.as_deref());
            }
            Self::Missing => rows.push_answer_board(Err(Damage::Null)),
        }
    }

    pub fn to_text(&self) -> Option<String> {
        match self {
            Self::Text(text) if !text.is_empty() => Some(as_field(text).into()),
            _ => None,
        }
    }

    pub fn to_digits(&self) -> Option<Vec<u8>> {
        if let Self::Digits { cells, .. } = self { Some(cells.to_vec()) } else { None }
    }
}

/// Pencil marks as numbers: each digit or a 0 in its own place.
pub fn as_marks(numbers: &[u8]) -> Option<PencilMarks> {
    let numbers: [u8; PencilMarks::CHARACTERS] = numbers.try_into().ok()?;
    PencilMarks::from_ascii(&numbers.map(|number| number.saturating_add(b'0')))
}

/// A list arrives as text, and one of pencil marks must lose its commas and brackets to be read.
fn as_field(text: &[u8]) -> Cow<'_, str> {
    let field = String::from_utf8_lossy(text);
    if text.len() >= 2 * PencilMarks::CHARACTERS - 1 {
        let joined = field.replace([' ', ',', '[', ']'], "");
        if PencilMarks::from_ascii(joined.as_bytes()).is_some() {
            return joined.into();
        }
    }
    field
}

impl<'py> FromPyObject<'_, 'py> for Container<'py> {
    type Error = PyErr;

    /// Trying each variant in turn would cost a call on one puzzle more than solving it.
    fn extract(object: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        if object.is_instance_of::<PyList>() {
            return Ok(Self::Texts(object.extract()?));
        }
        if object.is_instance_of::<PyTuple>() {
            let (digits, is_missing) = object.extract()?;
            return Ok(Self::Masked(Box::new(digits), is_missing));
        }
        let Ok(array) = object.cast::<PyUntypedArray>() else {
            let column: AnyArray = object.getattr("column")?.extract()?;
            let (chunks, field) = column.into_chunked_array()?.into_inner();
            if !chunks.is_empty() {
                check_type(field.data_type())?;
            }
            return Ok(Self::Arrow(chunks));
        };
        Ok(match array.dtype().itemsize() {
            1 => Self::U8(object.extract()?),
            2 => Self::U16(object.extract()?),
            4 => Self::U32(object.extract()?),
            _ => Self::U64(object.extract()?),
        })
    }
}

impl Container<'_> {
    pub fn boards(&self) -> PyResult<Box<dyn Boards + '_>> {
        fn numbers<'a, T: Element + Copy + TryInto<u8>>(
            array: &'a PyReadonlyArrayDyn<T>,
        ) -> PyResult<Box<dyn Boards + 'a>> {
            Ok(Box::new(Numbers { numbers: array.as_slice()?, dimensions: array.shape().into() }))
        }
        match self {
            Self::U8(array) => numbers(array),
            Self::U16(array) => numbers(array),
            Self::U32(array) => numbers(array),
            Self::U64(array) => numbers(array),
            Self::Masked(array, is_missing) => {
                Ok(Box::new(Masked { boards: array.boards()?, is_missing: is_missing.as_slice()? }))
            }
            Self::Texts(texts) => Ok(Box::new(&texts[..])),
            Self::Arrow(chunks) => Ok(Box::new(&chunks[..])),
        }
    }
}

fn check_type(kind: &DataType) -> PyResult<()> {
    if may_hold_boards(kind) {
        return Ok(());
    }
    let hint = match kind.is_numeric() {
        true => "; a board loses digits as a number, so read the column with dtype=str",
        false => "",
    };
    Err(PyTypeError::new_err(format!(
        "expected a column of strings or of lists of integers, not of {kind}{hint}"
    )))
}

fn may_hold_boards(kind: &DataType) -> bool {
    use DataType::*;
    match kind {
        Null | Utf8 | LargeUtf8 | Utf8View => true,
        Binary | LargeBinary | BinaryView | FixedSizeBinary(_) => true,
        Dictionary(_, values) => may_hold_boards(values),
        List(item) | LargeList(item) | FixedSizeList(item, _) => {
            item.data_type().is_integer() || may_hold_boards(item.data_type())
        }
        _ => false,
    }
}

struct Numbers<'a, T> {
    numbers: &'a [T],
    dimensions: Vec<usize>,
}

impl<T: Copy + Sync + TryInto<u8>> Boards for Numbers<'_, T> {
    fn len(&self) -> usize {
        self.dimensions[0]
    }

    fn read(&self, range: Range<usize>, each: &mut dyn FnMut(Item)) {
        let length: usize = self.dimensions[1..].iter().product();
        let mut buffer = [0; PencilMarks::CHARACTERS];
        for numbers in self.numbers[range.start * length..range.end * length].chunks_exact(length) {
            // With a length that it knows, the compiler does better.
            let largest = match length {
                CELLS => arrow::narrow(&numbers[..CELLS], &mut buffer[..CELLS]),
                _ => arrow::narrow(numbers, &mut buffer),
            };
            each(Item::Digits { cells: &buffer[..length], largest });
        }
    }

    fn dimensions(&self) -> Option<&[usize]> {
        Some(&self.dimensions)
    }
}

struct Masked<'a> {
    boards: Box<dyn Boards + 'a>,
    is_missing: &'a [bool],
}

impl Boards for Masked<'_> {
    fn len(&self) -> usize {
        self.boards.len()
    }

    fn read(&self, range: Range<usize>, each: &mut dyn FnMut(Item)) {
        let mut is_missing = self.is_missing[range.clone()].iter();
        self.boards.read(range, &mut |item| {
            each(if is_missing.next() == Some(&true) { Item::Missing } else { item });
        });
    }

    fn dimensions(&self) -> Option<&[usize]> {
        self.boards.dimensions()
    }
}

impl Boards for &[Option<PyBackedStr>] {
    fn len(&self) -> usize {
        <[_]>::len(self)
    }

    fn read(&self, range: Range<usize>, each: &mut dyn FnMut(Item)) {
        for text in &self[range] {
            match text {
                Some(text) => each(Item::Text(text.as_bytes())),
                None => each(Item::Missing),
            }
        }
    }
}

impl Boards for &[ArrayRef] {
    fn len(&self) -> usize {
        self.iter().map(|chunk| chunk.len()).sum()
    }

    fn read(&self, mut range: Range<usize>, each: &mut dyn FnMut(Item)) {
        for chunk in *self {
            for index in range.start..range.end.min(chunk.len()) {
                read_element(chunk, index, each);
            }
            range = range.start.saturating_sub(chunk.len())..range.end.saturating_sub(chunk.len());
        }
    }
}

#[inline]
fn read_element(array: &ArrayRef, index: usize, each: &mut dyn FnMut(Item)) {
    if let Some(text) = bytes_at(array, index) {
        return each(Item::Text(text));
    }
    if let Some(cells) = arrow::integers(array, index..index + 1) {
        return each(Item::Text(&spell(&cells, b'.')));
    }
    match Value::from_arrow(array, index) {
        Value::Null => each(Item::Missing),
        value => each(Item::Text(value.into_text().as_bytes())),
    }
}
