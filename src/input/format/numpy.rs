//! Turns NumPy arrays into the lines of a table, with a column for each array.

use std::io::{self, BufReader, ErrorKind, Read, Write};

use super::converted::ConvertedLines;
use crate::board::{CELLS, NO_BOARD, Shape};
use crate::input::board::{FROM_ONE, GivenNotation, Notation};
use crate::input::error::InputErrorKind;
use crate::input::limits::{MAX_RECORD_BYTES, SAMPLE_ROWS};
use crate::input::source::Spool;
use crate::message::text::excerpt;

/// NumPy itself refuses a longer one.
const MAX_HEADER_BYTES: u64 = 10_000;

/// The header is a Python literal that differs from JSON only in these.
const PYTHON_TO_JSON: [(&str, &str); 7] = [
    ("'", "\""),
    ("(", "["),
    (")", "]"),
    ("True", "true"),
    ("False", "false"),
    (",]", "]"),
    (",}", "}"),
];

#[derive(serde::Deserialize)]
struct ArrayHeader {
    descr: String,
    fortran_order: bool,
    shape: Vec<u64>,
}

#[derive(Clone, Copy)]
struct NumberType {
    kind: u8,
    bytes: usize,
    is_big_endian: bool,
}

struct ArrayReader<'a> {
    name: String,
    number_type: NumberType,
    /// `None` for a scalar, which stands in every row.
    rows: Option<u64>,
    /// The cells of a board, or 1 for a column of numbers.
    row_length: usize,
    /// One for all numbers or, in Fortran's order, one for each place in a row.
    readers: Vec<Box<dyn Read + 'a>>,
    row: Vec<u8>,
    numbers: Vec<i64>,
}

/// The arrays' names, and their rows as CSV, whose size and symbols it adds to `given`.
pub fn into_lines<'a>(
    sources: Vec<(String, Box<dyn Read + 'a>)>,
    token_offset: Option<i64>,
    given: &mut GivenNotation,
) -> Result<(Vec<String>, Box<dyn Read + 'a>), InputErrorKind> {
    let members = sources.iter().map(|(name, _)| format!("{name}.npy")).collect();
    let is_alone = sources.len() == 1;
    let with_header = |(name, mut bytes): (String, Box<dyn Read + 'a>)| {
        Ok((name, read_header(&mut bytes)?, bytes))
    };
    let opened = sources.into_iter().map(with_header).collect::<Result<Vec<_>, InputErrorKind>>();
    let opened = opened.and_then(|sources| {
        // Beside other arrays, 16 or 100 numbers are a column. So are 81, beside 81 boards.
        let has_81_rows =
            sources.iter().any(|(_, header, _)| matches!(header.shape[..], [81, _, ..]));
        let open = |(name, header, bytes): (String, ArrayHeader, _)| {
            let is_column = !is_alone
                && header.shape.len() == 1
                && (has_81_rows || header.shape != [CELLS as u64]);
            ArrayReader::open(name, &header, bytes, is_column, token_offset, given)
        };
        sources.into_iter().map(open).collect::<Result<Vec<_>, _>>()
    });
    let rows = opened.iter().flatten().find_map(|array| array.rows);
    let mut arrays = match opened {
        Ok(arrays) if arrays.iter().all(|array| array.rows.is_none() || array.rows == rows) => {
            arrays
        }
        Err(error) if is_alone => return Err(error),
        _ => return Err(InputErrorKind::SeveralMembers(members)),
    };
    let mut lengths =
        arrays.iter().filter(|array| array.holds_boards()).map(|array| array.row_length);
    let cells = lengths.next().ok_or_else(|| match arrays[0].row_length {
        1 => wrong_shape(rows.as_slice()),
        _ => InputErrorKind::Array("the array holds booleans, which are no boards".into()),
    })?;
    if lengths.any(|length| length != cells) {
        return Err(InputErrorKind::SeveralMembers(members));
    }
    let shape = Shape::of_cells(cells).expect("no other array opens");
    if let Some(wanted) = given.shape().filter(|wanted| wanted.size() != shape.size()) {
        return Err(InputErrorKind::Array(format!("the array holds {shape} boards, not {wanted}")));
    }
    let notation =
        Notation::new(shape, given.symbols.as_ref().map_or(FROM_ONE, |it| it.as_bytes()));
    given.symbols = Some(notation.symbols());
    let names = arrays.iter().map(|array| array.name.clone()).collect();
    let (mut rows_left, mut first_lines) = (rows.unwrap_or(0), Vec::new());
    let mut range = NumberRange::default();
    let mut write_row = move |out: &mut Vec<u8>, range: &mut NumberRange| {
        let Some(left) = rows_left.checked_sub(1) else {
            return arrays.iter_mut().try_for_each(ArrayReader::expect_end).map(|()| false);
        };
        rows_left = left;
        for array in &mut arrays {
            array.write_row(out, token_offset, &notation, range)?;
            out.push(b',');
        }
        out.pop();
        out.push(b'\n');
        Ok(true)
    };
    for _ in 0..SAMPLE_ROWS {
        write_row(&mut first_lines, &mut range)?;
    }
    if token_offset.is_none() && 2 * range.boards_too_high > range.boards {
        return Err(InputErrorKind::Tokens(range.least, range.greatest, shape.size() as i64));
    }
    let rest = ConvertedLines::new(move |out: &mut Vec<u8>| write_row(out, &mut range));
    Ok((names, Box::new(io::Cursor::new(first_lines).chain(rest))))
}

