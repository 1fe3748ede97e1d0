//! Proposes a table: its separator, its header and its columns.

use std::collections::BTreeMap;

use super::columns::choose_columns;
use super::header::{Top, read_top};
use super::profile::{Profile, RowContent};
use super::proposal::{Detected, Evidence, Proposal, TextFormat};
use super::sample::Sample;
use crate::input::advice::Advice;
use crate::input::board_text::cell::is_visible;
use crate::input::classify::{Classifier, FirstField, RecordKind, Section, TypicalRow};
use crate::input::error::InputErrorKind;
use crate::input::format::split::Splitter;
use crate::input::format::table::Table;
use crate::input::limits::MAX_COLUMNS;
use crate::input::options::Options;
use crate::input::record::{FieldBuffer, Fields, Record};
use crate::input::source::record_end::Dialect;
use crate::input::source::text_chunk::RawRecord;
use crate::rows::Damage;
use crate::rows::Rows;

/// In order of preference. Spaces come last.
const DELIMITERS: &[u8] = b",;\t|:";

/// The sample, split in one dialect.
struct SplitSample<'a> {
    dialect: Dialect,
    records: Vec<SampleRecord<'a>>,
    /// The first of the rows with boards that have the usual number of fields.
    typical: Option<usize>,
    classifier: Classifier,
    top: Top,
    evidence: Evidence,
}

struct SampleRecord<'a> {
    raw: RawRecord<'a>,
    fields: FieldBuffer,
    content: RowContent,
}

pub fn propose(sample: &Sample, options: &Options) -> Proposal {
    let mut splits = Vec::new();
    for dialect in dialects(sample, options) {
        let split = SplitSample::new(sample, dialect, options, !options.no_header);
        let is_unbeatable = split.has_columns() && split.explains_every_row();
        splits.push(split);
        if is_unbeatable {
            break;
        }
    }
    // One damaged row must not tip the balance, so all that come near the best are even.
    let best = splits.iter().map(|it| it.evidence.lines_with_lone_boards).max().unwrap_or(0);
    let comes_near = |lines: u64| lines + (best / 10).max(1) >= best && 2 * lines >= best;
    splits.retain(|split| comes_near(split.evidence.lines_with_lone_boards));
    let preferred = splits.into_iter().rev().max_by_key(|split| {
        let evidence = &split.evidence;
        let has_boards = evidence.rows_with_boards > 0;
        let has_known_name = evidence.has_known_name && split.dialect != Dialect::Spaces;
        (has_boards, has_boards || evidence.damaged_rows > 0, split.has_columns(), has_known_name)
    });
    preferred.expect("the best comes near itself").into_proposal(sample, options)
}

/// Proposes a table of comma-separated rows whose `names` are known.
pub fn propose_named(sample: &Sample, names: &[String], options: &Options) -> Proposal {
    let mut split = SplitSample::new(sample, Dialect::Delimited(b','), options, false);
    split.top.names = names.into();
    split.into_proposal(sample, options)
}

/// The dialects that split the sample, and one that does not, for lines that are one board each.
fn dialects(sample: &Sample, options: &Options) -> Vec<Dialect> {
    match options.delimiter {
        Some(b' ') => return vec![Dialect::Spaces],
        Some(delimiter) => return vec![Dialect::Delimited(delimiter)],
        None => {}
    }
    let occurs = |&byte: &u8| memchr::memchr(byte, sample.bytes).is_some();
    let absent = DELIMITERS.iter().copied().find(|byte| !occurs(byte));
    let delimiters =
        DELIMITERS.iter().copied().filter(|byte| occurs(byte) || Some(*byte) == absent);
    let spaces = b" \t".iter().any(occurs).then_some(Dialect::Spaces);
    delimiters.map(Dialect::Delimited).chain(spaces).collect()
}

