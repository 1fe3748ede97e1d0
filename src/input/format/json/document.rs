//! Turns a JSON document into JSON Lines, a record at a time.
//!
//! A list at the top streams. An object is first copied, since its columns lie one after another.

use std::io::{self, BufRead, BufReader, Read};

use super::converted::converted;
use super::scanner::{JsonItem, Position, Scanner};
use crate::input::record::Entries;
use crate::message::text::decode;

/// The names of the columns that a map's keys and its values become.
type MapColumns = [&'static [u8]; 2];

pub const BY_ID: MapColumns = [b"key", b"puzzle"];
pub const BY_PUZZLE: MapColumns = [b"puzzle", b"answer"];

pub fn streamed<'a>(bytes: Box<dyn Read + 'a>, start: Position) -> Scanner<impl BufRead + 'a> {
    Scanner::new(BufReader::with_capacity(64 << 10, bytes), start)
}

/// Each value at the top.
pub fn values<'a>(mut scanner: Scanner<impl BufRead + 'a>) -> Box<dyn Read + 'a> {
    let mut value = Vec::new();
    converted(move |out| {
        if scanner.peek()?.is_none() {
            return Ok(false);
        }
        scanner.value(&mut value)?;
        write(out, &[&value, b"\n"]);
        Ok(true)
    })
}

/// The items of each list at the top.
pub fn lists<'a>(mut scanner: Scanner<impl BufRead + 'a>) -> io::Result<Box<dyn Read + 'a>> {
    let mut item = JsonItem::default();
    scanner.enter()?;
    Ok(converted(move |out| {
        while scanner.next_item(&mut item)?.is_none() {
            if scanner.peek()? != Some(b'[') {
                return scanner.expect_end().map(|()| false);
            }
            scanner.enter()?;
        }
        write(out, &[&item.value, b"\n"]);
        Ok(true)
    }))
}

/// The items of one list or map. `names` are the keys, as JSON, for an item that is a list.
///
/// `"a": {"q": P}` becomes `{"key": "a", "q": P}`, and `"a": P` becomes `{"key": "a", "puzzle": P}`.
pub fn items(
    mut scanner: Scanner<impl BufRead + 'static>,
    names: Vec<Vec<u8>>,
    [keys, values]: MapColumns,
) -> io::Result<Box<dyn Read>> {
    let mut item = JsonItem::default();
    scanner.enter()?;
    Ok(converted(move |out| {
        if scanner.next_item(&mut item)?.is_none() {
            return Ok(false);
        }
        let JsonItem { key, value } = &item;
        match (&key[..], &value[..]) {
            ([], [b'[', ..]) if !names.is_empty() => write_named(out, &names, value),
            ([], _) => write(out, &[value]),
            (_, [b'{', b'"', ..]) => write(out, &[b"{\"", keys, b"\":", key, b",", &value[1..]]),
            _ => write(out, &[b"{\"", keys, b"\":", key, b",\"", values, b"\":", value, b"}"]),
        }
        out.push(b'\n');
        Ok(true)
    }))
}

/// Makes `{"id": 7, "q": P}` of `[7, P]`. A row of another length stays a list, and is reported as that.
fn write_named(out: &mut Vec<u8>, names: &[Vec<u8>], row: &[u8]) {
    let text = decode(row);
    let Some(values) = Entries::parse(&text).filter(|it| it.0.len() == names.len()) else {
        return write(out, &[row]);
    };
    for (index, (name, (_, value))) in names.iter().zip(values.0).enumerate() {
        write(out, &[if index == 0 { b"{" } else { b"," }, name, b":", value.as_bytes()]);
    }
    out.push(b'}');
}

/// Makes each line of the next item of every column. Their names are JSON.
pub fn columns(
    mut columns: Vec<(Vec<u8>, Scanner<impl BufRead + 'static>)>,
) -> io::Result<Box<dyn Read>> {
    for (_, scanner) in &mut columns {
        scanner.enter()?;
    }
    let (mut item, mut key) = (JsonItem::default(), Vec::new());
    Ok(converted(move |out| {
        out.push(b'{');
        for (index, (name, scanner)) in columns.iter_mut().enumerate() {
            if scanner.next_item(&mut item)?.is_none() {
                return Ok(false);
            }
            if index == 0 {
                key.clone_from(&item.key);
                if !key.is_empty() {
                    write(out, &[b"\"key\":", &key, b","]);
                }
            } else if item.key != key {
                return Err(scanner.error("the columns have different keys"));
            }
            write(out, &[name, b":", &item.value, b","]);
        }
        out.pop();
        write(out, &[b"}\n"]);
        Ok(true)
    }))
}

fn write(out: &mut Vec<u8>, parts: &[&[u8]]) {
    for part in parts {
        out.extend_from_slice(part);
    }
}