/// The numbers in the boards so far.
struct NumberRange {
    least: i64,
    greatest: i64,
    boards: u64,
    boards_too_high: u64,
}

impl Default for NumberRange {
    fn default() -> Self {
        Self { least: i64::MAX, greatest: 0, boards: 0, boards_too_high: 0 }
    }
}

impl<'a> ArrayReader<'a> {
    fn open(
        name: String,
        header: &ArrayHeader,
        mut bytes: Box<dyn Read + 'a>,
        is_column: bool,
        token_offset: Option<i64>,
        given: &GivenNotation,
    ) -> Result<Self, InputErrorKind> {
        let is_readable = |it: &NumberType| it.kind != b'U' || is_column || header.shape.is_empty();
        let number_type = NumberType::parse(&header.descr).filter(is_readable).ok_or_else(|| {
            let found = excerpt(&header.descr, 20);
            InputErrorKind::Array(format!(
                "the array's type is `{found}`, and only integers and floats of up to 64 bits can be read"
            ))
        })?;
        // An axis of length 1, such as a channel, changes nothing.
        let inner: Vec<u64> = header.shape.iter().skip(1).copied().filter(|&it| it != 1).collect();
        let is_board = |lengths: &[u64]| match *lengths {
            [cells] => usize::try_from(cells).ok().and_then(Shape::of_cells).is_some(),
            [rows, columns] => {
                rows == columns && usize::try_from(rows).ok().and_then(Shape::of_size).is_some()
            }
            _ => false,
        };
        let is_one_board = match (&header.shape[..], given.shape()) {
            ([16, 16], Some(shape)) => shape.size() == 16,
            // It is one 16x16 board, or 16 of 4x4, whose numbers are low.
            ([16, 16], None) => {
                let (mut start, mut numbers) = (vec![0; 256 * number_type.bytes], [0; 256]);
                bytes.read_exact(&mut start).map_err(cut_short)?;
                number_type.read_all(&start, &mut numbers);
                bytes = Box::new(io::Cursor::new(start).chain(bytes));
                let high =
                    |it: &&i64| (5..=16).contains(&it.saturating_sub(token_offset.unwrap_or(0)));
                numbers.iter().filter(high).count() > 2
            }
            _ if is_column => false,
            (lengths, _) => is_board(lengths),
        };
        let (rows, row_shape) = match header.shape[..] {
            _ if is_one_board => (Some(1), &header.shape[..]),
            [] => (None, &inner[..]),
            [rows, ..] if inner.is_empty() || is_board(&inner) => (Some(rows), &inner[..]),
            _ => return Err(wrong_shape(&header.shape)),
        };
        let row_length = row_shape.iter().product::<u64>() as usize;
        let readers = if header.fortran_order && row_length > 1 {
            let spool = Spool::new(bytes)?;
            let place = |cell| match *row_shape {
                [size, _] => cell % size * size + cell / size,
                _ => cell,
            };
            let start =
                |cell| rows.unwrap_or(1).saturating_mul(place(cell) * number_type.bytes as u64);
            (0..row_length as u64).map(|cell| Box::new(spool.read_from(start(cell))) as _).collect()
        } else {
            vec![Box::new(BufReader::with_capacity(64 << 10, bytes)) as _]
        };
        let (row, numbers) = (vec![0; row_length * number_type.bytes], vec![0; row_length]);
        let mut array = Self { name, number_type, rows, row_length, readers, row, numbers };
        if rows.is_none() {
            array.read_row()?;
        }
        Ok(array)
    }

