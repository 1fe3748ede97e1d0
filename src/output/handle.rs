//! Writing to a destination, and making sure that it has arrived.

use std::fs::{File, OpenOptions};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use super::write_back::WriteBack;

/// The open end of a [`Destination`](super::Destination), for the thread that writes.
#[derive(Default)]
pub enum Handle {
    #[default]
    Nowhere,
    Stdout,
    Temporary(WriteBack),
    InPlace(File),
    /// Opening a named pipe waits for a reader, so that is left to the first write.
    Unopened(PathBuf),
    Writer(Box<dyn Write + Send>),
}

impl Handle {
    /// Makes sure that all that was written has arrived.
    pub fn finish(mut self) -> io::Result<()> {
        self.flush()?;
        let Self::Temporary(file) = self else { return Ok(()) };
        let (file, syncs) = file.sync();
        match syncs.into_iter().filter_map(Result::err).find(|error| !is_unsupported(error)) {
            Some(error) => Err(error),
            None => close(file),
        }
    }

    pub fn finish_with(mut self, bytes: &[u8]) -> io::Result<()> {
        self.write_all(bytes)?;
        self.finish()
    }

    fn with<T>(&mut self, action: impl FnOnce(&mut dyn Write) -> io::Result<T>) -> io::Result<T> {
        match self {
            Self::Nowhere => action(&mut io::sink()),
            Self::Stdout => action(&mut io::stdout()),
            Self::Temporary(file) => action(file),
            Self::InPlace(file) => action(file),
            Self::Writer(writer) => action(writer),
            Self::Unopened(path) => {
                *self = Self::InPlace(open_in_place(path)?);
                self.with(action)
            }
        }
    }
}

impl Write for Handle {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.with(|out| out.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.with(|out| out.flush())
    }
}

pub fn open_in_place(path: &Path) -> io::Result<File> {
    OpenOptions::new().append(true).open(path)
}

/// How network and FUSE file systems say that they cannot sync.
fn is_unsupported(error: &io::Error) -> bool {
    #[cfg(unix)]
    if matches!(error.raw_os_error(), Some(libc::ENOTSUP | libc::ENOTTY)) {
        return true;
    }
    matches!(error.kind(), ErrorKind::Unsupported | ErrorKind::InvalidInput)
}

/// Those file systems report a failed write when the file is closed, which dropping it ignores.
#[cfg(unix)]
#[allow(unsafe_code, reason = "the standard library has no close that can fail")]
fn close(file: File) -> io::Result<()> {
    // SAFETY: the file gives up its descriptor, so nothing else uses or closes it.
    let result = unsafe { libc::close(std::os::fd::IntoRawFd::into_raw_fd(file)) };
    if result == 0 { Ok(()) } else { Err(io::Error::last_os_error()) }
}

#[cfg(not(unix))]
fn close(_: File) -> io::Result<()> {
    Ok(())
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use std::os::fd::OwnedFd;

    use super::*;

    #[test]
    fn a_file_that_cannot_sync_is_finished_all_the_same() {
        let (reader, writer) = io::pipe().unwrap();
        let file = File::from(OwnedFd::from(writer));
        assert!(file.sync_all().is_err());
        Handle::Temporary(WriteBack::new(file)).finish_with(b"rows").unwrap();
        assert_eq!(io::read_to_string(reader).unwrap(), "rows");
    }

    #[test]
    fn a_sync_that_fails_is_told_from_one_that_is_unsupported() {
        let is_passed_over = |code| is_unsupported(&io::Error::from_raw_os_error(code));
        assert_eq!([libc::EINVAL, libc::ENOSYS, libc::ENOTSUP].map(is_passed_over), [true; 3]);
        assert_eq!([libc::EIO, libc::ENOSPC, libc::EDQUOT].map(is_passed_over), [false; 3]);
    }
}
