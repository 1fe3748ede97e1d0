//! Reads one block of a file whose other blocks are read on other machines.
//!
//! Every block's layout is detected at the top of the file, and only then does the reader jump to
//! the block. So a copy of the file needs no more than its top and that block, at their offsets.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

use serde::Deserialize;

use super::chunking::Chunking;
use super::detect::TextFormat;
use super::error::{InputError, InputErrorKind};
use super::options::Input;
use super::reader::{Body, Reader};
use super::row_reader::RowReader;
use super::schema::Selection;
use super::source::BytesRead;
use super::source::stream::TextStream;
use crate::message::input_summary::Survey;
use crate::rows::Rows;

const COUNTED_AT_ONCE: u64 = 256 << 10;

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
        input: &Input,
        bytes_read: &BytesRead,
    ) -> Result<Reader<'a>, InputError> {
        let in_file = |kind: InputErrorKind| kind.in_file(&self.name);
        let Input::Path(path) = input else { return Err(in_file(cannot_be_split())) };
        if let Some(block) = self.block {
            jump(&mut reader, path, block, self.action).map_err(in_file)?;
        }
        if self.action == Action::Read {
            return Ok(reader);
        }
        let mut empty = without_rows(&reader);
        empty.summary.survey = match self.action {
            Action::Locate => locate(&reader, path, bytes_read).map_err(in_file)?,
            _ => Some(measure(reader, self.block)?),
        };
        Ok(empty)
    }
}

fn cannot_be_split() -> InputErrorKind {
    io::Error::other("it has no such block; has it changed?").into()
}

/// Whether the file is plain text whose records can be read without the ones before them.
fn is_divisible_text(reader: &Reader) -> bool {
    let Body::Text { format, length, .. } = &reader.body else { return false };
    let has_records = matches!(format, TextFormat::Table(_) | TextFormat::JsonLines(_));
    has_records && length.is_some() && reader.paired.is_none()
}

fn jump(
    reader: &mut Reader,
    path: &Path,
    block: Block,
    action: Action,
) -> Result<(), InputErrorKind> {
    let is_divisible = is_divisible_text(reader);
    let is_first = match &mut reader.body {
        Body::Text { stream, length, .. } if is_divisible => {
            let is_first = stream.line_at(0) == block.first_line;
            let size = block.end.saturating_sub(block.start);
            let mut file = File::open(path).map_err(InputErrorKind::Open)?;
            file.seek(SeekFrom::Start(block.start))?;
            let bytes = file.take(if action == Action::Read { size } else { u64::MAX });
            *stream = TextStream::new(Box::new(bytes));
            stream.advance(0, block.first_line.saturating_sub(1));
            *length = Some(size);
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
    Ok(())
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

fn locate(
    reader: &Reader,
    path: &Path,
    bytes_read: &BytesRead,
) -> Result<Option<Survey>, InputErrorKind> {
    let Body::Text { stream, .. } = &reader.body else { return Ok(None) };
    // The stream's positions leave out a byte order mark.
    let mut mark = Vec::new();
    File::open(path)?.take(3).read_to_end(&mut mark)?;
    let start = stream.position() + if mark == "\u{feff}".as_bytes() { 3 } else { 0 };
    let top = Survey::Top { start, first_line: stream.line_at(0), sample_end: bytes_read.get() };
    Ok(is_divisible_text(reader).then_some(top))
}

fn measure(reader: Reader, block: Option<Block>) -> Result<Survey, InputError> {
    let Block { start, end, first_line } =
        block.unwrap_or(Block { start: 0, end: u64::MAX, first_line: 1 });
    let mut chunks = reader.into_chunks(Selection::default(), Chunking::fixed(1));
    let (mut parsed, mut rows) = (Rows::default(), 0);
    while start + chunks.position < end {
        let left = end - start - chunks.position;
        chunks.chunking = Chunking::fixed(left.min(COUNTED_AT_ONCE) as usize);
        let Some(chunk) = chunks.next() else { break };
        chunk?.parse(&mut parsed);
        rows += parsed.len() as u64;
    }
    let Body::Text { stream, .. } = &mut chunks.body else {
        return Ok(Survey::Size { rows, end, lines: rows });
    };
    // Reading on takes the LF that belongs to a last CR. A fault there is the next block's.
    _ = stream.record_at(0, None);
    let lines = stream.line_at(0) - first_line;
    Ok(Survey::Size { rows, end: start + stream.position(), lines })
}
