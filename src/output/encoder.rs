//! Collects a worker's rows into chunks that the writer only has to write.

use super::gzip::Deflated;
use super::quoting::Quoting;
use super::text::TextEncoder;
use super::{ColumnId, Compression, Format, OutputErrorKind, OutputPlan, arrays, book};
use crate::rows::Value;
use crate::rows::buffers::Buffer;

/// An encoder is full at about this size, so that a task with much to say needs little memory.
const CHUNK_BYTES: usize = 640 << 10;

/// A batch for Parquet or NumPy costs time for each column, however few its rows. So the batches of a wide
/// table grow with its columns.
const BATCH_BYTES_A_COLUMN: usize = 1024;

/// Rows in their final form.
pub struct EncodedChunk {
    pub(super) content: ChunkContent,
    pub rows: u64,
    pub escaped_cells: u64,
}

pub(super) enum ChunkContent {
    Bytes(Buffer),
    Deflated(Deflated),
    Arrays(arrays::ArrayColumns),
    Book(Vec<book::Entry>),
    #[cfg(feature = "parquet")]
    Batch(super::parquet::ParquetBatch),
}

/// The rows of a format that the writer has to put together.
enum TypedRows {
    Arrays(arrays::ArrayColumns),
    Book(Vec<book::Entry>),
    #[cfg(feature = "parquet")]
    Parquet(super::parquet::ParquetColumns),
}

impl TypedRows {
    fn new(plan: &OutputPlan) -> Option<Self> {
        match plan.options.format {
            Format::Npy | Format::Npz => Some(Self::Arrays(arrays::ArrayColumns::new(plan))),
            Format::Html => Some(Self::Book(Vec::new())),
            #[cfg(feature = "parquet")]
            Format::Parquet => {
                Some(Self::Parquet(super::parquet::ParquetColumns::new(&plan.schema)))
            }
            _ => None,
        }
    }

    #[inline(never)]
    fn push<'v>(&mut self, plan: &OutputPlan, value: &dyn Fn(ColumnId) -> Value<'v>) {
        match self {
            Self::Arrays(columns) => columns.push(plan, value),
            Self::Book(entries) => entries.push(book::Entry::new(value)),
            #[cfg(feature = "parquet")]
            Self::Parquet(columns) => columns.push(&plan.headings, value),
        }
    }

    fn bytes(&self) -> usize {
        match self {
            Self::Arrays(columns) => columns.bytes(),
            Self::Book(entries) => size_of_val(&entries[..]),
            #[cfg(feature = "parquet")]
            Self::Parquet(columns) => columns.bytes(),
        }
    }
}

pub struct RowEncoder<'a> {
    plan: &'a OutputPlan,
    text: Buffer,
    quoting: Option<Box<Quoting>>,
    typed: Option<TypedRows>,
    rows: u64,
    escaped_cells: u64,
}

impl<'a> RowEncoder<'a> {
    pub fn new(plan: &'a OutputPlan) -> Self {
        Self {
            plan,
            text: plan.pool.take_empty(),
            quoting: None,
            typed: TypedRows::new(plan),
            rows: 0,
            escaped_cells: 0,
        }
    }

    /// What comes before all rows. Even if that is nothing, it starts a valid file.
    pub fn header(plan: &'a OutputPlan) -> Result<EncodedChunk, OutputErrorKind> {
        if plan.options.format.is_arrays() {
            arrays::ArrayColumns::check(plan)?;
        }
        let mut encoder = Self::new(plan);
        encoder.as_text().push_header();
        encoder.finish()
    }

    /// Adds a row, whose cells `value` gives.
    #[inline(always)]
    pub fn push<'v>(&mut self, value: impl Fn(ColumnId) -> Value<'v>) {
        self.rows += 1;
        if let Some(typed) = &mut self.typed {
            return typed.push(self.plan, &value);
        }
        self.as_text().push_row(value);
    }

    pub fn is_empty(&self) -> bool {
        self.rows == 0
    }

    #[inline]
    pub fn is_full(&self) -> bool {
        if let Some(typed) = &self.typed {
            return typed.bytes()
                >= CHUNK_BYTES.max(BATCH_BYTES_A_COLUMN * self.plan.headings.len());
        }
        self.text.len() >= CHUNK_BYTES
    }

    pub fn finish(self) -> Result<EncodedChunk, OutputErrorKind> {
        let content = match (self.typed, self.plan.options.compression) {
            (Some(TypedRows::Arrays(columns)), _) => ChunkContent::Arrays(columns),
            (Some(TypedRows::Book(entries)), _) => ChunkContent::Book(entries),
            #[cfg(feature = "parquet")]
            (Some(TypedRows::Parquet(columns)), _) => {
                ChunkContent::Batch(columns.finish(&self.plan.schema)?)
            }
            (None, Some(Compression::Gzip)) => {
                ChunkContent::Deflated(Deflated::new(&self.text, self.plan.pool.take_empty())?)
            }
            (None, _) => ChunkContent::Bytes(self.text),
        };
        Ok(EncodedChunk { content, rows: self.rows, escaped_cells: self.escaped_cells })
    }

    #[inline(always)]
    fn as_text(&mut self) -> TextEncoder<'_> {
        let Self { plan, text, escaped_cells, quoting, .. } = self;
        TextEncoder { plan, out: text, escaped_cells, quoting }
    }
}
