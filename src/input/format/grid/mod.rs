//! Boards with a line for each row.

mod assemble;
pub mod line;
mod pattern;

use super::found::{Boards, Lines};
use crate::input::board::{CellRun, Notation, ParsedBoard};
use crate::input::extract::{FoundBoard, spelled_row};
use crate::input::syntax::BoardSyntax;
use crate::message::text::decode;
use crate::rows::Damage;
use assemble::{Line, LineGroup, next_group, window};
use line::{LineClassifier, LineKind, RowLikeness};
use pattern::Patterns;

#[derive(Clone)]
pub struct Grid {
    classifier: LineClassifier,
    /// The lines that have been read and not yet used.
    ahead: Vec<Line>,
    patterns: Patterns,
}

/// Whether both will make the same of any lines. The patterns only make that faster, so they do not count.
impl PartialEq for Grid {
    fn eq(&self, other: &Self) -> bool {
        self.classifier == other.classifier && self.ahead == other.ahead
    }
}

impl Grid {
    pub fn new(classifier: LineClassifier) -> Self {
        Self { classifier, ahead: Vec::new(), patterns: Patterns::default() }
    }

    pub fn between_boards(&self) -> Self {
        Self { patterns: self.patterns.clone(), ..Self::new(self.classifier.clone()) }
    }

    /// Does what [`Self::add_line`] would do for each line.
    pub fn read(&mut self, mut lines: Lines, syntax: &BoardSyntax, boards: &mut Boards) {
        // Labels and the user's own blanks are taken out of a line before it is judged.
        let has_patterns = !self.classifier.has_labels && syntax.blanks.is_empty();
        let size = self.classifier.notation.size();
        while !lines.bytes.is_empty() {
            let is_between_boards = self.ahead.is_empty();
            if is_between_boards && self.read_by_pattern(&mut lines, boards) {
                continue;
            }
            let (start, found, blanks) =
                (lines.clone(), boards.found.len(), self.classifier.blanks.len());
            for (number, line) in lines.by_ref() {
                self.add_line(number, &syntax.with_known_blanks(&decode(line)), boards);
                if self.ahead.is_empty() {
                    break;
                }
            }
            if self.classifier.blanks.len() > blanks {
                // The file has a new kind of blank. If that is `-`, then `---------` was a frame so
                // far, and may be a row from now on.
                self.patterns = Patterns::default();
            } else if has_patterns && is_between_boards && self.ahead.is_empty() {
                let bytes = &start.bytes[..start.bytes.len() - lines.bytes.len()];
                match (&boards.found[found..], (lines.number - start.number) as usize) {
                    ([], 1) if boards.lost.is_empty() => {
                        self.patterns.add_skipped_line(bytes, &self.classifier.notation)
                    }
                    ([FoundBoard { board: Ok(board), .. }], count)
                        if (size..window(size)).contains(&count) && boards.lost.is_empty() =>
                    {
                        self.patterns.add_board(bytes, &board.cells, &self.classifier);
                    }
                    _ => {}
                }
            }
        }
    }

    fn read_by_pattern(&mut self, lines: &mut Lines, boards: &mut Boards) -> bool {
        if let Some(length) = self.patterns.skipped_line(lines.bytes) {
            boards.skipped_lines += 1;
            lines.advance(length, 1);
            self.classifier.is_after_row = false;
            return true;
        }
        let notation = &self.classifier.notation;
        let Some(pattern) = &self.patterns.board else { return false };
        let Some(cells) = pattern.read(lines.bytes, notation) else { return false };
        let board = Ok(ParsedBoard::in_rows(cells, notation));
        boards.found.push(FoundBoard { line: lines.number, board, text: String::new() });
        boards.skipped_lines += pattern.lines - notation.size() as u64;
        lines.advance(pattern.bytes.len(), pattern.lines);
        self.classifier.is_after_row = true;
        true
    }

    fn take_boards(&mut self, is_complete: bool, boards: &mut Boards) {
        let notation = &self.classifier.notation;
        while let Some(group) = next_group(&self.ahead, is_complete, notation.shape()) {
            add_board(&self.ahead[..group.lines], group, boards, notation);
            self.ahead.drain(..group.lines);
        }
    }

    pub fn add_line(&mut self, number: u64, line: &str, boards: &mut Boards) {
        let follows_row = self.classifier.is_after_row;
        let mut kind = self.classifier.classify(line);
        match (&mut kind, self.ahead.last_mut()) {
            (LineKind::Break, Some(Line { kind: LineKind::Break, span, .. })) => return *span += 1,
            (kind, Some(above)) => {
                line::mark_stacked_numbers(&mut above.kind, kind, &self.classifier.notation)
            }
            _ => {}
        }
        self.ahead.push(Line { kind, number, span: 1, follows_row });
        self.take_boards(false, boards);
    }

    pub fn finish(&mut self, boards: &mut Boards) {
        // Programming contests end their input with a line `0`, which is no damaged row.
        let last = self.ahead.iter_mut().rfind(|line| !matches!(line.kind, LineKind::Break));
        if let Some(Line { kind: LineKind::Other { likeness, text, .. }, .. }) = last
            && text == "0"
        {
            *likeness = RowLikeness::Number;
        }
        self.take_boards(true, boards);
    }
}

fn add_board(lines: &[Line], group: LineGroup, boards: &mut Boards, notation: &Notation) {
    let mut rows = Vec::new();
    for (at, line) in lines.iter().enumerate() {
        if group.rows & 1 << at != 0 {
            rows.push(line);
            continue;
        }
        boards.skipped_lines += line.span;
        if let LineKind::Other { text, .. } = &line.kind {
            boards.check_title(line.number, text, notation);
        }
    }
    if !rows.is_empty() {
        let board = board_of(&rows, notation);
        let texts = rows.iter().filter(|_| board.is_err()).map(|it| text_of(&it.kind, notation));
        let text = Vec::from_iter(texts).join(" ");
        boards.found.push(FoundBoard { line: lines[0].number, board, text });
    }
}

fn board_of(rows: &[&Line], notation: &Notation) -> Result<ParsedBoard, Damage> {
    for line in rows {
        match &line.kind {
            LineKind::Whole(board) => return Ok((**board).clone()),
            LineKind::Other { damage, .. } => {
                return Err(Damage::InLine { line: line.number, damage: Box::new(damage.clone()) });
            }
            _ => {}
        }
    }
    match CellRun::from_rows(rows.iter().filter_map(|line| line.kind.row()), notation) {
        // Nothing sets this board apart from the one above, so the missing row may be any board's.
        Err(Damage::Rows { expected, found }) if rows[0].follows_row => {
            Err(Damage::StackedRows { expected, found })
        }
        cells => cells.map(|cells| ParsedBoard::in_rows(cells, notation)),
    }
}

fn text_of(kind: &LineKind, notation: &Notation) -> String {
    match kind {
        LineKind::Other { text, .. } => text.clone(),
        other => other.row().map(|row| spelled_row(row, notation)).unwrap_or_default(),
    }
}
