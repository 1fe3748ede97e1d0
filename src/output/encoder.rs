//! Collects a worker's rows into chunks that the writer only has to write.

use super::arrays::{self, BoardReader};
use super::quoting::Quoting;
use super::text::{TextEncoder, USUAL_COLUMNS, json_string};
use super::{ColumnId, Format, Heading, Options, OutputErrorKind, book};
use crate::board::Shape;
use crate::message::text::printable;
use crate::rows::Value;
use crate::rows::buffers::{Buffer, Pool};

/// An encoder is full at about this size, so that a task with much to say needs little memory.
const CHUNK_BYTES: usize = 640 << 10;

/// A batch for Parquet or NumPy costs time for each column, however few its rows. So the batches of a wide
/// table grow with its columns, and so do the chunks of input that they come from.
const BATCH_BYTES_A_COLUMN: usize = 1024;
const INPUT_BYTES_A_COLUMN: usize = 128;

/// What one output looks like.
pub struct OutputPlan {
    pub options: Options,
    /// In a format that shows boards, the first is the board, and any others are its details.
    pub headings: Vec<Heading>,
    /// That of the first boards.
    pub shape: Shape,
    pub to_terminal: bool,
    /// The user has chosen the details, so they take the place of a drawing's caption.
    pub has_named_details: bool,
    pub read_board: Option<BoardReader>,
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
            shape: Shape::CLASSIC,
            to_terminal,
            has_named_details: false,
            read_board: None,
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
    Arrays(arrays::Columns),
    Book(Vec<book::Entry>),
    #[cfg(feature = "parquet")]
    Batch(super::parquet::Batch),
}

/// The rows of a format that the writer has to put together.
enum TypedRows {
    Arrays(arrays::Columns),
    Book(Vec<book::Entry>),
    #[cfg(feature = "parquet")]
    Parquet(super::parquet::Columns),
}

impl TypedRows {
    fn new(plan: &OutputPlan) -> Option<Self> {
        match plan.options.format {
            Format::Npy | Format::Npz => Some(Self::Arrays(arrays::Columns::new(plan))),
            Format::Html => Some(Self::Book(Vec::new())),
            #[cfg(feature = "parquet")]
            Format::Parquet => Some(Self::Parquet(super::parquet::Columns::new(&plan.schema))),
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
    typed: Option<TypedRows>,
    rows: u64,
    escaped_cells: u64,
}

impl<'a> RowEncoder<'a> {
    pub fn new(plan: &'a OutputPlan) -> Self {
        Self {
            plan,
            text: plan.pool.take_empty(),
            typed: TypedRows::new(plan),
            rows: 0,
            escaped_cells: 0,
        }
    }

    /// What comes before all rows. Even if that is nothing, it starts a valid file.
    pub fn header(plan: &'a OutputPlan) -> Result<EncodedChunk, OutputErrorKind> {
        if plan.options.format.is_arrays() {
            arrays::Columns::check(plan)?;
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
            (None, None) => ChunkContent::Bytes(self.text),
            (None, Some(compression)) => {
                let mut compressed = self.plan.pool.take_empty();
                compression.compress(&self.text, &mut compressed)?;
                ChunkContent::Bytes(compressed)
            }
        };
        Ok(EncodedChunk { content, rows: self.rows, escaped_cells: self.escaped_cells })
    }

    #[inline(always)]
    fn as_text(&mut self) -> TextEncoder<'_> {
        TextEncoder { plan: self.plan, out: &mut self.text, escaped_cells: &mut self.escaped_cells }
    }
}
