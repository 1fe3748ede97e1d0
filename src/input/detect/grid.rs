//! Proposes boards with a line for each row.

use super::evidence::Evidence;
use super::proposal::{Detected, Proposal, are_enough};
use super::sample::Sample;
use crate::board::Shape;
use crate::input::board::{Blank, CellRun, Notation, is_bar, is_visible, unknown_blank};
use crate::input::format::found::Boards;
use crate::input::format::grid::Grid;
use crate::input::format::grid::line::{LineClassifier, LineKind, RowLikeness, split_label};
use crate::input::format::lines::LineReader;
use crate::input::options::{Layout, Options};
use crate::message::text::decode;

/// `None` if the sample has hardly any rows, sound or not.
pub fn propose(sample: &Sample, options: &Options) -> Option<Proposal> {
    let text = |bytes| options.syntax.with_known_blanks(&decode(bytes)).into_owned();
    let lines: Vec<String> = sample.lines().map(|line| text(line.bytes)).collect();
    let (notation, size) = (options.notation(), options.notation().size());
    let has_labels = has_labels(&lines, notation);
    let lenient = LineClassifier { has_labels, has_gaps: true, ..LineClassifier::new(*notation) };
    let kinds: Vec<_> = lines.iter().map(|line| lenient.clone().classify(line)).collect();
    let count = |test: &dyn Fn(&LineKind) -> bool| kinds.iter().filter(|kind| test(kind)).count();
    let rows = count(&|kind| match kind {
        LineKind::Other { text, .. } => unknown_blank(text, size, notation).is_some(),
        kind => matches!(kind, LineKind::Row(_)),
    });
    // Nine lines of nothing but spaces or commas would be an empty board, so one row must show a cell.
    let is_seen =
        count(&|kind| kind.row().is_some_and(|row| !row.has_invisible_blanks())) + rows > 0;
    let has_board = is_seen && count(&|kind| kind.row().is_some()) >= size;
    if rows < 3 && !has_board && options.layout != Some(Layout::Grid) {
        return None;
    }

    let numbers =
        count(&|kind| matches!(kind, LineKind::Other { likeness: RowLikeness::Number, .. }));
    let blanks =
        kinds.iter().filter(|it| matches!(it, LineKind::Row(_))).filter_map(|it| it.row()?.blank);
    let grid = Grid::new(LineClassifier {
        blanks: Vec::from_iter(Blank::commonest(blanks)),
        lacks_numbers: rows >= 2 * size && 2 * numbers <= rows / size,
        has_gaps: count(&|kind| kind.row().is_some_and(|row| row.has_gaps)) > 1,
        ..lenient
    });
    let (mut trial, mut boards) = (grid.clone(), Boards::default());
    lines.iter().zip(0..).for_each(|(line, number)| trial.add_line(number, line, &mut boards));
    trial.finish(&mut boards);

    // A grid may have boards on one line among its own. Those count only after a board on several
    // lines, or a file with a board on each line would be as good a grid as it is a table.
    let sound = boards.found.iter().filter(|it| it.board.is_ok());
    let heights = sound
        .map(|it| if matches!(kinds[it.line as usize], LineKind::Whole(_)) { 1 } else { size });
    let lines_with_boards = heights.skip_while(|&lines| lines == 1).sum();
    let sound = boards.found.iter().filter_map(|it| it.board.clone().ok()).collect();
    let evidence = Evidence {
        is_grid: true,
        drawn: drawn_boxes(&lines, &kinds, size, has_labels),
        ..Evidence::of_column(boards.found.len(), sound)
    };
    let parse = |reader: &_, rows: &mut _| boards.into_rows(reader, rows);
    let detected = Detected::without_columns(LineReader::Grid(Box::new(grid)), "grid", options)
        .and_then(|it| it.try_out(true, options, parse));
    let has_enough_rows = are_enough(lines.len(), lines_with_boards);
    Some(Proposal { evidence, lines_with_boards, has_enough_rows, detected })
}

/// The boxes that the bars in most rows set apart, as in `1 2 | 3 4 | 5 6`.
fn drawn_boxes(
    lines: &[String],
    kinds: &[LineKind],
    size: usize,
    has_labels: bool,
) -> Option<Shape> {
    // Where blanks are spaces, an empty box would not be counted.
    let shows_boxes = |kind: &_| matches!(kind, LineKind::Row(row) if !row.has_invisible_blanks());
    let rows = lines.iter().zip(kinds).filter(|(_, kind)| shows_boxes(kind));
    let groups = |line: &str| {
        let row = split_label(line).filter(|_| has_labels).map_or(line, |(_, row)| row);
        row.split(is_bar).filter(|group| is_visible(group)).count()
    };
    let mut counts: Vec<_> = rows.map(|(line, _)| groups(line)).collect();
    counts.sort_unstable();
    // If a row crosses three boxes, each box has three rows.
    let box_rows = *counts.get(counts.len() / 2).filter(|&&it| size.is_multiple_of(it))?;
    Shape::with_boxes(box_rows, size / box_rows)
}

/// Whether rows start with consecutive numbers or letters.
fn has_labels(lines: &[String], notation: &Notation) -> bool {
    let labelled = lines.iter().filter_map(|line| split_label(line));
    let labels: Vec<_> = labelled.filter(|(_, row)| CellRun::row(row, notation).is_ok()).collect();
    // A run may be one row short, since the first label may belong to a line of column numbers.
    labels
        .chunk_by(|above, below| above.0 + 1 == below.0)
        .any(|run| run.len() + 1 >= notation.size())
}
