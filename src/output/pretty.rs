//! Draws a board for a person. Beside solved cells, clues are in brackets.

use super::ColumnId;
use crate::board::{CELLS, Cells};
use crate::rows::{Decoration, Value};

const TOP: &str = "    1  2  3   4  5  6   7  8  9\n  ┌─────────┬─────────┬─────────┐\n";
const MIDDLE: &str = "  ├─────────┼─────────┼─────────┤\n";
const BOTTOM: &str = "  └─────────┴─────────┴─────────┘\n";

#[inline(never)]
pub fn draw<'v>(value: &dyn Fn(ColumnId) -> Value<'v>) -> String {
    let decoration = |part| value(ColumnId::Decoration(part));
    let caption = decoration(Decoration::Caption).into_text();
    let Some(board) = cells(value(ColumnId::Board)) else {
        let instead =
            if caption.is_empty() { value(ColumnId::Status).into_text() } else { caption };
        return format!("{instead}\n");
    };
    let clues = cells(decoration(Decoration::Clues)).filter(|clues| *clues != board);
    let marks = cells(decoration(Decoration::Marks)).unwrap_or([0; CELLS]);

    let mut text = String::from(TOP);
    for row in 0..9 {
        text += &format!("{} ", row + 1);
        for cell in 9 * row..9 * row + 9 {
            text += if cell % 3 == 0 { "│" } else { "" };
            text += &match board[cell] {
                0 if marks[cell] != 0 => " * ".into(),
                0 => " · ".into(),
                digit if clues.is_some_and(|clues| clues[cell] != 0) => format!("[{digit}]"),
                digit => format!(" {digit} "),
            };
        }
        text += "│\n";
        text += if row == 2 || row == 5 { MIDDLE } else { "" };
    }
    text + BOTTOM + &caption + if caption.is_empty() { "" } else { "\n" }
}

fn cells(value: Value) -> Option<Cells> {
    match value {
        Value::Board(cells, _) => Some(*cells),
        Value::Spelled(text) => Some(text.map(|character| character.saturating_sub(b'0'))),
        _ => None,
    }
}
