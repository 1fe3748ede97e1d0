//! Streams the selected columns of a Parquet file, a few pages at a time.
//!
//! Each column has a reader of its own, so one that is not used can neither fail nor take memory.

mod column;
mod encoding;
mod fault;
mod footer;
mod pages;
mod sample;

use std::fs::File;
use std::ops::Range;
use std::sync::Arc;

use arrow_array::{Array, ArrayRef};
use arrow_schema::{DataType, Field, Fields};

use self::column::ColumnReader;
use self::fault::ColumnFault;
use self::footer::{Column, Footer};
use self::sample::TextRows;
use crate::input::chunking::Chunking;
use crate::input::error::InputErrorKind;
use crate::input::format::arrow::Batch;
use crate::input::limits::MAX_RECORD_BYTES;
use crate::input::row_reader::RowReader;
use crate::input::source::open::BytesRead;
use crate::rows::value::typed::text_bytes;

/// About what a row takes as text, so that sizes mean the same for every layout.
const ROW_BYTES: u64 = 82;

/// The most rows in a batch.
const BATCH_ROWS: u64 = 2048;

pub struct Parquet {
    footer: Footer,
    bytes_read: BytesRead,
    /// Opened for the first batch.
    selected: Vec<Selected>,
    rows_taken: u64,
    /// The number of the last row to take.
    last_row: u64,
}

struct Selected {
    column: usize,
    reader: ColumnReader,
    /// Its rows for the next batch.
    parts: Vec<ArrayRef>,
}

impl Parquet {
    pub fn open(file: File, bytes_read: BytesRead) -> Result<Self, InputErrorKind> {
        let footer = Footer::read(file)?;
        Ok(Self { last_row: footer.rows, footer, bytes_read, selected: Vec::new(), rows_taken: 0 })
    }

    /// Leaves out all other row groups, if the file has these. Rows keep their numbers.
    pub fn narrow(&mut self, groups: Range<usize>) -> Option<()> {
        self.footer.metadata.row_groups().get(groups.clone())?;
        self.rows_taken = self.footer.rows_before(groups.start);
        self.last_row = self.footer.rows_before(groups.end);
        self.footer.groups = groups;
        Some(())
    }

    pub fn sample(&self) -> TextRows {
        TextRows::read(&self.footer)
    }

    /// A column of a type that cannot be read has a stand-in here, and fails if it is selected.
    pub fn types(&self) -> Fields {
        let field = |column: &Column| {
            let stand_in = |_| Arc::new(Field::new(column.name(), DataType::Null, true));
            column.field.clone().unwrap_or_else(stand_in)
        };
        self.footer.columns.iter().map(field).collect()
    }

    /// The next rows, and their share of the file's bytes.
    pub fn next(
        &mut self,
        chunking: &Chunking,
        reader: &RowReader,
    ) -> Result<Option<(Batch, u64)>, InputErrorKind> {
        let length = self.last_row.saturating_mul(ROW_BYTES);
        let size = chunking.size(self.rows_taken * ROW_BYTES, Some(length)) as u64;
        let limit = (self.last_row - self.rows_taken).min((size / ROW_BYTES).clamp(1, BATCH_ROWS));
        if limit == 0 {
            return Ok(None);
        }
        if self.selected.is_empty() {
            self.select(reader.needed_fields().collect())?;
        }
        let rows = self.take_long_columns(limit as usize)?;
        let mut columns = vec![None; reader.schema.names.len()];
        for selected in &mut self.selected {
            let name = self.footer.columns[selected.column].name();
            columns[selected.column] =
                Some(selected.finish(rows).map_err(|it| it.in_column(name))?);
        }
        let first_line = self.rows_taken + 1;
        self.rows_taken += rows as u64;
        let length = self.footer.file.metadata()?.len();
        let bytes = (length as f64 * rows as f64 / self.footer.rows as f64) as u64;
        self.bytes_read.add(bytes);
        Ok(Some((Batch { columns, rows, first_line }, bytes)))
    }

    fn select(&mut self, mut columns: Vec<usize>) -> Result<(), InputErrorKind> {
        columns.sort_unstable();
        columns.dedup();
        for column in columns {
            let described = &self.footer.columns[column];
            let reader = ColumnReader::new(&self.footer, described)
                .map_err(|fault| fault.in_column(described.name()))?;
            self.selected.push(Selected { column, reader, parts: Vec::new() });
        }
        Ok(())
    }

    /// Takes up to `limit` rows of the columns of text and lists, and returns how many.
    ///
    /// A batch holds no more than one record may, so a row that fits in no batch is too long.
    fn take_long_columns(&mut self, limit: usize) -> Result<usize, InputErrorKind> {
        let name = |column: usize| self.footer.columns[column].name();
        let mut long: Vec<_> =
            self.selected.iter_mut().filter(|it| it.reader.may_be_long).collect();
        let (mut rows, mut room) = (0, MAX_RECORD_BYTES);
        while rows < limit {
            let mut pending = Vec::with_capacity(long.len());
            for Selected { column, reader, .. } in &mut long {
                pending.push((*column, reader.peek().map_err(|it| it.in_column(name(*column)))?));
            }
            let bytes = |rows| pending.iter().map(|(_, it)| text_bytes(it, 0..rows)).sum::<usize>();
            let mut step = pending.iter().map(|(_, it)| it.len()).fold(limit - rows, usize::min);
            while bytes(step) > room {
                step /= 2;
            }
            if step == 0 {
                let longest = pending.iter().max_by_key(|(_, it)| text_bytes(it, 0..1));
                return match longest {
                    Some(&(column, _)) if rows == 0 => {
                        Err(ColumnFault::LongRow(self.rows_taken + 1).in_column(name(column)))
                    }
                    _ => Ok(rows),
                };
            }
            room -= bytes(step);
            rows += step;
            for Selected { column, reader, parts } in &mut long {
                reader.take(step, parts).map_err(|fault| fault.in_column(name(*column)))?;
            }
        }
        Ok(rows)
    }
}

impl Selected {
    /// Its `rows` for a batch, in one array.
    fn finish(&mut self, rows: usize) -> Result<ArrayRef, ColumnFault> {
        if !self.reader.may_be_long {
            self.reader.take(rows, &mut self.parts)?;
        }
        let parts = std::mem::take(&mut self.parts);
        let parts: Vec<&dyn Array> = parts.iter().map(AsRef::as_ref).collect();
        Ok(arrow_select::concat::concat(&parts)?)
    }
}
