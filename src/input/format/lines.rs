//! Formats without columns, whose boards depend on the lines before them.
//!
//! Each worker hands the reader's state to the next. One that would have to wait for it reads its
//! lines from a guessed state instead. Readers soon forget how they started, so the true state
//! nearly always equals the guessed one after a few lines, and the rest of the work stands.

use std::sync::{Arc, Mutex};

use memchr::memmem;

use super::grid::Grid;
use crate::input::doubt::warn_of_no_puzzles;
use crate::input::extract::{BoardFinder, FoundBoard};
use crate::input::record::RowReader;
use crate::input::source::{Relay, TextChunk, Turn, count_line_ends, scan};
use crate::input::syntax::BoardSyntax;
use crate::lock::lock;
use crate::message::text::decode;
use crate::message::{Setting, message};
use crate::rows::Rows;

/// How many lines a reader gets to fall into step: twice as many as a grid looks ahead.
const LEAD_IN_LINES: usize = 128;

/// Makes boards of lines.
#[derive(Clone, PartialEq)]
pub enum LineReader {
    Grid(Box<Grid>),
    Text(Box<BoardFinder>),
}

#[derive(Default)]
pub struct Boards {
    pub found: Vec<FoundBoard>,
    pub skipped_lines: u64,
    /// The lines that were skipped as titles, though they hold a board.
    pub lost: Vec<u64>,
}

/// Whole lines, and the number of the first.
#[derive(Clone, Copy)]
pub struct Lines<'a> {
    pub bytes: &'a [u8],
    pub number: u64,
}

impl<'a> Lines<'a> {
    /// Takes off the first line, and returns it without its end.
    pub fn take_line(&mut self) -> Option<&'a [u8]> {
        let extent = scan(self.bytes, None, true).ok().filter(|extent| extent.next > 0)?;
        let line = &self.bytes[..extent.length];
        self.skip(extent.next, 1);
        Some(line)
    }

    pub fn skip(&mut self, bytes: usize, lines: u64) {
        *self = Self { bytes: &self.bytes[bytes..], number: self.number + lines };
    }

    /// The first `count` lines, and the others.
    fn split(self, count: usize) -> (Self, Self) {
        let mut rest = self;
        for _ in 0..count {
            rest.take_line();
        }
        (Self { bytes: &self.bytes[..self.bytes.len() - rest.bytes.len()], ..self }, rest)
    }

    /// The lines after the first empty one, where a board is likely to start, or else all.
    fn after_empty_line(mut self) -> Self {
        let end_of = |gap: &[u8]| memmem::find(self.bytes, gap).map(|at| at + gap.len());
        if let Some(end) = end_of(b"\n\n").or_else(|| end_of(b"\n\r\n")) {
            self.skip(end, count_line_ends(&self.bytes[..end]));
        }
        self
    }
}

impl LineReader {
    fn read(&mut self, mut lines: Lines, syntax: &BoardSyntax, boards: &mut Boards) {
        match self {
            Self::Grid(grid) => grid.read(lines, syntax, boards),
            Self::Text(finder) => {
                while let (number, Some(line)) = (lines.number, lines.take_line()) {
                    finder.add_line(number, &syntax.with_known_blanks(&decode(line)));
                }
                boards.found.append(&mut finder.found);
            }
        }
    }

    /// No more lines follow.
    fn finish(&mut self, boards: &mut Boards) {
        match self {
            Self::Grid(grid) => grid.finish(boards),
            Self::Text(finder) => {
                finder.end_board();
                boards.found.append(&mut finder.found);
            }
        }
    }

    /// What it has learnt of the file, without the board that it has begun.
    fn between_boards(&self) -> Self {
        match self {
            Self::Grid(grid) => Self::Grid(Box::new(grid.between_boards())),
            Self::Text(finder) => Self::Text(Box::new(finder.between_boards())),
        }
    }
}

struct State {
    reader: LineReader,
    /// No line has counted yet, as a board or as skipped.
    is_empty: bool,
}

/// Gives each chunk its turn with the reader.
pub struct SharedLineReader {
    relay: Relay<State>,
    latest: Arc<Mutex<LineReader>>,
}

pub struct LineReaderTurn {
    turn: Turn<State>,
    /// The state to guess.
    latest: Arc<Mutex<LineReader>>,
}

/// What follows if a reader is in the state `start` after the lead-in.
struct ReadAhead {
    start: LineReader,
    boards: Boards,
    end: LineReader,
}

impl SharedLineReader {
    pub fn new(reader: LineReader) -> Self {
        let latest = Arc::new(Mutex::new(reader.clone()));
        Self { relay: Relay::new(State { reader, is_empty: true }), latest }
    }

    pub fn next_turn(&mut self) -> LineReaderTurn {
        LineReaderTurn { turn: self.relay.next_turn(), latest: Arc::clone(&self.latest) }
    }
}

impl LineReaderTurn {
    /// Adds the boards that the lines of `text` complete.
    pub fn parse(self, text: &TextChunk, is_last: bool, row_reader: &RowReader, rows: &mut Rows) {
        let syntax = &row_reader.syntax;
        let (lead_in, rest) =
            Lines { bytes: text.bytes(), number: text.first_line }.split(LEAD_IN_LINES);
        let must_guess = !rest.bytes.is_empty() && !self.turn.has_come();
        let ahead = must_guess.then(|| self.read_ahead(lead_in, rest, syntax));

        let Some(State { mut reader, is_empty }) = self.turn.take() else { return };
        let (mut first, mut others) = (Boards::default(), Boards::default());
        reader.read(lead_in, syntax, &mut first);
        match ahead.filter(|ahead| ahead.start == reader) {
            Some(ahead) => (others, reader) = (ahead.boards, ahead.end),
            None => reader.read(rest, syntax, &mut others),
        }
        if is_last {
            reader.finish(&mut others);
        }
        let is_empty = is_empty && first.is_empty() && others.is_empty();
        *lock(&self.latest) = reader.between_boards();
        self.turn.pass(State { reader, is_empty });

        first.parse(row_reader, rows);
        others.parse(row_reader, rows);
        if is_last && is_empty {
            warn_of_no_puzzles(&row_reader.file, &mut rows.warnings);
        }
    }

    fn read_ahead(&self, lead_in: Lines, rest: Lines, syntax: &BoardSyntax) -> ReadAhead {
        let (mut reader, mut boards) = (lock(&self.latest).clone(), Boards::default());
        reader.read(lead_in.after_empty_line(), syntax, &mut Boards::default());
        let start = reader.clone();
        reader.read(rest, syntax, &mut boards);
        ReadAhead { start, boards, end: reader }
    }
}

impl Boards {
    fn is_empty(&self) -> bool {
        self.found.is_empty() && self.skipped_lines == 0
    }

    pub fn parse(self, reader: &RowReader, rows: &mut Rows) {
        rows.skipped_lines += self.skipped_lines;
        for line in self.lost {
            let text = message![
                "this line is skipped, though it holds a board; ",
                Setting::Layout.to("text"),
                " reads every board"
            ];
            rows.lose(line, "skipped lines with boards", text);
        }
        for FoundBoard { line, board, text } in self.found {
            reader.push_bare(line, board, text.as_bytes(), rows);
        }
    }
}
