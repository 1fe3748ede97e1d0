//! One JSON value a line: objects whose keys are the columns, or values that are the only column.

use std::collections::HashMap;
use std::mem::replace;

use crate::input::board::is_padding;
use crate::input::record::{
    Classifier, Entries, Field, FieldBuffer, Record, RecordKind, RowReader, Section,
    could_hold_answers, json_field, strays,
};
use crate::input::source::RawRecord;
use crate::message::text::{decode, excerpt};
use crate::rows::{Damage, Rows};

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
    ) {
        let names = reader.schema.names.iter().map(String::as_str);
        let columns: HashMap<&str, usize> = names.zip(0..).collect();
        let mut buffer = FieldBuffer::default();
        let classifier = Classifier::default();
        // For each column, the last line that had its key.
        let mut seen_in = vec![0; columns.len()];
        for raw in records {
            let (mut extra_key, mut next) = (None, 0);
            let split = self.split(raw.bytes, &mut buffer, |key, value| {
                // Keys nearly always come in the same order, which spares hashing them.
                let is_next = reader.schema.names.get(next).is_some_and(|name| name == key);
                let column = if is_next { Some(next) } else { columns.get(key).copied() };
                next = column.map_or(next, |column| column + 1);
                match column {
                    Some(column)
                        if replace(&mut seen_in[column], raw.line) == raw.line
                            && reader.uses(column) =>
                    {
                        let text = format!(
                            "the key `{}` comes twice, and only its last value is read",
                            excerpt(key, 60)
                        );
                        rows.lose(raw.line, "rows with a key twice", text.into());
                    }
                    None if reader.selection.is_everything && extra_key.is_none() => {
                        extra_key = Some(format!("a key `{}`", excerpt(key, 60)));
                    }
                    _ => {}
                }
                if column.is_none()
                    && reader.schema.sampled.is_some()
                    && could_hold_answers(key, &json_field(value).text, reader.notation())
                {
                    strays::warn(key, raw.line, rows);
                }
                column
            });
            let fields = split.as_ref().map(|()| buffer.fields());
            let record = Record { text: raw.bytes, line: raw.line, lines: 1, fields };
            if let Some(key) = extra_key {
                rows.note_extra_field(raw.line, &key, true);
            }
            if reader.push_plain(&record, rows) {
                continue;
            }
            match classifier.classify(&record, Section::Body) {
                RecordKind::Row => reader.push(&record, rows),
                _ => rows.skipped_lines += 1,
            }
        }
    }

    /// Fills `buffer` with the fields of a line. `column_of` gets each key and value, and may leave it out.
    pub fn split(
        self,
        line: &[u8],
        buffer: &mut FieldBuffer,
        mut column_of: impl FnMut(&str, &str) -> Option<usize>,
    ) -> Result<(), Damage> {
        buffer.clear();
        let line = decode(line);
        let line = line.trim_matches(is_padding);
        let mut set = |column, Field { text, kind }| buffer.set(column, text.as_bytes(), kind);
        if self == Self::Values {
            set(0, json_field(line));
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
            if let Some(column) = column_of(&key, value) {
                set(column, json_field(value));
            }
        }
        Ok(())
    }
}

/// Python writes floats that JSON does not have. `None` if the line has none.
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
