//! Reads a regular file at any offset, from many threads at once.

use std::fs::File;
use std::io::{self, Read};
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

/// How much of the input files has been read, for a progress bar.
#[derive(Clone, Default)]
pub struct BytesRead(Arc<AtomicU64>);

impl BytesRead {
    pub fn add(&self, bytes: u64) {
        self.0.fetch_add(bytes, Ordering::Relaxed);
    }

    pub fn get(&self) -> u64 {
        self.0.load(Ordering::Relaxed)
    }
}

/// A stretch of a file that a task of a cluster reads: bytes of text that start with a record, or row
/// groups of Parquet.
#[derive(Clone, Copy, Debug, serde::Deserialize)]
pub struct FileBlock {
    pub start: u64,
    pub end: u64,
    pub first_line: u64,
}

/// The bytes from `offset` on. Handles from `try_clone` would share one offset.
pub struct FileAt {
    pub file: Arc<File>,
    pub offset: u64,
}

impl Read for FileAt {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        #[cfg(unix)]
        let count = std::os::unix::fs::FileExt::read_at(&*self.file, buffer, self.offset)?;
        #[cfg(windows)]
        let count = std::os::windows::fs::FileExt::seek_read(&*self.file, buffer, self.offset)?;
        self.offset += count as u64;
        Ok(count)
    }
}

/// Text that stands in a regular file just as it is read: neither packed nor in another encoding.
#[derive(Clone)]
pub struct TextFile {
    pub file: Arc<File>,
    /// Where it stood when the file was opened.
    pub range: Range<u64>,
    /// Whether the text goes on after `range`, if the file does by then.
    pub may_grow: bool,
    pub bytes_read: BytesRead,
}

impl TextFile {
    pub fn length(&self) -> u64 {
        self.range.end.saturating_sub(self.range.start)
    }

    /// The file from a position in the text on.
    pub fn at(&self, position: u64) -> FileAt {
        FileAt { file: Arc::clone(&self.file), offset: self.range.start + position }
    }
}
