//! Text on its way into a file, compressed or not.

use std::io::{self, Write};

use super::gzip::GzipWriter;
use super::{Compression, Handle};

/// Each holds a few megabytes.
const MOST_ZSTD_THREADS: usize = 16;

pub enum TextWriter {
    Plain(Handle),
    Gzip(GzipWriter),
    /// The pieces of a zstd frame depend on one another, so the library's own threads make them.
    Zstd(zstd::Encoder<'static, Handle>),
}

impl TextWriter {
    pub fn new(
        handle: Handle,
        compression: Option<Compression>,
        threads: usize,
    ) -> io::Result<Self> {
        Ok(match compression {
            None => Self::Plain(handle),
            Some(Compression::Gzip) => Self::Gzip(GzipWriter::new(handle)?),
            Some(Compression::Zstd) => {
                let mut encoder = zstd::Encoder::new(handle, 1)?;
                encoder.include_checksum(true)?;
                // With any number of threads from 1 up, the bytes are the same.
                encoder.multithread(threads.min(MOST_ZSTD_THREADS) as u32)?;
                Self::Zstd(encoder)
            }
        })
    }

    pub fn finish(self) -> io::Result<Handle> {
        match self {
            Self::Plain(handle) => Ok(handle),
            Self::Gzip(writer) => writer.finish(),
            Self::Zstd(encoder) => encoder.finish(),
        }
    }
}

impl Write for TextWriter {
    fn write(&mut self, text: &[u8]) -> io::Result<usize> {
        match self {
            Self::Plain(handle) => handle.write(text),
            Self::Gzip(writer) => writer.write_text(text).map(|()| text.len()),
            Self::Zstd(encoder) => encoder.write(text),
        }
    }

    /// Only plain text is read while it is being written.
    fn flush(&mut self) -> io::Result<()> {
        if let Self::Plain(handle) = self { handle.flush() } else { Ok(()) }
    }
}