    fn holds_boards(&self) -> bool {
        self.row_length > 1 && self.number_type.kind != b'b'
    }

    fn read_row(&mut self) -> io::Result<()> {
        let part = self.row.len() / self.readers.len();
        let mut parts = self.readers.iter_mut().zip(self.row.chunks_mut(part));
        parts.try_for_each(|(reader, bytes)| reader.read_exact(bytes).map_err(cut_short))
    }

    /// Saving to one open file several times puts arrays one after another.
    fn expect_end(&mut self) -> io::Result<()> {
        let last = self.readers.last_mut().expect("an array has a reader");
        match last.read(&mut [0])? {
            0 => Ok(()),
            _ => Err(io::Error::other(
                "more data follows the array; stack the arrays, and save them as one",
            )),
        }
    }

    fn write_row(
        &mut self,
        out: &mut Vec<u8>,
        token_offset: Option<i64>,
        notation: &Notation,
        range: &mut NumberRange,
    ) -> io::Result<()> {
        if self.rows.is_some() {
            self.read_row()?;
        }
        if !self.holds_boards() {
            for bytes in self.row.chunks(self.number_type.bytes) {
                self.number_type.write(bytes, out)?;
                out.push(b' ');
            }
            out.pop();
            return Ok(());
        }
        let (numbers, size) = (&mut self.numbers[..], notation.size() as i64);
        self.number_type.read_all(&self.row, numbers);
        if numbers.iter().all(|&number| number == i64::from(NO_BOARD)) {
            return out.write_all(b"null");
        }
        let (least, greatest) =
            numbers.iter().fold((i64::MAX, 0), |(low, high), &it| (low.min(it), high.max(it)));
        range.boards += 1;
        // NaN is read as the greatest number, and is no token.
        if greatest != i64::MAX {
            (range.least, range.greatest) = (range.least.min(least), range.greatest.max(greatest));
            range.boards_too_high += u64::from(greatest > size);
        }

        let offset = token_offset.unwrap_or(0);
        if least >= offset && greatest <= offset.saturating_add(size) {
            out.extend(
                numbers.iter().map(|number| notation.alphabet.character((number - offset) as u8)),
            );
            return Ok(());
        }
        // As text, the board parser reads `-1` and NaN as blanks, and names any other number.
        for (&number, bytes) in numbers.iter().zip(self.row.chunks(self.number_type.bytes)) {
            match (number.saturating_sub(offset), token_offset) {
                (0, _) if notation.is_blank('0') => out.push(b'0'),
                (digit, _) if (0..=size).contains(&digit) => {
                    out.push(notation.alphabet.character(digit as u8))
                }
                (_, None) => self.number_type.write(bytes, out)?,
                (_, Some(_)) => write!(out, "token_{number}")?,
            }
            out.push(b' ');
        }
        Ok(())
    }
}

impl NumberType {
    /// Reads a description such as `<i8`, or `<U5` for text of five characters.
    fn parse(description: &str) -> Option<Self> {
        if let Some(length) = description.strip_prefix("<U") {
            let length = length.parse().ok().filter(|it| (1..MAX_RECORD_BYTES).contains(it))?;
            return Some(Self { kind: b'U', bytes: 4 * length, is_big_endian: false });
        }
        let &[order, kind, size] = description.as_bytes() else { return None };
        let is_known = matches!(
            (kind, size),
            (b'i' | b'u', b'1' | b'2' | b'4' | b'8') | (b'f', b'2' | b'4' | b'8') | (b'b', b'1')
        );
        is_known.then(|| Self {
            kind,
            bytes: usize::from(size - b'0'),
            is_big_endian: order == b'>',
        })
    }

