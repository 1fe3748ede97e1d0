//! One gzip stream, from chunks that the workers have compressed each by itself.
//!
//! A chunk ends on a byte boundary without ending the stream, so chunks can simply be joined, and
//! their checksums combined. The idea is that of pigz.

use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};

use flate2::write::{DeflateDecoder, DeflateEncoder};
use flate2::{Compression, Crc, CrcWriter};

use super::Handle;
use crate::rows::buffers::Buffer;

/// The signature and the method, then no flags, no time and an unknown system.
const HEADER: [u8; 10] = [0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 255];
const EMPTY_LAST_BLOCK: [u8; 2] = [3, 0];

pub struct Deflated {
    bytes: Buffer,
    checksum: Crc,
}

impl Deflated {
    pub fn new(text: &[u8], mut bytes: Buffer) -> io::Result<Self> {
        deflate(text, &mut bytes)?;
        let mut checksum = Crc::new();
        checksum.update(text);
        Ok(Self { bytes, checksum })
    }
}

fn deflate(text: &[u8], into: &mut Vec<u8>) -> io::Result<()> {
    let mut encoder = DeflateEncoder::new(&mut *into, Compression::new(2));
    encoder.write_all(text)?;
    encoder.flush()?;
    // Finishing the encoder adds a last block, which would end the stream.
    let length = encoder.get_ref().len();
    encoder.finish()?.truncate(length);
    Ok(())
}

pub struct GzipWriter {
    handle: Handle,
    checksum: Crc,
}

impl GzipWriter {
    pub fn new(mut handle: Handle) -> io::Result<Self> {
        handle.write_all(&HEADER)?;
        Ok(Self { handle, checksum: Crc::new() })
    }

    /// Goes on with a file of whole chunks, which it unpacks once more for their checksum.
    pub fn resumed(handle: Handle, mut written: &File) -> io::Result<Self> {
        let mut decoder = DeflateDecoder::new(CrcWriter::new(io::sink()));
        written.seek(SeekFrom::Start(HEADER.len() as u64))?;
        io::copy(&mut written, &mut decoder)?;
        decoder.write_all(&EMPTY_LAST_BLOCK)?;
        let mut checksum = Crc::new();
        checksum.combine(decoder.finish()?.crc());
        Ok(Self { handle, checksum })
    }

    pub fn write(&mut self, chunk: &Deflated) -> io::Result<()> {
        self.checksum.combine(&chunk.checksum);
        self.handle.write_all(&chunk.bytes)
    }

    /// Compresses text on this thread.
    pub fn write_text(&mut self, text: &[u8]) -> io::Result<()> {
        let mut bytes = Vec::new();
        deflate(text, &mut bytes)?;
        self.checksum.update(text);
        self.handle.write_all(&bytes)
    }

    pub fn finish(mut self) -> io::Result<Handle> {
        let [sum, length] = [self.checksum.sum(), self.checksum.amount()].map(u32::to_le_bytes);
        self.handle.write_all(&[&EMPTY_LAST_BLOCK[..], &sum, &length].concat())?;
        Ok(self.handle)
    }
}
