//! A page to print: sheets of numbered puzzles, and then sheets of their answers.
//!
//! It holds only digits and words of our own, so nothing needs escaping.

use std::fmt::Write as _;
use std::fs::File;
use std::io::{self, Seek, Write};

use super::format::encoded;
use super::{ColumnId, Compression, Handle, Options, Role, spool};
use crate::board::Cells;
use crate::rows::Value;

const HEAD: &str = include_str!("head.html");
const END: &str = "</body>\n</html>\n";

/// These three agree with the sizes and the grid in [`HEAD`].
const PUZZLES_A_SHEET: usize = 6;
const ANSWERS_A_SHEET: usize = 12;
const CELL_SIDE: usize = 20;

/// One row. It has a number even without a puzzle, so that the numbers are those of the rows.
pub struct Entry {
    puzzle: Option<Cells>,
    solution: Option<Cells>,
    level: &'static str,
    verdict: &'static str,
}

impl Entry {
    pub fn new<'v>(value: &dyn Fn(ColumnId) -> Value<'v>) -> Self {
        let board = |role| value(ColumnId::Role(role)).cells();
        let word = |role| if let Value::Word(it) = value(ColumnId::Role(role)) { it } else { "" };
        Self {
            puzzle: board(Role::Puzzle),
            solution: board(Role::Solution),
            level: word(Role::Level),
            verdict: word(Role::Verdict),
        }
    }
}

pub struct Writer {
    handle: Handle,
    /// The sheets of answers wait here.
    answers: File,
    compression: Option<Compression>,
    /// Too few to fill a sheet of answers.
    waiting: Vec<Entry>,
    printed: usize,
    has_answers: bool,
}

impl Writer {
    pub fn new(mut handle: Handle, options: &Options) -> io::Result<Self> {
        let (answers, compression) = (spool::create(&handle, options)?, options.compression);
        handle.write_all(&encoded(HEAD.as_bytes(), compression)?)?;
        let waiting = Vec::new();
        Ok(Self { handle, answers, compression, waiting, printed: 0, has_answers: false })
    }

    pub fn write(&mut self, entries: Vec<Entry>) -> io::Result<()> {
        for entry in entries {
            self.has_answers |= entry.solution.is_some();
            self.waiting.push(entry);
            if self.waiting.len() == ANSWERS_A_SHEET {
                self.print_waiting()?;
            }
        }
        Ok(())
    }

    pub fn finish(mut self) -> io::Result<Handle> {
        if !self.waiting.is_empty() {
            self.print_waiting()?;
        }
        if self.has_answers {
            self.answers.rewind()?;
            io::copy(&mut self.answers, &mut self.handle)?;
        }
        let remark = if self.printed == 0 { "<p>There are no puzzles.</p>\n" } else { "" };
        self.handle.write_all(&encoded([remark, END].concat().as_bytes(), self.compression)?)?;
        Ok(self.handle)
    }

    fn print_waiting(&mut self) -> io::Result<()> {
        let numbered = Vec::from_iter((self.printed + 1..).zip(self.waiting.drain(..)));
        self.printed += numbered.len();
        let mut puzzles = String::new();
        let mut answers = String::from("<section class=\"answers\">\n<h2>Answers</h2>\n");
        for sheet in numbered.chunks(PUZZLES_A_SHEET) {
            puzzles += "<section class=\"puzzles\">\n";
            for (number, entry) in sheet {
                push_figure(&mut puzzles, *number, entry, entry.puzzle.as_ref());
                push_figure(&mut answers, *number, entry, entry.solution.as_ref());
            }
            puzzles += "</section>\n";
        }
        answers += "</section>\n";
        self.handle.write_all(&encoded(puzzles.as_bytes(), self.compression)?)?;
        self.answers.write_all(&encoded(answers.as_bytes(), self.compression)?)
    }
}

fn push_figure(out: &mut String, number: usize, entry: &Entry, board: Option<&Cells>) {
    let remark = match (entry.verdict, board) {
        ("", Some(_)) => entry.level,
        ("", None) => "The answer is missing.",
        (verdict, _) => verdict,
    };
    let _ = write!(out, "<figure><figcaption><b>{number}</b> <span>{remark}</span></figcaption>");
    *out += "<svg viewBox=\"-1 -1 182 182\">";
    if let Some(board) = board {
        *out += "<use href=\"#grid\"/>";
        for (cell, digit) in board.iter().enumerate().filter(|&(_, &digit)| digit != 0) {
            let is_clue = entry.puzzle.is_some_and(|puzzle| puzzle[cell] != 0);
            let class = if is_clue { "" } else { " class=\"solved\"" };
            let x = cell % 9 * CELL_SIDE + CELL_SIDE / 2;
            let baseline = cell / 9 * CELL_SIDE + CELL_SIDE * 3 / 4;
            let _ = write!(out, "<text x=\"{x}\" y=\"{baseline}\"{class}>{digit}</text>");
        }
    }
    *out += "</svg></figure>\n";
}
