//! Proposes JSON Lines, and the columns of their records.

use std::collections::HashMap;

use super::columns::{choose_columns, evidence_in, is_beyond_doubt};
use super::profile::Profile;
use super::proposal::{Detected, Proposal, are_enough};
use super::sample::Sample;
use crate::input::error::InputErrorKind;
use crate::input::format::json::lines::JsonLines;
use crate::input::format::text::TextFormat;
use crate::input::limits::MAX_COLUMNS;
use crate::input::options::{Layout, Options};
use crate::input::record::{Classifier, FieldBuffer, Record, RecordKind, Section, TypicalRow};
use crate::input::source::RawRecord;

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

pub fn is_mostly_objects(sample: &Sample) -> bool {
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
        _ = format.split(raw.bytes, buffer, |key, _, _| {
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

    let detect = || {
        if names.len() > MAX_COLUMNS {
            return Err(InputErrorKind::TooManyColumns);
        }
        let schema = choose_columns(&profile)?;
        let is_sure = has_named_keys && is_beyond_doubt(&profile, &schema);
        let layout = if has_titles { "jsonl" } else { "json" };
        let mut detected = Detected::new(TextFormat::JsonLines(format), layout, schema);
        detected.offset = sample.offset_of(lines.first().map(|raw| raw.bytes));
        detected.has_columns = !rows.is_empty();
        detected.try_out(is_sure, options, |reader, rows| {
            _ = format.parse(lines.into_iter(), reader, rows)
        })
    };
    let has_enough_rows = has_named_keys && are_enough(rows.len(), lines_with_boards);
    Proposal {
        evidence: evidence_in(&profile),
        lines_with_boards,
        has_enough_rows,
        detected: detect(),
    }
}
