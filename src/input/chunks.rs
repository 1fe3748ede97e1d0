//! Divides an input into chunks on the reader thread, and parses each on a worker.

use std::sync::Arc;

use super::detect::TextFormat;
use super::error::{InputError, InputErrorKind};
use super::format::json::lines::JsonLines;
use super::format::lines::{LineReaderTurn, SharedLineReader};
use super::format::table::Table;
#[cfg(feature = "parquet")]
use super::format::{arrow::Batch, parquet::Batches};
use super::pairs::Pairing;
use super::reader::{Body, Reader};
use super::record::{CellOrders, RowReader, Selection};
use super::source::{Block, BlockRecords, Blocks, Chunking};
use crate::jobs::Jobs;
use crate::rows::Rows;

/// A chunk may have no rows. Parsing one waits until that of the one before has started.
pub struct Chunks<'a> {
    row_reader: Arc<RowReader>,
    source: Source<'a>,
    chunking: Chunking,
    pairing: Option<Pairing>,
    /// The bytes above the rows, for which the first chunk accounts.
    bytes_above: u64,
}

enum Source<'a> {
    Empty,
    Text(Box<Blocks<'a>>, Parser<SharedLineReader>),
    #[cfg(feature = "parquet")]
    Parquet(Batches),
}

enum Parser<L> {
    Table(Arc<Table>),
    JsonLines(JsonLines),
    Lines(L),
}

impl<'a> Chunks<'a> {
    pub(super) fn new(reader: Reader<'a>, mut selection: Selection, chunking: Chunking) -> Self {
        let pairing = reader.paired.map(|schema| Pairing::new(&schema, &mut selection));
        let row_reader = Arc::new(RowReader { selection, ..reader.row_reader });
        let (source, bytes_above) = match reader.body {
            Body::Empty => (Source::Empty, 0),
            Body::Text { stream, format, file } => {
                let bytes_above = stream.position();
                let blocks = Box::new(Blocks::new(stream, file, format.quoting()));
                let parser = match format {
                    TextFormat::Table(table) => Parser::Table(table.into()),
                    TextFormat::JsonLines(json) => Parser::JsonLines(json),
                    TextFormat::Lines(reader) => Parser::Lines(SharedLineReader::new(reader)),
                };
                (Source::Text(blocks, parser), bytes_above)
            }
            #[cfg(feature = "parquet")]
            Body::Parquet(parquet) => {
                (Source::Parquet(parquet.into_batches(&row_reader, chunking.clone())), 0)
            }
        };
        Self { row_reader, source, chunking, pairing, bytes_above }
    }

    /// Without them, the calling thread decodes.
    #[cfg_attr(not(feature = "parquet"), allow(unused_mut, unused_variables))]
    pub fn with_jobs(mut self, jobs: Jobs) -> Self {
        #[cfg(feature = "parquet")]
        if let Source::Parquet(batches) = &mut self.source {
            batches.jobs = jobs;
        }
        self
    }

    fn next_records(&mut self) -> Result<Option<Records>, InputErrorKind> {
        Ok(match &mut self.source {
            Source::Empty => None,
            Source::Text(blocks, parser) => blocks.next(&self.chunking)?.map(|block| {
                let parser = match parser {
                    Parser::Table(table) => Parser::Table(Arc::clone(table)),
                    Parser::JsonLines(json) => Parser::JsonLines(*json),
                    Parser::Lines(reader) => Parser::Lines(reader.next_turn()),
                };
                Records::Text(block, parser)
            }),
            #[cfg(feature = "parquet")]
            Source::Parquet(batches) => {
                batches.next()?.map(|(batch, bytes)| Records::Typed(batch, bytes))
            }
        })
    }

    fn chunk(&mut self, records: Records) -> Chunk {
        let bytes_above = std::mem::take(&mut self.bytes_above);
        Chunk { row_reader: Arc::clone(&self.row_reader), records, bytes_above }
    }
}

impl Iterator for Chunks<'_> {
    type Item = Result<Chunk, InputError>;

    fn next(&mut self) -> Option<Self::Item> {
        let chunk = match self.next_records() {
            Ok(records) => records.map(|records| self.chunk(records)),
            Err(kind) => return Some(Err(kind.in_file(&self.row_reader.file))),
        };
        let Some(pairing) = &mut self.pairing else { return chunk.map(Ok) };
        let (paired, result) = match chunk {
            Some(chunk) => {
                let mut boards = Rows::default();
                let result = chunk.parse(&mut boards).map_err(|error| error.kind);
                (pairing.add(&mut boards), result)
            }
            None => (pairing.finish()?, Ok(0)),
        };
        Some(Ok(self.chunk(Records::Parsed(Box::new(paired), result))))
    }
}

/// One task's share of an input.
pub struct Chunk {
    row_reader: Arc<RowReader>,
    records: Records,
    bytes_above: u64,
}

enum Records {
    Text(Block, Parser<LineReaderTurn>),
    #[cfg(feature = "parquet")]
    Typed(Batch, u64),
    Parsed(Box<Rows>, Result<u64, InputErrorKind>),
}

impl Chunk {
    /// Its bytes, if it is text that has not been parsed.
    pub fn length(&self) -> Option<usize> {
        if let Records::Text(block, _) = &self.records { Some(block.bytes.length()) } else { None }
    }

    /// Replaces what `rows` holds, and returns how many bytes of input that stands for. After an
    /// error, `rows` holds those before it.
    pub fn parse(self, rows: &mut Rows) -> Result<u64, InputError> {
        let reader = &*self.row_reader;
        reader.notation().reset(rows, &reader.file);
        let is_as_stored = !matches!(self.records, Records::Parsed(..));
        let result = match self.records {
            Records::Text(block, parser) => parse_text(block, parser, reader, rows),
            #[cfg(feature = "parquet")]
            Records::Typed(batch, bytes) => {
                batch.parse(reader, rows);
                Ok(bytes)
            }
            Records::Parsed(parsed, result) => {
                *rows = *parsed;
                result
            }
        };
        if is_as_stored {
            let CellOrders { puzzle, answer } = &reader.schema.cell_orders;
            rows.reorder_cells(puzzle.as_deref(), answer.as_deref());
        }
        rows.group_slot = reader.selection.group_slot;
        result.map(|bytes| self.bytes_above + bytes).map_err(|kind| kind.in_file(&reader.file))
    }
}

fn parse_text(
    block: Block,
    parser: Parser<LineReaderTurn>,
    reader: &RowReader,
    rows: &mut Rows,
) -> Result<u64, InputErrorKind> {
    let Some(BlockRecords { text, bytes, is_last }) = block.into_records() else { return Ok(0) };
    match parser {
        Parser::Table(table) => table.parse(text.records(), reader, rows),
        Parser::JsonLines(json) => json.parse(text.records(), reader, rows),
        Parser::Lines(turn) => turn.parse(&text, matches!(is_last, Ok(true)), reader, rows),
    }
    is_last.map(|_| bytes)
}
