//! The reader of every format that is text. It deals out blocks, and each format parses its own.

use std::io::Read;
use std::sync::Arc;

use super::json::lines::JsonLines;
use super::lines::SharedLineReader;
use super::reader::{Chunk, FormatReader, Request, no_such_block};
use super::table::Table;
use crate::input::error::InputErrorKind;
use crate::input::limits::SAMPLE_ROWS;
use crate::input::record::RowReader;
use crate::input::source::{
    BlockRecords, Blocks, FileBlock, TextChunk, TextFile, TextStream, scan,
};
use crate::rows::Rows;

pub enum TextFormat {
    Table(Arc<Table>),
    JsonLines(JsonLines),
    Lines(SharedLineReader),
}

/// Adds the rows of some whole records. It is told whether they are the last.
type Parser =
    Box<dyn FnOnce(&TextChunk, bool, &RowReader, &mut Rows) -> Result<(), InputErrorKind> + Send>;

impl TextFormat {
    /// The byte after which a quote may open a field that spans lines.
    pub fn quoting(&self) -> Option<u8> {
        if let Self::Table(table) = self { table.dialect.quoting() } else { None }
    }

    fn next_parser(&mut self) -> Parser {
        match self {
            Self::Table(table) => {
                let table = Arc::clone(table);
                Box::new(move |text, _, reader, rows| {
                    table.parse(text.records(), reader, rows);
                    Ok(())
                })
            }
            &mut Self::JsonLines(json) => {
                Box::new(move |text, _, reader, rows| json.parse(text.records(), reader, rows))
            }
            Self::Lines(shared) => {
                let turn = shared.next_turn();
                Box::new(move |text, is_last, reader, rows| {
                    turn.parse(text, is_last, reader, rows);
                    Ok(())
                })
            }
        }
    }
}

pub struct TextReader<'a> {
    format: TextFormat,
    blocks: Blocks<'a>,
    /// The file, if a record in it can be read without those before it.
    file: Option<TextFile>,
    first_line: u64,
    /// The bytes above the rows, for which the first chunk accounts.
    bytes_above: u64,
    row_bytes: usize,
}

impl<'a> TextReader<'a> {
    /// The rows start where `stream` stands. `file` holds the same text, and a board has so many rows.
    pub fn new(
        format: TextFormat,
        stream: TextStream<'a>,
        file: Option<TextFile>,
        size: usize,
    ) -> Self {
        let (quoting, has_records) = (format.quoting(), !matches!(format, TextFormat::Lines(_)));
        let (mut length, mut records) = (0, 0);
        while records < SAMPLE_ROWS
            && let Ok(extent) = scan(&stream.pending()[length..], quoting, false)
        {
            (length, records) = (length + extent.next, records + 1);
        }
        Self {
            format,
            file: file.clone().filter(|_| has_records),
            first_line: stream.line,
            bytes_above: stream.position,
            row_bytes: if has_records { 1 } else { size + 1 } * length / records.max(1),
            blocks: Blocks::new(stream, file, quoting),
        }
    }
}

impl FormatReader for TextReader<'_> {
    fn next_chunk(&mut self, request: &Request) -> Result<Option<Chunk>, InputErrorKind> {
        let Some(block) = self.blocks.next(&request.chunking)? else { return Ok(None) };
        let (parse, bytes_above) =
            (self.format.next_parser(), std::mem::take(&mut self.bytes_above));
        Ok(Some(request.chunk(Some(block.length), move |reader, rows| {
            let Some(BlockRecords { text, bytes, is_last }) = block.into_records() else {
                return Ok(0);
            };
            parse(&text, matches!(is_last, Ok(true)), reader, rows)?;
            is_last.map(|_| bytes_above + bytes)
        })))
    }

    fn row_bytes(&self) -> usize {
        self.row_bytes
    }

    fn as_block(&self) -> Option<FileBlock> {
        let bytes = &self.file.as_ref()?.range;
        Some(FileBlock {
            start: bytes.start + self.bytes_above,
            end: bytes.end,
            first_line: self.first_line,
        })
    }

    fn narrow(
        &mut self,
        block: FileBlock,
        to_record_end: bool,
    ) -> Result<Option<[u64; 2]>, InputErrorKind> {
        let (quoting, whole) = (self.format.quoting(), self.file.take().ok_or_else(no_such_block)?);
        let mut file = TextFile { range: block.start..block.end, may_grow: false, ..whole };
        let mut measured = None;
        if to_record_end {
            let mut stream = TextStream::new(Box::new(file.at(0)), block.first_line);
            while stream.position < file.length()
                && let Some(extent) = stream.record_at(0, quoting)?
            {
                stream.skip(extent.next);
            }
            // Reading on takes the LF that belongs to a last CR. A fault there is the next block's.
            _ = stream.record_at(0, None);
            file.range.end = block.start + stream.position;
            measured = Some([file.range.end, stream.line - block.first_line]);
        }
        let stream = TextStream::new(Box::new(file.at(0).take(file.length())), block.first_line);
        (self.blocks, self.bytes_above) = (Blocks::new(stream, Some(file), quoting), 0);
        Ok(measured)
    }
}
