//! A buffer over text, which reads only when what it holds is not enough.

use std::io::{self, Cursor, ErrorKind, Read};
use std::ops::Range;

use memchr::{memchr, memchr2, memrchr2};

use super::record_end::{Extent, Unfinished, count_line_ends, scan};
use super::text_chunk::{LineNumber, TextChunk};
use crate::input::error::InputErrorKind;
use crate::input::limits::MAX_RECORD_BYTES;
use crate::sync::buffers::{Buffer, Pool};

const SMALLEST_READ: usize = 32 << 10;

pub struct TextStream<'a> {
    source: Box<dyn Read + 'a>,
    pool: Pool,
    /// All of it is initialised, and `pending` of it is still to be used.
    buffer: Buffer,
    pending: Range<usize>,
    exhausted: bool,
    /// Why the source failed. That is reported again each time that more is needed.
    failure: Option<io::Error>,
    /// A CR was the last byte used, and an LF that arrives next belongs to it.
    awaits_line_feed: bool,
    /// The line that starts the pending bytes.
    line: LineNumber,
    position: u64,
}

impl<'a> TextStream<'a> {
    pub fn new(source: Box<dyn Read + 'a>) -> Self {
        let pool = Pool::default();
        let buffer = pool.take();
        let (exhausted, awaits_line_feed) = (false, false);
        Self {
            source,
            pool,
            buffer,
            pending: 0..0,
            exhausted,
            failure: None,
            awaits_line_feed,
            line: LineNumber::Known(1),
            position: 0,
        }
    }

    pub fn pending(&self) -> &[u8] {
        &self.buffer[self.pending.clone()]
    }

    /// How many bytes have been used.
    pub fn position(&self) -> u64 {
        self.position
    }

    /// The number of the line that starts at `offset` in the pending bytes.
    pub fn line_at(&self, offset: usize) -> u64 {
        self.line.get() + count_line_ends(&self.pending()[..offset])
    }

    /// Whether the line at `offset` can be had without waiting for the source.
    pub fn has_line_at(&self, offset: usize) -> bool {
        self.exhausted || memchr2(b'\n', b'\r', &self.pending()[offset..]).is_some()
    }

    /// All bytes that have not been used.
    pub fn into_bytes(self) -> Box<dyn Read + 'a> {
        let pending = Cursor::new(self.pending().to_vec());
        match self.failure {
            Some(error) => Box::new(pending.chain(Failing(error))),
            None => Box::new(pending.chain(self.source)),
        }
    }

    /// Waits for the record that starts at `offset` in the pending bytes, or for the end.
    pub fn record_at(
        &mut self,
        offset: usize,
        quoting: Option<u8>,
    ) -> Result<Option<Extent>, InputErrorKind> {
        loop {
            let bytes = &self.pending()[offset..];
            if bytes.is_empty() && self.exhausted {
                return Ok(None);
            }
            // Looking no further than the limit makes the verdict independent of what has arrived.
            let is_long = bytes.len() >= MAX_RECORD_BYTES + 2;
            let within = &bytes[..bytes.len().min(MAX_RECORD_BYTES + 2)];
            let line = || self.line_at(offset);
            match scan(within, quoting, self.exhausted || is_long) {
                Ok(extent) if extent.length <= MAX_RECORD_BYTES => return Ok(Some(extent)),
                Ok(_) => return Err(InputErrorKind::LongRecord { line: line() }),
                Err(Unfinished::Line | Unfinished::Quote) if !self.exhausted && !is_long => {
                    self.fill(bytes.len())?;
                }
                Err(_) => return Err(InputErrorKind::UnclosedQuote { line: line() }),
            }
        }
    }

    /// Drops whole lines from the front.
    pub fn skip(&mut self, length: usize) {
        self.advance(length, count_line_ends(&self.pending()[..length]));
    }

    /// Takes the whole records within `size` bytes that have arrived, and at least one.
    pub fn cut(
        &mut self,
        size: usize,
        quoting: Option<u8>,
    ) -> Result<Option<TextChunk>, InputErrorKind> {
        if !self.has_line_at(0) {
            self.fill(size.saturating_sub(self.pending.len()))?;
        }
        let Some(first) = self.record_at(0, quoting)? else { return Ok(None) };
        let window = &self.pending()[..size.clamp(first.next, self.pending.len())];
        let (length, has_quotes) = whole_records(window, first, quoting);

        let range = self.pending.start..self.pending.start + length;
        self.advance(length, 0);
        // Copy whichever is smaller: the records, or what stays.
        let mut other = self.pool.take();
        let (buffer, range) = if length < self.pending.len() {
            copy_to_front(&mut other, &self.buffer[range]);
            (other, 0..length)
        } else {
            copy_to_front(&mut other, self.pending());
            self.pending = 0..self.pending.len();
            (std::mem::replace(&mut self.buffer, other), range)
        };
        Ok(Some(TextChunk::new(buffer, range, quoting, has_quotes, &mut self.line)))
    }

    /// Drops `length` bytes that hold `lines` line ends.
    pub fn advance(&mut self, length: usize, lines: u64) {
        if length > 0 {
            self.awaits_line_feed = self.pending()[length - 1] == b'\r';
        }
        self.pending.start += length;
        self.position += length as u64;
        if lines > 0 {
            self.line = LineNumber::Known(self.line.get() + lines);
        }
        self.drop_awaited_line_feed();
    }

    fn drop_awaited_line_feed(&mut self) {
        if let Some(&next) = self.pending().first()
            && std::mem::take(&mut self.awaits_line_feed)
            && next == b'\n'
        {
            self.pending.start += 1;
            self.position += 1;
        }
    }

    /// Reads once, so that a slow source holds up nothing that has arrived.
    fn fill(&mut self, wanted: usize) -> Result<(), InputErrorKind> {
        if let Some(error) = &self.failure {
            return Err(copy_of(error).into());
        }
        let wanted = wanted.max(SMALLEST_READ);
        if self.pending.start > 0 {
            self.buffer.copy_within(self.pending.clone(), 0);
            self.pending = 0..self.pending.len();
        }
        let space = self.pending.end..self.pending.end + wanted;
        if self.buffer.len() < space.end {
            self.buffer.resize(space.end, 0);
        }
        let count = loop {
            match self.source.read(&mut self.buffer[space.clone()]) {
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return Err(copy_of(self.failure.insert(error)).into()),
                Ok(count) => break count,
            }
        };
        self.pending.end += count;
        self.exhausted = count == 0;
        self.drop_awaited_line_feed();
        Ok(())
    }
}

/// The length of the whole records in `window`, which starts with `first`, and whether it has quotes.
fn whole_records(window: &[u8], first: Extent, quoting: Option<u8>) -> (usize, bool) {
    let has_quotes = memchr(b'"', window).is_some();
    if !has_quotes || quoting.is_none() {
        return (memrchr2(b'\n', b'\r', window).map_or(0, |at| at + 1).max(first.next), has_quotes);
    }
    let mut length = first.next;
    while let Ok(extent) = scan(&window[length..], quoting, false) {
        length += extent.next;
    }
    (length, true)
}

fn copy_to_front(buffer: &mut Vec<u8>, bytes: &[u8]) {
    buffer.resize(buffer.len().max(bytes.len()), 0);
    buffer[..bytes.len()].copy_from_slice(bytes);
}

fn copy_of(error: &io::Error) -> io::Error {
    let described = || io::Error::new(error.kind(), error.to_string());
    error.raw_os_error().map_or_else(described, io::Error::from_raw_os_error)
}

struct Failing(io::Error);

impl Read for Failing {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        Err(copy_of(&self.0))
    }
}
