//! One array as a column of a table: what its shape makes a row, and the bytes of its next rows.

use std::io::{self, BufReader, Read};

use npyz::{NpyHeader, Order};

use super::element::ElementType;
use crate::board::Shape;
use crate::input::error::InputErrorKind;
use crate::input::source::Spool;
use crate::message::text::excerpt;

/// NumPy itself refuses a longer one.
const MAX_HEADER_BYTES: u64 = 10_000;

pub struct ArrayReader<'a> {
    pub column: ArrayColumn,
    /// `None` for a scalar, which stands in every row.
    pub rows: Option<u64>,
    scalar: Vec<u8>,
    /// One for all elements or, in Fortran's order, one for each place in a row.
    readers: Vec<Box<dyn Read + 'a>>,
}

#[derive(Clone, Copy)]
pub struct ArrayColumn {
    pub element: ElementType,
    /// The elements in a row: the cells of a board, or 1.
    pub length: usize,
}

impl ArrayColumn {
    pub fn row_bytes(self) -> usize {
        self.length * self.element.bytes
    }

    pub fn holds_boards(self) -> bool {
        self.length > 1 && self.element.is_number()
    }
}

pub fn read_header(bytes: &mut dyn Read) -> Result<NpyHeader, InputErrorKind> {
    let header = ShallowBrackets { bytes: bytes.take(MAX_HEADER_BYTES), depth: 0 };
    NpyHeader::from_reader(header).map_err(|error| match error.kind() {
        io::ErrorKind::InvalidData | io::ErrorKind::UnexpectedEof => {
            InputErrorKind::Array("the array's header is damaged or cut short".into())
        }
        _ => error.into(),
    })
}

/// Fails on `[[[[…`, of which each bracket doubles the time that a header takes to parse.
struct ShallowBrackets<R> {
    bytes: R,
    depth: usize,
}

impl<R: Read> Read for ShallowBrackets<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.bytes.read(buffer)?;
        for byte in &buffer[..length] {
            match byte {
                b'(' | b'[' | b'{' if self.depth == 8 => {
                    return Err(io::ErrorKind::InvalidData.into());
                }
                b'(' | b'[' | b'{' => self.depth += 1,
                b')' | b']' | b'}' => self.depth = self.depth.saturating_sub(1),
                _ => {}
            }
        }
        Ok(length)
    }
}

impl<'a> ArrayReader<'a> {
    /// An array with one axis is one board if it has as many numbers, unless it `is_column`.
    pub fn open(
        header: &NpyHeader,
        mut bytes: Box<dyn Read + 'a>,
        is_column: bool,
        token_offset: i64,
        given: Option<Shape>,
    ) -> Result<Self, InputErrorKind> {
        let element = ElementType::of(&header.dtype()).ok_or_else(|| {
            let found = excerpt(&header.dtype().descr().replace('\'', ""), 40);
            InputErrorKind::Array(format!(
                "the array's type is `{found}`, and only numbers and text can be read"
            ))
        })?;
        let is_board = |lengths: &[u64]| {
            !element.is_text()
                && match *lengths {
                    [cells] => usize::try_from(cells).ok().and_then(Shape::of_cells).is_some(),
                    [rows, columns] => {
                        rows == columns
                            && usize::try_from(rows).ok().and_then(Shape::of_size).is_some()
                    }
                    _ => false,
                }
        };
        let is_one_board = match (header.shape(), given) {
            ([16, 16], Some(shape)) => shape.size() == 16,
            // It is one 16x16 board, or 16 boards of 4x4, which have no number above 4.
            ([16, 16], None) if element.is_number() => {
                let mut all = Vec::new();
                bytes.by_ref().take(256 * element.bytes as u64).read_to_end(&mut all)?;
                let numbers =
                    all.chunks_exact(element.bytes).filter_map(|it| element.whole_number(it));
                let high = numbers
                    .filter(|it| (5..=16).contains(&it.saturating_sub(token_offset)))
                    .count();
                bytes = Box::new(io::Cursor::new(all).chain(bytes));
                high > 2
            }
            (lengths, _) => !is_column && is_board(lengths),
        };
        // An axis of length 1, such as a channel, changes nothing.
        let inner = Vec::from_iter(header.shape().iter().skip(1).copied().filter(|&it| it != 1));
        let (rows, row_shape) = match *header.shape() {
            _ if is_one_board => (Some(1), header.shape()),
            [] => (None, &inner[..]),
            [rows, ..] if inner.is_empty() || is_board(&inner) => (Some(rows), &inner[..]),
            _ => return Err(wrong_shape(header.shape())),
        };
        let column = ArrayColumn { element, length: row_shape.iter().product::<u64>() as usize };
        let readers = if header.order() == Order::Fortran && column.length > 1 {
            let spool = Spool::new(bytes)?;
            let place = |cell| {
                if let [size, _] = *row_shape { cell % size * size + cell / size } else { cell }
            };
            let start = |cell| rows.unwrap_or(1).saturating_mul(place(cell) * element.bytes as u64);
            (0..column.length as u64)
                .map(|cell| Box::new(spool.read_from(start(cell))) as _)
                .collect()
        } else {
            vec![Box::new(BufReader::new(bytes)) as _]
        };
        let mut array = Self { column, rows, scalar: Vec::new(), readers };
        if rows.is_none() {
            array.scalar = array.read(1)?;
        }
        Ok(array)
    }

    /// The next `rows`, one after another. There are fewer if the array is cut short.
    pub fn read(&mut self, rows: usize) -> io::Result<Vec<u8>> {
        if !self.scalar.is_empty() {
            return Ok(self.scalar.repeat(rows));
        }
        let part_bytes = self.column.row_bytes() / self.readers.len();
        let read = |reader: &mut Box<dyn Read + 'a>| {
            let mut part = Vec::with_capacity(rows * part_bytes);
            reader.take((rows * part_bytes) as u64).read_to_end(&mut part).map(|_| part)
        };
        let mut parts = self.readers.iter_mut().map(read).collect::<io::Result<Vec<_>>>()?;
        if parts.len() == 1 {
            return Ok(parts.remove(0));
        }
        let whole_rows = parts.iter().map(|part| part.len() / part_bytes).min().unwrap_or(0);
        let row = |row| parts.iter().flat_map(move |part| &part[row * part_bytes..][..part_bytes]);
        Ok((0..whole_rows).flat_map(row).copied().collect())
    }

    /// Saving to one open file several times puts arrays one after another.
    pub fn expect_end(&mut self) -> io::Result<()> {
        match self.readers.last_mut().expect("an array has a reader").read(&mut [0])? {
            0 => Ok(()),
            _ => Err(io::Error::other(
                "more data follows the array; stack the arrays, and save them as one",
            )),
        }
    }
}

pub fn wrong_shape(shape: &[u64]) -> InputErrorKind {
    let found = excerpt(&Vec::from_iter(shape.iter().map(u64::to_string)).join(", "), 60);
    InputErrorKind::Array(format!(
        "the array's shape is ({found}), not (n, 81) or (n, 9, 9), nor the like for another size"
    ))
}
