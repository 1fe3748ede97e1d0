//! Turns a JSON document into JSON Lines, a record at a time.
//!
//! A list at the top streams. An object is first copied, since its columns lie one after another.

use std::io::{self, BufRead, BufReader, Read};

use super::converted::ConvertedLines;
use super::scanner::{JsonItem, Position, Scanner};
use crate::input::record::Entries;
use crate::input::source::Spool;
use crate::message::text::decode;

/// The columns that a map's keys and values become.
struct MapColumns {
    key: &'static [u8],
    value: &'static [u8],
}

const BY_ID: MapColumns = MapColumns { key: b"key", value: b"puzzle" };
const BY_PUZZLE: MapColumns = MapColumns { key: b"puzzle", value: b"answer" };

/// Where the records are, in a document that is an object.
pub enum RecordsPlace {
    /// `{"puzzle": …}`, perhaps with more such objects after it.
    Whole,
    /// `{"data": [{…}, {…}]}` or `{"a": {…}, "b": {…}}`.
    List(Position),
    /// `{"<puzzle>": "<answer>", …}`.
    ByPuzzle(Position),
    /// pandas' `{"columns": ["puzzle"], "data": [[…], […]]}`, with the names as JSON.
    Rows { names: Vec<Vec<u8>>, rows: Position },
    /// `{"puzzle": {"0": …, "1": …}, "solution": {…}}`, or the same with lists. Names are JSON.
    Columns(Vec<(Vec<u8>, Position)>),
}

pub fn streamed<'a>(bytes: Box<dyn Read + 'a>, line: u64) -> Scanner<impl BufRead + 'a> {
    Scanner::new(BufReader::with_capacity(64 << 10, bytes), Position { offset: 0, line })
}

/// The records at this `place` in a document that is an object, which starts at `start`.
pub fn records_in(
    document: &Spool,
    start: Position,
    place: RecordsPlace,
) -> io::Result<Box<dyn Read>> {
    let at = |start: Position| Scanner::new(document.read_from(start.offset), start);
    if !matches!(place, RecordsPlace::Whole) {
        let mut whole = at(start);
        whole.peek()?;
        whole.value(&mut Vec::new())?;
        whole.expect_end()?;
    }
    Ok(match place {
        RecordsPlace::Whole => Box::new(values(at(start))),
        RecordsPlace::List(list) => Box::new(items(at(list), Vec::new(), BY_ID)?),
        RecordsPlace::ByPuzzle(map) => Box::new(items(at(map), Vec::new(), BY_PUZZLE)?),
        RecordsPlace::Rows { names, rows } => Box::new(items(at(rows), names, BY_ID)?),
        RecordsPlace::Columns(all) => {
            Box::new(columns(all.into_iter().map(|(name, start)| (name, at(start))).collect())?)
        }
    })
}

/// Each value at the top.
pub fn values(mut scanner: Scanner<impl BufRead>) -> impl Read {
    let mut value = Vec::new();
    ConvertedLines::new(move |out: &mut Vec<u8>| {
        if scanner.peek()?.is_none() {
            return Ok(false);
        }
        scanner.value(&mut value)?;
        write(out, &[&value, b"\n"]);
        Ok(true)
    })
}

/// The items of each list at the top.
pub fn lists(mut scanner: Scanner<impl BufRead>) -> io::Result<impl Read> {
    let mut item = JsonItem::default();
    scanner.enter()?;
    Ok(ConvertedLines::new(move |out: &mut Vec<u8>| {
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

/// The items of one list or map. `names` are the keys for an item that is a list.
fn items(
    mut scanner: Scanner<impl BufRead>,
    names: Vec<Vec<u8>>,
    map: MapColumns,
) -> io::Result<impl Read> {
    let mut item = JsonItem::default();
    scanner.enter()?;
    Ok(ConvertedLines::new(move |out: &mut Vec<u8>| {
        if scanner.next_item(&mut item)?.is_none() {
            return Ok(false);
        }
        let JsonItem { key, value } = &item;
        match (&key[..], &value[..]) {
            ([], [b'[', ..]) if !names.is_empty() => write_named(out, &names, value),
            ([], _) => write(out, &[value]),
            (_, [b'{', b'"', ..]) => write(out, &[b"{\"", map.key, b"\":", key, b",", &value[1..]]),
            _ => {
                write(out, &[b"{\"", map.key, b"\":", key, b",\"", map.value, b"\":", value, b"}"])
            }
        }
        out.push(b'\n');
        Ok(true)
    }))
}

/// A row of another length stays a list, and is reported as that.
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

/// An object of the next item of every column.
fn columns(mut columns: Vec<(Vec<u8>, Scanner<impl BufRead>)>) -> io::Result<impl Read> {
    for (_, scanner) in &mut columns {
        scanner.enter()?;
    }
    let (mut item, mut key) = (JsonItem::default(), Vec::new());
    Ok(ConvertedLines::new(move |out: &mut Vec<u8>| {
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