impl<'a> SplitSample<'a> {
    fn new(sample: &Sample<'a>, dialect: Dialect, options: &Options, has_header: bool) -> Self {
        let mut splitter = Splitter::new(dialect, Splitter::MOST_FIELDS);
        let raws = sample.records_from(0, dialect.quoting()).filter(|raw| !raw.bytes.is_empty());
        let lenient =
            Classifier { dialect: Some(dialect), blank: None, first_field: FirstField::Other };
        let split = |raw| {
            let record = splitter.split(raw);
            let fields = record.fields.unwrap_or_default();
            let is_comment = raw.bytes.contains(&b'#')
                && lenient.classify(&record, Section::Body) == RecordKind::Comment;
            let content =
                if is_comment { RowContent::default() } else { RowContent::of(fields, options) };
            SampleRecord { raw, fields: FieldBuffer::copy_of(fields), content }
        };
        let records: Vec<_> = raws.map(split).collect();

        let typical = typical_row(&records);
        let row = typical.map(|index| &records[index]);
        let classifier = Classifier {
            blank: row.and_then(|row| row.content.blank),
            first_field: row.map_or(FirstField::Board, SampleRecord::first_field),
            ..lenient
        };
        let is_row = |it: &&SampleRecord| {
            let is_plain = it.content.has_boards && !it.raw.bytes.starts_with(b"#");
            is_plain || classifier.classify(&it.record(), Section::Body) == RecordKind::Row
        };
        let is_sound = |it: &SampleRecord| it.content.has_boards && is_row(&it);
        let above: Vec<Record> =
            records.iter().take_while(|it| !is_sound(it)).map(SampleRecord::record).collect();
        let typical_row = TypicalRow {
            fields: row.map(|row| row.fields.fields()).unwrap_or_default(),
            board_columns: row.map_or(vec![0], |row| row.content.board_columns.clone()),
            puzzle_name: options.puzzle_column.as_deref(),
        };
        let top = read_top(&above, &typical_row, &classifier, has_header);

        let mut evidence = Evidence { has_known_name: top.has_known_name, ..Evidence::default() };
        for SampleRecord { raw, content, .. } in records.iter().filter(is_row) {
            evidence.rows += 1;
            evidence.rows_with_boards += usize::from(content.has_boards);
            evidence.lines_with_boards += u64::from(content.has_boards) * raw.lines;
            evidence.lines_with_lone_boards += u64::from(content.has_lone_board) * raw.lines;
            evidence.damaged_rows += usize::from(!content.has_boards && content.has_damaged_board);
        }
        evidence.rows -= usize::from(top.header_lines > 0).min(evidence.rows);
        Self { dialect, records, typical, classifier, top, evidence }
    }

    fn has_columns(&self) -> bool {
        let width = self.typical_fields().map_or(self.top.names.len(), |fields| fields.len());
        width > 1 && self.dialect != Dialect::Spaces
    }

    fn explains_every_row(&self) -> bool {
        let Evidence { rows, rows_with_boards, lines_with_boards, lines_with_lone_boards, .. } =
            self.evidence;
        rows > 0 && rows_with_boards >= rows && lines_with_lone_boards == lines_with_boards
    }

