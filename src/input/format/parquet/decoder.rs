//! Decodes the selected columns of some row groups, a few pages at a time.
//!
//! Each column has a reader of its own, so one that is not used can neither fail nor take memory.

use std::sync::Arc;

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
    pub chunking: Chunking,
    /// The number of the last row to take.
    pub last_row: u64,
}

pub struct Decoder {
    plan: Arc<Decoding>,
    span: Span,
    /// Opened for the first batch.
    readers: Vec<ColumnReader>,
    /// The number of the last row that was taken.
    last_taken: u64,
    /// About what the batches so far would take as text.
    pub bytes_decoded: u64,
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
        Self { plan, last_taken: span.rows.start, span, readers: Vec::new(), bytes_decoded: 0 }
    }

    pub fn next(&mut self) -> Result<Option<Batch>, InputErrorKind> {
        let Decoding { footer, columns, chunking, last_row } = &*self.plan;
        let wanted = chunking.rows(self.last_taken, *last_row, ROW_BYTES).min(BATCH_ROWS);
        let limit = wanted.min(self.span.rows.end - self.last_taken);
        if limit == 0 {
            // Pages that the footer does not count would be lost in silence between two spans.
            if self.span.rows.end < *last_row {
                self.readers.iter_mut().try_for_each(ColumnReader::check_end)?;
            }
            return Ok(None);
        }
        if self.readers.is_empty() {
            let open = |&column| ColumnReader::new(footer, column, &self.span);
            self.readers = columns.iter().map(open).collect::<Result<_, _>>()?;
        }
        let (mut columns, mut bytes) = (vec![None; footer.columns.len()], 0);
        let rows = self.rows_that_fit(limit as usize)?;
        for reader in &mut self.readers {
            let array = reader.take(rows)?;
            bytes += text_bytes(&array, 0..rows) as u64;
            columns[reader.index] = Some(array);
        }
        // A wide schema makes even a batch of few columns large.
        self.bytes_decoded += bytes.max(rows as u64 * ROW_BYTES) + size_of_val(&columns[..]) as u64;
        let first_line = self.last_taken + 1;
        self.last_taken += rows as u64;
        Ok(Some(Batch { columns, rows, first_line }))
    }

    /// Sets aside up to `limit` rows of the columns of text and lists, and returns how many.
    ///
    /// A batch holds no more than one record may, so a row that fits in no batch is too long.
    fn rows_that_fit(&mut self, limit: usize) -> Result<usize, InputErrorKind> {
        let mut long = Vec::from_iter(self.readers.iter_mut().filter(|it| it.may_be_long));
        let (mut rows, mut room) = (0, MAX_RECORD_BYTES);
        while rows < limit {
            let pending = long.iter_mut().map(|it| it.peek()).collect::<Result<Vec<_>, _>>()?;
            let bytes = |rows| pending.iter().map(|it| text_bytes(it, 0..rows)).sum::<usize>();
            let mut step = pending.iter().map(|it| it.len()).fold(limit - rows, usize::min);
            while bytes(step) > room {
                step /= 2;
            }
            if step == 0 {
                let longest = (0..pending.len()).max_by_key(|&it| text_bytes(pending[it], 0..1));
                let fault = ColumnFault::LongRow(self.last_taken + 1);
                return longest
                    .filter(|_| rows == 0)
                    .map_or(Ok(rows), |it| Err(long[it].error(fault)));
            }
            room -= bytes(step);
            rows += step;
            long.iter_mut().try_for_each(|reader| reader.set_aside(step))?;
        }
        Ok(rows)
    }
}
