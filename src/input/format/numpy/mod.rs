//! NumPy's `.npy` and `.npz`, as a table with a column for each array.

mod array;
mod element;
mod rows;

use std::collections::BTreeSet;
use std::io::{self, Read};

use npyz::NpyHeader;

use self::array::{ArrayReader, read_header, wrong_shape};
use self::rows::ArrayRows;
use super::reader::{Chunk, FormatReader, Request};
use crate::board::{CELLS, Shape};
use crate::input::board::{FROM_ONE, GivenNotation, Notation};
use crate::input::error::InputErrorKind;
use crate::input::limits::{MAX_SAMPLE_BYTES, SAMPLE_ROWS};
use crate::input::record::FieldBuffer;

pub struct Arrays<'a> {
    pub names: Vec<String>,
    arrays: Vec<ArrayReader<'a>>,
    /// The rows that detection has seen, until they are handed out.
    sample: Option<ArrayRows>,
    rows: u64,
    rows_read: u64,
    token_offset: Option<i64>,
    notation: Notation,
}

impl<'a> Arrays<'a> {
    /// The shape of the arrays tells the size of the boards, which it adds to what is `given`.
    pub fn open(
        sources: Vec<(String, Box<dyn Read + 'a>)>,
        token_offset: Option<i64>,
        given: &mut GivenNotation,
    ) -> Result<Self, InputErrorKind> {
        let (names, mut sources): (Vec<_>, Vec<_>) = sources.into_iter().unzip();
        let no_table =
            || InputErrorKind::SeveralMembers(names.iter().map(|it| format!("{it}.npy")).collect());
        let headers =
            sources.iter_mut().map(|it| read_header(it)).collect::<Result<Vec<_>, _>>()?;
        // Beside other arrays, one of 16 or 100 numbers is a column, such as ratings, and no board.
        // One of 81 is a single board, unless another array has 81 rows.
        let has_81_rows = headers.iter().any(|it| matches!(it.shape(), [81, _, ..]));
        let open = |(header, bytes): (&NpyHeader, _)| {
            let is_column = names.len() > 1
                && header.shape().len() == 1
                && (has_81_rows || header.shape() != [CELLS as u64]);
            ArrayReader::open(header, bytes, is_column, token_offset.unwrap_or(0), given.shape())
        };
        let arrays = headers.iter().zip(sources).map(open).collect::<Result<Vec<_>, _>>();
        let arrays = arrays.map_err(|error| if names.len() == 1 { error } else { no_table() })?;

        let rows = BTreeSet::from_iter(arrays.iter().filter_map(|array| array.rows));
        let columns = || arrays.iter().map(|array| array.column);
        let cells =
            BTreeSet::from_iter(columns().filter(|it| it.holds_boards()).map(|it| it.length));
        if rows.len() > 1 || cells.len() > 1 {
            return Err(no_table());
        }
        let mut notation = Notation::CLASSIC;
        if let Some(shape) = cells.first().and_then(|&cells| Shape::of_cells(cells)) {
            if let Some(wanted) = given.shape().filter(|wanted| wanted.size() != shape.size()) {
                return Err(InputErrorKind::Array(format!(
                    "the array holds {shape} boards, not {wanted}"
                )));
            }
            notation =
                Notation::new(shape, given.symbols.as_ref().map_or(FROM_ONE, |it| it.as_bytes()));
            given.symbols = Some(notation.symbols());
        } else if columns().any(|it| it.length > 1) {
            return Err(InputErrorKind::Array(
                "the array holds booleans, which are no boards".into(),
            ));
        } else if rows.is_empty() || !columns().any(|it| it.element.is_text()) {
            return Err(wrong_shape(headers[0].shape()));
        }
        let rows = rows.first().copied().unwrap_or(0);
        let mut table =
            Self { names, arrays, sample: None, rows, rows_read: 0, token_offset, notation };
        table.sample = table.read(SAMPLE_ROWS)?;
        table.sample.iter().try_for_each(ArrayRows::check_tokens)?;
        Ok(table)
    }

    pub fn sample(&self) -> Vec<FieldBuffer> {
        let Some(stored) = &self.sample else { return Vec::new() };
        let mut rows = vec![FieldBuffer::default(); stored.count];
        rows.iter_mut().enumerate().for_each(|(row, fields)| stored.set_fields(row, fields));
        rows
    }

    fn stored_row_bytes(&self) -> usize {
        self.arrays.iter().map(|array| array.column.row_bytes()).sum()
    }

    fn read(&mut self, most: usize) -> io::Result<Option<ArrayRows>> {
        let most = most.min(MAX_SAMPLE_BYTES / self.stored_row_bytes()).max(1);
        let wanted = (self.rows - self.rows_read).min(most as u64) as usize;
        if wanted == 0 {
            return self.arrays.iter_mut().try_for_each(ArrayReader::expect_end).map(|()| None);
        }
        let columns = self.arrays.iter_mut().map(|array| Ok((array.column, array.read(wanted)?)));
        let columns = columns.collect::<io::Result<Vec<_>>>()?;
        // The whole rows of an array that is cut short come first, and the error at the next call.
        let count = columns.iter().map(|(column, bytes)| bytes.len() / column.row_bytes()).min();
        let count =
            count.filter(|&it| it > 0).ok_or_else(|| io::Error::other("the array is cut short"))?;
        let first_line = self.rows_read + 1;
        self.rows_read += count as u64;
        Ok(Some(ArrayRows {
            columns,
            count,
            first_line,
            token_offset: self.token_offset,
            notation: self.notation,
        }))
    }
}

impl FormatReader for Arrays<'_> {
    fn next_chunk(&mut self, request: &Request) -> Result<Option<Chunk>, InputErrorKind> {
        let most = request.chunking.rows(
            self.rows_read,
            self.rows,
            request.reader.notation().cells() as u64,
        );
        let Some(stored) =
            self.sample.take().map_or_else(|| self.read(most as usize), |it| Ok(Some(it)))?
        else {
            return Ok(None);
        };
        let bytes = stored.count * self.stored_row_bytes();
        Ok(Some(request.chunk(Some(bytes), move |reader, rows| {
            stored.parse(reader, rows);
            Ok(bytes as u64)
        })))
    }
}
