//! Draws a board for a person. Beside solved cells, clues are in brackets.

use super::outline::Outline;
use super::{ColumnId, Heading, OutputPlan, Role, walls};
use crate::board::{Board, Shape};
use crate::message::text::printable;
use crate::rows::{Decoration, Value};

/// A caption is wrapped to this width.
const TEXT_WIDTH: usize = 79;

#[inline(never)]
pub fn draw<'v>(plan: &OutputPlan, value: &dyn Fn(ColumnId) -> Value<'v>) -> String {
    let shown = plan.headings[0].column;
    let (board, puzzle) = (value(shown).to_board(), value(ColumnId::Role(Role::Puzzle)).to_board());
    let mut lines = caption(plan, value);
    if board.is_none() && lines.iter().all(String::is_empty) {
        lines.push(format!("The row has no {}.", plan.headings[0].name));
    }
    // Highlights belong to the operation's own board.
    let decoration = |part| match shown {
        ColumnId::Board => value(ColumnId::Decoration(part)),
        _ => Value::Null,
    };
    // A puzzle without a solution is drawn itself, so that its fault can be seen.
    let drawn = board.as_ref().or(puzzle.as_ref()).map(|board| {
        drawing(board, puzzle.as_ref(), &Outline::new(board.shape, value), &decoration)
    });
    let wrapped = |line: &String| textwrap::fill(&printable(line), TEXT_WIDTH) + "\n";
    drawn.into_iter().chain(lines.iter().filter(|it| !it.is_empty()).map(wrapped)).collect()
}

/// The operation's own words, or else the verdict; and then the other columns.
fn caption<'v>(plan: &OutputPlan, value: &dyn Fn(ColumnId) -> Value<'v>) -> Vec<String> {
    let text = |column| value(column).into_text().into_owned();
    let own = Some(text(ColumnId::Decoration(Decoration::Caption)))
        .filter(|caption| !caption.is_empty() && !plan.has_named_details);
    let detail = |heading: &Heading| {
        let is_covered = own.is_some() && matches!(heading.column, ColumnId::Result(_));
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
    board: &Board,
    puzzle: Option<&Board>,
    outline: &Outline,
    decoration: &dyn Fn(Decoration) -> Value<'v>,
) -> String {
    let Board { shape, cells, .. } = board;
    let is_filled_in = |clues: &&Vec<u8>| {
        *clues != cells && clues.iter().zip(cells).all(|(&clue, &it)| clue == 0 || clue == it)
    };
    let clues = puzzle.map(|puzzle| &puzzle.cells).filter(is_filled_in);
    let marks = decoration(Decoration::Highlights).to_board();
    let is_marked = |cell: usize| marks.as_ref().is_some_and(|marks| marks.cells[cell] != 0);
    let candidates = decoration(Decoration::Candidates).into_text();

    let labels = (0..cells.len()).map(|cell| match (cells[cell], is_marked(cell)) {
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
    let labels = Vec::from_iter(labels);
    if outline.is_classic() { framed(*shape, &labels) } else { walls::draw(outline, &labels) }
}

/// Centres each cell's label in its column.
fn framed(shape: Shape, labels: &[String]) -> String {
    let size = shape.size();
    let (margin, least_width) = if size > 9 { (3, 4) } else { (2, 3) };
    let width = |column: usize| {
        labels[column..]
            .iter()
            .step_by(size)
            .map(|label| label.chars().count())
            .fold(least_width, usize::max)
    };
    let widths = Vec::from_iter((0..size).map(width));
    let line = |start: &str, [left, middle, right]: [&str; 3], cell: &dyn Fn(usize) -> String| {
        let cells = Vec::from_iter((0..size).map(cell));
        let boxes = Vec::from_iter(cells.chunks(shape.box_columns()).map(<[_]>::concat));
        format!("{start:margin$}{left}{}{right}", boxes.join(middle)).trim_end().to_owned() + "\n"
    };
    let centred = |text: &str, column: usize| format!("{text:^0$}", widths[column]);
    let rule = |corners| line("", corners, &|column| "─".repeat(widths[column]));

    let mut text = line("", [" "; 3], &|column| centred(&(column + 1).to_string(), column));
    for (row, labels) in labels.chunks(size).enumerate() {
        if row % shape.box_rows() == 0 {
            text += &rule(if row == 0 { ["┌", "┬", "┐"] } else { ["├", "┼", "┤"] });
        }
        text +=
            &line(&(row + 1).to_string(), ["│"; 3], &|column| centred(&labels[column], column));
    }
    text + &rule(["└", "┴", "┘"])
}
