//! Cuts one input, of any layout, into chunks that workers can parse on their own.

use std::sync::Arc;

use super::detect::{Found, Layout, detect};
use super::format::grid::Boards;
use super::format::jsonl;
#[cfg(feature = "parquet")]
use super::format::parquet::{Parquet, ROW_BYTES};
use super::format::table::Table;
use super::source::Content;
use super::source::cut::Cut;
use super::source::stream::Stream;
use super::{Cause, Chunking, Family, InputError, Options, Rows, Schema, Selection};

/// An input whose layout is known.
pub struct Reader<'a> {
    name: String,
    cutter: Cutter<'a>,
    schema: Schema,
    pad_zeros: bool,
    /// What was skipped above the data.
    skipped_lines: u64,
    has_columns: bool,
}

enum Cutter<'a> {
    Text {
        stream: Stream<'a>,
        layout: Layout,
        length: Option<u64>,
    },
    #[cfg(feature = "parquet")]
    Parquet(Parquet),
}

/// What all chunks of an input share.
pub struct Source {
    name: String,
    pub schema: Schema,
    pub selection: Selection,
    pub pad_zeros: bool,
}

impl Source {
    /// Every column that is needed, in no order.
    pub fn columns(&self) -> impl Iterator<Item = usize> {
        let boards = [Some(self.schema.puzzle), self.schema.answer].into_iter().flatten();
        boards
            .flat_map(|place| place.columns())
            .chain(self.selection.columns.iter().flatten().copied())
    }

    /// Whether a row needs more than its puzzle.
    pub fn has_companions(&self) -> bool {
        self.schema.answer.is_some() || !self.selection.columns.is_empty()
    }
}

impl<'a> Reader<'a> {
    pub(super) fn new(name: &str, content: Content<'a>, options: &Options) -> Result<Self, Cause> {
        let (name, pad_zeros) = (name.to_owned(), options.pad_zeros);
        match content {
            Content::Text { .. } if options.family == Some(Family::Parquet) => {
                Err(Cause::Unsupported { what: "not a Parquet file", remedy: "leave out --from" })
            }
            Content::Text { bytes, length } => {
                let mut stream = Stream::new(bytes);
                let found = detect(&mut stream, options)?;
                stream.skip(found.data_start);
                let Found { layout, schema, skipped_lines, has_columns, .. } = found;
                let cutter = Cutter::Text { stream, layout, length };
                Ok(Self { name, cutter, schema, pad_zeros, skipped_lines, has_columns })
            }
            #[cfg(feature = "parquet")]
            Content::Parquet(file, bytes_read) => {
                let (parquet, schema) = Parquet::open(file, bytes_read, options)?;
                let cutter = Cutter::Parquet(parquet);
                Ok(Self { name, cutter, schema, pad_zeros, skipped_lines: 0, has_columns: true })
            }
        }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn schema(&self) -> &Schema {
        &self.schema
    }

    /// Whether the input says anything about its columns, which an empty one does not.
    pub fn has_columns(&self) -> bool {
        self.has_columns
    }

    pub fn skipped_lines(&self) -> u64 {
        self.skipped_lines
    }

    pub fn into_chunks(self, selection: Selection, chunking: Chunking) -> Chunks<'a> {
        let Self { name, cutter, schema, pad_zeros, .. } = self;
        Chunks {
            source: Arc::new(Source { name, schema, selection, pad_zeros }),
            cutter,
            chunking,
            reported: 0,
        }
    }
}

pub struct Chunks<'a> {
    source: Arc<Source>,
    cutter: Cutter<'a>,
    chunking: Chunking,
    /// The bytes that chunks have accounted for.
    reported: u64,
}

impl Iterator for Chunks<'_> {
    type Item = Result<Chunk, InputError>;

    fn next(&mut self) -> Option<Self::Item> {
        let cut = self.cut().map_err(|cause| cause.in_file(&self.source.name)).transpose()?;
        Some(cut.map(|(body, bytes)| Chunk { source: Arc::clone(&self.source), body, bytes }))
    }
}

impl Chunks<'_> {
    fn cut(&mut self) -> Result<Option<(Body, u64)>, Cause> {
        match &mut self.cutter {
            Cutter::Text { stream, layout, length } => {
                let size = self.chunking.size(stream.position(), *length);
                let body = match layout {
                    Layout::Table(table) => stream
                        .cut(size, table.dialect.quoting())?
                        .map(|cut| Body::Table(cut, *table)),
                    Layout::Jsonl => stream.cut(size, None)?.map(Body::Jsonl),
                    Layout::Grid(grid) => grid.next(stream, size)?.map(Body::Boards),
                };
                let bytes =
                    stream.position() - std::mem::replace(&mut self.reported, stream.position());
                Ok(body.map(|body| (body, bytes)))
            }
            #[cfg(feature = "parquet")]
            Cutter::Parquet(parquet) => {
                let length = parquet.rows().saturating_mul(ROW_BYTES);
                let size = self.chunking.size(parquet.rows_taken() * ROW_BYTES, Some(length));
                let batch = parquet.next(size / ROW_BYTES as usize, &self.source)?;
                Ok(batch.map(|(batch, bytes)| (Body::Typed(batch), bytes)))
            }
        }
    }
}

/// Whole records of one input.
pub struct Chunk {
    source: Arc<Source>,
    body: Body,
    /// How much input it stands for.
    pub bytes: u64,
}

enum Body {
    Table(Cut, Table),
    Jsonl(Cut),
    Boards(Boards),
    #[cfg(feature = "parquet")]
    Typed(super::format::arrow::Batch),
}

impl Chunk {
    /// Replaces what `rows` holds.
    pub fn parse(self, rows: &mut Rows) {
        rows.reset(&self.source.name);
        match self.body {
            Body::Table(cut, table) => table.parse(&cut, &self.source, rows),
            Body::Jsonl(cut) => jsonl::parse(&cut, &self.source, rows),
            Body::Boards(boards) => boards.parse(&self.source, rows),
            #[cfg(feature = "parquet")]
            Body::Typed(batch) => batch.parse(&self.source, rows),
        }
    }
}
