//! A buffer over text, which reads only when what it holds is not enough.

use std::io::{ErrorKind, Read};
use std::ops::Range;

use memchr::{memchr, memchr2, memrchr2};

use crate::buffers::{Buffer, Pool};
use crate::input::format::records::{Extent, Unfinished, count_line_ends, scan};
use crate::input::source::cut::{Cut, LineNumber};
use crate::input::{Cause, MAX_RECORD_BYTES};

const SMALLEST_READ: usize = 16 << 10;

pub struct Stream<'a> {
    source: Box<dyn Read + 'a>,
    pool: Pool,
    /// All of it is initialised, and `pending` of it is still to be used.
    buffer: Buffer,
    pending: Range<usize>,
    exhausted: bool,
    /// A CR was the last byte used, and an LF that arrives next belongs to it.
    awaits_line_feed: bool,
    /// The line that starts the pending bytes.
    line: LineNumber,
    position: u64,
}

impl<'a> Stream<'a> {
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

    /// Whether a whole line can be had without waiting for the source.
    pub fn has_line(&self) -> bool {
        self.exhausted || memchr2(b'\n', b'\r', self.pending()).is_some()
    }

    /// Waits for the record that starts at `offset` in the pending bytes, or for the end.
    pub fn record_at(
        &mut self,
        offset: usize,
        quoting: Option<u8>,
    ) -> Result<Option<Extent>, Cause> {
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
                Ok(_) => return Err(Cause::LongRecord { line: line() }),
                Err(Unfinished::Line | Unfinished::Quote) if !self.exhausted && !is_long => {
                    self.fill(bytes.len())?;
                }
                Err(_) => return Err(Cause::UnclosedQuote { line: line() }),
            }
        }
    }

    /// Drops whole lines from the front.
    pub fn skip(&mut self, length: usize) {
        self.advance(length, count_line_ends(&self.pending()[..length]));
    }

    /// Takes the whole records within `size` bytes that have arrived, and at least one.
    pub fn cut(&mut self, size: usize, quoting: Option<u8>) -> Result<Option<Cut>, Cause> {
        if !self.has_line() {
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
        Ok(Some(Cut::new(buffer, range, quoting, has_quotes, &mut self.line)))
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
    fn fill(&mut self, wanted: usize) -> Result<(), Cause> {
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
                result => break result?,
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
