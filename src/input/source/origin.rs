//! Where an input comes from.

use std::fs::File;
use std::io::{self, Read};
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use crate::input::board::{Notation, Tally, other_size, parse_board};
use crate::input::error::{InputError, InputErrorKind};
use crate::lock::lock;

#[derive(Clone, Debug)]
#[cfg_attr(
    not(feature = "cli"),
    expect(dead_code, reason = "only the command has the other inputs")
)]
pub enum Input {
    Stdin,
    Path(PathBuf),
    /// Boards that were given one by one, in any spelling.
    Boards(Vec<String>),
    Reader(NamedReader),
}

/// Bytes from a program's own source. Its clones share them.
#[derive(Clone)]
pub struct NamedReader {
    name: String,
    bytes: Arc<Mutex<dyn Read + Send>>,
}

impl NamedReader {
    pub fn new(name: String, bytes: impl Read + Send + 'static) -> Self {
        Self { name, bytes: Arc::new(Mutex::new(bytes)) }
    }
}

impl std::fmt::Debug for NamedReader {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(&self.name)
    }
}

impl Read for NamedReader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let result = lock(&self.bytes).read(buffer);
        result.map_err(|error| io::Error::new(error.kind(), ReaderError(error)))
    }
}

/// Marks a failure of a program's own reader, so that it does not pass for damaged data.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct ReaderError(io::Error);

impl ReaderError {
    pub fn is_in(error: &io::Error) -> bool {
        error.get_ref().is_some_and(|inner| inner.is::<Self>())
    }
}

pub(super) fn is_board(text: &str) -> bool {
    let tally = Tally::of(text, &Notation::CLASSIC);
    parse_board(text, &Notation::CLASSIC).is_ok()
        || other_size(&tally, &Notation::CLASSIC).is_some()
}

impl Input {
    pub fn real_path(&self) -> Option<PathBuf> {
        if let Self::Path(path) = self { path.canonicalize().ok() } else { None }
    }

    /// The name in messages and in the `file` column.
    pub fn name(&self) -> String {
        match self {
            Self::Stdin => "stdin".into(),
            Self::Path(path) => path.to_string_lossy().into_owned(),
            Self::Boards(_) => "arguments".into(),
            Self::Reader(reader) => reader.name.clone(),
        }
    }

    /// What tells its file from any other. A named pipe has none, since opening it could block.
    pub fn identity(&self) -> Option<same_file::Handle> {
        match self {
            Self::Stdin => same_file::Handle::stdin().ok(),
            Self::Path(path) if path.is_file() => same_file::Handle::from_path(path).ok(),
            Self::Path(_) | Self::Boards(_) | Self::Reader(_) => None,
        }
    }

    /// Fails if reading is bound to fail. A regular file gives its length.
    pub fn probe(&self) -> Result<Option<u64>, InputError> {
        let Self::Path(path) = self else { return Ok(None) };
        let probe = || match path.metadata()? {
            found if found.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
            found if found.is_file() => File::open(path).map(|_| Some(found.len())),
            // Opening a pipe could block, and closing it again would end its writer.
            _ => Ok(None),
        };
        let name = self.name();
        probe().map_err(|error| match is_board(&name) {
            true if !path.exists() => InputErrorKind::BoardAsPath.in_file(&name),
            _ => InputErrorKind::Open(error).in_file(&name),
        })
    }
}
