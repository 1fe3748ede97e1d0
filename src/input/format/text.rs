//! Formats without columns, whose boards depend on the lines before them and so are made in order.

use crate::input::board_text::find::{BoardFinder, FoundBoard};
use crate::input::board_text::syntax::BoardSyntax;
use crate::input::error::InputErrorKind;
use crate::input::row_reader::RowReader;
use crate::input::source::stream::TextStream;
use crate::message::text::decode;
use crate::rows::Rows;

/// Makes boards of lines.
pub trait LineReader {
    fn add_line(&mut self, number: u64, line: &str, boards: &mut Boards);
    /// No more lines follow.
    fn finish(&mut self, boards: &mut Boards);
}

#[derive(Default)]
pub struct Boards {
    pub found: Vec<FoundBoard>,
    pub skipped_lines: u64,
}

/// The boards in the next `size` bytes, or fewer if more would mean waiting.
pub fn read_boards(
    reader: &mut dyn LineReader,
    stream: &mut TextStream,
    syntax: &BoardSyntax,
    size: usize,
) -> Result<Option<Boards>, InputErrorKind> {
    let (mut boards, end) = (Boards::default(), stream.position() + size as u64);
    while boards.found.is_empty() || stream.position() < end && stream.has_line_at(0) {
        let extent = match stream.record_at(0, None) {
            Ok(Some(extent)) => extent,
            Ok(None) => {
                reader.finish(&mut boards);
                break;
            }
            // The next call meets the same error, after these boards have been written.
            Err(_) if !boards.found.is_empty() => break,
            Err(error) => return Err(error),
        };
        let line = decode(&stream.pending()[..extent.length]);
        reader.add_line(stream.line_at(0), &syntax.with_known_blanks(&line), &mut boards);
        stream.advance(extent.next, 1);
    }
    Ok((!boards.found.is_empty() || boards.skipped_lines > 0).then_some(boards))
}

impl Boards {
    pub fn parse(self, reader: &RowReader, rows: &mut Rows) {
        rows.skipped_lines = self.skipped_lines;
        for FoundBoard { line, board, text } in self.found {
            reader.push_bare(line, board, text.as_bytes(), rows);
        }
    }
}

impl LineReader for BoardFinder {
    fn add_line(&mut self, number: u64, line: &str, boards: &mut Boards) {
        self.add_line(number, line);
        boards.found.append(&mut self.found);
    }

    fn finish(&mut self, boards: &mut Boards) {
        self.end_board();
        boards.found.append(&mut self.found);
    }
}
