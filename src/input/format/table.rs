//! Parses records that hold one puzzle each, in one field or in 81.

use crate::board::{CELLS, Puzzle};
use crate::input::board_text::cells::{self, Blank, Spelled, is_padding};
use crate::input::board_text::likeness;
use crate::input::chunk::Source;
use crate::input::format::records::{Dialect, Fields, Splitter};
use crate::input::schema::Place;
use crate::input::source::cut::{Cut, Record};
use crate::input::{Damage, Rows};
use crate::text::decode;

#[derive(Clone, Copy, Debug)]
pub struct Table {
    pub dialect: Dialect,
    /// How the first puzzles write a blank. It tells an empty board from a ruled or an empty line.
    pub blank: Option<Blank>,
    /// A column of single digits follows the 81 cells, and would hide that one of them is missing.
    pub digits_follow: bool,
    /// The fields in the first row with a board, empty ones at its end included.
    pub fields: usize,
}

impl Table {
    pub fn parse(&self, cut: &Cut, source: &Source, rows: &mut Rows) {
        let (place, width) = (source.schema.puzzle, source.schema.names.len());
        let needed = source.columns().max().map_or(0, |last| last + 1);
        let needs_all = source.selection.is_everything || place.width > 1;
        let mut splitter = Splitter::new(self.dialect, width.max(2));

        // Most files start each line with a plain puzzle, and nothing else in it is needed.
        let leads = self.dialect.quoting().filter(|_| needed == 1 && !source.has_companions());

        for Record { bytes: record, line, lines, has_quotes } in cut.records() {
            if let (Some(delimiter), Some((text, rest))) = (leads, record.split_at_checked(CELLS))
                && lines == 1
                && rest.first().is_none_or(|&next| next == delimiter)
                && rows.push_plain(line, text)
            {
                continue;
            }
            let wanted = if needs_all || lines > 1 { Splitter::ALL } else { needed };
            let fields = splitter.split(record, has_quotes, wanted);
            let first =
                fields.get(place.first).filter(|_| place.width == 1 && !record.starts_with(b"#"));
            if first.is_some_and(|text| rows.push_plain(line, text))
                || self.push_unusual(record, fields, line, source, rows)
            {
                if source.has_companions() {
                    push_companions(fields, line, source, rows);
                }
                if lines > 1 {
                    warn_of_swallowed_rows(fields, place, line, rows);
                }
            } else {
                rows.skipped_lines += lines;
            }
        }
    }

    /// Adds a row and returns `true`, unless the record is a comment or empty.
    #[inline(never)]
    fn push_unusual(
        &self,
        record: &[u8],
        fields: Fields,
        line: u64,
        source: &Source,
        rows: &mut Rows,
    ) -> bool {
        let (place, text) = (source.schema.puzzle, decode(record));
        let board = read(fields, place, source.pad_zeros)
            .and_then(|board| self.check_width(fields, source).map(|()| board))
            .and_then(|board| if self.is_rule(&board) { Err(Damage::Rule) } else { Ok(board) });
        let is_row = match board {
            Ok(_) => !is_comment(&text) || place.first > 0 && may_be_an_id(&text, self.dialect),
            Err(_) => !is_comment(&text) && !is_empty(&text, self.dialect),
        };
        if !is_row && place.first > 0 && board.is_ok() {
            rows.warn(
                line,
                "comments that may be rows",
                "this line is skipped as a comment, though it holds a puzzle",
            );
        }
        if is_row {
            let field = fields.get(place.first).filter(|_| place.width == 1);
            rows.push(line, board, field.unwrap_or(record));
        }
        is_row
    }

    /// Whether what reads as a board without clues is in truth a ruled or an empty line.
    pub fn is_rule(&self, board: &Spelled) -> bool {
        let reading = &board.reading;
        let is_unusual = match self.blank {
            Some(_) => reading.blank != self.blank,
            None => reading.has_invisible_blanks(),
        };
        reading.is_doubtful() && is_unusual
    }

