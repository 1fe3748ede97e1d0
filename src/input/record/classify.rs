//! The one place that says what a record is, for detection and for reading alike.
//!
//! In doubt, it is a row: the row reader then reports it if it holds no puzzle.

use std::borrow::Cow;

use super::column_names;
use super::fields::{Fields, Record};
use crate::input::board::{
    Blank, Notation, Tally, holds_puzzle, is_frame, is_missing, is_number, is_padding,
    is_spreadsheet_error, is_visible, is_visible_cell, other_size, resembles_board,
    resembles_cells,
};
use crate::input::extract::holds_board;
use crate::input::source::Dialect;
use crate::message::text::decode;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RecordKind {
    /// Data, whether sound or damaged.
    Row,
    /// It could name the columns. Of several, the likeliest does, and those above it are titles.
    Header(HeaderLikeness),
    Title,
    Comment,
    Empty,
}

/// How much a line looks like the header, from least to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum HeaderLikeness {
    /// `My set,2024` above rows of three fields.
    SeveralNames,
    /// `nr,Rätsel` above `1,P`.
    AsWideAsRows,
    /// `Rätsel,solution` above `P,x`.
    KnownName,
    /// `id,puzzle` above `1,P`.
    KnownNameOverBoards,
}

/// Where a record stands.
#[derive(Clone, Copy)]
pub enum Section<'a> {
    /// Above the header and all rows.
    Top(&'a TypicalRow<'a>),
    /// Below the header, or at the top of a file that has none, and above all rows.
    BeforeRows,
    /// From the first row on.
    Body,
}

/// What a record at the top is compared with.
#[derive(Default)]
pub struct TypicalRow<'a> {
    /// Empty if the sample has no row with a board.
    pub fields: Fields<'a>,
    pub board_columns: Vec<usize>,
    /// What the user calls the puzzles' column.
    pub puzzle_name: Option<&'a str>,
    pub notation: Notation,
}

/// What is known about the rows of one input.
#[derive(Clone, Copy, Debug, Default)]
pub struct Classifier {
    /// `None` where fields have keys, so that no record is a header.
    pub dialect: Option<Dialect>,
    pub blank: Option<Blank>,
    pub first_field: FirstField,
    pub notation: Notation,
}

/// What the rows start with. It tells whether a line that starts with `#` may be one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum FirstField {
    #[default]
    Board,
    Other,
    /// An id such as `#12`.
    HashId,
}

impl Classifier {
    pub fn classify(&self, record: &Record, section: Section) -> RecordKind {
        if matches!(section, Section::Body) && self.starts_like_a_row(record.text) {
            return RecordKind::Row;
        }
        let (text, fields) = (decode(record.text), record.fields.unwrap_or_default());
        if self.is_board_without_clues(&text, fields) {
            return RecordKind::Row;
        }
        if self.is_empty(&text) {
            return RecordKind::Empty;
        }
        if is_comment(&text) {
            return if self.is_id(&text, fields) { RecordKind::Row } else { RecordKind::Comment };
        }
        let kind = match section {
            Section::Body => RecordKind::Row,
            // A lone `""` is how CSV writes a missing value.
            _ if is_frame(&text) && text != "\"\"" => RecordKind::Title,
            Section::BeforeRows => RecordKind::Row,
            // Above JSON Lines, `"puzzle": "0030…"}` is a row that was cut, and `My set` a title.
            Section::Top(_) if self.dialect.is_none() => {
                let is_cut =
                    text.contains(['"', '{', '}']) || resembles_cells(&text, &self.notation);
                if is_cut { RecordKind::Row } else { RecordKind::Title }
            }
            Section::Top(typical) if typical.is_like(fields) => RecordKind::Row,
            Section::Top(typical) => {
                let likeness = typical.header_likeness(fields, self.dialect);
                likeness.map_or(RecordKind::Title, RecordKind::Header)
            }
        };
        let hides_board = kind == RecordKind::Title && holds_board(&text, &self.notation);
        if hides_board { RecordKind::Row } else { kind }
    }

