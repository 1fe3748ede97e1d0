//! Tells JSON Lines from a JSON document, and proposes the columns of their records.

use std::collections::HashMap;

use super::columns::choose_columns;
use super::grid;
use super::profile::Profile;
use super::proposal::{Detected, Evidence, Proposal, TextFormat};
use super::sample::Sample;
use crate::input::classify::{Classifier, RecordKind, Section, TypicalRow};
use crate::input::error::InputErrorKind;
use crate::input::format::json::document::Document;
use crate::input::format::json::lines::JsonLines;
use crate::input::limits::MAX_COLUMNS;
use crate::input::nested::Entries;
use crate::input::options::{Layout, Options};
use crate::input::record::{FieldBuffer, Fields, Record};
use crate::input::source::text_chunk::RawRecord;
use crate::message::text::decode;

/// The kind of document that the input is, if it is one, and where that starts in `pending`.
///
/// The sample is the start of `pending`, and lacks a first line that is too long for a record.
pub fn document(sample: &Sample, pending: &[u8], options: &Options) -> Option<(Document, usize)> {
    let mut lines = sample.content_lines();
    let first = lines.next();
    let start = first.map_or(sample.bytes.len(), |first| sample.offset_of(first.bytes));
    let text = if first.is_some() { &sample.bytes[start..] } else { &pending[start..] };
    let mut opening = text.iter().filter(|byte| !byte.is_ascii_whitespace());
    let opens =
        matches!((opening.next(), opening.next()), (Some(b'['), _) | (Some(b'{'), Some(b'"')));
    if !options.allows(Layout::Json) || !opens || sample.is_stalled && !sample.is_last {
        return None;
    }
    let (kind, has_more_lines) = (Document::starting_with(text), lines.next().is_some());
    let is_first_line_whole = first.is_some_and(|it| Entries::parse(&decode(it.bytes)).is_ok());
    let is_document = match kind {
        _ if first.is_none() || options.layout.is_some() => true,
        // One line is a record if it has one puzzle, under a key.
        Document::Object if is_first_line_whole => {
            let has_one_puzzle = |proposal: Proposal| {
                proposal.detected.is_ok_and(|it| !it.schema.has_positional_puzzle())
                    && proposal.evidence.rows_with_boards > 0
            };
            !has_more_lines && !propose_lines(sample, options).is_some_and(has_one_puzzle)
        }
        Document::Object => !is_mostly_objects(sample) || !has_more_lines,
        Document::List if is_first_line_whole => !has_more_lines,
        // Source code writes boards as lists too, with comments and names between them.
        Document::List => sample.bytes.contains(&b'"') || !grid::has_boards(sample, options),
        Document::Boards => {
            let is_sparse = |line: RawRecord| line.bytes.trim_ascii().len() <= "null,".len();
            has_more_lines && sample.content_lines().all(is_sparse)
        }
    };
    is_document.then_some((kind, start))
}

/// Proposes JSON Lines, if most lines are objects.
pub fn propose_lines(sample: &Sample, options: &Options) -> Option<Proposal> {
    let is_chosen = match options.layout {
        Some(layout) => layout == Layout::Jsonl,
        None => is_mostly_objects(sample),
    };
    is_chosen.then(|| propose(sample, JsonLines::Objects, true, options))
}

/// Proposes the columns of lines that were made from a document's values.
pub fn propose_values(sample: &Sample, options: &Options) -> Proposal {
    let objects = sample.lines().filter(|line| line.bytes.starts_with(b"{")).count();
    let format =
        if 2 * objects >= sample.lines().count() { JsonLines::Objects } else { JsonLines::Values };
    propose(sample, format, false, options)
}

fn is_mostly_objects(sample: &Sample) -> bool {
    let is_object = |line: &RawRecord| {
        let text = line.bytes.trim_ascii();
        let rest = text.strip_prefix(b"{").unwrap_or_default().trim_ascii_start();
        rest.starts_with(b"\"") && text.ends_with(b"}")
    };
    let objects = sample.lines().filter(is_object).count();
    objects > 0 && 2 * objects >= sample.content_lines().count()
}

fn propose(sample: &Sample, format: JsonLines, has_titles: bool, options: &Options) -> Proposal {
    let (mut names, mut columns) = (Vec::new(), HashMap::new());
    let mut split = |raw: &RawRecord| {
        let mut buffer = FieldBuffer::default();
        let result = format.split(raw.bytes, &mut buffer, |key, _| {
            if !columns.contains_key(key) && names.len() <= MAX_COLUMNS {
                columns.insert(key.to_owned(), names.len());
                names.push(key.to_owned());
            }
            columns.get(key).copied()
        });
        result.map(|()| buffer)
    };
    let lines: Vec<_> = sample.content_lines().map(|raw| (raw, split(&raw))).collect();
    let records = lines.iter().map(|(raw, fields)| Record {
        text: raw.bytes,
        line: raw.line,
        lines: 1,
        fields: fields.as_ref().map(FieldBuffer::fields),
    });
    let typical =
        TypicalRow { fields: Fields::default(), board_columns: Vec::new(), puzzle_name: None };
    let is_title = |record: &Record| {
        let kind = Classifier::default().classify(record, Section::Top(&typical));
        has_titles && kind != RecordKind::Row
    };
    let rows: Vec<Record> = records.skip_while(is_title).collect();
    let profile = Profile::new(&names, &rows, options);
    let evidence = Evidence {
        rows: rows.len(),
        rows_with_boards: profile.rows_with_boards,
        lines_with_boards: profile.rows_with_boards as u64,
        ..Evidence::default()
    };
    let detect = || {
        if names.len() > MAX_COLUMNS {
            return Err(InputErrorKind::TooManyColumns);
        }
        let choice = choose_columns(&profile, names.len().max(1), options)?;
        let data_start = rows.first().map_or(sample.bytes.len(), |it| sample.offset_of(it.text));
        let mut detected = Detected {
            data_start,
            has_columns: !rows.is_empty(),
            ..Detected::new(TextFormat::JsonLines(format), "jsonl", choice.schema)
        };
        let records = sample.records_from(data_start, None);
        detected.try_out(options, |reader, rows| format.parse(records, reader, rows));
        detected.is_beyond_doubt &= choice.is_beyond_doubt;
        Ok(detected)
    };
    let lacks_named_column = options.named_columns().any(|name| profile.find(name).is_none());
    Proposal { evidence, detected: detect(), lacks_named_column }
}
