//! Sorts the records above a table's first board into titles, a header, and bad rows.

use super::names;
use super::record::Record;
use super::survey::{is_number, span};
use crate::board::CELLS;
use crate::input::Options;
use crate::input::board_text::cells;
use crate::input::board_text::likeness::{self, is_date, is_frame};
use crate::input::format::records::Dialect;
use crate::input::format::table::{is_comment, is_empty, starts_with_spreadsheet_error};
use crate::input::schema::Place;

/// The top of a table.
pub struct Top<'a> {
    pub above: &'a [Record],
    /// The fields of the first row with a board, and where boards stand in it.
    pub first: &'a [String],
    pub places: Vec<Place>,
    pub dialect: Dialect,
    pub options: &'a Options,
}

#[derive(Default)]
pub struct Header {
    pub names: Vec<String>,
    pub lines: u64,
    /// The index in [`Top::above`] from which records are rows.
    pub first_row: usize,
}

impl Top<'_> {
    /// `is_empty_board` recognises a row that would otherwise pass for a ruled or an empty line.
    pub fn header(&self, is_empty_board: impl Fn(&Record) -> bool) -> Header {
        let is_text = |record: &Record| {
            let text = &record.text;
            !is_comment(text)
                && !is_empty(text, self.dialect)
                && (!is_frame(text) || text == "\"\"")
        };
        let from = |start: usize, test: &dyn Fn(&Record) -> bool| {
            let rest = self.above[start..].iter();
            start + rest.take_while(|record| !is_empty_board(record) && !test(record)).count()
        };
        if self.options.no_header {
            return Header { first_row: from(0, &is_text), ..Header::default() };
        }
        let first_row = from(0, &|record| is_text(record) && self.is_row(&record.fields));
        let texts: Vec<_> = (0..first_row).filter(|&index| is_text(&self.above[index])).collect();
        match self.choose(&texts) {
            Some(index) => {
                let Record { fields, lines, .. } = &self.above[index];
                Header {
                    names: self.aligned(fields),
                    lines: *lines,
                    first_row: from(index + 1, &is_text),
                }
            }
            None => Header {
                first_row,
                ..self.in_comment(&self.above[..first_row]).unwrap_or_default()
            },
        }
    }

    fn is_known(&self, name: &str) -> bool {
        let is_asked_for =
            |wanted: &String| name.trim().eq_ignore_ascii_case(wanted) && !is_number(name);
        names::is_known(name) || self.options.puzzle_column.as_ref().is_some_and(is_asked_for)
    }

    fn is_as_wide(&self, fields: &[String]) -> bool {
        fields.len() == self.first.len() || span(fields) == span(self.first)
    }

    /// The header among these indices of `above`.
    fn choose(&self, texts: &[usize]) -> Option<usize> {
        let fields = |index: &usize| &self.above[*index].fields[..];
        let is_known = |index: &usize| fields(index).iter().any(|name| self.is_known(name));
        let has_several = |index: &usize| filled(fields(index)) >= 2;
        let mut texts = texts.iter().copied();
        if self.first.is_empty() {
            return texts.clone().rfind(is_known).or(texts.next_back());
        }
        if self.dialect == Dialect::Spaces {
            // Any title has several words, so only one that lines up with the rows is a header.
            let lines_up = |index: &usize| self.is_as_wide(&self.aligned(fields(index)));
            return texts
                .clone()
                .filter(is_known)
                .rfind(lines_up)
                .or(texts.next_back().filter(lines_up));
        }
        if span(self.first) == 1 {
            let is_word = |index: &usize| {
                fields(index)[0].trim().chars().all(|c| c.is_alphabetic() || c == '_')
            };
            let last =
                texts.clone().next_back().filter(|index| is_word(index) || has_several(index));
            return texts.rfind(is_known).or(last);
        }
        // Of two that could be the header the first is, so that a bad row below it gets reported.
        (texts.clone().filter(has_several).rfind(is_known))
            .or_else(|| {
                texts.clone().filter(has_several).find(|index| self.is_as_wide(fields(index)))
            })
            .or_else(|| texts.clone().rfind(|index| span(fields(index)) >= 2))
            .or_else(|| {
                texts.rfind(|index| is_known(index) && self.places.contains(&Place::field(0)))
            })
    }

    /// NumPy writes its header as a comment, and some tables call their first column `#`.
    fn in_comment(&self, above: &[Record]) -> Option<Header> {
        let comment = above.iter().rfind(|record| is_comment(&record.text))?;
        let mut fields = comment.fields.clone();
        let first = fields.first_mut()?;
        if first.trim() != "#" {
            *first = first.replacen('#', "", 1);
        }
        let is_header =
            filled(&fields) >= 2 && self.is_as_wide(&fields) && self.dialect != Dialect::Spaces;
        (is_header && fields.iter().any(|name| self.is_known(name))).then(|| Header {
            names: self.aligned(&fields),
            lines: 1,
            first_row: 0,
        })
    }

    /// Trimmed names, with the one added that R leaves out over its row names.
    fn aligned(&self, fields: &[String]) -> Vec<String> {
        let names = fields[..span(fields)]
            .iter()
            .map(|name| name.trim_matches(cells::is_padding).to_owned());
        let has_board = |column| self.places.contains(&Place::field(column));
        let is_short = fields.len() + 1 == self.first.len()
            && fields
                .iter()
                .position(|name| names::is_puzzle(name))
                .is_some_and(|at| !has_board(at) && has_board(at + 1));
        is_short.then(String::new).into_iter().chain(names).collect()
    }

    /// Whether a record without a board is a bad row, as opposed to a title, a count or a header.
    fn is_row(&self, fields: &[String]) -> bool {
        let mut survey = super::Survey::new(self.options);
        survey.add(0, fields);
        let is_cell = |field: &&String| cells::is_visible_cell(field);
        let is_mostly_cells =
            fields.iter().filter(is_cell).count() > fields.len().max(CELLS / 2) / 2;
        match filled(fields) {
            _ if survey.evidence() != (0, 0, 0) || is_mostly_cells => true,
            _ if fields.iter().any(|name| self.is_known(name)) => false,
            0 | 1 => self.is_row_of_one_value(fields),
            _ => !counts_columns(fields) && self.is_like_the_first_row(fields),
        }
    }

    fn is_row_of_one_value(&self, fields: &[String]) -> bool {
        let number = |fields: &[String]| fields.first()?.trim().parse::<u32>().ok();
        let is_id_before_the_first =
            number(fields).is_some_and(|id| id.checked_add(1) == number(self.first));
        let text = fields.concat();
        // A count is one only if rows follow, or if it says that none do.
        let is_count = is_count(&text) && (!self.first.is_empty() || text == "0");
        let is_bare_row =
            if fields.len() == 1 { is_missing(&text) } else { is_id_before_the_first };
        is_bare_row || resembles_cells(&text) && !is_count
    }

    fn is_like_the_first_row(&self, fields: &[String]) -> bool {
        let over_boards = || self.places.iter().filter_map(|place| fields.get(place.first));
        let has_stub = over_boards().any(|field| resembles_cells(field));
        if !self.is_as_wide(fields) {
            return has_stub && !is_count(&fields.join(" "));
        }
        let is_alike = |(field, below): (&String, &String)| {
            cells::is_visible(field) && (field == below || is_number(field) && is_number(below))
        };
        has_stub
            || fields.iter().zip(self.first).any(is_alike)
            || over_boards().next().is_some_and(|field| is_missing(field))
    }
}

