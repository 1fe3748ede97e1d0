//! Turns a JSON document into JSON Lines, a record at a time.
//!
//! A list at the top streams. An object is first copied, since its columns lie one after another.

use std::io::{self, BufRead, BufReader, Read};

use super::scanner::{JsonItem, Position, Scanner};
use crate::board::{CELLS, Shape};
use crate::input::board::{WideCells, count_wide_cells};
use crate::input::detect::locate::{Locator, RecordsPlace};
use crate::input::error::InputErrorKind;
use crate::input::format::converted::ConvertedLines;
use crate::input::options::Options;
use crate::input::record::Entries;
use crate::input::source::Spool;
use crate::message::text::decode;

/// The columns that a map's keys and values become.
struct MapColumns {
    key: &'static [u8],
    value: &'static [u8],
}

const BYTES_FOR_THE_SIZE: usize = 64 << 10;

const BY_ID: MapColumns = MapColumns { key: b"key", value: b"puzzle" };
const BY_PUZZLE: MapColumns = MapColumns { key: b"puzzle", value: b"answer" };

/// What a document starts with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Document {
    List,
    Object,
    /// A board that is written as a list, or several such one after another.
    BoardAsList,
}

/// What an item of the outermost list is.
#[derive(PartialEq)]
enum Item {
    /// An object or a board.
    Record,
    /// A 4x4 board, unless it is a row of a 16x16 with nothing above 4.
    Smallest,
    /// With so many cells.
    LongRow(usize),
    Other,
}

impl Item {
    fn of(json: &[u8]) -> Self {
        match count_wide_cells(
            &decode(json).replace("\\n", " ").replace("null", "0").replace("-1", "0"),
        ) {
            _ if json.starts_with(b"{") => Self::Record,
            Some(WideCells { count: 16, largest: ..=4 }) => Self::Smallest,
            Some(WideCells { count: count @ 10..=25, .. }) => Self::LongRow(count),
            Some(WideCells { count: 36 | 64, .. }) => Self::Record,
            _ if json.len() >= CELLS => Self::Record,
            _ => Self::Other,
        }
    }
}

/// The start of a document, with each board on one line however it is indented.
pub fn on_one_line(json: &[u8]) -> Vec<u8> {
    let bytes = json.iter().take(BYTES_FOR_THE_SIZE);
    bytes.map(|&byte| if matches!(byte, b'\n' | b'\r') { b' ' } else { byte }).collect()
}

impl Document {
    /// Tells a list of boards or records from one board, by the first bytes.
    pub fn starting_with(bytes: &[u8]) -> Self {
        let (mut scanner, mut item) =
            (Scanner::new(bytes, Position { offset: 0, line: 1 }), JsonItem::default());
        if matches!(scanner.peek(), Ok(Some(b'{'))) {
            return Self::Object;
        }
        let _ = scanner.enter();
        let (mut items, mut is_cut) = (Vec::new(), false);
        while !is_cut && items.len() <= Shape::MAX_SIZE {
            match scanner.next_item(&mut item) {
                Ok(None) => break,
                Ok(Some(_)) => items.push(Item::of(&item.value)),
                Err(_) => {
                    let has_objects = bytes.contains(&b'{');
                    items.push(if has_objects { Item::Record } else { Item::of(&item.value) });
                    is_cut = true;
                }
            }
        }
        let first = &items[..items.len().min(3)];
        let has_long_row = first.iter().any(|item| matches!(item, Item::LongRow(_)));
        let sixteens = items.iter().filter(|it| matches!(it, Item::Smallest | Item::LongRow(16)));
        // Rows of 16 cells make a board only if there are 16 of them.
        let is_no_square =
            !is_cut && items.len() != 16 && 2 * sixteens.count() >= items.len().max(1);
        let is_list = first.contains(&Item::Record)
            || first.contains(&Item::Smallest) && !has_long_row
            || is_no_square;
        if is_list { Self::List } else { Self::BoardAsList }
    }

    pub fn into_lines<'a>(
        self,
        bytes: Box<dyn Read + 'a>,
        line: u64,
        options: &Options,
    ) -> Result<Box<dyn Read + 'a>, InputErrorKind> {
        let start = Position { offset: 0, line };
        let scanner = |bytes| Scanner::new(BufReader::with_capacity(64 << 10, bytes), start);
        let document = match self {
            Self::List => return Ok(Box::new(lists(scanner(bytes))?)),
            Self::BoardAsList => return Ok(Box::new(values(scanner(bytes)))),
            Self::Object => Spool::new(bytes)?,
        };
        let at = |start: Position| Scanner::new(document.read_from(start.offset), start);
        let records = Locator { document: &document, options }.locate(start, 0)?;
        if !matches!(records, RecordsPlace::Whole) {
            let mut whole = at(start);
            whole.peek()?;
            whole.value(&mut Vec::new())?;
            whole.expect_end()?;
        }
        Ok(match records {
            RecordsPlace::Whole => Box::new(values(at(start))),
            RecordsPlace::List(list) => Box::new(items(at(list), Vec::new(), BY_ID)?),
            RecordsPlace::ByPuzzle(map) => Box::new(items(at(map), Vec::new(), BY_PUZZLE)?),
            RecordsPlace::Rows { names, rows } => Box::new(items(at(rows), names, BY_ID)?),
            RecordsPlace::Columns(all) => {
                Box::new(columns(all.into_iter().map(|(name, start)| (name, at(start))).collect())?)
            }
        })
    }
}

/// Each value at the top.
fn values(mut scanner: Scanner<impl BufRead>) -> impl Read {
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
fn lists(mut scanner: Scanner<impl BufRead>) -> io::Result<impl Read> {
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
