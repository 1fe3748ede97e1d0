//! Boards on nine lines.

mod assemble;
pub mod line;

use assemble::{Line, Step, next_step};
use line::{LineClassifier, LineKind, RowLikeness};

use super::text::{Boards, LineReader};
use crate::input::board_text::cell_run::CellRun;
use crate::input::board_text::find::{FoundBoard, spelled_row};
use crate::input::board_text::parse::ParsedBoard;
use crate::rows::Damage;

#[derive(Clone)]
pub struct Grid {
    classifier: LineClassifier,
    /// The lines that have been read and not yet used.
    ahead: Vec<Line>,
}

impl Grid {
    pub fn new(classifier: LineClassifier) -> Self {
        Self { classifier, ahead: Vec::new() }
    }

    fn take_boards(&mut self, is_complete: bool, boards: &mut Boards) {
        while let Some(step) = next_step(&self.ahead, is_complete) {
            add_board(&self.ahead[..step.lines], step, boards);
            self.ahead.drain(..step.lines);
        }
    }
}

impl LineReader for Grid {
    fn add_line(&mut self, number: u64, line: &str, boards: &mut Boards) {
        let mut kind = self.classifier.classify(line);
        match (&mut kind, self.ahead.last_mut()) {
            (LineKind::Break, Some(Line { kind: LineKind::Break, span, .. })) => return *span += 1,
            (kind, Some(above)) => line::mark_stacked_numbers(&mut above.kind, kind),
            _ => {}
        }
        self.ahead.push(Line { kind, number, span: 1 });
        self.take_boards(false, boards);
    }

    fn finish(&mut self, boards: &mut Boards) {
        // Programming contests end their input with a zero.
        let last = self.ahead.iter_mut().rfind(|line| !matches!(line.kind, LineKind::Break));
        if let Some(Line { kind: LineKind::Other { likeness, text, .. }, .. }) = last
            && text == "0"
        {
            *likeness = RowLikeness::Number;
        }
        self.take_boards(true, boards);
    }
}

fn add_board(lines: &[Line], step: Step, boards: &mut Boards) {
    let rows =
        || lines.iter().enumerate().filter(|(at, _)| step.rows & 1 << at != 0).map(|it| it.1);
    let count = step.rows.count_ones();
    boards.skipped_lines += lines.iter().map(|line| line.span).sum::<u64>() - u64::from(count);
    if count > 0 {
        let board = board_of(rows);
        let text = || rows().map(|row| text_of(&row.kind)).collect::<Vec<_>>().join(" ");
        let text = if board.is_err() { text() } else { String::new() };
        boards.found.push(FoundBoard { line: lines[0].number, board, text });
    }
}

fn board_of<'a, I: Iterator<Item = &'a Line>>(rows: impl Fn() -> I) -> Result<ParsedBoard, Damage> {
    for line in rows() {
        match &line.kind {
            LineKind::Whole(board) => return Ok(**board),
            LineKind::Other { damage, .. } => {
                return Err(Damage::InLine { line: line.number, damage: Box::new(damage.clone()) });
            }
            _ => {}
        }
    }
    CellRun::from_rows(rows().filter_map(|line| line.kind.row())).map(Into::into)
}

fn text_of(kind: &LineKind) -> String {
    match kind {
        LineKind::Other { text, .. } => text.clone(),
        other => other.row().map(spelled_row).unwrap_or_default(),
    }
}
