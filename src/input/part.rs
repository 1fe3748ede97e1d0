//! Reads one block of a file whose other blocks are read on other machines.
//!
//! Every block's layout is detected at the top of the file, and only then does the reader jump to
//! the block. So a copy of the file needs no more than its top and that block, at their offsets.

use std::io::{self, Read};

use serde::Deserialize;

use super::detect::TextFormat;
use super::error::{InputError, InputErrorKind};
use super::reader::{Body, Reader};
use super::record::{RowReader, Selection};
use super::source::{BytesRead, Chunking, TextStream};
use crate::message::input_summary::Survey;
use crate::rows::Rows;

const COUNTED_AT_ONCE: usize = 256 << 10;

/// One task's share of a dataset.
#[derive(Clone, Debug, Deserialize)]
pub struct Part {
    /// The name in messages and columns, since the file that is opened may be a copy.
    pub name: String,
    action: Action,
    /// Without one, the whole file is meant.
    block: Option<Block>,
}

/// All but `Read` give no rows, and put a [`Survey`] in the input's summary.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Action {
    Read,
    /// Finds where the rows start.
    Locate,
    /// Counts rows and lines. A block's last record is followed past `end`, to where it ends.
    Measure,
}

/// Bytes of text that start with a record, or row groups of Parquet.
#[derive(Clone, Copy, Debug, Deserialize)]
struct Block {
    start: u64,
    end: u64,
    first_line: u64,
}

impl Part {
    /// Narrows a `reader` that has just detected its layout.
    pub(super) fn narrow<'a>(
        &self,
        mut reader: Reader<'a>,
        bytes_read: &BytesRead,
    ) -> Result<Reader<'a>, InputError> {
        let in_file = |kind: InputErrorKind| kind.in_file(&self.name);
        let mut text_block = None;
        if let Some(block) = self.block {
            text_block = jump(&mut reader, block, self.action).map_err(in_file)?;
        }
        if self.action == Action::Read {
            return Ok(reader);
        }
        let mut empty = without_rows(&reader);
        empty.summary.survey = match self.action {
            Action::Locate => locate(&reader, bytes_read),
            _ => Some(measure(reader, text_block)?),
        };
        Ok(empty)
    }
}

fn cannot_be_split() -> InputErrorKind {
    io::Error::other("it has no such block; has it changed?").into()
}

/// Whether the file is plain text whose records can be read without the ones before them.
fn is_divisible_text(reader: &Reader) -> bool {
    let Body::Text { format, file, .. } = &reader.body else { return false };
    let has_records = matches!(format, TextFormat::Table(_) | TextFormat::JsonLines(_));
    has_records && file.is_some() && reader.paired.is_none()
}

/// Where a block of text ends with its last record, and its lines up to there.
struct TextBlock {
    end: u64,
    lines: u64,
}

fn jump(
    reader: &mut Reader,
    block: Block,
    action: Action,
) -> Result<Option<TextBlock>, InputErrorKind> {
    let (is_divisible, mut measured) = (is_divisible_text(reader), None);
    let stream_at_block = |bytes| {
        let mut stream = TextStream::new(bytes);
        stream.advance(0, block.first_line.saturating_sub(1));
        stream
    };
    let is_first = match &mut reader.body {
        Body::Text { stream, format, file: Some(file) } if is_divisible => {
            let is_first = stream.line_at(0) == block.first_line;
            (file.range, file.may_grow) = (block.start..block.end, false);
            if action == Action::Measure {
                let whole = follow(stream_at_block(Box::new(file.at(0))), format.quoting(), block)?;
                file.range.end = measured.insert(whole).end;
            }
            *stream = stream_at_block(Box::new(file.at(0).take(file.length())));
            is_first
        }
        #[cfg(feature = "parquet")]
        Body::Parquet(parquet) if reader.paired.is_none() => {
            parquet.narrow(block.start as usize..block.end as usize).ok_or_else(cannot_be_split)?;
            block.start == 0
        }
        _ => return Err(cannot_be_split()),
    };
    // What was found at the top of the file is reported once.
    if !is_first {
        reader.skipped_lines = 0;
        reader.advice.clear();
    }
    Ok(measured)
}

/// Passes over the records that start in `block`.
fn follow(
    mut stream: TextStream,
    quoting: Option<u8>,
    block: Block,
) -> Result<TextBlock, InputErrorKind> {
    while block.start + stream.position() < block.end
        && let Some(extent) = stream.record_at(0, quoting)?
    {
        stream.skip(extent.next);
    }
    // Reading on takes the LF that belongs to a last CR. A fault there is the next block's.
    _ = stream.record_at(0, None);
    let (end, lines) = (block.start + stream.position(), stream.line_at(0) - block.first_line);
    Ok(TextBlock { end, lines })
}

fn without_rows<'a>(reader: &Reader) -> Reader<'a> {
    let RowReader { file, schema, syntax, .. } = &reader.row_reader;
    let (file, schema, syntax) = (file.clone(), schema.clone(), syntax.clone());
    Reader {
        body: Body::Empty,
        row_reader: RowReader { file, schema, selection: Selection::default(), syntax },
        paired: reader.paired.clone(),
        summary: reader.summary.clone(),
        advice: Vec::new(),
        skipped_lines: 0,
        has_columns: reader.has_columns,
    }
}

fn locate(reader: &Reader, bytes_read: &BytesRead) -> Option<Survey> {
    let Body::Text { stream, file: Some(file), .. } = &reader.body else { return None };
    let start = file.range.start + stream.position();
    let top = Survey::Top { start, first_line: stream.line_at(0), sample_end: bytes_read.get() };
    is_divisible_text(reader).then_some(top)
}

fn measure(reader: Reader, block: Option<TextBlock>) -> Result<Survey, InputError> {
    let (mut parsed, mut rows, mut bytes) = (Rows::default(), 0, 0);
    for chunk in reader.into_chunks(Selection::default(), Chunking::fixed(COUNTED_AT_ONCE)) {
        bytes += chunk?.parse(&mut parsed)?;
        rows += parsed.len() as u64;
    }
    let TextBlock { end, lines } = block.unwrap_or(TextBlock { end: bytes, lines: rows });
    Ok(Survey::Size { rows, end, lines })
}
