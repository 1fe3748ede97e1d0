//! Finds the layout of text from its first lines, once for each file.
//!
//! Lines are taken one at a time until one holds a board, or nine hold rows. So the verdict depends
//! on the content alone, and a slow pipe is not waited on for more than it takes.

mod columns;
mod grid;
mod head;
mod header;
mod jsonl;
mod names;
mod record;
mod survey;
mod table;

use head::Head;
pub use survey::Survey;

use super::format::grid::Grid;
use super::format::table::Table;
use super::source::stream::Stream;
use super::{Cause, Options, Schema};
use crate::text::decode;

/// How far to look for the first board.
const HEAD_LINES: u64 = 1000;
const HEAD_BYTES: usize = 2 << 20;

/// The most rows that are read to choose between columns.
pub const SAMPLE_ROWS: usize = 100;

pub enum Layout {
    Table(Table),
    Grid(Grid),
    Jsonl,
}

pub struct Found {
    pub layout: Layout,
    pub schema: Schema,
    /// Where the rows start in the stream's pending bytes.
    pub data_start: usize,
    pub skipped_lines: u64,
    /// Whether there is a header or a row, and so anything to know about columns.
    pub has_columns: bool,
}

impl Found {
    fn new(
        stream: &Stream,
        layout: Layout,
        schema: Schema,
        data_start: usize,
        header_lines: u64,
    ) -> Self {
        let (above, data) = stream.pending().split_at(data_start);
        let unended = above.last().is_some_and(|last| !matches!(last, b'\n' | b'\r'));
        let skipped_lines = stream.line_at(data_start) - 1 + u64::from(unended) - header_lines;
        Self {
            layout,
            schema,
            data_start,
            skipped_lines,
            has_columns: header_lines > 0 || !data.is_empty(),
        }
    }
}

pub fn detect(stream: &mut Stream, options: &Options) -> Result<Found, Cause> {
    let (mut head, mut start) = (Head::new(options), 0);
    while head.lines < HEAD_LINES
        && start <= HEAD_BYTES
        && let Some(extent) = stream.record_at(start, None)?
    {
        let line = &stream.pending()[start..start + extent.length];
        if start == 0 && matches!(line.get(257..263), Some(b"ustar\0" | b"ustar ")) {
            return Err(Cause::Unsupported { what: "a tar archive", remedy: "unpack it first" });
        }
        let line = decode(line).into_owned();
        if let Some(found) = head.add(stream, start, line)? {
            return Ok(found);
        }
        start += extent.next;
        if head.lines == 0 && start > HEAD_BYTES / 2 {
            // Any number of comments may come first, and none needs to be kept.
            stream.skip(std::mem::take(&mut start));
        }
    }
    head.without_a_board(stream, start)
}
