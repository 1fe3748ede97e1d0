//! Formats without columns, whose boards depend on the lines before them.
//!
//! Each worker hands the reader's state to the next. One that would have to wait for it guesses that
//! its lines start between two boards, and reads them at once. A wrong start spoils only the first
//! boards, so after a lead-in the guessed state is nearly always the true one. When that arrives, the
//! worker reads the lead-in again, and keeps the rest of its work if the two states are then equal.

use std::sync::{Arc, Mutex};

use super::candidates::{Candidates, is_open_row};
use super::found::{Boards, Lines};
use super::grid::Grid;
use crate::input::extract::BoardFinder;
use crate::input::record::RowReader;
use crate::input::source::{Relay, TextChunk, Turn};
use crate::input::syntax::BoardSyntax;
use crate::lock::lock;
use crate::message::text::decode;
use crate::rows::{Loss, Rows};

/// How many lines a guessed state has to become the true one: twice as many as a grid looks ahead.
const LEAD_IN_LINES: usize = 128;

/// Makes boards of lines.
#[derive(Clone, PartialEq)]
pub enum LineReader {
    Grid(Box<Grid>),
    Candidates(Candidates),
    Text(Box<BoardFinder>),
}

impl LineReader {
    fn read(&mut self, lines: Lines, syntax: &BoardSyntax, boards: &mut Boards) {
        match self {
            Self::Grid(grid) => grid.read(lines, syntax, boards),
            Self::Candidates(board) => {
                lines.for_each(|(at, line)| board.add_line(at, line, boards))
            }
            Self::Text(finder) => {
                for (number, line) in lines {
                    boards.lost.extend(is_open_row(line).then_some((number, Loss::Candidates)));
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
            Self::Candidates(board) => board.finish(boards),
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
            Self::Candidates(_) => Self::Candidates(Candidates::default()),
            Self::Text(finder) => Self::Text(Box::new(finder.between_boards())),
        }
    }
}

/// Gives each chunk its turn with the reader.
pub struct SharedLineReader {
    relay: Relay<LineReader>,
    latest: Arc<Mutex<LineReader>>,
}

pub struct LineReaderTurn {
    turn: Turn<LineReader>,
    /// The state to guess.
    latest: Arc<Mutex<LineReader>>,
}

impl SharedLineReader {
    pub fn new(reader: LineReader) -> Self {
        let latest = Arc::new(Mutex::new(reader.clone()));
        Self { relay: Relay::new(reader), latest }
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
        let guess = must_guess.then(|| {
            let (mut reader, mut boards) = (lock(&self.latest).clone(), Boards::default());
            reader.read(lead_in.clone().after_empty_line(), syntax, &mut Boards::default());
            let after_lead_in = reader.clone();
            reader.read(rest.clone(), syntax, &mut boards);
            (after_lead_in, boards, reader)
        });

        let Some(mut reader) = self.turn.take() else { return };
        let (mut first, mut others) = (Boards::default(), Boards::default());
        reader.read(lead_in, syntax, &mut first);
        match guess {
            Some((after_lead_in, boards, end)) if after_lead_in == reader => {
                (others, reader) = (boards, end)
            }
            _ => reader.read(rest, syntax, &mut others),
        }
        if is_last {
            reader.finish(&mut others);
        }
        *lock(&self.latest) = reader.between_boards();
        self.turn.pass(reader);

        first.into_rows(row_reader, rows);
        others.into_rows(row_reader, rows);
    }
}
