//! Draws a board for a person. Beside solved cells, clues are in brackets.

use super::{ColumnId, Heading, OutputPlan, Role};
use crate::board::{CELLS, Cells};
use crate::message::text::printable;
use crate::rows::{Decoration, Value};

/// A caption is wrapped to this width.
const TEXT_WIDTH: usize = 79;

#[inline(never)]
pub fn draw<'v>(plan: &OutputPlan, value: &dyn Fn(ColumnId) -> Value<'v>) -> String {
    let shown = plan.headings[0].column;
    let (board, puzzle) = (value(shown).cells(), value(ColumnId::Role(Role::Puzzle)).cells());
    let mut lines = caption(plan, value);
    if board.is_none() && lines.iter().all(String::is_empty) {
        lines.push(format!("The row has no {}.", plan.headings[0].name));
    }
    // Marks belong to the operation's own board.
    let decoration = |part| match shown {
        ColumnId::Board => value(ColumnId::Decoration(part)),
        _ => Value::Null,
    };
    // A puzzle without a solution is drawn itself, so that its fault can be seen.
    let drawn = board.or(puzzle).map(|board| drawing(&board, puzzle, &decoration));
    let wrapped = |line: &String| textwrap::fill(&printable(line), TEXT_WIDTH) + "\n";
    drawn.into_iter().chain(lines.iter().filter(|it| !it.is_empty()).map(wrapped)).collect()
}

/// The operation's own words, or else the verdict; and then the other columns.
fn caption<'v>(plan: &OutputPlan, value: &dyn Fn(ColumnId) -> Value<'v>) -> Vec<String> {
    let text = |column| value(column).into_text().into_owned();
    let own = Some(text(ColumnId::Decoration(Decoration::Caption)))
        .filter(|caption| !caption.is_empty() && !plan.has_named_details);
    let detail = |heading: &Heading| {
        let is_covered = own.is_some() && matches!(heading.column, ColumnId::Own(_));
        let text = Some(text(heading.column)).filter(|text| !text.is_empty() && !is_covered)?;
        Some(format!("{}: {text}", heading.name))
    };
    let details = Vec::from_iter(plan.headings[1..].iter().filter_map(detail)).join(", ");
    let (verdict, error) = (text(ColumnId::Role(Role::Verdict)), text(ColumnId::Role(Role::Error)));
    let verdict = match verdict.strip_suffix('.') {
        _ if error.is_empty() => verdict,
        Some(start) => format!("{start}: {error}."),
        None => error,
    };
    vec![own.unwrap_or(verdict), details]
}

fn drawing<'v>(
    board: &Cells,
    puzzle: Option<Cells>,
    decoration: &dyn Fn(Decoration) -> Value<'v>,
) -> String {
    let is_filled_in = |puzzle: &Cells| {
        puzzle != board && puzzle.iter().zip(board).all(|(&clue, &it)| clue == 0 || clue == it)
    };
    let clues = puzzle.filter(is_filled_in);
    let marks = decoration(Decoration::Marks).cells().unwrap_or([0; CELLS]);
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
    framed(&labels)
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
