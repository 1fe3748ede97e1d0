//! Says what a sample without a sound board is instead.

use super::sample::Sample;
use crate::board::Shape;
use crate::input::board::count_wide_cells;
use crate::input::error::InputErrorKind;
use crate::input::extract::holds_board;
use crate::input::options::Options;
use crate::message::text::decode;
use crate::rows::Damage;

/// `None` if it may be a table of damaged rows, or of none.
pub fn why_no_boards(
    sample: &Sample,
    has_damaged_rows: bool,
    has_known_name: bool,
    options: &Options,
) -> Option<InputErrorKind> {
    if sample.bytes.contains(&0) {
        return Some(InputErrorKind::Binary);
    }
    let lines: Vec<_> = sample.content_lines().map(|it| decode(it.bytes)).collect();
    let has_words = sample.bytes.iter().filter(|byte| byte.is_ascii_alphabetic()).count() > 2;
    if !options.syntax.extract && has_words && holds_board(&lines.join("\n"), options.notation()) {
        return Some(InputErrorKind::BoardsInText);
    }
    if has_damaged_rows {
        return None;
    }
    // Sixteen lines of 16 cells were meant as a board, though detection could not confirm the size.
    let widths: Vec<_> = lines.iter().filter_map(|line| count_wide_cells(line)).collect();
    let rows_of = |side| widths.iter().filter(|it| it.count == side && it.largest <= side).count();
    let size = options.notation().size();
    let mut others = (4..=Shape::MAX_SIZE).filter(|&it| it != size && Shape::of_size(it).is_some());
    if let Some(found) = others.find(|&it| rows_of(it) >= it && 2 * rows_of(it) > lines.len()) {
        let line = sample.content_lines().next()?.line;
        let damage = Damage::OtherSize { expected: size, found };
        return Some(InputErrorKind::AllDamaged { line, size, damage });
    }
    // A single line may be a header. Several, of which neither a name nor a flag says that they are
    // a table, are prose.
    let is_said_to_be_a_table = has_known_name
        || options.layout.is_some()
        || options.no_header
        || options.puzzle_column.is_some();
    let is_prose = lines.len() > 1 && !is_said_to_be_a_table;
    Some(InputErrorKind::NoPuzzles(sample.lines().last()?.line)).filter(|_| is_prose)
}
