//! The reader thread's part in reading text: it deals out blocks, and looks at no byte of them.

use std::io::{self, BufReader, Read};
use std::ops::Range;

use super::block_records::{Block, CarryOver, HEADROOM, LoadedBlock};
use super::chunking::Chunking;
use super::file::{FileAt, TextFile};
use super::relay::Relay;
use super::stream::{SMALLEST_READ, TextStream, read_once};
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
    carry_overs: Relay<CarryOver>,
    pool: BufferPool,
}

impl<'a> Blocks<'a> {
    /// Goes on where `stream` stands. `file` holds the same text.
    pub fn new(stream: TextStream<'a>, file: Option<TextFile>, quoting: Option<u8>) -> Self {
        let TextStream { position: start, line, awaits_line_feed, .. } = stream;
        let sample_end = start + stream.pending().len() as u64;
        let (source, unread): (Box<dyn Read + 'a>, _) = match &file {
            Some(file) if !stream.has_ended => {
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
            carry_overs: Relay::new(CarryOver { unfinished: Vec::new(), line, awaits_line_feed }),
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
        let (length, load): (_, Box<dyn FnOnce() -> LoadedBlock + Send>) = match &self.file {
            Some(file) if self.unread.contains(&self.position) => {
                let length = (self.unread.end - self.position).min(size as u64) as usize;
                file.bytes_read.add(length as u64);
                let (from, pool) = (file.at(self.position), self.pool.clone());
                (length, Box::new(move || read_block(from, length, &pool)))
            }
            _ => {
                // One read, so that a slow source holds up nothing that has arrived.
                let mut block = LoadedBlock::with_room_for(size, &self.pool);
                block.length = read_once(&mut self.source, &mut block.buffer[HEADROOM..][..size])?;
                block.is_last = block.length == 0;
                self.has_ended = block.is_last;
                (block.length, Box::new(move || block))
            }
        };
        self.position += length as u64;
        let block =
            Block { length, load, quoting: self.quoting, turn: self.carry_overs.next_turn() };
        Ok((self.position > self.start).then_some(block))
    }
}

/// If the file has shrunk, the text ends with what is left of this block.
fn read_block(mut from: FileAt, wanted: usize, pool: &BufferPool) -> LoadedBlock {
    let mut block = LoadedBlock::with_room_for(wanted, pool);
    while block.length < wanted && !block.is_last && block.failure.is_none() {
        match read_once(&mut from, &mut block.buffer[HEADROOM..][block.length..wanted]) {
            Ok(0) => block.is_last = true,
            Ok(count) => block.length += count,
            Err(error) => block.failure = Some(error),
        }
    }
    block
}
