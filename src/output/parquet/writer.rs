//! Puts batches of rows together as row groups, which the workers encode column by column.
//!
//! ```text
//! batches ─ gathered into a round ─ a job for each run of columns ─ a full row group ─ the file
//! ```
//!
//! One round is encoded while the next is gathered. Rounds and row groups end by their sizes alone,
//! so the file depends on neither the threads nor their timing.

use std::io::{self, BufWriter};
use std::sync::Arc;

use arrow_array::RecordBatch;
use arrow_schema::{DataType, SchemaRef};
use parquet::arrow::arrow_writer::ArrowRowGroupWriterFactory;
use parquet::arrow::{ArrowSchemaConverter, add_encoded_arrow_schema_to_metadata};
use parquet::basic::{Compression, ZstdLevel};
use parquet::errors::{ParquetError, Result};
use parquet::file::metadata::KeyValue;
use parquet::file::properties::WriterProperties;
use parquet::file::writer::SerializedFileWriter;

use super::column::{ColumnEncoder, EncodedColumn};
use super::{ParquetBatch, held_schema};
use crate::jobs::{Jobs, Pending};
use crate::output::{Handle, OutputErrorKind};
use crate::rows::buffers::BufferPool;

/// One row group is held in memory, encoded. It ends with the round that reaches either limit.
const ROW_GROUP_BYTES: usize = 16 << 20;
const ROW_GROUP_ROWS: usize = 1 << 20;

const ROUND_BYTES: usize = 1 << 20;
/// A batch of a few chosen rows may keep its whole chunk of input in memory.
const ROUND_BATCHES: usize = 16;
const MOST_JOBS: usize = 64;

/// The library copies some columns to the file in pieces of 8 KiB.
const BUFFER_BYTES: usize = 256 << 10;

pub struct ParquetWriter {
    file: SerializedFileWriter<BufWriter<Handle>>,
    factory: ArrowRowGroupWriterFactory,
    jobs: Jobs,
    buffers: BufferPool,
    /// The next round, and its size.
    gathered: Vec<RecordBatch>,
    gathered_bytes: usize,
    /// The columns of the open row group, if there is one, and its rows.
    encoding: Vec<Pending<Result<ColumnRun>>>,
    rows: usize,
}

/// The neighbouring columns that one job encodes.
struct ColumnRun {
    first: usize,
    encoders: Vec<ColumnEncoder>,
    /// About what they would take in the file.
    bytes: usize,
}

impl ParquetWriter {
    pub fn new(handle: Handle, declared: &SchemaRef, jobs: Jobs) -> Result<Self> {
        let compression = Compression::ZSTD(ZstdLevel::default());
        let metadata =
            declared.metadata().iter().map(|(key, it)| KeyValue::new(key.clone(), it.clone()));
        let properties = WriterProperties::builder().set_compression(compression);
        let mut properties = properties.set_key_value_metadata(Some(metadata.collect())).build();
        add_encoded_arrow_schema_to_metadata(declared, &mut properties);
        let held = held_schema(declared);
        // Otherwise a `date64` would be stored as a bare integer.
        let has_date64 =
            held.flattened_fields().iter().any(|it| *it.data_type() == DataType::Date64);
        let converter = ArrowSchemaConverter::new().with_coerce_types(has_date64);
        let root = converter.convert(&held)?.root_schema_ptr();
        let out = BufWriter::with_capacity(BUFFER_BYTES, handle);
        let file = SerializedFileWriter::new(out, root, properties.into())?;
        let factory = ArrowRowGroupWriterFactory::try_new(&file, held)?;
        let (buffers, gathered, gathered_bytes, encoding, rows) = Default::default();
        Ok(Self { file, factory, jobs, buffers, gathered, gathered_bytes, encoding, rows })
    }

