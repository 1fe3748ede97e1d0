//! One JSON value a line: objects whose keys are the columns, or values that are the only column.

use std::collections::HashMap;

use crate::input::board::is_padding;
use crate::input::error::InputErrorKind;
use crate::input::extract::holds_board;
use crate::input::record::{
    Classifier, Entries, FieldBuffer, FieldKind, Fields, Record, RecordKind, RowReader, Section,
    check_unread, json_field,
};
use crate::input::source::RawRecord;
use crate::message::text::{decode, listing};
use crate::rows::{Damage, Loss, Rows};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum JsonLines {
    Objects,
    Values,
}

impl JsonLines {
    pub fn parse<'a>(
        self,
        records: impl Iterator<Item = RawRecord<'a>>,
        reader: &RowReader,
        rows: &mut Rows,
    ) -> Result<(), InputErrorKind> {
        let names = reader.schema.names.iter().map(String::as_str);
        let columns: HashMap<&str, usize> = names.zip(0..).collect();
        let mut buffer = FieldBuffer::default();
        let classifier = Classifier::default();
        for raw in records {
            let (mut unread, mut next) = (Vec::new(), 0);
            let split = self.split(raw.bytes, &mut buffer, |key, value, earlier| {
                // Keys nearly always come in the same order, which spares hashing them.
                let is_next = reader.schema.names.get(next).is_some_and(|name| name == key);
                // Of a key that comes twice the last value is read, so the earlier one may be a loss.
                let column = if is_next { Some(next) } else { columns.get(key).copied() };
                match column {
                    None => unread.push((key.to_owned(), json_field(value).text.into_owned())),
                    Some(column) if earlier.kind(column) == FieldKind::Absent => {}
                    Some(column)
                        if reader.fields_used(true).contains(&column)
                            || holds_board(&earlier.text(column), reader.notation()) =>
                    {
                        rows.lose(raw.line, &Loss::RepeatedKey(listing([key])));
                    }
                    Some(_) => {}
                }
                next = column.map_or(next, |column| column + 1);
                column
            });
            if split.is_ok()
                && !reader.selection.columns.is_empty()
                && str::from_utf8(raw.bytes).is_err()
            {
                return Err(InputErrorKind::NotUtf8 { line: raw.line });
            }
            let late_rule =
                unread.iter().find(|(key, value)| reader.rule_options.is_rule(key, value));
            let split = late_rule.map_or(split, |(key, _)| Err(Damage::LateRules(listing([key]))));
            check_unread(&reader.schema, &reader.selection, &unread, raw.line, rows);
            let fields = split.as_ref().map(|()| buffer.fields());
            let record = Record { text: raw.bytes, line: raw.line, lines: 1, fields };
            if reader.push_plain(&record, rows) {
                continue;
            }
            match classifier.classify(&record, Section::Body) {
                RecordKind::Row => reader.push(&record, rows),
                _ => rows.skipped_lines += 1,
            }
        }
        Ok(())
    }

    /// Fills `buffer` with the fields of a line. `column_of` gets each key and value with the fields
    /// so far, and may leave it out.
    pub fn split(
        self,
        line: &[u8],
        buffer: &mut FieldBuffer,
        mut column_of: impl FnMut(&str, &str, Fields) -> Option<usize>,
    ) -> Result<(), Damage> {
        buffer.clear();
        let line = decode(line);
        let line = line.trim_matches(is_padding);
        if self == Self::Values {
            buffer.set_field(0, &json_field(line));
            return Ok(());
        }
        if line.starts_with('[') {
            return Err(Damage::Json(line.into()));
        }
        let mended;
        let entries = match Entries::parse(line) {
            Some(entries) => entries,
            None => {
                mended = with_json_floats(line).ok_or_else(|| Damage::Json(line.into()))?;
                Entries::parse(&mended).ok_or_else(|| Damage::Json(mended.clone()))?
            }
        };
        for (key, value) in entries.0 {
            if let Some(column) = column_of(&key, value, buffer.fields()) {
                buffer.set_field(column, &json_field(value));
            }
        }
        Ok(())
    }
}

/// Python writes `NaN` and `Infinity`, which JSON does not have. `None` if the line has neither.
fn with_json_floats(line: &str) -> Option<String> {
    const WORDS: [(&str, &str); 3] =
        [("NaN", "null"), ("-Infinity", r#""-inf""#), ("Infinity", r#""inf""#)];
    if !line.contains("NaN") && !line.contains("Infinity") {
        return None;
    }
    let (mut mended, mut in_string, mut is_escaped) = (String::new(), false, false);
    for character in line.chars() {
        mended.push(character);
        in_string ^= character == '"' && !is_escaped;
        is_escaped = in_string && character == '\\' && !is_escaped;
        if let Some((word, json)) =
            WORDS.iter().find(|(word, _)| !in_string && mended.ends_with(word))
        {
            mended.replace_range(mended.len() - word.len().., json);
        }
    }
    Some(mended)
}
