//! What text that is no board looks like instead.

use crate::board::CELLS;
use crate::input::board_text::cells::{
    FEWEST_DIGITS, Reading, from_symbols, is_separator, is_symbol, tokens,
};

/// How many of the characters could be cells, and how many could be neither cells nor separators.
pub fn symbols_and_strays(text: &str) -> (usize, usize) {
    (text.matches(is_symbol).count(), text.matches(|c| !is_symbol(c) && !is_separator(c)).count())
}

/// Whether a field is empty, or what programs write for a missing value.
pub fn is_missing(field: &str) -> bool {
    let words = ["", "null", "none", "nan", "na", "n/a", "#n/a"];
    words.iter().any(|word| field.trim().eq_ignore_ascii_case(word))
}

/// Whether a board with clues and blanks stands anywhere in `text`.
pub fn holds_puzzle(text: &str) -> bool {
    let read = |run: &str| from_symbols::<CELLS>(run.bytes());
    let is_puzzle = |board: Reading<CELLS>| board.blank.is_some() && !board.is_doubtful();
    text.split(|c| !is_symbol(c)).filter_map(read).any(is_puzzle)
}

/// Whether `text` is `count` cells, but with blanks of a kind that is not known, such as `?`.
pub fn has_unknown_blanks(text: &str, count: usize) -> bool {
    let characters = || tokens(text).flat_map(str::chars);
    let mut strays = characters().filter(|&c| !is_symbol(c));
    let is_one_kind = strays.next().is_some_and(|first| strays.all(|stray| stray == first));
    is_one_kind && characters().count() == count && text.contains(|c: char| c.is_ascii_digit())
}

/// Whether the line is empty or only draws a frame.
pub fn is_frame(line: &str) -> bool {
    let draws = |c| "-=+_*~".contains(c);
    let fits = line.chars().all(|c| draws(c) || is_separator(c) || c == '.');
    fits && (!line.contains('.') || line.contains("--") || line.contains("=="))
}

/// The side of a board of another size that `text` seems to spell.
pub fn other_size(text: &str) -> Option<usize> {
    let (count, largest) = count_wide_cells(text)?;
    [4, 6, 12, 16, 25]
        .into_iter()
        .find(|&side| count == side * side && (side > 9 || largest <= side))
}

/// Counts cells that may be letters or go above 9, and finds the largest.
pub fn count_wide_cells(text: &str) -> Option<(usize, usize)> {
    let value = |cell: &str| match cell.parse::<usize>() {
        Ok(number) => Some(number),
        Err(_) if cell.chars().all(is_symbol) && cell.len() <= 2 => Some(0),
        Err(_) => usize::from_str_radix(cell, 36).ok().filter(|_| cell.len() == 1),
    };
    let apart = tokens(text).nth(1).is_some() && tokens(text).all(|token| token.len() <= 2);
    let mut found = (0, 0);
    for token in tokens(text) {
        let size = if apart { token.len() } else { 1 };
        for start in (0..token.len()).step_by(size) {
            found = (found.0 + 1, found.1.max(value(token.get(start..start + size)?)?));
        }
    }
    Some(found)
}

/// Whether `text` is like `4.30021E+78`.
pub fn is_rounded(text: &str) -> bool {
    text.split_once(['e', 'E']).is_some_and(|(mantissa, exponent)| {
        let is_large =
            exponent.parse::<usize>().is_ok_and(|e| (FEWEST_DIGITS..=CELLS).contains(&e));
        is_large && mantissa.len() < 30 && mantissa.replace(',', ".").parse::<f64>().is_ok()
    })
}

/// Whether `text` is `20240131`, or starts like `2024-01-31` or `31.01.2024`.
pub fn is_date(text: &str) -> bool {
    let shape = |c: char| if c.is_ascii_digit() { '9' } else { c };
    let start: String = text.trim().chars().take(11).map(shape).collect();
    let start = start.trim_end_matches([' ', 'T', ',', ';']).replace(['.', '/'], "-");
    let number =
        text.trim().parse::<u32>().ok().filter(|number| (19_000_000..21_000_000).contains(number));
    let is_compact = number.is_some_and(|date| {
        (1..=12).contains(&(date / 100 % 100)) && (1..=31).contains(&(date % 100))
    });
    start == "9999-99-99" || start == "99-99-9999" || is_compact
}