    fn typical_fields(&self) -> Option<Fields<'_>> {
        self.typical.map(|index| self.records[index].fields.fields())
    }

    fn into_proposal(self, sample: &Sample, options: &Options) -> Proposal {
        let detected = self.detect(sample, options);
        let names_are_fixed = self.top.header_lines > 0 || self.evidence.rows_with_boards > 1;
        let lacks_column = |detected: &Detected| {
            options.other_columns.iter().any(|name| !detected.schema.has(name))
        };
        let lacks_named_column = !names_are_fixed && detected.as_ref().is_ok_and(lacks_column);
        Proposal { evidence: self.evidence, detected, lacks_named_column }
    }

    fn detect(&self, sample: &Sample, options: &Options) -> Result<Detected, InputErrorKind> {
        let body = &self.records[self.top.first_row..];
        let is_row = |it: &&SampleRecord| {
            self.classifier.classify(&it.record(), Section::Body) == RecordKind::Row
        };
        let rows = body.iter().filter(is_row).filter(|it| !self.may_be_shifted(it));
        let rows: Vec<Record> = rows.map(SampleRecord::record).collect();
        let is_too_wide = |it: &SampleRecord| it.fields.fields().visible_len() > MAX_COLUMNS;
        if self.dialect != Dialect::Spaces && self.records.iter().any(is_too_wide) {
            return Err(InputErrorKind::TooManyColumns);
        }
        let profile = Profile::new(&self.top.names, &rows, options);
        let width = self.width(body);
        let choice = choose_columns(&profile, width, options)?;
        let mut schema = choice.schema;
        let usual_fields = self.typical_fields().map_or(width, |fields| fields.len());
        schema.usual.fields = Some(match self.dialect {
            Dialect::Spaces => usual_fields.min(schema.names.len().max(2)),
            Dialect::Delimited(_) => usual_fields,
        });
        let classifier = Classifier { blank: schema.usual.blank, ..self.classifier };
        let table = Table { dialect: self.dialect, classifier };
        let layout = if schema.puzzle.width == 1 { "table" } else { "cells" };
        let data_start =
            body.first().map_or(sample.bytes.len(), |it| sample.offset_of(it.raw.bytes));
        let mut detected = Detected {
            data_start,
            header_lines: self.top.header_lines,
            has_columns: !self.top.names.is_empty() || !body.is_empty(),
            advice: Vec::from_iter((!self.top.is_utf_8).then_some(Advice::Encoding)),
            ..Detected::new(TextFormat::Table(table), layout, schema)
        };
        let records = sample.records_from(data_start, self.dialect.quoting());
        let read = detected.try_out(options, |reader, rows| table.parse(records, reader, rows));
        if has_text_between_boards(&read) && detected.schema.names.len() == 1 {
            detected.advice.push(Advice::TextBetweenBoards);
        }
        // An empty field before the puzzle may be a stray separator.
        let before_puzzle = detected.schema.root(detected.schema.puzzle.first);
        let has_gap = |row: Fields| row.texts().take(before_puzzle).any(|text| !is_visible(&text));
        let is_confirmed = rows.len() > 1 || self.top.names.len() == usual_fields;
        detected.is_beyond_doubt &=
            choice.is_beyond_doubt && (is_confirmed || !self.typical_fields().is_some_and(has_gap));
        Ok(detected)
    }

    /// A row with other fields than usual says nothing about the columns, unless its boards are
    /// where they usually are.
    fn may_be_shifted(&self, row: &SampleRecord) -> bool {
        self.typical.map(|index| &self.records[index]).is_some_and(|typical| {
            let is_in_place = |place| row.content.sound_places.contains(place);
            row.fields.fields().len() != typical.fields.fields().len()
                && !typical.content.sound_places.iter().all(is_in_place)
        })
    }

    /// The number of columns. Without a header, any row with a board may add one.
    fn width(&self, body: &[SampleRecord]) -> usize {
        let typical = self.typical.map(|index| &self.records[index]);
        let after_boards = |row: &SampleRecord| row.content.board_columns_end;
        let width = match typical {
            // The words after the last board are one remark.
            Some(row) if self.dialect == Dialect::Spaces && self.top.names.is_empty() => {
                let is_longer = |it: &SampleRecord| it.fields.fields().len() > after_boards(row);
                after_boards(row) + usize::from(body.iter().any(is_longer))
            }
            Some(row) if !self.top.names.is_empty() || row.content.has_cells => {
                row.fields.fields().visible_len()
            }
            _ => {
                let sound = body.iter().filter(|it| it.content.has_boards || typical.is_none());
                let sound = sound.filter(|it| !self.may_be_shifted(it));
                sound.map(|it| it.fields.fields().visible_len()).max().unwrap_or(1)
            }
        };
        width.max(self.top.names.len()).clamp(1, MAX_COLUMNS)
    }
}

impl SampleRecord<'_> {
    fn record(&self) -> Record<'_> {
        let RawRecord { bytes: text, line, lines, .. } = self.raw;
        Record { text, line, lines, fields: Ok(self.fields.fields()) }
    }

    fn first_field(&self) -> FirstField {
        match self.content.board_columns.first() {
            Some(0) => FirstField::Board,
            _ if self.raw.bytes.starts_with(b"#") => FirstField::HashId,
            _ => FirstField::Other,
        }
    }
}

/// The first row among those with boards, or else with damaged ones, that has the commonest width.
fn typical_row(records: &[SampleRecord]) -> Option<usize> {
    let has_sound_rows = records.iter().any(|it| it.content.has_boards);
    let counts = |content: &RowContent| match has_sound_rows {
        true => content.has_boards,
        false => content.has_damaged_board,
    };
    // For each width and set of columns with boards: how many rows, and the first.
    let mut shapes = BTreeMap::new();
    for (index, record) in records.iter().enumerate().filter(|(_, it)| counts(&it.content)) {
        let shape = (record.fields.fields().len(), record.raw.bytes.starts_with(b"#"));
        shapes.entry(shape).or_insert((0, index)).0 += 1;
    }
    // In a tie, the narrower row is the one without a stray separator.
    shapes.into_values().rev().max_by_key(|&(rows, _)| rows).map(|(_, first)| first)
}

/// Whether a third of the rows are words, such as the titles of boards.
fn has_text_between_boards(rows: &Rows) -> bool {
    let is_text = |damage: &Damage| matches!(damage, Damage::Cell { index: 0, .. });
    let texts = rows.iter().filter(|row| row.puzzle().is_err_and(is_text)).count();
    texts > 1 && 3 * texts >= rows.len() && !rows.puzzles().is_empty()
}