    pub fn write(&mut self, batch: ParquetBatch) -> Result<()> {
        self.gathered.push(batch.columns);
        self.gathered_bytes += batch.bytes;
        if self.gathered_bytes >= ROUND_BYTES || self.gathered.len() == ROUND_BATCHES {
            self.start_round()?;
        }
        Ok(())
    }

    pub fn finish(mut self) -> Result<Handle> {
        if !self.gathered.is_empty() {
            self.start_round()?;
        }
        let runs = self.end_round()?;
        if !runs.is_empty() {
            self.write_row_group(runs)?;
        }
        // This flushes the buffer too.
        self.file.finish()?;
        Ok(std::mem::take(self.file.inner_mut().get_mut()))
    }

    fn start_round(&mut self) -> Result<()> {
        let mut runs = self.end_round()?;
        let bytes: usize = runs.iter().map(|run| run.bytes).sum();
        if bytes >= ROW_GROUP_BYTES || self.rows >= ROW_GROUP_ROWS {
            self.write_row_group(std::mem::take(&mut runs))?;
        }
        let batches: Arc<[RecordBatch]> = std::mem::take(&mut self.gathered).into();
        self.gathered_bytes = 0;
        if runs.is_empty() {
            runs = self.open_row_group(&batches[0])?;
        }
        self.rows += batches.iter().map(RecordBatch::num_rows).sum::<usize>();
        for run in runs {
            let batches = Arc::clone(&batches);
            self.encoding.push(self.jobs.start(move || run.encode(&batches)));
        }
        Ok(())
    }

    fn end_round(&mut self) -> Result<Vec<ColumnRun>> {
        self.encoding.drain(..).map(Pending::wait).collect()
    }

    fn open_row_group(&self, sample: &RecordBatch) -> Result<Vec<ColumnRun>> {
        let schema = self.file.schema_descr();
        let writers = self.factory.create_column_writers(self.file.flushed_row_groups().len())?;
        // A nested column has a writer for each of its leaves.
        let mut leaves = writers.into_iter().enumerate().peekable();
        let run_length = sample.num_columns().div_ceil(MOST_JOBS);
        let mut runs = Vec::new();
        for (column, array) in sample.columns().iter().enumerate() {
            if column % run_length == 0 {
                runs.push(ColumnRun { first: column, encoders: Vec::new(), bytes: 0 });
            }
            let mut own = Vec::new();
            while let Some((leaf, writer)) =
                leaves.next_if(|(leaf, _)| schema.get_column_root_idx(*leaf) == column)
            {
                own.push((schema.column(leaf), writer));
            }
            runs[column / run_length].encoders.push(ColumnEncoder::new(array, own, &self.buffers)?);
        }
        Ok(runs)
    }

    fn write_row_group(&mut self, runs: Vec<ColumnRun>) -> Result<()> {
        let closing: Vec<_> = runs.into_iter().map(|run| self.jobs.start(|| run.close())).collect();
        let mut group = self.file.next_row_group()?;
        for run in closing {
            for column in run.wait()? {
                column.append_to(&mut group)?;
            }
        }
        self.rows = 0;
        group.close().map(drop)
    }
}

impl ColumnRun {
    fn encode(mut self, batches: &[RecordBatch]) -> Result<Self> {
        self.bytes = 0;
        for (column, encoder) in (self.first..).zip(&mut self.encoders) {
            for batch in batches {
                encoder.write(batch.schema_ref().field(column), batch.column(column))?;
            }
            self.bytes += encoder.bytes();
        }
        Ok(self)
    }

    fn close(self) -> Result<Vec<EncodedColumn>> {
        self.encoders.into_iter().map(ColumnEncoder::close).collect()
    }
}

/// Unwraps an I/O error, so that a closed pipe is recognised.
impl From<ParquetError> for OutputErrorKind {
    fn from(error: ParquetError) -> Self {
        match error {
            ParquetError::External(inner) => inner
                .downcast::<io::Error>()
                .map_or_else(Self::Parquet, |error| Self::Write(*error)),
            other => Self::Parquet(other.into()),
        }
    }
}
