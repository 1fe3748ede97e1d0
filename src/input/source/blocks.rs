//! The reader thread's part in reading text: it deals out blocks, and looks at no byte of them.

use std::io::{self, BufReader, Read};
use std::ops::Range;

use super::block_bytes::{BlockBytes, HEADROOM, LoadedBlock, buffer_for, read_once};
use super::chunking::Chunking;
use super::file::TextFile;
use super::relay::Relay;
use super::seam::{Block, Seam};
use super::stream::{SMALLEST_READ, TextStream};
use crate::input::limits::MAX_RECORD_BYTES;
use crate::rows::buffers::BufferPool;

/// Cuts text anywhere. Of a regular file, it reads only what lies before and after `unread`:
///
/// ```text
/// | detection's sample | unread: each worker reads its own block | what the file has gained |
/// ```
pub struct Blocks<'a> {
    source: BufReader<Box<dyn Read + 'a>>,
    file: Option<TextFile>,
    unread: Range<u64>,
    start: u64,
    position: u64,
    has_ended: bool,
    quoting: Option<u8>,
    seams: Relay<Seam>,
    pool: BufferPool,
}

impl<'a> Blocks<'a> {
    /// Goes on where `stream` stands. `file` holds the same text.
    pub fn new(stream: TextStream<'a>, file: Option<TextFile>, quoting: Option<u8>) -> Self {
        let (start, seam) = (stream.position(), stream.seam());
        let sample_end = start + stream.pending().len() as u64;
        let (source, unread): (Box<dyn Read + 'a>, _) = match &file {
            Some(file) if stream.may_have_more() => {
                let end = file.length().max(sample_end);
                let gained = file.at(end).take(if file.may_grow { u64::MAX } else { 0 });
                let sample = io::Cursor::new(stream.pending().to_vec());
                (Box::new(sample.chain(gained)), sample_end..end)
            }
            _ => (stream.into_bytes(), 0..0),
        };
        Self {
            source: BufReader::with_capacity(SMALLEST_READ, source),
            file,
            unread,
            start,
            position: start,
            has_ended: false,
            quoting,
            seams: Relay::new(seam),
            pool: BufferPool::default(),
        }
    }

    /// The next block. An empty one marks the end, unless there was no other.
    pub fn next(&mut self, chunking: &Chunking) -> io::Result<Option<Block>> {
        if self.has_ended {
            return Ok(None);
        }
        // No record that lies within one block can then be too long.
        let size = chunking.size(self.position, self.file.as_ref().map(TextFile::length));
        let size = size.min(MAX_RECORD_BYTES);
        let (bytes, length) = match &self.file {
            Some(file) if self.unread.contains(&self.position) => {
                let length = (self.unread.end - self.position).min(size as u64) as usize;
                file.bytes_read.add(length as u64);
                let (from, pool) = (file.at(self.position), self.pool.clone());
                (BlockBytes::InFile { from, length, pool }, length)
            }
            _ => {
                // One read, so that a slow source holds up nothing that has arrived.
                let mut buffer = buffer_for(size, &self.pool);
                let length = read_once(&mut self.source, &mut buffer[HEADROOM..][..size])?;
                self.has_ended = length == 0;
                let block = LoadedBlock { buffer, length, is_last: self.has_ended, failure: None };
                (BlockBytes::Loaded(block), length)
            }
        };
        self.position += length as u64;
        let block = Block { bytes, quoting: self.quoting, turn: self.seams.next_turn() };
        Ok((self.position > self.start).then_some(block))
    }
}
