//! A file that goes to the disk while it is being written.

use std::fs::File;
use std::io::{self, Write};

/// Large enough for long writes to the disk, and small enough to leave the last sync little to do.
const STEP_BYTES: u64 = 2 << 20;

/// Left alone, the system would keep all of a new file in memory until it is synced.
pub struct WriteBack {
    file: File,
    written: u64,
    /// All before this is on its way to the disk.
    sent: u64,
}

impl WriteBack {
    /// `file` must be empty.
    pub fn new(file: File) -> Self {
        Self { file, written: 0, sent: 0 }
    }

    /// The file still needs its sync.
    pub fn into_file(self) -> File {
        self.file
    }
}

impl Write for WriteBack {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let count = self.file.write(bytes)?;
        self.written += count as u64;
        // Whole steps only, so that no page is sent and then written to again.
        let end = self.written - self.written % STEP_BYTES;
        if end > self.sent {
            start_sending(&self.file, self.sent, end - self.sent);
            self.sent = end;
        }
        Ok(count)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

/// Only a hint. It does not wait for the disk, and so leaves the disk's errors to the sync.
#[cfg(target_os = "linux")]
#[allow(unsafe_code, reason = "no safe wrapper has this call")]
fn start_sending(file: &File, offset: u64, length: u64) {
    let descriptor = std::os::fd::AsRawFd::as_raw_fd(file);
    let (offset, length) = (offset.cast_signed(), length.cast_signed());
    // SAFETY: the call takes no pointer, and `file` keeps the descriptor open.
    unsafe { libc::sync_file_range(descriptor, offset, length, libc::SYNC_FILE_RANGE_WRITE) };
}

#[cfg(not(target_os = "linux"))]
fn start_sending(_: &File, _: u64, _: u64) {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whole_steps_are_sent_and_every_byte_is_kept() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let mut out = WriteBack::new(file.reopen().unwrap());
        let bytes: Vec<u8> = (0..5 * STEP_BYTES / 2).map(|at| (at % 251) as u8).collect();
        for piece in bytes.chunks(700_001) {
            out.write_all(piece).unwrap();
        }
        assert_eq!(out.sent, 2 * STEP_BYTES);
        assert!(std::fs::read(file.path()).unwrap() == bytes);
    }
}
