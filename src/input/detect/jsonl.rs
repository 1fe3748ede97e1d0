//! Finds the keys of JSON Lines.

use std::collections::HashMap;

use super::{Found, HEAD_BYTES, Layout, SAMPLE_ROWS, Survey};
use crate::input::format::jsonl::{Object, as_text, is_skipped, with_nan_as_null};
use crate::input::source::stream::Stream;
use crate::input::{Answers, Cause, MAX_COLUMNS, Options, schema};
use crate::text::decode;

pub const DOCUMENT: Cause = Cause::Unsupported {
    what: "one JSON document, not JSON Lines",
    remedy: "write one object a line, as `jq -c '.[]'` does",
};

/// Whether a line starts an object.
pub fn starts_object(line: &str) -> bool {
    line.trim_start().strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with('"'))
}

/// Whether the first characters of a file, white space aside, start a document of many puzzles.
pub fn starts_document(start: &str) -> bool {
    match start.as_bytes() {
        // A list of single cells is one board.
        [b'[', b'"', b'"', ..] | [b'[', b'"', _, b'"', ..] => false,
        [b'[', b'"', _, _, ..] | [b'[', b'{', b'"', ..] | [b'{', b'"', ..] => true,
        _ => false,
    }
}

pub fn examine(stream: &mut Stream, data_start: usize, options: &Options) -> Result<Found, Cause> {
    let (mut survey, mut names, mut columns) = (Survey::new(options), Vec::new(), HashMap::new());
    let (mut start, mut line) = (data_start, stream.line_at(data_start));
    let mut schema = None;
    // A key that the user has named is worth looking further for.
    let answers = if let Answers::InColumn(name) = &options.answers { Some(name) } else { None };
    let named = || options.other_columns.iter().chain(answers).chain(&options.puzzle_column);
    while schema.is_none()
        && (survey.rows() < SAMPLE_ROWS
            || named().any(|name| schema::find(&names, names.len(), name).is_none()))
        && start <= 2 * HEAD_BYTES
        && let Some(extent) = stream.record_at(start, None)?
    {
        let text = with_nan_as_null(decode(&stream.pending()[start..start + extent.length]));
        if !is_skipped(&text) {
            let mut fields = Vec::new();
            for (key, value) in Object::parse(&text).map_or(Vec::new(), |object| object.0) {
                let column = *columns.entry(key.0.to_string()).or_insert_with(|| {
                    names.push(key.0.to_string());
                    names.len() - 1
                });
                fields.resize(fields.len().max(column + 1), "".into());
                fields[column] = as_text(value);
            }
            if names.len() > MAX_COLUMNS {
                return Err(Cause::TooManyColumns);
            }
            survey.add(line, &fields);
            schema =
                survey.verdict(&names).filter(|_| !options.all_columns && survey.evidence().1 > 0);
        }
        (start, line) = (start + extent.next, line + 1);
    }
    let schema = schema.map_or_else(|| survey.conclude(&names), Ok)?;
    Ok(Found::new(stream, Layout::Jsonl, schema, data_start, 0))
}
