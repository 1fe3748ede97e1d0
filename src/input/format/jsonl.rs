//! Parses JSON Lines: one object a line, whose keys are the columns.

use std::borrow::Cow;
use std::collections::HashMap;
use std::fmt;

use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use crate::input::board_text::cells::{self, Spelled, is_padding};
use crate::input::chunk::Source;
use crate::input::format::table::is_comment;
use crate::input::schema::Place;
use crate::input::source::cut::Cut;
use crate::input::{Damage, Rows};
use crate::text::decode;

pub fn parse(cut: &Cut, source: &Source, rows: &mut Rows) {
    let names = source.schema.names.iter().map(String::as_str);
    let columns: HashMap<&str, usize> = names.zip(0..).collect();
    for record in cut.records() {
        let text = with_nan_as_null(decode(record.bytes));
        if is_skipped(&text) {
            rows.skipped_lines += 1;
        } else {
            push(&text, record.line, &columns, source, rows);
        }
    }
}

pub fn is_skipped(line: &str) -> bool {
    is_comment(line) || line.chars().all(is_padding)
}

/// Python writes floats that JSON does not have.
pub fn with_nan_as_null(line: Cow<str>) -> Cow<str> {
    const WORDS: [&str; 3] = ["NaN", "-Infinity", "Infinity"];
    if !WORDS.iter().any(|word| line.contains(word)) {
        return line;
    }
    let (mut mended, mut in_string, mut is_escaped) = (String::new(), false, false);
    for character in line.chars() {
        mended.push(character);
        in_string ^= character == '"' && !is_escaped;
        is_escaped = in_string && character == '\\' && !is_escaped;
        if let Some(word) = WORDS.iter().find(|&word| !in_string && mended.ends_with(word)) {
            mended.replace_range(mended.len() - word.len().., "null");
        }
    }
    mended.into()
}

fn push(text: &str, line: u64, columns: &HashMap<&str, usize>, source: &Source, rows: &mut Rows) {
    let object = Object::parse(text);
    let mut values = Vec::new();
    for (key, value) in object.iter().flat_map(|object| &object.0) {
        match columns.get(&*key.0) {
            Some(&column) => values.push((column, *value)),
            None if source.selection.is_everything => rows.warn_of_extra_fields(line),
            None => {}
        }
    }
    values.sort_by_key(|&(column, _)| column);
    let value = |column: usize| {
        let found = values.binary_search_by_key(&column, |&(column, _)| column).ok()?;
        Some(values[found].1).filter(|value| value.get() != "null")
    };
    let read = |place: Place| match place.width {
        1 => cells::board(&as_text(value(place.first).ok_or(Damage::Null)?), source.pad_zeros),
        _ => {
            let texts = place.columns().map(|column| value(column).map_or("null".into(), as_text));
            cells::from_fields(texts).map(Spelled::from)
        }
    };

    let place = source.schema.puzzle;
    let field = value(place.first).filter(|_| place.width == 1).map(as_text);
    match (&object, field) {
        (Err(damage), _) => rows.push(line, Err(damage.clone()), text.as_bytes()),
        (Ok(_), Some(field)) if rows.push_plain(line, field.as_bytes()) => {}
        (Ok(_), field) => rows.push(line, read(place), field.unwrap_or_default().as_bytes()),
    }
    if let Some(place) = source.schema.answer {
        rows.push_answer(read(place).and_then(|answer| answer.as_answer()));
    }
    for (slot, column) in source.selection.columns.iter().enumerate() {
        if let Some(value) = column.and_then(value) {
            rows.push_field(slot, as_text(value).as_bytes(), !value.get().starts_with('"'));
        }
    }
}

/// A string's content, or any other value as it is written.
pub fn as_text(value: &RawValue) -> Cow<'_, str> {
    let string =
        value.get().starts_with('"').then(|| serde_json::from_str::<Text>(value.get()).ok());
    string.flatten().map_or(value.get().into(), |text| text.0)
}

/// An object's entries in order, with the values left unparsed.
pub struct Object<'a>(pub Vec<(Text<'a>, &'a RawValue)>);

#[derive(serde::Deserialize)]
pub struct Text<'a>(#[serde(borrow)] pub Cow<'a, str>);

impl<'a> Object<'a> {
    pub fn parse(line: &'a str) -> Result<Self, Damage> {
        serde_json::from_str(line.trim_matches(is_padding)).map_err(|error| {
            let message = error.to_string().replace("line 1 column", "character");
            Damage::Json(crate::text::excerpt(&message, 120))
        })
    }
}

impl<'a> Deserialize<'a> for Object<'a> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self(Vec::new()))
    }
}

impl<'a> Visitor<'a> for Object<'a> {
    type Value = Self;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(entry) = map.next_entry()? {
            self.0.push(entry);
        }
        Ok(self)
    }
}
