//! The bytes of one block of text, which either the reader has read or a worker will.

use std::io::{self, ErrorKind, Read};

use super::file::FileAt;
use crate::rows::buffers::{Buffer, BufferPool};

/// The room before a block's bytes, in which the unfinished record of the block before usually fits.
pub const HEADROOM: usize = 4 << 10;

pub enum BlockBytes {
    Loaded(LoadedBlock),
    InFile { from: FileAt, length: usize, pool: BufferPool },
}

pub struct LoadedBlock {
    /// The bytes follow [`HEADROOM`].
    pub buffer: Buffer,
    pub length: usize,
    pub is_last: bool,
    /// Why no more could be read.
    pub failure: Option<io::Error>,
}

impl BlockBytes {
    pub fn length(&self) -> usize {
        match self {
            Self::Loaded(LoadedBlock { length, .. }) | Self::InFile { length, .. } => *length,
        }
    }

    /// If the file has shrunk, the text ends with what is left of this block.
    pub fn load(self) -> LoadedBlock {
        let (mut from, wanted, pool) = match self {
            Self::Loaded(block) => return block,
            Self::InFile { from, length, pool } => (from, length, pool),
        };
        let buffer = buffer_for(wanted, &pool);
        let mut block = LoadedBlock { buffer, length: 0, is_last: false, failure: None };
        while block.length < wanted && !block.is_last && block.failure.is_none() {
            match read_once(&mut from, &mut block.buffer[HEADROOM..][block.length..wanted]) {
                Ok(0) => block.is_last = true,
                Ok(count) => block.length += count,
                Err(error) => block.failure = Some(error),
            }
        }
        block
    }
}

pub fn buffer_for(size: usize, pool: &BufferPool) -> Buffer {
    let mut buffer = pool.take();
    if buffer.len() < HEADROOM + size {
        buffer.resize(HEADROOM + size, 0);
    }
    buffer
}

pub fn read_once(source: &mut dyn Read, buffer: &mut [u8]) -> io::Result<usize> {
    loop {
        match source.read(buffer) {
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            result => return result,
        }
    }
}
