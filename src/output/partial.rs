//! An output that outlives its run under a hidden name, so that a later run can go on with it.

use std::ffi::OsStr;
use std::fs::{self, File, TryLockError};
use std::io::{self, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use super::text_writer::TextWriter;
use super::{Compression, Destination, OutputError, OutputErrorKind, replacement};

pub struct PartialFile {
    /// As the user wrote it.
    output: PathBuf,
    /// The file that it will replace, once links have been followed.
    target: PathBuf,
    /// It is locked, so that two runs cannot both add to it.
    file: File,
}

/// For `out/a.csv`, this is `out/.a.csv.ending`.
pub fn hidden_name(path: &Path, ending: &str) -> PathBuf {
    let name = path.file_name().unwrap_or_default();
    path.with_file_name([OsStr::new(""), name, ending.as_ref()].join(OsStr::new(".")))
}

impl PartialFile {
    pub fn exists_for(output: &Path) -> bool {
        Self::target_of(output).is_ok_and(|target| hidden_name(&target, "partial").exists())
    }

    /// Opens the one that an earlier run has left, or makes an empty one.
    pub fn open(output: &Path) -> Result<Self, OutputError> {
        let target = Self::target_of(output)?;
        let open = || {
            let mut options = File::options();
            // Anybody who can write to the folder knows its name, and could make that a link.
            #[cfg(unix)]
            std::os::unix::fs::OpenOptionsExt::custom_flags(&mut options, libc::O_NOFOLLOW);
            let file =
                options.read(true).write(true).create(true).open(hidden_name(&target, "partial"));
            let file = file.map_err(OutputErrorKind::Create)?;
            if let Err(TryLockError::WouldBlock) = file.try_lock() {
                return Err(OutputErrorKind::InUse);
            }
            replacement::inherit_access(&target, &file).map_err(OutputErrorKind::Create)?;
            Ok(file)
        };
        let file = open().map_err(|kind| kind.in_file(&output.to_string_lossy()))?;
        Ok(Self { output: output.into(), target, file })
    }

    pub fn has(&self, bytes: u64) -> bool {
        self.file.metadata().is_ok_and(|found| found.len() >= bytes)
    }

    /// Drops all but its first `bytes`. It gives a destination that adds to those, and its file.
    pub fn write_from(&self, bytes: u64) -> Result<(Destination, File), OutputError> {
        let cut = || {
            self.file.set_len(bytes)?;
            (&self.file).seek(SeekFrom::Start(bytes))?;
            Ok((Destination::partial(&self.output, self.file.try_clone()?), self.file.try_clone()?))
        };
        cut().map_err(|error| self.failure(error))
    }

    /// A destination that has all of it, and waits to be committed.
    pub fn as_whole(
        &self,
        compression: Option<Compression>,
        threads: usize,
    ) -> Result<Destination, OutputError> {
        let (path, target) = (hidden_name(&self.target, "partial"), self.target.clone());
        if compression.is_none() {
            return Destination::written(&self.output, path, target).map_err(|it| self.failure(it));
        }
        let mut destination = Destination::open(Some(&self.output))?;
        let mut compress = || {
            let mut writer = TextWriter::new(destination.take_handle(), compression, threads)?;
            io::copy(&mut io::BufReader::with_capacity(1 << 20, File::open(&path)?), &mut writer)?;
            writer.finish()?.finish()
        };
        compress().map_err(|error| self.failure(error))?;
        Ok(destination)
    }

    /// Removes it, unless it has been put in place.
    pub fn remove(self) {
        _ = fs::remove_file(hidden_name(&self.target, "partial"));
    }

    fn target_of(output: &Path) -> Result<PathBuf, OutputError> {
        let destination = Destination::open(Some(output))?;
        let target = destination.target().map(PathBuf::from);
        target.ok_or_else(|| OutputErrorKind::NoRegularFile.in_file(destination.name()))
    }

    fn failure(&self, error: io::Error) -> OutputError {
        OutputErrorKind::Write(error).in_file(&self.output.to_string_lossy())
    }
}
