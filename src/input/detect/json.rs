//! Tells JSON Lines from a JSON document, and proposes the columns of their records.

use std::collections::HashMap;

use super::columns::{choose_columns, evidence_in, is_beyond_doubt};
use super::grid;
use super::profile::Profile;
use super::proposal::{Detected, Proposal, Start, TextFormat, are_enough};
use super::sample::Sample;
use crate::input::error::InputErrorKind;
use crate::input::extract::find_boards;
use crate::input::format::json::document::Document;
use crate::input::format::json::lines::JsonLines;
use crate::input::limits::MAX_COLUMNS;
use crate::input::options::{Layout, Options};
use crate::input::record::{
    Classifier, Entries, FieldBuffer, Record, RecordKind, Section, TypicalRow,
};
use crate::input::source::RawRecord;
use crate::message::text::decode;

/// The kind of document that the input is, if it is one, and where that starts in `pending`.
///
/// The sample is the start of `pending`, and lacks a first line that is too long for a record.
pub fn document(sample: &Sample, pending: &[u8], options: &Options) -> Option<(Document, usize)> {
    let mut lines = sample.content_lines();
    let first = lines.next();
    let start = sample.offset_of(first.map(|first| first.bytes));
    let text = if first.is_some() { &sample.bytes[start..] } else { &pending[start..] };
    let mut opening = text.iter().filter(|byte| !byte.is_ascii_whitespace());
    let opens =
        matches!((opening.next(), opening.next()), (Some(b'['), _) | (Some(b'{'), Some(b'"')));
    if !options.allows(Layout::Json) || !opens || sample.is_stalled && !sample.is_last {
        return None;
    }
    let (kind, has_more_lines) = (Document::starting_with(text), lines.next().is_some());
    let is_first_line_whole = first.is_some_and(|it| Entries::parse(&decode(it.bytes)).is_some());
    let is_document = match kind {
        _ if first.is_none() || options.layout.is_some() => true,
        // One line is a record if it has one puzzle, under a key.
        Document::Object if is_first_line_whole => {
            let has_one_puzzle = |proposal: Proposal| {
                proposal.detected.is_ok_and(|it| !it.schema.has_positional_puzzle())
                    && proposal.lines_with_boards > 0
            };
            !has_more_lines && !propose_lines(sample, options).is_some_and(has_one_puzzle)
        }
        Document::Object => !is_mostly_objects(sample) || !has_more_lines,
        Document::List if is_first_line_whole => !has_more_lines,
        // Source code writes boards as lists too, with comments and names between them.
        Document::List => {
            sample.bytes.contains(&b'"')
                || grid::propose(sample, options).is_none_or(|it| it.lines_with_boards == 0)
        }
        Document::BoardAsList => {
            let is_sparse = |line: RawRecord| line.bytes.trim_ascii().len() <= "null,".len();
            has_more_lines && sample.content_lines().all(is_sparse)
        }
    };
    is_document.then_some((kind, start))
}

/// Whether lines such as `[{"puzzle": …}, {"puzzle": …}]` follow one another. As a table, each would
/// give only one of its puzzles.
pub fn has_lists_of_records(sample: &Sample, options: &Options) -> bool {
    let has_puzzles = |line: RawRecord| {
        let text = decode(line.bytes);
        let is_record = |item: &str| {
            item.starts_with('{') && find_boards(item, options.notation()).any(|it| !it.is_full())
        };
        Entries::parse(&text)
            .is_some_and(|items| items.0.iter().filter(|it| is_record(it.1)).count() > 1)
    };
    let mut lines = sample.content_lines();
    lines.next().is_some_and(|it| it.bytes.starts_with(b"[") && has_puzzles(it))
        && lines.next().is_some()
}

/// Proposes JSON Lines, if most lines are objects.
pub fn propose_lines(sample: &Sample, options: &Options) -> Option<Proposal> {
    let is_chosen =
        options.layout.map_or_else(|| is_mostly_objects(sample), |it| it == Layout::Jsonl);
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
    let classifier = Classifier { notation: *options.notation(), ..Classifier::default() };
    let is_title = |raw: &RawRecord| {
        has_titles
            && classifier.classify(&Record::unsplit(raw), Section::Top(&TypicalRow::default()))
                != RecordKind::Row
    };
    let lines: Vec<_> = sample.content_lines().skip_while(is_title).collect();
    let (mut names, mut columns) = (Vec::new(), HashMap::new());
    let mut buffers = vec![FieldBuffer::default(); lines.len()];
    for (raw, buffer) in lines.iter().zip(&mut buffers) {
        // A damaged line is a row without fields.
        _ = format.split(raw.bytes, buffer, |key, _| {
            if !columns.contains_key(key) && names.len() <= MAX_COLUMNS {
                columns.insert(key.to_owned(), names.len());
                names.push(key.to_owned());
            }
            columns.get(key).copied()
        });
    }
    let rows: Vec<_> =
        lines.iter().zip(&buffers).map(|(raw, it)| (raw.line, it.fields())).collect();
    let profile = Profile::new(&names, names.len().max(1), &rows, options);
    let lines_with_boards = profile.places.values().map(|it| it.boards.len()).max().unwrap_or(0);
    // A key that the user has named may come in a later row.
    let has_named_keys = options.named_columns().all(|name| profile.find(name).is_some());

    let offset = sample.offset_of(lines.first().map(|raw| raw.bytes));
    let start = Start { offset, header_lines: 0, is_empty: rows.is_empty() };
    let detected = match choose_columns(&profile) {
        _ if names.len() > MAX_COLUMNS => Err(InputErrorKind::TooManyColumns),
        schema => schema.map(|schema| {
            let is_sure = has_named_keys && is_beyond_doubt(&profile, &schema);
            Detected::new(TextFormat::JsonLines(format), "jsonl", schema, start).try_out(
                is_sure,
                options,
                |reader, rows| format.parse(lines.into_iter(), reader, rows),
            )
        }),
    };
    Proposal {
        evidence: evidence_in(&profile),
        lines_with_boards,
        has_enough_rows: has_named_keys && are_enough(rows.len(), lines_with_boards),
        detected,
    }
}
