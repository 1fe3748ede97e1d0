//! A buffer over the start of text, which reads only when what it holds is not enough.

use std::io::{self, Cursor, ErrorKind, Read};

use memchr::memchr2;

use super::record_end::{Extent, count_line_ends, next_record};
use crate::input::error::InputErrorKind;

pub const SMALLEST_READ: usize = 32 << 10;

pub struct TextStream<'a> {
    source: Box<dyn Read + 'a>,
    /// The bytes that have been read, of which the first `used` have been skipped.
    buffer: Vec<u8>,
    used: usize,
    pub(super) has_ended: bool,
    /// A CR was the last byte skipped, and an LF that arrives next belongs to it.
    pub(super) awaits_line_feed: bool,
    /// The number of the line that starts the pending bytes.
    pub line: u64,
    /// How many bytes have been skipped in all.
    pub position: u64,
}

impl<'a> TextStream<'a> {
    pub fn new(source: Box<dyn Read + 'a>, line: u64) -> Self {
        let buffer = Vec::new();
        Self {
            source,
            buffer,
            used: 0,
            has_ended: false,
            awaits_line_feed: false,
            line,
            position: 0,
        }
    }

    /// The bytes that have been read and not yet skipped.
    pub fn pending(&self) -> &[u8] {
        &self.buffer[self.used..]
    }

    /// Whether the line at `offset` can be had without waiting for the source.
    pub fn has_line_at(&self, offset: usize) -> bool {
        self.has_ended || memchr2(b'\n', b'\r', &self.pending()[offset..]).is_some()
    }

    /// All bytes that have not been skipped.
    pub fn into_bytes(self) -> Box<dyn Read + 'a> {
        let pending = Cursor::new(self.pending().to_vec());
        // A terminal that is read again would wait for a second end.
        if self.has_ended { Box::new(pending) } else { Box::new(pending.chain(self.source)) }
    }

    /// Waits for the record that starts at `offset` in the pending bytes, or for the end.
    pub fn record_at(
        &mut self,
        offset: usize,
        quoting: Option<u8>,
    ) -> Result<Option<Extent>, InputErrorKind> {
        loop {
            let (before, bytes) = self.pending().split_at(offset);
            let line = || self.line + count_line_ends(before);
            match next_record(bytes, quoting, self.has_ended, line)? {
                None if !self.has_ended => self.fill(bytes.len())?,
                found => return Ok(found),
            }
        }
    }

    /// Drops whole lines from the front.
    pub fn skip(&mut self, length: usize) {
        let skipped = &self.buffer[self.used..][..length];
        self.awaits_line_feed = skipped.last().map_or(self.awaits_line_feed, |&it| it == b'\r');
        self.line += count_line_ends(skipped);
        self.used += length;
        self.position += length as u64;
        self.drop_awaited_line_feed();
    }

    fn drop_awaited_line_feed(&mut self) {
        if let Some(&next) = self.pending().first()
            && std::mem::take(&mut self.awaits_line_feed)
            && next == b'\n'
        {
            self.used += 1;
            self.position += 1;
        }
    }

    /// Reads once, so that a slow source holds up nothing that has arrived.
    fn fill(&mut self, wanted: usize) -> io::Result<()> {
        self.buffer.drain(..std::mem::take(&mut self.used));
        let end = self.buffer.len();
        self.buffer.resize(end + wanted.max(SMALLEST_READ), 0);
        let read = read_once(&mut self.source, &mut self.buffer[end..]);
        self.buffer.truncate(end + read.as_ref().unwrap_or(&0));
        // Detection may go on with the rows before an error, so the reader must meet it again.
        let count = read.inspect_err(|error| self.source = Box::new(Failing(copy_of(error))))?;
        self.has_ended = count == 0;
        self.drop_awaited_line_feed();
        Ok(())
    }
}

pub fn read_once(source: &mut dyn Read, buffer: &mut [u8]) -> io::Result<usize> {
    loop {
        match source.read(buffer) {
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            result => return result,
        }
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
