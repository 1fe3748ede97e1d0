//! Boards on nine lines. Where one starts depends on all before it, so the reader assembles them.

mod line;
mod plan;

use line::Kind;
pub use line::{Classifier, split_label};
use plan::Step;

use crate::board::{CELLS, spell_cell};
use crate::input::board_text::cells::{Reading, Spelled};
use crate::input::chunk::Source;
use crate::input::source::stream::Stream;
use crate::input::{Cause, Damage, Rows};
use crate::text::decode;

pub struct Grid {
    classifier: Classifier,
    /// The lines that have been read and not yet used.
    ahead: Vec<Line>,
    complete: bool,
}

struct Line {
    kind: Kind,
    number: u64,
    /// How many lines it stands for: breaks in a row count as one.
    span: u64,
}

/// Boards, each with its first line. A malformed one comes with its text.
#[derive(Default)]
pub struct Boards {
    boards: Vec<(u64, Result<Spelled, Damage>, String)>,
    skipped_lines: u64,
}

impl Grid {
    pub fn new(classifier: Classifier) -> Self {
        Self { classifier, ahead: Vec::new(), complete: false }
    }

    /// The boards in the next `size` bytes, or fewer if more would mean waiting.
    pub fn next(&mut self, stream: &mut Stream, size: usize) -> Result<Option<Boards>, Cause> {
        let (mut boards, end) = (Boards::default(), stream.position() + size as u64);
        loop {
            if let Some(step) = plan::next_step(&self.ahead, self.complete) {
                boards.add(&self.ahead[..step.lines], step);
                self.ahead.drain(..step.lines);
                continue;
            }
            let has_boards = !boards.boards.is_empty();
            if self.complete || has_boards && (stream.position() >= end || !stream.has_line()) {
                return Ok((has_boards || boards.skipped_lines > 0).then_some(boards));
            }
            self.read_line(stream)?;
        }
    }

    fn read_line(&mut self, stream: &mut Stream) -> Result<(), Cause> {
        let Some(extent) = stream.record_at(0, None)? else {
            self.complete = true;
            return Ok(());
        };
        let kind = self.classifier.classify(&decode(&stream.pending()[..extent.length]));
        match (&kind, self.ahead.last_mut()) {
            (Kind::Break, Some(Line { kind: Kind::Break, span, .. })) => *span += 1,
            _ => self.ahead.push(Line { kind, number: stream.line_at(0), span: 1 }),
        }
        stream.advance(extent.next, 1);
        Ok(())
    }
}

impl Boards {
    fn add(&mut self, lines: &[Line], step: Step) {
        let rows =
            || lines.iter().enumerate().filter(|(at, _)| step.rows & 1 << at != 0).map(|it| it.1);
        let count = step.rows.count_ones();
        self.skipped_lines += lines.iter().map(|line| line.span).sum::<u64>() - u64::from(count);
        if count > 0 {
            let board = assemble(rows());
            let text = || rows().map(|row| text_of(&row.kind)).collect::<Vec<_>>().join(" ");
            let text = if board.is_err() { text() } else { String::new() };
            self.boards.push((lines[0].number, board, text));
        }
    }

    pub fn parse(self, source: &Source, rows: &mut Rows) {
        rows.skipped_lines = self.skipped_lines;
        for (line, board, text) in self.boards {
            let only_field = board.as_ref().map_or(text.as_bytes(), |board| &board.text);
            rows.push(line, board.clone(), only_field);
            for (slot, column) in source.selection.columns.iter().enumerate() {
                if column.is_some() {
                    rows.push_field(slot, only_field, false);
                }
            }
        }
    }
}

fn assemble<'a>(rows: impl Iterator<Item = &'a Line>) -> Result<Spelled, Damage> {
    let (mut digits, mut count) = ([0; CELLS], 0);
    for line in rows {
        match &line.kind {
            Kind::Whole(board) => return Ok(**board),
            Kind::Other { damage, .. } => {
                return Err(Damage::InLine { line: line.number, damage: Box::new(damage.clone()) });
            }
            Kind::Row(row) | Kind::Doubtful(row) if count < 9 => {
                digits[9 * count..][..9].copy_from_slice(&row.digits);
            }
            _ => {}
        }
        count += 1;
    }
    if count == 9 { Ok(Reading { digits, blank: None }.into()) } else { Err(Damage::Rows(count)) }
}

fn text_of(kind: &Kind) -> String {
    let character = |digit: u8| char::from(spell_cell(digit, b'.'));
    match kind {
        Kind::Row(row) | Kind::Doubtful(row) => row.digits.into_iter().map(character).collect(),
        Kind::Other { text, .. } => text.clone(),
        Kind::Break | Kind::Whole(_) => String::new(),
    }
}
