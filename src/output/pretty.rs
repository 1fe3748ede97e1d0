//! Draws a board for a person. Beside solved cells, clues are in brackets.

use super::ColumnId;
use crate::board::{CELLS, Cells};
use crate::rows::{Decoration, Value};

/// A caption is wrapped to this width.
const TEXT_WIDTH: usize = 79;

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
    let candidates = decoration(Decoration::Candidates).into_text();

    let labels = std::array::from_fn(|cell| match (board[cell], marks[cell] != 0) {
        (0, is_marked) if !candidates.is_empty() => {
            let digits = candidates[9 * cell..][..9].replace('.', "");
            format!("{}{digits} ", if is_marked { '*' } else { ' ' })
        }
        (0, true) => "*".into(),
        (0, false) => "·".into(),
        // Among candidates, a lone digit would read as one of them.
        (digit, _) if !candidates.is_empty() => format!("[{digit}]"),
        (digit, _) if clues.is_some_and(|clues| clues[cell] != 0) => format!("[{digit}]"),
        (digit, _) => digit.to_string(),
    });
    let caption = textwrap::fill(&caption, TEXT_WIDTH);
    framed(&labels) + &caption + if caption.is_empty() { "" } else { "\n" }
}

/// Centres each cell's label in its column.
fn framed(labels: &[String; CELLS]) -> String {
    let widths: [usize; 9] = std::array::from_fn(|column| {
        labels[column..].iter().step_by(9).map(|label| label.chars().count()).fold(3, usize::max)
    });
    let line = |start: &str, [left, middle, right]: [&str; 3], cell: &dyn Fn(usize) -> String| {
        let boxes = [0, 3, 6].map(|first| String::from_iter((first..first + 3).map(cell)));
        format!("{start:2}{left}{}{right}", boxes.join(middle)).trim_end().to_owned() + "\n"
    };
    let centred = |text: &str, column: usize| format!("{text:^0$}", widths[column]);
    let rule = |corners| line("", corners, &|column| "─".repeat(widths[column]));

    let mut text = line("", [" "; 3], &|column| centred(&(column + 1).to_string(), column));
    for (row, labels) in labels.chunks(9).enumerate() {
        match row {
            0 => text += &rule(["┌", "┬", "┐"]),
            3 | 6 => text += &rule(["├", "┼", "┤"]),
            _ => {}
        }
        text +=
            &line(&(row + 1).to_string(), ["│"; 3], &|column| centred(&labels[column], column));
    }
    text + &rule(["└", "┴", "┘"])
}

fn cells(value: Value) -> Option<Cells> {
    match value {
        Value::Board(cells, _) => Some(*cells),
        Value::Spelled(text) => Some(text.map(|character| character.saturating_sub(b'0'))),
        _ => None,
    }
}
