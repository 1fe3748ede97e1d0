//! Where records end, and their fields. The reader and the workers both go by these rules.

use std::borrow::Cow;
use std::ops::Range;

use csv_core::{ReadFieldResult, ReaderBuilder, Terminator};
use memchr::{memchr, memchr_iter, memchr2, memchr3};

use crate::input::MAX_COLUMNS;
use crate::text::decode;

/// What separates fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    /// One character, with CSV's quoting.
    Delimited(u8),
    /// Runs of spaces and tabs. No field spans lines.
    Spaces,
}

impl Dialect {
    /// The byte after which a quote may open a field that spans lines.
    pub fn quoting(self) -> Option<u8> {
        match self {
            Self::Delimited(delimiter) => Some(delimiter),
            Self::Spaces => None,
        }
    }
}

/// The size of the first record in some bytes.
#[derive(Clone, Copy, Debug)]
pub struct Extent {
    /// Without the line end.
    pub length: usize,
    /// With the line end.
    pub next: usize,
    pub lines: u64,
    pub has_quotes: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unfinished {
    Line,
    Quote,
    /// A field spans lines up to a quote that does not end it, so its opening quote was a stray one.
    StrayQuote,
}

/// Finds the end of the record that starts `bytes`. If `complete`, no more bytes will follow.
#[inline]
pub fn scan(bytes: &[u8], quoting: Option<u8>, complete: bool) -> Result<Extent, Unfinished> {
    // A comment is one line, whatever it quotes.
    let quoting = quoting.filter(|_| bytes.first() != Some(&b'#'));
    let (mut at, mut lines, mut has_quotes) = (0, 1, false);
    loop {
        let Some(offset) = memchr3(b'\n', b'\r', b'"', &bytes[at..]) else {
            let whole = Extent { length: bytes.len(), next: bytes.len(), lines, has_quotes };
            return if complete { Ok(whole) } else { Err(Unfinished::Line) };
        };
        at += offset;
        if bytes[at] != b'"' {
            let next = at + 1 + usize::from(bytes[at..].starts_with(b"\r\n"));
            return Ok(Extent { length: at, next, lines, has_quotes });
        }
        has_quotes = true;
        match quoting.filter(|&delimiter| at == 0 || bytes[at - 1] == delimiter) {
            Some(delimiter) => {
                let field =
                    &bytes[at..at + quoted_length(&bytes[at..]).ok_or(Unfinished::Quote)?];
                at += field.len();
                if memchr2(b'\n', b'\r', field).is_some() {
                    if bytes.get(at).is_some_and(|next| ![delimiter, b'\n', b'\r'].contains(next)) {
                        return Err(Unfinished::StrayQuote);
                    }
                    lines += count_line_ends(field);
                }
            }
            None => at += 1,
        }
    }
}

/// The length, with both quotes, of the quoted text that starts `bytes`.
fn quoted_length(bytes: &[u8]) -> Option<usize> {
    let mut at = 1;
    loop {
        at += memchr(b'"', &bytes[at..])? + 1;
        if bytes.get(at) != Some(&b'"') {
            return Some(at);
        }
        at += 1;
    }
}

/// Counts LF, CRLF and CR.
pub fn count_line_ends(bytes: &[u8]) -> u64 {
    let Some(last) = bytes.last().filter(|_| memchr(b'\r', bytes).is_some()) else {
        return memchr_iter(b'\n', bytes).count() as u64;
    };
    let ends_line = |byte, next| (byte == b'\n') | (byte == b'\r') & (next != b'\n');
    // Blocks short enough to be summed in bytes let the loop vectorise.
    let blocks = bytes.chunks(224).zip(bytes[1..].chunks(224));
    let in_block = |(block, next): (&[u8], &[u8])| {
        block.iter().zip(next).map(|(&byte, &next)| u8::from(ends_line(byte, next))).sum::<u8>()
    };
    blocks.map(in_block).map(u64::from).sum::<u64>() + u64::from(ends_line(*last, 0))
}

/// Splits records into fields: plain ones by searching, and quoted ones with `csv_core`.
pub struct Splitter {
    dialect: Dialect,
    /// With spaces between fields, this one takes the rest of the line: it is a remark.
    last_column: usize,
    csv: Option<Box<csv_core::Reader>>,
    unquoted: Vec<u8>,
    spans: Vec<Range<usize>>,
}

/// The first fields of a record.
#[derive(Clone, Copy)]
pub struct Fields<'a> {
    bytes: &'a [u8],
    spans: &'a [Range<usize>],
}