fn filled(fields: &[String]) -> usize {
    fields.iter().filter(|field| cells::is_visible(field)).count()
}

fn is_missing(field: &str) -> bool {
    likeness::is_missing(field) || starts_with_spreadsheet_error(field)
}

fn resembles_cells(text: &str) -> bool {
    let (symbols, strays) = likeness::symbols_and_strays(text);
    symbols >= 3 && symbols >= 2 * strays && (strays == 0 || symbols >= 8) && !is_date(text)
}

/// Whether `text` is a few plain numbers, such as `1000` or `8960 9`.
fn is_count(text: &str) -> bool {
    let is_plain =
        |word: &str| word.parse::<u32>().is_ok_and(|n| n < 100_000_000 && n.to_string() == word);
    (1..=3).contains(&text.split_whitespace().count()) && text.split_whitespace().all(is_plain)
}

/// Whether the names are numbers that a program made up: one for each cell, or 0, 1, … as in pandas.
fn counts_columns(fields: &[String]) -> bool {
    let numbers: Vec<u32> = fields.iter().filter_map(|field| field.trim().parse().ok()).collect();
    let is_many = numbers.len() >= CELLS;
    is_many
        || numbers.len() >= 2
            && numbers.len() + 1 >= span(fields)
            && numbers.iter().copied().eq(0..numbers.len() as u32)
}
