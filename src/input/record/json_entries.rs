//! Splits a JSON object or list into its entries.
//!
//! `serde_json` checks the keys and values, except for the two kinds that boards are written in:
//! strings without escapes, and lists of digits. It would take longer on those than solving does.

use std::borrow::Cow;

use serde::Deserialize;
use serde_json::Deserializer;
use serde_json::value::RawValue;

use super::column_names;
use super::fields::{Field, FieldKind};
use crate::input::byte_search::positions;

/// An object's entries, or a list's items under their positions, with the values left unparsed.
pub struct Entries<'a>(pub Vec<(Cow<'a, str>, &'a str)>);

impl<'a> Entries<'a> {
    /// `None` unless `json` is one sound object or list.
    pub fn parse(json: &'a str) -> Option<Self> {
        let json = skip_space(json).trim_end_matches(is_space);
        let is_object = match json.as_bytes() {
            [b'{', .., b'}'] => true,
            [b'[', .., b']'] => false,
            _ => return None,
        };
        let (mut rest, mut entries) = (skip_space(&json[1..json.len() - 1]), Vec::new());
        while !rest.is_empty() {
            if !entries.is_empty() {
                rest = skip_space(rest.strip_prefix(',')?);
            }
            let key =
                if is_object { take_key(&mut rest)? } else { entries.len().to_string().into() };
            entries.push((key, take_value(&mut rest)?));
        }
        Some(Self(entries))
    }

    /// Whether this is a model's turn in a chat.
    pub fn is_reply(&self) -> bool {
        self.0.iter().any(|(key, value)| column_names::is_models_role(key, &json_field(value).text))
    }
}

/// A string's content, or any other value as it is written.
pub fn json_field(value: &str) -> Field<'_> {
    match string_content(value) {
        Some(text) => Field { text, kind: FieldKind::Text },
        None if value == "null" => Field { text: "".into(), kind: FieldKind::Null },
        None => Field { text: value.into(), kind: FieldKind::Json },
    }
}

fn string_content(value: &str) -> Option<Cow<'_, str>> {
    match value.strip_prefix('"')?.strip_suffix('"').filter(|text| is_literal(text.as_bytes())) {
        Some(text) => Some(text.into()),
        None => {
            serde_json::from_str(value).ok().or_else(|| with_lone_surrogates(value)).map(Cow::Owned)
        }
    }
}

/// Python writes a cut emoji as `"\ud83c"`, which `serde_json` gives only as bytes.
#[cold]
fn with_lone_surrogates(value: &str) -> Option<String> {
    struct Lossy;
    impl serde::de::Visitor<'_> for Lossy {
        type Value = String;

        fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
            formatter.write_str("a string")
        }

        fn visit_bytes<E>(self, bytes: &[u8]) -> Result<String, E> {
            Ok(String::from_utf8_lossy(bytes).into_owned())
        }
    }
    // Bytes are not checked for control characters, as a raw value is.
    serde_json::from_str::<&RawValue>(value).ok()?;
    serde::Deserializer::deserialize_bytes(&mut Deserializer::from_str(value), Lossy).ok()
}

/// Takes a key and its colon off `rest`.
fn take_key<'a>(rest: &mut &'a str) -> Option<Cow<'a, str>> {
    let key = string_content(take_value(rest)?)?;
    *rest = skip_space(rest.strip_prefix(':')?);
    Some(key)
}

/// Takes a value and the white space after it off `rest`.
fn take_value<'a>(rest: &mut &'a str) -> Option<&'a str> {
    let bytes = rest.as_bytes();
    let quick = match bytes.first()? {
        b'"' => literal_string_length(bytes),
        b'[' => digit_list_length(bytes),
        _ => None,
    };
    let general = || <&RawValue>::deserialize(&mut Deserializer::from_str(rest)).ok();
    let (value, after) = rest.split_at(quick.or_else(|| Some(general()?.get().len()))?);
    *rest = skip_space(after);
    Some(value)
}

