//! Boards in Python's containers, which workers can read without the GIL and without a copy.

use std::ops::Range;

use arrow_array::ArrayRef;
use arrow_schema::DataType;
use numpy::{Element, PyReadonlyArray2};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3_arrow::input::AnyArray;

use crate::Puzzle;
use crate::board::CELLS;
use crate::input::{BoardSyntax, Damage, arrow};
use crate::rows::Value;

/// The package has checked the shape of a NumPy array, and made it contiguous.
#[derive(FromPyObject)]
pub enum Container<'py> {
    U8(PyReadonlyArray2<'py, u8>),
    U16(PyReadonlyArray2<'py, u16>),
    U32(PyReadonlyArray2<'py, u32>),
    U64(PyReadonlyArray2<'py, u64>),
    Arrow { column: Chunks },
    Texts(Vec<Option<PyBackedStr>>),
}

pub struct Chunks(Vec<ArrayRef>);

/// A container's boards.
pub trait Boards: Sync {
    fn len(&self) -> usize;
    fn read(&self, range: Range<usize>, each: &mut dyn FnMut(Result<&Puzzle, Damage>));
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
            Self::Arrow { column: Chunks(chunks) } => {
                match chunks.first().map(|chunk| chunk.data_type()) {
                    Some(kind) if !may_hold_boards(kind) => Err(PyTypeError::new_err(format!(
                        "expected a column of strings or of lists of integers, not of {kind}"
                    ))),
                    _ => Ok(Box::new(&chunks[..])),
                }
            }
        }
    }
}

impl FromPyObject<'_, '_> for Chunks {
    type Error = PyErr;

    fn extract(object: Borrowed<PyAny>) -> PyResult<Self> {
        Ok(Self(object.extract::<AnyArray>()?.into_chunked_array()?.into_inner().0))
    }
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

    fn read(&self, range: Range<usize>, each: &mut dyn FnMut(Result<&Puzzle, Damage>)) {
        for numbers in &self[range] {
            each(arrow::digits(numbers).map(Puzzle).as_ref().ok_or(Damage::OutOfRange));
        }
    }
}

impl Boards for &[Option<PyBackedStr>] {
    fn len(&self) -> usize {
        <[_]>::len(self)
    }

    fn read(&self, range: Range<usize>, each: &mut dyn FnMut(Result<&Puzzle, Damage>)) {
        let parse = |text: &str| {
            Puzzle::from_ascii(text.as_bytes())
                .map_or_else(|| Ok(BoardSyntax::default().board(text)?.puzzle()), Ok)
        };
        for text in &self[range] {
            each(text.as_deref().map_or(Err(Damage::Null), parse).as_ref().map_err(Damage::clone));
        }
    }
}

impl Boards for &[ArrayRef] {
    fn len(&self) -> usize {
        self.iter().map(|chunk| chunk.len()).sum()
    }

    fn read(&self, mut range: Range<usize>, each: &mut dyn FnMut(Result<&Puzzle, Damage>)) {
        for chunk in *self {
            for index in range.start..range.end.min(chunk.len()) {
                let other = || match Value::from_arrow(chunk, index) {
                    Value::Null => Err(Damage::Null),
                    value => Ok(BoardSyntax::default().board(&value.into_text())?.puzzle()),
                };
                let board = arrow::plain_board_at(chunk, index).map_or_else(other, Ok);
                each(board.as_ref().map_err(Damage::clone));
            }
            range = range.start.saturating_sub(chunk.len())..range.end.saturating_sub(chunk.len());
        }
    }
}
