//! A page to print: sheets of numbered puzzles, and then sheets of their answers.
//!
//! But for its title, it holds only digits and words of our own, which need no escaping.

mod figure;

use std::fmt::Write as _;
use std::fs::File;
use std::io::{self, Seek, Write};

use super::outline::Outline;
use super::text_writer::TextWriter;
use super::{ColumnId, Handle, Options, Role, spool};
use crate::board::Board;
use crate::rows::Value;

const HEAD: &str = include_str!("head.html");
const END: &str = "</body>\n</html>\n";

/// These agree with the sizes in [`HEAD`].
const PUZZLES_A_SHEET: usize = 6;
const ANSWERS_A_SHEET: usize = 12;

/// Boards above this size get the sheets of the class `large`, with fewer on each.
const LARGEST_USUAL_SIZE: usize = 12;
const LARGE_PUZZLES_A_SHEET: usize = 2;
const LARGE_ANSWERS_A_SHEET: usize = 6;

/// One row. It has a number even without a puzzle, so that the numbers are those of the rows.
pub struct Entry {
    puzzle: Option<Board>,
    solution: Option<Board>,
    outline: Option<Outline>,
    level: &'static str,
    verdict: &'static str,
}

impl Entry {
    pub fn new<'v>(value: &dyn Fn(ColumnId) -> Value<'v>) -> Self {
        let board = |role| value(ColumnId::Role(role)).to_board();
        let word = |role| if let Value::Word(it) = value(ColumnId::Role(role)) { it } else { "" };
        let puzzle = board(Role::Puzzle);
        Self {
            outline: puzzle.as_ref().map(|puzzle| Outline::new(puzzle.shape, value)),
            puzzle,
            solution: board(Role::Solution),
            level: word(Role::Level),
            verdict: word(Role::Verdict),
        }
    }
}

pub struct BookWriter {
    out: TextWriter,
    /// The sheets of answers wait here.
    answers: File,
    /// Too few to fill a sheet of answers.
    waiting: Vec<Entry>,
    printed: usize,
    has_answers: bool,
    /// What stands above each sheet of puzzles.
    heading: String,
}

impl BookWriter {
    pub fn new(handle: Handle, options: &Options) -> io::Result<Self> {
        let answers = spool::create(&handle, options)?;
        let mut out = TextWriter::new(handle, options.compression, 1)?;
        let title = options.title.as_ref().map(|it| it.replace('&', "&amp;").replace('<', "&lt;"));
        out.write_all(HEAD.replace("{title}", title.as_deref().unwrap_or("Sudoku")).as_bytes())?;
        let heading = title.map(|title| format!("<h1>{title}</h1>\n")).unwrap_or_default();
        let waiting = Vec::new();
        Ok(Self { out, answers, waiting, printed: 0, has_answers: false, heading })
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
            io::copy(&mut self.answers, &mut self.out)?;
        }
        let remark = if self.printed == 0 { "<p>There are no puzzles.</p>\n" } else { "" };
        self.out.write_all([remark, END].concat().as_bytes())?;
        self.out.finish()
    }

    fn print_waiting(&mut self) -> io::Result<()> {
        let numbered = Vec::from_iter((self.printed + 1..).zip(self.waiting.drain(..)));
        self.printed += numbered.len();
        let is_large = |(_, entry): &(usize, Entry)| {
            entry.puzzle.as_ref().is_some_and(|it| it.shape.size() > LARGEST_USUAL_SIZE)
        };
        let (class, puzzles_a_sheet, answers_a_sheet) = match numbered.iter().any(is_large) {
            true => (" large", LARGE_PUZZLES_A_SHEET, LARGE_ANSWERS_A_SHEET),
            false => ("", PUZZLES_A_SHEET, ANSWERS_A_SHEET),
        };
        let sheets = |start: String, figures: usize, board: fn(&Entry) -> &Option<Board>| {
            let mut out = String::new();
            for sheet in numbered.chunks(figures) {
                out += &start;
                for (number, entry) in sheet {
                    push_figure(&mut out, *number, entry, board(entry).as_ref());
                }
                out += "</section>\n";
            }
            out
        };
        let puzzles = sheets(
            format!("<section class=\"puzzles{class}\">\n{}", self.heading),
            puzzles_a_sheet,
            |it| &it.puzzle,
        );
        let start = format!("<section class=\"answers{class}\">\n<h2>Answers</h2>\n");
        let answers = sheets(start, answers_a_sheet, |it| &it.solution);
        self.out.write_all(puzzles.as_bytes())?;
        self.answers.write_all(answers.as_bytes())
    }
}

fn push_figure(out: &mut String, number: usize, entry: &Entry, board: Option<&Board>) {
    let remark = match (entry.verdict, board) {
        ("", Some(_)) => entry.level,
        ("", None) => "The answer is missing.",
        (verdict, _) => verdict,
    };
    let _ = write!(out, "<figure><figcaption><b>{number}</b> <span>{remark}</span></figcaption>");
    match (board, &entry.puzzle, &entry.outline) {
        (Some(board), Some(puzzle), Some(outline)) => *out += &figure::draw(board, puzzle, outline),
        _ => *out += "<svg></svg>",
    }
    *out += "</figure>\n";
}