    /// What is no whole number becomes the greatest.
    fn read_all(self, bytes: &[u8], numbers: &mut [i64]) {
        if self.bytes == 1 && self.kind != b'i' {
            return numbers.iter_mut().zip(bytes).for_each(|(number, &it)| *number = it.into());
        }
        for (number, bytes) in numbers.iter_mut().zip(bytes.chunks_exact(self.bytes)) {
            *number = match self.kind {
                b'i' => self.signed(bytes),
                b'f' if self.float(bytes).fract() == 0.0 => self.float(bytes) as i64,
                b'f' => i64::MAX,
                _ => self.bits(bytes).try_into().unwrap_or(i64::MAX),
            };
        }
    }

    fn write(self, bytes: &[u8], out: &mut Vec<u8>) -> io::Result<()> {
        match (self.kind, self.bytes) {
            (b'f', 4) => write!(out, "{:?}", self.float(bytes) as f32),
            (b'f', _) => write!(out, "{:?}", self.float(bytes)),
            (b'i', _) => write!(out, "{}", self.signed(bytes)),
            (b'U', _) => {
                let codes = bytes.as_chunks().0.iter().map(|&code| u32::from_le_bytes(code));
                let text: String =
                    codes.map(|it| char::from_u32(it).unwrap_or('\u{fffd}')).collect();
                write!(out, "\"{}\"", text.trim_end_matches('\0').replace('"', "\"\""))
            }
            (b'b', _) => write!(out, "{}", bytes[0] != 0),
            _ => write!(out, "{}", self.bits(bytes)),
        }
    }

    fn bits(self, bytes: &[u8]) -> u64 {
        let add = |bits: u64, &byte: &u8| bits << 8 | u64::from(byte);
        if self.is_big_endian { bytes.iter().fold(0, add) } else { bytes.iter().rfold(0, add) }
    }

    fn signed(self, bytes: &[u8]) -> i64 {
        let unused = 64 - 8 * self.bytes;
        (self.bits(bytes) << unused).cast_signed() >> unused
    }

    fn float(self, bytes: &[u8]) -> f64 {
        let bits = self.bits(bytes);
        match self.bytes {
            2 => half_float(bits),
            4 => f32::from_bits(bits as u32).into(),
            _ => f64::from_bits(bits),
        }
    }
}

/// A sign, five bits of exponent and ten of fraction.
fn half_float(bits: u64) -> f64 {
    let (exponent, fraction) = ((bits >> 10 & 31) as i32, (bits & 1023) as f64 / 1024.0);
    let size = match exponent {
        0 => fraction * 2_f64.powi(-14),
        31 if fraction == 0.0 => f64::INFINITY,
        31 => f64::NAN,
        _ => (1.0 + fraction) * 2_f64.powi(exponent - 15),
    };
    if bits >> 15 == 0 { size } else { -size }
}

fn read_header(bytes: &mut impl Read) -> Result<ArrayHeader, InputErrorKind> {
    let (mut signature, mut length) = ([0; 8], [0; 4]);
    bytes.read_exact(&mut signature).map_err(cut_short)?;
    let major_version = signature[6];
    bytes.read_exact(&mut length[..if major_version == 1 { 2 } else { 4 }]).map_err(cut_short)?;
    let mut text = Vec::new();
    bytes.take(MAX_HEADER_BYTES.min(u32::from_le_bytes(length).into())).read_to_end(&mut text)?;
    let literal = String::from_utf8_lossy(&text).replace(' ', "");
    let json = PYTHON_TO_JSON.iter().fold(literal, |text, (from, to)| text.replace(from, to));
    serde_json::from_str(&json).map_err(|_| {
        InputErrorKind::Array("the array's header is damaged, or it has named fields".into())
    })
}

fn wrong_shape(shape: &[u64]) -> InputErrorKind {
    let lengths: Vec<String> = shape.iter().map(u64::to_string).collect();
    let found = excerpt(&lengths.join(", "), 60);
    InputErrorKind::Array(format!(
        "the array's shape is ({found}), not (n, 81) or (n, 9, 9), nor the like for another size"
    ))
}

fn cut_short(error: io::Error) -> io::Error {
    match error.kind() {
        ErrorKind::UnexpectedEof => io::Error::other("the array is cut short"),
        _ => error,
    }
}
