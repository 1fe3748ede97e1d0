//! Proposes boards on nine lines.

use super::proposal::{Detected, Proposal, are_enough};
use super::sample::Sample;
use crate::input::board_text::cell::Blank;
use crate::input::board_text::cell_run::BoardRow;
use crate::input::board_text::likeness::unknown_blank;
use crate::input::format::grid::Grid;
use crate::input::format::grid::line::{LineClassifier, LineKind, RowLikeness, split_label};
use crate::input::format::text::{Boards, LineReader};
use crate::input::options::{Layout, Options};
use crate::message::text::decode;

/// Fewer than nine, since a line of column numbers may come first.
const ENOUGH_LABELS: usize = 8;

/// `None` if the sample has hardly any rows, sound or not.
pub fn propose(sample: &Sample, options: &Options) -> Option<Proposal> {
    let text = |bytes| options.syntax.with_known_blanks(&decode(bytes)).into_owned();
    let lines: Vec<String> = sample.lines().map(|line| text(line.bytes)).collect();
    let has_labels = has_labels(&lines);
    let lenient = LineClassifier { has_labels, has_gaps: true, ..LineClassifier::default() };
    let kinds: Vec<_> = lines.iter().map(|line| lenient.clone().classify(line)).collect();
    let count = |test: fn(&LineKind) -> bool| kinds.iter().filter(|kind| test(kind)).count();
    let rows = count(|kind| match kind {
        LineKind::Other { text, .. } => unknown_blank(text, 9).is_some(),
        kind => matches!(kind, LineKind::Row(_)),
    });
    // Lines of spaces or commas alone are no board.
    let is_visible =
        count(|kind| kind.row().is_some_and(|row| !row.has_invisible_blanks())) + rows > 0;
    let has_nine = is_visible && count(|kind| kind.row().is_some()) >= 9;
    if rows < 3 && !has_nine && options.layout != Some(Layout::Grid) {
        return None;
    }

    let numbers =
        count(|kind| matches!(kind, LineKind::Other { likeness: RowLikeness::Number, .. }));
    let blanks = kinds
        .iter()
        .filter_map(|kind| if let LineKind::Row(row) = kind { row.blank } else { None });
    let grid = Grid::new(LineClassifier {
        blanks: Vec::from_iter(Blank::commonest(blanks)),
        lacks_numbers: rows >= 18 && 2 * numbers <= rows / 9,
        has_gaps: count(|kind| kind.row().is_some_and(|row| row.has_gaps)) > 1,
        ..lenient
    });
    let (mut trial, mut boards) = (grid.clone(), Boards::default());
    for (line, number) in lines.iter().zip(0..) {
        trial.add_line(number, line, &mut boards);
    }
    trial.finish(&mut boards);

    // Boards on one line count only after one on nine.
    let sound = boards.found.iter().filter(|it| it.board.is_ok());
    let heights =
        sound.map(|it| if matches!(kinds[it.line as usize], LineKind::Whole(_)) { 1 } else { 9 });
    let lines_with_boards = heights.skip_while(|&lines| lines == 1).sum();
    let detected = Detected::without_columns(LineReader::Grid(Box::new(grid)), "grid", options)
        .map(|it| it.try_out(true, options, |reader, rows| boards.parse(reader, rows)));
    Some(Proposal {
        lines_with_boards,
        has_enough_rows: are_enough(lines.len(), lines_with_boards),
        detected,
    })
}

/// Whether rows start with consecutive numbers or letters.
fn has_labels(lines: &[String]) -> bool {
    let labelled = lines.iter().filter_map(|line| split_label(line));
    let labels: Vec<_> = labelled.filter(|(_, row)| BoardRow::parse(row).is_ok()).collect();
    labels.chunk_by(|above, below| above.0 + 1 == below.0).any(|run| run.len() >= ENOUGH_LABELS)
}
