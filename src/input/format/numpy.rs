//! Turns NumPy arrays into the lines of a table, with a column for each array.

use std::io::{self, BufReader, ErrorKind, Read, Write};

use super::converted::ConvertedLines;
use crate::board::{CELLS, NO_BOARD, spell_cell};
use crate::input::error::InputErrorKind;
use crate::input::limits::SAMPLE_ROWS;
use crate::input::source::spool::Spool;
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
    rows: u64,
    /// 81, or 1 for a column of numbers.
    row_length: usize,
    /// One for all numbers or, in Fortran's order, one for each place in a row.
    readers: Vec<Box<dyn Read + 'a>>,
    row: Vec<u8>,
}

/// The arrays' names, and their rows as CSV.
pub fn into_lines<'a>(
    sources: Vec<(String, Box<dyn Read + 'a>)>,
    token_offset: Option<i64>,
) -> Result<(Vec<String>, Box<dyn Read + 'a>), InputErrorKind> {
    let members = sources.iter().map(|(name, _)| format!("{name}.npy")).collect();
    let opened = sources.into_iter().map(|(name, bytes)| ArrayReader::open(name, bytes));
    let mut arrays = match opened.collect::<Result<Vec<_>, _>>() {
        Ok(arrays) if arrays.iter().all(|array| array.rows == arrays[0].rows) => arrays,
        Err(error) if Vec::len(&members) == 1 => return Err(error),
        _ => return Err(InputErrorKind::SeveralMembers(members)),
    };
    if arrays.iter().all(|array| array.row_length != CELLS) {
        return Err(wrong_shape(&[arrays[0].rows]));
    }
    let names = arrays.iter().map(|array| array.name.clone()).collect();
    let (mut rows_left, mut first_lines) = (arrays[0].rows, Vec::new());
    let mut range = NumberRange::default();
    let mut write_row = move |out: &mut Vec<u8>, range: &mut NumberRange| {
        let Some(left) = rows_left.checked_sub(1) else {
            return arrays.iter_mut().try_for_each(ArrayReader::expect_end).map(|()| false);
        };
        rows_left = left;
        for array in &mut arrays {
            array.write_row(out, token_offset, range)?;
            out.push(b',');
        }
        out.pop();
        out.push(b'\n');
        Ok(true)
    };
    for _ in 0..SAMPLE_ROWS {
        write_row(&mut first_lines, &mut range)?;
    }
    if token_offset.is_none() && 2 * range.boards_above_nine > range.boards {
        return Err(InputErrorKind::Tokens(range.least, range.greatest));
    }
    let rest = ConvertedLines::new(move |out: &mut Vec<u8>| write_row(out, &mut range));
    Ok((names, Box::new(io::Cursor::new(first_lines).chain(rest))))
}

/// The numbers in the boards so far.
struct NumberRange {
    least: i64,
    greatest: i64,
    boards: u64,
    boards_above_nine: u64,
}

impl Default for NumberRange {
    fn default() -> Self {
        Self { least: i64::MAX, greatest: 0, boards: 0, boards_above_nine: 0 }
    }
}

impl<'a> ArrayReader<'a> {
    fn open(name: String, mut bytes: Box<dyn Read + 'a>) -> Result<Self, InputErrorKind> {
        let header = read_header(&mut bytes)?;
        let number_type = NumberType::parse(&header.descr).ok_or_else(|| {
            let found = excerpt(&header.descr, 20);
            InputErrorKind::Array(format!(
                "the array's type is `{found}`, and only integers and floats of up to 64 bits can be read"
            ))
        })?;
        // An axis of length 1, such as a channel, changes nothing.
        let inner: Vec<u64> = header.shape.iter().skip(1).copied().filter(|&it| it != 1).collect();
        let (rows, row_shape) = match (&header.shape[..], &inner[..]) {
            ([81] | [9, 9], _) => (1, &header.shape[..]),
            ([rows, ..], [] | [81] | [9, 9]) => (*rows, &inner[..]),
            _ => return Err(wrong_shape(&header.shape)),
        };
        let row_length = row_shape.iter().product::<u64>() as usize;
        let readers = if header.fortran_order && row_length > 1 {
            let spool = Spool::new(bytes)?;
            let place = |cell| if row_shape.len() == 2 { cell % 9 * 9 + cell / 9 } else { cell };
            let start = |cell| rows.saturating_mul(place(cell) * number_type.bytes as u64);
            (0..CELLS as u64).map(|cell| Box::new(spool.read_from(start(cell))) as _).collect()
        } else {
            vec![Box::new(BufReader::with_capacity(64 << 10, bytes)) as _]
        };
        let row = vec![0; row_length * number_type.bytes];
        Ok(Self { name, number_type, rows, row_length, readers, row })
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
        range: &mut NumberRange,
    ) -> io::Result<()> {
        let part = self.row.len() / self.readers.len();
        for (reader, bytes) in self.readers.iter_mut().zip(self.row.chunks_mut(part)) {
            reader.read_exact(bytes).map_err(cut_short)?;
        }
        if self.row_length == 1 {
            return self.number_type.write(&self.row, out);
        }
        let mut numbers = [0; CELLS];
        self.number_type.read_all(&self.row, &mut numbers);
        if numbers == [i64::from(NO_BOARD); CELLS] {
            return out.write_all(b"null");
        }
        let (least, greatest) =
            numbers.iter().fold((i64::MAX, 0), |(low, high), &it| (low.min(it), high.max(it)));
        (range.least, range.greatest) = (range.least.min(least), range.greatest.max(greatest));
        range.boards += 1;
        range.boards_above_nine += u64::from(greatest > 9 && greatest != i64::MAX);

        let offset = token_offset.unwrap_or(0);
        if least >= offset && greatest <= offset.saturating_add(9) {
            out.extend(numbers.iter().map(|number| spell_cell((number - offset) as u8, b'.')));
            return Ok(());
        }
        // As text, the board parser reads `-1` and NaN as blanks, and names any other number.
        for (number, bytes) in numbers.into_iter().zip(self.row.chunks(self.number_type.bytes)) {
            match (number.saturating_sub(offset), token_offset) {
                (digit @ 0..=9, _) => out.push(b'0' + digit as u8),
                (_, None) => self.number_type.write(bytes, out)?,
                (_, Some(_)) => write!(out, "token_{number}")?,
            }
            out.push(b' ');
        }
        Ok(())
    }
}

impl NumberType {
    /// Reads a description such as `<i8`.
    fn parse(description: &str) -> Option<Self> {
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
    fn read_all(self, bytes: &[u8], numbers: &mut [i64; CELLS]) {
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
    InputErrorKind::Array(format!("the array's shape is ({found}), not (n, 81) or (n, 9, 9)"))
}

fn cut_short(error: io::Error) -> io::Error {
    match error.kind() {
        ErrorKind::UnexpectedEof => io::Error::other("the array is cut short"),
        _ => error,
    }
}
