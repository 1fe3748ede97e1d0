//! What text that is no board looks like instead.

use super::cell::{is_separator, tokens};
use super::notation::Notation;
use super::tally::Tally;
use crate::board::Shape;

/// Whether `text` was surely meant as a board: it has over half a board's cells and little else, or
/// it is one word of a board's length, or it would be a board if one character were a blank.
pub fn resembles_board(text: &str, notation: &Notation) -> bool {
    if text.len() < notation.fewest_digits() {
        return is_rounded(text.trim(), notation);
    }
    let (tally, foreign) =
        (Tally::of(text, notation), text.matches(|c| notation.is_foreign_digit(c)).count());
    let (symbols, strays) = (tally.symbols - foreign, tally.strays + foreign);
    // Below 9x9 such a word proves nothing, since a name or an id may have 16 or 36 characters.
    let is_one_long_word = notation.size() >= 9
        && text.len().abs_diff(notation.cells()) <= 2
        && text.chars().all(char::is_alphanumeric);
    let may_be_date = notation.size() < 9 && is_date(text);
    symbols >= notation.fewest_digits() && symbols >= 4 * strays && !is_frame(text) && !may_be_date
        || is_one_long_word
        || unknown_blank(text, notation.cells(), notation).is_some()
}

/// Whether `text` could be what is left of a board, such as `..3.2`.
pub fn resembles_cells(text: &str, notation: &Notation) -> bool {
    let Tally { symbols, strays, .. } = Tally::of(text, notation);
    // In the digits of a 16x16 board, a word such as `face` is all symbols.
    let is_word = symbols < 2 * notation.size()
        && text.chars().all(|c| !notation.is_symbol(c) || notation.is_clue(c) && c.is_alphabetic());
    !is_word
        && symbols >= 3
        && symbols >= 2 * strays
        && (strays == 0 || symbols >= 8)
        && !is_date(text)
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

/// Whether `text` has a run of cells that is as long as a board, or longer, and whose last board's
/// worth has both a clue and a blank. It is a quick test for `17003020600…` or `see 003020600…`.
pub fn holds_puzzle(text: &str, notation: &Notation) -> bool {
    let is_clue = |c: char| notation.is_clue(c);
    let mut ends = text
        .split(|c| !notation.is_symbol(c))
        .filter_map(|run| run.get(run.len().checked_sub(notation.cells())?..));
    let is_sound = |end: &str| !end.contains(|c| notation.is_foreign_digit(c));
    ends.any(|end| end.contains(is_clue) && !end.chars().all(is_clue) && is_sound(end))
}

/// Whether `text` is or holds a board, sound or not, that is not a full one.
pub fn resembles_puzzle(text: &str, notation: &Notation) -> bool {
    let has_blanks = || text.contains(|c| notation.is_blank(c));
    holds_puzzle(text, notation) || resembles_board(text, notation) && has_blanks()
}

/// The one character, such as `+`, that keeps `text` from being `count` cells.
pub fn unknown_blank(text: &str, count: usize, notation: &Notation) -> Option<char> {
    let characters = || tokens(text).flat_map(str::chars);
    let mut strays = characters().filter(|&c| !notation.is_symbol(c));
    let first = strays.next()?;
    let fits = strays.all(|stray| stray == first) && characters().count() == count;
    (fits && text.contains(|c: char| c.is_ascii_digit())).then_some(first)
}

/// Whether the line is empty or only draws a frame, as `---+---` and `.---.---.` do. `.........` is a row.
pub fn is_frame(line: &str) -> bool {
    let draws = |c| matches!(c, '-' | '=' | '+' | '_' | '*' | '~' | '\u{2010}'..='\u{2015}');
    let fits = line.chars().all(|c| draws(c) || is_separator(c) || c == '.');
    fits && (!line.contains('.') || line.contains("--") || line.contains("=="))
}

/// The side of a board of another size that a text seems to spell.
pub fn other_size(tally: &Tally, notation: &Notation) -> Option<usize> {
    // Most damaged boards are ruled out by their counts, before any cell is read.
    let &Tally { text, tokens, characters, .. } = tally;
    let is_area = |count| Shape::of_cells(count).is_some_and(|it| it.size() != notation.size());
    if !(is_area(characters) || is_area(tokens) && characters <= 2 * tokens) {
        return None;
    }
    let WideCells { count, largest } = count_wide_cells(text)?;
    let side = count.isqrt();
    let fits = match side {
        // 64 or 100 digits may as well be a 9x9 board with too few or too many, unless one is a 10.
        8 if notation.size() == 9 => false,
        10 => largest == 10,
        ..=9 => largest <= side,
        _ => true,
    };
    (is_area(count) && fits).then_some(side)
}

/// Cells that may be letters or go above 9.
#[derive(Default)]
pub struct WideCells {
    pub count: usize,
    pub largest: usize,
}

pub fn count_wide_cells(text: &str) -> Option<WideCells> {
    let value = |cell: &str| match cell.parse::<usize>() {
        Ok(number) => Some(number),
        Err(_) if cell.chars().all(|c| Notation::CLASSIC.is_symbol(c)) && cell.len() <= 2 => {
            Some(0)
        }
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
pub fn is_rounded(text: &str, notation: &Notation) -> bool {
    let mark = memchr::memchr2(b'e', b'E', text.as_bytes()).filter(|&at| at < 30);
    mark.map(|at| (&text[..at], &text[at + 1..])).is_some_and(|(mantissa, exponent)| {
        let is_large = exponent
            .parse::<usize>()
            .is_ok_and(|e| (notation.fewest_digits()..=notation.cells()).contains(&e));
        is_large && mantissa.replace(',', ".").parse::<f64>().is_ok()
    })
}

/// Whether `text` starts like `2024-01-31` or `31.01.2024`.
pub fn is_date(text: &str) -> bool {
    let shape = |c: char| if c.is_ascii_digit() { '9' } else { c };
    let start: String = text.trim().chars().take(11).map(shape).collect();
    let start = start.trim_end_matches([' ', 'T', ',', ';']).replace(['.', '/'], "-");
    start == "9999-99-99" || start == "99-99-9999"
}