    /// Whether the first byte shows that a record is neither empty nor a comment.
    fn starts_like_a_row(&self, text: &[u8]) -> bool {
        let delimiter = self.dialect.and_then(Dialect::quoting);
        text.first().is_some_and(|&first| {
            first.is_ascii_graphic() && !matches!(first, b'#' | b'"') && Some(first) != delimiter
        })
    }

    /// A line of 80 commas, or of 81 dashes, is a board without clues where the puzzles write their
    /// blanks that way. Elsewhere it is an empty or a ruled line.
    fn is_board_without_clues(&self, text: &str, fields: Fields) -> bool {
        let is_all =
            |byte| text.len() == self.notation.cells() && text.bytes().all(|it| it == byte);
        match self.blank {
            Some(blank) if blank.is_invisible() => {
                is_all(b' ') || fields.len() >= self.notation.cells() && fields.visible_len() == 0
            }
            Some(blank) => blank.is_symbol() && is_all(blank.0),
            None => b"-_*".iter().copied().any(is_all),
        }
    }

    fn is_empty(&self, text: &str) -> bool {
        let delimiter = self.dialect.and_then(Dialect::quoting).map(char::from);
        let has_fields = delimiter.is_some_and(|delimiter| text.contains(delimiter));
        text.chars().all(|c| is_padding(c) || Some(c) == delimiter || has_fields && c == '"')
    }

    /// Whether a line that starts with `#` is a row such as `#12,P`. `# 12,P` is a comment, and so
    /// is `#P`, in which a puzzle was commented out.
    fn is_id(&self, text: &str, fields: Fields) -> bool {
        let Some(id) = text.strip_prefix('#').filter(|id| !id.starts_with(' ')) else {
            return false;
        };
        let is_numbered = id.starts_with(|c: char| c.is_ascii_digit());
        let is_csv = matches!(self.dialect, Some(Dialect::Delimited(b',' | b';' | b'\t')));
        match self.first_field {
            FirstField::Board => false,
            FirstField::HashId if is_numbered => true,
            _ if resembles_board(&fields.text(0), &self.notation) => false,
            _ => {
                is_numbered && fields.len() > 1
                    || is_csv && holds_part_of_a_board(fields, &self.notation)
            }
        }
    }
}

pub fn is_comment(line: &str) -> bool {
    let line = line.trim_start_matches(is_padding);
    line.starts_with('#') && !is_spreadsheet_error(line)
}

/// Whether a field was meant as a board of any size, or most of the fields are single cells.
fn holds_part_of_a_board(fields: Fields, notation: &Notation) -> bool {
    let is_board = |text: Cow<str>| {
        resembles_board(&text, notation)
            || holds_puzzle(&text, notation)
            || (resembles_cells(&text, notation) || text.len() >= 100 && !text.contains(' '))
                && other_size(&Tally::of(&text, notation), notation).is_some()
    };
    let cells = fields.texts().filter(|text| is_visible_cell(text, notation)).count();
    fields.texts().any(is_board) || cells > fields.len().max(notation.cells() / 2) / 2
}