impl<'a> Fields<'a> {
    pub fn len(&self) -> usize {
        self.spans.len()
    }

    #[inline]
    pub fn get(&self, index: usize) -> Option<&'a [u8]> {
        self.spans.get(index).map(|span| &self.bytes[span.clone()])
    }

    pub fn texts(&self, first: usize) -> impl Iterator<Item = Cow<'a, str>> + use<'a> {
        let bytes = self.bytes;
        self.spans.iter().skip(first).map(move |span| decode(&bytes[span.clone()]))
    }
}

impl Splitter {
    /// One more than may exist, so that too many can be noticed.
    pub const ALL: usize = MAX_COLUMNS + 1;

    pub fn new(dialect: Dialect, columns: usize) -> Self {
        let last_column = columns.saturating_sub(1);
        Self { dialect, last_column, csv: None, unquoted: Vec::new(), spans: Vec::new() }
    }

    pub fn dialect(&self) -> Dialect {
        self.dialect
    }

    /// Finds up to `wanted` fields.
    #[inline]
    pub fn split<'a>(
        &'a mut self,
        record: &'a [u8],
        has_quotes: bool,
        wanted: usize,
    ) -> Fields<'a> {
        self.spans.clear();
        match self.dialect {
            Dialect::Delimited(delimiter) if has_quotes => {
                self.split_quoted(record, delimiter, wanted);
                return Fields { bytes: &self.unquoted, spans: &self.spans };
            }
            Dialect::Delimited(delimiter) => {
                let mut start = 0;
                for end in memchr_iter(delimiter, record).chain([record.len()]).take(wanted) {
                    self.spans.push(start..end);
                    start = end + 1;
                }
            }
            Dialect::Spaces => self.split_at_spaces(record, wanted),
        }
        Fields { bytes: record, spans: &self.spans }
    }

    fn split_quoted(&mut self, mut record: &[u8], delimiter: u8, wanted: usize) {
        let csv = self.csv.get_or_insert_with(|| {
            Box::new(ReaderBuilder::new().delimiter(delimiter).terminator(Terminator::CRLF).build())
        });
        csv.reset();
        self.unquoted.resize(self.unquoted.len().max(record.len() + 1), 0);
        let (mut start, mut end) = (0, 0);
        while self.spans.len() < wanted {
            let (result, read, written) = csv.read_field(record, &mut self.unquoted[end..]);
            (record, end) = (&record[read..], end + written);
            match result {
                ReadFieldResult::Field { .. } => {
                    self.spans.push(std::mem::replace(&mut start, end)..end)
                }
                ReadFieldResult::InputEmpty => {}
                ReadFieldResult::OutputFull | ReadFieldResult::End => break,
            }
        }
    }

    fn split_at_spaces(&mut self, record: &[u8], wanted: usize) {
        let record = record.trim_ascii_end();
        let mut rest = record.trim_ascii_start();
        while !rest.is_empty() && self.spans.len() < wanted {
            let start = record.len() - rest.len();
            let quoted = if rest[0] == b'"' { quoted_length(rest) } else { None };
            let length = match quoted.or_else(|| memchr2(b' ', b'\t', rest)) {
                Some(length) if self.spans.len() < self.last_column => length,
                _ => rest.len(),
            };
            let quotes = usize::from(quoted == Some(length));
            self.spans.push(start + quotes..start + length - quotes);
            rest = rest[length..].trim_ascii_start();
        }
    }
}
