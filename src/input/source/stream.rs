//! A buffer over the start of text, which reads only when what it holds is not enough.

use std::io::{self, Cursor, Read};
use std::ops::Range;

use memchr::memchr2;

use super::block_bytes::read_once;
use super::record_end::{Extent, count_line_ends, next_record};
use super::seam::Seam;
use crate::input::error::InputErrorKind;

pub const SMALLEST_READ: usize = 32 << 10;

pub struct TextStream<'a> {
    source: Box<dyn Read + 'a>,
    /// All of it is initialised, and `pending` of it is still to be used.
    buffer: Vec<u8>,
    pending: Range<usize>,
    exhausted: bool,
    /// Why the source failed. That is reported again each time that more is needed.
    failure: Option<io::Error>,
    /// A CR was the last byte used, and an LF that arrives next belongs to it.
    awaits_line_feed: bool,
    /// The line that starts the pending bytes.
    line: u64,
    position: u64,
}

impl<'a> TextStream<'a> {
    pub fn new(source: Box<dyn Read + 'a>) -> Self {
        Self {
            source,
            buffer: Vec::new(),
            pending: 0..0,
            exhausted: false,
            failure: None,
            awaits_line_feed: false,
            line: 1,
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
        self.line + count_line_ends(&self.pending()[..offset])
    }

    /// Whether the line at `offset` can be had without waiting for the source.
    pub fn has_line_at(&self, offset: usize) -> bool {
        self.exhausted || memchr2(b'\n', b'\r', &self.pending()[offset..]).is_some()
    }

    /// Whether the source has neither ended nor failed.
    pub fn may_have_more(&self) -> bool {
        !self.exhausted && self.failure.is_none()
    }

    /// What the used bytes leave to the others.
    pub fn seam(&self) -> Seam {
        Seam { unfinished: Vec::new(), line: self.line, awaits_line_feed: self.awaits_line_feed }
    }

    /// All bytes that have not been used.
    pub fn into_bytes(self) -> Box<dyn Read + 'a> {
        let pending = Cursor::new(self.pending().to_vec());
        match self.failure {
            Some(error) => Box::new(pending.chain(Failing(error))),
            // A terminal would wait for a second end.
            None if self.exhausted => Box::new(pending),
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
            match next_record(bytes, quoting, self.exhausted, || self.line_at(offset))? {
                None if !self.exhausted => self.fill(bytes.len())?,
                found => return Ok(found),
            }
        }
    }

    /// Drops whole lines from the front.
    pub fn skip(&mut self, length: usize) {
        self.advance(length, count_line_ends(&self.pending()[..length]));
    }

    /// Drops `length` bytes that hold `lines` line ends.
    pub fn advance(&mut self, length: usize, lines: u64) {
        if length > 0 {
            self.awaits_line_feed = self.pending()[length - 1] == b'\r';
        }
        self.pending.start += length;
        self.position += length as u64;
        self.line += lines;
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
        let count = match read_once(&mut self.source, &mut self.buffer[space]) {
            Ok(count) => count,
            Err(error) => return Err(copy_of(self.failure.insert(error)).into()),
        };
        self.pending.end += count;
        self.exhausted = count == 0;
        self.drop_awaited_line_feed();
        Ok(())
    }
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