impl TypicalRow<'_> {
    /// Whether a record above the first sound row is a damaged row, and no title or header. It is
    /// if it has a piece of a board, or if it is like the typical row in its other fields.
    fn is_like(&self, fields: Fields) -> bool {
        // The names `c1,c2,…` could pass for the cells of a large board.
        let cell_names = fields.texts().filter(|name| column_names::is_numbered(name)).count();
        if cell_names >= self.notation.cells() {
            return false;
        }
        if holds_part_of_a_board(fields, &self.notation) {
            return true;
        }
        if self.has_known_name_over_boards(fields) || numbers_the_columns(fields, &self.notation) {
            return false;
        }
        let words = fields.texts().collect::<Vec<_>>().join(" ");
        // A number alone at the top is the count of puzzles, if puzzles follow it or it is 0.
        if is_count(&words) && (self.fields.len() > 0 || words == "0") && !self.is_id_before(fields)
        {
            return false;
        }
        let over_boards = || self.board_columns.iter().map(|&column| fields.text(column));
        let is_absent = |text: Cow<str>| is_missing(&text) || is_spreadsheet_error(&text);
        let is_as_wide = fields.len() == self.fields.len().max(1);
        // `1,sudoku,` is like `2,sudoku,P` in a word that is the same, and in a number above a number.
        let is_alike = |(text, below): (Cow<str>, Cow<str>)| {
            is_visible(&text)
                && (text == below || is_as_wide && is_number(&text) && is_number(&below))
        };
        resembles_cells(&words, &self.notation)
            || over_boards().any(|text| resembles_cells(&text, &self.notation))
            || self.is_id_before(fields)
            || fields.texts().zip(self.fields.texts()).any(is_alike)
            // `alpha,null` above `beta,P` has no value where the board should be.
            || is_as_wide
                && (fields.filled() > 1 || fields.len() == 1)
                && over_boards().next().is_some_and(is_absent)
    }

    /// Whether `fields` are like `1,` above the row `2,P`: a row without its puzzle, and no count.
    fn is_id_before(&self, fields: Fields) -> bool {
        let id = |fields: Fields| fields.text(0).trim().parse::<u32>().ok().map(u64::from);
        fields.len() > 1 && id(fields).is_some_and(|it| Some(it + 1) == id(self.fields))
    }

    fn is_known(&self, name: &str) -> bool {
        let is_asked_for = |wanted: &str| name.trim().eq_ignore_ascii_case(wanted);
        column_names::is_known(name)
            || self.puzzle_name.is_some_and(is_asked_for) && !is_number(name)
    }

    fn has_known_name_over_boards(&self, fields: Fields) -> bool {
        self.board_columns.iter().any(|&column| self.is_known(&fields.text(column)))
    }

    pub fn header_likeness(
        &self,
        fields: Fields,
        dialect: Option<Dialect>,
    ) -> Option<HeaderLikeness> {
        let (row_width, has_several) = (self.fields.visible_len(), fields.filled() >= 2);
        let is_as_wide = fields.len() == self.fields.len() || fields.visible_len() == row_width;
        let has_known_name = fields.texts().any(|name| self.is_known(&name));
        // Where spaces separate fields, any title has several. So only a line with a word for each
        // column is a header, or one with a known name and a word less, as R writes it.
        let lines_up = is_as_wide || has_known_name && fields.len() + 1 == self.fields.len();
        let is_one_word = || fields.text(0).trim().chars().all(|c| c.is_alphabetic() || c == '_');
        let is_whole = has_several || row_width <= 1 || is_as_wide;
        match () {
            // No row has a board, so there is nothing to compare the line with.
            () if row_width == 0 && has_known_name => Some(HeaderLikeness::KnownName),
            () if row_width == 0 => Some(HeaderLikeness::SeveralNames),
            () if dialect == Some(Dialect::Spaces) && !lines_up => None,
            () if is_whole && self.has_known_name_over_boards(fields) => {
                Some(HeaderLikeness::KnownNameOverBoards)
            }
            () if is_whole && has_known_name => Some(HeaderLikeness::KnownName),
            () if row_width > 1 && has_several && is_as_wide => Some(HeaderLikeness::AsWideAsRows),
            () if fields.visible_len() >= 2
                || row_width == 1 && is_one_word()
                || self.has_known_name_over_boards(fields) =>
            {
                Some(HeaderLikeness::SeveralNames)
            }
            () => None,
        }
    }
}

/// Whether `text` is a few plain numbers, such as `1000` or `8960 9`.
fn is_count(text: &str) -> bool {
    let is_plain =
        |word: &str| word.parse::<u32>().is_ok_and(|n| n < 100_000_000 && n.to_string() == word);
    (1..=3).contains(&text.split_whitespace().count()) && text.split_whitespace().all(is_plain)
}

/// Whether the names are numbers that a program made up: one for each cell, or `,0,1` as in pandas.
fn numbers_the_columns(fields: Fields, notation: &Notation) -> bool {
    let numbers: Vec<u32> = fields.texts().filter_map(|name| name.trim().parse().ok()).collect();
    let counts_from_zero = numbers.iter().copied().eq(0..numbers.len() as u32);
    numbers.len() >= notation.cells()
        || counts_from_zero
            && fields.visible_len() >= 2
            && numbers.len() == fields.filled()
            && numbers.len() + 1 >= fields.visible_len()
}
