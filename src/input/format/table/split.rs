//! Splits a table's records into fields. The `csv` crate does that, unless a record is plain: then
//! nothing in it needs unquoting, and a search for the ends of its fields is several times as fast.

use std::io::{Cursor, SeekFrom};

use csv::{ByteRecord, Position, ReaderBuilder};
use memchr::{memchr, memchr2};

use crate::input::byte_search::positions;
use crate::input::limits::MAX_COLUMNS;
use crate::input::record::{FieldSpan, Fields, Record};
use crate::input::source::{Dialect, RawRecord, quoted_length};

pub struct Splitter {
    dialect: Dialect,
    /// With spaces between fields, this one takes the rest of the line: it is a remark.
    last_column: usize,
    csv: Option<Box<csv::Reader<Cursor<Vec<u8>>>>>,
    unquoted: ByteRecord,
    spans: Vec<FieldSpan>,
}

impl Splitter {
    /// One more than may exist, so that too many can be noticed.
    pub const MOST_FIELDS: usize = MAX_COLUMNS + 1;

    pub fn new(dialect: Dialect, columns: usize) -> Self {
        let last_column = columns.saturating_sub(1);
        Self { dialect, last_column, csv: None, unquoted: ByteRecord::new(), spans: Vec::new() }
    }

    #[inline]
    pub fn split<'a>(&'a mut self, raw: RawRecord<'a>) -> Record<'a> {
        self.spans.clear();
        let bytes = match self.dialect {
            Dialect::Delimited(delimiter) => match self.split_plain(raw, delimiter) {
                true => raw.bytes,
                false => {
                    self.split_with_csv(raw.bytes, delimiter);
                    self.unquoted.as_slice()
                }
            },
            Dialect::Spaces => {
                self.split_at_spaces(raw.bytes);
                raw.bytes
            }
        };
        let fields = Ok(Fields { bytes, spans: &self.spans });
        Record { text: raw.bytes, line: raw.line, lines: raw.lines, fields }
    }

    /// Returns whether the record is plain. Quotes may stand around a field, as in `"1","[0, 3]"`,
    /// but nowhere else.
    #[inline]
    fn split_plain(&mut self, raw: RawRecord, delimiter: u8) -> bool {
        let (bytes, mut start) = (raw.bytes, 0);
        if !raw.has_quotes {
            for end in positions(bytes, [delimiter]).take(Self::MOST_FIELDS - 1) {
                self.spans.push(FieldSpan::text(start..end));
                start = end + 1;
            }
            self.spans.push(FieldSpan::text(start..bytes.len()));
            return true;
        }
        while self.spans.len() < Self::MOST_FIELDS {
            let quotes = usize::from(bytes.get(start) == Some(&b'"'));
            let rest = &bytes[start + quotes..];
            let length = match quotes {
                0 => Some(memchr2(delimiter, b'"', rest).unwrap_or(rest.len())),
                _ => memchr(b'"', rest),
            };
            let Some(length) = length else { break };
            self.spans.push(FieldSpan::text(start + quotes..start + quotes + length));
            match rest.get(length + quotes) {
                None => return true,
                Some(&next) if next == delimiter => start += length + 2 * quotes + 1,
                Some(_) => break,
            }
        }
        false
    }

    fn split_with_csv(&mut self, record: &[u8], delimiter: u8) {
        self.spans.clear();
        let csv = self.csv.get_or_insert_with(|| {
            let mut builder = ReaderBuilder::new();
            builder.delimiter(delimiter).has_headers(false).flexible(true);
            Box::new(builder.from_reader(Cursor::default()))
        });
        record.clone_into(csv.get_mut().get_mut());
        let read = csv
            .seek_raw(SeekFrom::Start(0), Position::new())
            .and_then(|()| csv.read_byte_record(&mut self.unquoted));
        read.expect("bytes in memory are always a record");
        let ranges = (0..Self::MOST_FIELDS).map_while(|field| self.unquoted.range(field));
        self.spans.extend(ranges.map(FieldSpan::text));
    }

    fn split_at_spaces(&mut self, record: &[u8]) {
        let record = record.trim_ascii_end();
        let mut rest = record.trim_ascii_start();
        while !rest.is_empty() {
            let start = record.len() - rest.len();
            let quoted = if rest[0] == b'"' { quoted_length(rest) } else { None };
            let word = || match rest {
                [_, b' ', ..] => Some(1),
                _ => memchr2(b' ', b'\t', rest),
            };
            let length = match quoted.or_else(word) {
                Some(length) if self.spans.len() < self.last_column => length,
                _ => rest.len(),
            };
            let quotes = usize::from(quoted == Some(length));
            self.spans.push(FieldSpan::text(start + quotes..start + length - quotes));
            rest = rest[length..].trim_ascii_start();
        }
    }
}
