//! Decodes the selected columns of some row groups, a few pages at a time.
//!
//! Each column has a reader of its own, so one that is not used can neither fail nor take memory.

use std::sync::Arc;

use arrow_array::builder::StringViewBuilder;
use arrow_array::cast::AsArray;
use arrow_array::{Array, ArrayRef};

use super::column::ColumnReader;
use super::fault::ColumnFault;
use super::footer::{Footer, Span};
use crate::input::error::InputErrorKind;
use crate::input::format::arrow::Batch;
use crate::input::limits::MAX_RECORD_BYTES;
use crate::input::source::Chunking;
use crate::rows::value::typed::text_bytes;

/// About what a row takes as text, so that sizes mean the same for every layout.
pub const ROW_BYTES: u64 = 82;

/// The most rows in a batch.
const BATCH_ROWS: u64 = 2048;

/// What the decoders of one file share.
pub struct Decoding {
    pub footer: Arc<Footer>,
    /// The selected ones.
    pub columns: Vec<usize>,
    /// The number of columns in the schema.
    pub width: usize,
    pub chunking: Chunking,
    /// The number of the last row to take.
    pub last_row: u64,
}

pub struct Decoder {
    plan: Arc<Decoding>,
    span: Span,
    /// Opened for the first batch.
    selected: Vec<Selected>,
    /// The number of the last row that was taken.
    last_taken: u64,
    /// About what the batches so far would take as text.
    pub bytes_decoded: u64,
}

struct Selected {
    column: usize,
    reader: ColumnReader,
    /// Its rows for the next batch.
    parts: Vec<ArrayRef>,
}

impl Decoding {
    /// What the file says that the selected columns of `span` unpack to.
    pub fn unpacked_bytes(&self, span: &Span) -> u64 {
        let leaves = || self.columns.iter().flat_map(|&it| self.footer.columns[it].leaves.clone());
        let groups = self.footer.metadata.row_groups()[span.groups.clone()].iter();
        let chunks = groups.flat_map(|group| leaves().filter_map(|it| group.columns().get(it)));
        chunks.fold(0, |sum, it| sum.saturating_add(it.uncompressed_size().cast_unsigned()))
    }
}

impl Decoder {
    pub fn new(plan: Arc<Decoding>, span: Span) -> Self {
        Self { plan, last_taken: span.rows.start, span, selected: Vec::new(), bytes_decoded: 0 }
    }

    pub fn next(&mut self) -> Result<Option<Batch>, InputErrorKind> {
        let Decoding { chunking, last_row, .. } = &*self.plan;
        let wanted = chunking.rows(self.last_taken, *last_row, ROW_BYTES).min(BATCH_ROWS);
        let limit = wanted.min(self.span.rows.end - self.last_taken);
        if limit == 0 {
            return self.check_end().map(|()| None);
        }
        if self.selected.is_empty() {
            self.select()?;
        }
        let rows = self.take_long_columns(limit as usize)?;
        let mut columns = vec![None; self.plan.width];
        let mut bytes = 0;
        for selected in &mut self.selected {
            let name = self.plan.footer.columns[selected.column].name();
            let array = selected.finish(rows).map_err(|it| it.in_column(name))?;
            bytes += text_bytes(&array, 0..rows) as u64;
            columns[selected.column] = Some(array);
        }
        // A wide schema makes even a batch of few columns large.
        self.bytes_decoded += bytes.max(rows as u64 * ROW_BYTES) + size_of_val(&columns[..]) as u64;
        let first_line = self.last_taken + 1;
        self.last_taken += rows as u64;
        Ok(Some(Batch { columns, rows, first_line }))
    }

    fn select(&mut self) -> Result<(), InputErrorKind> {
        for &column in &self.plan.columns {
            let described = &self.plan.footer.columns[column];
            let reader = ColumnReader::new(&self.plan.footer, described, &self.span)
                .map_err(|fault| fault.in_column(described.name()))?;
            self.selected.push(Selected { column, reader, parts: Vec::new() });
        }
        Ok(())
    }

    /// Pages that the footer does not count would be lost in silence between two spans.
    fn check_end(&mut self) -> Result<(), InputErrorKind> {
        if self.span.rows.end < self.plan.last_row {
            for Selected { column, reader, .. } in &mut self.selected {
                let name = self.plan.footer.columns[*column].name();
                reader.check_end().map_err(|fault| fault.in_column(name))?;
            }
        }
        Ok(())
    }

    /// Takes up to `limit` rows of the columns of text and lists, and returns how many.
    ///
    /// A batch holds no more than one record may, so a row that fits in no batch is too long.
    fn take_long_columns(&mut self, limit: usize) -> Result<usize, InputErrorKind> {
        let name = |column: usize| self.plan.footer.columns[column].name();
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
                        Err(ColumnFault::LongRow(self.last_taken + 1).in_column(name(column)))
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
        // `concat` is built without optimisation, and puzzles are nearly always text.
        if parts.iter().all(|part| part.as_string_view_opt().is_some()) {
            let mut joined = StringViewBuilder::with_capacity(rows);
            for part in &parts {
                joined.append_array(part.as_string_view());
            }
            return Ok(Arc::new(joined.finish()));
        }
        let parts: Vec<&dyn Array> = parts.iter().map(AsRef::as_ref).collect();
        Ok(arrow_select::concat::concat(&parts)?)
    }
}