fn literal_string_length(bytes: &[u8]) -> Option<usize> {
    let length = memchr::memchr(b'"', &bytes[1..])?;
    is_literal(&bytes[1..=length]).then_some(length + 2)
}

/// Whether a string holds `text` as it is. It does not stop early, so that it vectorises.
fn is_literal(text: &[u8]) -> bool {
    text.iter().fold(true, |all, &byte| all & (byte >= b' ') & (byte != b'\\') & (byte != b'"'))
}

/// The length of a list of single digits, such as `[[4, 0],[0, 9]]`. In one, each byte limits what
/// the next may be, so checking all pairs of neighbours checks the whole list without a branch.
fn digit_list_length(bytes: &[u8]) -> Option<usize> {
    let mut depth = 0_usize;
    let mut brackets = positions(bytes, *b"[]\"").take_while(|&at| bytes[at] != b'"');
    let last = brackets.find(|&at| {
        depth = if bytes[at] == b'[' { depth + 1 } else { depth - 1 };
        depth == 0
    })?;
    let may_follow = |byte: u8, next: u8| {
        let ends_item = byte.is_ascii_digit() | (byte == b']');
        let starts_item = next.is_ascii_digit() | (next == b'[');
        ends_item & ((next == b',') | (next == b']'))
            | ((byte == b'[') | (byte == b',') | (byte == b' ')) & starts_item
            | (byte == b',') & (next == b' ')
    };
    let pairs = bytes[..last].iter().zip(&bytes[1..=last]);
    pairs.fold(true, |all, (&byte, &next)| all & may_follow(byte, next)).then_some(last + 1)
}

fn is_space(character: char) -> bool {
    matches!(character, ' ' | '\t' | '\n' | '\r')
}

#[inline]
fn skip_space(json: &str) -> &str {
    &json[json.bytes().take_while(|&byte| is_space(byte.into())).count()..]
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use proptest::prelude::*;

    use super::*;

    /// Sound JSON, in which a character may then be added, dropped or replaced.
    fn nearly_json() -> impl Strategy<Value = String> {
        let list = r"\[([0-9], ?){0,30}[0-9]\]";
        let value = format!(
            r#"({list}|\[{list}, ?{list}\]|"([aé\[]|\\["n]){{0,4}}"|null|-?1[0-9]|\{{\}})"#
        );
        let entry = format!(r#""[ab](\\t)?": ?{value}"#);
        let json = format!(r"\{{({entry}, ?){{0,2}}{entry}\}}| \[({value} ?,){{0,2}}{value}?\] ");
        let json = prop::string::string_regex(&json).unwrap();
        (json, any::<usize>(), 0..2_usize, r#"[\[\]{},:" 0\\\t\x0c]?"#).prop_map(
            |(json, at, dropped, added)| {
                let mut characters: Vec<_> = json.chars().collect();
                let at = at % characters.len();
                characters.splice(at..at + dropped, added.chars());
                String::from_iter(characters)
            },
        )
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(5000))]

        #[test]
        fn entries_equal_those_of_serde_json(json in nearly_json()) {
            let numbered = |items: Vec<_>| (0..).map(|at: u32| at.to_string()).zip(items).collect();
            let expected = serde_json::from_str::<BTreeMap<String, &RawValue>>(&json)
                .or_else(|_| serde_json::from_str(&json).map(numbered))
                .map(|map| Vec::from_iter(map.into_iter().map(|(key, value)| (key, value.get()))));
            let found = Entries::parse(&json).map(|entries| {
                let owned = entries.0.into_iter().map(|(key, value)| (key.into_owned(), value));
                Vec::from_iter(BTreeMap::from_iter(owned))
            });
            prop_assert_eq!(found, expected.ok());
        }

        #[test]
        fn strings_equal_those_of_serde_json(value in r#""[aé"\\n\t]{0,4}"?"#) {
            let expected = serde_json::from_str::<String>(&value).ok();
            prop_assert_eq!(string_content(&value).map(Cow::into_owned), expected);
        }
    }
}
