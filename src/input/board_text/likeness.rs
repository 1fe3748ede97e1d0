//! What text that is no board looks like instead.

use super::cell::{is_separator, is_symbol, tokens};
use super::census::Census;
use crate::board::CELLS;

/// A number that has lost more than half of a board's digits is no board.
pub const FEWEST_DIGITS: usize = 41;
/// A board with more clues may be an attempt at an answer.
pub const MOST_CLUES: usize = 60;

/// How many characters of a text could be cells, and how many are neither cells nor separators.
pub struct CharacterCounts {
    pub symbols: usize,
    pub strays: usize,
}

pub fn count_characters(text: &str) -> CharacterCounts {
    let Census { characters, strays, .. } = Census::of(text);
    CharacterCounts { symbols: characters - strays, strays }
}

/// Whether `text` was surely meant as a board.
pub fn resembles_board(text: &str) -> bool {
    if text.len() < FEWEST_DIGITS {
        return is_rounded(text.trim());
    }
    let CharacterCounts { symbols, strays } = count_characters(text);
    let is_one_long_word =
        text.len().abs_diff(CELLS) <= 2 && text.chars().all(char::is_alphanumeric);
    symbols >= FEWEST_DIGITS && symbols >= 4 * strays && !is_frame(text)
        || is_one_long_word
        || unknown_blank(text, CELLS).is_some()
}

/// Whether `text` could be what is left of a board, such as `..3.2`.
pub fn resembles_cells(text: &str) -> bool {
    let CharacterCounts { symbols, strays } = count_characters(text);
    symbols >= 3 && symbols >= 2 * strays && (strays == 0 || symbols >= 8) && !is_date(text)
}

/// Whether a field is empty, or what programs write for a missing value.
pub fn is_missing(field: &str) -> bool {
    let words = ["", "null", "none", "nan", "na", "n/a", "#n/a"];
    let field = field.trim();
    words.iter().any(|word| field.eq_ignore_ascii_case(word))
}

/// Whether `text` starts with what a spreadsheet saves for a cell that it could not work out.
pub fn is_spreadsheet_error(text: &str) -> bool {
    let errors = ["#N/A", "#NAME?", "#VALUE!", "#REF!", "#NUM!", "#DIV/0!", "#NULL!", "#ERROR!"];
    errors.iter().any(|error| text.starts_with(error))
}

pub fn is_number(field: &str) -> bool {
    field.trim().parse::<f64>().is_ok_and(f64::is_finite)
}

/// Whether a run of cells in `text` ends in 81 that have a clue and a blank.
pub fn holds_puzzle(text: &str) -> bool {
    let is_clue = |c: char| matches!(c, '1'..='9');
    let mut ends =
        text.split(|c| !is_symbol(c)).filter_map(|run| run.get(run.len().checked_sub(CELLS)?..));
    ends.any(|end| end.contains(is_clue) && !end.chars().all(is_clue))
}

/// Whether `text` is or holds a board, sound or not, that is not a full one.
pub fn resembles_puzzle(text: &str) -> bool {
    let has_blanks = || text.contains(|c| is_symbol(c) && !matches!(c, '1'..='9'));
    holds_puzzle(text) || resembles_board(text) && has_blanks()
}

/// The one character, such as `+`, that keeps `text` from being `count` cells.
pub fn unknown_blank(text: &str, count: usize) -> Option<char> {
    let characters = || tokens(text).flat_map(str::chars);
    let mut strays = characters().filter(|&c| !is_symbol(c));
    let first = strays.next()?;
    let fits = strays.all(|stray| stray == first) && characters().count() == count;
    (fits && text.contains(|c: char| c.is_ascii_digit())).then_some(first)
}

/// Whether the line is empty or only draws a frame.
pub fn is_frame(line: &str) -> bool {
    let draws = |c| matches!(c, '-' | '=' | '+' | '_' | '*' | '~' | '\u{2010}'..='\u{2015}');
    let fits = line.chars().all(|c| draws(c) || is_separator(c) || c == '.');
    fits && (!line.contains('.') || line.contains("--") || line.contains("=="))
}

/// The side of a board of another size that a text seems to spell.
pub fn other_size(census: &Census) -> Option<usize> {
    // Most damaged boards are ruled out by their counts, before any cell is read.
    let &Census { text, tokens, characters, .. } = census;
    let is_area = |count| OTHER_SIZES.iter().any(|side| side * side == count);
    if !(is_area(characters) || is_area(tokens) && characters <= 2 * tokens) {
        return None;
    }
    let WideCells { count, largest } = count_wide_cells(text)?;
    OTHER_SIZES.into_iter().find(|&side| count == side * side && (side > 9 || largest <= side))
}

pub const OTHER_SIZES: [usize; 5] = [4, 6, 12, 16, 25];

/// Cells that may be letters or go above 9.
#[derive(Default)]
pub struct WideCells {
    pub count: usize,
    pub largest: usize,
}

pub fn count_wide_cells(text: &str) -> Option<WideCells> {
    let value = |cell: &str| match cell.parse::<usize>() {
        Ok(number) => Some(number),
        Err(_) if cell.chars().all(is_symbol) && cell.len() <= 2 => Some(0),
        Err(_) => usize::from_str_radix(cell, 36).ok().filter(|_| cell.len() == 1),
    };
    let apart = tokens(text).nth(1).is_some() && tokens(text).all(|token| token.len() <= 2);
    let mut found = WideCells::default();
    for token in tokens(text) {
        let size = if apart { token.len() } else { 1 };
        for start in (0..token.len()).step_by(size) {
            found.count += 1;
            found.largest = found.largest.max(value(token.get(start..start + size)?)?);
        }
    }
    Some(found)
}

/// Whether `text` is like `4.30021E+78`.
pub fn is_rounded(text: &str) -> bool {
    let mark = memchr::memchr2(b'e', b'E', text.as_bytes()).filter(|&at| at < 30);
    mark.map(|at| (&text[..at], &text[at + 1..])).is_some_and(|(mantissa, exponent)| {
        let is_large =
            exponent.parse::<usize>().is_ok_and(|e| (FEWEST_DIGITS..=CELLS).contains(&e));
        is_large && mantissa.replace(',', ".").parse::<f64>().is_ok()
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
