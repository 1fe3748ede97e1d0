//! Boards in Python's containers, which workers can read without the GIL and without a copy.

use std::ops::Range;

use arrow_array::ArrayRef;
use arrow_schema::DataType;
use numpy::PyArrayDescrMethods;
use numpy::{Element, PyReadonlyArray2, PyUntypedArray, PyUntypedArrayMethods};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::PyList;
use pyo3_arrow::input::AnyArray;

use crate::board::{CELLS, Cells, Puzzle, spell};
use crate::input::{BoardSyntax, arrow};
use crate::rows::value::typed::bytes_at;
use crate::rows::{Damage, Rows, Value};

/// The package has checked the shape of a NumPy array, and made it contiguous and unsigned.
pub enum Container<'py> {
    U8(PyReadonlyArray2<'py, u8>),
    U16(PyReadonlyArray2<'py, u16>),
    U32(PyReadonlyArray2<'py, u32>),
    U64(PyReadonlyArray2<'py, u64>),
    Arrow(Vec<ArrayRef>),
    Texts(Vec<Option<PyBackedStr>>),
}

/// A container's boards.
pub trait Boards: Sync {
    fn len(&self) -> usize;
    fn read(&self, range: Range<usize>, each: &mut dyn FnMut(Item));
}

/// One board, as its container holds it.
pub enum Item<'a> {
    /// From a container that has no text at all.
    Digits(&'a Cells),
    Text(&'a [u8]),
    Damaged(Damage),
}

impl Item<'_> {
    #[inline]
    pub fn push_as_puzzle(self, line: u64, syntax: &BoardSyntax, rows: &mut Rows) {
        match self {
            Self::Digits(cells) => rows.push_board(line, Puzzle(*cells).view()),
            Self::Text(text) if rows.push_plain(line, text) => {}
            Self::Text(text) => match syntax.puzzle(&String::from_utf8_lossy(text)) {
                Ok(board) => board.push(line, &syntax.notation, rows),
                Err(damage) => rows.push_damaged(line, damage, b""),
            },
            Self::Damaged(damage) => rows.push_damaged(line, damage, b""),
        }
    }

    #[inline]
    pub fn into_answer(
        self,
        puzzle: Option<crate::board::BoardView>,
        syntax: &BoardSyntax,
    ) -> Result<Puzzle, Damage> {
        match self {
            Self::Digits(cells) => Ok(Puzzle(*cells)),
            Self::Text(text) => match Puzzle::from_ascii(text) {
                Some(answer) => Ok(answer),
                None => syntax
                    .answer_to(puzzle, &String::from_utf8_lossy(text))
                    .map(|digits| Puzzle::from_digits(&digits).expect("the syntax is that of 9x9")),
            },
            Self::Damaged(damage) => Err(damage),
        }
    }
}

impl<'py> FromPyObject<'_, 'py> for Container<'py> {
    type Error = PyErr;

    /// Trying each variant in turn would cost a call on one puzzle more than solving it.
    fn extract(object: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        if object.is_instance_of::<PyList>() {
            return Ok(Self::Texts(object.extract()?));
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
            array: &'a PyReadonlyArray2<T>,
        ) -> PyResult<Box<dyn Boards + 'a>> {
            Ok(Box::new(array.as_slice()?.as_chunks::<CELLS>().0))
        }
        match self {
            Self::U8(array) => numbers(array),
            Self::U16(array) => numbers(array),
            Self::U32(array) => numbers(array),
            Self::U64(array) => numbers(array),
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

impl<T: Copy + Sync + TryInto<u8>> Boards for &[[T; CELLS]] {
    fn len(&self) -> usize {
        <[_]>::len(self)
    }

    fn read(&self, range: Range<usize>, each: &mut dyn FnMut(Item)) {
        for numbers in &self[range] {
            match &arrow::digits(numbers) {
                Some(cells) => each(Item::Digits(cells)),
                None => each(Item::Damaged(Damage::OutOfRange)),
            }
        }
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
                None => each(Item::Damaged(Damage::Null)),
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
        Value::Null => each(Item::Damaged(Damage::Null)),
        value => each(Item::Text(value.into_text().as_bytes())),
    }
}
