//! Reads the options' values from text, alike for every front end.

use encoding_rs::Encoding;

use super::board::BLANKS;
use crate::board::{Shape, Variant};

pub fn encoding_for(label: &str) -> Result<&'static Encoding, String> {
    Encoding::for_label_no_replacement(label.as_bytes()).ok_or_else(|| {
        format!("`{label}` is no WHATWG label of an encoding, such as windows-1251 or shift_jis")
    })
}

pub fn blanks_for(text: &str) -> Result<String, String> {
    match text.is_empty() || text.contains(|c: char| matches!(c, '1'..='9') || c.is_whitespace()) {
        true => Err("expected characters other than 1 to 9 and white space".into()),
        false => Ok(text.into()),
    }
}

pub fn size_for(text: &str) -> Result<usize, String> {
    let shape = text.parse().ok().and_then(Shape::for_regions);
    shape.map(Shape::size).ok_or_else(|| {
        "expected a number from 4 to 25 that is no prime, or with regions any from 4 to 16".into()
    })
}

pub fn boxes_for(text: &str) -> Result<Shape, String> {
    let shape = text
        .split_once(['x', 'X'])
        .and_then(|(rows, columns)| Shape::with_boxes(rows.parse().ok()?, columns.parse().ok()?));
    shape.ok_or_else(|| "expected rows and columns, at least 2 of each and 25 cells at most".into())
}

pub fn symbols_for(text: &str) -> Result<String, String> {
    let is_new = |(at, symbol): (usize, char)| !text[..at].contains(symbol);
    if !text.chars().all(|c| c.is_ascii_alphanumeric()) || !text.char_indices().all(is_new) {
        return Err("expected ASCII letters and digits, none of them twice".into());
    }
    match Shape::for_regions(text.len()) {
        Some(_) => Ok(text.into()),
        None => Err(format!("no board has {} digits; leave out the blank", text.len())),
    }
}

pub fn delimiter_for(text: &str) -> Result<u8, String> {
    match text.as_bytes() {
        b"tab" | b"\\t" => Ok(b'\t'),
        b"space" => Ok(b' '),
        &[byte] if !matches!(byte, b'"' | b'\n' | b'\r' | b'.' | b'0'..=b'9') => Ok(byte),
        _ => {
            Err("expected one ASCII character that is no quote, dot or digit, or `tab` or `space`"
                .into())
        }
    }
}

pub fn variant_for(names: &str) -> Result<String, String> {
    Variant::listed_in(names).map(|_| names.into()).map_err(|error| error.to_string())
}

/// Only those that are read back as blanks without an option.
pub fn output_blank_for(text: &str) -> Result<u8, String> {
    match text.as_bytes() {
        &[blank] if BLANKS.contains(&blank) => Ok(blank),
        _ => Err(format!("expected one of the characters {}", BLANKS.escape_ascii())),
    }
}
