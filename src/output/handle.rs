//! Writing to a destination, and making sure that it has arrived.

use std::fs::{File, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// The open end of a [`Destination`](super::Destination), for the thread that writes.
#[derive(Default)]
pub enum Handle {
    #[default]
    Nowhere,
    Stdout,
    Temporary(File),
    InPlace(File),
    /// Opening a named pipe waits for a reader, so that is left to the first write.
    Unopened(PathBuf),
}

impl Handle {
    /// Makes sure that all that was written has arrived.
    pub fn finish(mut self) -> io::Result<()> {
        self.flush()?;
        if let Self::Temporary(file) = &self { file.sync_all() } else { Ok(()) }
    }

    pub fn finish_with(mut self, bytes: &[u8]) -> io::Result<()> {
        self.write_all(bytes)?;
        self.finish()
    }

    fn with<T>(&mut self, action: impl FnOnce(&mut dyn Write) -> io::Result<T>) -> io::Result<T> {
        match self {
            Self::Nowhere => action(&mut io::sink()),
            Self::Stdout => action(&mut io::stdout()),
            Self::Temporary(file) | Self::InPlace(file) => action(file),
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
