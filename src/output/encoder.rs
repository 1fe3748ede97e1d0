//! Collects a worker's rows into chunks that the writer only has to write.

use super::quoting::Quoting;
use super::text::{TextEncoder, USUAL_COLUMNS, json_string};
use super::{ColumnId, Format, Heading, Options, OutputErrorKind};
use crate::message::text::printable;
use crate::rows::Value;
use crate::sync::buffers::{Buffer, Pool};

/// An encoder is full at about this size, so that a task with much to say needs little memory.
const CHUNK_BYTES: usize = 640 << 10;

/// A batch for Parquet costs time for each column, however few its rows. So the batches of a wide
/// table grow with its columns, and so do the chunks of input that they come from.
#[cfg(feature = "parquet")]
const BATCH_BYTES_A_COLUMN: usize = 1024;
const INPUT_BYTES_A_COLUMN: usize = 128;

/// What one output looks like.
pub struct OutputPlan {
    pub options: Options,
    pub headings: Vec<Heading>,
    pub to_terminal: bool,
    /// Each heading's key, with the punctuation round it.
    pub(super) json_keys: Vec<String>,
    pub(super) quoting: Quoting,
    /// How many of the first columns are the usual ones.
    pub(super) usual_columns: usize,
    pool: Pool,
    #[cfg(feature = "parquet")]
    pub(super) schema: arrow_schema::SchemaRef,
}

impl OutputPlan {
    pub fn new(options: Options, headings: Vec<Heading>, to_terminal: bool) -> Self {
        let key = |(index, heading): (usize, &Heading)| {
            format!(
                "{}{}:",
                if index == 0 { '{' } else { ',' },
                printable(&json_string(&heading.name))
            )
        };
        Self {
            json_keys: headings.iter().enumerate().map(key).collect(),
            quoting: Quoting::new(if options.format == Format::Tsv { b'\t' } else { b',' }),
            usual_columns: headings
                .iter()
                .zip(USUAL_COLUMNS)
                .take_while(|(it, usual)| it.column == *usual)
                .count(),
            pool: Pool::default(),
            #[cfg(feature = "parquet")]
            schema: super::parquet::schema(&headings),
            options,
            headings,
            to_terminal,
        }
    }

    /// The least input whose rows are worth a chunk.
    pub fn least_input_bytes(&self) -> usize {
        if self.options.format.is_text() { 0 } else { INPUT_BYTES_A_COLUMN * self.headings.len() }
    }
}

/// Rows in their final form.
pub struct EncodedChunk {
    pub(super) content: ChunkContent,
    pub rows: u64,
    pub escaped_cells: u64,
}

pub(super) enum ChunkContent {
    Bytes(Buffer),
    #[cfg(feature = "parquet")]
    Batch(super::parquet::Batch),
}

pub struct RowEncoder<'a> {
    plan: &'a OutputPlan,
    text: Buffer,
    #[cfg(feature = "parquet")]
    typed: Option<super::parquet::Columns>,
    rows: u64,
    escaped_cells: u64,
}

impl<'a> RowEncoder<'a> {
    pub fn new(plan: &'a OutputPlan) -> Self {
        Self {
            plan,
            text: plan.pool.take_empty(),
            #[cfg(feature = "parquet")]
            typed: (!plan.options.format.is_text())
                .then(|| super::parquet::Columns::new(&plan.schema)),
            rows: 0,
            escaped_cells: 0,
        }
    }

    /// What comes before all rows. Even if that is nothing, it starts a valid file.
    pub fn header(plan: &'a OutputPlan) -> Result<EncodedChunk, OutputErrorKind> {
        let mut encoder = Self::new(plan);
        encoder.as_text().push_header();
        encoder.finish()
    }

    /// Adds a row, whose cells `value` gives.
    #[inline(always)]
    pub fn push<'v>(&mut self, value: impl Fn(ColumnId) -> Value<'v>) {
        self.rows += 1;
        #[cfg(feature = "parquet")]
        if let Some(columns) = &mut self.typed {
            return columns.push(&self.plan.headings, &value);
        }
        self.as_text().push_row(value);
    }

    pub fn is_empty(&self) -> bool {
        self.rows == 0
    }

    #[inline]
    pub fn is_full(&self) -> bool {
        #[cfg(feature = "parquet")]
        if let Some(columns) = &self.typed {
            return columns.bytes()
                >= CHUNK_BYTES.max(BATCH_BYTES_A_COLUMN * self.plan.headings.len());
        }
        self.text.len() >= CHUNK_BYTES
    }

    pub fn finish(self) -> Result<EncodedChunk, OutputErrorKind> {
        let chunk =
            |content| EncodedChunk { content, rows: self.rows, escaped_cells: self.escaped_cells };
        #[cfg(feature = "parquet")]
        if let Some(columns) = self.typed {
            return Ok(chunk(ChunkContent::Batch(columns.finish(&self.plan.schema)?)));
        }
        let Some(compression) = self.plan.options.compression else {
            return Ok(chunk(ChunkContent::Bytes(self.text)));
        };
        let mut compressed = self.plan.pool.take_empty();
        compression.compress(&self.text, &mut compressed)?;
        Ok(chunk(ChunkContent::Bytes(compressed)))
    }

    #[inline(always)]
    fn as_text(&mut self) -> TextEncoder<'_> {
        TextEncoder { plan: self.plan, out: &mut self.text, escaped_cells: &mut self.escaped_cells }
    }
}
