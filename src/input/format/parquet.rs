//! Streams the selected columns of a Parquet file, a few pages at a time.

use std::fs::File;

use arrow_array::RecordBatch;
use parquet::arrow::ProjectionMask;
use parquet::arrow::arrow_reader::{
    ArrowReaderMetadata, ArrowReaderOptions, ParquetRecordBatchReader,
    ParquetRecordBatchReaderBuilder,
};
use parquet::errors::ParquetError;

use crate::input::chunk::Source;
use crate::input::detect::{SAMPLE_ROWS, Survey};
use crate::input::format::arrow::{Batch, text_at};
use crate::input::{BytesRead, Cause, Options, Schema};

const BATCH_ROWS: usize = 2048;

/// About what a row takes as text, so that sizes mean the same for every layout.
pub const ROW_BYTES: u64 = 82;

pub struct Parquet {
    file: File,
    metadata: ArrowReaderMetadata,
    bytes_read: BytesRead,
    batches: Option<ParquetRecordBatchReader>,
    /// The rows that have been decoded and not yet handed out.
    pending: Option<RecordBatch>,
    rows_taken: u64,
}

impl Parquet {
    pub fn open(
        file: File,
        bytes_read: BytesRead,
        options: &Options,
    ) -> Result<(Self, Schema), Cause> {
        let metadata = ArrowReaderMetadata::load(&file, ArrowReaderOptions::new())?;
        let fields = metadata.schema().fields().clone();
        let parquet =
            Self { file, metadata, bytes_read, batches: None, pending: None, rows_taken: 0 };

        let mut survey = Survey::new(options);
        for batch in
            parquet.builder()?.with_limit(SAMPLE_ROWS).with_batch_size(SAMPLE_ROWS).build()?
        {
            let batch = batch.map_err(ParquetError::from)?;
            for (row, line) in (0..batch.num_rows()).zip(1..) {
                let fields: Vec<_> =
                    batch.columns().iter().map(|array| text_at(array, row)).collect();
                survey.add(line, &fields);
            }
        }
        let names: Vec<String> = fields.iter().map(|field| field.name().clone()).collect();
        let schema = survey.conclude(&names)?;
        // A board of 81 columns may have been asked for where there are fewer.
        if schema.names.len() > names.len() {
            return Err(Cause::NoPuzzleColumn(names));
        }
        Ok((parquet, Schema { types: Some(fields), ..schema }))
    }

    pub fn rows(&self) -> u64 {
        self.metadata.metadata().file_metadata().num_rows().max(0) as u64
    }

    pub fn rows_taken(&self) -> u64 {
        self.rows_taken
    }

    /// Up to `limit` more rows, and their share of the file's bytes.
    pub fn next(&mut self, limit: usize, source: &Source) -> Result<Option<(Batch, u64)>, Cause> {
        let mut selected: Vec<usize> = source.columns().collect();
        selected.sort_unstable();
        selected.dedup();
        if self.batches.is_none() {
            let mask =
                ProjectionMask::roots(self.metadata.parquet_schema(), selected.iter().copied());
            self.batches =
                Some(self.builder()?.with_projection(mask).with_batch_size(BATCH_ROWS).build()?);
        }
        let decode = || self.batches.as_mut().and_then(Iterator::next);
        let Some(decoded) = self.pending.take().map(Ok).or_else(decode) else { return Ok(None) };
        let decoded = decoded.map_err(ParquetError::from)?;

        let rows = decoded.num_rows().min(limit.max(1));
        let left = decoded.num_rows() - rows;
        self.pending = (left > 0).then(|| decoded.slice(rows, left));
        let mut columns = vec![None; source.schema.names.len()];
        for (&column, array) in selected.iter().zip(decoded.columns()) {
            columns[column] = Some(array.slice(0, rows));
        }
        let first_line = self.rows_taken + 1;
        self.rows_taken += rows as u64;
        let bytes = (self.file.metadata()?.len() as f64 * rows as f64 / self.rows() as f64) as u64;
        self.bytes_read.add(bytes);
        Ok(Some((Batch { columns, rows, first_line }, bytes)))
    }

    fn builder(&self) -> Result<ParquetRecordBatchReaderBuilder<File>, Cause> {
        let file = self.file.try_clone()?;
        Ok(ParquetRecordBatchReaderBuilder::new_with_metadata(file, self.metadata.clone()))
    }
}