    /// With a field for each cell, one too many or too few shifts the board.
    fn check_width(&self, fields: Fields, source: &Source) -> Result<(), Damage> {
        let (place, expected) = (source.schema.puzzle, source.schema.names.len());
        let next = || fields.texts(place.columns().end).next();
        let next_is_cell = || next().is_some_and(|text| cells::is_visible_cell(&text));
        let is_long = || fields.texts(expected).any(|text| cells::is_visible(&text));
        let is_shifted = match self.digits_follow {
            _ if place.width == 1 => false,
            _ if self.blank == Some(Blank::EmptyField)
                && fields.len() > self.fields.max(expected) =>
            {
                true
            }
            true => fields.len() < expected || is_long(),
            false => next_is_cell() && (expected == place.columns().end || is_long()),
        };
        if is_shifted { Err(Damage::Fields { expected, found: fields.len() }) } else { Ok(()) }
    }
}

fn read(fields: Fields, place: Place, pad_zeros: bool) -> Result<Spelled, Damage> {
    let first = fields.get(place.first).ok_or(Damage::ShortRow(fields.len()))?;
    match place.width {
        1 => cells::board(&decode(first), pad_zeros),
        _ => cells::from_fields(fields.texts(place.first)).map(Spelled::from),
    }
}

/// Gives the latest row its answer and its selected fields.
fn push_companions(fields: Fields, line: u64, source: &Source, rows: &mut Rows) {
    if let Some(place) = source.schema.answer {
        let plain = fields.get(place.first).and_then(Puzzle::from_ascii);
        let other = || read(fields, place, source.pad_zeros)?.as_answer();
        rows.push_answer(plain.map_or_else(other, Ok));
    }
    for (slot, column) in source.selection.columns.iter().enumerate() {
        if let Some(text) = column.and_then(|column| fields.get(column)) {
            rows.push_field(slot, text, false);
        }
    }
    let mut extra = fields.texts(source.schema.names.len());
    if source.selection.is_everything && extra.any(|text| cells::is_visible(&text)) {
        rows.warn_of_extra_fields(line);
    }
}

/// Two stray quotes make a well-formed field of all the rows between them.
#[cold]
fn warn_of_swallowed_rows(fields: Fields, place: Place, line: u64, rows: &mut Rows) {
    let swallows = |text: &str| text.contains(['\n', '\r']) && likeness::holds_puzzle(text);
    if fields.texts(0).enumerate().any(|(at, text)| at != place.first && swallows(&text)) {
        let message = "a quoted field spans lines and holds a puzzle; if its quotes are stray ones, \
                       it hides rows";
        rows.warn(line, "quoted fields that may hide rows", message);
    }
}

pub fn is_comment(line: &str) -> bool {
    let line = line.trim_start_matches(is_padding);
    line.starts_with('#') && !starts_with_spreadsheet_error(line)
}

/// What a spreadsheet saves in place of a cell that it could not work out.
pub fn starts_with_spreadsheet_error(text: &str) -> bool {
    let errors = ["#N/A", "#NAME?", "#VALUE!", "#REF!", "#NUM!", "#DIV/0!", "#NULL!", "#ERROR!"];
    errors.iter().any(|error| text.starts_with(error))
}

/// Whether a line that starts with `#` may be a row whose first field is like `#12`.
pub fn may_be_an_id(line: &str, dialect: Dialect) -> bool {
    let is_csv = matches!(dialect, Dialect::Delimited(b',' | b';' | b'\t'));
    line.strip_prefix('#')
        .is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit() || is_csv && c != ' '))
}

/// Whether a record has nothing in any field. A lone `""` is how CSV writes a missing value.
pub fn is_empty(record: &str, dialect: Dialect) -> bool {
    let delimiter = dialect.quoting().map(char::from);
    let has_fields = delimiter.is_some_and(|delimiter| record.contains(delimiter));
    record.chars().all(|c| is_padding(c) || Some(c) == delimiter || has_fields && c == '"')
}
