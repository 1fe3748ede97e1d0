//! Proposes boards on nine lines.

use std::collections::BTreeMap;

use super::proposal::{Detected, Evidence, Proposal, TextFormat};
use super::sample::Sample;
use crate::input::board_text::cell_run::BoardRow;
use crate::input::board_text::likeness::{OTHER_SIZES, count_wide_cells, unknown_blank};
use crate::input::error::InputErrorKind;
use crate::input::format::grid::Grid;
use crate::input::format::grid::line::{LineClassifier, LineKind, RowLikeness, split_label};
use crate::input::format::text::{Boards, LineReader};
use crate::input::limits::SAMPLE_ROWS;
use crate::input::options::Options;
use crate::message::text::decode;
use crate::rows::Damage;

/// Fewer than nine, since a line of column numbers may come first.
const ENOUGH_LABELS: usize = 8;

pub struct GridProposal {
    pub proposal: Proposal,
    /// It has rows, even if they make no sound board.
    pub is_plausible: bool,
}

pub fn has_boards(sample: &Sample, options: &Options) -> bool {
    propose(sample, options).proposal.evidence.lines_with_boards > 0
}

pub fn propose(sample: &Sample, options: &Options) -> GridProposal {
    let text = |bytes| options.syntax.with_known_blanks(&decode(bytes)).into_owned();
    let lines: Vec<(u64, String)> = sample.lines().map(|it| (it.line, text(it.bytes))).collect();
    let has_labels = has_labels(lines.iter().map(|(_, line)| line.as_str()));
    let classify = |line: &str| {
        LineClassifier { has_labels, has_gaps: true, ..Default::default() }.classify(line)
    };

    let mut blanks = BTreeMap::new();
    let (mut rows, mut doubtful_rows, mut numbers, mut wholes, mut gaps) = (0, 0, 0, 0, 0);
    for (_, line) in &lines {
        match classify(line) {
            LineKind::Row(row) => {
                rows += 1;
                gaps += usize::from(row.has_gaps);
                *blanks.entry(row.blank).or_insert(0) += usize::from(row.blank.is_some());
            }
            LineKind::Doubtful(row) => {
                doubtful_rows += usize::from(rows > 0 || !row.has_invisible_blanks())
            }
            LineKind::Other { likeness: RowLikeness::Number, .. } => numbers += 1,
            LineKind::Other { .. } => rows += usize::from(unknown_blank(line, 9).is_some()),
            // Boards on one line count only in a file that starts with boards on nine.
            LineKind::Whole(_) => wholes += usize::from(rows >= 9),
            LineKind::Break => {}
        }
    }
    let usual_blank = blanks.into_iter().max_by_key(|&(_, count)| count).and_then(|(it, _)| it);
    let grid = Grid::new(LineClassifier {
        blanks: usual_blank.into_iter().collect(),
        has_labels,
        lacks_numbers: rows >= 18 && 2 * numbers <= rows / 9,
        has_gaps: gaps > 1,
        ..LineClassifier::default()
    });

    let (mut trial, mut boards) = (grid.clone(), Boards::default());
    for (number, line) in &lines {
        trial.add_line(*number, line, &mut boards);
    }
    trial.finish(&mut boards);
    let is_whole =
        |line: u64| matches!(classify(&lines[(line - lines[0].0) as usize].1), LineKind::Whole(_));
    let sound = boards.found.iter().filter(|it| it.board.is_ok() && !is_whole(it.line)).count();
    let explained = if sound > 0 { 9 * sound + wholes } else { 0 };
    let evidence = Evidence {
        rows: lines.len(),
        // Each of a board's nine lines shows the layout.
        rows_with_boards: explained.min(SAMPLE_ROWS),
        lines_with_boards: explained as u64,
        ..Evidence::default()
    };
    let format = TextFormat::Lines(Box::new(grid));
    let detected = Detected::without_columns(format, "grid", options).map(|mut detected| {
        detected.try_out(options, |reader, rows| boards.parse(reader, rows));
        detected
    });
    GridProposal {
        proposal: Proposal { evidence, detected, lacks_named_column: false },
        is_plausible: rows >= 3 || rows + doubtful_rows >= 9,
    }
}

/// Whether rows start with consecutive numbers or letters.
fn has_labels<'a>(lines: impl Iterator<Item = &'a str>) -> bool {
    let labelled = lines.filter_map(split_label).filter(|(_, row)| BoardRow::parse(row).is_ok());
    let labels: Vec<u64> = labelled.map(|(label, _)| label).collect();
    labels.chunk_by(|&above, &below| above + 1 == below).any(|run| run.len() >= ENOUGH_LABELS)
}

/// The error for a sample in which most lines are rows of a board of another size.
pub fn other_size(sample: &Sample) -> Option<InputErrorKind> {
    let width = |line: &[u8]| count_wide_cells(&decode(line)).filter(|it| it.largest <= it.count);
    let widths: Vec<_> =
        sample.content_lines().map(|it| width(it.bytes).map(|it| it.count)).collect();
    let is_usual = |side: &usize| {
        let rows = widths.iter().filter(|width| **width == Some(*side)).count();
        rows >= 4 && 2 * rows > widths.len()
    };
    let damage = Damage::OtherSize(OTHER_SIZES.into_iter().find(is_usual)?);
    Some(InputErrorKind::AllDamaged { line: sample.content_lines().next()?.line, damage })
}
