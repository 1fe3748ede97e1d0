//! What one line of other text holds: its stretches of cells, and labels that say what they are.

use std::ops::RangeInclusive;

use crate::board::Shape;
use crate::input::board::{
    CellRun, Notation, ParsedBoard, Tally, is_cell, is_separator, parse_board, tokens,
};
use crate::rows::Damage;

/// Runs of this many cells are boards, sound or not: 60 to 100 for 9x9. Others are numbers or
/// decoration.
pub fn lengths_of_a_board(notation: &Notation) -> RangeInclusive<usize> {
    notation.cells() * 3 / 4..=(notation.cells() - 1) * 5 / 4
}

/// A line with so many symbols is a row, sound or not: 5 to 12 for 9x9, and more where a cell may have two.
pub fn lengths_of_a_row(notation: &Notation) -> RangeInclusive<usize> {
    let size = notation.size();
    size / 2 + 1..=if size > 9 { 2 * size } else { size * 4 / 3 }
}

pub fn without_bullet(segment: &str) -> Option<&str> {
    segment.trim_start().strip_prefix(['-', '*']).filter(|it| it.starts_with(is_separator))
}

/// Whether the line is like `Row 1:`, with the row below it.
pub fn is_row_label(line: &str, notation: &Notation) -> bool {
    let mut words = line.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.next().is_some_and(|word| word.eq_ignore_ascii_case("row"))
        && words.next().is_some_and(|word| word.parse::<u8>().is_ok())
        && words.next().is_none()
        && Tally::of(line, notation).symbols < *lengths_of_a_row(notation).start()
}

/// Whether the line is like `Each row has 1, 2, 3, 4, 5, 6, 7, 8, 9`, with no other digit in it.
pub fn lists_the_digits(line: &str, notation: &Notation) -> bool {
    line.bytes()
        .filter(u8::is_ascii_digit)
        .eq((1..=notation.size()).flat_map(|it| it.to_string().into_bytes()))
        && line.split_whitespace().filter(|word| word.contains(char::is_alphabetic)).count() > 1
}

/// Whether the line is like `Column 1: 4 9 2 …` or `C1: 4 9 2 …`.
pub fn lists_column_or_box(line: &str) -> bool {
    let label = line.split_once(':').or_else(|| line.split_once(char::is_numeric));
    let label = label.map_or("", |(label, _)| label);
    let number = label.trim_matches([' ', '-', '*']).strip_prefix(['C', 'c', 'B']);
    if number.is_some_and(|it| matches!(it.parse(), Ok(1..=Shape::MAX_SIZE))) {
        return true;
    }
    let mut words = label.split(|c: char| !c.is_alphabetic());
    let is = |word: &str, units: &[&str]| units.iter().any(|unit| word.eq_ignore_ascii_case(unit));
    words.clone().any(|word| is(word, &["column", "col", "box", "block", "subgrid"]))
        && !words.any(|word| is(word, &["row"]))
}

/// Whether `text` is cells that stand together, but for a slip or two.
pub fn is_long_run(text: &str, notation: &Notation) -> bool {
    text.len() >= *lengths_of_a_board(notation).start()
        && !text.contains(is_separator)
        && Tally::of(text, notation).strays <= 2
        && text.contains(|c: char| c.is_ascii_digit() || c == '.' || notation.is_clue(c))
}

/// The stretches of cells and separators in a line. A long run of cells is a stretch of its own.
///
/// `Row 1: 4 8 3 … 7, row 2: 9 6 7 … 1` has two, since words and colons end a stretch.
pub fn segments<'a>(line: &'a str, notation: &Notation) -> Vec<&'a str> {
    let (mut segments, mut start, mut at) = (Vec::new(), 0, 0);
    let is_in_token = |c: char| notation.is_symbol(c) || c.is_alphanumeric();
    while let Some(next) = line[at..].chars().next() {
        let rest = &line[at..];
        let length = rest.find(|c| !is_in_token(c)).unwrap_or(rest.len()).max(next.len_utf8());
        let token = &rest[..length];
        let is_long = |run: &&str| run.len() >= *lengths_of_a_board(notation).start();
        let continues = is_separator(next) && next != ':'
            || token.chars().all(|c| notation.is_symbol(c)) && !is_long(&token)
            || is_in_token(next) && is_cell(token, notation);
        if !continues {
            segments.push(&line[start..at]);
            let runs = token.split(|c| !notation.is_symbol(c)).filter(is_long);
            match runs.clone().next() {
                None if is_long_run(token, notation) => segments.push(token),
                _ => segments.extend(runs),
            }
            start = at + length;
        }
        at += length;
    }
    segments.push(&line[start..]);
    segments.retain(|segment| segment.len() >= notation.size());
    segments
}

/// Reads a long run of cells, such as `**4839…**` or `4839….`, without the stars or the full stop.
/// Those are blanks only if the same character stands between its clues, or the board needs them.
pub fn board_in_run(run: &str, notation: &Notation) -> Result<ParsedBoard, Damage> {
    let is_clue = |c| notation.is_clue(c);
    let blank = run.trim_matches(|c| !is_clue(c)).chars().find(|&c| !is_clue(c));
    let trimmed =
        run.trim_matches(|c: char| !c.is_ascii_digit() && !is_clue(c) && Some(c) != blank);
    let readings = [Some(run), Some(trimmed), run.strip_suffix('.'), trimmed.strip_suffix('.')];
    let whole = readings.into_iter().flatten().find(|text| text.len() == notation.cells());
    let damage = Damage::Length { expected: notation.cells(), found: trimmed.len() };
    whole.map_or(Err(damage), |text| parse_board(text, notation))
}

/// The rows in a segment that holds whole rows and nothing else.
pub fn rows_in(segment: &str, notation: &Notation) -> Option<Vec<CellRun>> {
    let parts: Vec<&str> = tokens(segment).collect();
    let are_single = parts.iter().all(|part| is_cell(part, notation));
    let size = if are_single { 1 } else { parts[0].len() };
    // `10.0.0.12` has nine symbols too, but no board writes its blanks both as dots and as zeros.
    let is_group = |part: &&str| part.len() == size && !(part.contains('.') && part.contains('0'));
    let widths = [notation.shape().box_columns(), notation.shape().box_rows(), notation.size()];
    let is_even = (are_single || widths.contains(&size) && parts.iter().all(is_group))
        && (parts.len() * size).is_multiple_of(notation.size())
        && has_lists_of_rows(&Tally::of(segment, notation), size, notation);
    if parts.is_empty() || !is_even {
        return None;
    }
    parts
        .chunks(notation.size() / size)
        .map(|row| CellRun::row(&row.join(" "), notation).ok())
        .collect()
}

/// Three lists of six cells have 18, but they are not two rows of nine.
fn has_lists_of_rows(tally: &Tally, cells_in_token: usize, notation: &Notation) -> bool {
    let (cells, size) = (tally.list_length * cells_in_token, notation.size());
    tally.are_lists_even && (cells.is_multiple_of(size) || size.is_multiple_of(cells))
}
