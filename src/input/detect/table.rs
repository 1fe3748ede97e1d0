//! Finds a table's delimiter, its header and its columns.

use super::header::Top;
use super::record::Record;
use super::survey::span;
use super::{Found, HEAD_BYTES, Layout, SAMPLE_ROWS, Survey, names};
use crate::input::board_text::cells::{self, Spelled};
use crate::input::format::records::{Dialect, Splitter};
use crate::input::format::table::{Table, is_comment, is_empty, may_be_an_id};
use crate::input::schema::{Place, Schema};
use crate::input::source::stream::Stream;
use crate::input::{Cause, Options};

/// Tries lines in each dialect.
pub struct Trial<'a> {
    options: &'a Options,
    splitters: Vec<Splitter>,
}

/// How well a dialect explains a line. Earlier fields count for more.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fit {
    boards_without_remark: usize,
    pub has_boards: bool,
    pub damaged: usize,
    pub has_known_name: bool,
    matches_line_above: bool,
    splits: bool,
}

impl<'a> Trial<'a> {
    pub fn new(options: &'a Options) -> Self {
        let dialects = match options.delimiter {
            Some(b' ') => vec![Dialect::Spaces],
            Some(delimiter) => vec![Dialect::Delimited(delimiter)],
            None => {
                b",;\t|:".map(Dialect::Delimited).into_iter().chain([Dialect::Spaces]).collect()
            }
        };
        let splitters = dialects.into_iter().map(|dialect| Splitter::new(dialect, Splitter::ALL));
        Self { options, splitters: splitters.collect() }
    }

    /// The dialect that best explains the line at `start`, given the line `above` it.
    pub fn best(
        &mut self,
        stream: &mut Stream,
        start: usize,
        above: &str,
    ) -> Result<(Fit, Dialect), Cause> {
        let mut best = (Fit::default(), self.splitters[0].dialect());
        for splitter in &mut self.splitters {
            let Some(record) = Record::at(stream, start, splitter)? else { continue };
            let mut survey = Survey::new(self.options);
            survey.add(0, &record.fields);
            let (dialect, (plain, boards, damaged)) = (splitter.dialect(), survey.evidence());
            if !is_row(&record, dialect, &survey) {
                continue;
            }
            let is_delimited = dialect != Dialect::Spaces;
            let names = splitter.split(above.as_bytes(), above.contains('"'), Splitter::ALL);
            let is_header = is_delimited && names.texts(0).any(|name| names::is_known(&name));
            let fit = Fit {
                boards_without_remark: plain,
                has_boards: boards > 0,
                damaged,
                has_known_name: boards == 0
                    && is_delimited
                    && record.fields.iter().any(|name| names::is_known(name)),
                matches_line_above: names.len() > 1
                    && (names.len() == record.fields.len() || is_header),
                splits: record.fields.len() > 1 && is_delimited,
            };
            best = if fit > best.0 { (fit, dialect) } else { best };
        }
        Ok(best)
    }
}

/// Whether a record is neither empty nor a comment, given a survey of it alone.
fn is_row(record: &Record, dialect: Dialect, survey: &Survey) -> bool {
    let is_id = may_be_an_id(&record.text, dialect) && survey.evidence().1 > 0;
    !is_empty(&record.text, dialect) && (!is_comment(&record.text) || is_id)
}

/// Examines the table whose first row with a board, or whose end, is at `first_row`.
pub fn examine(
    stream: &mut Stream,
    dialect: Dialect,
    first_row: usize,
    options: &Options,
) -> Result<Found, Cause> {
    let mut splitter = Splitter::new(dialect, Splitter::ALL);
    let first =
        Record::at(stream, first_row, &mut splitter)?.map_or(Vec::new(), |record| record.fields);
    let mut glance = Survey::new(options);
    glance.add(0, &first);
    let places: Vec<Place> = glance.places().collect();
    let blank = places.iter().find_map(|&place| glance.blank_at(place));

    let above = Record::all(&stream.pending()[..first_row], dialect)?;
    let table = Table { dialect, blank, digits_follow: false, fields: first.len() };
    let looked_at = if places.is_empty() { vec![Place::field(0)] } else { places.clone() };
    let is_empty_board = |record: &Record| {
        let mut boards = looked_at.iter().filter_map(|&place| board_in(&record.fields, place));
        !is_comment(&record.text) && boards.any(|board| !table.is_rule(&board))
    };
    let header =
        Top { above: &above, first: &first, places, dialect, options }.header(is_empty_board);
    let data_start = above.get(header.first_row).map_or(first_row, |record| record.start);

    let (mut schema, survey) =
        sample(stream, &mut splitter, data_start..first_row, &header.names, options)?;
    if dialect == Dialect::Spaces && header.names.is_empty() {
        // The words after the last board are one remark.
        let after_boards = survey.places().map(|place| place.columns().end).max().unwrap_or(0);
        schema.names.truncate(after_boards.max(schema.puzzle.columns().end) + 1);
    }
    let table = Table {
        blank: survey.blank_at(schema.puzzle),
        digits_follow: survey.has_single_cells(schema.puzzle.columns().end),
        ..table
    };
    Ok(Found::new(stream, Layout::Table(table), schema, data_start, header.lines))
}

fn board_in(fields: &[String], place: Place) -> Option<Spelled> {
    match place.width {
        1 => cells::board(fields.get(place.first)?, false).ok(),
        _ => cells::from_fields(fields.get(place.first..)?.iter()).ok().map(Spelled::from),
    }
}

/// Surveys the `bad_rows`, and then as few rows as settle the columns.
fn sample<'a>(
    stream: &mut Stream,
    splitter: &mut Splitter,
    bad_rows: std::ops::Range<usize>,
    header: &[String],
    options: &'a Options,
) -> Result<(Schema, Survey<'a>), Cause> {
    let (mut survey, mut start, mut rows_left) =
        (Survey::new(options), bad_rows.start, SAMPLE_ROWS);
    let mut line = stream.line_at(start);
    while rows_left > 0
        && let Some(record) = Record::at(stream, start, splitter)?
    {
        let mut alone = Survey::new(options);
        alone.add(line, &record.fields);
        if is_row(&record, splitter.dialect(), &alone) {
            survey.add(line, &record.fields);
            rows_left -= usize::from(start >= bad_rows.end);
            // Without a header, only the rows can tell how many columns there are.
            let may_widen = options.all_columns && header.is_empty() && span(&record.fields) > 1;
            if start >= bad_rows.end
                && !may_widen
                && let Some(schema) = survey.verdict(header)
            {
                return Ok((schema, survey));
            }
        }
        if start > 2 * HEAD_BYTES {
            break;
        }
        (start, line) = (record.next, line + record.lines);
    }
    Ok((survey.conclude(header)?, survey))
}
