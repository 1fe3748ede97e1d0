//! Says what a sample without a sound board is instead.

use super::sample::Sample;
use crate::board::Shape;
use crate::input::board::count_wide_cells;
use crate::input::error::InputErrorKind;
use crate::input::extract::find_boards;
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
    if !options.syntax.extract
        && has_words
        && find_boards(&lines.join("\n"), options.notation()).next().is_some()
    {
        return Some(InputErrorKind::BoardsInText);
    }
    if has_damaged_rows {
        return None;
    }
    let widths: Vec<_> = lines.iter().filter_map(|line| count_wide_cells(line)).collect();
    let rows_of = |side| widths.iter().filter(|it| it.count == side && it.largest <= side).count();
    let size = options.notation().size();
    let mut others = (4..=Shape::MAX_SIZE).filter(|&it| it != size && Shape::of_size(it).is_some());
    if let Some(found) = others.find(|&it| rows_of(it) >= it && 2 * rows_of(it) > lines.len()) {
        let line = sample.content_lines().next()?.line;
        let damage = Damage::OtherSize { expected: size, found };
        return Some(InputErrorKind::AllDamaged { line, size, damage });
    }
    let is_vouched_for =
        options.layout.is_some() || options.no_header || options.puzzle_column.is_some();
    let is_prose = lines.len() > 1 && !has_known_name && !is_vouched_for;
    Some(InputErrorKind::NoPuzzles(sample.lines().last()?.line)).filter(|_| is_prose)
}
